"""The form of one step, and what is stored of it."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django import forms
from django.core.validators import EMPTY_VALUES
from django.utils.html import format_html
from django.utils.translation import gettext as _

from surveys.definitions.questions import SurveyQuestion
from surveys.participation.answer_fields import (
    build_item_field,
    build_number_field,
    build_scale_field,
    build_text_field,
)
from surveys.participation.choice_widgets import CheckBoxes, RadioButtons
from surveys.participation.piping import Piping
from surveys.participation.remembered_fields import RememberedField
from surveys.participation.steps import list_checklist_items

# The values of a decision's two radio buttons. They say nothing about which answer allows.
DECISION_VALUES = ("first", "second")
# Among a step's stored values, the list that has the answers in each row of a matrix.
ROWS = "__rows"
MATRIX_ROW_TEMPLATE = "studies/taking/parts/matrix_row.html"


@dataclass(frozen=True)
class Matrix:
    """One question that is asked in each row, or a grid of ratings on one scale."""

    kind = "matrix"

    label: str
    hint: str
    columns: list[str]
    rows: list[forms.BoundField]
    has_long_labels: bool


@dataclass(frozen=True)
class FollowUp:
    """A question that applies only after certain answers above it."""

    kind = "follow-up"

    field: forms.BoundField
    follows: str  # As JSON, the values that each of those fields needs one of.
    answers: str  # The same in words.


class StepForm(forms.Form):
    """Has a field for each question, named `q-KEY` or in a matrix `q-KEY-ROW`, or `item-POSITION` in a checklist."""

    bound_field_class = RememberedField

    def __init__(self, data: Mapping[str, Any] | None, piping: Piping) -> None:
        super().__init__(data, use_required_attribute=False)
        assert piping.step
        self.piping = piping
        self.definition = piping.definition
        self.step = piping.step
        self.framing = piping.cell.get("framing", "neutral")
        self.default = piping.cell.get("default", "none")  # The decision that is selected at first.
        self._items = list_checklist_items(self.definition, self.step.group.key) if self.step.group else []

        row_labels = [piping.write_row(scenario) for scenario in self.step.scenarios] if self.step.page.rows else []
        for question in self.step.questions:
            if self.step.page.asks_in_each_row(question):
                for name, label in zip(self._name_rows(question), row_labels, strict=True):
                    self.fields[name] = self._build_question_field(question, label)
            else:
                self.fields[f"q-{question.key}"] = self._build_question_field(question, self._write_label(question))
        self._triggers = {question.key: self._find_triggers(question) for question in self.step.questions}
        for question in self.step.questions:
            if self._triggers[question.key]:
                # `clean` requires it where it applies.
                self.fields[f"q-{question.key}"].required = False
        for position, (item, options) in enumerate(self._items):
            self.fields[f"item-{position}"] = build_item_field(item, options)
        unanswered = _("Please answer this.")
        for field in self.fields.values():
            field.error_messages["required"] = unanswered
            field.error_messages["invalid_choice"] = unanswered

    def list_parts(self) -> Iterator[forms.BoundField | Matrix | FollowUp]:
        """Yield what the page shows, in order. The template tells the parts apart by their `kind`."""
        if self.step.group:
            yield from self
        for _scale, neighbours in groupby(self.step.questions, key=self._find_grid):
            questions = list(neighbours)
            question = questions[0]
            if len(questions) > 1:
                yield _build_matrix("", [self[f"q-{row.key}"] for row in questions], question)
            elif self.step.page.asks_in_each_row(question):
                rows = [self[name] for name in self._name_rows(question)]
                yield _build_matrix(self._write_label(question), rows, question)
            elif not self._triggers[question.key]:
                yield self[f"q-{question.key}"]
            elif all(self._triggers[question.key].values()):
                # Otherwise it follows up a question that this step does not ask, and is left out.
                yield self._build_follow_up(question)

    def clean(self) -> None:
        """Require each follow-up that applies, and drop the answer to any other."""
        for question in self.step.questions:
            name = f"q-{question.key}"
            triggers = self._triggers[question.key]
            answer = self.cleaned_data.get(name)
            if not all(self._has_one_of(trigger, values) for trigger, values in triggers.items()):
                self.errors.pop(name, None)
                self.cleaned_data[name] = None
            elif triggers and question.required and name not in self.errors and answer in EMPTY_VALUES:
                self.add_error(name, _("Please answer this."))
            elif question.exclusive and answer and len(answer) > 1:
                for option in set(answer) & set(question.exclusive):
                    self.add_error(name, _("“%(option)s” cannot go with another answer.") % {"option": option})

    def _find_grid(self, question: SurveyQuestion) -> object:
        """Return what the question shares with those that stand in one grid with it."""
        return question.scale if self.step.page.grid and question.kind == "likert" else question.key

    def _find_triggers(self, question: SurveyQuestion) -> dict[str, list[str]]:
        """For each field above on which the question depends, list the values that lead to it."""
        triggers: dict[str, list[str]] = {}
        if not question.when:
            return triggers
        for other in self.step.page.all_questions:
            if other.key not in question.when:
                continue
            name = f"q-{other.key}"
            offered = self._list_choices(name)
            meanings = self._decisions_by_value if other.kind == "decision" else {}
            triggers[name] = [
                value for value in offered if other.matches(meanings.get(value, value), question.when[other.key])
            ]
        return triggers

    def _list_choices(self, name: str) -> dict[str, str]:
        """Give the label of each of a field's values. There are none if its question is not asked on this step."""
        return dict(getattr(self.fields.get(name), "choices", ()))

    def _has_one_of(self, name: str, values: list[str]) -> bool:
        answer = self.cleaned_data.get(name)
        given = answer if isinstance(answer, list) else [answer]
        return any(str(value) in values for value in given if value is not None)

    def _build_follow_up(self, question: SurveyQuestion) -> FollowUp:
        triggers = self._triggers[question.key]
        labels = []
        for name, values in triggers.items():
            labels += [self._list_choices(name)[value] for value in values]
        return FollowUp(self[f"q-{question.key}"], json.dumps(triggers), " / ".join(labels))

    def values(self) -> dict[str, Any]:
        """Return a valid form's answers, by question or item. A decision is allow or deny, however it was framed."""
        values: dict[str, Any] = {}
        if self.step.group:
            for position, (item, _options) in enumerate(self._items):
                values[item.key] = self.cleaned_data[f"item-{position}"]
            return values

        rows: list[dict[str, Any]] = [{} for _scenario in self.step.scenarios]
        for question in self.step.questions:
            if self.step.page.asks_in_each_row(question):
                for row, name in zip(rows, self._name_rows(question), strict=True):
                    row[question.key] = self._read_answer(question, name)
            else:
                values[question.key] = self._read_answer(question, f"q-{question.key}")
        if self.step.page.rows:
            # The page's script cannot tell which rows were touched.
            values[ROWS] = [row | self._compare_with_default(row, touched=None) for row in rows]
        return values | self._compare_with_default(values, self.data.get("touched"))

    def _name_rows(self, question: SurveyQuestion) -> list[str]:
        return [f"q-{question.key}-{number}" for number in range(1, len(self.step.scenarios) + 1)]

    def _read_answer(self, question: SurveyQuestion, name: str) -> Any:
        answer = self.cleaned_data[name]
        if question.kind == "decision" and answer:
            return self._decisions_by_value[answer]
        if question.kind == "multiple" and answer:
            # The same ticks are stored alike, in whichever order they were offered.
            as_defined = next(defined for defined in self.step.page.questions if defined.key == question.key)
            return [option for option in as_defined.options if option in answer]
        return answer

    def _compare_with_default(self, values: dict[str, Any], touched: str | None) -> dict[str, str]:
        if "decision" not in values or self.default == "none":
            return {}
        if values["decision"] != self.default:
            return {"default_kept": "no", "touched": "yes"}
        # The page's script reports this, so it is missing without JavaScript.
        return {"default_kept": "yes", "touched": touched if touched in ("yes", "no") else "unknown"}

    @property
    def _decisions_by_value(self) -> dict[str, str]:
        """What each of a decision's two radio buttons stands for: allow or deny."""
        decisions_in_order = self.definition.wording.answers(self.framing)
        return dict(zip(DECISION_VALUES, decisions_in_order, strict=True))

    def _write_label(self, question: SurveyQuestion) -> str:
        text = self.definition.decision_text(question, self.framing) if question.kind == "decision" else question.text
        label = self.piping.writer.write_inline(text)
        return label if question.required else format_html("{} {}", label, _("(optional)"))

    def _build_question_field(self, question: SurveyQuestion, label: str) -> forms.Field:
        common: dict[str, Any] = {"label": label, "required": question.required}
        choices = [(option, option) for option in question.options]
        match question.kind:
            case "decision":
                return self._build_decision_field(**common)
            case "likert":
                is_row = self.step.page.grid or self.step.page.asks_in_each_row(question)
                return build_scale_field(question, is_row, **common)
            case "single":
                return forms.ChoiceField(choices=choices, widget=RadioButtons, **common)
            case "multiple":
                return forms.MultipleChoiceField(choices=choices, widget=CheckBoxes, **common)
            case "number":
                return build_number_field(question, **common)
            case "text":
                return build_text_field(**common)

    def _build_decision_field(self, **common: Any) -> forms.Field:
        words = self.definition.wording.answers(self.framing)
        choices = []
        initial = None
        for value, decision in self._decisions_by_value.items():
            choices.append((value, words[decision]))
            if decision == self.default:
                initial = value
        widget = RadioButtons({"class": "few decision"})
        return forms.ChoiceField(choices=choices, widget=widget, initial=initial, **common)


def _build_matrix(label: str, rows: list[forms.BoundField], question: SurveyQuestion) -> Matrix:
    for row in rows:
        row.field.template_name = MATRIX_ROW_TEMPLATE  # type: ignore[attr-defined]
    columns = [choice.choice_label for choice in rows[0].subwidgets]
    return Matrix(label, str(rows[0].help_text), columns, rows, bool(question.options))
