"""One person's answers, step by step, in the words that they read."""

from html import unescape
from typing import Any, NamedTuple

from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from surveys.definitions.questions import NOT_APPLICABLE, SurveyQuestion
from surveys.models import Answer, Participation
from surveys.participation.piping import Piping
from surveys.participation.step_form import ROWS
from surveys.participation.steps import list_checklist_items
from surveys.participation.watching import LEFT_TAB, PASTED_SUFFIX
from webapp.studies.participants.step_page import build_piping


class GivenAnswer(NamedTuple):
    question: str
    answer: str
    was_pasted: bool = False


class AnsweredStep(NamedTuple):
    title: str
    scenario: str  # As HTML.
    seconds: float
    times_left_tab: int
    answers: list[GivenAnswer]


def list_answered_steps(person: Participation) -> list[AnsweredStep]:
    answered = []
    for answer in person.answers.all():
        piping = build_piping(person, answer.position)
        page = person.steps[answer.position].page
        title = piping.writer.write_title(page.title)
        scenario = piping.write_scenario() if page.is_block else ""
        times_left_tab = answer.values.get(LEFT_TAB, 0)
        answered.append(AnsweredStep(title, scenario, answer.seconds, times_left_tab, _list_answers(piping, answer)))
    return answered


def _list_answers(piping: Piping, answer: Answer) -> list[GivenAnswer]:
    step = piping.step
    assert step
    values = answer.values
    if step.group:
        items = list_checklist_items(piping.definition, step.group.key)
        return [GivenAnswer(item.label, values[item.key]) for item, _options in items]
    if step.page.kind == "settings":
        return [GivenAnswer(_("Allowed in the end"), f"{values[f'{step.page.key}__allowed']:.0%}")]

    given = []
    for question in step.questions:
        text = question.text
        if question.kind == "decision":
            text = piping.definition.decision_text(question, piping.cell.get("framing", "neutral"))
        label = _as_text(piping.writer.write_inline(text))
        if not step.page.asks_in_each_row(question):
            was_pasted = bool(values.get(question.key + PASTED_SUFFIX))
            given.append(GivenAnswer(label, _describe(question, values.get(question.key)), was_pasted))
            continue
        # With one question in the rows, its text need not be repeated in each.
        lead = f"{label} " if sum(map(step.page.asks_in_each_row, step.questions)) > 1 else ""
        for scenario, row in zip(step.scenarios, values[ROWS], strict=True):
            given.append(
                GivenAnswer(lead + _as_text(piping.write_row(scenario)), _describe(question, row[question.key]))
            )
    return given


def _describe(question: SurveyQuestion, answer: Any) -> str:
    words = question.label_answer(answer)
    if question.kind != "likert" or answer in (None, NOT_APPLICABLE):
        return words
    point = _("%(point)d of %(points)d") % {"point": answer, "points": question.point_numbers[-1]}
    return f"{words} ({point})" if question.options else point


def _as_text(html: str) -> str:
    return unescape(strip_tags(html))
