"""Remember the HTML of a question that has not been answered yet, since thousands of people get the same."""

from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django import forms
from django.utils.safestring import SafeString

REMEMBERED_CHARACTERS = 2 * 2**20


class RememberedField(forms.BoundField):
    """A field of a step's form. One with an answer or an error is written afresh."""

    kind = "field"

    def as_field_group(self) -> SafeString:
        if self.form.is_bound or self.errors:
            return self.render()
        return _render_unanswered(self)


def _describe_field(field: RememberedField) -> tuple[Any, ...]:
    """List all that the HTML of an unanswered field is made from."""
    texts = [field.label, field.help_text]
    values = []
    for value, label in getattr(field.field, "choices", ()):
        values.append(value)
        texts.append(label)
    widget = field.field.widget
    return (
        field.template_name,
        field.html_name,
        field.auto_id,
        field.initial,
        type(widget),
        tuple(widget.attrs.items()),
        tuple(values),
        tuple(texts),
        # A text that is HTML already equals the same text as it was typed, but only the latter is escaped.
        tuple(map(type, texts)),
    )


@cached(LRUCache(REMEMBERED_CHARACTERS, getsizeof=len), key=_describe_field, lock=Lock())
def _render_unanswered(field: RememberedField) -> SafeString:
    return field.render()
