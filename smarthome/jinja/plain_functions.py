"""Filters, methods and operators whose result depends only on their arguments, and what they do to gaps."""

import json
import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from slugify import slugify

from smarthome.jinja import clock, patterns
from smarthome.jinja.constants import NotConstant, from_plain, parse_boolean, to_plain
from smarthome.jinja.effort import exert
from smarthome.jinja.unknowns import blur, judge, make_text, require_short
from smarthome.jinja.values import GAP, Atom, Clock, Entry, Unknown, known, make_list

Function = Callable[..., Any]

MAX_NUMBER = 1e18
MAX_RANGE = 200
MISSING = object()
FAILURES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, re.error)
WIDE_FORMAT = re.compile(r"\d{3}|\*")
SIMPLE_FIELD = re.compile(r"\{(\w*)(:[^{}]*)?\}")


def call_plainly(function: Function, atoms: Sequence[Atom], named: Mapping[str, Atom]) -> Atom:
    """Call a function if all its arguments are known, and return an unknown if they are not or if it fails."""
    try:
        arguments = [atom if isinstance(atom, Clock) else to_plain(atom) for atom in atoms]
        keywords = {name: to_plain(atom) for name, atom in named.items()}
        if any(isinstance(argument, Clock) for argument in arguments):
            return clock.apply_by_minute(lambda *plain: _keep_short(function(*plain, **keywords)), arguments)
        return from_plain(_keep_small(function(*arguments, **keywords)))
    except (NotConstant, *FAILURES):
        return blur(*atoms, *named.values())


def call_by_name(name: str, atoms: Sequence[Atom], named: Mapping[str, Atom]) -> Atom:
    """Call one of the `FUNCTIONS`. One that changes a text letter by letter keeps what is known around its gaps."""
    subject = atoms[0] if atoms else None
    if isinstance(subject, Unknown) and not named:
        if subject.text == GAP and name in ("lower", "upper", "trim", "strip", "string", "int", "float"):
            return replace(subject, is_changed=True)
        if subject.text != GAP and (kept := _call_around_gaps(name, subject, atoms[1:])) is not None:
            return kept
    return call_plainly(FUNCTIONS[name], atoms, named)


def _call_around_gaps(name: str, subject: Unknown, arguments: Sequence[Atom]) -> Atom:
    if not all(isinstance(argument, str) and argument for argument in arguments):
        return None
    pieces = subject.text.split(GAP)
    if name in ("lower", "upper", "trim", "strip", "string") and not arguments:
        return make_text(FUNCTIONS[name](subject.text), subject.doubt)
    if name == "replace" and len(arguments) == 2:
        return make_text(_replace(subject.text, *arguments), subject.doubt)
    if name == "slugify":
        return make_text(GAP.join(_slugify(piece) for piece in pieces), subject.doubt)
    if name == "split" and list(arguments) == ["."] and subject.text.count(".") == 1:
        return make_list(Entry(known(make_text(part, judge(subject)))) for part in subject.text.split("."))
    if name == "startswith" and len(arguments) == 1 and not arguments[0].startswith(pieces[0]):
        return pieces[0].startswith(arguments[0])
    if name == "startswith" and list(arguments) == pieces[:1]:
        return True
    return None


def _keep_small(result: Any) -> Any:
    if isinstance(result, complex) or (isinstance(result, int | float) and not abs(result) < MAX_NUMBER):
        raise OverflowError
    return result


def _keep_short(result: Any) -> Any:
    """Refuse a result that is too large to keep for each minute of the day."""
    if isinstance(result, list | dict) or (isinstance(result, str) and len(result) > 100):
        raise OverflowError
    return _keep_small(result)


def _convert(convert: Function) -> Function:
    """Return a filter that gives its default when it cannot convert a value, and fails if it has none."""

    def run(value: Any, default: Any = MISSING) -> Any:
        try:
            return convert(value)
        except (TypeError, ValueError):
            if default is MISSING:
                raise
            return default

    return run


def _to_boolean(value: Any) -> bool:
    boolean = parse_boolean(value)
    if boolean is None:
        raise ValueError
    return boolean


def _is_number(value: Any) -> bool:
    return math.isfinite(_convert(float)(value, math.inf))


def _multiply(left: Any, right: Any) -> Any:
    for sequence, times in ((left, right), (right, left)):
        if isinstance(sequence, str | list):
            require_short(len(sequence) * times)
    return left * right


def _take_remainder(left: Any, right: Any) -> Any:
    if isinstance(left, str):
        return _format_with_percent(left, *(right if isinstance(right, list) else [right]))
    return left % right


def _raise_to(base: float, exponent: float) -> Any:
    if abs(exponent) > 64:
        raise OverflowError
    return base**exponent


def _format_with_percent(pattern: str, *values: Any) -> str:
    if WIDE_FORMAT.search(pattern):
        raise ValueError
    return pattern % values


def _format_with_braces(pattern: str, *values: Any, **named: Any) -> str:
    # A field with a dot or a bracket would reach into Python's own objects.
    if WIDE_FORMAT.search(pattern) or "{" in SIMPLE_FIELD.sub("", pattern):
        raise ValueError
    require_short(pattern.count("{") * len(str((values, named))))
    return pattern.format(*values, **named)


def _replace(text: Any, old: Any, new: Any, count: int = -1) -> str:
    require_short(str(text).count(str(old)) * len(str(new)))
    return str(text).replace(str(old), str(new), count)


def _slugify(text: str, separator: str = "_") -> str:
    exert(5 + len(text) // 10)
    return slugify(text, separator=separator[:1])


def _make_range(*bounds: int) -> range:
    numbers = range(*bounds)
    if len(numbers) > MAX_RANGE:
        raise OverflowError
    return numbers


def _round(value: Any, precision: int = 0) -> float:
    return round(float(value), precision) if precision else round(float(value))


def _take_texts(method: Callable[[str, Any], bool]) -> Function:
    return lambda text, ends: method(text, tuple(ends) if isinstance(ends, list) else ends)


def _on_text(method: Function) -> Function:
    return lambda value, *arguments: method(str(value), *arguments)


FUNCTIONS: dict[str, Function] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": _take_remainder,
    "**": _raise_to,
    "abs": abs,
    "bool": _convert(_to_boolean),
    "capitalize": _on_text(str.capitalize),
    "divisibleby": lambda number, divisor: number % divisor == 0,
    "endswith": _take_texts(str.endswith),
    "even": lambda number: number % 2 == 0,
    "find": str.find,
    "float": _convert(float),
    "format": _format_with_percent,
    ".format": _format_with_braces,
    "from_json": json.loads,
    "int": _convert(lambda value: int(float(value))),
    "is_number": _is_number,
    "isdigit": str.isdigit,
    "lower": _on_text(str.lower),
    "lstrip": str.lstrip,
    "match": patterns.match,
    "max": max,
    "min": min,
    "multiply": lambda value, amount: float(value) * amount,
    "odd": lambda number: number % 2 == 1,
    "range": _make_range,
    "regex_match": patterns.match,
    "regex_replace": patterns.replace,
    "regex_search": patterns.search,
    "removeprefix": str.removeprefix,
    "removesuffix": str.removesuffix,
    "replace": _replace,
    "round": _round,
    "rsplit": str.rsplit,
    "rstrip": str.rstrip,
    "search": patterns.search,
    "slugify": _slugify,
    "split": str.split,
    "startswith": _take_texts(str.startswith),
    "string": str,
    "strip": str.strip,
    "sum": sum,
    "timedelta": timedelta,
    "title": _on_text(str.title),
    "total_seconds": timedelta.total_seconds,
    "trim": _on_text(str.strip),
    "upper": _on_text(str.upper),
}
