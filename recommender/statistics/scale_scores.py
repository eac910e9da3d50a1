"""A questionnaire's scale as a covariate. A person's score is the mean of its items, if they answered them all."""

from dataclasses import replace

import pandas as pd

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.statistics.answers import Answers
from recommender.statistics.findings import Request
from recommender.statistics.questionnaire_findings import Questionnaire


def add_scale_scores(answers: Answers, request: Request, questionnaire: Questionnaire) -> Answers:
    """Add a column to the items for each scale that is asked for as a covariate."""
    scores = {}
    scored_scales = {}
    for scale in questionnaire.scales:
        if scale.name not in request.covariates or scale.name in answers.items:
            continue
        if scale.alpha is None or not scale.is_directed or set(scale.reversed) != set(scale.turned_on):
            raise InputError(f"{quoted(scale.name)} has no score to be a covariate. {scale.note}")
        points = answers.items[scale.items].apply(pd.to_numeric, errors="coerce").astype(float)
        for item, (low, high) in scale.turned_on.items():
            points[item] = low + high - points[item]
        scores[scale.name] = points.mean(axis="columns", skipna=False)
        scored_scales[scale.name] = {item: scale.turned_on.get(item) for item in scale.items}
    return replace(answers, items=answers.items.assign(**scores), scored_scales=scored_scales)
