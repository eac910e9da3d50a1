from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.participation.scenario_design import Designer
from tests.samples import grid_domain
from tests.surveys.samples import SMALL


def choose_for_people(definition, people):
    designer = Designer(definition)
    random = np.random.default_rng(0)
    seen = designer.empty_tally()
    for _ in range(people):
        draws = designer.choose_draws({}, seen, random)
        yield np.array(draws)
        seen += designer.tally(draws)


def assert_balanced_within(definition, codes):
    assert len({tuple(row) for row in codes}) == definition.scenario_count
    for factor, column in zip(definition.domain.factors, codes.T, strict=True):
        assert np.ptp(np.bincount(column, minlength=len(factor.levels))) <= 1
    assert all((earlier != later).sum() >= 2 for earlier, later in pairwise(codes))


@pytest.mark.parametrize("key", ["household", "public"])
def test_templates_are_balanced_within_and_between_people(key):
    definition = authoring.read_template(key)
    everyone = list(choose_for_people(definition, 100))
    for codes in everyone:
        assert_balanced_within(definition, codes)
    rows = np.concatenate(everyone)
    sizes = [len(factor.levels) for factor in definition.domain.factors]
    assert all(np.ptp(np.bincount(column)) <= 2 for column in rows.T)
    for first, second in combinations(range(len(sizes)), 2):
        pair_codes = rows[:, first] * sizes[second] + rows[:, second]
        pairs = np.bincount(pair_codes, minlength=sizes[first] * sizes[second])
        # Left to chance, the spread would be the root of the mean.
        assert pairs.std() < 0.4 * np.sqrt(pairs.mean())


@settings(max_examples=20)
@given(st.lists(st.integers(3, 6), min_size=3, max_size=5), st.integers(2, 12))
def test_any_grid_is_balanced_and_never_shows_what_is_impossible(sizes, count):
    changes = {"domain": grid_domain(sizes).plain(), "impossible": [{"f0": ["l0"], "f1": ["l0", "l1"]}]}
    definition = Definition.read(SMALL | changes | {"pages": [SMALL["pages"][0] | {"count": count}]})
    for codes in choose_for_people(definition, 3):
        assert_balanced_within(definition, codes)
        assert not ((codes[:, 0] == 0) & (codes[:, 1] < 2)).any()
