"""Answers to waiting questions, and how often to be asked, on the page and in the API."""

import json
import random
import re
from html import unescape

import pytest
from django.db.models import Value
from django.db.models.functions import Concat

from recommender.builtin import DOMAIN_KEYS
from tests.webapp.people import SCENARIO, api, text
from tests.webapp.preferences.device_owner import TO_MAKER, TO_OTHERS, Owner
from webapp.preferences.models import StoredDomain
from webapp.preferences.store import find_by_owner_token


def read(owner):
    return find_by_owner_token(owner.token).preferences


def interview(key="household", seed=0):
    """Someone who allowed about two thirds of what the interview asked, and has connected a device."""
    chance = random.Random(seed)
    answers = []
    while question := api("POST", f"domains/{key}/interview", {"answers": answers}).json()["question"]:
        steps = question.get("steps") or [question["scenario"]]
        allowed_count = chance.randint(0, len(steps)) if answers else max(1, len(steps) - 1)
        for position, step in enumerate(steps):
            answers.append({"scenario": step, "decision": "allow" if position < allowed_count else "deny"})
    owner = Owner.of(key)
    owner.post(f"/d/{key}/start/", {"action": json.dumps({"kind": "interview", "answers": answers, "confirm": True})})
    return owner.connect()


def list_doubts(owner):
    """List a scenario from each part of what is marked "ask me"."""
    preferences = read(owner)
    doubts = []
    for box in preferences.asking.boxes:
        doubts.append({key: min(levels) for key, levels in zip(preferences.domain.keys, box, strict=True)})
    return doubts


def say(scenario, decision, **fields):
    return {"kind": "answer", "answers": [{"scenario": scenario, "decision": decision}], **fields}


def find_telling_doubt(owner):
    """Find a doubt whose allowing would open other things too."""
    for scenario in list_doubts(owner):
        effect = api("POST", "preferences/me/preview", say(scenario, "allow"), owner.token).json()
        if any("not asked about" in warning for warning in effect["warnings"]):
            return scenario
    raise AssertionError("No answer teaches anything.")


def press(owner, page, label):
    """Post the first button on a page that has this label."""
    for attributes, content in re.findall(r"<button([^>]*)>(.*?)</button>", page.content.decode(), re.DOTALL):
        if label in content:
            name, value = re.search(r'name="(\w+)"\s+value="([^"]*)"', attributes).groups()
            route = {"action": "answer", "question": "dismiss", "asking": "asking"}[name]
            return owner.post(f"/d/{owner.key}/questions/{route}/", {name: unescape(value)}, follow=True)
    raise AssertionError(f"There is no button {label}.")


@pytest.fixture
def learner(site):
    # These answers leave doubts, some of which asking less would allow.
    return interview(seed=4)


def test_an_allow_that_opens_more_is_a_conflict_until_it_is_confirmed(learner):
    scenario = find_telling_doubt(learner)
    before = read(learner)
    refused = learner.send(**say(scenario, "allow"))
    assert refused.status_code == 409
    assert "not asked about" in refused.json()["detail"]
    assert read(learner).saved == before.saved

    done = learner.send(**say(scenario, "allow", confirm=True))
    after = read(learner)
    assert done.json()["effect"] == refused.json()["effect"]
    assert before.allowed <= after.allowed
    assert after.allowed - before.allowed <= before.asking
    assert after.allowed.size > before.allowed.size + 1

    learner.send(kind="undo")
    assert read(learner).saved == before.saved
    learner.send(kind="redo", confirm=True)
    assert read(learner).saved == after.saved


@pytest.mark.parametrize("label", ["Just this", "Allow these too"])
def test_the_page_shows_what_else_would_open_and_keeps_the_answer_out_of_the_address(learner, label):
    scenario = find_telling_doubt(learner)
    before = read(learner)
    learner.ask(scenario)
    check = press(learner, learner.page("questions/"), "Allow")
    assert check.redirect_chain == []
    assert "Privet would also allow" in text(check)
    assert read(learner).saved == before.saved

    done = press(learner, check, label)
    assert done.redirect_chain == [("/d/household/questions/", 302)]
    assert "No questions right now" in text(done)
    assert learner.ask(scenario)["decision"] == "allow"
    assert (read(learner).allowed.size == before.allowed.size + 1) == (label == "Just this")


def test_consent_does_not_carry_over_to_settings_that_have_changed_since(learner):
    scenario = find_telling_doubt(learner)
    learner.ask(scenario)
    check = press(learner, learner.page("questions/"), "Allow")
    learner.send(kind="exception", scenario=SCENARIO, decision="deny")
    assert "changed in the meantime" in text(press(learner, check, "Allow these too"))
    assert learner.ask(scenario)["decision"] == "deny"


def test_asking_less_is_shown_first_and_asking_more_is_not(learner):
    before = read(learner)
    assert learner.send(kind="asking", asking="less").status_code == 409
    check = press(learner, learner.page("questions/"), "Less often")
    assert read(learner).saved == before.saved
    page = press(learner, check, "Yes, ask me less")
    assert read(learner).asking.size < before.asking.size

    press(learner, page, "More often")
    assert learner.settings()["asking"] == "more"
    assert read(learner).allowed <= before.allowed
    assert read(learner).asking.size > before.asking.size


@pytest.mark.parametrize("loss", ["closed", "withdrawn"])
def test_without_the_profile_set_only_the_answered_thing_changes(learner, loss):
    scenario = find_telling_doubt(learner)
    before = read(learner)
    if loss == "closed":
        StoredDomain.objects.update(offered=None)
    else:
        StoredDomain.objects.get(key="household").sets.update(key=Concat("key", Value("-2")))
    assert "How often" not in text(learner.page("questions/"))
    assert learner.send(kind="asking", asking="less", confirm=True).status_code == 400
    assert learner.send(**say(scenario, "allow", confirm=True)).status_code == 200
    assert read(learner).allowed.size == before.allowed.size + 1


@pytest.mark.parametrize(
    ("label", "decisions"),
    [
        ("Stay in my home", ["allow", "deny", "deny"]),
        ("To the maker", ["allow", "allow", "deny"]),
        ("To other companies too", ["allow", "allow", "allow"]),
    ],
)
def test_one_answer_says_how_far(site, label, decisions):
    owner = Owner.begin()
    owner.ask(TO_MAKER)
    owner.ask(TO_OTHERS)
    page = press(owner, owner.page("questions/"), label)
    if decisions[-1] == "allow":
        assert "cannot be taken back" in text(page)
        press(owner, page, "Yes, allow it")
    replies = [owner.ask(scenario) for scenario in (SCENARIO, TO_MAKER, TO_OTHERS)]
    assert [reply["decision"] for reply in replies] == decisions
    assert owner.questions() == []


def test_an_answer_from_an_old_page_does_not_get_past_a_never(site):
    owner = Owner.begin()
    owner.send(kind="never", levels={"what": ["camera"]}, on=True)
    effect = owner.send(**say(TO_MAKER, "allow")).json()["effect"]
    assert effect["opened"] == []
    assert effect["kept"]
    assert effect["change"].endswith("stays blocked, as you chose before")


@pytest.mark.parametrize("key", DOMAIN_KEYS)
@pytest.mark.parametrize(("label", "decision"), [("Allow", "allow"), ("Don’t allow", "deny"), ("Not now", "deny")])
def test_each_button_changes_only_the_thing_asked_for_someone_who_picked_a_profile(site, key, label, decision):
    owner = Owner.choosing(key, None).connect()
    owner.send(kind="cell", levels={}, choice="ask")
    scenario = list_doubts(owner)[0]
    owner.ask(scenario)
    page = press(owner, owner.page("questions/"), label)
    if "Yes, allow it" in text(page):
        press(owner, page, "Yes, allow it")
    assert owner.questions() == []
    reply = owner.ask(scenario)
    assert reply["decision"] == decision
    assert ("ask" in reply) == (label == "Not now")
    assert read(owner).allowed.size == (decision == "allow")


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("answer", {}, "JSON"),
        ("answer", {"action": json.dumps({"kind": "undo"})}, "not an answer"),
        ("answer", {"action": json.dumps(say({"what": "moon"}, "allow"))}, "storage"),
        ("answer", {"action": json.dumps({"kind": "answer", "answers": []})}, "at least 1"),
        ("asking", {"asking": "never"}, "asking"),
        ("asking", {"asking": "less"}, "makes no guesses"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(visitor, route, fields, cause):
    page = visitor.post(f"/d/household/questions/{route}/", fields, follow=True)
    assert cause in str(next(iter(page.context["messages"])))
    assert visitor.settings()["revision"] == 0


@pytest.mark.parametrize("key", ["household", "public"])
@pytest.mark.parametrize("seed", [3, 4])
def test_with_real_guesses_nothing_else_opens_without_consent(site, key, seed):
    chance = random.Random(seed)
    owner = interview(key, seed)
    for _step in range(5):
        before = read(owner)
        scenario = chance.choice(list_doubts(owner))
        decision = chance.choice(["allow", "deny"])
        if owner.send(**say(scenario, decision)).status_code == 409:
            assert decision == "allow"
            owner.send(**say(scenario, decision, just_this=True, confirm=True))
        assert (read(owner).allowed - before.allowed).size == (decision == "allow")
        assert owner.ask(scenario).keys() == {"decision", "because"}


def test_a_notice_says_what_else_a_change_settled(learner):
    for scenario in list_doubts(learner):
        learner.ask(scenario)
    waiting_before = len(learner.questions())
    before = read(learner)
    page = press(learner, learner.page("questions/"), "Less often")
    page = text(press(learner, page, "Yes, ask me less"))
    settled_count = waiting_before - len(learner.questions())
    assert settled_count > 1
    assert f"This also settled {settled_count} waiting questions." in page
    assert before.asking - read(learner).asking - read(learner).allowed
    assert "Privet now blocks more without asking" in page


@pytest.mark.parametrize("key", DOMAIN_KEYS)
@pytest.mark.parametrize("position", [0, -1])
def test_a_waiting_question_offers_never(site, key, position):
    owner = Owner.choosing(key, None).connect()
    owner.send(kind="cell", levels={}, choice="ask")
    scenario = list_doubts(owner)[0]
    owner.ask(scenario)
    offers = re.findall(r'form="change"\s+name="action"\s+value="([^"]*)"', owner.page("questions/").content.decode())
    owner.post(f"/d/{key}/change/", {"action": unescape(offers[position])})
    assert tuple(scenario.values()) in read(owner).never
    assert owner.questions() == []
