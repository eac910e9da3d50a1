"""What a configuration says about an entity, beyond its id."""

from recommender.base.documents import Document


class EntityFacts(Document):
    name: str = ""
    device_class: str = ""
    area: str = ""  # Its name.
