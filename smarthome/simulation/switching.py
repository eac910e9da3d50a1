"""Automations that others keep switched off while people are away, asleep or at home."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from smarthome.automations.structure import Automation
from smarthome.home.policies import Presence
from smarthome.simulation.certainty import surely_starts
from smarthome.simulation.happenings import LONG_WAIT
from smarthome.simulation.simulator import Simulator
from smarthome.simulation.worlds import OFF, Act, World
from smarthome.work_budget import spend_per_item

# Each presence, with the move by which it begins. Whatever is off at home stays so through sleep.
BEGINNINGS: dict[Presence, Presence] = {"away": "home", "asleep": "home", "home": "away"}


def drop_switched_off(simulator: Simulator, acts: list[Act]) -> list[Act]:
    """Leave out the acts of automations that are sure to be switched off when their trigger fires."""
    kept_off = _find_kept_off(simulator, acts)
    if not kept_off:
        return acts
    return [act for act in acts if not any(_is_off(link, kept_off) for link in (*act.world.chain, act))]


def _find_kept_off(simulator: Simulator, acts: Sequence[Act]) -> dict[str, set[Presence]]:
    """Find the presences at whose beginning each automation is switched off, and during which nothing undoes that."""
    automations = simulator.inventory.home.automations
    switched = {automation.id for automation in automations} & simulator.footprints.whole.written
    kept_off: dict[str, set[Presence]] = defaultdict(set)
    for automation in spend_per_item(automations):
        if automation.id in switched or automation.is_switched_off:
            continue  # It may itself be off.
        if not switched.isdisjoint(simulator.footprints.get(automation).written):
            for entity, presence in _find_sure_switchings(simulator, automation, switched):
                kept_off[entity].add(presence)
    for act in acts if kept_off else ():
        if act.entity in kept_off and act.state != "off":
            kept_off[act.entity].discard(act.world.presence)
            if act.world.presence == "asleep":
                kept_off[act.entity].discard("home")
    return kept_off


def _find_sure_switchings(
    simulator: Simulator, automation: Automation, switched: set[str]
) -> Iterator[tuple[str, Presence]]:
    if simulator.footprints.get(automation).has_open_wait:
        return
    for presence, since in BEGINNINGS.items():
        starts = surely_starts(automation, simulator.inventory, since, presence)
        ends = simulator.build_runner(automation, wanted=frozenset(), from_afar=False).run(starts, needs_ends=True)
        for entity in switched.intersection(ends[0].states) if ends else ():
            if all(world.states.get(entity) == OFF and world.waited < LONG_WAIT for world in ends):
                yield entity, presence


def _is_off(act: Act, kept_off: dict[str, set[Presence]]) -> bool:
    """Say whether an act's automation is off. If the move itself set it off, it may be the quicker of the two."""
    return act.world.presence in kept_off.get(act.automation.id, ()) and not _has_just_moved(act.world)


def _has_just_moved(world: World) -> bool:
    return world.waited < LONG_WAIT and any(moment.role == "presence" for moment in world.timeline)
