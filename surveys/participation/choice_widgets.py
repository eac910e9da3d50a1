"""Radio buttons and check boxes, written without Django's templates.

Django renders four templates for each option, which took over a third of the time of a page of ratings.
"""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

OPTION = '<div><label><input type="{}" name="{}" value="{}"{}>{}</label></div>'


class RadioButtons(forms.RadioSelect):
    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        return _write_options(self.get_context(name, value, attrs)["widget"])


class CheckBoxes(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        return _write_options(self.get_context(name, value, attrs)["widget"])


def _write_options(widget: dict[str, Any]) -> SafeString:
    options = []
    for _group, (option,), _position in widget["optgroups"]:
        options.append((option["type"], option["name"], option["value"], flatatt(option["attrs"]), option["label"]))
    group_attributes = {name: widget["attrs"][name] for name in ("id", "class") if name in widget["attrs"]}
    return format_html("<div{}>{}</div>", flatatt(group_attributes), format_html_join("\n", OPTION, options))
