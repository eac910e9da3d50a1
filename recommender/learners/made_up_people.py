"""Decisions to learn from when only the running matters, and not the result."""

import numpy as np

from recommender.data.decisions import Decisions

FACTORS = {"recipient": ["a", "b"], "data": ["a", "b", "c"], "purpose": ["a", "b", "c", "d"]}


def make_up_decisions(people: int, each: int) -> Decisions:
    """Make up people who each allow one of the two recipients. The same arguments give the same decisions."""
    level_counts = [len(levels) for levels in FACTORS.values()]
    codes = np.random.default_rng(0).integers(level_counts, size=(people * each, len(FACTORS)), dtype=np.int32)
    person = np.repeat(np.arange(people, dtype=np.int32), each)
    allowed = codes[:, 0] == person % 2
    return Decisions(FACTORS, [str(number) for number in range(people)], person, codes, allowed)
