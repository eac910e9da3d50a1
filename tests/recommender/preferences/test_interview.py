from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.interview import Interviewer, measure
from benchmarks.plain_people import draw_by_limits, draw_in_public
from recommender import builtin, learn
from recommender.data.domain_inference import infer_domain
from recommender.domain.profiles import Profile, ProfileSet
from recommender.domain.regions import Region
from recommender.domain.sampling import encode_in_domain
from recommender.models.interface import Answers
from recommender.preferences.interview.interviews import Interview
from recommender.preferences.interview.questions import Said, count_questions
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from tests.samples import any_allows, as_data, grid_domain, planted_rows, scenarios_of

HOUSEHOLD = Interview(builtin.load_bundle("household").domain, builtin.load_bundle("household").profile_sets[0])
PUBLIC = Interview(builtin.load_bundle("public").domain, builtin.load_bundle("public").profile_sets[0])
FRIDGE = {"storage": "local", "what": "refrigerator", "who": "assistant", "purpose": "alerts", "action": "none"}
PLACES = ("local", "remote", "third_party")
SENSITIVE_LEAVING = HOUSEHOLD.domain.region([{"what": ["camera", "microphone"], "storage": PLACES[1:]}])
SOUND_LEAVING = HOUSEHOLD.domain.region([{"what": ["microphone"], "storage": PLACES[1:]}])


@pytest.fixture(scope="module")
def interviews():
    """One interview for each kind of set. The learned ones come with and without an ordered factor."""
    data = as_data(planted_rows())
    compact = learn(data, "compact")
    population = learn(data, "personal").population
    domain = infer_domain(data)
    first, *others = domain.factors
    ordered = domain.with_changes(factors=[first.with_changes(ordered=True, levels=first.levels[::-1]), *others])
    return {
        "household": HOUSEHOLD,
        "public": PUBLIC,
        "profiles": Interview(domain, ProfileSet(profiles=compact.profiles)),
        "compact": Interview(domain, ProfileSet(profiles=compact.profiles, population=population)),
        "personal": Interview(domain, ProfileSet(population=population)),
        "ordered personal": Interview(ordered, ProfileSet(population=population)),
    }


KINDS = ["household", "public", "profiles", "compact", "personal", "ordered personal"]


def answer_all(interview, reply, at_least=0):
    said = []
    while question := interview.next_question(said, at_least):
        for scenario in question.steps or [question.scenario]:
            said.append(Said(scenario=scenario, decision=reply(scenario)))
    return said


def as_rules(rules):
    return lambda scenario: "allow" if any_allows(rules, scenario) else "deny"


def say_how_far(reach, **levels):
    steps = [FRIDGE | levels | {"storage": place} for place in PLACES]
    return [Said(scenario=step, decision="allow" if rank < reach else "deny") for rank, step in enumerate(steps)]


def settle(interview, said, **options):
    return interview.result(said, **options).to_preferences(interview.domain)


def find_wanted(profile):
    """What a household profile allows. "No tracking" refuses tracking by microphone, which keeps all sound at home."""
    wanted = HOUSEHOLD.domain.region(profile.rules)
    return wanted - SOUND_LEAVING if profile.key == "no-tracking" else wanted


def holds(region, scenario):
    return tuple(scenario.values()) in region


def test_five_questions_meet_the_target_on_simulated_people():
    figures = measure(Interviewer("household"), draw_by_limits, people=30)
    assert figures.right >= 0.92
    assert figures.refusals_allowed <= 0.05
    assert figures.sensitive_leaving <= 0.01


def test_five_questions_serve_simulated_people_in_public():
    figures = measure(Interviewer("public"), draw_in_public, people=60)
    assert figures.right >= 0.8
    assert figures.refusals_allowed <= 0.07


@pytest.mark.parametrize("reach", [2, 3])
def test_whoever_lets_pictures_leave_is_asked_about_sound_too(reach):
    said = answer_all(HOUSEHOLD, as_rules([{"storage": PLACES[:reach]}]))
    assert {"camera", "microphone"} <= {reply.scenario["what"] for reply in said}


def test_whoever_allows_all_five_in_public_has_allowed_their_own_devices_everything():
    allowed = settle(PUBLIC, answer_all(PUBLIC, lambda scenario: "allow")).allowed
    assert PUBLIC.domain.region([{"who": ["own_device"]}]) <= allowed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("interview", [HOUSEHOLD, PUBLIC], ids=["household", "public"])
def test_no_subject_comes_twice_and_no_device_or_data_three_times_in_a_row(interview, seed):
    random = Random(seed)
    said = answer_all(interview, lambda scenario: random.choice(["allow", "allow", "deny"]), at_least=8)
    questions = said[:: 3 if interview is HOUSEHOLD else 1]
    devices = [question.scenario["who"] for question in questions]
    data = [question.scenario["what"].partition("_")[0] for question in questions]
    assert len(set(zip(devices, data, strict=True))) == 8
    for names in (devices, data):
        assert all(len(set(names[start : start + 3])) > 1 for start in range(6))


@pytest.mark.parametrize(
    "rules",
    [
        [{"what": ["camera", "phone_watch"]}, {"action": ["recommend"]}],
        [{"what": ["camera", "microphone"], "storage": PLACES[1:]}],
        [{"storage": ["third_party"]}],
    ],
)
def test_no_question_offers_what_the_person_has_ruled_out(rules):
    ruled_out = HOUSEHOLD.domain.region(rules)
    said = []
    while question := HOUSEHOLD.next_question(said, ruled_out=ruled_out):
        assert question.scenario in question.steps
        assert len(question.steps) > 1
        assert not any(holds(ruled_out, step) for step in question.steps)
        said += [Said(scenario=step, decision="allow") for step in question.steps]
    assert count_questions(HOUSEHOLD.domain, said) == 5
    assert HOUSEHOLD.next_question([], ruled_out=HOUSEHOLD.domain.existing) is None


@pytest.mark.parametrize("asking", ["less", "usual"])
@pytest.mark.parametrize("answered", [1, 2, 3])
def test_after_few_answers_what_has_a_warning_or_went_unasked_is_ask_me(answered, asking):
    domain = HOUSEHOLD.domain
    said = answer_all(HOUSEHOLD, lambda scenario: "allow")[: 3 * answered]
    preferences = settle(HOUSEHOLD, said, asking=asking)
    assert preferences.allowed.within(domain.cell({"storage": "third_party"})).size == answered
    assert preferences.allowed | preferences.asking == domain.existing
    sources = preferences.allowed.levels(domain.position("what"))
    assert (set(sources) == {reply.scenario["what"] for reply in said}) == (answered < 3)


def test_refusing_to_let_a_sensitive_source_leave_settles_that_source():
    said = answer_all(HOUSEHOLD, as_rules([{"what": ["camera"], "purpose": ["alerts"]}, {"storage": ["local"]}]))
    preferences = settle(HOUSEHOLD, said)
    assert not (preferences.allowed | preferences.asking) & SOUND_LEAVING


@pytest.mark.parametrize("profile", HOUSEHOLD.profile_set.profiles, ids=lambda profile: profile.key)
def test_someone_who_answers_as_a_household_profile_gets_it_but_may_be_asked_about_sensitive_data(profile):
    preferences = settle(HOUSEHOLD, answer_all(HOUSEHOLD, as_rules(profile.rules)))
    assert preferences.allowed | preferences.asking == find_wanted(profile)
    assert preferences.asking <= SENSITIVE_LEAVING
    is_the_profile = preferences.allowed == HOUSEHOLD.domain.region(profile.rules)
    assert preferences.saved.start.name == (profile.name if is_the_profile else "Made for you")
    assert preferences.saved.start.assumed
    assert preferences.saved.exceptions == []


@pytest.mark.parametrize("profile", PUBLIC.profile_set.profiles, ids=lambda profile: profile.key)
def test_someone_who_answers_as_a_public_profile_gets_most_of_it_and_is_asked_about_the_rest(profile):
    wanted = PUBLIC.domain.region(profile.rules)
    preferences = settle(PUBLIC, answer_all(PUBLIC, as_rules(profile.rules)))
    assert (preferences.allowed & wanted).size >= 0.5 * wanted.size
    assert (preferences.allowed - wanted).size <= 0.02 * PUBLIC.domain.existing.size
    assert (wanted - preferences.allowed - preferences.asking).size <= 0.05 * wanted.size


@pytest.mark.parametrize("kind", KINDS)
def test_skips_count_as_questions_and_allow_nothing(interviews, kind):
    interview = interviews[kind]
    said = answer_all(interview, lambda scenario: "skip")
    assert count_questions(interview.domain, said) == 5
    assert not settle(interview, said).allowed
    assert not interview.guess([]).allowed


def test_asking_more_carries_on_from_the_first_five_and_repeats_nothing():
    reply = as_rules([{"storage": ["local", "remote"], "what": ["tv", "camera"]}])
    said = answer_all(HOUSEHOLD, reply, at_least=9)
    assert len({str(answer.scenario) for answer in said}) == len(said) == 9 * 3
    assert said[:15] == answer_all(HOUSEHOLD, reply)


def test_it_ends_when_the_domain_has_no_more_questions():
    interview = Interview(grid_domain([3]), ProfileSet(profiles=[Profile(key="all", name="All", rules=[{}])]))
    assert len(answer_all(interview, lambda scenario: "allow")) == 3


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=2)
@given(seed=st.integers(0, 1000))
def test_any_answers_stand_and_more_care_never_allows_more(interviews, kind, seed):
    interview = interviews[kind]
    domain = interview.domain
    random = Random(seed)
    said = answer_all(interview, lambda scenario: random.choice(["allow", "allow", "allow", "deny", "skip"]))
    for scenario in [*random.sample(scenarios_of(domain), 3), said[0].scenario]:
        said.append(Said(scenario=scenario, decision=random.choice(["allow", "deny"])))
    latest = {tuple(reply.scenario.values()): reply.decision for reply in said if reply.decision != "skip"}

    wider = domain.existing
    for options in ({"asking": "less"}, {}, {"asking": "more"}, {"threshold": 0.95}):
        preferences = settle(interview, said, **options)
        assert preferences.allowed <= wider
        wider = preferences.allowed
        for levels, decision in latest.items():
            assert (levels in preferences.allowed) == (decision == "allow")
            assert levels not in preferences.asking

    guess = interview.guess(said)
    usual = settle(interview, said)
    assert guess.allowed == usual.allowed
    assert guess.asking == usual.asking


@pytest.mark.parametrize("kind", ["household", "ordered personal"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_may_go_far_may_go_less_far(interviews, kind, seed):
    interview = interviews[kind]
    random = Random(seed)
    said = []
    while question := interview.next_question(said):
        said.append(Said(scenario=random.choice(question.steps), decision=random.choice(["allow", "allow", "deny"])))
    allowed = settle(interview, said).allowed
    assert allowed
    assert Region.union_of(map(interview.domain.extend_nearer, allowed.boxes)) == allowed


@pytest.mark.parametrize("threshold", [0.5, 0.7, 0.85])
def test_nothing_at_or_below_the_threshold_is_allowed(threshold):
    domain = HOUSEHOLD.domain
    said = say_how_far(2) + say_how_far(1, what="tv", purpose="location", action="insight")
    said += say_how_far(2, what="hvac")
    codes = encode_in_domain(domain, [reply.scenario for reply in said])
    answers = Answers(codes, np.array([reply.decision == "allow" for reply in said]))
    rules = HOUSEHOLD.result(said, threshold, asking="less").start.rules
    allowed = [scenario for scenario in scenarios_of(domain) if any_allows(rules, scenario)]
    assert HOUSEHOLD.model.compute_probabilities(encode_in_domain(domain, allowed), answers).min() > threshold


@pytest.mark.parametrize("kind", ["compact", "personal"])
@pytest.mark.parametrize("asking", ["less", "usual", "more"])
def test_a_learned_set_decides_only_what_its_model_advises(interviews, kind, asking):
    interview = interviews[kind]
    scenarios = scenarios_of(interview.domain)
    first_factor = interview.domain.factors[0]
    said = answer_all(interview, as_rules([{first_factor.key: first_factor.keys[1:]}]))
    answers = pd.DataFrame([reply.scenario | {"decision": reply.decision} for reply in said])
    advice = interview.model.advise(pd.DataFrame(scenarios), answers, asking)

    preferences = settle(interview, said, asking=asking)
    assert not preferences.saved.start.assumed
    assert preferences.saved.asking == asking
    for scenario, advised in zip(scenarios, advice, strict=True):
        if not holds(preferences.asking, scenario):
            assert holds(preferences.allowed, scenario) == (advised == "allow")
            assert advised != "ask"
    assert preferences.asking.size <= (advice == "ask").sum() + 0.2 * len(scenarios)


def test_sensitive_data_stays_at_home_until_it_or_its_like_is_allowed_to_leave():
    domain = HOUSEHOLD.domain
    said = []
    for what, purpose, action in [
        ("tv", "presence", "optimize"),
        ("phone_watch", "location", "insight"),
        ("location_sensor", "automation", "recommend"),
        ("refrigerator", "alerts", "none"),
    ]:
        said += say_how_far(3, what=what, purpose=purpose, action=action)
    preferences = settle(HOUSEHOLD, said, asking="less")
    assert not preferences.allowed & SENSITIVE_LEAVING
    assert preferences.asking & SENSITIVE_LEAVING

    allowed = settle(HOUSEHOLD, said + say_how_far(2, what="camera"), asking="less").allowed
    assert holds(allowed, FRIDGE | {"what": "camera", "storage": "remote", "who": "tv"})
    assert not allowed.within(domain.cell({"storage": "third_party"})) & SENSITIVE_LEAVING


def test_in_public_a_yes_to_photos_opens_neither_voice_nor_video():
    domain = PUBLIC.domain
    said = []
    for what in ("location", "phone_id", "photo", "photo_mood"):
        scenario = {"who": "unknown", "what": what, "reason": "none", "persistence": "once", "where": "public"}
        said.append(Said(scenario=scenario, decision="allow"))
    opened = settle(PUBLIC, said, asking="less").allowed.levels(domain.position("what"))
    assert "photo_age" in opened
    assert not any(level.startswith(("voice", "video")) for level in opened)


def test_refusing_microphone_tracking_never_ends_in_allow_everything():
    tracking = FRIDGE | {"what": "microphone", "purpose": "location"}
    said = [*answer_all(HOUSEHOLD, lambda scenario: "allow"), Said(scenario=tracking, decision="deny")]
    preferences = settle(HOUSEHOLD, said)
    assert preferences.saved.start.name == "Made for you"
    assert not holds(preferences.allowed, tracking | {"storage": "remote"})
    assert not holds(preferences.allowed, tracking | {"storage": "third_party", "who": "tv"})


def test_what_an_earlier_layout_cannot_show_is_asked_about():
    domain = HOUSEHOLD.domain
    no_tracking = HOUSEHOLD.profile_set.profile("no-tracking")
    result = HOUSEHOLD.result(answer_all(HOUSEHOLD, as_rules(no_tracking.rules)))
    preferences = result.to_preferences(domain, earlier=Preferences.begin(domain, Start(), "simple"))
    assert preferences.asking
    assert preferences.allowed | preferences.asking == find_wanted(no_tracking)


def test_many_answers_teach_even_a_rule_about_two_levels_together():
    domain = HOUSEHOLD.domain
    refusals = [{"storage": ["third_party"]}, {"who": ["tv"], "what": ["microphone"]}, {"action": ["insight"]}]
    wanted = domain.existing - domain.region(refusals)
    scenarios = Random(0).sample(scenarios_of(domain), 295)
    scenarios += [FRIDGE | {"who": "tv", "what": "microphone", "action": use} for use in ("none", "optimize")]
    said = [Said(scenario=scenario, decision="allow" if holds(wanted, scenario) else "deny") for scenario in scenarios]
    allowed = HOUSEHOLD.guess(said).allowed
    assert allowed <= wanted
    assert allowed.size > 0.95 * wanted.size


def test_it_works_in_a_domain_too_large_to_list():
    profiles = [Profile(key="none", name="None", rules=[]), Profile(key="some", name="Some", rules=[{"f3": ["l1"]}])]
    interview = Interview(grid_domain([10] * 10), ProfileSet(profiles=profiles))
    said = answer_all(interview, as_rules(profiles[1].rules))
    assert len(said) == 5
    assert interview.result(said).start.profile == "some"
