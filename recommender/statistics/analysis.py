"""A whole report: what sways people's judgements, and how well the questionnaire's scales hold."""

import pandas as pd
from threadpoolctl import threadpool_limits

from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.statistics.answers import Answers
from recommender.statistics.effects import analyse_effects
from recommender.statistics.findings import Findings, Request
from recommender.statistics.page_times import analyse_page_times
from recommender.statistics.questionnaires import analyse_questionnaire
from recommender.statistics.scale_scores import add_scale_scores

# The analysis of the questionnaire counts as this much of the progress.
QUESTIONNAIRE_SHARE = 0.2


def compute_findings(answers: Answers, request: Request, progress: Progress = ignore_progress) -> Findings:
    """Analyse the judgements, if there are any, those items of the questionnaire that are numbers, and the times."""
    numeric_items = answers.items.apply(pd.to_numeric, errors="coerce").astype(float)
    numeric_items = numeric_items.loc[:, numeric_items.notna().any()]
    # A study's own reversed items count too, and each item only once.
    request = request.with_changes(reversed=list(dict.fromkeys([*request.reversed, *answers.reversed_items])))

    with threadpool_limits(limits=1):
        scales = analyse_questionnaire(numeric_items, answers.conditions, request, answers.ends, answers.worded_points)
        answers = add_scale_scores(answers, request, scales)
        progress(QUESTIONNAIRE_SHARE)
        effects = None
        if answers.judgements:
            effects = analyse_effects(answers, request, scale_progress(progress, QUESTIONNAIRE_SHARE, 1))
        page_times = analyse_page_times(answers.seconds, answers.conditions)

    return Findings(
        effects=effects,
        questionnaire=scales.with_changes(note=" ".join([*answers.notes, scales.note]).strip()),
        page_times=page_times,
        simulated=answers.simulated,
    )
