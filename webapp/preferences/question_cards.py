"""A waiting question as its page shows it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import Domain, Scenario, path_to_rule
from recommender.preferences.interview.question_wording import END_OF_A_SENTENCE, word_prompt
from recommender.preferences.interview.questions import Said, list_steps
from recommender.preferences.maps.tables import choose_axes
from recommender.preferences.preferences import Preferences
from recommender.preferences.summaries import name_rule
from recommender.preferences.verdicts import decide
from recommender.preferences.waiting_questions import WaitingQuestion, list_steps_in_doubt
from webapp.preferences import waiting
from webapp.preferences.actions.answering import GiveAnswers
from webapp.preferences.actions.edits import SetNever
from webapp.preferences.models import StoredPreferences


class AnswerButton(NamedTuple):
    label: str
    icon: str
    action: str  # As JSON.
    pips: list[bool] | None = None  # Whether it reaches each distance.


class NeverButton(NamedTuple):
    label: str
    action: str  # As JSON.


class QuestionCard(NamedTuple):
    id: str
    scenario: Scenario
    text: str
    asks_how_far: bool
    buttons: list[AnswerButton]
    nevers: list[NeverButton]


def build_card(stored: StoredPreferences, question: WaitingQuestion) -> QuestionCard:
    preferences = stored.preferences
    scenario = question.scenarios[0]
    steps = list_steps_in_doubt(preferences, question)
    asks_how_far = len(steps) > 1
    if asks_how_far:
        text = word_prompt(preferences.domain, scenario)
        buttons = _list_reaches(preferences, steps)
    else:
        text = _word_yes_or_no(preferences.domain, scenario)
        buttons = [
            AnswerButton(_("Allow"), "on", _write_action(steps, allowed_count=1)),
            AnswerButton(_("Don’t allow"), "off", _write_action(steps, allowed_count=0)),
        ]
    nevers = _list_nevers(preferences.domain, steps[0])
    return QuestionCard(waiting.identify(stored, question), scenario, text, asks_how_far, buttons, nevers)


def _list_nevers(domain: Domain, scenario: Scenario) -> list[NeverButton]:
    """Offer to rule out this one case, or all that has the same levels on the map's two axes."""
    case = path_to_rule(scenario)
    buttons = [NeverButton(_("Only this case"), SetNever(levels=case, on=True).model_dump_json())]
    axes = choose_axes(domain)
    wider = {axis.factor: case[axis.factor] for axis in (axes.rows, axes.columns) if axis}
    if domain.existing.within(domain.box(wider)).size > 1:
        name = name_rule(domain, domain.rule(domain.extend_further(domain.box(wider))))
        buttons.append(NeverButton(name, SetNever(levels=wider, on=True).model_dump_json()))
    return buttons


def _word_yes_or_no(domain: Domain, scenario: Scenario) -> str:
    """Word the question about one scenario. A prompt that ends by asking how far names the distance in its place."""
    if domain.checklist:
        return _("Do you allow “%(item)s”?") % {"item": name_rule(domain, path_to_rule(scenario))}
    prompt = word_prompt(domain, scenario)
    factor = domain.ordered_factor
    if factor is None:
        return prompt
    level = factor.level(scenario[factor.key])
    *statements, _how_far = END_OF_A_SENTENCE.split(prompt)
    if not statements or not level.place:
        return _("%(sentence)s Do you allow this?") % {"sentence": describe_scenario(domain, scenario)}
    question = _("May the data be kept %(place)s?") if level == factor.levels[0] else _("May the data go %(place)s?")
    return " ".join([*statements, question % {"place": level.place}])


def _list_reaches(preferences: Preferences, steps: list[Scenario]) -> list[AnswerButton]:
    """List the answers to "how far?": no further than is allowed now, and then up to each step in doubt."""
    factor = preferences.domain.ordered_factor
    assert factor
    all_steps = list_steps(preferences.domain, steps[0])
    nearer_steps = all_steps[: all_steps.index(steps[0])]
    allowed_now = [step for step in nearer_steps if decide(preferences, step).decision == "allow"]
    furthest_steps = [allowed_now[-1] if allowed_now else None, *steps]

    buttons = []
    for allowed_count, furthest in enumerate(furthest_steps):
        action = _write_action(steps, allowed_count)
        if furthest is None:
            buttons.append(AnswerButton(_("Not at all"), "off", action, [False] * len(all_steps)))
            continue
        level = factor.level(furthest[factor.key])
        pips = [position <= all_steps.index(furthest) for position in range(len(all_steps))]
        buttons.append(AnswerButton(level.choice or level.label, level.icon, action, pips))
    return buttons


def _write_action(steps: list[Scenario], allowed_count: int) -> str:
    """Write the action that allows the first steps and refuses the next, which covers those after it."""
    answers = [Said(scenario=step, decision="allow") for step in steps[:allowed_count]]
    if allowed_count < len(steps):
        answers.append(Said(scenario=steps[allowed_count], decision="deny"))
    return GiveAnswers(answers=answers).model_dump_json()
