"""Sets of minutes in a week, as the bits of an integer. Bit 0 is Monday at midnight.

So `&` intersects two sets, `|` joins them, `^ ALWAYS` gives the complement, and 0 is the empty set.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_

from smarthome.automations.structure import Hours

DAYS_IN_A_WEEK = 7
# In minutes.
HOUR = 60
DAY = 24 * HOUR
WEEK = DAYS_IN_A_WEEK * DAY

ALWAYS = (1 << WEEK) - 1


@lru_cache(maxsize=2048)
def from_hours(hours: Hours) -> int:
    """Return the minutes of these hours. As in Home Assistant, hours across midnight take both ends of each day."""
    whole_day = (1 << DAY) - 1
    from_start = (1 << DAY) - (1 << hours.start)
    until_end = (1 << hours.end) - 1
    crosses_midnight = hours.end <= hours.start
    one_day = (from_start | until_end) & whole_day if crosses_midnight else from_start & until_end
    return union(one_day << (day * DAY) for day in hours.days)


def from_minute(minute: int) -> int:
    """Return the set of a single minute, which is counted from any Monday's midnight."""
    return 1 << (minute % WEEK)


def shift_earlier(minutes: int, by: int) -> int:
    """Move every minute earlier, around the end of the week."""
    by %= WEEK
    if not by:
        return minutes
    wrapped_around = minutes << (WEEK - by)
    return ((minutes >> by) | wrapped_around) & ALWAYS


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def includes(minutes: int, minute: int) -> bool:
    """Say whether the set holds a minute, which is counted from any Monday's midnight."""
    return bool((minutes >> (minute % WEEK)) & 1)


def find_weekdays(minutes: int) -> set[int]:
    """Find the days that have any of these minutes."""
    return {day for day in range(DAYS_IN_A_WEEK) if minutes & from_hours(Hours(days=(day,)))}


def find_first(minutes: int) -> int:
    lowest_bit = minutes & -minutes
    return lowest_bit.bit_length() - 1


def find_gap(since: int, until: int) -> int:
    """Find the fewest minutes from one of the first set to one of the second. Neither may be empty."""
    gap = 0
    for step in (1 << power for power in reversed(range(WEEK.bit_length()))):
        # The longest steps come first. One is taken if all that lies within it misses the second set.
        if not _spread_later(since, gap + step - 1) & until:
            gap += step
    return gap


def _spread_later(minutes: int, by: int) -> int:
    """Add to a set all that comes up to so many minutes after one of its own."""
    covered = 0
    while covered < by:
        step = min(covered + 1, by - covered)
        minutes |= shift_earlier(minutes, -step)
        covered += step
    return minutes


def format_time(minute: int) -> str:
    """Write a minute's time of day, as in "07:30"."""
    hour, past_the_hour = divmod(minute % DAY, HOUR)
    return f"{hour:02}:{past_the_hour:02}"


END_OF_NIGHT = 9 * HOUR
NIGHT = from_hours(Hours(start=21 * HOUR, end=END_OF_NIGHT))


def find_possible_minutes(presence: str, night: int = NIGHT) -> int:
    """Return the minutes at which people can be so. They sleep only at night."""
    return night if presence == "asleep" else ALWAYS
