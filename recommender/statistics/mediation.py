"""What acts on how people feel, and whether factors act on the outcome through that.

The mediators, or *attitudes*, are the ratings that people gave beside the outcome.

    factor --a--> attitude --b--> outcome
       +-----------c'---------------^

Path a is a linear mixed model of each attitude. Path b and the direct effect c' come from the outcome's own model, with
the standardised attitudes added. The total effect c is that of the factor without the attitudes. Every model has the
same random intercepts.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from recommender.base.language import quoted
from recommender.base.progress import Progress
from recommender.statistics.answers import PERSON
from recommender.statistics.effect_findings import Mediation
from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.group_comparisons import correct_by_holm
from recommender.statistics.least_squares import compute_share_mediated
from recommender.statistics.level_effects import estimate_slope
from recommender.statistics.mixed.inference import SPARE_PEOPLE
from recommender.statistics.mixed.models import MixedModel, fit_mixed_model, run_term_test
from recommender.statistics.model_choice import ModelChoice

Pairs = Sequence[tuple[str, str]]


def run_interaction_tests(model: MixedModel, pairs: Pairs) -> list[SignificanceTest]:
    """Test each pair's interaction, with Holm's correction. The clearest comes first, and the untested last."""
    tests = correct_by_holm([model.test_adding(*pair) for pair in pairs])
    return sorted(tests, key=lambda test: math.inf if test.p is None else test.p)


def analyse_mediation(
    choice: ModelChoice, factor_pairs: Pairs, mixed_pairs: Pairs, progress: Progress
) -> tuple[Mediation, list[SignificanceTest]]:
    """Return the mediation, and the tests of moderation: whether a condition changes how much an attitude matters.

    The pairs are the interactions to test on each attitude: of two factors, and of a condition with a factor.
    """
    if not choice.attitudes:
        return Mediation(), []
    notes = []
    attitudes = []
    for name in choice.attitudes:
        if reason := _find_reason_to_leave_out(choice.table, name):
            notes.append(f"{quoted(name)} is left out: {reason}.")
        else:
            attitudes.append(name)
    mediation = _test_effects_on_attitudes(choice, attitudes, factor_pairs, mixed_pairs, progress)

    mediators = []
    for name in attitudes:
        if _separates_outcome(choice.table, name, choice.formula.outcome):
            notes.append(f"{quoted(name)} is no mediator: it separates the outcome’s values perfectly.")
        else:
            mediators.append(name)
    if not mediators:
        return mediation.with_changes(note=" ".join(notes)), []

    rated = choice.table.dropna(subset=mediators)
    if rated[PERSON].nunique() < len(mediators) + SPARE_PEOPLE or rated[choice.formula.outcome].nunique() < 2:
        return mediation.with_changes(note=" ".join([*notes, "Too few people gave every rating."])), []
    rated = rated.assign(**{name: rated[name] / (rated[name].std(ddof=0) or 1) for name in mediators})
    model = fit_mixed_model(rated, replace(choice.formula, predictors=(*choice.formula.predictors, *mediators)))
    slopes = _estimate_slopes(model, mediators)
    if slopes is None:
        notes.append("The ratings repeat each other, or together separate the outcome’s values perfectly.")
        return mediation.with_changes(note=" ".join(notes)), []

    factors = [name for name in choice.factors if name not in choice.omitted]
    conditions = [name for name in choice.conditions if name not in choice.omitted]
    direct = [_test_direct_effect(choice, model, mediators, factor) for factor in factors]
    moderation = [model.test_adding(*pair) for pair in product(conditions, mediators)]
    return mediation.with_changes(attitudes=slopes, direct=direct, note=" ".join(notes)), moderation


def _find_reason_to_leave_out(table: pd.DataFrame, name: str) -> str | None:
    if table.loc[table[name].notna(), PERSON].nunique() <= SPARE_PEOPLE:
        return "too few people gave it"
    if table[name].nunique() < 2:
        return "everyone gave the same value"
    return None


def _separates_outcome(table: pd.DataFrame, name: str, outcome: str) -> bool:
    """Tell whether the attitude's ranges for the outcome's values lie apart from each other, and in order."""
    ranges = table[name].groupby(table[outcome]).agg(["min", "max"]).dropna()
    lowest = ranges["min"].to_numpy()
    highest = ranges["max"].to_numpy()
    return len(ranges) > 1 and bool(np.all(highest[:-1] < lowest[1:]) or np.all(highest[1:] < lowest[:-1]))


def _test_effects_on_attitudes(
    choice: ModelChoice, attitudes: list[str], factor_pairs: Pairs, mixed_pairs: Pairs, progress: Progress
) -> Mediation:
    """Test path a for each factor, condition and pair. An attitude is the last of each test's terms."""
    to_attitudes = []
    interactions = []
    conditions_by_factors = []
    for position, attitude in enumerate(attitudes):
        progress(position / len(attitudes))
        model = fit_mixed_model(choice.table, replace(choice.formula, outcome=attitude, family="linear"))
        main_tests = [model.test_predictor(name) for name in model.predictors if name not in choice.covariates]
        to_attitudes += _add_term(main_tests, attitude)
        interactions += _add_term(run_interaction_tests(model, factor_pairs), attitude)
        conditions_by_factors += _add_term(run_interaction_tests(model, mixed_pairs), attitude)
    return Mediation(to_attitudes=to_attitudes, interactions=interactions, conditions_by_factors=conditions_by_factors)


def _add_term(tests: list[SignificanceTest], term: str) -> list[SignificanceTest]:
    return [test.with_changes(terms=(*test.terms, term)) for test in tests]


def _estimate_slopes(model: MixedModel, mediators: list[str]) -> list[Estimate] | None:
    """Estimate path b, with cautious intervals. Return None if the data cannot settle it."""
    if model.fit.is_exact or not model.fit.has_converged:
        return None
    estimates = []
    for name in mediators:
        slope = estimate_slope(model, name)
        if slope.value is None:
            return None
        estimates.append(
            Estimate(terms=(name,), value=slope.value, interval=slope.cautious_interval, p=slope.cautious_p)
        )
    return estimates


def _test_direct_effect(choice: ModelChoice, model: MixedModel, mediators: list[str], factor: str) -> SignificanceTest:
    """Test path c'. If the factor has a total effect, the result's size is the share of it that is mediated."""
    direct = model.test_predictor(factor)
    if not run_term_test(model.table, choice.formula, factor).is_significant:
        return direct
    share = compute_share_mediated(model.table, choice.formula.outcome, choice.formula.predictors, mediators, factor)
    return direct.with_changes(size=share)
