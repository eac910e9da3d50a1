"""The researcher's path model: regressions of scales, as latent variables, on other scales and on conditions."""

from collections.abc import Collection

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.statistics.estimates import Estimate
from recommender.statistics.findings import Request
from recommender.statistics.lavaan import Dummy, write_lavaan_script
from recommender.statistics.questionnaire_findings import Questionnaire
from recommender.statistics.structural_models import fit_structural_model


def add_path_model(
    results: Questionnaire,
    answers: pd.DataFrame,
    conditions: pd.DataFrame,
    items_by_scale: dict[str, list[str]],
    request: Request,
) -> Questionnaire:
    """Add the lavaan script and the fitted paths. Without paths, the script is that of the factor analysis.

    `items_by_scale` has only the scales that can be used. In `answers`, their reversed items are turned round.
    """
    reversed_items = set()
    for scale in results.scales:
        reversed_items.update(scale.reversed)

    unusable = _find_unusable_name(request, items_by_scale, list(conditions.columns))
    if not request.paths or unusable is not None:
        script = write_lavaan_script(items_by_scale, paths={}, dummies={}, reversed_items=reversed_items)
        note = "" if unusable is None else f"{quoted(unusable)} is not a scale that can be used."
        return results.with_changes(script=script, path_note=note)

    scales = {name: items for name, items in items_by_scale.items() if name in request.names_in_paths}
    dummies = _build_dummies(conditions, request.names_in_paths)
    paths = {outcome: _expand_conditions(causes, scales, dummies) for outcome, causes in request.paths.items()}
    results = results.with_changes(script=write_lavaan_script(scales, paths, dummies, reversed_items))
    if not all(paths.values()):
        return results.with_changes(path_note="There is no path model. A condition in it has only one level.")

    table = answers.copy()
    for name, dummy in dummies.items():
        table[name] = (conditions[dummy.condition] == dummy.level).astype(float)
    try:
        solution = fit_structural_model(table, scales, paths)
    except InputError as error:
        return results.with_changes(path_note=f"There is no path model. {error}")

    estimates = []
    for outcome, causes in paths.items():
        for cause in causes:
            coefficient = solution.regressions[outcome, cause]
            estimates.append(Estimate(terms=(cause, outcome), value=coefficient.value, p=coefficient.p))
    return results.with_changes(paths=estimates, path_fit=solution.fit)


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
            levels = sorted(set(conditions[condition]))
            for level in levels[1:]:
                dummies[f"{condition}: {level}"] = Dummy(condition, level)
    return dummies


def _expand_conditions(causes: list[str], scales: Collection[str], dummies: dict[str, Dummy]) -> list[str]:
    """Replace each condition among the causes by its dummies."""
    predictors = []
    for cause in causes:
        if cause in scales:
            predictors.append(cause)
        else:
            predictors += [name for name, dummy in dummies.items() if dummy.condition == cause]
    return predictors
