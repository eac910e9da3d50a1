"""Keep what can be kept of a value that is not known: its text around the gaps, and what it is about."""

import re
from collections.abc import Iterable, Sequence
from datetime import time, timedelta

from smarthome.automations.structure import EITHER, UNKNOWN, AutomationCondition
from smarthome.jinja.effort import TooHard, exert
from smarthome.jinja.values import (
    GAP,
    AllStates,
    Atom,
    Attributes,
    Clock,
    Count,
    Doubt,
    Fields,
    Items,
    Moment,
    State,
    StateObject,
    Undefined,
    Unknown,
    Value,
    is_constant,
)

MAX_TEXT_LENGTH = 50_000
MAY_GUARD = re.compile(
    r"^(person|device_tracker|zone|proximity|lock|alarm_control_panel|input_boolean|input_select|group|schedule|sun"
    rf"|{GAP})(\.|$)|[._](mode|presence|present|occupancy|occupied|home|away|sleep|sleeping|asleep|alarm|lock)(_|$)"
)
GAPS = re.compile(f"{GAP}{{2,}}")
LAST_WORD = re.compile(r"[^\W_]+$")
FIRST_WORD = re.compile(r"^[^\W_]+")


def require_short(length: float) -> None:
    if length > MAX_TEXT_LENGTH:
        raise TooHard


def make_text(text: str, doubt: Doubt) -> Atom:
    """Return the atom for a text that may have gaps."""
    exert(len(text) // 200)
    require_short(len(text))
    return Unknown(doubt, GAPS.sub(GAP, text)) if GAP in text else text


def print_atom(atom: Atom) -> str:
    """Return what an atom prints, with a gap for what is not known."""
    if isinstance(atom, Unknown):
        return atom.text
    if is_constant(atom) or isinstance(atom, time | timedelta):
        return str(atom)
    return "" if isinstance(atom, Undefined) else GAP


def judge_entities(entities: Iterable[str]) -> Doubt:
    return Doubt.SAFEGUARD if any(MAY_GUARD.search(entity) for entity in entities) else Doubt.HARMLESS


def judge(*atoms: Atom) -> Doubt:
    """Say what a value that is made of these atoms is about."""
    doubts = {_judge_atom(atom) for atom in atoms if not is_constant(atom)}
    if Doubt.ELAPSED in doubts:
        doubts = {_judge_atom(atom) for atom in atoms if not _is_from_clock(atom)}
    return max(doubts, default=Doubt.HARMLESS)


def blur(*atoms: Atom) -> Unknown:
    """Return the unknown that comes of doing something with these atoms."""
    doubt = judge(*atoms)
    others = [atom for atom in atoms if not _is_from_clock(atom)]
    is_from_clock = doubt == Doubt.SAFEGUARD and judge(*others) != Doubt.SAFEGUARD
    return Unknown(doubt, is_from_clock=is_from_clock)


def guess(*atoms: Atom) -> AutomationCondition:
    """Return the condition for a test of these atoms that is not understood."""
    return UNKNOWN if judge(*atoms) == Doubt.SAFEGUARD else EITHER


def merge_atoms(atoms: Sequence[Atom], sources: Iterable[str] = ()) -> Unknown:
    """Return one unknown that stands for all of these atoms, with the start and the end that they share."""
    exert(len(atoms))
    texts = [print_atom(atom).strip() for atom in atoms]
    start = _find_common_start(texts)
    start = start[:-40] + LAST_WORD.sub("", start[-40:])
    reversed_rests = [text[len(start) :][::-1] for text in texts]
    end = FIRST_WORD.sub("", _find_common_start(reversed_rests)[::-1])
    return Unknown(max(judge(*atoms), judge_entities(sources)), GAPS.sub(GAP, start + GAP + end))


def _find_common_start(texts: Sequence[str]) -> str:
    first = min(texts)
    last = max(texts)
    for position, letter in enumerate(first):
        if letter != last[position]:
            return first[:position]
    return first


def _is_from_clock(atom: Atom) -> bool:
    return isinstance(atom, Moment | Clock) or (isinstance(atom, Unknown) and atom.is_from_clock)


def _judge_atom(atom: Atom) -> Doubt:
    match atom:
        case Unknown():
            return atom.doubt
        case State() | StateObject():
            return judge_entities([atom.entity])
        case Attributes() | Count():
            return _judge_atom(atom.of)
        case AllStates():
            return judge_entities([atom.domain or GAP])
        case Moment() | Clock():
            return Doubt.SAFEGUARD
        case Items():
            if any(entry.when.kind == "unknown" for entry in atom.entries):
                return Doubt.SAFEGUARD
            return _judge_values([entry.value for entry in atom.entries])
        case Fields():
            return _judge_values(list(atom.by_key.values()))
    return Doubt.HARMLESS


def _judge_values(values: list[Value]) -> Doubt:
    exert(len(values))
    doubt = Doubt.HARMLESS
    for value in values:
        doubt = max(doubt, judge_entities(value.sources), judge(*(case.atom for case in value.cases)))
    return doubt
