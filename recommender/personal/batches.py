"""People's answers as padded arrays, so that one NumPy call works on many people."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.base.arrays import Floats, Ints
from recommender.data.decisions import Decisions

# A person costs the cube of their answers, so of someone with more a random few are used.
MAX_ANSWERS = 120
# The most entries in a batch's design matrices together, or in its covariance matrices.
# Larger batches outgrow the processor's cache.
MAX_BATCH_ENTRIES = 100_000


@dataclass(frozen=True)
class Batch:
    """People with about as many answers as each other, padded to the longest.

    The covariance of two answers depends on the terms in which they share a cell. Few such *patterns* of sharing
    occur, so each is kept once, and every pair of a person's answers points to its own.
    """

    scenarios: Ints  # The position of each answer's scenario among the distinct ones: (n_people, n_answers)
    labels: Floats  # 1 for allow, -1 for deny, 0 for padding: (n_people, n_answers)
    patterns: Floats  # 1 where a pattern shares the term's cell, otherwise 0: (n_patterns, n_terms)
    pattern_of_pair: Ints  # (n_people, n_answers, n_answers)


def build_batches(
    data: Decisions, cells_by_term: list[Ints], n_weights: int, random: np.random.Generator
) -> list[Batch]:
    """Put each person into one batch. `cells_by_term` has, for each term, the cell of each distinct scenario."""
    waiting = [random.permutation(rows)[:MAX_ANSWERS] for rows in data.rows_by_person()]
    waiting.sort(key=len)
    batches = []
    while waiting:
        n_answers = len(waiting[-1])
        entries_per_person = n_answers * max(n_answers, n_weights)
        n_people = min(len(waiting), MAX_BATCH_ENTRIES // entries_per_person)
        rows_by_person = [waiting.pop() for _ in range(n_people)]
        batches.append(_build_batch(data, rows_by_person, cells_by_term))
    return batches


def _build_batch(data: Decisions, rows_by_person: list[Ints], cells_by_term: list[Ints]) -> Batch:
    _distinct_scenarios, scenario_of_row = data.distinct
    n_answers = max(len(rows) for rows in rows_by_person)
    scenarios = np.zeros((len(rows_by_person), n_answers), dtype=np.int32)
    labels = np.zeros(scenarios.shape)
    for person, rows in enumerate(rows_by_person):
        scenarios[person, : len(rows)] = scenario_of_row[rows]
        labels[person, : len(rows)] = np.where(data.allowed[rows], 1, -1)
    patterns, pattern_of_pair = _find_sharing_patterns(scenarios, cells_by_term)
    return Batch(scenarios, labels, patterns, pattern_of_pair)


def _find_sharing_patterns(scenarios: Ints, cells_by_term: list[Ints]) -> tuple[Floats, Ints]:
    """Return a batch's `patterns` and `pattern_of_pair`. To find equal patterns quickly, each is a bit mask."""
    n_people, n_answers = scenarios.shape
    masks = np.zeros((n_people, n_answers, n_answers), dtype=np.int64)
    for term, cell_of_scenario in enumerate(cells_by_term):
        cells = cell_of_scenario[scenarios]
        shares_cell = cells[:, :, None] == cells[:, None, :]
        masks |= shares_cell.astype(np.int64) << term
    pattern_of_pair, distinct_masks = pd.factorize(masks.ravel())  # Unlike np.unique, this does not sort.
    patterns = (distinct_masks[:, None] >> np.arange(len(cells_by_term))) & 1
    return patterns.astype(float), pattern_of_pair.reshape(masks.shape).astype(np.int32)
