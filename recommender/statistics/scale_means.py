"""What conditions do to scales. A person's score is the mean of their answers to a scale's items."""

import pandas as pd

from recommender.statistics.group_comparisons import contrast_levels, estimate_mean, run_welch_anova, split_by_level
from recommender.statistics.questionnaire_findings import Questionnaire


def add_scale_means(results: Questionnaire, answers: pd.DataFrame, conditions: pd.DataFrame) -> Questionnaire:
    """Test each condition on each usable scale, and add each level's mean and the contrasts between the levels.

    In `answers`, the reversed items are already turned round.
    """
    tests = []
    means = []
    contrasts = []
    for scale in results.usable_scales:
        # An item without ends was only negated. That shifts every complete score alike, which changes no test.
        # A score with a gap would shift by another amount, so it is then left out.
        has_true_scores = all(item in scale.turned_on for item in scale.reversed)
        scores = answers[scale.items].mean(axis=1, skipna=has_true_scores)
        for condition in conditions.columns:
            terms = (scale.name, str(condition))
            by_level = split_by_level(scores, conditions[condition])
            test = run_welch_anova(terms, by_level)
            tests.append(test)
            if test.p is None or not scale.is_directed:
                continue
            contrasts += contrast_levels(terms, by_level)
            if has_true_scores:
                for level, level_scores in by_level.items():
                    means.append(estimate_mean((*terms, level), level_scores))
    return results.with_changes(conditions=tests, means=means, contrasts=contrasts)
