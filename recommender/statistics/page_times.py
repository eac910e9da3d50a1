"""How long people stay on each page, and whether conditions change that (the dissertation's section 7.5).

Times are skewed, so the analysis is of their logarithms. A mean of those is the logarithm of the geometric mean, and
a difference of two means is the logarithm of a ratio of times.
"""

import math
from typing import TypeVar

import numpy as np
import pandas as pd

from recommender.base.documents import Document
from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.tested_estimates import EstimateWithTest

ALL_PAGES = "All pages"
# A shorter time counts as this, since 0 has no logarithm.
MIN_SECONDS = 0.1

OfLogarithms = TypeVar("OfLogarithms", bound=Estimate)


class TypicalTime(Estimate):
    """The geometric mean of the seconds. The terms are a page, a condition and a level."""

    people: int
    median: float


class PageTimes(Document):
    """What conditions do to the time on each page. It is empty for a study without conditions."""

    tests: list[SignificanceTest] = []  # The terms are a page and a condition.
    times: list[TypicalTime] = []
    ratios: list[EstimateWithTest] = []  # The terms are a page, a condition, a level and the level it is divided by.

    @property
    def methods(self) -> str:
        """The sentences for a paper's methods, or nothing if no test was run."""
        if not self.times:
            return ""
        return (
            "The logarithm of the time on each page was compared between conditions by Welch’s analysis of variance, "
            "with Holm’s correction over the pages. Times are given as geometric means, and their ratios were tested "
            "by Welch’s t test, with Holm’s correction over a condition’s pairs of levels."
        )


def analyse_page_times(seconds: pd.DataFrame, conditions: pd.DataFrame) -> PageTimes:
    """Compare the levels of each condition on each page, and on all pages together.

    Both tables have a row for each person, under the same index. `seconds` has a column for each page, with NaN where
    the page was not shown.
    """
    # Imported here so that the web process, which reads the documents above, never loads the statistics packages.
    from recommender.statistics import group_comparisons

    seconds = seconds.astype(float).dropna(axis="columns", how="all")
    if len(seconds.columns) > 1:
        seconds[ALL_PAGES] = seconds.sum(axis="columns", min_count=1)
    logarithms = seconds.clip(lower=MIN_SECONDS).apply(np.log)

    tests = []
    times = []
    ratios = []
    for condition in conditions.columns:
        tests_of_condition = []
        for page in seconds.columns:
            terms = (str(page), str(condition))
            by_level = group_comparisons.split_by_level(logarithms[page], conditions[condition])
            test = group_comparisons.run_welch_anova(terms, by_level)
            tests_of_condition.append(test)
            if test.p is None:
                continue
            for level, scores in by_level.items():
                mean = _exponentiate(group_comparisons.estimate_mean((*terms, level), scores))
                median = seconds[page][scores.index].median()
                times.append(TypicalTime(**mean.plain(), people=len(scores), median=median))
            for contrast in group_comparisons.contrast_levels(terms, by_level):
                # The standard error is that of the logarithm, and would mislead beside a ratio.
                ratios.append(_exponentiate(contrast).with_changes(standard_error=None))
        tests += group_comparisons.correct_by_holm(tests_of_condition)
    return PageTimes(tests=tests, times=times, ratios=ratios)


def _exponentiate(estimate: OfLogarithms) -> OfLogarithms:
    assert estimate.interval
    low, high = estimate.interval
    return estimate.with_changes(value=math.exp(estimate.value), interval=(math.exp(low), math.exp(high)))
