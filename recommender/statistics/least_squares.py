"""Shares of an effect, by ordinary least squares. They describe, and nothing is tested with them.

Only in a linear model do the parts of a variance, or a direct and an indirect effect, add up exactly.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from recommender.base.arrays import Floats
from recommender.statistics.mixed.design import join_columns, read_predictor

RANK_TOLERANCE = 1e-11


def compute_influence(table: pd.DataFrame, outcome: str, predictors: Sequence[str], name: str) -> float:
    """Return the share of the outcome's variance that only one of the predictors explains."""
    others = [other for other in predictors if other != name]
    with_it = sum(_fit_contributions(table, outcome, predictors).values(), np.zeros(len(table)))
    without_it = sum(_fit_contributions(table, outcome, others).values(), np.zeros(len(table)))
    return max(float((with_it.var() - without_it.var()) / table[outcome].to_numpy().var()), 0)


def compute_share_mediated(
    table: pd.DataFrame, outcome: str, predictors: Sequence[str], mediators: Sequence[str], name: str
) -> float:
    """Return 1 - c' / c. A factor has an effect at each level, so the direct one c' is projected on the total one c."""
    total = _fit_contributions(table, outcome, predictors)[name]
    direct = _fit_contributions(table, outcome, [*predictors, *mediators])[name]
    return float(1 - direct @ total / (total @ total))


def _fit_contributions(table: pd.DataFrame, outcome: str, predictors: Sequence[str]) -> dict[str, Floats]:
    """Return what each predictor adds to each row's fitted value, centred on 0: (n_rows,)."""
    columns_by_name = {name: read_predictor(table[name]).columns for name in predictors}
    design = join_columns([sparse.csr_array(np.ones((len(table), 1))), *columns_by_name.values()])
    gram = (design.T @ design).toarray()
    coefficients = np.linalg.lstsq(gram, design.T @ table[outcome].to_numpy(), rcond=RANK_TOLERANCE)[0]

    contributions = {}
    start = 1
    for name, columns in columns_by_name.items():
        end = start + columns.shape[1]
        contribution = columns @ coefficients[start:end]
        contributions[name] = contribution - contribution.mean()
        start = end
    return contributions
