"""Build a whole tree: `build_tree` returns it as objects, and `NodeTable` serves code that only measures trees."""

from collections.abc import Callable
from typing import Any

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.c45.compiled.flat_arrays import (
    LEAF,
    NODE,
    ROOT,
    Longs,
    Records,
    TrainingSet,
    pack_weights,
    unpack_weight,
)
from recommender.c45.compiled.jit import compiled
from recommender.c45.compiled.search import NodeTableFullError, fill_node_table
from recommender.c45.nodes import Node

FIRST_TABLE_ROWS = 1024


class NodeTable:
    """Room for one tree at a time. It grows with the largest tree."""

    def __init__(self) -> None:
        self.nodes = np.empty(FIRST_TABLE_ROWS, dtype=NODE)

    def fill(self, build: Callable[..., Any], *arguments: object) -> Any:
        """Call a compiled function with the table as its last argument, and again with a larger one if need be."""
        while True:
            try:
                return build(*arguments, self.nodes)
            except NodeTableFullError:
                self.nodes = np.empty(4 * len(self.nodes), dtype=NODE)


def build_tree(training: TrainingSet, cell_of_case: Ints, allowed: Flags) -> Node:
    """Build the pruned tree for some cases. Both arrays have the shape (cases,)."""
    weights = np.zeros(len(training.slots), dtype=np.int64)
    np.add.at(weights, cell_of_case, pack_weights(allowed))
    table = NodeTable()
    table.fill(build_from_weights, training, weights)
    return _read_node(table.nodes, ROOT)


@compiled
def build_from_weights(training: TrainingSet, weights: Longs, nodes: Records) -> None:
    """Build the pruned tree for the cells that have any weight."""
    cells = training.cells
    # An empty cell is overwritten by the next, which spares the loop a branch.
    cell_count = 0
    for cell in range(len(weights)):
        cells[cell_count] = cell
        cell_count += weights[cell] != 0
    fill_node_table(training, weights, cell_count, nodes)


def _read_node(nodes: Records, row: int) -> Node:
    node = nodes[row]
    denials, allowances = unpack_weight(int(node["weight"]))
    guess = bool(node["guess"])
    if node["attribute"] == LEAF:
        return Node(denials, allowances, guess)
    children = tuple(_read_node(nodes, child) for child in range(node["first_child"], node["end_child"]))
    return Node(denials, allowances, guess, int(node["attribute"]), children)
