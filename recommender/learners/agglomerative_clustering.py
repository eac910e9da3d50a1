"""The method `agglomerative`: bottom-up clustering of people's trees (He's dissertation, section 5.5.5).

Each person starts with a tree of their own. Those whose tree denies all form one group, and those whose tree allows all
another. Among the rest, the pair that loses least accuracy is merged, again and again. Ties are common, so each start
breaks them in another random order.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Ints
from recommender.base.progress import Progress, scale_progress
from recommender.c45.compiled.building import build_tree
from recommender.c45.compiled.flat_arrays import Longs
from recommender.data.decisions import Decisions
from recommender.learners.grouping import NO_GROUP, Grouping, prepare_for_c45, put_in_one_group
from recommender.learners.merge_costs import GroupTrees, MergeCosts
from recommender.learners.recipes import MAX_PROFILES, Recipe
from recommender.learners.sample_sizes import MAX_MERGED_PEOPLE, MAX_MERGED_ROWS

DENY_ALL_GROUP = 0
ALLOW_ALL_GROUP = 1
FIRST_MIXED_GROUP = 2


class Stage(NamedTuple):
    """The groups at one point of merging."""

    group_count: int
    hits: int
    group_of_person: Ints


def group_by_merging(data: Decisions, recipe: Recipe, progress: Progress) -> Grouping:
    wanted = min(recipe.profiles, len(data.participants))
    if wanted == 1:
        return Grouping(put_in_one_group(data))
    # Merging passes through every number of groups, so recipes that differ only in that number share the work.
    shared_work = ("merging", recipe.confidence, recipe.starts, recipe.seed)
    groups_by_count = data.compute_once(shared_work, lambda: _merge_to_every_count(data, recipe, progress))
    most_groups = max(groups_by_count)
    return Grouping(_place_the_rest(data, recipe.confidence, groups_by_count[min(wanted, most_groups)]))


def _merge_to_every_count(data: Decisions, recipe: Recipe, progress: Progress) -> dict[int, Ints]:
    """For each number of groups up to MAX_PROFILES, return the groups of the start with the most hits."""
    trees = GroupTrees(data, recipe.confidence)
    random = np.random.default_rng(recipe.seed)
    group_of_person = _form_first_groups(trees, random)
    slots = max(int(group_of_person.max()) + 1, FIRST_MIXED_GROUP)
    first_costs = MergeCosts(trees, group_of_person, slots)
    for group in range(FIRST_MIXED_GROUP, slots):
        first_costs.admit(group)

    best_by_count: dict[int, Stage] = {}
    for start in range(recipe.starts):
        tie_ranks = random.permutation(slots)
        start_progress = scale_progress(progress, start / recipe.starts, 1 / recipe.starts)
        for stage in _merge_down_to_one(first_costs.copy(), tie_ranks, start_progress):
            best = best_by_count.get(stage.group_count)
            if best is None or stage.hits > best.hits:
                best_by_count[stage.group_count] = stage
    return {count: stage.group_of_person for count, stage in best_by_count.items()}


def _form_first_groups(trees: GroupTrees, random: np.random.Generator) -> Ints:
    """Return each person's first group. Someone whose tree both allows and denies (a mixed one) stands alone.

    Such a person who is not in the sample has NO_GROUP.
    """
    data = trees.data
    people = len(data.participants)
    rows_of_person = np.diff(data.bounds)
    mostly_allows = 2 * np.bincount(data.person, weights=data.allowed) > rows_of_person
    group_of_person = np.where(mostly_allows, ALLOW_ALL_GROUP, DENY_ALL_GROUP).astype(np.int32)

    is_mixed = trees.measure_alone(np.arange(people, dtype=np.int32), people).sizes > 1
    group_of_person[is_mixed] = NO_GROUP

    sample = random.permutation(np.flatnonzero(is_mixed))[:MAX_MERGED_PEOPLE]
    within_row_limit = int((np.cumsum(rows_of_person[sample]) <= MAX_MERGED_ROWS).sum())
    # However many rows they have, enough people stay for any number of profiles.
    sample = sample[: max(within_row_limit, MAX_PROFILES)]
    group_of_person[sample] = FIRST_MIXED_GROUP + np.arange(len(sample))
    return group_of_person


def _merge_down_to_one(costs: MergeCosts, tie_ranks: Longs, progress: Progress) -> Iterator[Stage]:
    """Merge until one group is left, and yield each stage that has few enough groups to be profiles."""
    first_count = costs.group_count
    while True:
        if costs.group_count <= MAX_PROFILES:
            yield Stage(costs.group_count, costs.total_hits, costs.group_of_person.copy())
        if costs.group_count == 1:
            return
        # Those who deny all and those who allow all take part only when no other pair is left.
        if not costs.has_pair_to_merge:
            costs.admit_remaining()
        costs.merge_cheapest(tie_ranks)
        progress(1 - costs.group_count / first_count)


def _place_the_rest(data: Decisions, confidence: float, group_of_person: Ints) -> Ints:
    """Put each person who was not in the sample into the group whose tree fits them best."""
    is_unplaced = group_of_person == NO_GROUP
    if not is_unplaced.any():
        return group_of_person
    training = prepare_for_c45(data, confidence)
    scenarios, scenario_of_row = data.distinct
    groups = np.unique(group_of_person[~is_unplaced])
    hits = []  # (groups, people)
    for group in groups:
        rows = group_of_person[data.person] == group
        tree = build_tree(training, scenario_of_row[rows], data.allowed[rows])
        is_right = tree.predict(scenarios)[scenario_of_row] == data.allowed
        hits.append(np.bincount(data.person, weights=is_right))
    best_group = groups[np.argmax(hits, axis=0)]
    return np.where(is_unplaced, best_group, group_of_person)
