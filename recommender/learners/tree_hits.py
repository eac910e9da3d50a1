"""How many of each person's decisions some trees get right, kept up to date as the trees are replaced.

A set of cells is a row of bits in 64-bit words, so a tree is applied to 64 cells at once. A new tree mostly guesses as
the one before it did, and only the cells where they differ are counted again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Ints
from recommender.c45.compiled.flat_arrays import LEAF, ROOT, Indices, Records, TrainingSet
from recommender.c45.compiled.jit import compiled, inlined
from recommender.data.decisions import Decisions

Words = NDArray[np.uint64]
WORD_BITS = 64
NO_CELLS = np.uint64(0)
FIRST_CELL = np.uint64(1)


class CellIndex(NamedTuple):
    """Which cells have each slot, and which decisions each cell has."""

    word_cells: Words  # (words,): all cells. Only the last word can have bits to spare.
    slot_cells: Words  # (words, slots)
    bounds: Indices  # (cells + 1,): cell c has the decisions from bounds[c] up to bounds[c + 1].
    people: Indices  # (rows,)
    votes: Ints  # (rows,): 1 for allow and -1 for deny.
    # Scratch space of the shape (slots + 1,): the nodes still to be visited, and the cells that reach each.
    waiting_rows: Indices
    waiting_cells: Words


class TreeHits:
    """The guesses and hits of so many trees. At first each of them denies everything."""

    def __init__(self, data: Decisions, training: TrainingSet, tree_count: int) -> None:
        self._index = _index_cells(data, training)
        # (trees, words): the cells that each tree allows.
        self.allowed_cells = np.zeros((tree_count, len(self._index.slot_cells)), dtype=np.uint64)
        denials = np.bincount(data.person, weights=~data.allowed)
        self.hits = np.tile(denials.astype(np.int32), (tree_count, 1))  # (trees, people)

    def replace_tree(self, tree: int, nodes: Records) -> None:
        _update_hits(self._index, nodes, self.allowed_cells[tree], self.hits[tree])


def _index_cells(data: Decisions, training: TrainingSet) -> CellIndex:
    cell_count = len(training.slots)
    slot_count = len(training.slot_weights)
    word_of_cell, bit_of_cell = np.divmod(np.arange(cell_count, dtype=np.uint64), np.uint64(WORD_BITS))
    slot_cells = np.zeros((int(word_of_cell[-1]) + 1, slot_count), dtype=np.uint64)
    for slot_of_cell in training.slots.T:
        np.bitwise_or.at(slot_cells, (word_of_cell, slot_of_cell), FIRST_CELL << bit_of_cell)

    _scenarios, cell_of_row = data.distinct
    order = np.argsort(cell_of_row)
    return CellIndex(
        word_cells=np.bitwise_or.reduce(slot_cells, axis=1),
        slot_cells=slot_cells,
        bounds=np.searchsorted(cell_of_row[order], np.arange(cell_count + 1)).astype(np.uint32),
        people=data.person[order].astype(np.uint32),
        votes=np.where(data.allowed[order], 1, -1).astype(np.int32),
        waiting_rows=np.empty(slot_count + 1, dtype=np.uint32),
        waiting_cells=np.empty(slot_count + 1, dtype=np.uint64),
    )


@compiled
def _update_hits(index: CellIndex, nodes: Records, allowed_cells: Words, hits: Ints) -> None:
    for word in range(len(allowed_cells)):
        allowed = _apply_tree(index, nodes, word)
        changed = allowed ^ allowed_cells[word]
        if changed == NO_CELLS:
            continue
        allowed_cells[word] = allowed
        for position in range(WORD_BITS):
            bit = FIRST_CELL << np.uint64(position)
            if changed & bit:
                cell = word * WORD_BITS + position
                direction = 1 if allowed & bit else -1
                for row in range(index.bounds[cell], index.bounds[cell + 1]):
                    hits[index.people[row]] += direction * index.votes[row]


@inlined
def _apply_tree(index: CellIndex, nodes: Records, word: int) -> np.uint64:
    """Return which of one word's cells a tree allows."""
    allowed = NO_CELLS
    index.waiting_rows[0] = ROOT
    index.waiting_cells[0] = index.word_cells[word]
    waiting_count = 1
    while waiting_count:
        waiting_count -= 1
        node = nodes[index.waiting_rows[waiting_count]]
        cells = index.waiting_cells[waiting_count]
        if node.attribute == LEAF:
            if node.guess:
                allowed |= cells
            continue
        for row in range(node.first_child, node.end_child):
            child_cells = cells & index.slot_cells[word, node.first_slot + row - node.first_child]
            if child_cells != NO_CELLS:
                index.waiting_rows[waiting_count] = row
                index.waiting_cells[waiting_count] = child_cells
                waiting_count += 1
    return allowed
