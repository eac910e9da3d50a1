import doctest
import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.base.errors import InputError
from recommender.domain import regions
from recommender.domain.box_index import BoxIndex, list_numbers
from recommender.domain.regions import EditedRegion, Region
from tests.recommender.domain.small_domains import list_members
from tests.samples import any_allows, grid_domain, rules_in, scenarios_of

DOMAIN = grid_domain([3, 4, 2, 3])
SCENARIOS = scenarios_of(DOMAIN)
RULES = st.lists(rules_in(DOMAIN), max_size=5)


def members(region):
    return list_members(DOMAIN, region)


def test_the_example_in_the_docstring_is_right():
    results = doctest.testmod(regions)
    assert results.attempted > 0
    assert results.failed == 0


@given(RULES)
def test_a_region_holds_what_any_rule_allows(rules):
    expected = {tuple(scenario.values()) for scenario in SCENARIOS if any_allows(rules, scenario)}
    region = DOMAIN.region(rules)
    assert members(region) == expected
    assert members(region.merged()) == expected
    assert region.levels(1) == {levels[1] for levels in expected}


@given(RULES, RULES)
def test_regions_combine_as_sets_do(left_rules, right_rules):
    left = DOMAIN.region(left_rules)
    right = DOMAIN.region(right_rules)
    left_set = members(left)
    right_set = members(right)
    assert members(left & right) == left_set & right_set
    assert members(left | right) == left_set | right_set
    assert members(left - right) == left_set - right_set
    assert (left <= right) == (left_set <= right_set)
    assert (left == right) == (left_set == right_set)

    overlapping_boxes = tuple(map(DOMAIN.box, right_rules))
    assert members(left - Region(overlapping_boxes)) == left_set - right_set


@given(RULES, st.lists(st.tuples(rules_in(DOMAIN), st.booleans()), max_size=8))
def test_each_edit_overrides_those_before_it(rules, edits):
    expected = members(DOMAIN.region(rules))
    for rule, adds in edits:
        if adds:
            expected |= members(DOMAIN.region([rule]))
        else:
            expected -= members(DOMAIN.region([rule]))
    boxes = [(DOMAIN.box(rule), adds) for rule, adds in edits]
    assert members(EditedRegion(DOMAIN.region(rules), boxes).within(DOMAIN.full_box)) == expected


def test_single_scenarios_that_fill_a_box_merge_into_it():
    cells = Region(tuple(map(DOMAIN.cell, SCENARIOS)))
    assert cells.merged().boxes == (DOMAIN.full_box,)


def test_everything_but_one_scenario_takes_a_box_for_each_factor():
    domain = grid_domain([10] * 10)
    hole = Region((domain.cell(dict.fromkeys(domain.keys, "l0")),))
    assert len((domain.existing - hole).boxes) == 10


def test_a_result_with_too_many_boxes_is_refused(monkeypatch):
    monkeypatch.setattr(regions, "MAX_BOXES", 3)
    rules = [{"f1": [level]} for level in DOMAIN.factor("f1").keys]
    assert len(DOMAIN.region(rules[:3]).boxes) == 3
    with pytest.raises(InputError, match="more than 3 rules"):
        DOMAIN.region(rules)


def test_a_subtraction_that_would_take_exponential_time_is_refused(monkeypatch):
    monkeypatch.setattr(regions, "MAX_CUTS", 2000)
    domain = grid_domain([2] * 40)
    chance = random.Random(0)
    boxes = []
    for _ in range(600):
        path = {key: chance.choice(["l0", "l1"]) for key in chance.sample(domain.keys, 4)}
        boxes.append(domain.cell(path))
    with pytest.raises(InputError, match="would need more than"):
        domain.existing - Region(tuple(boxes))


@given(RULES, rules_in(DOMAIN))
def test_the_index_selects_the_boxes_that_a_comparison_with_each_would(rules, rule):
    boxes = DOMAIN.read_boxes(rules)
    box = DOMAIN.box(rule)
    own = members(Region((box,)))
    theirs = [members(Region((other,))) for other in boxes]
    index = BoxIndex(boxes)
    for select, is_wanted in [
        (index.select_overlapping, own.intersection),
        (index.select_around, own.issubset),
        (index.select_inside, own.issuperset),
    ]:
        expected = [number for number, scenarios in enumerate(theirs) if is_wanted(scenarios)]
        assert list(list_numbers(select(box, index.all_boxes))) == expected


@given(RULES, st.lists(st.tuples(rules_in(DOMAIN), st.booleans()), max_size=5), rules_in(DOMAIN))
def test_a_part_of_an_edited_region_is_that_part_of_the_whole(rules, edits, rule):
    edited = EditedRegion(DOMAIN.region(rules), [(DOMAIN.box(levels), adds) for levels, adds in edits])
    whole = members(edited.within(DOMAIN.full_box))
    box = DOMAIN.box(rule)
    part = whole & members(Region((box,)))
    assert members(edited.within(box)) == part
    assert edited.overlaps(box) == bool(part)
    assert {levels for levels in product(*DOMAIN.full_box) if levels in edited} == whole
    assert edited.within(box).count_by_level(1) == Counter(levels[1] for levels in part)


def test_boxes_share_their_sets_of_levels():
    first, second = DOMAIN.read_boxes([{"f1": ["l0", "l1"]}, {"f0": ["l0", "l1", "l2"], "f1": ["l0", "l1"]}])
    assert first[1] is second[1]
    assert second[0] is DOMAIN.full_box[0]
    assert regions.intersect(DOMAIN.full_box, first)[1] is first[1]
