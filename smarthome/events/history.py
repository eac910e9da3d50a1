"""A home's past events, from Home Assistant's CSV export."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

import pandas as pd

from recommender.data.formats import SAMPLE_ROWS, records_in
from recommender.data.tables import folded
from recommender.documents import Document
from recommender.errors import InputError
from recommender.language import gettext as _
from recommender.language import listing, quoted
from smarthome.automations.parts import number
from smarthome.automations.values import ENTITY, HOLDS_SECRETS, domain_of
from smarthome.automations.vocabulary import vocabulary
from smarthome.devices import guessed
from smarthome.homes import MAX_ENTITIES, Home
from smarthome.policies import built_in
from smarthome.simulation.clock import DAY
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory

MAX_BYTES = 20 * 2**20
MAX_EVENTS = 50_000
COLUMNS = ("entity id", "state", "last changed")
NO_STATE = ("", "unknown", "unavailable")
A_MONDAY = pd.Timestamp("2001-01-01")


class Event(NamedTuple):
    minute: int  # Since a Monday's midnight, on the home's clock.
    entity: str
    state: str


class History(Document):
    version: Literal[1] = 1
    events: tuple[Event, ...] = ()

    @cached_property
    def entities(self) -> set[str]:
        return {event.entity for event in self.events}

    @property
    def days(self) -> int:
        return self.events[-1].minute // DAY - self.events[0].minute // DAY + 1 if self.events else 0

    def of(self, inventory: Inventory) -> Iterator[Event]:
        """Those of entities and states that the home still has."""
        known = {entity: inventory.states(entity) for entity in inventory.home.entities}
        return (event for event in self.events if event.state in known.get(event.entity, ()))


def read_history(content: bytes, home: Home, zone: ZoneInfo) -> tuple[Home, History]:
    """Only changes that an automation or a policy can tell apart are kept. The home gains their entities."""
    table = _table(content)
    if table["entity"].nunique() > MAX_ENTITIES:
        raise InputError(_("The history has more than the limit of %(limit)d devices.") % {"limit": MAX_ENTITIES})
    watched = {*PRESENCE_KINDS, *(one.kind for one in home.policies), *(one.kind for one in built_in().circumstances)}
    devices = guessed(table["entity"].unique(), home.stated)
    home = home.but(observed=sorted({*home.observed, *(one for one in devices if devices[one].kind in watched)}))
    inventory = Inventory(home)
    table = table[table["entity"].isin([one for one in home.entities if not HOLDS_SECRETS.search(one)])]
    table = table.assign(time=read_times(table["time"], zone)).sort_values("time", kind="stable")
    alike = {
        (entity, state): inventory.like(entity, _as_home_assistant_says(row, entity, state))
        for row, entity, state in table[["entity", "state"]].drop_duplicates().itertuples()
    }
    pairs = zip(table["entity"], table["state"], strict=True)
    table = table.assign(state=pd.Series([alike[pair] for pair in pairs], table.index, object)).dropna()
    table = table[table["state"] != table.groupby("entity")["state"].shift()]
    if table.empty:
        raise InputError(_("The history has no change of any device that this home’s automations use."))
    if len(table) > MAX_EVENTS:
        raise InputError(_("The history has more than %(limit)d changes. Export fewer days.") % {"limit": MAX_EVENTS})
    minutes = (table["time"] - A_MONDAY) // pd.Timedelta(minutes=1)
    return home, History(events=tuple(map(Event, minutes.tolist(), table["entity"], table["state"])))


def _as_home_assistant_says(row: int, entity: str, state: str) -> str:
    """Any word that is not known to mean off would count as on, so a lock's “lockd” must not pass."""
    words = vocabulary()
    if domain_of(entity) not in words.fixed_domains or number(state) is not None:
        return state.lower() if state.lower() in ("on", "off") else state
    if (word := state.lower().replace(" ", "_")) not in (*words.off_states, *words.on_states):
        message = _("Row %(row)d: %(value)s is not a state that %(entity)s can have. Use %(usual)s.")
        usual = listing(words.states[domain_of(entity)], _("or"))
        raise InputError(message % {"row": row, "value": quoted(state), "entity": entity, "usual": usual})
    return word


def _table(content: bytes) -> pd.DataFrame:
    if len(content) > MAX_BYTES:
        raise InputError(_("The history is larger than the limit of 20 MB. Export fewer days."))
    rows = records_in(content).rows
    headers = ([*map(folded, cells)] for _number, cells in islice(rows, SAMPLE_ROWS))
    if not (header := next((one for one in headers if set(COLUMNS) <= set(one)), None)):
        raise InputError(_("A history needs the columns entity_id, state and last_changed."))
    # Some rows have more values than the header, and those are attributes.
    places, found = [header.index(name) for name in COLUMNS], {}
    for row, cells in rows:
        entity, state, time = (cells[at] if at < len(cells) else "" for at in places)
        if state.lower() not in NO_STATE and folded(entity) != COLUMNS[0]:
            if not ENTITY.fullmatch(entity.lower()):
                raise InputError(
                    _("Row %(row)d: %(value)s is not an entity id.") % {"row": row, "value": quoted(entity)}
                )
            found[row] = entity.lower(), state, time
    return pd.DataFrame(found.values(), index=list(found), columns=["entity", "state", "time"], dtype=object)


def read_times(texts: "pd.Series[str]", zone: ZoneInfo) -> "pd.Series[pd.Timestamp]":
    """Home Assistant writes UTC, so a time without an offset is taken as that."""
    times = pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
    if len(wrong := texts[~times.dt.year.between(2001, 2200)]):
        message = _("Row %(row)d: %(value)s is not a time like 2026-03-14T07:30:00Z.")
        raise InputError(message % {"row": wrong.index[0], "value": quoted(wrong.iloc[0])})
    return times.dt.tz_convert(zone).dt.tz_localize(None)
