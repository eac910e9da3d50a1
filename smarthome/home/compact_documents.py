"""How a home, and what is read from a connected one, are written when they are stored."""

import json

from recommender.base.documents import Document


class CompactDocument(Document):
    """A document that is stored without its defaults. So no default in it may ever change."""

    version: int

    def to_json(self) -> str:
        """Write the version, and only the fields that differ from their defaults. Most fields of a step do not."""
        fields = {"version": self.version, **self.model_dump(exclude_defaults=True)}
        return json.dumps(fields, separators=(",", ":"))
