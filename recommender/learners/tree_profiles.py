"""Give each group of people a decision tree, and turn the trees into profiles.

This is the learner of every method whose row in the table names a `grouper`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name

import numpy as np

from recommender.base.arrays import Flags
from recommender.base.progress import Progress, ignore_progress
from recommender.c45.compiled.building import build_tree
from recommender.c45.compiled.flat_arrays import TrainingSet
from recommender.c45.nodes import Node, extract_allow_rules
from recommender.data.decisions import Decisions
from recommender.domain.profiles import Profile
from recommender.learners.grouping import Grouping, RatingClusters, prepare_for_c45
from recommender.learners.joint_tree import split_joint_tree
from recommender.learners.recipes import Recipe
from recommender.models.attitude_model import AttitudeModel
from recommender.models.profile_model import ProfileModel, build_group_profiles

OPTIMISTIC_FOLDS = 10

Grouper = Callable[[Decisions, Recipe, Progress], Grouping]


def learn_tree_profiles(data: Decisions, recipe: Recipe, progress: Progress) -> ProfileModel:
    return TreeProfileLearner(data, recipe, progress).build_model()


@dataclass(frozen=True)
class TreeProfileLearner:
    """Groups people by the recipe's method, and builds trees for those groups."""

    data: Decisions
    recipe: Recipe
    progress: Progress = ignore_progress

    def build_model(self) -> ProfileModel:
        """Return a profile for each group. Groups whose trees agree on every scenario in the data share one."""
        trees = self._build_trees(np.ones(len(self.data), dtype=bool))

        # Groups that agree keep the rules of the first, which should be the one with the smallest tree.
        smallest_first = sorted(trees, key=lambda group: trees[group].size)
        rules = {group: extract_allow_rules(trees[group], self.data.factors) for group in smallest_first}
        profiles, groups_of_profile = build_group_profiles(self.data, self._grouping.group_of_person, rules)
        profile_trees = [trees[groups[0]] for groups in groups_of_profile]

        if clusters := self._grouping.rating_clusters:
            return self._build_attitude_model(profiles, profile_trees, groups_of_profile, clusters)
        return ProfileModel(self.data.factors, profiles, trees=profile_trees)

    def measure_optimistic_accuracy(self) -> float:
        """Return the dissertation's measure, which cross-validates the trees but forms the groups from all decisions.

        It overstates the accuracy for new people, because a scored decision helped to choose its person's group.
        """
        data = self.data
        fold_of_row = np.random.default_rng(self.recipe.seed).permutation(len(data)) % OPTIMISTIC_FOLDS
        hits = 0
        for fold in range(OPTIMISTIC_FOLDS):
            for group, tree in self._build_trees(fold_of_row != fold).items():
                test_rows = self._rows_by_group[group] & (fold_of_row == fold)
                hits += (tree.predict(data.codes[test_rows]) == data.allowed[test_rows]).sum()
        return hits / len(data)

    @cached_property
    def _grouping(self) -> Grouping:
        grouper: Grouper = resolve_name(self.recipe.definition.grouper)
        # The model and its optimistic accuracy need the same groups, and finding them is the costly part.
        return self.data.compute_once(self.recipe, lambda: grouper(self.data, self.recipe, self.progress))

    @cached_property
    def _rows_by_group(self) -> dict[int, Flags]:
        group_of_person = self._grouping.group_of_person
        group_of_row = group_of_person[self.data.person]
        return {group: group_of_row == group for group in np.unique(group_of_person).tolist()}

    @cached_property
    def _training_set(self) -> TrainingSet:
        return prepare_for_c45(self.data, self.recipe.confidence)

    def _build_trees(self, rows: Flags) -> dict[int, Node]:
        """Build each group's tree from these rows of the data."""
        if self._grouping.has_joint_tree:
            return split_joint_tree(self.data, self._grouping.group_of_person, rows, self.recipe.confidence)
        return {group: self._build_tree(rows & group_rows) for group, group_rows in self._rows_by_group.items()}

    def _build_tree(self, rows: Flags) -> Node:
        if self._grouping.build_tree:
            return self._grouping.build_tree(rows)
        _scenarios, scenario_of_row = self.data.distinct
        return build_tree(self._training_set, scenario_of_row[rows], self.data.allowed[rows])

    def _build_attitude_model(
        self, profiles: list[Profile], trees: list[Node], groups_of_profile: list[list[int]], clusters: RatingClusters
    ) -> AttitudeModel:
        """Groups that share a profile each keep their own centre, so that any of them leads a new person to it."""
        profile_of_group = {}
        for position, groups in enumerate(groups_of_profile):
            for group in groups:
                profile_of_group[group] = position
        centres = clusters.centres[list(profile_of_group)]
        profile_of_centre = list(profile_of_group.values())
        ratings = list(self.data.ratings)
        return AttitudeModel(
            self.data.factors, profiles, ratings, clusters.spreads, centres, profile_of_centre, trees=trees
        )
