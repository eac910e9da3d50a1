"""From a table's columns to a model's matrix. It is sparse, since nearly all of it is dummies."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.base.arrays import Floats, Ints

# A column repeats the earlier ones if they leave less than this share of its sum of squares unexplained.
ALIAS_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Predictor:
    """A column of a table, as a model sees it. A number is a predictor with one unnamed level."""

    levels: list[str]  # Empty for a number.
    codes: Ints  # The position of each row's level: (n_rows,)
    values: Floats  # What each row has in its level's column: 1, or the standardised number: (n_rows,)
    unit: float = 1  # The standard deviation by which a number was divided.

    @cached_property
    def columns(self) -> sparse.csr_array:
        """A dummy for each level but the first, or the one column of a number."""
        every_level = build_indicators(self.codes, max(len(self.levels), 1), self.values)
        return every_level[:, 1:] if self.levels else every_level

    def repeats(self, other_rows: np.ndarray) -> bool:
        """Tell whether each row has the same value as the row that `other_rows` names for it."""
        same_levels = np.array_equal(self.codes, self.codes[other_rows])
        return same_levels and np.array_equal(self.values, self.values[other_rows])


def read_predictor(column: pd.Series) -> Predictor:
    """Read a column of floats as a number, and any other as levels. A categorical column keeps its order."""
    if pd.api.types.is_float_dtype(column):
        numbers = column.to_numpy(dtype=float)
        unit = float(numbers.std()) or 1.0
        return Predictor([], np.zeros(len(numbers), dtype=np.int32), (numbers - numbers.mean()) / unit, unit)
    codes, levels = pd.factorize(column, sort=True)
    return Predictor([str(level) for level in levels], codes.astype(np.int32), np.ones(len(codes)))


def build_indicators(codes: Ints, n_columns: int, values: Floats | None = None) -> sparse.csr_array:
    """Return a matrix in which each row has a 1, or its value, in the column of its code: (n_rows, n_columns)."""
    n_rows = len(codes)
    entries = np.ones(n_rows) if values is None else values
    return sparse.csr_array((entries, codes, np.arange(n_rows + 1)), shape=(n_rows, n_columns))


def build_interaction(first: Predictor, second: Predictor) -> sparse.csr_array:
    """Return a column for each combination of levels that occurs. Some of them repeat the main effects."""
    combined_codes = first.codes.astype(np.int64) * max(len(second.levels), 1) + second.codes
    combinations, codes = np.unique(combined_codes, return_inverse=True)
    return build_indicators(codes.astype(np.int32), len(combinations), first.values * second.values)


def join_columns(parts: Sequence[sparse.csr_array]) -> sparse.csr_array:
    return sparse.hstack(parts, format="csr")


def find_independent_columns(gram: Floats) -> list[int]:
    """List the columns of X that do not follow from those before them, given X'X. lme4 drops the same ones."""
    unexplained = gram.copy()
    kept = []
    for column in range(len(gram)):
        pivot = unexplained[column, column]
        if pivot > ALIAS_TOLERANCE * max(gram[column, column], 1):
            kept.append(column)
            # One step of Gaussian elimination takes this column out of the later ones.
            unexplained -= np.outer(unexplained[:, column], unexplained[column] / pivot)
    return kept
