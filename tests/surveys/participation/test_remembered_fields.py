"""The remembered HTML of a question is what writing it afresh gives."""

import random

from django import forms
from django.utils.safestring import SafeString

from surveys.participation.choice_widgets import CheckBoxes, RadioButtons
from surveys.participation.remembered_fields import RememberedField
from surveys.participation.step_form import MATRIX_ROW_TEMPLATE

TEXTS = ["A", "<b>A</b>", SafeString("<b>A</b>")]
# Each aspect of a field, with the values that it takes.
ASPECTS = {
    "name": ["q-one", "q-two"],
    "label": TEXTS,
    "help_text": ["", *TEXTS],
    "value": ["2", "3"],
    "option": TEXTS,
    "initial": [None, "1", "2"],
    "widget": [RadioButtons, CheckBoxes, forms.Select],
    "attributes": [{}, {"class": "few"}],
    "template_name": [None, MATRIX_ROW_TEMPLATE],
    "auto_id": ["id_%s", "other_%s"],
    "answer": [None, None, "", "1"],
}


def build_field(name, value, option, widget, attributes, auto_id, answer, **options):
    form = forms.Form(None if answer is None else {name: answer}, auto_id=auto_id, use_required_attribute=False)
    field = forms.ChoiceField(choices=[("1", "First"), (value, option)], widget=widget(attributes), **options)
    form.fields[name] = field
    return RememberedField(form, field, name)


def test_fields_that_differ_in_one_aspect_never_share_their_html():
    chance = random.Random(0)
    aspects = {name: values[0] for name, values in ASPECTS.items()}
    for _change in range(400):
        changed = chance.choice(list(ASPECTS))
        aspects[changed] = chance.choice(ASPECTS[changed])
        field = build_field(**aspects)
        assert field.as_field_group() == field.render(), aspects
