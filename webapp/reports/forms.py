"""The forms on a report's page: what to compute, and which layout to use."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from recommender.base.errors import InputError, PlacedError
from recommender.base.language import join_words, quoted
from recommender.data.scales import find_scales_by_name
from recommender.domain.domains import Domain
from recommender.domain.factors import require_unique
from recommender.domain.layouts import Layout
from recommender.statistics.answers import DECISION
from recommender.statistics.findings import COMBINATIONS, NO_VIGNETTES, Request
from recommender.statistics.layout_proposal import build_layout
from recommender.statistics.names import find_name
from surveys.models import Study
from webapp.common.line_fields import LinesField, ListsField, PairsField
from webapp.lab.forms.scale_ends import ScaleEndsField
from webapp.lab.models import DataSet
from webapp.reports.model_choices import list_model_choices
from webapp.reports.report_input import read_items_and_ends

MAX_EXAMPLES = 12
QUESTIONNAIRE_FIELDS = ("scales", "reversed", "scale_ends", "paths")
MODELS = [
    ("", _("By its number of points")),
    ("ordinal", _("Ordinal")),
    ("linear", _("Linear")),
]
VIGNETTES = [
    ("", _("Recognise them")),
    (COMBINATIONS, _("Each combination of the factors is one")),
    (NO_VIGNETTES, _("Give vignettes no random intercept")),
]


class RequestForm(forms.Form):
    """What the researcher states about the model and the questionnaire. All of it is optional."""

    outcome = forms.ChoiceField(label=_("Outcome"), required=False)
    model = forms.ChoiceField(label=_("Model for a rating"), choices=MODELS, required=False)
    vignettes = forms.ChoiceField(
        label=_("Shared vignettes"),
        help_text=_("If people judged the same few, each gets a random intercept."),
        required=False,
    )
    covariates = LinesField(label=_("Covariates"), required=False)
    references = PairsField(
        label=_("Reference levels"),
        help_text=_("The level that a factor’s others are compared to, such as: recipient: family"),
        required=False,
    )

    scales = ListsField(
        label=_("Scales"),
        help_text=_("Such as: trust: q1 | q2 | q3. If empty, items named alike form one."),
        required=False,
    )
    reversed = LinesField(
        label=_("Reversed items"),
        help_text=_("Those worded against their scale, one on each line."),
        required=False,
    )
    scale_ends = ScaleEndsField()
    paths = ListsField(
        label=_("Path model"),
        help_text=_(
            "Each outcome with the scales or conditions that lead to it, such as: satisfaction: trust | layout"
        ),
        required=False,
    )

    def __init__(self, data: QueryDict | None, subject: Study | DataSet, earlier: Request | None) -> None:
        super().__init__(data, initial=earlier.plain() if earlier else None)
        self.subject = subject
        self.choices = list_model_choices(subject)
        if not self.choices.outcomes:
            self.fields = {name: self.fields[name] for name in QUESTIONNAIRE_FIELDS}
            return
        self._offer("outcome", [(name, name) for name in self.choices.outcomes])
        by_factor = [(name, _("Each level of %(name)s is one") % {"name": name}) for name in self.choices.factors]
        self._offer("vignettes", [*VIGNETTES, *by_factor])
        examples = join_words(self.choices.covariates, "or", MAX_EXAMPLES)
        self.fields["covariates"].help_text = _("What to adjust for, one on each line: %(names)s") % {"names": examples}
        if not self.choices.covariates:
            del self.fields["covariates"]
        if self.choices.outcomes == [DECISION]:
            del self.fields["outcome"]
            del self.fields["model"]

    def _offer(self, name: str, choices: Sequence[tuple[str, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    @property
    def model_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in QUESTIONNAIRE_FIELDS]

    @property
    def questionnaire_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in QUESTIONNAIRE_FIELDS]

    def clean_model(self) -> Any:
        outcome = self.cleaned_data.get("outcome") or self.choices.outcomes[0]
        if self.cleaned_data["model"] and outcome == DECISION:
            raise forms.ValidationError(_("A decision has a logistic model. Choose a rating as the outcome."))
        return self.cleaned_data["model"]

    def clean_covariates(self) -> list[str]:
        if not self.cleaned_data["covariates"]:
            return []
        offered = [name for name in self.choices.covariates if name != self.cleaned_data.get("outcome")]
        items, _ends = read_items_and_ends(self.subject)
        # The scales that are stated in this form are not cleaned yet.
        stated_scales = self.fields["scales"].to_python(self.data.get("scales", ""))
        offered += list(stated_scales or find_scales_by_name(items))
        with _reporting_mistakes():
            return [find_name(name, offered, "a possible covariate") for name in self.cleaned_data["covariates"]]

    def clean_references(self) -> Any:
        references = self.cleaned_data["references"]
        levels = self.choices.levels
        with _reporting_mistakes():
            for stated_name, level in references.items():
                name = find_name(stated_name, [*levels, *self.cleaned_data.get("covariates", ())], "a term with levels")
                # Only the answers tell a covariate's levels, so those are left to the worker.
                if levels.get(name):
                    find_name(level, levels[name], f"a level of {quoted(name)}")
        return references

    def clean_scales(self) -> Any:
        scales = self.cleaned_data["scales"]
        names = list(scales)
        for items in scales.values():
            names.extend(items)
        with _reporting_mistakes():
            require_unique(names, "scale or item")
        return scales

    def clean_paths(self) -> Any:
        paths = self.cleaned_data["paths"]
        for outcome, causes in paths.items():
            if outcome in causes:
                raise forms.ValidationError(_("A scale cannot lead to itself."))
        return paths

    def clean(self) -> None:
        """Check what was stated against the questionnaire, so that a mistake shows now and not in the worker."""
        if self.errors:
            return
        try:
            self.build_request().check_questionnaire(*read_items_and_ends(self.subject))
        except PlacedError as error:
            self.add_error(str(error.place[0]), str(error))

    def build_request(self) -> Request:
        return Request.read(self.cleaned_data)


class LayoutForm(forms.Form):
    """The researcher's own layout for a data set. Once cleaned, `sections` is a Layout."""

    sections = LinesField(
        label=_("Layout"),
        help_text=_("A section on each line, with its factors in order: what | who | purpose"),
    )

    def __init__(self, data: QueryDict | None, domain: Domain, initial_sections: list[list[str]]) -> None:
        lines = [" | ".join(factors) for factors in initial_sections]
        super().__init__(data, initial={"sections": lines})
        self.domain = domain

    def clean_sections(self) -> Layout:
        factors_by_section = []
        for line in self.cleaned_data["sections"]:
            factors_by_section.append([factor.strip() for factor in line.split("|")])
        with _reporting_mistakes():
            return build_layout(self.domain, factors_by_section)


@contextmanager
def _reporting_mistakes() -> Iterator[None]:
    """Show an InputError beside the field that is being cleaned."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(str(error)) from None
