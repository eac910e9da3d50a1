"""Say which factor tells how far data goes, and put its levels in that order."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.domain.domains import MAX_ORDERED_LEVELS, Domain
from recommender.domain.factors import BLANK, Factor, Level
from webapp.lab.forms.annotation_form import AnnotationForm, build_text_field
from webapp.lab.forms.map_form import require_neighbouring_bands

TEXT_PARTS = ("choice", "meaning", "place")


class OrderForm(AnnotationForm):
    """Has the levels of every factor that could be ordered, and reads those of the chosen one.

    A level's fields are named by the positions of its factor and of itself, as in "step-2-0".
    """

    def __init__(self, data: Any, domain: Domain) -> None:
        super().__init__(data, domain)
        self.factors = [factor for factor in domain.factors if _can_be_ordered(factor)]
        self.other_labels = [factor.label for factor in domain.factors if not _can_be_ordered(factor)]
        choices = [("", _("None of them"))]
        choices += [(str(domain.position(factor.key)), factor.label) for factor in self.factors]
        self.fields["factor"] = forms.ChoiceField(
            label=_("Which factor says how far data goes?"),
            choices=choices,
            initial=str(domain.position(domain.ordered_factor.key)) if domain.ordered_factor else "",
            help_text=_("Its levels become the answers to one question, so it can have 2 to %(limit)d.")
            % {"limit": MAX_ORDERED_LEVELS},
            required=False,
            widget=forms.RadioSelect,
        )
        for factor in self.factors:
            for position, level in enumerate(factor.levels):
                for part, field in _build_step_fields(factor, level, position).items():
                    self.fields[self._name_field(part, factor, position)] = field

    def options(self) -> list[dict[str, Any]]:
        """Pair each radio button with the levels that it shows, for the template."""
        options = []
        for radio, factor in zip(self["factor"], [None, *self.factors], strict=True):
            options.append({"radio": radio, "rows": self._list_rows(factor) if factor else []})
        return options

    def _list_rows(self, factor: Factor) -> list[dict[str, Any]]:
        rows = []
        for position, level in enumerate(factor.levels):
            fields = [self[self._name_field(part, factor, position)] for part in ("step", *TEXT_PARTS)]
            rows.append({"level": level, "fields": fields})
        return rows

    def _name_field(self, part: str, factor: Factor, position: int) -> str:
        return f"{part}-{self.domain.position(factor.key)}-{position}"

    def build_domain(self) -> Domain:
        factors = [factor.with_changes(ordered=False) for factor in self.domain.factors]
        if self.cleaned_data["factor"]:
            position = int(self.cleaned_data["factor"])
            factor = factors[position]
            factors[position] = factor.with_changes(ordered=True, levels=self._sort_levels(factor))
        domain = self.domain.with_changes(factors=factors)
        require_neighbouring_bands(domain)
        return domain

    def _sort_levels(self, factor: Factor) -> list[Level]:
        level_by_step: dict[int, Level] = {}
        for position, level in enumerate(factor.levels):
            step = int(self.read_text(self._name_field("step", factor, position)) or position + 1)
            if step in level_by_step:
                message = _("%(first)s and %(second)s are both step %(step)d. Give each level a step of its own.")
                labels = {"first": quoted(level_by_step[step].label), "second": quoted(level.label)}
                raise InputError(message % {**labels, "step": step})
            texts = {part: self.read_text(self._name_field(part, factor, position)) for part in TEXT_PARTS}
            level_by_step[step] = level.with_changes(**texts)
        return [level_by_step[step] for step in sorted(level_by_step)]


def _can_be_ordered(factor: Factor) -> bool:
    """Tell whether the factor's levels could be the answers to one question."""
    return factor.ordered or (1 < len(factor.levels) <= MAX_ORDERED_LEVELS and BLANK not in factor.keys)


def _build_step_fields(factor: Factor, level: Level, position: int) -> dict[str, forms.Field]:
    last = len(factor.levels)
    step_labels = {step: str(step) for step in range(1, last + 1)}
    step_labels[last] = _("%(step)d, furthest") % {"step": last}
    step_labels[1] = _("1, nearest")
    return {
        "step": forms.ChoiceField(label=_("Step"), choices=step_labels.items(), initial=position + 1, required=False),
        "choice": build_text_field(_("As an answer"), level.choice),
        "meaning": build_text_field(_("A line under that answer"), level.meaning, max_length=100),
        "place": build_text_field(_("In a summary"), level.place),
    }
