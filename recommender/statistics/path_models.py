"""The researcher's path model: regressions of scales, as latent variables, on other scales and on conditions."""

from collections.abc import Collection, Mapping
from itertools import combinations

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.statistics.findings import Request
from recommender.statistics.group_comparisons import MAX_LEVELS_IN_CONTRASTS, correct_by_holm
from recommender.statistics.lavaan import Dummy, WordedPoints, list_items, write_lavaan_script
from recommender.statistics.path_effects import PathEffects
from recommender.statistics.path_routes import Route, find_routes
from recommender.statistics.questionnaire_findings import Decomposition, Questionnaire
from recommender.statistics.structural_models import fit_structural_model


def add_path_model(
    results: Questionnaire,
    answers: pd.DataFrame,
    conditions: pd.DataFrame,
    items_by_scale: dict[str, list[str]],
    request: Request,
    worded_points: WordedPoints | None,
) -> Questionnaire:
    """Add the lavaan script and the fitted paths. Without paths, the script is that of the factor analysis.

    `items_by_scale` has only the scales that can be used. In `answers`, their reversed items are turned round.
    """
    reversed_items = set()
    for scale in results.scales:
        reversed_items.update(scale.reversed)

    unusable = _find_unusable_name(request, items_by_scale, list(conditions.columns))
    if not request.paths or unusable is not None:
        script = write_lavaan_script(
            items_by_scale, paths={}, dummies={}, reversed_items=reversed_items, worded_points=worded_points
        )
        note = "" if unusable is None else f"{quoted(unusable)} is not a scale that can be used."
        return results.with_changes(script=script, path_note=note)

    scales = {name: items for name, items in items_by_scale.items() if name in request.names_in_paths}
    dummies = _build_dummies(conditions, request.names_in_paths)
    paths = {outcome: _expand_conditions(causes, scales, dummies) for outcome, causes in request.paths.items()}
    results = results.with_changes(script=write_lavaan_script(scales, paths, dummies, reversed_items, worded_points))
    if not all(paths.values()):
        return results.with_changes(path_note="There is no path model. A condition in it has only one level.")

    table = answers.copy()
    for name, dummy in dummies.items():
        table[name] = (conditions[dummy.condition] == dummy.level).astype(float)
    try:
        solution = fit_structural_model(table, scales, paths)
    except InputError as error:
        return results.with_changes(path_note=f"There is no path model. {error}")

    effects = solution.effects
    assert effects
    estimates = []
    for outcome, causes in paths.items():
        for cause in causes:
            estimates.append(effects.estimate((cause, outcome), "direct", outcome, {cause: 1}))
    results = results.with_changes(paths=estimates, path_fit=solution.fit)

    routes = find_routes(paths)
    if not routes:
        return results.with_changes(path_note="The paths form a loop, so there are no total effects or contrasts.")
    mediated = [_decompose(route, effects) for route in routes if route.cause in scales and route.mediators]

    fitted_people = table[list_items(scales)].dropna().index
    deviations = {name: table[name][fitted_people].std(ddof=0) for name in dummies}
    # All of a condition's dummies have the same routes, so one for each outcome is kept.
    routes_of_conditions = {}
    for route in routes:
        if route.cause in dummies:
            routes_of_conditions[dummies[route.cause].condition, route.outcome] = route
    contrasts = []
    for (condition, _outcome), route in routes_of_conditions.items():
        contrasts += _contrast_levels(condition, _list_levels(conditions, condition), route, effects, deviations)
    return results.with_changes(mediated=mediated, path_contrasts=contrasts)


def _decompose(route: Route, effects: PathEffects) -> Decomposition:
    terms = (route.cause, route.outcome)
    parts = {kind: effects.estimate(terms, kind, route.outcome, {route.cause: 1}) for kind in route.kinds}
    return Decomposition.read(parts)


def _contrast_levels(
    condition: str, levels: list[str], route: Route, effects: PathEffects, deviations: Mapping[str, float]
) -> list[Decomposition]:
    """Compare every pair of a condition's levels on the route's outcome. `deviations` has each dummy's."""
    if len(levels) > MAX_LEVELS_IN_CONTRASTS:
        return []
    contrasts_by_kind = {}
    for kind in route.kinds:
        contrasts = []
        for baseline, level in combinations(levels, 2):
            # A standardised effect is for one standard deviation of the dummy, and a contrast is for a step of 1.
            weights = {}
            for dummy, sign in ((_name_dummy(condition, level), 1), (_name_dummy(condition, baseline), -1)):
                # The first level has no dummy.
                if dummy in deviations:
                    weights[dummy] = sign / deviations[dummy]
            terms = (route.outcome, condition, level, baseline)
            contrasts.append(effects.estimate(terms, kind, route.outcome, weights))
        contrasts_by_kind[kind] = correct_by_holm(contrasts)

    decompositions = []
    for pair in range(len(contrasts_by_kind["total"])):
        decompositions.append(Decomposition.read({kind: contrasts_by_kind[kind][pair] for kind in route.kinds}))
    return decompositions


def _find_unusable_name(request: Request, scales: Collection[str], conditions: Collection[str]) -> str | None:
    """Return the first name that cannot stand where it does. A condition can be a cause, but never an outcome."""
    for name in request.names_in_paths:
        is_outcome = name in request.paths
        if name not in scales and (is_outcome or name not in conditions):
            return name
    return None


def _build_dummies(conditions: pd.DataFrame, names: Collection[str]) -> dict[str, Dummy]:
    """Give each named condition a dummy for every level but the first, against which the others are compared."""
    dummies = {}
    for condition in conditions.columns:
        if condition in names:
            for level in _list_levels(conditions, condition)[1:]:
                dummies[_name_dummy(condition, level)] = Dummy(condition, level)
    return dummies


def _list_levels(conditions: pd.DataFrame, condition: str) -> list[str]:
    return sorted(set(conditions[condition]))


def _name_dummy(condition: str, level: str) -> str:
    return f"{condition}: {level}"


def _expand_conditions(causes: list[str], scales: Collection[str], dummies: dict[str, Dummy]) -> list[str]:
    """Replace each condition among the causes by its dummies."""
    predictors = []
    for cause in causes:
        if cause in scales:
            predictors.append(cause)
        else:
            predictors += [name for name, dummy in dummies.items() if dummy.condition == cause]
    return predictors
