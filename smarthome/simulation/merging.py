"""Merge like worlds, which keeps the cost of a run linear. That can add a finding, and never hides one."""

from collections import defaultdict
from collections.abc import Hashable

from smarthome.simulation import clock
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend

MAX_WORLDS = 12
STATES_MERGED_IN_A_STEP = 10  # Of the work budget.


def find_likeness(world: World) -> Hashable:
    """Return what two worlds must share to be merged."""
    # Triggers go by their identity, since hashing one is slow.
    return (world.presence, world.asked, world.unsure, world.has_met_wait, id(world.origin), id(world.trigger))


def limit_worlds(worlds: list[World]) -> list[World]:
    """Merge like worlds if there are too many."""
    if len(worlds) <= MAX_WORLDS:
        return worlds
    groups = _group_alike(worlds)
    most_alike = max(1, MAX_WORLDS // len(groups))
    limited = []
    for group in groups:
        limited += group if len(group) <= most_alike else [merge_worlds(group)]
    return limited


def merge_alike(worlds: list[World]) -> list[World]:
    """Merge all worlds that are alike."""
    if len(worlds) <= 1:
        return worlds
    return [merge_worlds(group) for group in _group_alike(worlds)]


def merge_worlds(worlds: list[World]) -> World:
    """Return a world that allows all that any of these does. It has the timeline of the quickest and simplest."""
    if len(worlds) == 1:
        return worlds[0]
    simplest = min(worlds, key=lambda world: (world.waited, len(world.timeline)))
    states = dict(simplest.states)
    minutes = 0
    slack = 0
    stale: set[str] = set()
    came_from: set[str] = set()
    for world in worlds:
        spend(1 + len(states) // STATES_MERGED_IN_A_STEP)
        states = {entity: known | world.states[entity] for entity, known in states.items() if entity in world.states}
        minutes |= clock.shift_earlier(world.minutes, simplest.waited - world.waited)
        slack = max(slack, world.slack)
        stale.update(world.stale)
        came_from.update(world.came_from)
    return simplest.with_changes(
        states=states, minutes=minutes, slack=slack, stale=frozenset(stale), came_from=frozenset(came_from)
    )


def covers(wide: World, narrow: World) -> bool:
    """Say whether one world allows all that a like one does."""
    spend(1 + len(wide.states) // STATES_MERGED_IN_A_STEP)
    if wide.waited > narrow.waited or wide.slack < narrow.slack or not narrow.came_from <= wide.came_from:
        return False
    if clock.shift_earlier(narrow.minutes, wide.waited - narrow.waited) & ~wide.minutes:
        return False
    for entity, states in wide.states.items():
        is_less_certain = entity in narrow.stale and entity not in wide.stale
        if is_less_certain or not narrow.get_states(entity) <= states:
            return False
    return True


def _group_alike(worlds: list[World]) -> list[list[World]]:
    spend(len(worlds) // 2)
    groups = defaultdict(list)
    for world in worlds:
        groups[find_likeness(world)].append(world)
    return list(groups.values())
