"""Whether a policy's circumstance holds, how it can begin, and which automations react to that."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from smarthome.home.policies import Circumstance
from smarthome.simulation.happenings import MOVES
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory
from smarthome.simulation.simulator import Simulator, Start
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import spend_per_item


class Beginning(NamedTuple):
    """One way in which a circumstance can begin."""

    before: World
    after: World
    entities: list[str]  # Those that show the change.


def narrow_to_circumstance(circumstance: Circumstance, world: World) -> list[World]:
    """Return the parts of a world in which the circumstance holds."""
    inventory = world.inventory
    worlds = [world] if world.presence in circumstance.presence else []
    if worlds and circumstance.presence == ("away",) and _has_visitor(world):
        return []
    detectors = inventory.entities_of_kind(circumstance.kind)
    must_be_on = bool(circumstance.kind) and not circumstance.none
    if not must_be_on:
        # Every detector must be off. That narrows the one world, and never splits it.
        for detector in spend_per_item(detectors):
            if worlds:
                worlds = worlds[0].narrow_to_states(detector, inventory.states_that_are(detector, must_be_on))
        return worlds
    # Any one detector is enough, so each gives a world of its own.
    alternatives = []
    for fitting_world, detector in product(worlds, detectors):
        alternatives += fitting_world.narrow_to_states(detector, inventory.states_that_are(detector, must_be_on))
    return alternatives


def _has_visitor(world: World) -> bool:
    """Say whether a guest mode is on. If the chain has itself just set it, nobody need be there."""
    unaided = world.without_states({act.entity for act in world.chain})
    return world.inventory.has_visitor(unaided.get_states)


def find_beginnings(circumstance: Circumstance, inventory: Inventory) -> Iterator[Beginning]:
    """Yield the changes that the home can notice and that make the circumstance hold."""
    begins_when_on = not circumstance.none
    for detector in spend_per_item(inventory.entities_of_kind(circumstance.kind)):
        old_states = inventory.states_that_are(detector, not begins_when_on)
        new_states = inventory.states_that_are(detector, begins_when_on)
        if old_states and new_states:
            before = World(inventory, "home").with_states(detector, old_states)
            after = before.with_states(detector, new_states)
            event = Moment("event", detector, inventory.pick_usual(detector, new_states))
            yield Beginning(before, after.with_moment(event), [detector])

    for since, to in MOVES:
        enters_circumstance = to in circumstance.presence and since not in circumstance.presence
        if not enters_circumstance or to not in inventory.presences:
            continue
        changing_signs = []
        for sign in spend_per_item(inventory.entities_of_kind(*PRESENCE_KINDS)):
            differs = inventory.fitting_states(sign, since) != inventory.fitting_states(sign, to)
            if differs and inventory.can_change_by_move(sign, since, to):
                changing_signs.append(sign)
        if changing_signs:
            before = World(inventory, since)
            yield Beginning(before, before.with_presence(to), changing_signs)


def find_reactions(simulator: Simulator, before: World, after: World, entities: list[str]) -> list[Start]:
    """Find the automations that are set off by how these entities differ between two worlds."""
    inventory = simulator.inventory
    starts: list[Start] = []
    for entity in spend_per_item(entities):
        old_states = before.get_states(entity)
        new_states = after.get_states(entity)
        if inventory.kind(entity).key == "person" and before.presence != after.presence:
            # Whoever moves counts, whether or not they are the last to leave.
            old_states, new_states = inventory.find_move_states(entity, before.presence, after.presence)
        if not new_states:
            continue
        for automation, world in simulator.find_triggered(entity, old_states, after.with_states(entity, new_states)):
            starts.append((automation, simulator.let_signs_lag(automation, before, world)))
    return starts
