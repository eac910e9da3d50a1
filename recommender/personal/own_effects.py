"""The covariance that a person's own effects give two scenarios: the sum of v_t over the terms whose cell they share.

Two scenarios share a term's cell if they agree in each of its factors. So the sum depends only on the *pattern* of
factors in which they agree, and is looked up in a table. With many factors, the terms are split among several tables.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Floats, Ints
from recommender.personal.design import CellKeys, build_place_values, hash_cells
from recommender.personal.parameters import Term

# A pattern is one byte, with a bit for each part.
MAX_PARTS = 8
BIT_VALUES = 2 ** np.arange(MAX_PARTS, dtype=np.uint8)

# Factors that are compared as one. That is a single factor, or all of a term that has too many for a pattern.
Part = tuple[int, ...]


class PatternTable(NamedTuple):
    parts: slice  # Its parts, among those of all tables.
    covariance_of_pattern: Floats  # (2 ** n_parts,)


class OwnEffects:
    def __init__(self, terms: Sequence[Term], n_factors: int) -> None:
        self.total_variance = sum(term.variance for term in terms)
        self._tables = []
        all_parts: list[Part] = []
        for group in _group_terms([term for term in terms if term.variance]):
            parts = sorted(_collect_parts(group))
            positions = slice(len(all_parts), len(all_parts) + len(parts))
            self._tables.append(PatternTable(positions, _tabulate_covariances(group, parts)))
            all_parts += parts
        self._place_values = build_place_values(all_parts, n_factors)

    def encode(self, codes: Ints) -> CellKeys:
        """Return a key for each part of each scenario: (n_parts, n_scenarios)."""
        return np.ascontiguousarray(hash_cells(codes, self._place_values).T)

    def add_covariance(self, covariance: Floats, row_keys: CellKeys, column_keys: CellKeys) -> None:
        """Add the own effects' share to a covariance of the shape (n_rows, n_columns), in place."""
        for table in self._tables:
            agrees = row_keys[table.parts, :, None] == column_keys[table.parts, None, :]
            patterns = np.einsum("p,prc->rc", BIT_VALUES[: len(agrees)], agrees.view(np.uint8))
            covariance += table.covariance_of_pattern.take(patterns)


def _collect_parts(terms: Sequence[Term]) -> set[Part]:
    parts: set[Part] = set()
    for term in terms:
        if len(term.factors) > MAX_PARTS:
            parts.add(tuple(term.factors))
        else:
            parts.update((factor,) for factor in term.factors)
    return parts


def _group_terms(terms: Sequence[Term]) -> list[list[Term]]:
    """Put each term into the first group whose pattern has room for its parts."""
    groups: list[list[Term]] = []
    for term in terms:
        for group in groups:
            if len(_collect_parts([*group, term])) <= MAX_PARTS:
                group.append(term)
                break
        else:
            groups.append([term])
    return groups


def _tabulate_covariances(terms: Sequence[Term], parts: list[Part]) -> Floats:
    patterns = np.arange(2 ** len(parts))
    covariances = np.zeros(len(patterns))
    for term in terms:
        needed_bits = sum(2 ** parts.index(part) for part in _collect_parts([term]))
        covariances[(patterns & needed_bits) == needed_bits] += term.variance
    return covariances
