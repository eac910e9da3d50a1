"""Grow and prune a tree in one depth-first walk, which skips what pruning is certain to remove.

J48 grows the whole tree and then prunes nearly all of it. The walk gives the same tree by branch and bound:

1. Each child starts with a *floor*, a lower bound on its estimated errors. Their sum bounds the subtree's estimate.
   A child whose floor is its estimate as a leaf is that leaf, and needs no visit.
2. The largest child is visited first, which settles the estimate for raising it.
3. As each child is finished, its true estimate replaces its floor in the sum. Once a leaf is good enough beside both
   that sum and the raised branch, the node becomes that leaf, and its other children are never grown.

J48 also collapses a subtree that saves no training error, and a part that was never grown might have saved one. That
matters only below a test which saves none itself, and yet would be kept with leaves for children. There, nothing is
skipped. The walk follows each node's `parent`, because numba cannot cache a recursive function.
"""

import numpy as np

from recommender.c45.compiled.flat_arrays import (
    LEAF,
    ROOT,
    UNGROWN,
    Longs,
    Record,
    Records,
    TrainingSet,
    count_cases,
    count_majority,
    unpack_weight,
)
from recommender.c45.compiled.growing import (
    can_be_tested,
    choose_attribute,
    compute_criteria,
    distribute_cells,
    weigh_slots,
)
from recommender.c45.compiled.jit import inlined, linked
from recommender.c45.compiled.pruning import estimate_leaf, estimate_raised, find_floor, is_good_enough

# The root is nobody's child, so its row can stand for "no child".
NO_CHILD = ROOT


class NodeTableFullError(Exception):
    """The tree needs more rows than the table of nodes has."""


@linked
def fill_node_table(training: TrainingSet, weights: Longs, cell_count: int, nodes: Records) -> None:
    """Build the pruned tree for the first `cell_count` of the training set's `cells`, which are left as they are."""
    root = nodes[ROOT]
    root.start = 0
    root.end = cell_count
    root.attribute = UNGROWN
    root.saves_errors = False
    root.grows_fully = False
    weight = 0
    for position in range(root.end):
        weight += weights[training.cells[position]]
    _appraise(training, root, weight, False)

    used_rows = 1
    row = ROOT
    is_entering = True
    while True:
        node = nodes[row]
        if is_entering and _needs_visit(training, node):
            weigh_slots(training, weights, node)
            if node.attribute == UNGROWN:
                used_rows = _grow(training, nodes, node, used_rows)
            if node.attribute != LEAF:
                _appraise_children(training, nodes, row)
        elif is_entering:
            node.attribute = LEAF

        if node.attribute != LEAF:
            is_leaf_enough = is_good_enough(node.as_leaf, min(node.estimate, node.as_raised))
            child_row = _take_next_child(training, nodes, node, is_leaf_enough)
            if child_row != NO_CHILD:
                if not node.has_distributed:
                    distribute_cells(training, nodes, node)
                row = child_row
                is_entering = True
                continue

            if is_leaf_enough or not node.saves_errors:
                node.attribute = LEAF
                # Its children's rows can be used again, unless rows after them are taken.
                if node.end_child == used_rows:
                    used_rows = node.first_child
            elif is_good_enough(node.as_raised, node.estimate):
                # The raised branch gets all of the node's cells, so it is counted and pruned again.
                _raise_largest_child(nodes, node)
                is_entering = True
                continue

        _finish(nodes, node)
        if row == ROOT:
            return
        parent = nodes[node.parent]
        parent.estimate += node.estimate - node.floor
        parent.saves_errors |= node.saves_errors
        if row == parent.largest_child and node.attribute != LEAF:
            parent.as_raised = estimate_raised(training, weights, nodes, parent)
        row = node.parent
        is_entering = False


@inlined
def _needs_visit(training: TrainingSet, node: Record) -> bool:
    """Tell whether a node may end up as more than a leaf, or must be grown to see whether it saves errors."""
    if node.grows_fully:
        return bool(node.attribute != LEAF and can_be_tested(training, node.weight))
    return bool(node.floor < node.as_leaf)


@inlined
def _grow(training: TrainingSet, nodes: Records, node: Record, used_rows: int) -> int:
    """Choose a node's test, and give it rows for its children. Return how many rows are then in use."""
    compute_criteria(training, node)
    node.attribute = choose_attribute(training.attributes, nodes[ROOT].weight)
    if node.attribute == LEAF:
        return used_rows

    attribute = training.attributes[node.attribute]
    node.first_slot = attribute.first_slot
    node.first_child = used_rows
    node.end_child = used_rows + attribute.value_count
    if node.end_child > len(nodes):
        raise NodeTableFullError
    for row in range(node.first_child, node.end_child):
        nodes[row].attribute = UNGROWN
        nodes[row].saves_errors = False
    return int(node.end_child)


@inlined
def _appraise(training: TrainingSet, node: Record, weight: int, parent_guess: bool) -> None:
    """Give a node its weight, and what follows from it. A tie denies, and an empty node guesses as its parent."""
    denials, allowances = unpack_weight(weight)
    node.weight = weight
    node.trial_weight = 0
    node.guess = parent_guess if weight == 0 else allowances > denials
    node.as_leaf = estimate_leaf(training, weight)
    node.floor = find_floor(training, node)


@inlined
def _appraise_children(training: TrainingSet, nodes: Records, parent_row: int) -> None:
    """Prepare to visit the children of the node whose slots were just weighed."""
    parent = nodes[parent_row]
    most_cases = -1
    hits_of_leaves = 0
    estimate_of_leaves = 0.0
    sum_of_floors = 0.0
    for row in range(parent.first_child, parent.end_child):
        child = nodes[row]
        child.parent = parent_row
        weight = training.slot_weights[parent.first_slot + row - parent.first_child]
        _appraise(training, child, weight, parent.guess)
        sum_of_floors += child.floor
        hits_of_leaves += count_majority(weight)
        estimate_of_leaves += child.as_leaf
        # Of equally large branches, J48 takes the last.
        if count_cases(weight) >= most_cases:
            parent.largest_child = row
            most_cases = count_cases(weight)

    parent.estimate = sum_of_floors
    parent.as_raised = parent.as_leaf
    parent.next_turn = 0
    parent.has_distributed = False
    parent.saves_errors |= hits_of_leaves > count_majority(parent.weight)
    parent.grows_fully |= not parent.saves_errors and not is_good_enough(parent.as_leaf, estimate_of_leaves)


@inlined
def _take_next_child(training: TrainingSet, nodes: Records, parent: Record, is_leaf_enough: bool) -> int:
    """Return the row of the next child that needs a visit, or NO_CHILD. Those passed over on the way are leaves."""
    child_count = parent.end_child - parent.first_child
    while parent.next_turn < child_count:
        if parent.next_turn > 0 and is_leaf_enough and not parent.grows_fully:
            break
        # The turns begin at the largest child, and go round.
        row = parent.largest_child + parent.next_turn
        if row >= parent.end_child:
            row -= child_count
        parent.next_turn += 1

        child = nodes[row]
        child.grows_fully = parent.grows_fully
        if _needs_visit(training, child):
            return int(np.int64(row))
        child.attribute = LEAF
        _finish(nodes, child)
    return NO_CHILD


@inlined
def _finish(nodes: Records, node: Record) -> None:
    """Sum up a node that is pruned for good."""
    if node.attribute == LEAF:
        node.estimate = node.as_leaf
        node.hits = count_majority(node.weight)
        node.size = 1
        return
    node.hits = 0
    node.size = 1
    for row in range(node.first_child, node.end_child):
        node.hits += nodes[row].hits
        node.size += nodes[row].size


@inlined
def _raise_largest_child(nodes: Records, node: Record) -> None:
    child = nodes[node.largest_child]
    node.attribute = child.attribute
    node.first_slot = child.first_slot
    node.first_child = child.first_child
    node.end_child = child.end_child
