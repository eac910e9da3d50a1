"""What the forms that edit a researcher's domain have in common."""

from collections.abc import Collection, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor, Level
from webapp.templatetags.icons import SVG_PATHS

MAX_SHORT_LENGTH = 60


class AnnotationForm(forms.Form):
    """Edits some of a domain's annotations. Keys never change, so saved preferences and devices are not affected."""

    def __init__(self, data: Any, domain: Domain, files: Any = None) -> None:
        super().__init__(data, files)
        self.domain = domain
        self.edited_domain = domain  # As the form would leave it, once it is valid.

    def build_domain(self) -> Domain:
        """Return the domain as the valid fields leave it. Raise InputError if they do not fit together."""
        raise NotImplementedError

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.edited_domain = self.build_domain()
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def read_text(self, name: str) -> str:
        """Return what was typed into a field. One that the page did not have keeps its value."""
        if name in self.data:
            return str(self.cleaned_data[name])
        return str(self[name].initial or "")


def build_text_field(label: str, initial: str, help_text: str = "", max_length: int = MAX_SHORT_LENGTH) -> forms.Field:
    """Build an optional line of text. It has room for its present value, which may have come from a file."""
    max_length = max(max_length, len(initial))
    return forms.CharField(label=label, help_text=help_text, initial=initial, max_length=max_length, required=False)


def build_icon_field(initial: str) -> forms.Field:
    names = sorted({*SVG_PATHS, initial} - {""})
    choices = [("", _("None")), *((name, name) for name in names)]
    return forms.ChoiceField(label=_("Icon"), choices=choices, initial=initial, required=False)


def build_levels_field(factor: Factor, ticked: Collection[str]) -> forms.Field:
    """Build a checkbox for each of a factor's levels. It cleans to their positions."""
    choices = []
    initial = []
    for position, level in enumerate(factor.levels):
        if level.key != BLANK:
            choices.append((position, level.label))
        if level.key in ticked:
            initial.append(position)
    return forms.TypedMultipleChoiceField(
        label=factor.label,
        choices=choices,
        initial=initial,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "ticks"}),
    )


def replace_levels_of(domain: Domain, factor: Factor, levels: Iterable[Level], **changes: object) -> Domain:
    """Return the domain with other levels, and any other changes, in one of its factors."""
    factors = list(domain.factors)
    factors[domain.position(factor.key)] = factor.with_changes(levels=list(levels), **changes)
    return domain.with_changes(factors=factors)
