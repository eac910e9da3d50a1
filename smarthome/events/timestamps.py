"""Read the times of a history or a recording."""

from zoneinfo import ZoneInfo

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from smarthome.events.odd_rows import OddRows

# A time of day, and the Z or the offset after it.
TIME_WITH_OFFSET = r"([T ]\d[\d:.,]*) *(?:Z|[+-]\d\d?(?::?\d\d)?)$"
MAX_CHARACTERS = 40
FIRST_YEAR = 2001
LAST_YEAR = 2200


def read_times(
    texts: "pd.Series[str]", zone: ZoneInfo | None, entities: "pd.Series[str]", odd_rows: OddRows | None = None
) -> pd.DataFrame:
    """Give each row's `clock`, as the home's clock showed it, and its `instant` in UTC, which orders the rows.

    A time with an offset is converted to the zone. Without an offset, or without a zone, it stands as it is written.
    A row that has no time is left out and added to `odd_rows`. Without those, it is refused.
    """
    clipped = texts.str.slice(stop=MAX_CHARACTERS + 1)  # A long text would be slow to parse.
    without_offset = clipped.str.replace(TIME_WITH_OFFSET, r"\1", regex=True)
    instants = _parse_as_utc(clipped)
    as_written = _parse_as_utc(without_offset).dt.tz_localize(None)

    is_time = instants.dt.year.between(FIRST_YEAR, LAST_YEAR) & as_written.notna()
    is_time &= clipped == texts
    is_time &= clipped.str.match(r"\d")  # pandas also accepts "now" and "today".
    unreadable = texts[~is_time]
    if not unreadable.empty:
        message = _("Row %(row)d: %(value)s is not a time like 2026-03-14T07:30:00Z.")
        problem = message % {"row": unreadable.index[0], "value": quoted(unreadable.iloc[0])}
        if odd_rows is None:
            raise InputError(problem)
        odd_rows.add(int(unreadable.index[0]), problem, len(unreadable))
        return read_times(texts[is_time], zone, entities[is_time])

    if zone is None:
        return pd.DataFrame({"clock": as_written, "instant": instants})
    has_offset = without_offset != clipped
    converted = instants.dt.tz_convert(zone).dt.tz_localize(None)
    clock = converted.where(has_offset, as_written)
    if not has_offset.all():
        instants = instants.where(has_offset, _convert_clock_to_utc(as_written, zone, entities))
    return pd.DataFrame({"clock": clock, "instant": instants})


def _parse_as_utc(texts: "pd.Series[str]") -> "pd.Series[pd.Timestamp]":
    return pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")


def _convert_clock_to_utc(
    clock: "pd.Series[pd.Timestamp]", zone: ZoneInfo, entities: "pd.Series[str]"
) -> "pd.Series[pd.Timestamp]":
    """Convert times without an offset.

    When daylight saving ends, an hour comes twice. An entity's rows are taken to be in its second pass from where
    their times step back.
    """
    seconds = (clock - pd.Timestamp(0)).dt.total_seconds()
    gaps = seconds.groupby(entities).diff()
    is_newest_first = (gaps < 0).sum() > (gaps > 0).sum()
    if is_newest_first:
        clock = clock[::-1]
        seconds = seconds[::-1]

    entity_and_day = [entities, clock.dt.normalize()]
    is_ambiguous = clock.dt.tz_localize(zone, ambiguous="NaT", nonexistent="shift_forward").isna()
    steps_back = seconds.where(is_ambiguous).groupby(entity_and_day).diff() < 0
    is_first_pass = steps_back.groupby(entity_and_day).cumsum() == 0
    local = clock.dt.tz_localize(zone, ambiguous=is_first_pass.to_numpy(), nonexistent="shift_forward")
    return local.dt.tz_convert("UTC")
