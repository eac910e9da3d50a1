"""What later answers may change. The guesses are made up, so the guarantees do not rest on a model's good sense."""

import random
from types import SimpleNamespace

import pytest

from recommender.base.errors import InputError
from recommender.domain.domains import Domain, path_to_rule
from recommender.preferences import teaching
from recommender.preferences.choices import choose, flip_switch, set_never
from recommender.preferences.imports import import_preferences, read_saved
from recommender.preferences.interview.guesses import Guess
from recommender.preferences.interview.questions import Said
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import OwnDecision, Start
from tests.recommender.domain.small_domains import PERMISSIONS, SHARING, build_rules, list_members

SENSORS = Domain.from_yaml("""
key: sensors
name: Sensors
factors:
  - key: reach
    label: Reach
    ordered: true
    levels: [{key: home, label: Home}, {key: maker, label: Maker}, {key: others, label: Others}]
  - {key: what, label: What, levels: [{key: camera, label: Camera}, {key: tv, label: TV}, {key: lamp, label: Lamp}]}
  - {key: why, label: Why, levels: [{key: alerts, label: Alerts}, {key: adverts, label: Adverts}]}
layouts:
  - {key: grid, label: Grid, sections: [{key: all, label: All, factors: [reach, what, why]}]}
  - key: lists
    label: Lists
    sections:
      - {key: reach, label: Reach, factors: [reach], ordered: true}
      - {key: things, label: Things, factors: [what, why]}
""")
CASES = [(domain, layout.key) for domain in (SENSORS, SHARING, PERMISSIONS) for layout in domain.layouts]
TV_TO_MAKER = {"reach": "maker", "what": "tv", "why": "alerts"}
AT_HOME = {"reach": ["home"]}
AWAY = {"reach": ["maker", "others"]}


def guessing(allowed, asking=(), domain=SENSORS):
    """An interview that makes this guess whatever it is told, and keeps what it was told."""
    heard = []

    def guess(said, how_often):
        heard.append(said)
        return Guess(domain.region(allowed), domain.region(asking))

    return SimpleNamespace(guess=guess, heard=heard)


def begin(allowed, asking, domain=SENSORS, layout=""):
    preferences = Preferences.begin(domain, Start(rules=allowed, guessed=True), layout)
    return preferences.with_saved(asks=preferences.write_rules(domain.region(asking)))


def answer(scenario, decision):
    return [OwnDecision(scenario=scenario, decision=decision)]


def test_an_allow_opens_what_the_new_guess_is_sure_of_among_the_doubts():
    before = begin([AT_HOME], [{"reach": ["maker"]}])
    after = teaching.teach(before, answer(TV_TO_MAKER, "allow"), guessing([{"what": ["tv"]}]))
    assert after.allowed == SENSORS.region([AT_HOME, {"reach": ["maker"], "what": ["tv"]}])
    assert after.asking == SENSORS.region([{"reach": ["maker"], "what": ["camera", "lamp"]}])
    assert after.since_profile.opened == SENSORS.region([path_to_rule(TV_TO_MAKER)])
    assert after.saved.answers == answer(TV_TO_MAKER, "allow")


def test_a_refusal_settles_some_doubts_and_adds_others():
    before = begin([AT_HOME], [AWAY])
    interview = guessing([{"what": ["camera", "lamp"]}], [{"reach": ["home"], "what": ["tv"]}])
    after = teaching.teach(before, answer(TV_TO_MAKER, "deny"), interview)
    assert after.allowed == SENSORS.region([AT_HOME | {"what": ["camera", "lamp"]}])
    assert after.asking == SENSORS.region([AT_HOME | {"what": ["tv"]}, AWAY | {"what": ["camera", "lamp"]}])
    assert not after.since_profile.closed


def test_asking_less_decides_doubts_and_asking_as_before_brings_them_back():
    usual = guessing([AT_HOME], [AWAY])
    before = begin([AT_HOME], [AWAY])
    less = teaching.change_asking(before, "less", guessing([{"reach": ["home", "maker"]}]))
    assert less.allowed == SENSORS.region([{"reach": ["home", "maker"]}])
    assert not less.asking
    again = teaching.change_asking(less, "usual", usual)
    assert again.allowed == before.allowed
    assert again.asking == before.asking


def test_what_was_marked_by_hand_is_opened_only_by_an_answer_about_it():
    before = choose(begin([{}], []), {"reach": ["maker"], "what": ["tv"]}, "ask")
    after = teaching.teach(before, answer(TV_TO_MAKER, "allow"), guessing([{}]))
    assert after.allowed - before.allowed == SENSORS.region([path_to_rule(TV_TO_MAKER)])
    assert after.asking == before.asking - after.allowed


def test_an_allowed_answer_keeps_the_nearer_steps_allowed():
    allowed = teaching.settle(begin([AT_HOME], [AWAY]), answer(TV_TO_MAKER, "allow"))
    after = teaching.change_asking(allowed, "more", guessing([]))
    assert after.allowed == SENSORS.region([{"reach": ["home", "maker"], "what": ["tv"], "why": ["alerts"]}])


def test_a_block_that_was_lifted_in_part_is_not_closed_again_by_a_guess():
    blocked = choose(begin([AT_HOME], []), AT_HOME | {"what": ["tv"]}, "block")
    tv_alerts = AT_HOME | {"what": ["tv"], "why": ["alerts"]}
    after = teaching.change_asking(choose(blocked, tv_alerts, "allow"), "more", guessing([]))
    assert after.allowed == SENSORS.region([tv_alerts])


def test_a_refusal_outranks_an_allow_that_goes_further():
    answers = answer(TV_TO_MAKER | {"reach": "others"}, "allow") + answer(TV_TO_MAKER, "deny")
    after = teaching.teach(begin([], [{}]), answers, guessing([{}]))
    assert not after.allowed
    assert after.saved.answers == answer(TV_TO_MAKER, "deny")


def test_an_answer_that_the_person_went_back_on_teaches_nothing_more():
    interview = guessing([], [{}])
    allowed = teaching.teach(begin([], [{}]), answer(TV_TO_MAKER, "allow"), interview)
    teaching.change_asking(set_never(allowed, {"what": ["tv"]}, on=True), "less", interview)
    assert [len(said) for said in interview.heard] == [1, 0]


def test_past_the_limit_the_oldest_answer_is_forgotten_and_still_holds(monkeypatch):
    monkeypatch.setattr(teaching, "MAX_ANSWERS", 2)
    preferences = begin([], [{}])
    for what in ("camera", "tv", "lamp"):
        preferences = teaching.teach(preferences, answer(TV_TO_MAKER | {"what": what}, "allow"), guessing([]))
    assert [kept.scenario["what"] for kept in preferences.saved.answers] == ["tv", "lamp"]
    assert teaching.change_asking(preferences, "more", guessing([])).allowed.size == 3


def test_skips_are_dropped_and_an_unknown_level_is_refused():
    preferences = begin([], [])
    assert teaching.check_answers(preferences, [Said(scenario=TV_TO_MAKER, decision="skip")]) == []
    with pytest.raises(InputError, match="moon"):
        teaching.check_answers(preferences, [Said(scenario=TV_TO_MAKER | {"reach": "moon"}, decision="deny")])


def test_more_questions_at_once_than_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr("recommender.preferences.interview.interviews.MAX_QUESTIONS", 1)
    steps = [Said(scenario=TV_TO_MAKER | {"reach": reach}, decision="deny") for reach in ("maker", "others")]
    assert len(teaching.check_answers(begin([], []), steps)) == 2
    with pytest.raises(InputError, match="At most 1 "):
        teaching.check_answers(begin([], []), [*steps, Said(scenario=TV_TO_MAKER | {"what": "lamp"}, decision="deny")])


def test_a_refusal_stands_even_if_no_guess_can_be_made():
    def guess(said, how_often):
        raise InputError("These settings would need too many rules.")

    after = teaching.teach(begin([{}], []), answer(TV_TO_MAKER, "deny"), SimpleNamespace(guess=guess))
    assert after.allowed.size == SENSORS.existing.size - 2


class Person:
    """Taps and answers at random, and remembers what their own acts changed."""

    def __init__(self, domain, layout, seed):
        self.random = random.Random(seed)
        self.domain = domain
        self.everything = sorted(list_members(domain, domain.existing))
        self.preferences = begin(*self.draw_rules(), domain, layout)
        self.own = set()

    def draw_rules(self):
        states = {levels: self.random.choice(["allow", "ask", "deny"]) for levels in self.everything}
        allowed = [levels for levels in states if states[levels] == "allow"]
        asking = [levels for levels in states if states[levels] == "ask"]
        return build_rules(self.domain, allowed), build_rules(self.domain, asking)

    def draw_interview(self):
        return guessing(*self.draw_rules(), self.domain)

    def draw_scenario(self):
        return dict(zip(self.domain.keys, self.random.choice(self.everything), strict=True))

    def read_states(self):
        states = dict.fromkeys(self.everything, "deny")
        states |= dict.fromkeys(list_members(self.domain, self.preferences.asking), "ask")
        return states | dict.fromkeys(list_members(self.domain, self.preferences.allowed), "allow")

    def tap(self):
        scenario = self.draw_scenario()
        levels = {key: [level] for key, level in scenario.items() if self.random.random() < 0.7}
        kind = self.random.choice(["allow", "ask", "block", "switch", "exception", "never"])
        before = self.read_states()
        if kind == "switch":
            section = self.random.choice(self.preferences.layout.sections)
            levels = {key: [scenario[key]] for key in section.factors}
            self.preferences = flip_switch(self.preferences, section.key, levels, on=self.random.random() < 0.5)
        elif kind == "exception":
            self.preferences = self.preferences.with_exception(scenario, self.random.choice(["allow", "deny"]))
        elif kind == "never":
            self.preferences = set_never(self.preferences, path_to_rule(scenario), on=True)
        else:
            self.preferences = choose(self.preferences, levels, kind)
        for levels, state in self.read_states().items():
            is_back_at_the_start = state == "allow" and levels in self.preferences.at_the_start
            if state != before[levels] and not is_back_at_the_start and kind not in ("switch", "allow"):
                self.own.add(levels)
            elif state != before[levels]:
                is_opened = state == "allow" and not is_back_at_the_start
                self.own = self.own | {levels} if is_opened else self.own - {levels}
        self.own |= list_members(self.domain, self.preferences.refused)


@pytest.mark.parametrize(("domain", "layout"), CASES, ids=lambda value: getattr(value, "key", value))
def test_any_answers_and_guesses_keep_the_guarantees(domain, layout):
    moves = set()
    for seed in range(20):
        person = Person(domain, layout, seed)
        for _step in range(12):
            if person.random.random() < 0.35:
                person.tap()
                continue
            before = person.read_states()
            refused = list_members(domain, person.preferences.refused)
            act, named = act_at_random(person)
            after = person.read_states()
            for levels in person.everything:
                if levels in named:
                    is_allowed = act == "allow" and (levels not in refused or before[levels] == "allow")
                    assert after[levels] == ("allow" if is_allowed else "deny"), seed
                elif before[levels] != after[levels]:
                    assert levels not in person.own, seed
                    moves.add((act, before[levels], after[levels]))
            person.own |= named
        exported = read_saved(person.preferences.saved.model_dump_json().encode())
        assert import_preferences(domain, exported).allowed == person.preferences.allowed
    assert moves <= ALLOWED_MOVES
    assert {act for act, _before, _after in moves} == {"allow", "deny", "less", "more"}


# What each act may do to something that it does not name.
ALLOWED_MOVES = {
    ("allow", "ask", "allow"),
    ("deny", "allow", "ask"),
    ("deny", "allow", "deny"),
    ("deny", "ask", "deny"),
    ("less", "ask", "allow"),
    ("less", "ask", "deny"),
    ("more", "allow", "ask"),
    ("more", "deny", "ask"),
}


def act_at_random(person):
    """Answer, or change how often to be asked. Return what was done, and the scenarios that it names."""
    domain = person.domain
    act = person.random.choice(["allow", "deny", "less", "more"])
    if act in ("less", "more"):
        usual = person.preferences.with_saved(asking="usual")
        person.preferences = teaching.change_asking(usual, act, person.draw_interview())
        return act, set()
    scenario = person.draw_scenario()
    person.preferences = teaching.teach(person.preferences, answer(scenario, act), person.draw_interview())
    box = domain.cell(scenario) if act == "allow" else domain.extend_further(domain.cell(scenario))
    return act, list_members(domain, domain.existing.within(box))
