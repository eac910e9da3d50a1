import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender import builtin, learn
from recommender.data.domain_inference import infer_domain
from recommender.domain.profiles import Profile, ProfileSet
from recommender.preferences.interview import Interview, Said
from recommender.preferences.verdicts import decide
from tests.samples import any_allows, as_data, grid_domain, planted_rows

BUILT_IN = [
    Interview(builtin.load_bundle(key).domain, builtin.load_bundle(key).profile_sets[0])
    for key in ("household", "public")
]
HOUSEHOLD, PUBLIC = BUILT_IN


@pytest.fixture(scope="module")
def interviews():
    data = as_data(planted_rows())
    compact = learn(data, "compact")
    personal = learn(data, "personal")
    sets = [
        ProfileSet(profiles=compact.profiles, population=personal.population),
        ProfileSet(population=personal.population),
    ]
    return [*BUILT_IN, *(Interview(infer_domain(data), profile_set) for profile_set in sets)]


def answer_all(interview, reply, wanted=0):
    said = []
    while question := interview.next_question(said, wanted):
        scenario = question.scenario
        said.append(Said(scenario=scenario, decision=reply(scenario, len(said))))
    return said


def as_profile(profile):
    return lambda scenario, _number: "allow" if any_allows(profile.rules, scenario) else "deny"


def list_built_in_profiles():
    pairs = []
    for interview in BUILT_IN:
        pairs += [(interview, profile) for profile in interview.profile_set.profiles]
    return pairs


@pytest.mark.parametrize(("interview", "profile"), list_built_in_profiles())
def test_someone_who_answers_as_a_profile_gets_it_within_five_questions(interview, profile):
    said = answer_all(interview, as_profile(profile))
    preferences = interview.result(said).to_preferences(interview.domain)
    assert len(said) <= 5
    assert preferences.saved.start.name == profile.name
    assert preferences.saved.exceptions == []
    assert preferences.allowed == interview.domain.region(profile.rules)


def test_it_stops_early_and_asks_more_on_request():
    reply = as_profile(PUBLIC.profile_set.profiles[2])
    assert len(answer_all(PUBLIC, reply)) < 5
    distinct_questions = {str(answer.scenario) for answer in answer_all(PUBLIC, reply, wanted=9)}
    assert len(distinct_questions) == 9


def test_with_no_answers_a_tie_goes_to_the_most_private_profile():
    assert HOUSEHOLD.result([]).start.profile == "deny-all"


@given(st.integers(0, 3), st.lists(st.sampled_from(["allow", "deny", "skip"]), min_size=6, max_size=6))
def test_own_answers_always_stand_and_more_care_allows_less(interviews, which, replies):
    interview = interviews[which]
    said = answer_all(interview, lambda _scenario, number: (replies + ["deny"] * 5)[number], wanted=6)
    usual = interview.result(said, threshold=0.5).to_preferences(interview.domain)
    careful = interview.result(said, threshold=0.8).to_preferences(interview.domain)
    for answer in said:
        if answer.decision != "skip":
            assert decide(usual, answer.scenario).decision == answer.decision
            assert decide(careful, answer.scenario).decision == answer.decision
    assert careful.allowed <= usual.allowed


def test_it_works_in_a_domain_too_large_to_list():
    profiles = [Profile(key="none", name="None", rules=[]), Profile(key="some", name="Some", rules=[{"f3": ["l1"]}])]
    interview = Interview(grid_domain([10] * 10), ProfileSet(profiles=profiles))
    assert interview.result(answer_all(interview, as_profile(profiles[1]))).start.profile == "some"
