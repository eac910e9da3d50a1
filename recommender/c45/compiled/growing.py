"""Choose the test of one node, and hand its cells to its children.

Information is computed from counts. For N cases of which N_j are in class j,

    N * info = N log2(N) - sum_j N_j log2(N_j)

so every term is a look-up in the table `n_log_n`. A name that ends in `_bits` holds such a product.
"""

import numpy as np

from recommender.c45.compiled.constants import EPSILON, GAIN_TOLERANCE, MANY_VALUES_SHARE, MIN_LARGE_BRANCHES
from recommender.c45.compiled.flat_arrays import (
    LEAF,
    ROOT,
    Longs,
    Record,
    Records,
    TrainingSet,
    count_cases,
    unpack_weight,
)
from recommender.c45.compiled.jit import inlined

# The gain of an attribute that a node cannot test.
UNUSABLE = -1.0


@inlined
def can_be_tested(training: TrainingSet, weight: int) -> bool:
    """Tell whether a node has both classes, and enough cases for a test."""
    denials, allowances = unpack_weight(weight)
    return bool(denials > 0 and allowances > 0 and denials + allowances >= MIN_LARGE_BRANCHES * training.min_leaf)


@inlined
def weigh_slots(training: TrainingSet, weights: Longs, node: Record) -> None:
    """Write the weight that each value of each attribute has among a node's cells."""
    slots = training.slots
    slot_weights = training.slot_weights
    for slot in range(len(slot_weights)):
        slot_weights[slot] = 0
    for position in range(node.start, node.end):
        cell = training.cells[position]
        weight = weights[cell]
        for column in range(slots.shape[1]):
            slot_weights[slots[cell, column]] += weight


@inlined
def compute_criteria(training: TrainingSet, node: Record) -> None:
    """Write each attribute's gain and gain ratio at the node whose slots were just weighed."""
    slots = training.slots
    slot_weights = training.slot_weights
    first_cell = training.cells[node.start]
    n_log_n = training.n_log_n
    denials, allowances = unpack_weight(node.weight)
    cases = denials + allowances
    info_bits = n_log_n[cases] - n_log_n[denials] - n_log_n[allowances]
    for column in range(slots.shape[1]):
        attribute = training.attributes[column]
        attribute.gain = UNUSABLE
        # All cases may have one value, as they do for an attribute that was tested higher up.
        if slot_weights[slots[first_cell, column]] == node.weight:
            continue

        large_branches = 0
        branch_terms = 0.0  # The sum of n log2(n) over the branches.
        class_terms = 0.0  # The same over each class within each branch.
        for slot in range(attribute.first_slot, attribute.first_slot + attribute.value_count):
            branch_denials, branch_allowances = unpack_weight(slot_weights[slot])
            branch_cases = branch_denials + branch_allowances
            large_branches += branch_cases >= training.min_leaf
            branch_terms += n_log_n[np.uint64(branch_cases)]
            class_terms += n_log_n[np.uint64(branch_denials)] + n_log_n[np.uint64(branch_allowances)]
        if large_branches >= MIN_LARGE_BRANCHES:
            # Rounding can take a gain of zero just below it.
            gain_bits = max(info_bits - branch_terms + class_terms, 0.0)
            split_info_bits = n_log_n[cases] - branch_terms
            attribute.gain = gain_bits / cases
            attribute.gain_ratio = gain_bits / split_info_bits


@inlined
def choose_attribute(attributes: Records, root_weight: int) -> int:
    """Return the attribute of the highest gain ratio among those of at least average gain, or else LEAF."""
    many_values = MANY_VALUES_SHARE * count_cases(root_weight)
    all_are_many_valued = True
    for column in range(len(attributes)):
        all_are_many_valued &= attributes[column].value_count >= many_values

    total_gain = 0.0
    averaged = 0
    for column in range(len(attributes)):
        attribute = attributes[column]
        counts_in_average = all_are_many_valued or attribute.value_count < many_values
        if counts_in_average and attribute.gain != UNUSABLE:
            total_gain += attribute.gain
            averaged += 1
    if averaged == 0:
        return LEAF

    least_gain = total_gain / averaged - GAIN_TOLERANCE
    best = LEAF
    best_ratio = 0.0
    for column in range(len(attributes)):
        attribute = attributes[column]
        if attribute.gain >= least_gain and attribute.gain_ratio > best_ratio + EPSILON:
            best = column
            best_ratio = attribute.gain_ratio
    return best


@inlined
def distribute_cells(training: TrainingSet, nodes: Records, node: Record) -> None:
    """Give each of a node's children a copy of its own cells, in the stretch for the next depth."""
    # A child has no more cells than cases, so that much room is enough.
    start = node.start + count_cases(nodes[ROOT].weight)
    for row in range(node.first_child, node.end_child):
        child = nodes[row]
        child.start = start
        child.end = start
        start += count_cases(child.weight)

    # These are read once, because the compiler cannot know that the loop leaves them alone.
    column = np.uint32(node.attribute)
    first_slot = node.first_slot
    first_child = node.first_child
    for position in range(node.start, node.end):
        cell = training.cells[position]
        child = nodes[first_child + training.slots[cell, column] - first_slot]
        end = child.end
        child.end = end + 1
        training.cells[end] = cell
    node.has_distributed = True
