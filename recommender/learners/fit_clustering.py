"""The method `fit`: clustering by how well each group's tree fits a person (He's dissertation, section 5.5.6).

It works like k-means, with a decision tree in place of a centre:

1. Deal people into random groups, and build a tree for each.
2. Move each person to the group whose tree gets most of their decisions right (has the most hits).
3. Rebuild the trees, and go back to step 2 until nobody moves.

That ends in a local optimum, so it is run from many random starts.
"""

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.base.progress import Progress
from recommender.c45.compiled.building import NodeTable, build_from_weights
from recommender.c45.compiled.flat_arrays import Longs
from recommender.c45.compiled.jit import compiled
from recommender.data.decisions import Decisions
from recommender.learners.grouping import NO_GROUP, Grouping, PersonRows, prepare_for_c45, put_in_one_group
from recommender.learners.recipes import Recipe
from recommender.learners.tree_hits import TreeHits

MAX_ROUNDS = 50
MAX_DRAWS = 20


class Groups:
    """People in groups, and a tree for each group."""

    def __init__(self, data: Decisions, confidence: float, count: int) -> None:
        """At first nobody is in a group."""
        self._training = prepare_for_c45(data, confidence)
        self._rows = PersonRows.of(data)
        self._table = NodeTable()
        # (groups, cells): the decisions of each group's people.
        self._weights = np.zeros((count, len(self._training.slots)), dtype=np.int64)
        self.group_of_person = np.full(len(data.participants), NO_GROUP, dtype=np.int32)
        self.trees = TreeHits(data, self._training, count)

    def regroup(self, group_of_person: Ints) -> None:
        """Move people to these groups, and rebuild the trees whose people have changed."""
        has_changed = np.zeros(len(self._weights), dtype=bool)
        _move_people(self._rows, self.group_of_person, group_of_person, self._weights, has_changed)
        self.group_of_person = group_of_person
        for group in has_changed.nonzero()[0].tolist():
            self._table.fill(build_from_weights, self._training, self._weights[group])
            self.trees.replace_tree(group, self._table.nodes)


def group_by_fit(data: Decisions, recipe: Recipe, progress: Progress) -> Grouping:
    """Return the groups of the start whose trees get the most decisions right."""
    group_count = min(recipe.profiles, len(data.participants))
    best_groups = put_in_one_group(data)
    if group_count == 1:
        return Grouping(best_groups)

    groups = Groups(data, recipe.confidence, group_count)
    start_seeds = np.random.SeedSequence(recipe.seed).generate_state(recipe.starts)
    random = np.random.RandomState()
    best_hits = -1
    for done, start_seed in enumerate(start_seeds, start=1):
        random.seed(start_seed)
        _draw_first_groups(groups, random)
        group_of_person, hits = _improve_groups(groups)
        if hits > best_hits:
            best_groups = group_of_person
            best_hits = hits
        progress(done / recipe.starts)
    return Grouping(best_groups)


def _draw_first_groups(groups: Groups, random: np.random.RandomState) -> None:
    """Deal people into random groups, and deal again until no two groups have the same tree."""
    group_count, people = groups.trees.hits.shape
    for draw in range(MAX_DRAWS):
        # Large random groups all learn the same tree, so each new draw deals out half as many people.
        dealt = max(group_count, people >> draw)
        shuffled = random.permutation(people)
        group_of_person = np.full(people, NO_GROUP, dtype=np.int32)
        group_of_person[shuffled[:dealt]] = np.arange(dealt) % group_count
        groups.regroup(group_of_person)
        if len({cells.tobytes() for cells in groups.trees.allowed_cells}) == group_count:
            return


def _improve_groups(groups: Groups) -> tuple[Ints, int]:
    """Move people and rebuild trees in turn. Return each person's group in the best round, and that round's hits."""
    everyone = np.arange(len(groups.group_of_person))
    best_groups = groups.group_of_person
    best_hits = -1
    earlier_rounds = set()
    for _round in range(MAX_ROUNDS):
        group_of_person = groups.group_of_person.copy()
        _choose_best_trees(groups.trees.hits, group_of_person)
        # Nobody moved, or the search is going in circles.
        if group_of_person.tobytes() in earlier_rounds:
            break
        earlier_rounds.add(group_of_person.tobytes())
        groups.regroup(group_of_person)

        # A pruned tree need not fit its people better than the one before it, so the last round may not be the best.
        hits = int(groups.trees.hits[group_of_person, everyone].sum())
        if hits > best_hits:
            best_groups = group_of_person
            best_hits = hits
    return best_groups, best_hits


@compiled
def _choose_best_trees(hits: Ints, group_of_person: Ints) -> None:
    """Write the group whose tree has the most hits for each person. On a tie, a person stays where they are."""
    for person in range(len(group_of_person)):
        best = max(group_of_person[person], 0)  # Someone in no group starts from the first.
        for group in range(len(hits)):
            if hits[group, person] > hits[best, person]:
                best = group
        group_of_person[person] = best


@compiled
def _move_people(rows: PersonRows, old_groups: Ints, new_groups: Ints, weights: Longs, has_changed: Flags) -> None:
    """Take the decisions of those who move out of one group's weights and into another's, and mark both groups."""
    for person in range(len(old_groups)):
        old_group = old_groups[person]
        new_group = new_groups[person]
        if old_group == new_group:
            continue
        own_rows = range(rows.bounds[person], rows.bounds[person + 1])
        if old_group != NO_GROUP:
            has_changed[old_group] = True
            for row in own_rows:
                weights[old_group, rows.cells[row]] -= rows.weights[row]
        if new_group != NO_GROUP:
            has_changed[new_group] = True
            for row in own_rows:
                weights[new_group, rows.cells[row]] += rows.weights[row]
