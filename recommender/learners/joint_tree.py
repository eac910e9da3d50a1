"""One C4.5 tree for all groups, with the group as an attribute, split into a tree for each (He's section 5.5.4).

The dissertation splits the tree at its root, where it always found the group. On other data the group can be tested
lower down, or nowhere. So a group's tree is what is left once every test of the group is replaced by that group's
branch, which is the same thing where the group is the root.
"""

from dataclasses import replace

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.c45.compiled.building import build_tree
from recommender.c45.compiled.flat_arrays import prepare_training_set
from recommender.c45.nodes import Node
from recommender.data.decisions import Decisions


def split_joint_tree(data: Decisions, group_of_person: Ints, rows: Flags, confidence: float) -> dict[int, Node]:
    """Grow the tree from some rows of the data, and return each group's part of it."""
    groups, level_of_person = np.unique(group_of_person, return_inverse=True)
    # The group comes last, so that the factors keep their positions.
    group_attribute = len(data.factors)
    level_counts = [len(levels) for levels in data.factors.values()]

    scenarios, scenario_of_row = data.distinct
    pair_of_row = scenario_of_row.astype(np.int64) * len(groups) + level_of_person[data.person]
    pairs, cell_of_row = np.unique(pair_of_row, return_inverse=True)
    scenario_of_cell, level_of_cell = np.divmod(pairs, len(groups))
    cells = np.column_stack([scenarios[scenario_of_cell], level_of_cell])  # (cells, factors + 1)

    training = prepare_training_set(cells, [*level_counts, len(groups)], len(data), confidence)
    tree = build_tree(training, cell_of_row[rows].astype(np.int32), data.allowed[rows])
    return {group: follow_level(tree, group_attribute, level) for level, group in enumerate(groups.tolist())}


def follow_level(node: Node, attribute: int, level: int) -> Node:
    """Return the tree for the cases that have one level of an attribute. It no longer tests that attribute."""
    if node.is_leaf:
        return node
    if node.factor == attribute:
        # No attribute is tested twice on the way to a leaf.
        return node.children[level]
    children = tuple(follow_level(child, attribute, level) for child in node.children)
    denials = sum(child.denials for child in children)
    allowances = sum(child.allowances for child in children)

    # A test that mattered only to other groups would make this one's profile look larger than it is.
    verdicts = {(child.guess, child.allows) for child in children}
    if len(verdicts) == 1 and all(child.is_leaf for child in children):
        return Node(denials, allowances, children[0].guess)
    return replace(node, denials=denials, allowances=allowances, children=children)
