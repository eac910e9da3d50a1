"""Recognise that people judged the same vignettes.

A vignette has quirks that its factors do not describe. If many people judge the same few, those quirks look like
effects of the factors, unless the vignette has a random intercept. See Clark, "The language-as-fixed-effect fallacy"
(1973).
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.base.arrays import Ints
from recommender.statistics.mixed.design import build_indicators, find_independent_columns, join_columns, read_predictor

# Vignettes are shared if the typical answer's vignette was judged by this many people.
MIN_PEOPLE_FOR_A_VIGNETTE = 3
# A list is fixed if it has less than this share of the combinations that as many random draws would bring up.
FIXED_LIST_SHARE = 0.5
# A list is also fixed if the typical person met this share of it.
COMMON_LIST_SHARE = 0.9
# A complete crossing counts as a list only if it has this many factors, and this many more cells than main effects.
# A smaller one is a classic experiment, which its factors and their interactions describe in full.
MIN_CROSSED_FACTORS = 3
MIN_SPARE_CELLS = 5


def number_combinations(table: pd.DataFrame, columns: Sequence[str]) -> Ints:
    """Number the combinations of these columns in the order in which they appear, and give each row its own."""
    numbers = np.zeros(len(table), dtype=np.int64)
    for name in columns:
        codes, values = pd.factorize(table[name], use_na_sentinel=False)
        numbers = pd.factorize(numbers * len(values) + codes)[0]
    return numbers.astype(np.int32)


def determines(table: pd.DataFrame, column: str, other: str) -> bool:
    """Tell whether rows that agree in one column always agree in the other."""
    return np.array_equal(number_combinations(table, [column, other]), number_combinations(table, [column]))


def are_shared(table: pd.DataFrame, columns: Sequence[str], person: str = "participant") -> bool:
    """Tell whether the vignettes that these columns identify are met by several people."""
    meetings = pd.DataFrame({"vignette": number_combinations(table, columns), "person": table[person].to_numpy()})
    meetings = meetings.drop_duplicates()
    people_for_a_vignette = meetings.groupby("vignette").transform("size").median()
    return bool(people_for_a_vignette >= MIN_PEOPLE_FOR_A_VIGNETTE)


def list_vignette_factors(table: pd.DataFrame, factors: Sequence[str], person: str = "participant") -> list[str]:
    """List the factors that tell one person's vignettes apart, or all of them if each person judged only one."""
    return [factor for factor in factors if not determines(table, person, factor)] or list(factors)


def is_fixed_list(table: pd.DataFrame, factors: Sequence[str], person: str = "participant") -> bool:
    """Tell whether the factors' combinations are a fixed list, and not a random sample from all that are possible."""
    # A factor that follows from another makes no further combination possible.
    factors = list(factors)
    for factor in reversed(list(factors)):
        if any(determines(table, other, factor) for other in factors if other != factor):
            factors.remove(factor)
    level_counts = [count for count in table[factors].nunique() if count > 1]
    if not level_counts or not are_shared(table, factors, person):
        return False
    combinations = pd.Series(number_combinations(table, factors), index=table.index)
    n_occurring = combinations.nunique()
    n_possible = math.prod(level_counts)
    expected_at_random = -n_possible * math.expm1(-len(table) / n_possible)
    if n_occurring < FIXED_LIST_SHARE * expected_at_random:
        return True

    met_by_a_person = combinations.groupby(table[person], observed=True).nunique().median()
    if met_by_a_person < COMMON_LIST_SHARE * n_occurring:
        return False
    # A table with gaps, such as a baseline that stands apart, is still a crossing if it has two factors.
    if len(level_counts) < MIN_CROSSED_FACTORS:
        return False
    n_main_effects = 1 + sum(level_counts) - len(level_counts)
    return n_occurring < n_possible or n_occurring - n_main_effects >= MIN_SPARE_CELLS


def count_spare_vignettes(table: pd.DataFrame, vignette: str, predictors: Sequence[str]) -> int:
    """Count the differences between vignettes that the predictors do not explain. Their variance needs at least one."""
    parts = [sparse.csr_array(np.ones((len(table), 1)))]
    parts += [read_predictor(table[name]).columns for name in predictors]
    n_fixed = sum(part.shape[1] for part in parts)
    codes = number_combinations(table, [vignette])
    columns = join_columns([*parts, build_indicators(codes, int(codes.max()) + 1)])
    independent_columns = find_independent_columns((columns.T @ columns).toarray())
    return sum(column >= n_fixed for column in independent_columns)
