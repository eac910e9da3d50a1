"""The form field for a rating, a number, a written answer, and an item of a checklist."""

import re
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _

from recommender.data.importing.cell_values import DECIMAL_COMMA
from recommender.domain.factors import Level
from surveys.definitions.questions import MAX_TEXT, NOT_APPLICABLE, SurveyQuestion
from surveys.participation.choice_widgets import RadioButtons

# Such as 45,000. With a point it may be a fraction, but hardly if it ends in a zero.
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+|(\.\d{3})*\.\d\d0)")


def _escape(message: str) -> str:
    """Protect a finished message from the formatting that Django applies to those of its validators."""
    return message.replace("%", "%%")


def build_text_field(**common: Any) -> forms.Field:
    too_long = _("Please keep it to %(most)s characters.") % {"most": MAX_TEXT}
    messages = {"max_length": _escape(too_long)}
    return forms.CharField(max_length=MAX_TEXT, widget=forms.Textarea({"rows": 3}), error_messages=messages, **common)


def build_scale_field(question: SurveyQuestion, is_row: bool, **common: Any) -> forms.Field:
    # Bare numbers stand in a row. Labelled points need more room than a phone has, so they stand in a column.
    if question.options:
        # Headings go without numbers, unless the words for the ends refer to those.
        is_numbered = not is_row or bool(question.ends)
        choices = [
            (str(point), f"{point}: {label}" if is_numbered else label)
            for point, label in question.point_labels.items()
        ]
        widget = RadioButtons()
    else:
        choices = [(point, point) for point in question.choices]
        widget = RadioButtons({"class": "points"})
    if question.not_applicable:
        choices.append((NOT_APPLICABLE, question.not_applicable))
    meaning_of_ends = ", ".join(f"{point} = {words}" for point, words in question.ends.items())
    return forms.TypedChoiceField(
        choices=choices, coerce=_read_point, empty_value=None, widget=widget, help_text=meaning_of_ends, **common
    )


def _read_point(choice: str) -> int | str:
    return choice if choice == NOT_APPLICABLE else int(choice)


def build_number_field(question: SurveyQuestion, **common: Any) -> forms.Field:
    too_low = _("Please give a number of at least %(least)s.") % {"least": question.label_answer(question.minimum)}
    too_high = _("Please give a number of at most %(most)s.") % {"most": question.label_answer(question.maximum)}
    messages = {"min_value": _escape(too_low), "max_value": _escape(too_high), "invalid": _("Please give a number.")}
    return DecimalCommaField(min_value=question.minimum, max_value=question.maximum, error_messages=messages, **common)


def build_item_field(item: Level, options: list[Level]) -> forms.Field:
    if options:
        choices = [(option.key, _format_option(option)) for option in options]
        widget = RadioButtons({"data-item": item.key})
    else:
        choices = [("allow", _("Allow")), ("deny", _("Deny"))]
        widget = RadioButtons({"class": "few", "data-item": item.key})
    return forms.ChoiceField(choices=choices, widget=widget, label=item.label, help_text=item.help)


def _format_option(option: Level) -> str:
    if not option.help:
        return option.label
    return format_html("<span>{} <small>{}</small></span>", option.label, option.help)


class DecimalCommaField(forms.FloatField):
    """Reads both 1.5 and 1,5, and refuses a number in which the mark may separate thousands."""

    widget = forms.TextInput({"inputmode": "decimal", "class": "short"})

    def to_python(self, value: Any) -> Any:
        if not value:
            return super().to_python(value)
        typed = value.strip()
        if THOUSANDS.fullmatch(typed):
            raise forms.ValidationError(_("Write thousands without a mark, as in 1500, and a fraction as in 1.5."))
        return super().to_python(re.sub(DECIMAL_COMMA, r"\1.\2", typed))
