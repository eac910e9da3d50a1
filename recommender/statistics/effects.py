"""What sways decisions: levels, factors, their interactions, and conditions.

A factor varies between one person's scenarios, and a condition only between people. Both are *predictors* in one
logistic regression of the decision, each as a set of dummy columns.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Floats, Ints
from recommender.base.progress import Progress, scale_progress
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import information_gain
from recommender.statistics.allow_rates import estimate_rates
from recommender.statistics.clustered_regression import MAX_COLUMNS, ClusteredRegression, adjust_by_holm, build_dummies
from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.findings import Effects, Mediation
from recommender.statistics.layout_proposal import propose_sections
from recommender.statistics.mediation import analyse_mediation

# Above this many decisions, the tests use a random sample of the people.
MAX_DECISIONS = 50_000
MAX_PAIRED_FACTORS = 7
# The progress once the main effects are tested, and while the interactions are.
PROGRESS_AFTER_MAIN_EFFECTS = 0.4
PROGRESS_DURING_INTERACTIONS = 0.5


class Predictor(NamedTuple):
    """A factor or a condition, as a column of the decisions."""

    codes: Ints  # The position of each row's level: (n_rows,)
    levels: list[str]


def analyse_effects(data: Decisions, seed: int, progress: Progress) -> Effects:
    # Step 1. The allow rates, which always use everyone.
    rates = {}
    for name, predictor in _collect_predictors(data).items():
        rates[name] = estimate_rates(data, predictor.codes, predictor.levels)

    notes = []
    if len(data) > MAX_DECISIONS:
        is_sampled = np.random.default_rng(seed).random(len(data.participants)) < MAX_DECISIONS / len(data)
        data = data.select_rows(is_sampled[data.person])
        notes.append(f"The tests use a random {len(data.participants):,} of the people.")

    predictors = _collect_predictors(data)
    dummies = {name: build_dummies(predictor.codes) for name, predictor in predictors.items()}
    obstacle = _find_obstacle_to_testing(data, dummies)
    if obstacle:
        return Effects(
            people=len(data.participants),
            rates=rates,
            factors=[],
            interactions=[],
            conditions=[],
            mediation=Mediation(),
            layout=[],
            notes=[f"Nothing is tested, since {obstacle}."],
        )

    # Step 2. The main effects, with the most influential factor first.
    full_model = _build_regression(data, list(dummies.values()))
    main_tests = _test_main_effects(data, dummies, full_model, scale_progress(progress, 0, PROGRESS_AFTER_MAIN_EFFECTS))
    factor_tests = [main_tests[name] for name in data.factors]
    factor_tests.sort(key=lambda test: -(test.size or 0))

    # Step 3. The interactions of the leading factors, with the clearest first and the untested last.
    by_influence = sorted(data.factors, key=lambda name: -information_gain(data, name))
    interaction_tests = _test_interactions(full_model, predictors, by_influence[:MAX_PAIRED_FACTORS], progress)
    interaction_tests = adjust_by_holm(interaction_tests)
    interaction_tests.sort(key=lambda test: math.inf if test.p is None else test.p)

    # Step 4. The conditions: alone, in pairs, and with the ratings.
    condition_tests = [main_tests[name] for name in data.conditions]
    condition_tests += _test_interactions(full_model, predictors, list(data.conditions), progress)
    mediation, moderation_tests = analyse_mediation(data, dummies)
    condition_tests += moderation_tests

    level_counts = {name: len(levels) for name, levels in data.factors.items()}
    return Effects(
        people=len(data.participants),
        rates=rates,
        factors=factor_tests,
        interactions=interaction_tests,
        conditions=condition_tests,
        mediation=mediation,
        layout=propose_sections(factor_tests, interaction_tests, level_counts),
        notes=notes,
    )


def _collect_predictors(data: Decisions) -> dict[str, Predictor]:
    predictors = {}
    for column, (name, levels) in enumerate(data.factors.items()):
        predictors[name] = Predictor(data.codes[:, column], levels)
    for name, level_of_person in data.conditions.items():
        condition_levels, code_of_person = np.unique(np.array(level_of_person, dtype=str), return_inverse=True)
        predictors[name] = Predictor(code_of_person[data.person].astype(np.int32), condition_levels.tolist())
    return predictors


def _find_obstacle_to_testing(data: Decisions, dummies: dict[str, Floats]) -> str | None:
    if data.allowed.all() or not data.allowed.any():
        return "every decision is the same"
    if sum(columns.shape[1] for columns in dummies.values()) > MAX_COLUMNS:
        return f"there are more than {MAX_COLUMNS} levels"
    return None


def _build_regression(data: Decisions, column_sets: list[Floats]) -> ClusteredRegression:
    design = np.column_stack(column_sets) if column_sets else np.empty((len(data), 0))
    return ClusteredRegression(data.allowed.astype(np.float64), design, data.person)


def _test_main_effects(
    data: Decisions, dummies: dict[str, Floats], full_model: ClusteredRegression, progress: Progress
) -> dict[str, SignificanceTest]:
    """Test each predictor beside all the others. Its size is the share of the null deviance that only it explains."""
    null_deviance = _build_regression(data, []).deviance
    tests = {}
    for name, columns in dummies.items():
        other_columns = [dummies[other] for other in dummies if other != name]
        reduced_model = _build_regression(data, other_columns)
        explained_deviance = max(reduced_model.deviance - full_model.deviance, 0)
        test = reduced_model.run_score_test((name,), columns)
        tests[name] = test.with_changes(size=explained_deviance / null_deviance)
        progress(len(tests) / len(dummies))
    return tests


def _test_interactions(
    full_model: ClusteredRegression, predictors: dict[str, Predictor], names: list[str], progress: Progress
) -> list[SignificanceTest]:
    """For each pair of the named predictors, test adding a column for every combination of their levels."""
    tests = []
    for first, second in combinations(names, 2):
        progress(PROGRESS_DURING_INTERACTIONS)
        n_second_levels = len(predictors[second].levels)
        combined_codes = predictors[first].codes.astype(np.int64) * n_second_levels + predictors[second].codes
        tests.append(full_model.run_score_test((first, second), build_dummies(combined_codes)))
    return tests
