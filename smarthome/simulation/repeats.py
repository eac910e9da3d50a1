"""Keep a chain from running an automation again where that can bring nothing new."""

from collections.abc import Hashable

from smarthome.automations.structure import Automation
from smarthome.simulation import clock
from smarthome.simulation.happenings import is_owners_helper
from smarthome.simulation.merging import covers, find_likeness, limit_worlds, merge_worlds
from smarthome.simulation.worlds import Act, World
from smarthome.work_budget import spend

RUNS_BEFORE_WIDENING = 3  # Of one automation in like worlds. The next allows all that those did, so few more follow.


def closes_loop(act: Act) -> bool:
    """Say whether the same act is already on the way to this one."""
    spend(len(act.world.chain) // 5)
    for earlier in act.world.chain:
        if earlier.step is act.step and earlier.state == act.state and earlier.world.presence == act.world.presence:
            return True
    return False


def is_like_own_start(world: World) -> bool:
    """Say whether a long chain has only passed the owner's request on to a helper that they could set themselves."""
    if len(world.chain) < 2 or not world.asked or world.presence != "home":
        return False
    inventory = world.inventory
    spend(1 + len(world.states) // 20)
    for trigger in (world.origin, world.trigger):
        if trigger is None or not trigger.entity or not is_owners_helper(trigger.entity, inventory):
            return False
    # A sign that an automation has set may be at odds with who is home, which no start of its own has.
    signs = inventory.presence_signs.intersection(world.states)
    return all(world.states[sign] <= inventory.fitting_states(sign, "home") for sign in signs)


def drop_covered(worlds: list[World]) -> list[World]:
    """Leave out each world that a like one with a shorter timeline covers."""
    kept: list[World] = []
    for world in sorted(limit_worlds(worlds), key=lambda world: len(world.timeline)):
        if not any(find_likeness(other) == find_likeness(world) and covers(other, world) for other in kept):
            kept.append(world)
    return kept


def select_new(automation: Automation, worlds: list[World], earlier_runs: dict[Hashable, list[World]]) -> list[World]:
    """Select the worlds in which an automation can do what it has not yet done in this chain, and note them."""
    new_worlds = []
    for world in limit_worlds(worlds):
        spend()
        earlier = earlier_runs[id(automation), find_likeness(world)]
        if any(covers(other, world) for other in earlier):
            continue
        if len(earlier) >= RUNS_BEFORE_WIDENING and world.chain:
            world = _widen(world, earlier)
        earlier.append(world)
        new_worlds.append(world)
    return new_worlds


def _widen(world: World, earlier: list[World]) -> World:
    """Return a world with this one's story that covers it and the earlier ones, and at length any later one too."""
    widened = merge_worlds([world, *earlier]).with_changes(timeline=world.timeline, chain=world.chain)
    if len(earlier) >= 2 * RUNS_BEFORE_WIDENING:
        return widened.with_changes(minutes=clock.ALWAYS, slack=2 * clock.WEEK)
    return widened
