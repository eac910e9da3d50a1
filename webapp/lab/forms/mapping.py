"""Confirm or change how an upload is read."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from recommender.base.errors import InputError
from recommender.data.decisions import Decisions
from recommender.data.importing.cell_values import coerce_to_numbers
from recommender.data.importing.mapping_proposal import propose_mapping
from recommender.data.importing.mappings import ColumnMapping
from recommender.data.importing.questionnaire_files import add_questionnaire, find_askable_items
from recommender.data.importing.reading import apply_mapping
from recommender.data.importing.reshaping import reshape_to_long
from webapp.common.line_fields import LinesField, ListsField, RenamesField
from webapp.lab.forms.scale_ends import ScaleEndsField
from webapp.lab.models import MAX_NAME_LENGTH, Upload
from webapp.lab.value_distribution import Bar, build_bars

# A file can have thousands of columns. Only the first are offered as factors and ratings.
MAX_OFFERED_COLUMNS = 200
ROWS_CHECKED_FOR_NUMBERS = 1000
# A column is offered as a condition if it has a few values, unless the file is so wide that many would.
MAX_CONDITION_LEVELS = 6
MANY_COLUMNS = 40
EXAMPLE_COUNT = 4
MAX_EXAMPLES_LENGTH = 50

Choices = list[tuple[str, Any]]


class MappingForm(forms.Form):
    """Asks which column means what, and reads the upload accordingly.

    An unbound form reads it by the mapping that came with it, or by a proposed one. A bound form reads it while it is
    validated. Afterwards `decisions` is the result, or None with `problem` saying why.
    """

    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH, help_text=_("Visitors see it if you publish."))
    participant = forms.ChoiceField(
        label=_("Participant"), help_text=_("The column that says who answered."), required=False
    )
    decision = forms.ChoiceField(
        label=_("Decision"),
        help_text=_("The column with yes or no, or with a rating."),
        error_messages={"required": _("No such column was found in the header row. Choose it, or add it to the file.")},
    )
    allow_above = forms.FloatField(
        label=_("Allow above"), help_text=_("For a rating where high means allow."), required=False
    )
    allow_below = forms.FloatField(label=_("Allow below"), help_text=_("For one where low does."), required=False)
    allow = LinesField(
        label=_("Values that mean allow"), help_text=_("One on each line. All others deny."), required=False
    )
    missing = LinesField(label=_("Codes for no answer"), help_text=_("One on each line, such as -99."), required=False)
    factors = forms.MultipleChoiceField(
        label=_("Factors"), help_text=_("The columns that describe the scenario."), widget=forms.CheckboxSelectMultiple
    )
    ratings = forms.MultipleChoiceField(
        label=_("Ratings"),
        help_text=_("Numbers for how the person felt about it."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    conditions = forms.MultipleChoiceField(
        label=_("Conditions"),
        help_text=_("Set for each person, such as a framing."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    items = forms.MultipleChoiceField(
        label=_("Questionnaire items"), widget=forms.CheckboxSelectMultiple, required=False
    )
    scale_ends = ScaleEndsField()
    blocks = ListsField(
        label=_("Repeated blocks"),
        help_text=_("A line for each part of a block, with its columns in order. Such as: decision: 1_Q1 | 2_Q1"),
        required=False,
    )
    matrix = LinesField(label=_("Items of a checklist matrix"), help_text=_("One column on each line."), required=False)
    rename = RenamesField(label=_("Rename levels"), help_text=_("One on each line, as: the US => US"), required=False)
    simulated = forms.BooleanField(label=_("This data is simulated"), required=False)
    afresh = forms.BooleanField(
        label=_("Do not take over the labels, questions and map of my earlier data with the same factors"),
        required=False,
    )

    def __init__(self, data: QueryDict | None, upload: Upload) -> None:
        super().__init__(data)
        self.sheet = upload.sheets.decisions
        self.questionnaire = upload.sheets.questionnaire
        self.design = upload.sheets.design
        self.askable_items = find_askable_items(self.questionnaire.table) if self.questionnaire else []
        self.decisions: Decisions | None = None
        self.problem = ""

        self.mapping = ColumnMapping(participant="", decision="", factors=[])
        self.notes: list[str] = []  # What about a proposed mapping needs checking.
        try:
            self._start_mapping(data, upload)
        except (InputError, forms.ValidationError) as error:
            self.problem = str(error)

        # The sheet with one row for each decision. If it cannot be reshaped, reading it will say why.
        self.long_sheet = self.sheet
        with suppress(InputError):
            self.long_sheet = reshape_to_long(self.sheet, self.mapping, self.design)

        self._set_up_fields(upload.name)
        if data is None and self.mapping.decision and not self.problem:
            self._read_decisions(self.mapping)

    def _start_mapping(self, data: QueryDict | None, upload: Upload) -> None:
        """Set enough of the mapping to reshape the file, since its shape decides which columns can be chosen."""
        if data is not None:
            shape = {
                "blocks": self._clean_early("blocks"),
                "matrix": self._clean_early("matrix"),
                "participant": data.get("participant", ""),
                "conditions": data.getlist("conditions"),
                "decision": data.get("decision") or "decision",
            }
            self.mapping = ColumnMapping.read(shape)
            self.notes = data.getlist("note")  # The page sends the proposal's notes back in hidden fields.
        elif upload.mapping:
            self.mapping = ColumnMapping.from_yaml(upload.mapping)
        else:
            self.mapping, self.notes = propose_mapping(self.sheet, self.design)

    def _clean_early(self, name: str) -> Any:
        """Clean one field before the form as a whole can be validated."""
        return self.fields[name].clean(self[name].data)

    def _set_up_fields(self, name: str) -> None:
        items = self.askable_items if self.mapping.items is None else self.mapping.items
        self.initial = self.mapping.model_dump() | {"name": name, "items": items}
        if not self.askable_items:
            del self.fields["scale_ends"]
        for field_name, choices in self._list_choices().items():
            field = self.fields[field_name]
            field.choices = choices  # type: ignore[attr-defined]
            if not choices:
                field.widget = forms.MultipleHiddenInput()

    def _list_choices(self) -> dict[str, Choices]:
        """List the columns that each field offers, by the field's name."""
        long_table = self.long_sheet.table
        factors: Choices = []
        ratings: Choices = []
        for column in long_table.columns[:MAX_OFFERED_COLUMNS]:
            choice = (column, f"{column} ({_summarise_values(long_table[column])})")
            factors.append(choice)
            if self._has_numbers(column):
                ratings.append(choice)

        original_columns = self.sheet.table.columns
        conditions = [column for column in original_columns if self._could_be_condition(column)]
        return {
            "participant": [("", _("Each row is one person")), *_as_choices(original_columns)],
            "decision": [("", _("Choose a column")), *_as_choices(long_table.columns)],
            "factors": factors,
            "ratings": ratings,
            "conditions": _as_choices(conditions),
            "items": _as_choices(self.askable_items),
        }

    def _has_numbers(self, column: str) -> bool:
        first_cells = self.long_sheet.column_as_codes(column).head(ROWS_CHECKED_FOR_NUMBERS)
        return bool(coerce_to_numbers(first_cells).notna().any())

    def _could_be_condition(self, column: str) -> bool:
        if column in self.mapping.conditions:
            return True
        table = self.sheet.table
        if len(table.columns) >= MANY_COLUMNS:
            return False
        return 1 < table[column].nunique() <= MAX_CONDITION_LEVELS

    def clean(self) -> None:
        if not self.errors:
            chosen = {name: value for name, value in self.cleaned_data.items() if name in ColumnMapping.model_fields}
            # A mapping that names no items takes them all, so it also suits a later file with more.
            if set(chosen["items"]) == set(self.askable_items):
                del chosen["items"]
            self._read_decisions(chosen)
        if self.problem:
            raise forms.ValidationError(self.problem)

    def _read_decisions(self, mapping: ColumnMapping | dict[str, Any]) -> None:
        """Set `mapping`, and then either `decisions` or `problem`."""
        try:
            self.mapping = ColumnMapping.read(mapping)
            decisions = apply_mapping(self.sheet, self.mapping, self.design)
            has_no_item_ticked = self.mapping.items == []
            if self.questionnaire and not has_no_item_ticked:
                decisions = add_questionnaire(decisions, self.questionnaire, self.mapping)
            self.decisions = decisions
        except InputError as error:
            self.problem = str(error)

    @property
    def distribution(self) -> list[Bar]:
        """A bar chart of the decision's column, which helps to choose a threshold or the values that mean allow."""
        if self.mapping.decision not in self.long_sheet.table:
            return []
        return build_bars(self.long_sheet, self.mapping.decision)


def _as_choices(columns: Iterable[str]) -> Choices:
    return [(column, column) for column in columns]


def _summarise_values(cells: Any) -> str:
    """Count a column's distinct values and show the first few, as in "2: day, night"."""
    values = cells.unique()
    examples = Truncator(", ".join(values[:EXAMPLE_COUNT])).chars(MAX_EXAMPLES_LENGTH)
    return f"{len(values):,}: {examples}"
