"""Fit a mixed model to a tidy table, and test its terms.

    formula = Formula("allowed", ("recipient", "purpose"), "logistic", vignette="vignette")
    run_term_test(table, formula, "purpose").p
    fit_mixed_model(table, formula).compare_levels("purpose", "ads", "safety")

The table has a row for each answer. The outcome is a number, or true and false. A predictor of floats is a number, and
any other has levels. Rows that lack a value are left out.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import sparse, special

from recommender.base.arrays import Floats
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL, Family, SignificanceTest
from recommender.statistics.mixed.design import (
    Predictor,
    build_interaction,
    find_independent_columns,
    join_columns,
    read_predictor,
)
from recommender.statistics.mixed.inference import (
    StandardError,
    Uncertainty,
    assess_uncertainty,
    run_score_test,
    skip_test,
)
from recommender.statistics.mixed.linear import fit_linear
from recommender.statistics.mixed.logistic import fit_logistic
from recommender.statistics.mixed.random_intercepts import Groups
from recommender.statistics.mixed.working_model import Fit

# A scale from 0 to 10 is still ordinal. A slider is not.
MAX_ORDINAL_POINTS = 11
ESTIMABLE_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Formula:
    """outcome ~ predictors + (1 | person) + (1 | vignette). Each name is that of a column."""

    outcome: str
    predictors: tuple[str, ...]
    family: Family
    vignette: str | None = None
    person: str = "participant"

    def without(self, name: str) -> Self:
        return replace(self, predictors=tuple(other for other in self.predictors if other != name))

    def select_complete_rows(self, table: pd.DataFrame) -> pd.DataFrame:
        names = [self.outcome, self.person, *self.predictors]
        if self.vignette:
            names.append(self.vignette)
        is_complete = np.logical_and.reduce([table[name].notna().to_numpy() for name in names])
        return table if is_complete.all() else table[is_complete]


class Contrast(NamedTuple):
    """A difference in log odds, or in the outcome's units if the model is linear."""

    value: float
    standard_error: float  # As lme4 gives it.
    other_errors: list[StandardError]  # Those of inference.py.

    def compute_interval(self, is_cautious: bool = False) -> tuple[float, float]:
        margins = []
        for error in self._list_errors(is_cautious):
            margins.append(error.value * float(special.stdtrit(error.df, 1 - SIGNIFICANCE_LEVEL / 2)))
        return self.value - max(margins), self.value + max(margins)

    def compute_p(self, is_cautious: bool = False) -> float:
        errors = self._list_errors(is_cautious)
        return max(2 * float(special.stdtr(error.df, -abs(self.value) / error.value)) for error in errors)

    def _list_errors(self, is_cautious: bool) -> list[StandardError]:
        errors = [StandardError(self.standard_error, math.inf)]
        if is_cautious:
            errors += [error for error in self.other_errors if error.value > 0]
        return errors


@dataclass(frozen=True)
class MixedModel:
    """A fitted model. Its *full design* is an intercept and every predictor's columns, of which some may be aliased."""

    formula: Formula
    table: pd.DataFrame  # The rows that it was fitted to.
    predictors: dict[str, Predictor]
    gram: Floats  # X'X of the full design.
    kept_columns: list[int]  # Those of the full design that were fitted.
    fit: Fit

    def test_adding(self, *names: str) -> SignificanceTest:
        """Test adding one of the table's columns, or the interaction of two. They must have a value in every row."""
        added = [self.predictors.get(name) or read_predictor(self.table[name]) for name in names]
        columns = added[0].columns if len(added) == 1 else build_interaction(*added)
        return run_score_test(self.fit, names, columns, self._count_spare_units(added))

    def _count_spare_units(self, added: list[Predictor]) -> int:
        """Count the residual degrees of freedom by the between-within rule."""
        person = pd.factorize(self.table[self.formula.person])[0]
        first_rows = np.unique(person, return_index=True)[1]
        first_row_of_person = first_rows[person]
        if not all(predictor.repeats(first_row_of_person) for predictor in added):
            return len(self.table) - len(self.kept_columns)
        between = [predictor for predictor in self.predictors.values() if predictor.repeats(first_row_of_person)]
        return len(first_rows) - 1 - sum(predictor.columns.shape[1] for predictor in between)

    def test_predictor(self, name: str) -> SignificanceTest:
        """Test one of the predictors beside the others. That takes another fit."""
        return run_term_test(self.table, self.formula, name)

    def compare_levels(self, name: str, level: str, reference: str) -> Contrast | None:
        """Estimate a level against another, or return None if other predictors always change along with them."""
        levels = self.predictors[name].levels
        level_weights = np.zeros(len(levels))
        level_weights[levels.index(level)] += 1
        level_weights[levels.index(reference)] -= 1
        return self._estimate(name, level_weights[1:])

    def estimate_slope(self, name: str) -> Contrast | None:
        """Estimate what one more unit of a number does, or return None if it follows from other predictors."""
        return self._estimate(name, np.array([1 / self.predictors[name].unit]))

    def _estimate(self, name: str, weights: Floats) -> Contrast | None:
        parts = [np.zeros(1)]
        for other, predictor in self.predictors.items():
            parts.append(weights if other == name else np.zeros(predictor.columns.shape[1]))
        full_contrast = np.concatenate(parts)
        kept_contrast = full_contrast[self.kept_columns]
        # It is estimable if it weighs each aliased column as it weighs the columns that make that one up.
        mismatch = np.abs(kept_contrast @ self._aliases - full_contrast).max()
        if mismatch > ESTIMABLE_TOLERANCE * np.abs(weights).max():
            return None

        contrast = np.concatenate([np.zeros(self.fit.n_intercepts), kept_contrast[1:]])
        standard_error = math.sqrt(contrast @ self.covariance @ contrast)
        other_errors = self._uncertainty.list_standard_errors(contrast) if self._uncertainty else []
        return Contrast(float(contrast @ self.fit.coefficients), standard_error, other_errors)

    @cached_property
    def covariance(self) -> Floats:
        return self.fit.compute_covariance()

    @cached_property
    def _aliases(self) -> Floats:
        """Each column of the full design, as a combination of the kept ones: (n_kept, n_full)."""
        kept_rows = self.gram[self.kept_columns]
        return np.asarray(np.linalg.solve(kept_rows[:, self.kept_columns], kept_rows), dtype=float)

    @cached_property
    def _uncertainty(self) -> Uncertainty | None:
        return assess_uncertainty(self.fit.working, *self.fit.working.summarise())


def choose_family(outcome: pd.Series) -> Family:
    """Choose by the number of different answers: logistic for two, ordinal for a few, and linear for many."""
    n_values = outcome.nunique()
    if n_values <= 2:
        return "logistic"
    return "ordinal" if n_values <= MAX_ORDINAL_POINTS else "linear"


def fit_mixed_model(table: pd.DataFrame, formula: Formula) -> MixedModel:
    """Fit a formula to the rows that have all its values. Raise InputError if the outcome does not vary in them."""
    table = formula.select_complete_rows(table)
    outcome = table[formula.outcome].to_numpy(dtype=float)
    values, categories = np.unique(outcome, return_inverse=True)
    if len(values) < 2:
        raise InputError(f"Every answer to {quoted(formula.outcome)} is the same.")

    predictors = {name: read_predictor(table[name]) for name in formula.predictors}
    intercept = sparse.csr_array(np.ones((len(table), 1)))
    full_design = join_columns([intercept, *(predictor.columns for predictor in predictors.values())])
    gram = (full_design.T @ full_design).toarray()
    kept_columns = find_independent_columns(gram)
    columns = full_design[:, kept_columns[1:]]

    person = pd.factorize(table[formula.person])[0]
    vignette = pd.factorize(table[formula.vignette])[0] if formula.vignette else np.zeros(len(table))
    groups = Groups(person.astype(np.int32), vignette.astype(np.int32))
    if formula.family == "linear":
        fit = fit_linear(outcome, columns, groups)
    else:
        fit = fit_logistic(categories.astype(np.int32), columns, groups)
    return MixedModel(formula, table, predictors, gram, kept_columns, fit)


def run_term_test(table: pd.DataFrame, formula: Formula, *term: str) -> SignificanceTest:
    """Test one of a formula's predictors beside the others, or the interaction of two, as a report does.

    That takes one fit. Where there is no test, the result has no p, and its note says why.
    """
    table = formula.select_complete_rows(table)
    if table[formula.outcome].nunique() < 2:
        return skip_test(term, "every answer is the same")
    without_term = formula.without(term[0]) if len(term) == 1 else formula
    return fit_mixed_model(table, without_term).test_adding(*term)
