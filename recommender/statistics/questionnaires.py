"""The analysis of a questionnaire: whether its scales hold, what conditions do to them, and paths between them."""

from collections.abc import Mapping

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.data.scales import ScaleEnds
from recommender.statistics.findings import Request
from recommender.statistics.lavaan import WordedPoints
from recommender.statistics.path_models import add_path_model
from recommender.statistics.questionnaire_findings import Questionnaire
from recommender.statistics.reliability import add_validity, assess_reliability
from recommender.statistics.scale_means import add_scale_means
from recommender.statistics.structural_models import fit_structural_model


def analyse_questionnaire(
    items: pd.DataFrame,
    conditions: pd.DataFrame,
    request: Request,
    known_ends: Mapping[str, ScaleEnds] | None = None,
    worded_points: WordedPoints | None = None,
) -> Questionnaire:
    """Analyse the scales. Both tables have a row for each person, and the items are numbers.

    `known_ends` are the ends of items' scales that came with the data. `worded_points` says how answers in words
    became numbers, so that the lavaan script can do the same with the export.
    """
    items_by_scale = request.find_scales(list(items.columns))
    if not items_by_scale:
        return Questionnaire(note="There are no scales. Name items alike, as trust_1 and trust_2, or state them.")
    ends = request.find_ends(list(items.columns), known_ends or {})

    # Step 1. Each scale's reliability. From here on, the reversed items are turned round.
    scales = []
    for name, scale_items in items_by_scale.items():
        scale, items = assess_reliability(name, scale_items, items, request.reversed, ends)
        scales.append(scale)
    results = Questionnaire(scales=scales)
    if not results.usable_scales:
        return results

    # Step 2. What the conditions do to the scores.
    results = add_scale_means(results, items, conditions)

    # Step 3. A confirmatory factor analysis of all the scales together.
    items_by_usable_scale = {scale.name: scale.items for scale in results.usable_scales}
    results = _add_factor_analysis(results, items, items_by_usable_scale)

    # Step 4. The path model. The sign of a path means nothing unless it is known what a high score means.
    undirected = {scale.name for scale in scales if not scale.is_directed}
    undirected_in_paths = sorted(undirected.intersection(request.names_in_paths))
    if undirected_in_paths:
        note = f"There is no path model, since it is not known which way {quoted(undirected_in_paths[0])} runs."
        return results.with_changes(path_note=note)
    return add_path_model(results, items, conditions, items_by_usable_scale, request, worded_points)


def _add_factor_analysis(
    results: Questionnaire, items: pd.DataFrame, items_by_scale: dict[str, list[str]]
) -> Questionnaire:
    try:
        solution = fit_structural_model(items, items_by_scale, paths={})
        scales = [add_validity(scale, solution, items_by_scale) for scale in results.scales]
    except InputError as error:
        return results.with_changes(note=f"There is no factor analysis. {error}")
    return results.with_changes(scales=scales, fit=solution.fit)
