"""Whether factors act on decisions through how people feel.

The mediators, or *attitudes*, are the ratings that people gave with each decision, standardised.

    factor --a--> attitude --b--> decision
       +-----------c'---------------^

Path a is a linear regression of each attitude. Path b and the direct effect c' come from a logistic regression of
the decision on the factors and the attitudes together. The total effect c is that of the factor without the attitudes.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import statsmodels.api as sm
from scipy.linalg import qr

from recommender.base.arrays import Floats, Ints
from recommender.base.language import quoted
from recommender.data.decisions import Decisions
from recommender.statistics.clustered_regression import SPARE_PEOPLE, ClusteredRegression
from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.findings import Mediation

# A log odds ratio that could be this large, for one standard deviation, is a sign of separation.
MAX_LOG_ODDS_RATIO = 10


@dataclass(frozen=True)
class RatedDecisions:
    """The decisions that came with every rating."""

    allowed: Floats  # 1 or 0: (n_rows,)
    person: Ints  # (n_rows,)
    dummies: dict[str, Floats]  # For each factor and condition: (n_rows, n_levels - 1)
    attitudes: dict[str, Floats]  # Each is (n_rows,)

    @cached_property
    def attitude_columns(self) -> Floats:
        return np.column_stack(list(self.attitudes.values()))

    def build_design(self, without: str | None = None) -> Floats:
        """Return an intercept, with the dummies of every factor and condition but the one named."""
        kept = [columns for name, columns in self.dummies.items() if name != without]
        return np.column_stack([np.ones(len(self.allowed)), *kept])


def analyse_mediation(data: Decisions, dummies: dict[str, Floats]) -> tuple[Mediation, list[SignificanceTest]]:
    """Return the mediation, and the tests of moderation: whether a condition changes how much an attitude matters."""
    if not data.ratings:
        return Mediation(note="This data has no ratings."), []
    is_missing = np.isnan(np.column_stack(list(data.ratings.values())))
    is_complete = ~is_missing.any(axis=1)
    person = data.person[is_complete]
    allowed = data.allowed[is_complete].astype(np.float64)
    if len(np.unique(person)) < len(data.ratings) + SPARE_PEOPLE or np.ptp(allowed) == 0:
        return Mediation(note="Too few people gave every rating."), []

    ratings = {name: values[is_complete] for name, values in data.ratings.items()}
    attitudes, note = _standardise_usable_ratings(ratings, allowed)
    if not attitudes:
        return Mediation(note=note), []
    complete_dummies = {name: columns[is_complete] for name, columns in dummies.items()}
    rated = RatedDecisions(allowed, person, complete_dummies, attitudes)

    odds_ratios = _estimate_odds_ratios(rated)
    if odds_ratios is None:
        note = f"{note} The ratings repeat each other, or together separate the decisions perfectly."
        return Mediation(note=note), []

    to_attitudes = []
    direct = []
    for factor in data.factors:
        to_attitudes += _test_effect_on_attitudes(rated, factor)
        direct.append(_test_direct_effect(rated, factor))
    mediation = Mediation(attitudes=odds_ratios, to_attitudes=to_attitudes, direct=direct, note=note)
    return mediation, _test_moderation(rated, list(data.conditions))


def _standardise_usable_ratings(ratings: dict[str, Floats], allowed: Floats) -> tuple[dict[str, Floats], str]:
    """Return the attitudes, and a note that names the ratings which were left out."""
    attitudes = {}
    notes = []
    for name, values in ratings.items():
        if np.ptp(values) == 0:
            notes.append(f"{quoted(name)} is left out: everyone gave the same value.")
        elif _separates_decisions(values, allowed):
            notes.append(f"{quoted(name)} is left out: it separates allow from deny perfectly.")
        else:
            attitudes[name] = (values - values.mean()) / values.std()
    return attitudes, " ".join(notes)


def _separates_decisions(values: Floats, allowed: Floats) -> bool:
    when_denied = values[allowed == 0]
    when_allowed = values[allowed == 1]
    return bool(when_denied.max() < when_allowed.min() or when_allowed.max() < when_denied.min())


def _estimate_odds_ratios(rated: RatedDecisions) -> list[Estimate] | None:
    """Estimate path b, with Wald intervals clustered by person. Return None if the data cannot settle it."""
    n_attitudes = len(rated.attitudes)
    design = np.column_stack([rated.attitude_columns, _drop_redundant_columns(rated.build_design())])
    # The intervals need the inverse of the Hessian, which exists only if the columns are linearly independent.
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return None
    with warnings.catch_warnings(action="ignore"):
        model = sm.GLM(rated.allowed, design, sm.families.Binomial())
        fit = model.fit(cov_type="cluster", cov_kwds={"groups": rated.person})
    intervals = fit.conf_int()[:n_attitudes]
    are_bounded = np.abs(intervals).max() < MAX_LOG_ODDS_RATIO  # Also false for NaN.
    if not are_bounded:
        return None

    estimates = []
    for column, name in enumerate(rated.attitudes):
        interval = np.exp(intervals[column]).tolist()
        odds_ratio = np.exp(fit.params[column])
        estimates.append(Estimate(terms=(name,), value=odds_ratio, interval=interval, p=fit.pvalues[column]))
    return estimates


def _drop_redundant_columns(design: Floats) -> Floats:
    """Keep only linearly independent columns. A nested factor adds others, and so does a level that nobody rated."""
    _triangle, columns_by_importance = qr(design, mode="r", pivoting=True)
    rank = np.linalg.matrix_rank(design)
    return design[:, np.sort(columns_by_importance[:rank])]


def _test_effect_on_attitudes(rated: RatedDecisions, factor: str) -> list[SignificanceTest]:
    """Test path a, from the factor to each attitude."""
    other_columns = rated.build_design(without=factor)
    tests = []
    for name, values in rated.attitudes.items():
        model = ClusteredRegression(values, other_columns, rated.person, is_logistic=False)
        tests.append(model.run_score_test((factor, name), rated.dummies[factor]))
    return tests


def _test_direct_effect(rated: RatedDecisions, factor: str) -> SignificanceTest:
    """Test path c'. If the factor has a total effect, the result's size is the proportion of it that is mediated."""
    factor_columns = rated.dummies[factor]
    other_columns = rated.build_design(without=factor)
    with_attitudes = np.column_stack([other_columns, rated.attitude_columns])
    direct = ClusteredRegression(rated.allowed, with_attitudes, rated.person).run_score_test((factor,), factor_columns)
    total = ClusteredRegression(rated.allowed, other_columns, rated.person).run_score_test((factor,), factor_columns)
    if not total.is_significant:
        return direct

    # The proportion is 1 - c' / c. A factor has an effect at each level, so c' is projected on c.
    total_effect = _fit_linear_effect(rated.allowed, factor_columns, other_columns)
    direct_effect = _fit_linear_effect(rated.allowed, factor_columns, with_attitudes)
    proportion_mediated = 1 - direct_effect @ total_effect / (total_effect @ total_effect)
    return direct.with_changes(size=float(proportion_mediated))


def _fit_linear_effect(allowed: Floats, factor_columns: Floats, covariates: Floats) -> Floats:
    """Return what the factor adds to each row's probability of allow, centred on 0: (n_rows,).

    The model is linear because only there is a total effect exactly the direct one plus the indirect.
    """
    design = np.column_stack([factor_columns, covariates])
    coefficients = np.linalg.lstsq(design, allowed, rcond=None)[0]
    centred_columns = factor_columns - factor_columns.mean(axis=0)
    return np.asarray(centred_columns @ coefficients[: factor_columns.shape[1]])


def _test_moderation(rated: RatedDecisions, conditions: list[str]) -> list[SignificanceTest]:
    """Test the interaction of each condition with each attitude."""
    design = np.column_stack([rated.build_design(), rated.attitude_columns])
    model = ClusteredRegression(rated.allowed, design, rated.person)
    tests = []
    for condition, attitude in product(conditions, rated.attitudes):
        interaction = rated.dummies[condition] * rated.attitudes[attitude][:, None]
        tests.append(model.run_score_test((condition, attitude), interaction))
    return tests
