"""The form in which a researcher states an effect and their assumptions."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from recommender.base.errors import InputError
from recommender.statistics import power_findings as limits
from recommender.statistics.power_findings import Assumptions
from surveys.definitions.studies import Definition
from webapp.power.study_power import check_assumptions, count_most_people, list_levels_by_term

# It joins a factor's key, which never holds it, to a level.
SEPARATOR = "="
USUAL_ODDS_RATIO = 1.5
MAIN_FIELDS = ("effect", "odds_ratio", "most_people")


class PowerForm(forms.Form):
    """Once it is valid, `assumptions` holds what was stated."""

    effect = forms.ChoiceField(label=_("Effect to look for"))
    odds_ratio = forms.FloatField(
        label=_("Odds ratio"),
        help_text=_("The smallest that would matter to you. 1.5 takes a person from 50% to 60%, and 2 to 67%."),
        min_value=1 / limits.MAX_ODDS_RATIO,
        max_value=limits.MAX_ODDS_RATIO,
    )
    most_people = forms.IntegerField(
        label=_("People, at most"),
        help_text=_("The curve ends here, or sooner once the power is 95%."),
        min_value=limits.MIN_PEOPLE,
        max_value=limits.MAX_PEOPLE,
    )
    base_rate = forms.FloatField(
        label=_("Base rate"),
        help_text=_("A typical person’s chance to allow at the reference level, or to rate it above the middle."),
        min_value=limits.MIN_BASE_RATE,
        max_value=1 - limits.MIN_BASE_RATE,
    )
    person_sd = forms.FloatField(
        label=_("How much people differ"),
        help_text=_("A standard deviation in log odds. At 1.5, two in three people allow between 18% and 82%."),
        min_value=0,
        max_value=limits.MAX_SD,
    )
    slope_sd = forms.FloatField(
        label=_("How much the effect differs between people"),
        help_text=_("Likewise. At 0.5, two in three people have between 0.6 and 1.6 times the odds ratio."),
        min_value=0,
        max_value=limits.MAX_SD,
    )
    vignette_sd = forms.FloatField(
        label=_("How much shared vignettes differ"),
        help_text=_("Likewise, beyond what their factors explain. It counts only if people share a list of them."),
        min_value=0,
        max_value=limits.MAX_SD,
    )
    runs = forms.IntegerField(
        label=_("Simulated studies of each size"),
        help_text=_("Four times as many halve the intervals, and take four times as long. Large sizes get fewer."),
        min_value=limits.MIN_RUNS,
        max_value=limits.MAX_RUNS,
    )
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=limits.MAX_SEED)

    def __init__(self, data: QueryDict | None, definition: Definition, earlier: Assumptions | None) -> None:
        """Raise InputError if the study has no effect to look for."""
        super().__init__(data, initial=_build_initial(definition, earlier))
        self.definition = definition
        effect_field = self.fields["effect"]
        assert isinstance(effect_field, forms.ChoiceField)
        effect_field.choices = _list_effects(definition)

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in MAIN_FIELDS]

    @property
    def further_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in MAIN_FIELDS]

    def clean(self) -> None:
        if self.errors:
            return
        stated = dict(self.cleaned_data)
        factor, _separator, level = stated.pop("effect").partition(SEPARATOR)
        self.assumptions = Assumptions(factor=factor, level=level, **stated)
        try:
            check_assumptions(self.definition, self.assumptions)
        except InputError as error:
            # The effect was one of the choices, so only the number of people can be wrong.
            self.add_error("most_people", str(error))


def _build_initial(definition: Definition, earlier: Assumptions | None) -> dict[str, Any]:
    if earlier:
        return earlier.plain() | {"effect": f"{earlier.factor}{SEPARATOR}{earlier.level}"}
    usual = Assumptions(factor="", level="", odds_ratio=USUAL_ODDS_RATIO)
    return usual.plain() | {"most_people": min(usual.most_people, count_most_people(definition))}


def _list_effects(definition: Definition) -> list[tuple[str, list[tuple[str, str]]]]:
    """Group the choices by factor or condition. Levels have their names in the data, as in a report."""
    groups = []
    for term, (reference, *others) in list_levels_by_term(definition).items():
        choices = []
        for level in others:
            names = {"term": term, "level": level, "reference": reference}
            choices.append((f"{term}{SEPARATOR}{level}", _("%(term)s: %(level)s against %(reference)s") % names))
        groups.append((term, choices))
    return groups
