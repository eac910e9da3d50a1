"""What merging each pair of groups would cost, kept up to date as groups merge.

A tree's hits are the decisions of its own people that it gets right. Merging groups a and b loses accuracy:

    loss(a, b) = (hits(a) + hits(b) - hits(a and b together)) / (rows(a) + rows(b))
"""

from copy import deepcopy
from typing import NamedTuple, Self

import numpy as np

from recommender.base.arrays import Ints
from recommender.c45.compiled.building import NodeTable
from recommender.c45.compiled.flat_arrays import ROOT, Indices, Longs, Records, TrainingSet
from recommender.c45.compiled.jit import compiled, inlined
from recommender.c45.compiled.search import fill_node_table
from recommender.data.decisions import Decisions
from recommender.learners.grouping import NO_GROUP, PersonRows, prepare_for_c45

# A group that nobody is in, not even those in NO_GROUP. Joining it with another measures that other alone.
EMPTY_GROUP = NO_GROUP - 1
ADD = 1
REMOVE = -1


class TreeMeasures(NamedTuple):
    """Both arrays have an entry for each tree."""

    hits: Longs
    sizes: Longs  # In nodes.


class Joinings(NamedTuple):
    """Tree t is to be built for `shared_people` together with people[starts[t]:ends[t]]."""

    shared_people: Ints
    people: Ints
    starts: Longs
    ends: Longs


class GroupTrees:
    """Builds trees for groups of people, only to measure them."""

    def __init__(self, data: Decisions, confidence: float) -> None:
        self.data = data
        self.training = prepare_for_c45(data, confidence)
        self._rows = PersonRows.of(data)
        self._table = NodeTable()
        # Scratch space, with an entry for each cell.
        self._weights = np.empty(len(self.training.slots), dtype=np.int64)

    def measure_alone(self, group_of_person: Ints, group_count: int) -> TreeMeasures:
        """Measure each group's own tree."""
        return self.measure_joined(group_of_person, EMPTY_GROUP, np.arange(group_count, dtype=np.int32))

    def measure_joined(self, group_of_person: Ints, group: int, others: Ints) -> TreeMeasures:
        """Measure the tree of one group joined with each of the others in turn."""
        # Sorted by group, each group's people are a range.
        people = np.argsort(group_of_person, kind="stable").astype(np.int32)
        sorted_groups = group_of_person[people]
        shared_people = people[sorted_groups == group]
        starts = np.searchsorted(sorted_groups, others, side="left")
        ends = np.searchsorted(sorted_groups, others, side="right")
        measures = TreeMeasures(hits=np.empty(len(others), dtype=np.int64), sizes=np.empty(len(others), dtype=np.int64))
        joinings = Joinings(shared_people, people, starts, ends)
        self._table.fill(_measure_joined, self.training, self._rows, joinings, self._weights, measures)
        return measures


class MergeCosts:
    """Groups in the course of merging. Only a group that has been admitted can merge."""

    def __init__(self, trees: GroupTrees, group_of_person: Ints, slots: int) -> None:
        """`slots` is above every group's number. A slot is empty if its group has no people, or has merged away."""
        self._trees = trees
        self.group_of_person = group_of_person
        is_placed = group_of_person != NO_GROUP
        rows_of_person = np.diff(trees.data.bounds)

        # Shape (slots,).
        self._rows = np.bincount(group_of_person[is_placed], weights=rows_of_person[is_placed], minlength=slots)
        self._hits = trees.measure_alone(group_of_person, slots).hits
        self._is_admitted = np.zeros(slots, dtype=bool)
        # Shape (slots, slots), and symmetric. The loss is infinite for a pair that cannot merge.
        self._loss = np.full((slots, slots), np.inf)
        self._joined_hits = np.zeros((slots, slots), dtype=np.int32)
        self._joined_sizes = np.zeros((slots, slots), dtype=np.int32)

    @property
    def group_count(self) -> int:
        return int((self._rows > 0).sum())

    @property
    def total_hits(self) -> int:
        return int(self._hits.sum())

    @property
    def has_pair_to_merge(self) -> bool:
        return bool(self._is_admitted.sum() >= 2)

    def copy(self) -> Self:
        """Copy the state of merging. The copy shares the data."""
        return deepcopy(self, memo={id(self._trees): self._trees})

    def admit(self, group: int) -> None:
        """Let a group merge, by working out its cost with every group that was admitted before."""
        others = np.flatnonzero(self._is_admitted).astype(np.int32)
        joined = self._trees.measure_joined(self.group_of_person, group, others)
        lost_hits = self._hits[group] + self._hits[others] - joined.hits
        loss = lost_hits / (self._rows[group] + self._rows[others])
        for pairs in ((group, others), (others, group)):
            self._loss[pairs] = loss
            self._joined_hits[pairs] = joined.hits
            self._joined_sizes[pairs] = joined.sizes
        self._is_admitted[group] = True

    def admit_remaining(self) -> None:
        is_waiting = (self._rows > 0) & ~self._is_admitted
        for group in np.flatnonzero(is_waiting).tolist():
            self.admit(group)

    def merge_cheapest(self, tie_ranks: Longs) -> None:
        """Merge the pair of the least loss. A tie goes to the smaller tree, and then to the groups of lower rank."""
        # The table is read in full only once, since that is the costly part of a merge among many groups.
        least_losses = self._loss.min(axis=1)
        tied_groups = np.flatnonzero(least_losses == least_losses.min())
        positions, seconds = np.nonzero(self._loss[tied_groups] == least_losses.min())
        firsts = tied_groups[positions]
        # lexsort sorts by its last key first.
        best = np.lexsort((tie_ranks[seconds], tie_ranks[firsts], self._joined_sizes[firsts, seconds]))[0]
        kept = int(firsts[best])
        absorbed = int(seconds[best])

        self.group_of_person[self.group_of_person == absorbed] = kept
        self._rows[kept] += self._rows[absorbed]
        self._hits[kept] = self._joined_hits[kept, absorbed]

        self._rows[absorbed] = 0
        self._hits[absorbed] = 0
        self._loss[absorbed, :] = np.inf
        self._loss[:, absorbed] = np.inf
        self._is_admitted[absorbed] = False

        # The merged group's costs are all out of date.
        self._is_admitted[kept] = False
        self.admit(kept)


@compiled
def _measure_joined(
    training: TrainingSet,
    rows: PersonRows,
    joinings: Joinings,
    weights: Longs,
    measures: TreeMeasures,
    nodes: Records,
) -> None:
    """Write the hits and the size of each joining's tree."""
    cells = training.cells
    for cell in range(len(weights)):
        weights[cell] = 0
    shared_cell_count = _change_weights(rows, joinings.shared_people, ADD, weights, cells, 0)
    for tree in range(len(joinings.starts)):
        joining = joinings.people[joinings.starts[tree] : joinings.ends[tree]]
        cell_count = _change_weights(rows, joining, ADD, weights, cells, shared_cell_count)
        fill_node_table(training, weights, cell_count, nodes)
        measures.hits[tree] = nodes[ROOT].hits
        measures.sizes[tree] = nodes[ROOT].size
        _change_weights(rows, joining, REMOVE, weights, cells, cell_count)


@inlined
def _change_weights(rows: PersonRows, people: Ints, sign: int, weights: Longs, cells: Indices, cell_count: int) -> int:
    """Add or remove people's decisions. A cell that was empty is appended to `cells`, whose new length is returned."""
    for position in range(len(people)):
        person = people[position]
        for row in range(rows.bounds[person], rows.bounds[person + 1]):
            cell = rows.cells[row]
            if weights[cell] == 0:
                cells[cell_count] = cell
                cell_count += 1
            weights[cell] += sign * rows.weights[row]
    return cell_count
