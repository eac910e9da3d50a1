"""A scenario's events and snapshots as sentences."""

from dataclasses import dataclass

from recommender.base.language import gettext as _
from smarthome.checks import sentences
from smarthome.events.event_scenarios import Snapshot
from smarthome.events.history import Token
from smarthome.events.playback import PRESENCE, START, TIME
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.worlds import Moment


@dataclass(frozen=True)
class NarratedSnapshot:
    """A snapshot in words, ready for a page."""

    event: str
    chance: float | None  # The event's probability, or None if it was given.
    acts: list[str]
    broken: list[str]
    presence: str
    states: list[tuple[str, str]]  # Each is a device's name and its state.
    is_complete: bool


def narrate_snapshot(inventory: Inventory, snapshot: Snapshot, before: Snapshot | None) -> NarratedSnapshot:
    """Put a snapshot into words. `before` is the previous snapshot of its scenario."""
    return NarratedSnapshot(
        event=describe_event(inventory, snapshot.event.token, snapshot.presence_before),
        chance=snapshot.probability,
        acts=_describe_acts(inventory, snapshot),
        broken=_describe_new_breaches(inventory, snapshot, before),
        presence=sentences.describe_presence(snapshot.presence),
        states=_describe_notable_states(inventory, snapshot),
        is_complete=snapshot.is_complete,
    )


def describe_event(inventory: Inventory, token: Token, presence_before: str = "away") -> str:
    """Describe an event in one sentence."""
    entity, state = token
    if entity == PRESENCE:
        return sentences.describe_presence_change(presence_before, state)
    if entity == TIME:
        return _("It is %(time)s.") % {"time": state}
    if entity == START:
        return _("Something sets off %(automation)s.") % {"automation": sentences.quote_title(state)}
    return sentences.describe_moment(inventory, Moment("event", entity, state))


def _describe_acts(inventory: Inventory, snapshot: Snapshot) -> list[str]:
    lines = []
    for act in snapshot.earlier_acts:
        lines.append(_("Before that: %(act)s") % {"act": sentences.describe_moment(inventory, act.world.timeline[-1])})
    for act in snapshot.acts:
        line = sentences.describe_moment(inventory, act.world.timeline[-1])
        if act.world.waited:
            line = _("After %(minutes)d min: %(act)s") % {"minutes": act.world.waited, "act": line}
        lines.append(line)
    return lines


def _describe_new_breaches(inventory: Inventory, snapshot: Snapshot, before: Snapshot | None) -> list[str]:
    """Name a policy when it becomes broken, and not again while it stays so."""
    already_broken = set()
    if before:
        already_broken = {(policy.key, entity) for policy, entity in before.broken}
    lines = []
    for policy, entity in snapshot.broken:
        if (policy.key, entity) not in already_broken:
            lines.append(f"{_(policy.text)} ({inventory.name(entity)})")
    return lines


def _describe_notable_states(inventory: Inventory, snapshot: Snapshot) -> list[tuple[str, str]]:
    """Give the states of the devices that have just changed, or that a policy is about."""
    changed = {act.entity for act in (*snapshot.earlier_acts, *snapshot.acts)}
    changed.add(snapshot.event.entity)
    watched_kinds = {policy.kind for policy in inventory.home.policies}
    states = []
    for entity, state in snapshot.states.items():
        kind = inventory.kind(entity)
        is_notable = entity in changed or kind.key in watched_kinds
        if is_notable and not kind.is_message:
            states.append((inventory.name(entity), sentences.describe_state(inventory, entity, state)))
    return states
