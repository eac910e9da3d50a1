"""Read a home's past events from Home Assistant's CSV export."""

from zoneinfo import ZoneInfo

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import join_words, quoted
from smarthome.automations.field_values import HOLDS_SECRETS, domain_of
from smarthome.automations.structure import parse_number
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.events.history import MAX_EVENTS, Event, EventHistory, Token
from smarthome.events.history_csv import read_rows
from smarthome.events.odd_rows import OddRows
from smarthome.events.timestamps import read_times
from smarthome.home.devices import guess_devices
from smarthome.home.document import Home
from smarthome.home.policies import load_built_in_policies
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory
from smarthome.work_budget import Budget

MAX_BYTES = 20 * 2**20
STEPS_FOR_STATES = 600_000
STEPS_FOR_A_STATE = 2
A_MONDAY = pd.Timestamp("2001-01-01")


def read_history(content: bytes, home: Home, zone: ZoneInfo | None = None) -> tuple[Home, EventHistory]:
    """Read a CSV export. Return the home with the entities that it gains, and the history.

    Only changes that an automation or a policy can tell apart are kept. Without a zone, each time is taken as the
    home's clock, as it is written. A row that cannot be read is left out and counted, unless most are so.
    """
    if len(content) > MAX_BYTES:
        raise InputError(_("The history is larger than the limit of 20 MB. Export fewer days."))
    odd_rows = OddRows()
    table = read_rows(content, odd_rows)
    home = _add_watched_entities(home, list(table["entity"].unique()))
    inventory = Inventory(home)

    kept_entities = [entity for entity in home.entities if not HOLDS_SECRETS.search(entity)]
    table = table[table["entity"].isin(kept_entities)]
    times = read_times(table["time"], zone, table["entity"], odd_rows)
    table = table.join(times, how="inner")
    table = _drop_impossible_states(table, odd_rows)
    odd_rows.refuse_if_more_than(len(table))
    table = _map_to_known_states(table.sort_values("instant", kind="stable"), inventory)
    previous_states = table.groupby("entity")["state"].shift()
    changes = table[table["state"] != previous_states]

    if changes.empty:
        raise InputError(_("The history has no change of any device that this home’s automations use."))
    if len(changes) > MAX_EVENTS:
        raise InputError(_("The history has more than %(limit)d changes. Export fewer days.") % {"limit": MAX_EVENTS})
    minutes = (changes["clock"] - A_MONDAY) // pd.Timedelta(minutes=1)
    events = tuple(map(Event, minutes.tolist(), changes["entity"], changes["state"]))
    return home, EventHistory(events=events, odd_rows=odd_rows.count, first_odd_row=odd_rows.first_row)


def _add_watched_entities(home: Home, entities: list[str]) -> Home:
    """Add the entities that show who is home or that a policy is about, though no automation may name them."""
    watched_kinds = set(PRESENCE_KINDS)
    watched_kinds.update(policy.kind for policy in home.policies)
    watched_kinds.update(circumstance.kind for circumstance in load_built_in_policies().circumstances)
    devices = guess_devices(entities, home.stated)
    watched = {entity for entity, device in devices.items() if device.kind in watched_kinds}
    return home.with_changes(observed=sorted(watched.union(home.observed)))


def _map_to_known_states(table: pd.DataFrame, inventory: Inventory) -> pd.DataFrame:
    """Replace each state by the one that automations take it for, and drop the rows where there is none."""
    equivalents: dict[Token, str | None] = {}
    distinct = table[["entity", "state"]].drop_duplicates()
    with Budget(STEPS_FOR_STATES) as budget:
        for entity, state in distinct.itertuples(index=False):
            budget.spend(STEPS_FOR_A_STATE)
            equivalents[entity, state] = inventory.find_equivalent(entity, _normalise_state(entity, state))
    if not budget.is_complete:
        raise InputError(_("The history has too many different values for this home’s automations. Export fewer days."))
    states = [equivalents[token] for token in zip(table["entity"], table["state"], strict=True)]
    return table.assign(state=pd.Series(states, index=table.index, dtype=object)).dropna()


def _drop_impossible_states(table: pd.DataFrame, odd_rows: OddRows) -> pd.DataFrame:
    """Drop the rows with a state that their entity cannot have."""
    tokens = list(zip(table["entity"], table["state"], strict=True))
    impossible = {token for token in set(tokens) if not _is_possible(*token)}
    is_odd = pd.Series([token in impossible for token in tokens], index=table.index, dtype=bool)
    if impossible:
        row = min(table.index[is_odd])
        entity = str(table.at[row, "entity"])
        message = _("Row %(row)d: %(value)s is not a state that %(entity)s can have. Use %(usual)s.")
        usual = join_words(load_vocabulary().states[domain_of(entity)], _("or"))
        words = {"row": row, "value": quoted(str(table.at[row, "state"])), "entity": entity, "usual": usual}
        odd_rows.add(row, message % words, int(is_odd.sum()))
    return table[~is_odd]


def _is_possible(entity: str, state: str) -> bool:
    if not _has_fixed_words(entity, state):
        return True
    # Any word that is not known to mean off would count as on, so a lock's “lockd” must not pass.
    word = _normalise_state(entity, state)
    return word in load_vocabulary().off_states or word in load_vocabulary().on_states


def _normalise_state(entity: str, state: str) -> str:
    """Spell a state as Home Assistant does."""
    if _has_fixed_words(entity, state):
        return state.lower().replace(" ", "_")
    return state.lower() if state.lower() in ("on", "off") else state


def _has_fixed_words(entity: str, state: str) -> bool:
    return domain_of(entity) in load_vocabulary().fixed_domains and parse_number(state) is None
