"""How often each level is allowed, with a 95% interval that allows for repeated answers by one person.

The interval is Wilson's, for the *effective sample size*: the number of independent decisions whose rate would vary
as much as the rate of these does. A mean rating has a t interval, with a standard error clustered by person.
"""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from recommender.base.arrays import Flags, Floats, Ints
from recommender.statistics.answers import PERSON
from recommender.statistics.effect_findings import Rate
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL

MIN_PEOPLE_FOR_INTERVAL = 5
MIN_VARIANCE = 1e-12
TOO_FEW_NOTE = "Too few people met this level for an interval."


def estimate_rates(table: pd.DataFrame, name: str, outcome: str, is_decision: bool) -> list[Rate]:
    """Return the rate, or the mean rating, of each level that occurs in the column `name`."""
    table = table.assign(**{PERSON: pd.factorize(table[PERSON])[0]})
    rates = []
    for level, rows in table.groupby(name, observed=True):
        person = rows[PERSON].to_numpy()
        if is_decision:
            rates.append(estimate_rate(str(level), rows[outcome].to_numpy(dtype=bool), person))
        else:
            rates.append(estimate_mean_rating(str(level), rows[outcome].to_numpy(), person))
    return rates


def estimate_mean_rating(level: str, ratings: Floats, person: Ints) -> Rate:
    mean = float(ratings.mean())
    n_people = len(np.unique(person))
    if n_people < MIN_PEOPLE_FOR_INTERVAL:
        return Rate(level=level, decisions=len(ratings), rate=mean, interval=None, note=TOO_FEW_NOTE)
    margin = stats.t.ppf(1 - SIGNIFICANCE_LEVEL / 2, n_people - 1) * np.sqrt(_compute_variance_of_mean(ratings, person))
    return Rate(level=level, decisions=len(ratings), rate=mean, interval=(mean - margin, mean + margin))


def estimate_rate(level: str, allowed: Flags, person: Ints) -> Rate:
    rate = float(allowed.mean())
    n_people = len(np.unique(person))
    if n_people < MIN_PEOPLE_FOR_INTERVAL:
        interval = None
        note = TOO_FEW_NOTE
    elif rate in (0, 1):
        # There is no variance to go by, so each person counts as one decision.
        interval = _compute_wilson_interval(rate, n_people)
        note = "Everyone decided alike."
    else:
        interval = _compute_wilson_interval(rate, _compute_effective_sample_size(allowed, person))
        note = ""
    return Rate(level=level, decisions=len(allowed), rate=rate, interval=interval, note=note)


def _compute_effective_sample_size(allowed: Flags, person: Ints) -> float:
    """Return p (1 - p) / Var(p) for the rate p, but no more than the number of decisions."""
    rate = float(allowed.mean())
    variance = _compute_variance_of_mean(allowed.astype(float), person)
    return min(rate * (1 - rate) / max(variance, MIN_VARIANCE), len(allowed))


def _compute_variance_of_mean(values: Floats, person: Ints) -> float:
    """Return the cluster-robust variance of the mean of n values.

    With G people, of whom person g has the summed residual e_g, it is G / (G - 1) * sum_g e_g^2 / n^2.
    """
    n_people = len(np.unique(person))
    residual_sums = np.bincount(person, weights=values - values.mean())
    return float((residual_sums**2).sum() / len(values) ** 2 * n_people / (n_people - 1))


def _compute_wilson_interval(rate: float, sample_size: float) -> tuple[float, float]:
    low, high = proportion_confint(rate * sample_size, sample_size, method="wilson")
    return low, high
