"""What a report is computed from, in one form for a study, a data set and a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from recommender.data.decisions import Decisions
from recommender.data.scales import ScaleEnds

PERSON = "participant"
DECISION = "decision"
# In an export, this follows a rating's name in that of the column with the same person's rating of the baseline.
BASELINE_SUFFIX = "__baseline"
# The level of a factor in a block of scenarios that does not use it.
NOT_SHOWN = "(not shown)"


@dataclass(frozen=True, eq=False)
class Judgements:
    """A tidy table with a row for each scenario that someone judged.

    It has the column `participant`. Factors and conditions are categorical, with the reference level first. Outcomes
    are floats, with NaN for no answer and 1 for allow. Any other column is text, and can be made a covariate.
    """

    table: pd.DataFrame
    factors: list[str]
    conditions: list[str]
    outcomes: list[str]  # The decision, if there is one, and the ratings. The first is the one to explain by default.
    decision: str | None = None  # The outcome that is allow or deny.
    vignette: str | None = None  # The column that a study itself says names its fixed vignettes.
    block: str | None = None  # Likewise, the one that names its blocks of scenarios.
    is_export: bool = False  # Whether an R script can read the same rows from a study's decisions.csv.
    # For an export's columns, the versions whose values were left out. Those of `participant` were left out whole.
    incomparable_versions: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # On how it was read.
    left_out: dict[str, int] = field(default_factory=dict)  # The number of rows, for each reason.

    @property
    def ratings(self) -> list[str]:
        return [name for name in self.outcomes if name != self.decision]

    @property
    def other_columns(self) -> list[str]:
        with_a_role = {PERSON, *self.factors, *self.conditions, *self.outcomes}
        return [name for name in self.table.columns if name not in with_a_role]


@dataclass(frozen=True, eq=False)
class Answers:
    """People's judgements and their questionnaire. The three tables have a row for each person, under their name."""

    judgements: Judgements | None
    items: pd.DataFrame
    conditions: pd.DataFrame
    seconds: pd.DataFrame = field(default_factory=pd.DataFrame)  # With a column for each page.
    ends: Mapping[str, ScaleEnds] = field(default_factory=dict)  # Of the items whose scales are known.
    reversed_items: Sequence[str] = ()
    # For each item that is answered in words, the number that stands for each of them.
    worded_points: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The scales that have a score among the items. Each has its items, with the ends of those that were turned round.
    scored_scales: Mapping[str, Mapping[str, ScaleEnds | None]] = field(default_factory=dict)
    notes: Sequence[str] = ()  # They are shown with the questionnaire's results.
    simulated: bool = False


def sort_levels(levels: Iterable[str]) -> list[str]:
    """Sort by the alphabet, or by size if all are numbers."""
    by_alphabet = sorted(levels)
    try:
        return sorted(by_alphabet, key=float)
    except ValueError:
        return by_alphabet


def order_levels(values: "pd.Series[str]", order: Sequence[str]) -> "pd.Categorical[str]":
    """Make a categorical column of the levels that occur. Those in `order` come first, and the rest are sorted."""
    occurring = set(values.dropna().unique())
    levels = [level for level in order if level in occurring]
    levels += sort_levels(occurring.difference(levels))
    return pd.Categorical(values, categories=levels)


def tabulate_decisions(data: Decisions, orders: Mapping[str, Sequence[str]] | None = None) -> Judgements:
    """Make judgements of a data set. `orders` has the levels of those factors that are not to be sorted."""
    table = data.to_frame()[[PERSON, *data.factors, *data.ratings]].copy()
    table[DECISION] = data.allowed.astype(float)
    for name, level_of_person in data.conditions.items():
        table[name] = np.array(level_of_person, dtype=str)[data.person]
    for name in [*data.factors, *data.conditions]:
        table[name] = order_levels(table[name], (orders or {}).get(name, ()))
    return Judgements(table, list(data.factors), list(data.conditions), [DECISION, *data.ratings], DECISION)
