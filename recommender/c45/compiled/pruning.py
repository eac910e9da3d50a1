"""Estimate the errors of what could stand in a node's place: a leaf, its subtree, or its largest branch."""

import numpy as np

from recommender.c45.compiled.constants import EPSILON, PRUNING_MARGIN
from recommender.c45.compiled.error_estimates import TABULATED_CASES, estimate_errors
from recommender.c45.compiled.flat_arrays import (
    LEAF,
    Longs,
    Record,
    Records,
    TrainingSet,
    find_leaf,
    unpack_weight,
)
from recommender.c45.compiled.growing import can_be_tested
from recommender.c45.compiled.jit import inlined


@inlined
def is_good_enough(simpler_estimate: float, estimate: float) -> bool:
    """Tell whether pruning prefers the simpler of two trees."""
    return simpler_estimate <= estimate + PRUNING_MARGIN + EPSILON


@inlined
def estimate_leaf(training: TrainingSet, weight: int) -> float:
    """Estimate the errors on new cases of a leaf with this weight."""
    denials, allowances = unpack_weight(weight)
    cases = denials + allowances
    errors = min(denials, allowances)
    if cases < TABULATED_CASES:
        return float(training.small_leaf_estimates[np.uint64(cases), np.uint64(errors)])
    return float(estimate_errors(float(cases), float(errors), training.confidence_factor, training.z))


@inlined
def find_floor(training: TrainingSet, node: Record) -> float:
    """Return a lower bound on the estimate of whatever pruning will leave of a node."""
    if node.attribute == LEAF:
        return float(node.as_leaf)
    denials, allowances = unpack_weight(node.weight)
    cases = denials + allowances
    if cases < TABULATED_CASES:
        return float(training.small_tree_floors[np.uint64(cases), np.uint64(min(denials, allowances))])
    return 0.0 if can_be_tested(training, node.weight) else float(node.as_leaf)


@inlined
def estimate_raised(training: TrainingSet, weights: Longs, nodes: Records, node: Record) -> float:
    """Estimate the errors of a node's largest branch, with all of the node's cells sent through it."""
    reached_rows = training.reached_rows
    reached_count = 0
    for position in range(node.start, node.end):
        cell = training.cells[position]
        row = find_leaf(training, nodes, cell, node.largest_child)
        if nodes[row].trial_weight == 0:
            reached_rows[reached_count] = row
            reached_count += 1
        nodes[row].trial_weight += weights[cell]

    estimate = 0.0
    for reached in range(reached_count):
        leaf = nodes[reached_rows[reached]]
        estimate += estimate_leaf(training, leaf.trial_weight)
        leaf.trial_weight = 0
    return estimate
