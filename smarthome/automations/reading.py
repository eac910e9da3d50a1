"""What is known and noted while one automation is read."""

from dataclasses import dataclass, field

from smarthome.automations.field_values import HOLDS_SECRETS, LOOKS_SECRET, is_template
from smarthome.automations.structure import Obstacle
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import PLACEHOLDER, as_list, as_texts
from smarthome.jinja.meanings import Scope
from smarthome.work_budget import spend


@dataclass
class Reading:
    """What is known and noted while one automation is read."""

    configuration: Configuration
    scope: Scope  # What the names in a template mean at this point.
    hidden: dict[str, str] = field(default_factory=dict)  # The stand-in for each state that looks like a secret.
    obstacles: set[Obstacle] = field(default_factory=set)
    cameras: list[str] = field(default_factory=list)  # Those that have taken a picture so far.

    def note_templates(self, *values: object) -> bool:
        """Note an obstacle for each value that is only known once Home Assistant runs, and say if there was one."""
        templates: list[str] = []
        for value in values:
            templates.extend(filter(is_template, as_list(value)))
        for template in templates:
            self.obstacles.add("placeholder" if template == PLACEHOLDER else "template")
        return bool(templates)

    def read_states(self, entity: str, value: object) -> tuple[str, ...]:
        """List the states in a field. One that may be a code or a token is replaced by a numbered stand-in."""
        spend()
        states = []
        for state in as_texts(value):
            state = {"true": "on", "false": "off"}.get(state.lower(), state)
            is_plain = state in ("on", "off", "unknown", "unavailable")
            if not is_plain and (HOLDS_SECRETS.search(entity) or LOOKS_SECRET.search(state)):
                state = self.hidden.setdefault(state, f"hidden value {len(self.hidden) + 1}")
            states.append(state)
        return tuple(states)
