"""Choosing the sizes of study to simulate, and reading the number of people needed off their power."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import optimize, special

from recommender.base.arrays import Floats
from recommender.statistics.power_findings import MIN_PEOPLE, TARGET_POWER, PowerPoint, SampleSize

# Each size is about this many times the one before.
SIZE_FACTOR = 1.6
RESAMPLES = 1000
INTERVAL_QUANTILES = (0.025, 0.975)


def list_sizes(most_people: int, cells: int) -> list[int]:
    """List sizes up to `most_people`, smallest first. Each has equally many people in all cells of the conditions."""
    sizes = set()
    size = float(most_people)
    while size >= max(MIN_PEOPLE, cells):
        sizes.add(min(math.ceil(size / cells), most_people // cells) * cells)
        size /= SIZE_FACTOR
    return sorted(sizes)


def estimate_sample_size(points: Sequence[PowerPoint], cells: int, random: np.random.Generator) -> SampleSize | None:
    """Find where the curve reaches the target, or return None if it does not.

    The interval comes from drawing each size's power from Jeffreys' posterior, Beta(hits + 1/2, misses + 1/2).
    """
    people = np.array([point.people for point in points], dtype=float)
    runs = np.array([point.runs for point in points], dtype=float)
    hits = np.array([point.significant for point in points], dtype=float)
    # A power of 0 or 1 has no normal quantile, so it is moved by half a run.
    crossing = _find_crossing(people, np.clip(hits, 0.5, runs - 0.5) / runs, runs)
    if math.isinf(crossing):
        return None

    draws = random.beta(hits + 0.5, runs - hits + 0.5, size=(RESAMPLES, len(points)))
    crossings = [_find_crossing(people, powers, runs) for powers in draws]
    low, high = np.quantile(crossings, INTERVAL_QUANTILES, method="nearest")

    def round_up(count: float) -> int:
        # Squaring a root can leave a size a hair above itself.
        return math.ceil(round(count, 6) / cells) * cells

    return SampleSize(
        people=round_up(crossing),
        low=round_up(low) if low > people[0] else None,
        high=round_up(high) if math.isfinite(high) else None,
    )


def _find_crossing(people: Floats, powers: Floats, runs: Floats) -> float:
    """Return the people at which power reaches the target: the fewest if they all do, and infinity if none do.

    A z test's power is Phi(c sqrt(n) - 1.96), so between two sizes its normal quantile is taken as linear in sqrt(n).
    """
    # More people never lower the power, so a dip is chance, and is smoothed away.
    rising = optimize.isotonic_regression(powers, weights=runs).x
    if rising[-1] < TARGET_POWER:
        return math.inf
    if rising[0] >= TARGET_POWER:
        return float(people[0])
    above = int(np.argmax(rising >= TARGET_POWER))
    around = slice(above - 1, above + 1)
    root = np.interp(special.ndtri(TARGET_POWER), special.ndtri(rising[around]), np.sqrt(people[around]))
    return float(root**2)
