import numpy as np
import pytest

from recommender.c45.compiled.building import build_tree
from recommender.data.decisions import Decisions
from recommender.learners.fit_clustering import Groups
from recommender.learners.grouping import NO_GROUP, prepare_for_c45
from recommender.learners.merge_costs import GroupTrees
from tests.recommender.c45.test_builders_agree import simulate_cases

PEOPLE = 30
GROUPS = 3


@pytest.mark.parametrize("level_counts", [[3], [8, 8], [5, 4, 6, 3]])
def test_after_any_moves_the_hits_are_those_of_each_groups_own_tree(level_counts):
    codes, allowed = simulate_cases(0, level_counts, case_count=PEOPLE * 40)
    factors = {f"f{column}": list("abcdefgh"[:count]) for column, count in enumerate(level_counts)}
    person = np.repeat(np.arange(PEOPLE, dtype=np.int32), 40)
    data = Decisions(factors, [str(number) for number in range(PEOPLE)], person, codes, allowed)
    _scenarios, cell_of_row = data.distinct

    groups = Groups(data, 0.25, GROUPS)
    random = np.random.default_rng(0)
    for _move in range(10):
        group_of_person = random.integers(NO_GROUP, random.integers(1, GROUPS + 1), PEOPLE, dtype=np.int32)
        groups.regroup(group_of_person)
        measures = GroupTrees(data, 0.25).measure_alone(group_of_person, GROUPS)
        for group in range(GROUPS):
            rows = group_of_person[person] == group
            tree = build_tree(prepare_for_c45(data, 0.25), cell_of_row[rows], allowed[rows])
            is_right = tree.predict(codes) == allowed
            assert groups.trees.hits[group].tolist() == np.bincount(person, is_right).tolist()
            assert (measures.hits[group], measures.sizes[group]) == (is_right[rows].sum(), tree.size)
