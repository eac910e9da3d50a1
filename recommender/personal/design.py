"""Scenarios as the model sees them: the weights that apply to each, z(x), and the cells that it lies in, c_t(x)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Floats, Ints

CellKeys = NDArray[np.uint64]

# The position of the intercept among a person's weights. A level without a weight of its own points here too.
INTERCEPT = 0
# A prime above the number of levels of any usual factor.
HASH_BASE = np.uint64(1009)


def tabulate_positions(weight_positions: Sequence[Sequence[int]]) -> Ints:
    """Pad the positions of each factor's weights into one table: (n_factors, most levels + 1).

    The code of an unseen level is -1, which picks the last column.
    """
    most_levels = max(len(positions) for positions in weight_positions)
    table = np.full((len(weight_positions), most_levels + 1), INTERCEPT, dtype=np.int32)
    for factor, positions in enumerate(weight_positions):
        table[factor, : len(positions)] = positions
    return table


def build_design_matrix(codes: Ints, position_table: Ints, n_weights: int) -> Floats:
    """Return z(x) for each scenario: a one for the intercept, and for each of its levels that has a weight.

    codes: (n_scenarios, n_factors). position_table: from `tabulate_positions`. Returns (n_scenarios, n_weights).
    """
    design = np.zeros((len(codes), n_weights))
    positions = position_table[np.arange(len(position_table)), codes]
    design[np.arange(len(codes))[:, None], positions] = 1
    design[:, INTERCEPT] = 1
    return design


def build_place_values(factors_by_term: Sequence[Sequence[int]], n_factors: int) -> CellKeys:
    """Return what each factor's level counts for in the keys of each term's cells: (n_factors, n_terms)."""
    place_values = np.zeros((n_factors, len(factors_by_term)), dtype=np.uint64)
    for term, factors in enumerate(factors_by_term):
        powers = HASH_BASE ** np.arange(len(factors), dtype=np.uint64)
        np.add.at(place_values[:, term], list(factors), powers)
    return place_values


def hash_cells(codes: Ints, place_values: CellKeys) -> CellKeys:
    """Return a key for each scenario's cell in each term, so that cells can be compared and looked up.

    The codes are the key's digits. With many factors it wraps around, as a hash does.
    codes: (n_scenarios, n_factors). place_values: (n_factors, n_terms). Returns (n_scenarios, n_terms).
    """
    digits = (codes + 1).astype(np.uint64)  # The code of an unseen level is -1.
    return np.asarray(digits @ place_values)
