"""Simulate a month of events from the automations' own times and the person's hints.

This is the informed scheduling of Helion (Manandhar et al., section 3.2), whose execution indicators are our hints.
The month has four whole weeks and begins on a Monday.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from smarthome.automations.structure import Automation, Hints, Trigger
from smarthome.events.history import Event, Token
from smarthome.events.playback import PRESENCE, START, STEPS_FOR_AN_EVENT, TIME, Playback, PlayedAct
from smarthome.home.policies import Presence
from smarthome.simulation import clock
from smarthome.simulation.clock import DAY, DAYS_IN_A_WEEK, HOUR
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Simulator
from smarthome.simulation.worlds import World
from smarthome.work_budget import Budget, spend, spend_per_item

DAYS = 28
EVERY_DAY = range(DAYS_IN_A_WEEK)
WORKING_DAYS = range(5)

MONTHLY_RUNS = {"often": 7 * DAYS, "daily": 2 * DAYS, "weekly": 12, "monthly": 3, "yearly": 0.25}  # By frequency.
PER_DAY_FREQUENCIES = ("often", "daily")  # These runs are fewer if they fall on fewer days.
MONTHLY_RUNS_WITHOUT_A_HINT = 4
MAX_RUNS_WITHOUT_A_HINT = 1000  # In a large home, each automation runs less often, but at least once.
HINTED_HOURS: dict[str, Sequence[int]] = {
    "morning": range(6, 11),
    "noon": range(11, 13),
    "afternoon": range(13, 17),
    "evening": range(17, 20),
    "night": [*range(20, 24), *range(6)],
}
HINTED_DAY_WEIGHT = 9  # How much likelier the hinted days are than the others.

SUN = "sun.sun"
SUN_MINUTES = {"above_horizon": 6 * HOUR + 30, "below_horizon": 19 * HOUR}  # Of sunrise and sunset.

MAX_HINTED_EVENTS = 6000
STEPS_FOR_PLANNING = 150_000
STEPS_FOR_PLANNING_ONE = 10_000
STEPS_FOR_PLAYING = 450_000


class DailyMove(NamedTuple):
    minute: int  # Of the day.
    presence: Presence
    weekdays: range


# Hints say nothing about people, so they keep office hours.
DAILY_MOVES = (
    DailyMove(7 * HOUR, "home", EVERY_DAY),
    DailyMove(8 * HOUR + 30, "away", WORKING_DAYS),
    DailyMove(17 * HOUR + 30, "home", WORKING_DAYS),
    DailyMove(23 * HOUR, "asleep", EVERY_DAY),
)


def simulate_month(inventory: Inventory, seed: int = 0) -> list[Event]:
    """List each planned event and then what the automations do about it. The month ends early if its budget does.

    An event that sets off too much is played only once, so that it does not use up the budget of the others.
    """
    plan = plan_month(inventory, Random(seed))
    events: list[Event] = []
    too_costly: set[Token] = set()
    with Budget(STEPS_FOR_PLAYING):
        playback = Playback(inventory)
        for event in spend_per_item(plan):
            events += _list_events(playback.advance(event.minute))
            if event.token in too_costly or not playback.allows(event):
                continue
            with Budget(STEPS_FOR_AN_EVENT) as budget:
                events += [event, *_list_events(playback.play(event))]
            if not budget.is_complete:
                too_costly.add(event.token)
    return events


def plan_month(inventory: Inventory, rng: Random) -> list[Event]:
    """Schedule people's moves and the events that set automations off, in order of time."""
    simulator = Simulator(inventory)
    fixed_events = _schedule_people(inventory)
    hinted_events: list[Event] = []
    with Budget(STEPS_FOR_PLANNING) as budget:
        for automation, share in budget.split_among(inventory.home.automations, STEPS_FOR_PLANNING_ONE):
            with share:
                for trigger in automation.triggers:
                    fixed_events.update(_schedule_fixed_times(trigger))
                hinted_events += _schedule_by_hints(automation, simulator, rng)
    hinted_events = rng.sample(hinted_events, min(len(hinted_events), MAX_HINTED_EVENTS))
    return sorted([*fixed_events, *hinted_events])


def count_monthly_runs(automation: Automation, hints: Hints | None, minutes: int = clock.ALWAYS) -> float | None:
    """Count the runs that fall in these minutes of the week. Return None if neither its times nor a hint say."""
    hints = hints or Hints()
    possible_days = clock.find_weekdays(minutes)
    # A hint narrows the days, unless the automation itself rules all of them out.
    days = possible_days.intersection(hints.weekdays) or possible_days

    events_by_trigger = [_schedule_fixed_times(trigger) for trigger in spend_per_item(automation.triggers)]
    fixed_runs = 0
    for event in set().union(*events_by_trigger):
        weekday = event.minute // DAY % DAYS_IN_A_WEEK
        # The sun's hours are only typical ones, so its day alone decides.
        is_in_time = event.entity != TIME or clock.includes(minutes, event.minute)
        if is_in_time and weekday in days:
            fixed_runs += 1

    has_only_fixed_times = bool(events_by_trigger) and all(events_by_trigger)
    if has_only_fixed_times:
        return fixed_runs
    if not hints.frequency:
        return None
    hinted_runs = MONTHLY_RUNS[hints.frequency]
    if hints.frequency in PER_DAY_FREQUENCIES:
        hinted_runs = hinted_runs * len(days) / DAYS_IN_A_WEEK
    return fixed_runs + hinted_runs


def _list_events(acts: Sequence[PlayedAct]) -> list[Event]:
    return list(dict.fromkeys(Event(act.minute, act.entity, act.state) for act in acts))


def _schedule_people(inventory: Inventory) -> set[Event]:
    events = set()
    for move in DAILY_MOVES:
        if move.presence not in inventory.presences:
            continue
        for day in _list_days(move.weekdays):
            events.add(Event(day * DAY + move.minute, PRESENCE, move.presence))
    return events


def _schedule_fixed_times(trigger: Trigger) -> list[Event]:
    """List the month's events for a trigger at a time of day, sunrise or sunset. Any other trigger has none."""
    if trigger.source != "time" and trigger.entity != SUN:
        return []
    spend(DAYS * (1 + len(trigger.after.states)) // 2)
    time_of_day = clock.format_time(trigger.hours.start)
    events = []
    for day in _list_days(trigger.hours.days):
        midnight = day * DAY
        if trigger.is_at_one_minute:
            events.append(Event(midnight + trigger.hours.start, TIME, time_of_day))
        elif trigger.entity == SUN:
            for state in trigger.after.states:
                if state in SUN_MINUTES:
                    events.append(Event(midnight + SUN_MINUTES[state], SUN, state))
    return events


def _list_days(weekdays: Sequence[int]) -> list[int]:
    """List the days of the month that fall on these days of the week."""
    return [day for day in range(DAYS) if day % DAYS_IN_A_WEEK in weekdays]


def _schedule_by_hints(automation: Automation, simulator: Simulator, rng: Random) -> list[Event]:
    """Draw events for the automation's triggers that have no fixed time."""
    starting_worlds = []
    for _automation, world in simulator.find_starts(automation):
        if world.trigger and not _schedule_fixed_times(world.trigger):
            starting_worlds.append(world)
    if not starting_worlds:
        return []
    home = simulator.inventory.home
    hints = home.hints.get(automation.alias, Hints())
    runs_without_a_hint = min(MONTHLY_RUNS_WITHOUT_A_HINT, max(1, MAX_RUNS_WITHOUT_A_HINT // len(home.automations)))
    events = []
    for minute in _draw_minutes(hints, MONTHLY_RUNS.get(hints.frequency, runs_without_a_hint), rng):
        events.append(_build_starting_event(minute, automation, rng.choice(starting_worlds)))
    if hints == Hints():
        # People's daily moves set it off already. They do not come and go more often for each automation about that.
        return [event for event in events if event.entity != PRESENCE]
    return events


def _draw_minutes(hints: Hints, expected_runs: float, rng: Random) -> list[int]:
    """Draw the minutes of the month at which an automation with these hints runs."""
    spend(int(expected_runs))
    run_count = int(expected_runs + rng.random())  # Rounded at random, so that a yearly run falls in some months.
    day_weights = [_weigh_day(day, hints) for day in range(DAYS)]
    hours = _list_hinted_hours(hints)
    minutes = []
    for day in rng.choices(range(DAYS), day_weights, k=run_count):
        hour = rng.choice(hours)
        minutes.append(day * DAY + hour * HOUR + rng.randrange(HOUR))
    return minutes


def _weigh_day(day: int, hints: Hints) -> int:
    kind_of_day = "weekdays" if day % DAYS_IN_A_WEEK in WORKING_DAYS else "weekends"
    return HINTED_DAY_WEIGHT if hints.days == kind_of_day else 1


def _list_hinted_hours(hints: Hints) -> Sequence[int]:
    hours: list[int] = []
    for time_of_day in hints.times:
        hours.extend(HINTED_HOURS[time_of_day])
    return hours or range(24)


def _build_starting_event(minute: int, automation: Automation, start: World) -> Event:
    """Turn the first moment of a way to start an automation into an event."""
    first = start.timeline[0]
    if first.role == "trigger":
        return Event(minute, START, automation.alias)
    if first.role == "presence":
        return Event(minute, PRESENCE, first.state)
    return Event(minute, first.entity, first.state)
