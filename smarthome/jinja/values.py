"""The values inside a template, as far as they can be known without running it.

A `Value` is a list of cases, of which exactly one holds. Each case has an atom, which is a plain constant (a text,
a number, a truth value or None) or one of the classes here.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

from smarthome.automations.structure import ALWAYS, AutomationCondition, StateTest, Trigger
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import is_always

# It stands for a piece of text that is not known, as in f"lock.{GAP}_door". Alone, it is a value that is not known.
GAP = "\N{OBJECT REPLACEMENT CHARACTER}"

Atom = Any
Constant = str | int | float | None


class Case(NamedTuple):
    atom: Atom
    when: AutomationCondition = ALWAYS


class Value(NamedTuple):
    cases: tuple[Case, ...]
    sources: tuple[str, ...] = ()  # The entities whose data it carries.


class Doubt(IntEnum):
    """What an unknown value is about. Of two that meet in one expression, the later here wins."""

    HARMLESS = 0  # A test of it can go either way.
    ELAPSED = 1  # When something last happened. A test of it is a pause between runs, even if it reads the clock.
    SAFEGUARD = 2  # People, modes, locks, alarms or the time, or nothing at all is known.


@dataclass(frozen=True)
class Unknown:
    doubt: Doubt = Doubt.SAFEGUARD
    text: str = GAP  # What it prints.
    path: str = ""  # Where it is in the trigger's data, such as `trigger.event.data.code`.
    is_changed: bool = False  # A filter such as `lower` or `int` has changed what is at that path.
    is_from_clock: bool = False
    entities: "Items | None" = None  # It prints these, with commas between them.


@dataclass(frozen=True)
class Undefined:
    """A name or a key that is not there."""


@dataclass(frozen=True)
class State:
    """The state of an entity, or one of its attributes."""

    entity: str
    choices: tuple[str, ...] = ()  # All the states that it can have while it is available, if they are known.
    is_old: bool = False  # It is the state that the trigger's entity has just left.
    test: StateTest | None = None  # What it is known to pass.
    is_lowered: bool = False  # It has been through the filter `lower`.
    cast: str = ""  # It has been through the filter `int` or `float`.
    default: float | None = None  # What that filter gives for a state that is no number.


@dataclass(frozen=True)
class StateObject:
    """What `states.lock.door` gives. Its entity may have gaps."""

    entity: str
    trigger: Trigger | None = None  # It is that trigger's `to_state` or `from_state`.
    is_old: bool = False
    is_outdated: bool = False  # A variable has held it while the entity may have changed.


@dataclass(frozen=True)
class Attributes:
    of: StateObject


@dataclass(frozen=True)
class AllStates:
    """What `states` gives, or `states.light` if it has a domain."""

    domain: str = ""


@dataclass(frozen=True)
class FiredTrigger:
    trigger: Trigger


@dataclass(frozen=True)
class Moment:
    """A point in time, so many seconds after now or after today's midnight."""

    is_now: bool
    seconds: float = 0


@dataclass(frozen=True, eq=False)
class Clock:
    """A value that depends only on the time of day."""

    by_minute: tuple[Atom, ...]


class Entry(NamedTuple):
    value: Value
    when: AutomationCondition = ALWAYS  # It is in the list.
    is_repeated: bool = False  # It stands for one or more items.


@dataclass(frozen=True, eq=False)
class Items:
    """A list or a tuple."""

    entries: tuple[Entry, ...]
    is_shuffled: bool = False  # Their order is not known.

    @property
    def is_exact(self) -> bool:
        """Whether its length is known."""
        return all(is_always(entry.when) and not entry.is_repeated for entry in self.entries)


@dataclass(frozen=True, eq=False)
class Count:
    """The length of a list that is not exact."""

    of: Items


@dataclass(frozen=True, eq=False)
class Fields:
    """A mapping."""

    by_key: Mapping[Atom, Value]
    is_open: bool = False  # It may have other keys too.


@dataclass(frozen=True, eq=False)
class Namespace:
    """What `namespace()` gives. Its attributes change, so they are kept by the `Frame`."""


def is_constant(atom: Atom) -> bool:
    return isinstance(atom, Constant)


def known(atom: Atom, sources: tuple[str, ...] = ()) -> Value:
    """Return the value that always has this atom."""
    return Value((Case(atom),), sources)


def gather_sources(values: Iterable[Value]) -> tuple[str, ...]:
    lists = [value.sources for value in values if value.sources]
    if len(lists) < 2:
        return lists[0] if lists else ()
    exert(sum(map(len, lists)) // 40)
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def add_sources(value: Value, *others: Value) -> Value:
    sources = gather_sources((value, *others))
    return value if sources is value.sources else Value(value.cases, sources)


def make_list(entries: Iterable[Entry], is_shuffled: bool = False) -> Value:
    items = Items(tuple(entries), is_shuffled)
    return known(items, gather_sources(entry.value for entry in items.entries))


def make_mapping(by_key: Mapping[Atom, Value], is_open: bool = False) -> Value:
    return known(Fields(by_key, is_open), gather_sources(by_key.values()))


def get_only_atom(value: Value) -> Atom:
    """Return the atom of a value that has one case, and an unknown for any other."""
    return value.cases[0].atom if len(value.cases) == 1 else Unknown()


UNDEFINED = known(Undefined())
ANYTHING = known(Unknown())
