import pytest

from recommender.statistics.estimates import SignificanceTest
from recommender.statistics.layout_proposal import build_layout, move_factor_first, propose_sections
from tests.samples import grid_domain


def propose(p_by_factor, interacting_pairs=(), level_counts=None):
    factor_tests = [SignificanceTest(terms=(factor,), p=p) for factor, p in p_by_factor.items()]
    interaction_tests = [SignificanceTest(terms=tuple(pair), p=0) for pair in interacting_pairs]
    return propose_sections(factor_tests, interaction_tests, level_counts or dict.fromkeys(p_by_factor, 2))


def test_a_factor_without_effect_is_left_out_and_an_untested_one_stays():
    assert propose({"a": 0, "b": 0.5, "c": None}) == [["a"], ["c"]]


def test_a_chain_of_interactions_is_one_section_even_with_a_factor_that_has_no_effect_alone():
    assert propose({"d": 0, "c": 0, "b": 0, "a": 0.5}, ["ab", "ad"]) == [["d", "b", "a"], ["c"]]


@pytest.mark.parametrize(("middle_size", "sections"), [(7, [["a"], ["b"], ["c"]]), (8, [["a"], ["b", "c"]])])
def test_at_most_ten_switches_stand_beside_the_largest_section(middle_size, sections):
    assert propose({"a": 0, "b": 0, "c": 0}, level_counts={"a": 3, "b": middle_size, "c": 9}) == sections


def test_a_layouts_key_depends_only_on_its_content():
    domain = grid_domain([2, 3])
    key = build_layout(domain, [["f0"], ["f1"]]).key
    assert build_layout(domain, (("f0",), ("f1",))).key == key
    assert build_layout(domain, [["f0", "f1"]]).key != key


def test_a_factor_that_is_put_first_leads_the_layout_and_names_it():
    domain = grid_domain([2, 2, 2])
    layout = build_layout(domain, [["f0"], ["f1", "f2"]])
    reordered = move_factor_first(domain.with_layout(layout), "f2").layout(layout.key)
    assert [section.factors for section in reordered.sections] == [("f2", "f1"), ("f0",)]
    assert reordered.label == "f2 · f0"
