"""Reconcile an editor's form with a draft that a colleague has changed since the form was shown.

This is a three-way merge, field by field. The base is what the form showed, of which its snapshot has the digests. One
side is what the editor typed, and the other is what the draft holds now. The result is never saved unseen: it becomes
a new form, which the editor checks and sends again.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict

from webapp.studies.researchers.draft_parts import JsonObject, Part, find_by_trail
from webapp.studies.researchers.part_forms import (
    ADDING_PREFIX,
    FormSnapshot,
    PartForm,
    build_field,
    digest_stored_text,
    digest_text,
    read_stored_text,
    read_typed_text,
)


class LabelledText(NamedTuple):
    label: str
    text: object


@dataclass(frozen=True)
class Conflict:
    """A form that was filled in for an earlier revision, beside its part as that is now."""

    posted: QueryDict
    snapshot: FormSnapshot
    part: Part

    @property
    def unsaved_edits(self) -> dict[str, Any]:
        """What was typed into each field that the editor changed, unless the draft holds that already."""
        edits = {}
        # The colleague may have changed the part's kind, so the form can have fields that the part has lost.
        for name in self.part.form_fields_of_any_kind:
            if name not in self.snapshot.digests:
                continue
            field = build_field(self.part, name)
            typed_text = read_typed_text(field, self.posted, name)
            typed_digest = digest_text(field, typed_text)
            is_edited = typed_digest != self.snapshot.digests[name]
            is_saved_already = typed_digest == digest_stored_text(field)
            if is_edited and not is_saved_already:
                edits[name] = typed_text
        return edits

    @property
    def additions(self) -> dict[str, Any]:
        """The lines that were typed to become new inner parts."""
        return {
            name: text
            for name, text in self.posted.dict().items()
            if name.startswith(ADDING_PREFIX) and str(text).strip()
        }

    @property
    def overwritten(self) -> list[LabelledText]:
        """The colleague's text of each field that both have changed. Saving the merged form would replace it."""
        texts = []
        for name in self.unsaved_edits:
            field = build_field(self.part, name)
            is_changed_by_colleague = digest_stored_text(field) != self.snapshot.digests[name]
            if is_changed_by_colleague and name in self.part.form_fields:
                texts.append(LabelledText(self.part.label_of(name), read_stored_text(field)))
        return texts

    @property
    def left_over(self) -> list[LabelledText]:
        """The editor's text of each field that went away when the colleague changed the part's kind."""
        texts = []
        for name, typed_text in self.unsaved_edits.items():
            if name not in self.part.form_fields:
                texts.append(LabelledText(self.part.label_of(name), typed_text))
        return texts

    def build_merged_form(self, revision: int) -> PartForm:
        """Build the form of the present draft, with the editor's own changes on top.

        It has the present revision and a new snapshot, so a further change by the colleague is a new conflict.
        """
        present_form = PartForm(None, self.part, revision)
        present_texts = {name: read_stored_text(field) for name, field in present_form.fields.items()}
        return PartForm(present_texts | self.unsaved_edits | self.additions, self.part, revision)


def find_edited_part(draft: JsonObject, snapshot: FormSnapshot, posted: QueryDict) -> Part | None:
    """Find the part that a form was shown for, wherever it has moved."""
    if part := find_by_trail(draft, snapshot.trail):
        return part

    # After a double click, the first copy of the form may have changed the part's key. The part that has the new key
    # is taken for the same one only if it holds all that was typed, so no edit can land in another part.
    trail_with_new_key = [*snapshot.trail[:-1], posted.get("key", "")]
    renamed_part = find_by_trail(draft, trail_with_new_key)
    if renamed_part is None or Conflict(posted, snapshot, renamed_part).unsaved_edits:
        return None
    return renamed_part
