import pytest

from recommender import builtin
from recommender.domain.domains import Domain
from recommender.domain.sampling import decode_scenario
from recommender.preferences.interview.question_pool import sample_situations
from recommender.preferences.interview.question_wording import describe_answers, word_prompt
from recommender.preferences.interview.questions import (
    Said,
    count_questions,
    list_implied_answers,
    list_steps,
    settle_answers,
)
from tests.samples import HOUSEHOLD, any_allows, grid_domain

ALARM = {"storage": "local", "what": "camera", "who": "security_system", "purpose": "alerts", "action": "none"}


def build_domain(levels_by_factor, ordered="", **fields):
    factors = []
    for key, levels in levels_by_factor.items():
        described = [{"key": level, "label": level} for level in levels]
        factors.append({"key": key, "label": key, "levels": described, "ordered": key == ordered})
    section = {"key": "all", "label": "All", "factors": list(levels_by_factor)}
    layouts = [{"key": "only", "label": "Only", "sections": [section]}]
    return Domain.read({"key": "own", "name": "Own", "factors": factors, "layouts": layouts, **fields})


def list_pool(domain):
    return [decode_scenario(domain, codes) for codes in sample_situations(domain)]


def say(**decisions):
    return [Said(scenario=ALARM | {"storage": place}, decision=decision) for place, decision in decisions.items()]


@pytest.mark.parametrize("key", ["household", "public"])
def test_built_in_questions_are_everyday_and_short_and_cover_every_level_that_can_be_refused(key):
    domain = builtin.load_bundle(key).domain
    pool = list_pool(domain)
    for scenario in pool:
        prompt = word_prompt(domain, scenario)
        assert any_allows(domain.everyday, scenario)
        assert scenario["what"] != scenario["who"]
        assert len(prompt.split()) <= 34
        assert not set(prompt) & set("{}[]")
    sensitive_headings = {level.heading for level in domain.factor("what").levels if level.sensitive}
    assert sensitive_headings <= {domain.factor("what").level(scenario["what"]).heading for scenario in pool}


def test_a_household_device_has_one_name_in_questions_maps_and_summaries():
    for user in HOUSEHOLD.factor("who").levels:
        source = HOUSEHOLD.factor("what").level(user.key)
        name = (user.short or user.label).casefold()
        assert (source.short or source.label).casefold() == name
        assert all(name in words.casefold() for words in (user.asked or user.phrase, source.asked, source.noun))


def test_the_assistants_requests_are_no_probe_of_ordinary_data():
    assert "assistant" not in {scenario["what"] for scenario in list_pool(HOUSEHOLD)}


def test_no_device_uses_data_from_itself_in_a_researchers_domain():
    domain = build_domain({"source": ["TV", "door_lock", "camera"], "user": ["tv", "door lock"]})
    pairs = {(scenario["source"], scenario["user"]) for scenario in list_pool(domain)}
    assert pairs == {("TV", "door lock"), ("door_lock", "tv"), ("camera", "tv"), ("camera", "door lock")}


@pytest.mark.parametrize(
    "domain",
    [
        build_domain({"consent": ["yes", "no"], "anonymous": ["yes", "no"], "days": ["1", "7"], "copies": ["1", "7"]}),
        build_domain({"first": ["a", "b"], "second": ["a", "b"], "third": ["a", "b"]}),
        grid_domain([3] * 4),
    ],
)
def test_factors_that_only_share_the_words_of_a_scale_lose_no_questions(domain):
    assert len(list_pool(domain)) == domain.existing.size


def test_everyday_combinations_that_leave_nothing_to_ask_are_set_aside():
    levels = {"source": ["tv", "camera"], "user": ["tv"]}
    domain = build_domain(levels, everyday=[{"source": ["tv"]}])
    assert list_pool(domain) == [{"source": "camera", "user": "tv"}]


def test_steps_are_those_that_exist():
    scenarios = [["home", "tv"], ["world", "tv"], ["maker", "lamp"]]
    domain = build_domain({"to": ["home", "maker", "world"], "what": ["tv", "lamp"]}, "to", scenarios=scenarios)
    assert [step["to"] for step in list_steps(domain, {"to": "home", "what": "tv"})] == ["home", "world"]


def test_a_later_use_is_mentioned_only_if_there_is_one():
    assert word_prompt(HOUSEHOLD, ALARM) == "Your security system uses a camera to alert you. How far may this go?"
    assert "alert you, and later to suggest other services." in word_prompt(HOUSEHOLD, ALARM | {"action": "recommend"})


@pytest.mark.parametrize(
    ("ordered", "fields", "prompt"),
    [
        ("", {}, "Would you allow this?"),
        ("to", {}, "How far may this go?"),
        ("", {"sentence": "{what} goes {to}."}, "Sound goes home. Would you allow this?"),
        ("to", {"sentence": "{what} is recorded. It goes {to}."}, "Sound is recorded. How far may this go?"),
        ("to", {"sentence": "{what} goes {to}."}, "How far may this go?"),
        ("to", {"question": "Who may have your {what}?"}, "Who may have your sound?"),
        ("to", {"question": "{what} is kept. Who may have the {what.noun}?"}, "Sound is kept. Who may have the data?"),
        ("", {"question": "Who may have your {what}?"}, "Would you allow this?"),
    ],
)
def test_a_prompt_never_hides_a_level_or_names_a_step(ordered, fields, prompt):
    domain = build_domain({"to": ["home", "away"], "what": ["sound"]}, ordered, **fields)
    assert word_prompt(domain, {"to": "home", "what": "sound"}) == prompt


def test_the_latest_answer_stands_and_a_skip_takes_nothing_back():
    said = say(local="deny") + say(local="allow", remote="deny") + say(local="skip")
    assert [answer.decision for answer in settle_answers(HOUSEHOLD, said)] == ["allow", "deny"]
    assert count_questions(HOUSEHOLD, said) == 1


@pytest.mark.parametrize(
    ("said", "implied"),
    [
        (say(third_party="allow"), ["local", "remote"]),
        (say(remote="deny", third_party="allow"), ["local"]),
        (say(local="deny", third_party="allow"), []),
    ],
)
def test_allowing_far_implies_nearer_up_to_a_refusal(said, implied):
    answers = list_implied_answers(HOUSEHOLD, settle_answers(HOUSEHOLD, said))
    assert [answer.scenario["storage"] for answer in answers] == implied


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (say(local="allow", remote="allow", third_party="deny"), "this go? To the maker."),
        (say(local="deny", remote="deny", third_party="deny"), "this go? Not at all."),
        (say(local="deny", remote="allow", third_party="deny"), "You would not allow this"),
        (say(local="allow"), "You would allow this"),
    ],
)
def test_answers_are_told_as_one_choice_only_if_they_are_one(said, words):
    (line,) = describe_answers(HOUSEHOLD, settle_answers(HOUSEHOLD, said))
    assert words in line
