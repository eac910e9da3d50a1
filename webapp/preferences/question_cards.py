"""A waiting question as its page shows it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Scenario
from recommender.preferences.interview import Said
from recommender.preferences.preferences import Preferences
from recommender.preferences.waiting_questions import WaitingQuestion, list_steps_in_doubt
from webapp.preferences import waiting
from webapp.preferences.actions.answering import GiveAnswers
from webapp.preferences.models import StoredPreferences


class AnswerButton(NamedTuple):
    label: str
    icon: str
    action: str  # As JSON.


class QuestionCard(NamedTuple):
    id: str
    scenario: Scenario
    text: str
    asks_how_far: bool
    buttons: list[AnswerButton]


def build_card(stored: StoredPreferences, question: WaitingQuestion) -> QuestionCard:
    preferences = stored.preferences
    scenario = question.scenarios[0]
    steps = list_steps_in_doubt(preferences, question)
    asks_how_far = len(steps) > 1
    if asks_how_far:
        text = describe_scenario(preferences.domain, scenario)
        buttons = _list_reaches(preferences, steps)
    else:
        text = describe_scenario(preferences.domain, scenario)
        buttons = [
            AnswerButton(_("Allow"), "on", _write_action(steps, allowed_count=1)),
            AnswerButton(_("Don’t allow"), "off", _write_action(steps, allowed_count=0)),
        ]
    return QuestionCard(waiting.identify(stored, question), scenario, text, asks_how_far, buttons)


def _list_reaches(preferences: Preferences, steps: list[Scenario]) -> list[AnswerButton]:
    """List the answers to "how far?": no further than now, and then up to each step."""
    factor = preferences.domain.ordered_factor
    assert factor
    refusal = _write_action(steps, allowed_count=0)
    buttons = [AnswerButton(_("Not at all"), "off", refusal)]
    for level in factor.levels[: factor.keys.index(steps[0][factor.key])]:
        if preferences.allowed.within(preferences.domain.cell(steps[0] | {factor.key: level.key})):
            buttons = [AnswerButton(level.choice or level.label, level.icon, refusal)]
    for count, step in enumerate(steps, start=1):
        level = factor.level(step[factor.key])
        buttons.append(AnswerButton(level.choice or level.label, level.icon, _write_action(steps, count)))
    return buttons


def _write_action(steps: list[Scenario], allowed_count: int) -> str:
    """Write the action that allows the first steps and refuses the next, which covers those after it."""
    answers = [Said(scenario=step, decision="allow") for step in steps[:allowed_count]]
    if allowed_count < len(steps):
        answers.append(Said(scenario=steps[allowed_count], decision="deny"))
    return GiveAnswers(answers=answers).model_dump_json()
