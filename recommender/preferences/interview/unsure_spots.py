"""The settings that are most worth a second look after an interview."""

from collections.abc import Sequence

import numpy as np

from recommender.domain.layouts import Layout
from recommender.domain.profiles import Spot
from recommender.domain.regions import Region
from recommender.domain.sampling import flag_in_region
from recommender.preferences.interview.leanings import Leanings
from recommender.preferences.saved import OwnDecision

MAX_UNSURE_SPOTS = 3
# A level is unsure if its settings are this much more likely to be wrong than the average setting.
MIN_EXCESS_ERROR = 1e-3
# Each level is given this many average scenarios more, so that one with few does not stand out by chance.
SHRINKAGE_SCENARIOS = 5


def find_unsure_spots(
    leanings: Leanings, layout: Layout, allowed: Region, answers: Sequence[OwnDecision]
) -> list[Spot]:
    """Find the levels whose settings are most likely wrong, among those that have switches."""
    domain = leanings.domain
    answered = Region(tuple(domain.cell(answer.scenario) for answer in answers))
    is_answered = flag_in_region(domain, leanings.codes, answered)
    is_allowed = flag_in_region(domain, leanings.codes, allowed)
    error_chances = np.where(is_allowed, 1 - leanings.probabilities, leanings.probabilities) * ~is_answered
    above_average = error_chances - error_chances.mean()

    ranked = []
    for factor, column in zip(domain.factors, leanings.codes.T, strict=True):
        excess_by_level = np.bincount(column, above_average) / (np.bincount(column) + SHRINKAGE_SCENARIOS)
        # The counts end at the last level that a scenario has.
        for excess, level in zip(excess_by_level, factor.keys, strict=False):
            if excess > MIN_EXCESS_ERROR and factor.key in layout.shown_factors:
                ranked.append((-excess, factor.key, level))
    ranked.sort()
    return [Spot(factor=factor, level=level) for _rank, factor, level in ranked[:MAX_UNSURE_SPOTS]]
