"""The homes that ask for decisions: with a profile as it came, with edits, and with settings from five questions."""

from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from django.db import connection

from recommender.domain.domains import Domain, Scenario
from recommender.preferences.interview.questions import Said
from webapp.preferences import catalog, devices, store
from webapp.preferences.actions.beginnings import ChooseProfile, TakeInterview
from webapp.preferences.actions.edits import SetSwitch
from webapp.preferences.models import StoredDomain, StoredPreferences

HOMES = 1000
MOST_EDITS = 10


class Home(NamedTuple):
    kind: str
    token: str  # Of its device.
    scenario: Scenario  # What that asks about.


def create_homes() -> list[Home]:
    """Store many homes' settings, with the kinds in turns."""
    stored_domain = catalog.find_open_domains().get(key="household")
    chance = Random(0)
    homes = []
    for kind in islice(cycle(KINDS), HOMES):
        stored = KINDS[kind](stored_domain, chance)
        _device, token = devices.connect(stored, "Hub")
        homes.append(Home(kind, token, _draw_scenario(stored_domain.domain, chance)))
    connection.cursor().execute("ANALYZE")  # As autovacuum would within a minute.
    return homes


def _draw_scenario(domain: Domain, chance: Random) -> Scenario:
    return {factor.key: chance.choice(factor.keys) for factor in domain.factors}


def _choose_profile(stored_domain: StoredDomain, chance: Random) -> StoredPreferences:
    profiles = catalog.find_set(stored_domain).profile_set.profiles
    stored, _token = store.create(stored_domain, ChooseProfile(profile=chance.choice(profiles).key))
    return stored


def _edit_profile(stored_domain: StoredDomain, chance: Random) -> StoredPreferences:
    """Set random switches, at any depth of their sections."""
    stored = _choose_profile(stored_domain, chance)
    for _edit in range(chance.randint(1, MOST_EDITS)):
        section = chance.choice(stored.preferences.layout.sections)
        scenario = _draw_scenario(stored_domain.domain, chance)
        depth = chance.randint(1, len(section.factors))
        levels = {key: [scenario[key]] for key in section.factors[:depth]}
        store.apply(stored, SetSwitch(section=section.key, levels=levels, on=chance.random() < 0.5, confirm=True))
    return stored


def _answer_five_questions(stored_domain: StoredDomain, chance: Random) -> StoredPreferences:
    """For each question, allow the data to go a random distance and no further."""
    interview = catalog.build_interview(stored_domain, catalog.find_set(stored_domain))
    answers: list[Said] = []
    while question := interview.next_question(answers):
        allowed_steps = chance.randint(0, len(question.steps))
        for position, step in enumerate(question.steps):
            answers.append(Said(scenario=step, decision="allow" if position < allowed_steps else "deny"))
    stored, _token = store.create(stored_domain, TakeInterview(answers=answers))
    return stored


KINDS: dict[str, Callable[[StoredDomain, Random], StoredPreferences]] = {
    "untouched": _choose_profile,
    "edited": _edit_profile,
    "personal": _answer_five_questions,
}
