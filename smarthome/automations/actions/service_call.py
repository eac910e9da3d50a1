"""One call of a service, once its name is known."""

from dataclasses import dataclass
from typing import Any

from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep, Obstacle
from smarthome.automations.targets import TARGET_KEYS
from smarthome.configuration.written_values import Raw, as_mapping, find_place


@dataclass(frozen=True)
class ServiceCall:
    service: str  # Such as `lock.unlock`.
    data: Raw  # Its fields as they are written, with their templates.
    raw: Raw  # The whole step.

    @property
    def domain(self) -> str:
        return self.service.partition(".")[0]

    @property
    def name(self) -> str:
        return self.service.partition(".")[2]

    @property
    def fields(self) -> Raw:
        """Its data without its target."""
        return {name: value for name, value in self.data.items() if name not in TARGET_KEYS}

    @property
    def written_fields(self) -> Any:
        """All that a script is given by this call, as a mapping or as one template."""
        return self.data.get("data_template") or self.data | as_mapping(self.raw.get("target")) | self._bare_target

    @property
    def written_entities(self) -> Any:
        return (self.data | as_mapping(self.raw.get("target")) | self._bare_target).get("entity_id")

    @property
    def _bare_target(self) -> Raw:
        return {"entity_id": self.raw["entity_id"]} if "entity_id" in self.raw else {}

    def build_step(self, kind: Any, entity: str, state: str = "") -> ActionStep:
        return ActionStep(kind=kind, entity=entity, state=state, service=self.service, place=find_place(self.raw))

    def note_unknown(self, reading: Reading, obstacle: Obstacle, reach: tuple[str, ...] = ()) -> list[ActionStep]:
        """Note why the call cannot be followed, and return the step that stands for it."""
        return [reading.note_unknown(obstacle, self.raw, reach).with_changes(service=self.service)]
