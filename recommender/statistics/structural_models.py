"""Structural equation models of scales, fitted by maximum likelihood with semopy.

Each scale is a latent variable, measured by its items. Without paths, that is a confirmatory factor analysis.
A *predictor* here is a column that is no item and only leads to a scale, such as a condition's dummy.
"""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import optimize, stats

from recommender.base.arrays import Floats
from recommender.base.errors import InputError
from recommender.statistics.lavaan import list_items, write_model_syntax
from recommender.statistics.path_effects import PathEffects, differentiate_effects
from recommender.statistics.questionnaire_findings import ModelFit

if TYPE_CHECKING:
    import semopy

MIN_PEOPLE = 30
MIN_PEOPLE_PER_COLUMN = 3
# An eigenvalue or a variance of standardised columns below this counts as 0.
TOLERANCE = 1e-6
# With an eigenvalue of one person's information below this, the model is not identified.
MIN_INFORMATION = 1e-10
MIN_MISFIT = 1e-9
# The RMSEA's interval is of 90% by custom, so this much lies beyond each end.
RMSEA_TAIL = 0.05
OPTIMISER_OPTIONS = {"maxiter": 5000, "ftol": 1e-11}
# The operator in semopy's table for a variance or covariance. Loadings and paths are both "~" there.
COVARIES = "~~"


@dataclass(frozen=True)
class Solution:
    """A fitted model's standardised estimates."""

    regressions: dict[tuple[str, str], float]  # By outcome and cause. An item is an outcome of its scale.
    correlations: dict[frozenset[str], float]
    fit: ModelFit
    effects: PathEffects | None  # A factor analysis has none.

    def get_loading(self, item: str, scale: str) -> float:
        return self.regressions[item, scale]

    def get_correlation(self, first: str, second: str) -> float | None:
        return self.correlations.get(frozenset((first, second)))


def fit_structural_model(
    table: pd.DataFrame, scales: Mapping[str, Sequence[str]], paths: Mapping[str, Sequence[str]]
) -> Solution:
    """Fit the model to the people who answered every item. Raise InputError with the reason if that cannot be done.

    `scales` has each scale's items, and `paths` each outcome's causes.
    """
    # Imported here because it takes longer than most reports, many of which have no scales.
    import semopy

    # Step 1. Take the items, and after them the predictors.
    items = list_items(scales)
    columns = list(items)
    for causes in paths.values():
        columns += [cause for cause in causes if cause not in scales]
    table = table[list(dict.fromkeys(columns))].dropna()
    _require_enough_data(table)
    n_people, n_columns = table.shape
    n_predictors = n_columns - len(items)

    # Step 2. Fit, under plain names, since a user's could mean something in the model's syntax.
    identifiers = {name: f"v{position}" for position, name in enumerate([*table.columns, *scales])}
    standardised = (table - table.mean()) / table.std()
    model = semopy.Model(write_model_syntax(scales, paths, identifiers), mimic_lavaan=True)
    with warnings.catch_warnings(action="ignore"):
        try:
            result = model.fit(standardised.rename(columns=identifiers), options=dict(OPTIMISER_OPTIONS))
            estimates = model.inspect(std_est=True)
        except np.linalg.LinAlgError:
            raise InputError("The model has no solution for this data.") from None

    # Step 3. Check the solution. The predictors' own moments are taken as given, so they test nothing.
    n_parameters = len(result.x)
    df = _count_moments(n_columns) - _count_moments(n_predictors) - n_parameters
    if df < 0:
        raise InputError("The model has more unknowns than the items can settle. A scale alone needs three items.")
    if not result.success or _is_heywood_case(estimates):
        raise InputError(
            "The model has no proper solution: a scale’s items may not belong together, or two scales be one."
        )

    # Step 4. The model's chi-squared is the number of people times the minimised discrepancy.
    fit = compute_fit_indices(table, n_people * result.fun, df, n_predictors)
    names = {identifier: name for name, identifier in identifiers.items()}
    effects = _find_effects(model, names) if paths else None
    return _read_solution(estimates, names, fit, effects)


def _require_enough_data(table: pd.DataFrame) -> None:
    n_people, n_columns = table.shape
    needed = max(MIN_PEOPLE, MIN_PEOPLE_PER_COLUMN * n_columns)
    if n_people < needed:
        raise InputError(f"That takes at least {needed} people who answered every item, and there are {n_people}.")
    all_columns_vary = table.std().min() > 0
    if not all_columns_vary or np.linalg.eigvalsh(table.corr()).min() < TOLERANCE:
        raise InputError("Some items are constant, or repeat each other exactly.")


def _count_moments(n_columns: int) -> int:
    """Count the variances and covariances of so many columns."""
    return n_columns * (n_columns + 1) // 2


def _is_heywood_case(estimates: pd.DataFrame) -> bool:
    """Say whether the estimates are impossible: a variance that is not positive, or a correlation beyond 1."""
    covariances = estimates[estimates["op"] == COVARIES]
    variances = covariances[covariances["lval"] == covariances["rval"]]
    return bool(variances["Estimate"].min() < TOLERANCE or covariances["Est. Std"].abs().max() > 1 + TOLERANCE)


def _find_effects(model: "semopy.Model", names: Mapping[str, str]) -> PathEffects:
    """Give the fitted paths their standard errors, from the expected information as lavaan does."""
    information = model.calc_fim()
    if np.linalg.eigvalsh(information / model.n_samples).min() < MIN_INFORMATION:
        raise InputError("The answers cannot tell its paths apart. Remove a path, such as one that closes a loop.")

    def build_matrices(parameters: Floats) -> tuple[Floats, Floats]:
        model.update_matrices(parameters)
        return model.mx_beta.copy(), model.mx_psi.copy()

    variables = [names[identifier] for identifier in model.names_beta[0]]
    return differentiate_effects(variables, build_matrices, model.param_vals, np.linalg.inv(information))


def _read_solution(
    estimates: pd.DataFrame, names: Mapping[str, str], fit: ModelFit, effects: PathEffects | None
) -> Solution:
    regressions = {}
    correlations = {}
    for row in estimates.to_dict("records"):
        left = names[row["lval"]]
        right = names[row["rval"]]
        value = float(row["Est. Std"])
        if row["op"] != COVARIES:
            regressions[left, right] = value
        elif left != right:
            correlations[frozenset((left, right))] = value
    return Solution(regressions, correlations, fit, effects)


def compute_fit_indices(table: pd.DataFrame, chi2: float, df: int, n_predictors: int) -> ModelFit:
    """Compare a model with the baseline, in which nothing covaries except the predictors, the table's last columns.

    With n people, the correlations R of all columns and R_p of the predictors, and b marking the baseline:

        chi2_b = n (log det R_p - log det R)
        CFI    = 1 - max(chi2 - df, 0) / max(chi2_b - df_b, chi2 - df, 0)
        TLI    = (chi2_b / df_b - chi2 / df) / (chi2_b / df_b - 1)
        RMSEA  = sqrt(max(chi2 - df, 0) / (df n))

    The tests hold these to the figures that lavaan gives.
    """
    n_people, n_columns = table.shape
    if df == 0:
        return ModelFit(people=n_people, chi2=0, df=0, p=None, cfi=None, tli=None, rmsea=None)

    n_items = n_columns - n_predictors
    correlations = table.corr().to_numpy()
    log_determinant = np.linalg.slogdet(correlations).logabsdet
    predictors_log_determinant = np.linalg.slogdet(correlations[n_items:, n_items:]).logabsdet
    baseline_chi2 = n_people * (predictors_log_determinant - log_determinant)
    # Besides the predictors' moments, the baseline has only a variance for each item.
    baseline_df = _count_moments(n_columns) - _count_moments(n_predictors) - n_items

    misfit = max(chi2 - df, 0)
    baseline_misfit = max(baseline_chi2 - baseline_df, misfit, MIN_MISFIT)
    baseline_ratio = baseline_chi2 / baseline_df
    return ModelFit(
        people=n_people,
        chi2=chi2,
        df=df,
        p=stats.chi2.sf(chi2, df),
        cfi=1 - misfit / baseline_misfit,
        tli=(baseline_ratio - chi2 / df) / (baseline_ratio - 1),
        rmsea=np.sqrt(misfit / (df * n_people)),
        rmsea_interval=(
            _bound_rmsea(chi2, df, n_people, share_below=1 - RMSEA_TAIL),
            _bound_rmsea(chi2, df, n_people, share_below=RMSEA_TAIL),
        ),
    )


def _bound_rmsea(chi2: float, df: int, n_people: int, share_below: float) -> float:
    """Return sqrt(L / (df n)), for the L at which a noncentral chi-squared has this share below the observed one."""
    if stats.chi2.cdf(chi2, df) <= share_below:
        return 0

    def excess(noncentrality: float) -> float:
        return float(stats.ncx2.cdf(chi2, df, noncentrality) - share_below)

    # At this noncentrality, the observed value is several standard deviations below the mean.
    far_above = 4 * chi2 + 50
    return float(np.sqrt(optimize.brentq(excess, 0, far_above) / (df * n_people)))
