"""Blocks that hold: the examples that a visitor meets, and the same rules for any sequence of taps."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.base.errors import InputError
from recommender.builtin import load_bundle
from recommender.domain.regions import Region
from recommender.preferences import blocks
from recommender.preferences.choices import apply_answer, choose, find_held, flip_switch, move_to_layout, set_never
from recommender.preferences.imports import import_preferences, read_saved
from recommender.preferences.maps.tables import Coverage, find_cell_state
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.verdicts import decide
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING
from tests.samples import HOUSEHOLD, grid_domain, rules_in, scenarios_of

PUBLIC = load_bundle("public").domain
VOICE = [key for key in PUBLIC.factor("what").keys if key.startswith("voice")]
CAMERA_TO_MAKER = {"storage": ["remote"], "what": ["camera"]}
CAMERA_TO_OTHERS = {"storage": ["third_party"], "what": ["camera"]}
THIRD_PARTIES = {"storage": ["third_party"]}
SCENARIO = {"storage": "remote", "what": "camera", "who": "tv", "purpose": "alerts", "action": "none"}
NO_SHARING = [{"storage": ["local", "remote"]}]


def begin(domain, rules, layout=""):
    return Preferences.begin(domain, Start(rules=rules), layout)


def state_of(preferences, levels):
    return find_cell_state(preferences.domain, Coverage.of(preferences), levels)


def test_switching_on_the_government_keeps_the_block_on_voice():
    blocked = flip_switch(begin(PUBLIC, []), "devices", {"what": VOICE}, on=False)
    opened = flip_switch(blocked, "devices", {"who": ["government"]}, on=True)
    assert state_of(opened, {"who": ["government"], "what": VOICE}) == "blocked"
    assert state_of(opened, {"who": ["government"], "what": ["photo"]}) == "allowed"
    assert find_held(opened, {"who": ["government"]}).blocks == [{"what": VOICE}]

    named = flip_switch(opened, "devices", {"who": ["government"], "what": ["voice_age"]}, on=True)
    assert named.allowed - opened.allowed == PUBLIC.region([{"who": ["government"], "what": ["voice_age"]}])


@pytest.mark.parametrize("layout", ["per-storage", "simple"])
def test_third_parties_do_not_get_what_the_maker_is_denied(layout):
    blocked = choose(begin(HOUSEHOLD, NO_SHARING, layout), CAMERA_TO_MAKER, "block")
    section = blocked.layout.sections[0].key
    shared = flip_switch(blocked, section, THIRD_PARTIES, on=True)
    assert state_of(shared, CAMERA_TO_OTHERS) == "blocked"
    assert state_of(shared, {"storage": ["third_party"], "what": ["tv"]}) == "allowed"
    assert state_of(shared, {"storage": ["local"], "what": ["camera"]}) == "allowed"


def test_switching_off_at_home_leaves_the_maker_but_keeps_others_from_being_opened():
    blocked = flip_switch(begin(HOUSEHOLD, NO_SHARING), "devices", {"storage": ["local"], "what": ["camera"]}, on=False)
    shared = flip_switch(blocked, "storage", THIRD_PARTIES, on=True)
    assert state_of(shared, CAMERA_TO_MAKER) == "allowed"
    assert state_of(shared, CAMERA_TO_OTHERS) == "blocked"


def test_switching_off_the_maker_closes_others_too_and_switching_it_on_does_not_reopen_them():
    preferences = begin(HOUSEHOLD, [{}])
    for on in (False, True):
        preferences = flip_switch(preferences, "devices", CAMERA_TO_MAKER, on=on)
    assert preferences.allowed == HOUSEHOLD.existing - HOUSEHOLD.region([CAMERA_TO_OTHERS])
    assert [block.levels for block in preferences.saved.blocks] == [CAMERA_TO_OTHERS]


def test_an_exception_that_denies_holds_against_going_further():
    excepted = begin(HOUSEHOLD, NO_SHARING).with_exception(SCENARIO, "deny")
    shared = flip_switch(excepted, "storage", THIRD_PARTIES, on=True)
    assert decide(shared, SCENARIO | {"storage": "third_party"}).decision == "deny"
    assert decide(shared, SCENARIO | {"storage": "third_party", "who": "hvac"}).decision == "allow"


@pytest.mark.parametrize("choice", ["allow", "ask"])
@pytest.mark.parametrize(
    ("blocked", "tapped"),
    [(CAMERA_TO_MAKER, {"what": ["camera"]}), (THIRD_PARTIES, {"what": ["camera"]}), (THIRD_PARTIES, {})],
)
def test_a_tap_on_every_distance_keeps_a_block_on_some(blocked, tapped, choice):
    preferences = choose(choose(begin(HOUSEHOLD, NO_SHARING), blocked, "block"), tapped, choice)
    assert state_of(preferences, blocked | tapped) == "blocked"
    assert state_of(preferences, CAMERA_TO_OTHERS) == "blocked"


def test_third_parties_do_not_get_what_a_profile_denies_the_maker_unless_it_is_named():
    tracking = {"storage": ["third_party"], "purpose": ["location"]}
    preferences = begin(HOUSEHOLD, [{"storage": ["local"]}, {"storage": ["remote"], "purpose": ["alerts"]}])
    for section in ("storage", "devices"):
        preferences = flip_switch(preferences, section, THIRD_PARTIES, on=True)
    assert state_of(preferences, tracking) == "blocked"
    assert state_of(preferences, {"storage": ["third_party"], "purpose": ["alerts"]}) == "allowed"
    assert state_of(choose(preferences, tracking, "allow"), tracking) == "allowed"


@pytest.mark.parametrize("place", ["remote", "third_party"])
def test_after_an_interview_sensitive_data_leaves_only_when_it_is_named(place):
    rules = [{"storage": ["local"], "purpose": ["alerts", "automation"]}]
    guessed = Preferences.begin(HOUSEHOLD, Start(rules=rules, guessed=True))
    opened = choose(guessed, {"storage": [place]}, "allow")
    away = {"storage": ["remote", "third_party"]}
    assert state_of(opened, away | {"what": ["camera", "microphone"]}) == "blocked"
    assert state_of(opened, {"purpose": ["location"]}) == "blocked"
    assert state_of(opened, {"storage": [place], "what": ["tv"], "purpose": ["alerts"]}) == "allowed"
    named = choose(opened, CAMERA_TO_MAKER, "allow")
    assert state_of(named, CAMERA_TO_MAKER | {"purpose": ["alerts"]}) == "allowed"


def test_in_a_checklist_a_refusal_covers_the_options_after_it():
    preferences = set_never(begin(PERMISSIONS, [{}]), {"item": ["map"], "option": ["daily"]}, on=True)
    assert preferences.allowed == PERMISSIONS.existing - PERMISSIONS.region([{"option": ["daily", "always"]}])


def test_a_later_refusal_ends_an_exception_that_goes_further():
    further = SCENARIO | {"storage": "third_party"}
    refused = apply_answer(begin(HOUSEHOLD, NO_SHARING).with_exception(further, "allow"), SCENARIO, "deny")
    assert decide(refused, further).decision == "deny"
    assert len(apply_answer(refused, further, "deny").saved.blocks) == 1


def test_a_narrow_block_outlasts_a_broad_switch_going_off_and_on():
    preferences = flip_switch(begin(PUBLIC, [{}]), "devices", {"who": ["friend"], "what": ["photo"]}, on=False)
    before = preferences.allowed
    for on in (False, True):
        preferences = flip_switch(preferences, "devices", {"who": ["friend"]}, on=on)
    assert preferences.allowed == before


def test_the_person_can_lift_narrower_blocks_with_the_broad_switch():
    blocked = flip_switch(begin(HOUSEHOLD, NO_SHARING), "devices", CAMERA_TO_MAKER, on=False)
    shared = flip_switch(blocked, "storage", THIRD_PARTIES, on=True, keep_blocks=False)
    assert state_of(shared, THIRD_PARTIES) == "allowed"
    assert state_of(shared, CAMERA_TO_MAKER) == "blocked"


def test_asking_covers_what_was_allowed_further_but_not_what_was_blocked():
    asked = choose(begin(HOUSEHOLD, NO_SHARING), {"storage": ["local"], "what": ["camera"]}, "ask")
    assert state_of(asked, CAMERA_TO_MAKER) == "ask"
    assert state_of(asked, CAMERA_TO_OTHERS) == "blocked"
    verdict = decide(asked, SCENARIO)
    assert verdict.decision == "deny"
    assert verdict.ask


def test_a_never_is_lifted_only_by_its_own_levels():
    preferences = set_never(begin(HOUSEHOLD, [{}]), CAMERA_TO_MAKER, on=True)
    assert state_of(preferences, CAMERA_TO_OTHERS) == "never"
    for levels in ({"what": ["camera"]}, CAMERA_TO_OTHERS):
        with pytest.raises(InputError, match="exactly these levels"):
            set_never(preferences, levels, on=False)
    assert set_never(preferences, CAMERA_TO_MAKER, on=False).allowed == HOUSEHOLD.existing


def test_switches_that_were_turned_off_in_version_one_hold_too():
    old = begin(HOUSEHOLD, NO_SHARING).with_switch("devices", CAMERA_TO_MAKER, on=False).with_saved(version=1)
    shared = flip_switch(old, "storage", THIRD_PARTIES, on=True)
    assert state_of(shared, CAMERA_TO_OTHERS) == "blocked"
    assert shared.saved.version == 2
    moved = choose(move_to_layout(old, "simple"), {"storage": ["remote"]}, "allow")
    assert state_of(moved, CAMERA_TO_MAKER) == "blocked"


def test_past_the_limit_the_narrowest_blocks_go_but_still_deny(monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 2)
    preferences = begin(SHARING, [{}], "lists")
    refused = [{"what": ["voice"]}, {"who": ["shop"], "what": ["health"]}, {"who": ["doctor"], "what": ["photos"]}]
    for levels in refused:
        preferences = choose(preferences, levels, "block")
    assert [block.levels for block in preferences.saved.blocks] == [refused[0], refused[2]]
    assert preferences.allowed == SHARING.existing - SHARING.region(refused)


def make_ordered(sections):
    domain = grid_domain([3, 2, 3], sections)
    return domain.with_changes(factors=[domain.factors[0].with_changes(ordered=True), *domain.factors[1:]])


DOMAINS = [
    make_ordered(None),
    make_ordered([["f0"], ["f0", "f1"], ["f0", "f2"]]),
    make_ordered([["f0"], ["f1", "f2"]]),
    make_ordered([["f1", "f2"]]),
    PERMISSIONS,
]


def draw_levels(data, domain, keys=None):
    return data.draw(rules_in(domain, keys).filter(lambda rule: domain.existing.within(domain.box(rule))))


def tap(data, before):
    """Make one tap of any kind, check what it promises, and return the settings after it."""
    domain = before.domain
    kind = data.draw(st.sampled_from(["on", "off", "allow", "ask", "block", "never", "answer"]))
    section = data.draw(st.sampled_from(before.layout.sections))
    levels = draw_levels(data, domain, section.factors if kind in ("on", "off") else None)
    named = domain.existing.within(domain.box(levels))
    further = domain.existing.within(domain.extend_further(domain.box(levels)))
    nearer = domain.existing.within(domain.extend_nearer(domain.box(levels)))
    is_plain_switch = not section.ordered

    if kind == "answer":
        scenario = data.draw(st.sampled_from(scenarios_of(domain)))
        decision = data.draw(st.sampled_from(["allow", "deny"]))
        after = apply_answer(before, scenario, decision)
        assert decide(after, scenario).decision == decision or tuple(scenario.values()) in before.never
    elif kind in ("on", "off"):
        after = flip_switch(before, section.key, levels, on=kind == "on")
        assert not is_plain_switch or after.allowed - before.allowed <= (named if kind == "on" else Region())
        is_only_nearest = domain.ordered_factor and levels.get("f0") == ["l0"]
        assert kind == "on" or not after.chosen & (named if is_only_nearest else further)
    elif kind == "never":
        after = set_never(before, levels, on=True)
        assert after.allowed == before.allowed - further
    elif kind == "allow":
        after = choose(before, levels, "allow")
        assert before.allowed <= after.allowed
        assert after.allowed - before.allowed <= nearer
        still_held = after.refused | after.find_blocked(after.saved.blocks)
        assert named - still_held <= after.allowed
    else:
        after = choose(before, levels, kind)
        assert after.allowed == before.allowed - further
        assert after.asking & named == (named - after.refused if kind == "ask" else Region())
        assert after.asking - before.asking <= named | before.allowed

    if kind in ("on", "allow") and is_plain_switch:
        broken_into = [block for block in before.saved.blocks if named <= domain.region([block.levels])]
        others = [block for block in before.saved.blocks if block not in broken_into]
        assert not after.chosen & before.find_blocked(others)
    return after


@settings(max_examples=150)
@given(st.data())
def test_every_tap_keeps_its_promise(data):
    domain = data.draw(st.sampled_from([*DOMAINS, SHARING]))
    layout = data.draw(st.sampled_from(domain.layouts))
    start = Start(rules=data.draw(st.lists(rules_in(domain), max_size=2)), guessed=data.draw(st.booleans()))
    preferences = Preferences.begin(domain, start, layout.key)
    for _step in range(data.draw(st.integers(1, 6))):
        never_before = preferences.never
        preferences = tap(data, preferences)
        assert never_before <= preferences.never

    assert not preferences.allowed & preferences.never
    for scenario in scenarios_of(domain):
        verdict = decide(preferences, scenario)
        assert (verdict.decision == "allow") == (tuple(scenario.values()) in preferences.allowed)
        assert verdict.ask == (tuple(scenario.values()) in preferences.asking)

    exported = json.dumps(preferences.saved.plain()).encode()
    assert import_preferences(domain, read_saved(exported)).saved == preferences.saved
    assert not preferences.with_profile(Start(rules=[{}])).allowed & preferences.never
    for other in domain.layouts:
        assert preferences.with_layout(other.key).allowed <= preferences.allowed


@settings(max_examples=40)
@given(st.data())
def test_upgrading_settings_of_version_one_changes_no_decision(data):
    domain = data.draw(st.sampled_from(DOMAINS))
    old = begin(domain, [{}]).with_saved(version=1)
    for _step in range(4):
        section = data.draw(st.sampled_from(old.layout.sections))
        old = old.with_switch(section.key, draw_levels(data, domain, section.factors), on=data.draw(st.booleans()))
    assert blocks.upgrade(old).allowed == old.allowed
