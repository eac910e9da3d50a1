"""When people can be asleep, in a home whose automations end the night at a set time."""

from collections.abc import Callable

from smarthome.automations.structure import Automation, Hours, Trigger
from smarthome.simulation import clock
from smarthome.simulation.footprints import Footprints
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.step_runner import StepRunner
from smarthome.simulation.worlds import World
from smarthome.work_budget import Budget, spend_per_item

STEPS_FOR_WAKING = 20_000
MORNING = range(4 * clock.HOUR, clock.END_OF_NIGHT)


def find_night(inventory: Inventory, footprints: Footprints, build_runner: Callable[[Automation], StepRunner]) -> int:
    """Return the minutes of the night, less those after an automation is sure to have ended sleep."""
    night = clock.NIGHT
    if not inventory.can_tell_sleep:
        return night
    with Budget(STEPS_FOR_WAKING):
        for automation in inventory.home.automations:
            footprint = footprints.get(automation)
            may_be_off = automation.is_switched_off or automation.id in footprints.whole.written
            if may_be_off or footprint.has_open_wait or footprint.written.isdisjoint(inventory.presence_signs):
                continue
            for trigger in spend_per_item(automation.triggers):
                if trigger.is_at_one_minute and not trigger.entity and trigger.hours.start in MORNING:
                    night &= ~_find_waking_minutes(trigger, inventory, build_runner(automation))
    return night


def _find_waking_minutes(trigger: Trigger, inventory: Inventory, runner: StepRunner) -> int:
    """Find the rest of each morning on which a run that this trigger starts leaves people awake."""
    minutes = clock.from_hours(trigger.hours)
    start = World(inventory, "asleep", minutes=minutes, trigger=trigger, origin=trigger)
    latest = trigger.hours.start
    for end in runner.run([start], needs_ends=True):
        if end.presence == "asleep":
            minutes &= ~end.minutes
        latest = max(latest, trigger.hours.start + end.waited + end.slack)
    if latest + 1 >= clock.END_OF_NIGHT:
        return 0
    days = tuple(sorted(clock.find_weekdays(minutes)))
    return clock.from_hours(Hours(start=latest + 1, end=clock.END_OF_NIGHT, days=days))
