import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.builtin import load_bundle
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.settings_search import search_settings
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING
from tests.samples import any_allows, grid_domain, rules_in, scenarios_of

GRID = grid_domain([2, 3, 2])


def search_in(domain, query, rules=(), layout=""):
    return search_settings(Preferences.begin(domain, Start(rules=rules), layout), query)


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        pytest.param("PHOTO", ["photos", "doctor"], id="label before help"),
        pytest.param("shops", ["shop"], id="plural"),
        pytest.param("pulse", ["health"], id="other word"),
        pytest.param("media", ["photos", "voice"], id="heading"),
        pytest.param("voice, media!", ["voice"], id="every word"),
        pytest.param("please block my voice", ["voice"], id="words that name nothing"),
        pytest.param(" _ ", [], id="no word"),
    ],
)
def test_a_query_finds_the_levels_that_hold_all_its_words(query, keys):
    assert [result.level.key for result in search_in(SHARING, query)] == keys


@pytest.mark.parametrize(
    ("key", "query", "levels"),
    [
        ("household", "TV microphone", {"what": ["microphone"], "who": ["tv"]}),
        ("household", "the television never uses the mic", {"what": ["microphone"], "who": ["tv"]}),
        ("household", "camera maker", {"storage": ["remote"], "what": ["camera"]}),
        ("household", "face", {"what": ["camera"]}),
        ("household", "voice assistant", {"what": ["assistant"]}),
        ("public", "government voice mood", {"who": ["government"], "what": ["voice_mood"]}),
        ("public", "face", {"what": ["photo"]}),
        ("fitness", "face", {"item": ["camera"], "group": ["phone"]}),
    ],
)
def test_the_first_result_is_what_a_person_means(key, query, levels):
    assert search_in(load_bundle(key).domain, query)[0].levels == levels


def test_words_that_can_be_read_in_two_ways_give_both():
    first, second = search_in(load_bundle("household").domain, "TV fridge")
    assert first.levels == {"what": ["tv"], "who": ["refrigerator"]}
    assert second.levels == {"what": ["refrigerator"], "who": ["tv"]}


def test_levels_that_no_section_has_together_are_found_without_a_switch():
    (result,) = search_in(SHARING, "voice shop", rules=[{}], layout="lists")
    assert result.levels == {"who": ["shop"], "what": ["voice"]}
    assert result.switch is None
    assert result.share == 1


@settings(max_examples=30)
@given(st.lists(rules_in(GRID), max_size=3))
def test_each_result_has_the_share_and_state_of_its_scenarios(rules):
    results = search_in(GRID, "f", rules)
    assert len(results) == 2 + 3 + 2
    for result in results:
        scenarios = [scenario for scenario in scenarios_of(GRID) if scenario[result.factor.key] == result.level.key]
        share = sum(any_allows(rules, scenario) for scenario in scenarios) / len(scenarios)
        assert result.share == share
        assert result.switch.state == {0: "off", 1: "on"}.get(share, "mixed")


def test_a_factor_without_switches_is_not_searched():
    assert search_in(grid_domain([2, 2], sections=[["f0"]]), "f1") == []


def test_a_result_is_in_the_simplest_section_that_has_it():
    (result,) = search_in(SHARING, "shop", layout="nested")
    assert result.switch.section.key == "who"


def test_a_nested_level_comes_with_its_parent_and_its_screen():
    (result,) = search_in(PERMISSIONS, "pulse")
    assert result.switch.levels == {"group": ["body"], "item": ["pulse"]}
    assert result.screens == [{"group": "body"}]


@pytest.mark.parametrize(("outer_levels", "listed"), [(8, 8), (9, 0)])
def test_screens_are_listed_only_if_there_are_few(outer_levels, listed):
    (result,) = search_in(grid_domain([outer_levels, 2]), "f1l0")
    assert len(result.screens) == listed


def test_there_are_at_most_thirty_results():
    assert len(search_in(grid_domain([31]), "f0")) == 30
