"""Reasons to doubt that a column is a factor, for when nobody has said which columns are.

A rating or a copy of the decision that is taken for a factor would make any model look far better than it is.
"""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from recommender.data.importing.answers.stray_codes import find_stray_codes
from recommender.data.importing.cell_values import MAX_LEVELS, NUMERIC_SHARE, coerce_to_numbers, is_multiple_choice
from recommender.data.importing.person_columns import tells_each_person_apart

# Each doubt completes a sentence that begins with the column's name.
TOO_MANY_VALUES = "has too many different values"
GIVES_AWAY = "gives the decision away"
DESCRIBES_THE_PERSON = "describes the person, not the scenario"
LOOKS_LIKE_A_RATING = "looks like a rating that goes with the decision"
LOOKS_LIKE_A_CODE = "looks like a number or a code"
IS_A_MULTIPLE_CHOICE = "lists the options of a multiple choice"
HAS_EMPTY_CELLS = "has empty cells"

# More distinct numbers than this are a measurement or an identifier.
MAX_NUMBERED_LEVELS = 12
# Numbers, dates, times, and codes such as "P017".
NUMBER_OR_CODE = r"[A-Za-z]?[-\d.,:/ T]*"
# With fewer rows than these, a true factor could match the decision by chance, or have a new level in each row.
MIN_ROWS = 20
MIN_ROWS_PER_VALUE = 3
# Fewer people could each have a level of their own by design.
MIN_PEOPLE_WITH_OWN_VALUES = 3
# So few numbers, over a wider range than this, are a factor's levels and no rating.
MAX_SPREAD_LEVELS = 4
WIDEST_SCALE = 10
# A rating has at least this many points, and correlates with the decision by more than this.
MIN_SCALE_POINTS = 4
RATING_CORRELATION = 0.4
CORRELATED_ROWS = 20_000


def find_doubts(
    table: pd.DataFrame, columns: Sequence[str], allowed: "pd.Series[bool] | None", participant: str
) -> dict[str, str]:
    """Give the first doubt about each of these columns that raises any. `allowed` has each row's decision."""
    # A single column has to be the factor, however well it predicts the decision.
    if len(columns) == 1:
        allowed = None
    # As categories, the texts are compared once and not by each check.
    people: pd.Series[Any] = table[participant].astype("category")
    doubts = {}
    for name in columns:
        column: pd.Series[Any] = table[name].astype("category")
        doubt = _find_doubt(column, allowed, people)
        if doubt:
            doubts[name] = doubt
    return doubts


def holds_spread_levels(column: "pd.Series[str]") -> bool:
    """Tell whether a column has a few numbers that lie far apart, such as 1, 7 and 30 days."""
    numbers = set(coerce_to_numbers(column).dropna())
    numbers -= find_stray_codes(numbers)
    return 1 < len(numbers) <= MAX_SPREAD_LEVELS and max(numbers) - min(numbers) > WIDEST_SCALE


def _find_doubt(column: "pd.Series[str]", allowed: "pd.Series[bool] | None", people: "pd.Series[str]") -> str | None:
    values = pd.Series(column.unique(), dtype=object)
    differs_in_every_row = len(values) == len(column) and len(column) > MIN_ROWS
    if len(values) > MAX_LEVELS or differs_in_every_row:
        return TOO_MANY_VALUES

    if allowed is not None and not _has_enough_to_compare(allowed, len(values)):
        allowed = None
    if allowed is not None and _determines(column, allowed):
        return GIVES_AWAY
    has_about_a_value_each = len(values) > max(MAX_NUMBERED_LEVELS, people.nunique() / 2)
    if has_about_a_value_each and _determines(people, column):
        return DESCRIBES_THE_PERSON
    if len(values) >= MIN_PEOPLE_WITH_OWN_VALUES and tells_each_person_apart(column, people):
        return DESCRIBES_THE_PERSON
    if is_multiple_choice(values):
        return IS_A_MULTIPLE_CHOICE
    if allowed is not None and len(values) >= MIN_SCALE_POINTS and _correlates(column, allowed):
        return LOOKS_LIKE_A_RATING
    if len(values) > MAX_NUMBERED_LEVELS and values.str.fullmatch(NUMBER_OR_CODE).all():
        return LOOKS_LIKE_A_CODE
    if (values == "").any():
        return HAS_EMPTY_CELLS
    return None


def _has_enough_to_compare(allowed: "pd.Series[bool]", value_count: int) -> bool:
    return allowed.nunique() > 1 and len(allowed) >= max(MIN_ROWS, MIN_ROWS_PER_VALUE * value_count)


def _determines(column: "pd.Series[str]", other: "pd.Series[str] | pd.Series[bool]") -> bool:
    """Tell whether rows that agree in one column always agree in the other."""
    return bool(other.groupby(column, observed=True).nunique().max() == 1)


def _correlates(column: "pd.Series[str]", allowed: "pd.Series[bool]") -> bool:
    numbers = coerce_to_numbers(column.head(CORRELATED_ROWS).astype(object))
    if numbers.notna().mean() <= NUMERIC_SHARE or numbers.nunique() < 2:
        return False
    return bool(abs(numbers.corr(allowed.astype(float))) > RATING_CORRELATION)
