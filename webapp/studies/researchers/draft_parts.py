"""A study's draft as a tree of parts: its pages, questions, factors and the like.

A draft is plain JSON, since it need not be valid while it is being written. A part points into that JSON, so changing
a part changes the draft. There are two ways to name a part:

- Its *path* counts positions, as in `pages/1/questions/0/`. Addresses and buttons use it. It holds for one revision of
  the draft only, since a colleague may move or remove what stands before the part.
- Its *trail* has keys in place of positions, as in `["pages", "last", "questions", "age"]`. A form carries it, so that
  the form finds its part again in a later revision.
"""

import hashlib
import json
import secrets
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args, get_origin

from django.utils.translation import gettext as _
from slugify import slugify

from recommender.base.documents import Document
from recommender.domain.factors import Level
from surveys.definitions.design_checks import RESERVED_COLUMNS
from surveys.definitions.questions import SPSS_WORDS
from surveys.definitions.studies import Definition
from webapp.studies.researchers.field_labels import FIELD_TEXTS, KINDS_USING_FIELD, NEW_PARTS

JsonObject = dict[str, Any]

# The first of these that has a value is the title of a list's member.
TITLE_FIELDS = ("title", "label", "text", "key")
FINGERPRINT_LENGTH = 16
KEY_STEM_LENGTH = 24


class PartList(NamedTuple):
    """A field that holds a list of parts, such as a page's questions."""

    name: str
    label: str
    members: list["Part"]


@dataclass(frozen=True)
class Part:
    """One document inside a draft, which has a page of its own in the editor.

    It is the whole draft, a member of one of its parent's lists, or a single part such as the panel.
    """

    document_class: type[Document]
    values: JsonObject  # The draft's own object, not a copy.
    path: tuple[str, ...] = ()
    parent: "Part | None" = None

    # Where it is

    @property
    def draft(self) -> JsonObject:
        return self.parent.draft if self.parent else self.values

    @property
    def ancestors(self) -> list["Part"]:
        """The parts that contain this one, from the whole draft down to its parent."""
        if self.parent is None:
            return []
        return [*self.parent.ancestors, self.parent]

    @property
    def is_list_member(self) -> bool:
        return self.parent is not None and self.path[-1].isdigit()

    @property
    def address(self) -> str:
        """The path as the end of a URL."""
        return "".join(f"{step}/" for step in self.path)

    @property
    def trail(self) -> list[str]:
        """The path with keys in place of positions, so that it still holds after other parts have come or gone."""
        if self.parent is None:
            return []
        if not self.is_list_member:
            return [*self.parent.trail, self.path[-1]]

        list_name, position = self.path[-2:]
        key = self.values.get("key", "")
        keys_in_list = [member.get("key", "") for member in self.parent.values[list_name]]
        if keys_in_list.count(key) > 1:
            # An unfinished draft can hold a key twice. Such a part is found again only unchanged and in its place.
            key = f"{key} {position} {fingerprint(self.values)}"
        return [*self.parent.trail, list_name, key]

    @property
    def title(self) -> str:
        if self.parent and not self.is_list_member:
            return self.parent.label_of(self.path[-1])
        for name in TITLE_FIELDS:
            if self.values.get(name):
                return str(self.values[name])
        return _("Untitled")

    # Its fields

    def label_of(self, field_name: str) -> str:
        return str(FIELD_TEXTS[self.document_class][field_name].label)

    @property
    def kind(self) -> str:
        """The kind of a page or a question, such as `likert`. It is empty for other parts."""
        kind_field = self.document_class.model_fields.get("kind")
        default_kind = kind_field.default if kind_field else ""
        return str(self.values.get("kind", default_kind))

    def fields_of_kind(self, kind: str) -> list[str]:
        """List the fields that this part would have if it were of the given kind."""
        kinds_using = KINDS_USING_FIELD.get(self.document_class, {})
        names = []
        for name in FIELD_TEXTS[self.document_class]:
            is_for_every_kind = name not in kinds_using
            if is_for_every_kind or kind in kinds_using[name]:
                names.append(name)
        return names

    @property
    def field_names(self) -> list[str]:
        """The fields of its present kind, including those that hold inner parts."""
        return self.fields_of_kind(self.kind)

    @property
    def form_fields(self) -> list[str]:
        """The fields that its own form shows. Inner parts have forms of their own."""
        return [name for name in self.form_fields_of_any_kind if name in self.field_names]

    @property
    def form_fields_of_any_kind(self) -> list[str]:
        names = FIELD_TEXTS[self.document_class]
        return [name for name in names if _find_inner_class(self.document_class, name) is None]

    # Its inner parts

    @property
    def single_parts(self) -> dict[str, "Part"]:
        """The inner parts that are not in a list, by the name of their field.

        A draft may leave such a part out. Reading this adds an empty one to the draft, for edits to go into.
        """
        parts = {}
        for name in self.field_names:
            inner_class = _find_inner_class(self.document_class, name)
            if inner_class and not _holds_list(self.document_class, name):
                values = self.values[name] = self.values.get(name) or {}
                parts[name] = Part(inner_class, values, (*self.path, name), parent=self)
        return parts

    @property
    def member_classes(self) -> dict[str, type[Document]]:
        """For each field that holds a list of parts, the class of its members."""
        classes = {}
        for name in self.field_names:
            inner_class = _find_inner_class(self.document_class, name)
            if inner_class and _holds_list(self.document_class, name):
                classes[name] = inner_class
        return classes

    @property
    def part_lists(self) -> list[PartList]:
        """Its lists of inner parts, as the editor's page shows them."""
        return [PartList(name, self.label_of(name), self.members_of(name)) for name in self.member_classes]

    @property
    def children(self) -> list["Part"]:
        children = list(self.single_parts.values())
        for list_name in self.member_classes:
            children.extend(self.members_of(list_name))
        return children

    def members_of(self, list_name: str) -> list["Part"]:
        member_class = self.member_classes[list_name]
        members = []
        for position, values in enumerate(self.values.get(list_name, [])):
            path = (*self.path, list_name, str(position))
            members.append(Part(member_class, values, path, parent=self))
        return members

    # Changing the draft

    def add_member(self, list_name: str) -> "Part":
        """Append a new part to one of its lists, and return it. Raises LookupError if it has no such list."""
        new_part = NEW_PARTS[self.member_classes[list_name]]
        key = f"{new_part.key_prefix}_{secrets.token_hex(2)}"
        values = {"key": key} | deepcopy(new_part.values)
        self.values.setdefault(list_name, []).append(values)
        return self.members_of(list_name)[-1]

    def add_named_members(self, list_name: str, texts: list[str]) -> None:
        """Append a part for each text, with a key that is made of its words."""
        new_part = NEW_PARTS[self.member_classes[list_name]]
        members = self.values.setdefault(list_name, [])
        taken = {member.get("key") for member in members} | set(SPSS_WORDS)
        if self.member_classes[list_name] is not Level:
            taken |= _list_column_keys(self.draft)
        for text in texts:
            key = _make_key(text, new_part.key_prefix, taken)
            taken.add(key)
            named = {new_part.named_by: text} if new_part.named_by else {}
            members.append({"key": key} | deepcopy(new_part.values) | named)

    def move_up(self) -> None:
        """Swap it with the member before it, if there is one. Raises LookupError if it is not in a list."""
        members, position = self._find_place_in_list()
        if position > 0:
            members.insert(position - 1, members.pop(position))

    def remove(self) -> None:
        """Take it out of its list. Raises LookupError if it is not in one."""
        members, position = self._find_place_in_list()
        del members[position]

    def _find_place_in_list(self) -> tuple[list[JsonObject], int]:
        if self.parent is None or not self.is_list_member:
            raise LookupError
        list_name, position = self.path[-2:]
        return self.parent.values[list_name], int(position)


def list_usable_names(draft: JsonObject) -> list[tuple[str, list[str]]]:
    """List the keys that texts and branches can name, each with its levels or answers."""
    names = {}
    for condition in draft.get("conditions", ()):
        names[condition.get("key")] = condition.get("levels", [])
    for factor in (draft.get("domain") or {}).get("factors", ()):
        names[factor.get("key")] = [level.get("key") for level in factor.get("levels", ())]
    for page in draft.get("pages", ()):
        if page.get("kind") == "scenarios":
            continue
        for question in page.get("questions", ()):
            is_choice = question.get("kind") in ("single", "multiple")
            names[question.get("key")] = question.get("options", []) if is_choice else []
    return list(names.items())


def _list_column_keys(draft: JsonObject) -> set[str]:
    parts = [*(draft.get("domain") or {}).get("factors", ()), *draft.get("conditions", ())]
    for page in draft.get("pages", ()):
        parts += page.get("questions", ())
    return {part.get("key") for part in parts} | set(RESERVED_COLUMNS)


def _make_key(text: str, prefix: str, taken: set[Any]) -> str:
    words = slugify(
        text,
        separator="_",
        max_length=KEY_STEM_LENGTH,
        word_boundary=True,
        save_order=True,
        stopwords=("a", "an", "the"),
    )
    stem = words
    if not words[:1].isalpha():
        # A key begins with a letter, and does not end with an underscore.
        stem = f"{prefix}_{words}"[:KEY_STEM_LENGTH].rstrip("_")
    key = stem
    number = 1
    while key in taken:
        number += 1
        # Without an underscore, since items that end in _1 and _2 are taken for a scale.
        key = f"{stem}{number}"
    return key


def find_by_path(draft: JsonObject, path: str) -> Part:
    """Find the part that a path such as `pages/1/` names. Raises LookupError if there is none."""
    part = Part(Definition, draft)
    steps = _split_path(path)
    while steps:
        field_name = steps.pop(0)
        if field_name in part.member_classes:
            members_by_position = {member.path[-1]: member for member in part.members_of(field_name)}
            position = steps.pop(0)
            part = members_by_position[position]
        else:
            part = part.single_parts[field_name]
    return part


def find_by_trail(draft: JsonObject, trail: list[str]) -> Part | None:
    """Find the part that has this trail now. There is none if it was removed or given another key."""
    part: Part | None = Part(Definition, draft)
    while part is not None and part.trail != trail:
        part = _find_child_on_trail(part, trail)
    return part


def find_labels(path: str) -> dict[str, str]:
    """Find the field labels of the class that a path leads to, whether or not a draft still has a part there.

    Raises LookupError if no draft could have one.
    """
    document_class: type[Document] = Definition
    for step in _split_path(path):
        if step.isdigit():
            continue
        inner_class = _find_inner_class(document_class, step)
        if inner_class is None:
            raise LookupError
        document_class = inner_class
    return {name: str(text.label) for name, text in FIELD_TEXTS[document_class].items()}


def fingerprint(value: object) -> str:
    """Make a short hash of a JSON value."""
    digest = hashlib.sha256(json.dumps(value).encode())
    return digest.hexdigest()[:FINGERPRINT_LENGTH]


def _split_path(path: str) -> list[str]:
    return [step for step in path.split("/") if step]


def _find_child_on_trail(part: Part, trail: list[str]) -> Part | None:
    for child in part.children:
        child_trail = child.trail
        if child_trail == trail[: len(child_trail)]:
            return child
    return None


def _find_inner_class(document_class: type[Document], field_name: str) -> type[Document] | None:
    """Find the class of the part or parts that a field holds. There is none if the field holds a plain value."""
    value_type: Any = document_class.model_fields[field_name].annotation
    if type_arguments := get_args(value_type):
        value_type = type_arguments[0]
    return value_type if value_type in FIELD_TEXTS else None


def _holds_list(document_class: type[Document], field_name: str) -> bool:
    """Tell `tuple[Page, ...]` from `Panel`, for a field that holds inner parts."""
    return get_origin(document_class.model_fields[field_name].annotation) is tuple
