"""Join what a template prints into one text."""

import re
from collections.abc import Sequence
from math import prod

from smarthome.automations.structure import ALWAYS, AutomationCondition
from smarthome.jinja.cases import MAX_CASES, apply, merge_cases
from smarthome.jinja.constants import NotConstant, to_plain
from smarthome.jinja.effort import exert
from smarthome.jinja.entity_states import split_states
from smarthome.jinja.logic import both
from smarthome.jinja.unknowns import judge, make_text, print_atom
from smarthome.jinja.values import (
    GAP,
    Atom,
    Doubt,
    Entry,
    Fields,
    Items,
    Undefined,
    Unknown,
    Value,
    gather_sources,
    get_only_atom,
    is_constant,
    known,
)

ENTITY_WITH_GAPS = re.compile(rf"[a-z0-9_{GAP}]+\.[a-z0-9_{GAP}]+")
MAX_CASES_OF_PROSE = 8


def print_pieces(pieces: Sequence[Value]) -> Value:
    """Return what a part of a template prints. A lone value keeps its type, as it does in Home Assistant."""
    filled = [piece for piece in pieces if not _is_blank(piece)]
    if len(filled) != 1:
        return concatenate(pieces)
    if len(pieces) == 1:
        return pieces[0]
    position = next(position for position, piece in enumerate(pieces) if piece is filled[0])
    before = concatenate(pieces[:position])
    after = concatenate(pieces[position + 1 :])
    return apply(_surround, before, filled[0], after)


def concatenate(pieces: Sequence[Value]) -> Value:
    """Return the text of these values, one after the other."""
    exert(len(pieces))
    if all(isinstance(get_only_atom(piece), str) for piece in pieces):
        text = "".join([piece.cases[0].atom for piece in pieces])
        return known(make_text(text, Doubt.HARMLESS), gather_sources(pieces))
    is_prose = _is_prose("".join(map(_sketch, pieces)))
    if not is_prose:
        pieces = [split_states(piece) for piece in pieces]
    most = MAX_CASES_OF_PROSE if is_prose else MAX_CASES
    if prod(len(piece.cases) for piece in pieces) == 1:
        return known(_join_atoms(*(piece.cases[0].atom for piece in pieces)), gather_sources(pieces))
    joined = known("")
    for piece in pieces:
        if is_prose and len(joined.cases) * len(piece.cases) > most:
            piece = merge_cases(piece)
        elif len(joined.cases) * len(piece.cases) > most and (listed := list_entities(pieces)):
            return listed
        joined = apply(_join_atoms, joined, piece)
    return joined


def to_text(value: Value) -> Value:
    """Return a value as the text that it prints. What is not known stays as it is."""
    return apply(lambda atom: _join_atoms(atom) if is_constant(atom) or isinstance(atom, Undefined) else atom, value)


def list_entities(
    pieces: Sequence[Value], when: AutomationCondition = ALWAYS, is_repeated: bool = False
) -> Value | None:
    """If some pieces print nothing but entities and commas, return a text that knows those entities."""
    entries = []
    for piece in pieces:
        for atom, case_when in piece.cases:
            found = _find_entries(atom)
            if found is None:
                return None
            for entry in found:
                entry_when = both(when, both(case_when, entry.when))
                entries.append(Entry(entry.value, entry_when, is_repeated or entry.is_repeated))
    if not entries:
        return None
    items = Items(tuple(entries))
    return known(Unknown(judge(items), entities=items), gather_sources(pieces))


def _find_entries(atom: Atom) -> Sequence[Entry] | None:
    if isinstance(atom, Unknown) and atom.entities:
        return atom.entities.entries
    words = print_atom(atom).replace(",", " ").split()
    exert(1 + len(words))
    if not all(ENTITY_WITH_GAPS.fullmatch(word) for word in words):
        return None
    return [Entry(known(make_text(word, judge(atom)))) for word in words]


def _sketch(piece: Value) -> str:
    return print_atom(piece.cases[0].atom) if len(piece.cases) == 1 else GAP


def _is_prose(sketch: str) -> bool:
    """Say whether a text has several words, and is neither data nor a list of entities."""
    words = sketch.replace(",", " ").split()
    if len(words) < 2 or words[0].startswith(("[", "{")):
        return False
    return any(word.strip(GAP) and not ENTITY_WITH_GAPS.fullmatch(word) for word in words)


def _is_blank(piece: Value) -> bool:
    return all(isinstance(case.atom, str) and not case.atom.strip() for case in piece.cases)


def _surround(before: Atom, atom: Atom, after: Atom) -> Atom:
    is_text = is_constant(atom) or isinstance(atom, Undefined)
    return _join_atoms(before, atom, after) if is_text else atom


def _join_atoms(*atoms: Atom) -> Atom:
    filled = [atom for atom in atoms if not isinstance(atom, str) or atom.strip()]
    if len(filled) == 1 and not is_constant(filled[0]) and not isinstance(filled[0], Undefined):
        is_alone = all(atom == "" or atom is filled[0] for atom in atoms)
        if is_alone or isinstance(filled[0], Items | Fields | Unknown):
            return filled[0]
    if any(isinstance(atom, Unknown) and atom.entities for atom in filled):
        listed = list_entities([known(atom) for atom in filled])
        if listed:
            return listed.cases[0].atom
    text = "".join(map(_print_fully, atoms))
    return make_text(text, judge(*atoms))


def _print_fully(atom: Atom) -> str:
    if isinstance(atom, Items | Fields):
        try:
            return str(to_plain(atom))
        except NotConstant:
            return GAP
    return print_atom(atom)
