import numpy as np
import pandas as pd

from recommender import C45Classifier, learn
from recommender.c45.nodes import Node
from recommender.learners.joint_tree import follow_level, split_joint_tree
from tests.samples import FACTORS, as_data, planted_rows

TIME = 0
GROUP = 1


def test_each_groups_tree_predicts_as_j48_does_with_the_group_as_a_column():
    data = as_data(planted_rows())
    # These groups are mixed, so they matter only in parts of the tree. Their numbers have a gap.
    group_of_person = np.array([0, 0, 5, 0, 5, 5, 2], dtype=np.int32)[np.arange(len(data.participants)) % 7]
    group_of_person[::3] = 2
    group_of_row = group_of_person[data.person]
    table = pd.DataFrame(data.codes).assign(group=group_of_row).astype(str).rename(columns=str)
    expected = C45Classifier().fit(table, data.allowed).predict(table)

    trees = split_joint_tree(data, group_of_person, np.ones(len(data), dtype=bool), confidence=0.25)
    assert list(trees) == [0, 2, 5]
    for group, tree in trees.items():
        rows = group_of_row == group
        assert tree.predict(data.codes[rows]).tolist() == expected[rows].tolist()


def test_a_test_that_matters_only_to_another_group_is_dropped():
    by_group = Node(9, 7, False, GROUP, (Node(8, 0, False), Node(1, 7, True)))
    tree = Node(25, 7, False, TIME, (by_group, Node(16, 0, False)))
    assert follow_level(tree, GROUP, 0) == Node(24, 0, False)
    assert follow_level(tree, GROUP, 1) == Node(17, 7, False, TIME, (Node(1, 7, True), Node(16, 0, False)))


def test_a_cluster_of_attitude_learns_from_the_others_about_scenarios_that_it_never_met():
    rows = []
    for row in planted_rows(people=30):
        is_worried = row["participant"].endswith("0")
        if not (is_worried and row["time"] == "day"):
            rows.append(row | {"decision": "allow" if row["time"] == "day" else "deny", "worry": 7 * is_worried})
    [profile] = learn(as_data(rows, list(FACTORS), ratings=["worry"]), "attitude", profiles=2).profiles
    assert profile.rules == [{"time": ["day"]}]
