"""Comparing one score for each person between the levels of a condition, without assuming equal variances."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TypeAlias, TypeVar

import pandas as pd
from scipy import stats
from statsmodels.stats.oneway import anova_oneway

from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.tested_estimates import EstimateWithTest

MIN_LEVELS = 2
MIN_PEOPLE_PER_LEVEL = 5
# So many levels make 66 pairs. A longer table would not be read.
MAX_LEVELS_IN_CONTRASTS = 12
CONFIDENCE = 0.95

Scores: TypeAlias = "pd.Series[float]"
Tested = TypeVar("Tested", SignificanceTest, EstimateWithTest)


def split_by_level(scores: Scores, levels: "pd.Series[str]") -> dict[str, Scores]:
    """Group the scores by each person's level. A level that has no score is left out."""
    return {str(level): level_scores for level, level_scores in scores.dropna().groupby(levels, observed=True)}


def run_welch_anova(terms: tuple[str, ...], by_level: Mapping[str, Scores]) -> SignificanceTest:
    """Test whether the levels have one mean."""
    groups = list(by_level.values())
    are_large_enough = all(len(scores) >= MIN_PEOPLE_PER_LEVEL for scores in groups)
    all_vary = all(scores.nunique() > 1 for scores in groups)
    if len(groups) < MIN_LEVELS or not are_large_enough or not all_vary:
        note = f"Not tested: it takes two levels, each with {MIN_PEOPLE_PER_LEVEL} people whose answers vary."
        return SignificanceTest(terms=terms, note=note)
    result = anova_oneway([scores.to_numpy() for scores in groups], use_var="unequal")
    numerator_df, denominator_df = result.df
    df = (round(numerator_df), round(denominator_df))
    return SignificanceTest(terms=terms, statistic=result.statistic, df=df, p=result.pvalue)


def estimate_mean(terms: tuple[str, ...], scores: Scores) -> Estimate:
    interval = stats.t.interval(CONFIDENCE, df=len(scores) - 1, loc=scores.mean(), scale=scores.sem())
    return Estimate(terms=terms, value=scores.mean(), interval=interval)


def contrast_levels(terms: tuple[str, ...], by_level: Mapping[str, Scores]) -> list[EstimateWithTest]:
    """Compare every pair of levels by Welch's t test. Each adds to `terms` a level, and the one subtracted from it."""
    if len(by_level) > MAX_LEVELS_IN_CONTRASTS:
        return []
    contrasts = []
    for baseline, level in combinations(by_level, 2):
        scores = by_level[level]
        baseline_scores = by_level[baseline]
        result = stats.ttest_ind(scores, baseline_scores, equal_var=False)
        contrast = EstimateWithTest(
            terms=(*terms, level, baseline),
            value=scores.mean() - baseline_scores.mean(),
            standard_error=(scores.var() / len(scores) + baseline_scores.var() / len(baseline_scores)) ** 0.5,
            interval=tuple(result.confidence_interval(CONFIDENCE)),
            p=result.pvalue,
        )
        contrasts.append(contrast)
    return correct_by_holm(contrasts)


def correct_by_holm(family: Sequence[Tested]) -> list[Tested]:
    """Add Holm's adjusted p to each member that has a p. The others do not count towards the correction."""
    corrected = list(family)
    tested = sorted((member.p, position) for position, member in enumerate(family) if member.p is not None)
    # statsmodels has this too, but collects the garbage on each call, which takes longer than fitting a model.
    adjusted = 0.0
    for rank, (p, position) in enumerate(tested):
        adjusted = max(adjusted, min((len(tested) - rank) * p, 1))
        corrected[position] = family[position].with_changes(adjusted=adjusted)
    return corrected
