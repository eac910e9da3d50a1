"""A home's past events. `history_reader` reads them from Home Assistant's CSV export."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from smarthome.simulation.clock import DAY
from smarthome.simulation.inventory import Inventory

Token = tuple[str, str]  # An entity and its state.

MAX_EVENTS = 50_000


class Event(NamedTuple):
    """An entity's change to a state."""

    minute: int  # Since a Monday's midnight, on the home's clock.
    entity: str
    state: str

    @property
    def token(self) -> Token:
        """What happened, without its time."""
        return self.entity, self.state


class EventHistory(Document):
    version: Literal[1] = 1
    events: tuple[Event, ...] = ()  # In the order in which they happened.
    odd_rows: int = 0  # How many rows of the export were left out because they could not be read.
    first_odd_row: int = 0  # The number of the first of those.

    @cached_property
    def entities(self) -> set[str]:
        return {event.entity for event in self.events}

    @property
    def days(self) -> int:
        """The number of calendar days from the first event to the last, with both of those."""
        if not self.events:
            return 0
        first_day = self.events[0].minute // DAY
        last_day = self.events[-1].minute // DAY
        return last_day - first_day + 1

    def describe_odd_rows(self) -> str:
        """Say how many rows were left out, or return "" if none was."""
        if not self.odd_rows:
            return ""
        if self.odd_rows == 1:
            text = _("1 row of the history could not be read and was left out: row %(row)d.")
        else:
            text = _("%(count)d rows of the history could not be read and were left out. The first is row %(row)d.")
        return text % {"count": self.odd_rows, "row": self.first_odd_row}

    def select_known(self, inventory: Inventory) -> Iterator[Event]:
        """Yield the events whose entity and state the home still has. Its automations may have changed since."""
        known_states = {entity: inventory.states(entity) for entity in inventory.home.entities}
        return (event for event in self.events if event.state in known_states.get(event.entity, ()))
