"""What a configuration says about an entity, beyond its id."""

from recommender.base.documents import Document
from smarthome.automations.structure import AutomationCondition, walk_conditions


class EntityFacts(Document):
    """What is kept about one entity. It holds no address, topic, command or other secret."""

    name: str = ""
    device_class: str = ""
    area: str = ""  # Its name.
    platform: str = ""  # The integration that provides it.
    translation_key: str = ""  # The integration's own word for it, which is the same in every language.
    part_of: tuple[str, ...] = ()  # What its device is, such as "car" or "camera".
    is_registered: bool = False
    is_setting: bool = False  # It configures or diagnoses its device.
    is_watched: bool = False  # A policy can be about it, so it belongs to the home though no automation may name it.

    person: str = ""  # Whose tracker it is.
    members: tuple[str, ...] = ()  # Of a group, with those of any groups in it.
    needs_all: bool = False  # The group is on only while all its members are.
    options: tuple[str, ...] = ()  # Of a select that may be about who is home.
    on_while: AutomationCondition | None = None  # A template that is either on or off.
    states_while: dict[str, AutomationCondition] = {}  # What holds in each state of any other template.

    @property
    def sources(self) -> set[str]:
        """The entities that its state is made of."""
        sources = set(self.members)
        for condition in (self.on_while, *self.states_while.values()):
            if condition:
                sources.update(part.entity for part in walk_conditions(condition) if part.entity)
        return sources


NO_FACTS = EntityFacts()
