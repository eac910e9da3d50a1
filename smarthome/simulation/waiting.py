"""The ways in which a wait can end."""

from typing import NamedTuple

from smarthome.automations.structure import ActionStep
from smarthome.simulation import clock
from smarthome.simulation.footprints import has_condition, is_open_wait, list_tested
from smarthome.simulation.happenings import Happenings
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend


class WaitEnds(NamedTuple):
    going_on: list[World]
    aborted: list[World]  # By a timeout after which the run does not go on.


def has_timeout(step: ActionStep) -> bool:
    return step.may_time_out or step.minutes > 0


def find_wait_ends(step: ActionStep, world: World, happenings: Happenings) -> WaitEnds:
    """Find the worlds in which a delay or a wait has just ended."""
    spend(2)
    if not is_open_wait(step):
        return WaitEnds(happenings.pass_time(world, step.minutes), [])

    met = []
    waiting = [world]
    if has_condition(step):
        met = _meet_condition(step, world, happenings)
        waiting = narrow_by_condition(waiting, step.condition, holds=False)
    for trigger in step.until:
        if not has_timeout(step) or trigger.minutes <= step.minutes:
            met += happenings.end_wait(trigger, _let_any_time_pass(step, world))

    timed_out = []
    for unmet in waiting if has_timeout(step) else ():
        timed_out += happenings.pass_time(unmet.with_changes(has_met_wait=False), step.minutes)
    if has_condition(step):
        timed_out = narrow_by_condition(timed_out, step.condition, holds=False)
    return WaitEnds(met + timed_out, []) if step.may_time_out else WaitEnds(met, timed_out)


def _meet_condition(step: ActionStep, world: World, happenings: Happenings) -> list[World]:
    """Return the worlds in which a wait's condition holds at once, or has come to hold."""
    world = world.with_changes(has_met_wait=True)
    later = _let_any_time_pass(step, world)
    met = narrow_by_condition([world], step.condition)
    if met:
        # Waiting can add no way but for time to have passed.
        is_already_so = any(part is world for part in met)
        return met if is_already_so else [_let_any_time_pass(step, part) for part in met]
    met = narrow_by_condition([later], step.condition)
    is_about_people = not world.inventory.presence_signs.isdisjoint(list_tested(step.condition))
    if not met and is_about_people and happenings.people_move:
        # They may go to sleep at a later hour, so the time is left open.
        moved = [later.with_presence(presence) for presence in world.inventory.presences if presence != world.presence]
        met = narrow_by_condition([after.with_changes(asked=False) for after in moved], step.condition)
    return met


def _let_any_time_pass(step: ActionStep, world: World) -> World:
    return world.with_time_passed(0, step.minutes if has_timeout(step) else clock.WEEK)
