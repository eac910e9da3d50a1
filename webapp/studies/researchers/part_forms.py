"""The form of one part of a draft, built from the fields of the part's document class.

A browser sends every field back, whether or not the editor touched it. So the form carries a digest of each text that
it showed, and a field counts as changed only if what comes back has another digest.
"""

from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Self, get_args, get_origin

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from recommender.base.documents import Document
from recommender.domain.factors import Factor, Level
from surveys.definitions.pages import Page
from surveys.definitions.questions import SurveyQuestion
from surveys.draft_references import rename_factor, rename_in_branches_and_texts, rename_level
from webapp.common.line_fields import COLLECTION_FIELDS, SCALAR_FIELDS, LinesField, TextField
from webapp.studies.researchers.draft_parts import Part, PartList, fingerprint
from webapp.studies.researchers.draft_problems import reword_problem
from webapp.studies.researchers.field_labels import (
    CHOICE_LABELS,
    FIELD_TEXTS,
    KINDS_USING_FIELD,
    MULTILINE_FIELDS,
    NEW_PARTS,
)

# The hidden field that holds the form's snapshot.
SNAPSHOT_FIELD = "shown"
# The hidden field that names a kind, once the editor has been warned of what changing to it would drop.
CONFIRMED_KIND_FIELD = "dropping"
# Before the name of a list, the field whose lines become new members of it.
ADDING_PREFIX = "adding-"
MAX_ADDED_AT_ONCE = 500


class FormSnapshot(Document):
    """What a form showed. It comes back with the form, and tells which part that was and which fields were changed."""

    trail: list[str]
    digests: dict[str, str]  # By the name of the field.

    @classmethod
    def from_post(cls, posted: QueryDict) -> Self | None:
        try:
            return cls.model_validate_json(posted.get(SNAPSHOT_FIELD, ""))
        except ValidationError:
            return None


class FormSection(NamedTuple):
    heading: str
    fields: list[forms.BoundField]
    is_open: bool  # A section is folded away unless something in it is set.


class PartForm(forms.Form):
    """Edits a part's own values, as of one revision of the draft."""

    def __init__(self, data: Any, part: Part, revision: int) -> None:
        super().__init__(data)
        self.part = part
        part_fields = {name: build_field(part, name) for name in part.form_fields}
        digests = {name: digest_stored_text(field) for name, field in part_fields.items()}
        self.snapshot = FormSnapshot(trail=part.trail, digests=digests)

        self.fields["revision"] = forms.IntegerField(initial=revision, widget=forms.HiddenInput)
        self.fields[SNAPSHOT_FIELD] = forms.CharField(
            initial=self.snapshot.model_dump_json(), required=False, widget=forms.HiddenInput
        )
        self.fields.update(part_fields)
        for list_name, member_class in part.member_classes.items():
            if label := NEW_PARTS[member_class].adding_label:
                widget = forms.Textarea({"rows": 2})
                self.fields[ADDING_PREFIX + list_name] = LinesField(label=str(label), required=False, widget=widget)

    def list_sections(self) -> list[FormSection]:
        """Group the fields under their headings. The first group has none."""
        sections: dict[str, list[forms.BoundField]] = {"": []}
        for field in self:
            text = FIELD_TEXTS[self.part.document_class].get(field.name)
            if not field.name.startswith(ADDING_PREFIX):
                sections.setdefault(str(text.section) if text else "", []).append(field)
        return [FormSection(heading, fields, any(map(self._is_in_use, fields))) for heading, fields in sections.items()]

    def _is_in_use(self, field: forms.BoundField) -> bool:
        model_field = self.part.document_class.model_fields.get(field.name)
        stored = self.part.values.get(field.name)
        is_set = bool(stored) and model_field is not None and stored != model_field.default
        return is_set or bool(field.errors) or (self.is_bound and field.name in self.changed_data)

    def list_inner_parts(self) -> list[tuple[PartList, forms.BoundField | None]]:
        """List the part's lists, each with the field that adds several members at once."""
        lists = []
        for part_list in self.part.part_lists:
            name = ADDING_PREFIX + part_list.name
            lists.append((part_list, self[name] if name in self.fields else None))
        return lists

    def clean(self) -> None:
        """Check each value alone. How the values fit together is checked for the whole draft, after it is saved."""
        for name in self.part.form_fields:
            if name in self.cleaned_data:
                self._check_value(name)
        for name, value in list(self.cleaned_data.items()):
            if name.startswith(ADDING_PREFIX) and len(value) > MAX_ADDED_AT_ONCE:
                self.add_error(name, _("Add at most %(most)d at once.") % {"most": MAX_ADDED_AT_ONCE})
        kind = self.cleaned_data.get("kind")
        if kind and self.data.get(CONFIRMED_KIND_FIELD) != kind:
            self._warn_of_dropped_values(kind)

    def _check_value(self, name: str) -> None:
        model_field = self.part.document_class.model_fields[name]
        type_with_constraints = model_field.rebuild_annotation()
        try:
            TypeAdapter(type_with_constraints).validate_python(self.cleaned_data[name])
        except ValidationError as error:
            self.add_error(name, reword_problem(error.errors()[0]))

    def _warn_of_dropped_values(self, kind: str) -> None:
        """Refuse the form once if the chosen kind has no field for something that is filled in."""
        model_fields = self.part.document_class.model_fields
        kept_names = self.part.fields_of_kind(kind)
        dropped_labels = []
        for name, value in self.cleaned_data.items():
            is_dropped = name in model_fields and name not in kept_names
            if is_dropped and value and value != model_fields[name].default:
                dropped_labels.append(self.part.label_of(name))
        if not dropped_labels:
            return

        # The form that is shown next carries the confirmation, so saving it again goes through.
        self.data = dict(self.data.items()) | {CONFIRMED_KIND_FIELD: kind}
        self.fields[CONFIRMED_KIND_FIELD] = forms.CharField(widget=forms.HiddenInput)
        warning = _("This kind has no use for: %(names)s. Save again to drop that.")
        self.add_error("kind", warning % {"names": ", ".join(dropped_labels)})

    def write_to_draft(self) -> None:
        """Put the changed values into the draft, in memory. Other values stay exactly as they were written."""
        part = self.part
        if part.document_class is Level and part.parent:
            factor_key = part.parent.values["key"]
            rename_level(part.draft, factor_key, part.values["key"], self.cleaned_data["key"])
        if part.document_class is Factor:
            rename_factor(part.draft, part.values["key"], self.cleaned_data["key"])
        if part.document_class is SurveyQuestion:
            rename_in_branches_and_texts(part.draft, part.values["key"], self.cleaned_data["key"])
        for list_name in part.member_classes:
            if texts := self.cleaned_data.get(ADDING_PREFIX + list_name):
                part.add_named_members(list_name, texts)

        for name, stored_digest in self.snapshot.digests.items():
            field = self.fields[name]
            typed_text = read_typed_text(field, self.data, name)
            if digest_text(field, typed_text) != stored_digest:
                part.values[name] = self.cleaned_data[name]

        # By now the part has its new kind, which may have no use for some of its values.
        for name in KINDS_USING_FIELD.get(part.document_class, {}):
            if name not in part.field_names:
                part.values.pop(name, None)
        if part.document_class is SurveyQuestion:
            self._count_labelled_points()

    def _count_labelled_points(self) -> None:
        """A scale whose labels were just typed has as many points as labels."""
        labels = self.part.values.get("options", ())
        has_new_labels = "options" in self.changed_data and "points" not in self.changed_data
        if self.part.kind == "likert" and has_new_labels and len(labels) > 1:
            self.part.values["points"] = len(labels)


def build_field(part: Part, name: str) -> forms.Field:
    """Build the form field that suits the type of one of a part's values, with that value as its initial one."""
    model_field = part.document_class.model_fields[name]
    field_text = FIELD_TEXTS[part.document_class][name]
    default = None if model_field.is_required() else model_field.default
    options: dict[str, Any] = {
        "label": field_text.label,
        "help_text": str(field_text.hint),
        "initial": part.values.get(name, default),
        # The document's own type decides whether a value may be empty.
        "required": False,
    }

    value_type = _strip_optional(model_field.annotation)
    if get_origin(value_type) is Literal:
        choices = [(choice, CHOICE_LABELS[choice]) for choice in get_args(value_type)]
        return forms.ChoiceField(choices=choices, **options)
    if part.document_class is Page and name == "rows":
        return forms.ChoiceField(choices=_list_row_choices(part), **options)
    if value_type in SCALAR_FIELDS:
        return SCALAR_FIELDS[value_type](**options)
    if value_type is str:
        # A page's `text` has paragraphs, but a question's is one line.
        is_multiline = name in MULTILINE_FIELDS and part.document_class is not SurveyQuestion
        widget = forms.Textarea({"rows": 3 if name == "sentence" else 7}) if is_multiline else None
        return TextField(widget=widget, **options)
    return COLLECTION_FIELDS[value_type](**options)


def _list_row_choices(part: Part) -> list[tuple[str, str]]:
    choices = {"": _("No matrix: one scenario on a page")}
    for factor in (part.draft.get("domain") or {}).get("factors", ()):
        choices[factor["key"]] = factor.get("label") or factor["key"]
    # A factor that has been removed stays on offer until another is chosen.
    choices.setdefault(part.values.get("rows", ""), part.values.get("rows", ""))
    return list(choices.items())


def read_stored_text(field: forms.Field) -> Any:
    """Read what the field shows before anything is typed. For a checkbox that is a truth value."""
    text = field.prepare_value(field.initial)
    return "" if text is None else text


def read_typed_text(field: forms.Field, posted: Any, name: str) -> Any:
    """Read what the browser sent for the field, before any validation."""
    text = field.widget.value_from_datadict(posted, files=MultiValueDict(), name=name)
    return "" if text is None else text


def digest_text(field: forms.Field, text: Any) -> str:
    """Hash a field's text so that texts that mean the same, such as 5 and 5.0, have the same digest."""
    if isinstance(field.widget, forms.TextInput):
        # Browsers drop line breaks from a field of one line.
        text = str(text).replace("\r", "").replace("\n", "")
    try:
        return fingerprint(field.to_python(text))
    except forms.ValidationError:
        return fingerprint(text)


def digest_stored_text(field: forms.Field) -> str:
    return digest_text(field, read_stored_text(field))


def _strip_optional(value_type: Any) -> Any:
    """Turn `int | None` into `int`, and leave a type that is no union as it is."""
    if not isinstance(value_type, UnionType):
        return value_type
    return next(option for option in get_args(value_type) if option is not NoneType)
