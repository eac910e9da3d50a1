"""The compiled and the general builder must give the same tree wherever both apply."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recommender.c45.compiled.building import FIRST_TABLE_ROWS, build_tree
from recommender.c45.compiled.error_estimates import prepare_confidence
from recommender.c45.compiled.flat_arrays import prepare_training_set
from recommender.c45.general.growing import Grower
from recommender.c45.general.pruning import collapse, prune
from recommender.c45.general.trees import Cases


def simulate_cases(seed, value_counts, case_count):
    """Values are unevenly common and attributes interact, which leads to deep trees with empty branches."""
    random = np.random.default_rng(seed)
    columns = []
    for value_count in value_counts:
        frequencies = random.dirichlet(np.ones(value_count))
        columns.append(random.choice(value_count, case_count, p=frequencies))

    log_odds = np.zeros(case_count)
    for attribute, column in enumerate(columns):
        pair_effects = random.normal(0, 1.5, (value_counts[attribute], value_counts[attribute - 1]))
        log_odds += pair_effects[column, columns[attribute - 1]]
    allowed = log_odds + random.logistic(size=case_count) > 0
    return np.column_stack(columns).astype(np.int32), allowed


def describe_compiled(node):
    return [node.denials, node.allowances], node.factor, [describe_compiled(child) for child in node.children]


def describe_general(tree):
    attribute = tree.split.attribute if tree.split else None
    return tree.counts.tolist(), attribute, [describe_general(child) for child in tree.children]


# Subtree raising is too rare to leave to chance. It changes the tree in each of these examples.
@example(seed=7, value_counts=[2, 3, 2, 3, 2], case_count=150, confidence=0.25, min_leaf=2)
@example(seed=8, value_counts=[2, 3, 2, 3, 2], case_count=150, confidence=0.25, min_leaf=2)
@example(seed=33, value_counts=[2, 3, 2, 3, 2], case_count=150, confidence=0.25, min_leaf=2)
@example(seed=47, value_counts=[2, 3, 2, 3, 2], case_count=150, confidence=0.25, min_leaf=2)
# In these, a subtree is removed only by collapsing.
@example(seed=58, value_counts=[2, 2, 3, 2], case_count=150, confidence=0.001, min_leaf=2)
@example(seed=72, value_counts=[2, 2, 3, 2], case_count=150, confidence=0.001, min_leaf=2)
@settings(max_examples=150)
@given(
    seed=st.integers(0, 2**32),
    value_counts=st.lists(st.integers(1, 7), min_size=1, max_size=5),
    case_count=st.sampled_from([1, 4, 9, 15, 22, 60, 150, 300]),
    confidence=st.sampled_from([1e-7, 0.001, 0.01, 0.1, 0.25, 0.5]),
    min_leaf=st.integers(1, 4),
)
def test_both_builders_give_the_same_splits_and_counts(seed, value_counts, case_count, confidence, min_leaf):
    values, allowed = simulate_cases(seed, value_counts, case_count)
    build_both(values, allowed, value_counts, confidence, min_leaf)


def test_an_error_that_is_saved_only_in_a_pruned_part_still_prevents_collapsing():
    common = [[0, case % 3] for case in range(300)]
    rare = [[1, 0], [1, 0], [1, 1], [1, 1], [1, 2]]
    allowed = np.arange(305) == 304
    tree = build_both(np.array(common + rare), allowed, [2, 3], confidence=0.001)
    assert [child.is_leaf for child in tree.children] == [True, True]


def test_a_tree_that_outgrows_the_table_of_nodes_is_built_again():
    values = np.repeat(np.arange(FIRST_TABLE_ROWS + 10), 4)[:, None]
    tree = build_both(values, values[:, 0] % 2 == 0, [FIRST_TABLE_ROWS + 10], confidence=0.25)
    assert tree.size > FIRST_TABLE_ROWS


def build_both(values, allowed, value_counts, confidence, min_leaf=2):
    """Check that both builders give the same tree, and return it."""
    case_count = len(values)
    cell_values, cell_of_case = np.unique(values, axis=0, return_inverse=True)
    training = prepare_training_set(cell_values, value_counts, case_count, confidence, min_leaf)
    compiled = build_tree(training, cell_of_case.reshape(-1), allowed)

    cases = Cases(values.astype(float), allowed.astype(np.int32), np.ones(case_count))
    grown = Grower(cases, value_counts, class_count=2, min_leaf=min_leaf).grow(cases)
    general = prune(collapse(grown), cases, prepare_confidence(confidence))

    assert describe_compiled(compiled) == describe_general(general)
    return compiled
