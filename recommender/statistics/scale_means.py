"""What conditions do to scales. A person's score is the mean of their answers to a scale's items."""

import pandas as pd
from scipy import stats
from statsmodels.stats.oneway import anova_oneway

from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.questionnaire_findings import ScaleReliability

MIN_LEVELS = 2
MIN_PEOPLE_PER_LEVEL = 5
CONFIDENCE = 0.95


def compare_conditions(
    scales: list[ScaleReliability], answers: pd.DataFrame, conditions: pd.DataFrame
) -> tuple[list[SignificanceTest], list[Estimate]]:
    """Test each condition on each scale, and estimate each level's mean where the scores are on the scale's units.

    In `answers`, the reversed items are already turned round.
    """
    tests = []
    means = []
    for scale in scales:
        # An item without ends was only negated. That shifts every complete score alike, which changes no test.
        # A score with a gap would shift by another amount, so it is then left out.
        has_true_scores = all(item in scale.turned_on for item in scale.reversed)
        scores = answers[scale.items].mean(axis=1, skipna=has_true_scores).dropna()
        for condition in conditions.columns:
            terms = (scale.name, str(condition))
            by_level = {str(level): level_scores for level, level_scores in scores.groupby(conditions[condition])}
            test = _run_welch_anova(terms, list(by_level.values()))
            tests.append(test)
            if test.p is not None and has_true_scores and scale.is_directed:
                for level, level_scores in by_level.items():
                    means.append(_estimate_mean((*terms, level), level_scores))
    return tests, means


def _run_welch_anova(terms: tuple[str, str], groups: "list[pd.Series[float]]") -> SignificanceTest:
    """Test whether the groups have one mean, without assuming that they have one variance."""
    are_large_enough = all(len(scores) >= MIN_PEOPLE_PER_LEVEL for scores in groups)
    all_vary = all(scores.nunique() > 1 for scores in groups)
    if len(groups) < MIN_LEVELS or not are_large_enough or not all_vary:
        note = f"Not tested: it takes two levels, each with {MIN_PEOPLE_PER_LEVEL} people whose answers vary."
        return SignificanceTest(terms=terms, note=note)
    result = anova_oneway([scores.to_numpy() for scores in groups], use_var="unequal")
    numerator_df, denominator_df = result.df
    df = (round(numerator_df), round(denominator_df))
    return SignificanceTest(terms=terms, statistic=result.statistic, df=df, p=result.pvalue)


def _estimate_mean(terms: tuple[str, ...], scores: "pd.Series[float]") -> Estimate:
    interval = stats.t.interval(CONFIDENCE, df=len(scores) - 1, loc=scores.mean(), scale=scores.sem())
    return Estimate(terms=terms, value=scores.mean(), interval=interval)
