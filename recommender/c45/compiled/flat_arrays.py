"""The flat arrays on which the compiled builder works.

Cases with the same attribute values are counted together as one *cell*, so the cost of a tree grows with the number of
distinct scenarios and not with the number of decisions. The steps pass these arrays around:

    weights  (all cells,)       Each cell's numbers of denials and allowances, packed into one integer.
    cells    (depths * cases,)  Cell numbers. Each depth of the tree has a stretch, and each node a range in it.
    nodes    (room for nodes,)  The tree. Row 0 is the root, and a node's children are consecutive rows.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Flags, Floats, Ints
from recommender.c45.compiled.error_estimates import prepare_confidence, tabulate_estimates, tabulate_floors
from recommender.c45.compiled.jit import inlined

Longs = NDArray[np.int64]
# Unsigned, which spares numba its check for a negative index.
Indices = NDArray[np.uint32]
Records = NDArray[Any]
Record = Any  # One row of such an array. Writing to its fields writes to the array.

NODE_FIELDS = [
    # Its place in the tree.
    ("attribute", np.int32),  # The one that it tests, or LEAF, or UNGROWN.
    ("first_slot", np.uint32),  # Of that attribute.
    ("parent", np.uint32),
    ("first_child", np.uint32),  # The child for value v is in the row first_child + v.
    ("end_child", np.uint32),  # The row after its last child.
    ("largest_child", np.uint32),
    # Its cases.
    ("start", np.uint32),  # Its cells are cells[start:end].
    ("end", np.uint32),
    ("weight", np.int64),  # The sum of their weights.
    ("guess", np.bool_),  # Whether it says allow.
    # Estimated errors.
    ("as_leaf", np.float64),  # With a leaf in its place.
    ("as_raised", np.float64),  # With its largest branch in its place.
    ("floor", np.float64),  # A lower bound on `estimate`, known before the node is visited.
    ("estimate", np.float64),  # Of its subtree: a lower bound while its children are visited, and exact afterwards.
    # The state of the walk in `search.py`.
    ("next_turn", np.uint32),  # How many of its children have had their turn.
    ("has_distributed", np.bool_),  # Whether its children have their cells.
    ("saves_errors", np.bool_),  # Whether any test at or below it was seen to save a training error.
    ("grows_fully", np.bool_),  # Whether growing may not stop early here.
    ("trial_weight", np.int64),  # Scratch space for trying out a raised branch, and otherwise 0.
    # Its finished subtree.
    ("size", np.int64),  # In nodes.
    ("hits", np.int64),  # The training cases that it gets right.
]
ROOT = 0
LEAF = -1
UNGROWN = -2

ATTRIBUTE_FIELDS = [
    ("first_slot", np.uint32),
    ("value_count", np.uint32),
    # At the node that is being grown.
    ("gain", np.float64),
    ("gain_ratio", np.float64),
]

# With `np.record`, a field reads as `node.weight` in plain Python too.
NODE = np.dtype((np.record, np.dtype(NODE_FIELDS, align=True)))
ATTRIBUTE = np.dtype((np.record, np.dtype(ATTRIBUTE_FIELDS, align=True)))

# A weight has the denials in its low bits and the allowances in its high bits, so one addition counts both.
COUNT_BITS = 32
ONE_DENIAL = 1
ONE_ALLOWANCE = 1 << COUNT_BITS


class TrainingSet(NamedTuple):
    """What all trees on the same data have in common. One tree's cases are given by its weights.

    The values of all attributes are numbered in one sequence, and such a number is a *slot*.
    """

    slots: Indices  # (all cells, attributes)
    attributes: Records  # (attributes,) of ATTRIBUTE
    n_log_n: Floats  # (cases + 1,): n * log2(n), looked up in place of computing logarithms.
    small_leaf_estimates: Floats  # Indexed by [cases, errors].
    small_tree_floors: Floats  # Likewise.
    confidence_factor: float
    z: float
    min_leaf: int
    # Scratch space, so one training set serves one thread.
    slot_weights: Longs  # (slots,)
    cells: Indices  # The root's come first.
    reached_rows: Indices  # (all cells,)


def prepare_training_set(
    values: Ints, value_counts: list[int], max_cases: int, confidence_factor: float, min_leaf: int = 2
) -> TrainingSet:
    """`values` has a row for each cell. No tree may be built from more than `max_cases` cases."""
    attributes = np.zeros(len(value_counts), dtype=ATTRIBUTE)
    attributes["value_count"] = value_counts
    attributes["first_slot"] = np.cumsum(value_counts) - value_counts
    counts = np.arange(max_cases + 1, dtype=float)
    confidence = prepare_confidence(confidence_factor)
    return TrainingSet(
        slots=np.ascontiguousarray(values + attributes["first_slot"], dtype=np.uint32),
        attributes=attributes,
        n_log_n=counts * np.log2(np.maximum(counts, 1)),
        small_leaf_estimates=tabulate_estimates(confidence),
        small_tree_floors=tabulate_floors(confidence, int(min_leaf)),
        confidence_factor=confidence.factor,
        z=confidence.z,
        min_leaf=int(min_leaf),
        slot_weights=np.zeros(sum(value_counts), dtype=np.int64),
        # No attribute is tested twice on the way to a leaf, which limits the depth.
        cells=np.empty((len(value_counts) + 1) * max_cases + 1, dtype=np.uint32),
        reached_rows=np.empty(len(values), dtype=np.uint32),
    )


def pack_weights(allowed: Flags) -> Longs:
    """Return the weight of each single case."""
    return np.where(allowed, ONE_ALLOWANCE, ONE_DENIAL).astype(np.int64)


@inlined
def unpack_weight(weight: int) -> tuple[int, int]:
    """Return the numbers of denials and of allowances."""
    return weight & (ONE_ALLOWANCE - 1), weight >> COUNT_BITS


@inlined
def count_cases(weight: int) -> int:
    denials, allowances = unpack_weight(weight)
    return int(denials + allowances)


@inlined
def count_majority(weight: int) -> int:
    denials, allowances = unpack_weight(weight)
    return int(max(denials, allowances))


@inlined
def find_leaf(training: TrainingSet, nodes: Records, cell: int, start_row: int) -> np.uint64:
    """Follow a cell down from a node, and return the row of the leaf that it reaches."""
    row = np.uint64(start_row)
    while nodes[row].attribute != LEAF:
        node = nodes[row]
        row = node.first_child + training.slots[cell, np.uint32(node.attribute)] - node.first_slot
    return row
