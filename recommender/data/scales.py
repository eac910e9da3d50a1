"""Which items of a questionnaire form a scale, and the *ends* of each: the lowest and highest answer that it offered.

The ends are always stated. They cannot be read from the answers, since an end may have been chosen by nobody.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated

import pandas as pd
from pydantic import AfterValidator, FiniteFloat

from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted

NUMBER = r"-?\d{1,12}(?:\.\d+)?"
RANGE = re.compile(rf"(?P<low>{NUMBER})\s*(?:to|-|–)\s*(?P<high>{NUMBER})")
# A stem and a number: with a separator, as in "trust_1" and "Q4.2", or straight after a letter, as in "trust1".
NUMBERED_ITEM = re.compile(r"(?P<separated>.*[^\W_])[ _.-]\d+|(?P<joined>.*[^\W\d_])\d+")


def _require_in_order(ends: tuple[float, float]) -> tuple[float, float]:
    low, high = ends
    if low >= high:
        raise InputError(f"The lowest answer comes first, so {low:g} to {high:g} is not a scale.")
    return ends


ScaleEnds = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_require_in_order)]


def read_ends(lines: Iterable[str]) -> dict[str, ScaleEnds]:
    """Read lines such as "trust: 1 to 7"."""
    ends_by_name: dict[str, ScaleEnds] = {}
    for line in lines:
        # The name may have a colon of its own.
        name, _colon, numbers = line.rpartition(":")
        name = name.strip()
        match = RANGE.fullmatch(numbers.strip())
        if not name or not match:
            raise InputError(f"{quoted(line)} must name a scale or an item and its ends, such as “trust: 1 to 7”.")
        if name in ends_by_name:
            raise InputError(f"The ends of {quoted(name)} are stated twice.")
        ends_by_name[name] = _require_in_order((float(match["low"]), float(match["high"])))
    return ends_by_name


def format_ends(ends: Sequence[float]) -> str:
    """Write ends as "1 to 7"."""
    low, high = ends
    return f"{low:.12g} to {high:.12g}"


def find_scales_by_name(items: Collection[str]) -> dict[str, list[str]]:
    """Find the scales whose items are named alike and numbered, as trust_1 and trust_2 are."""
    items_by_stem = defaultdict(list)
    for item in items:
        if match := NUMBERED_ITEM.fullmatch(item):
            stem = match["separated"] or match["joined"]
            items_by_stem[stem].append(item)
    scales = {}
    for stem, members in items_by_stem.items():
        # Q1, Q2... are a survey tool's names for unrelated questions. Nor can a scale have the name of an item.
        if len(members) > 1 and stem.upper() != "Q" and stem not in items:
            scales[stem] = members
    return scales


def assign_ends_to_items(
    stated: Mapping[str, ScaleEnds], items: Collection[str], scales: Mapping[str, Sequence[str]]
) -> dict[str, ScaleEnds]:
    """Give each item its scale's ends, unless it has ends of its own."""
    inherited_ends: dict[str, ScaleEnds] = {}
    own_ends: dict[str, ScaleEnds] = {}
    for name, ends in stated.items():
        if name in scales:
            inherited_ends |= dict.fromkeys(scales[name], ends)
        elif name in items:
            own_ends[name] = ends
        else:
            message = f"{quoted(name)} is given ends, but is neither a scale nor an item of the questionnaire."
            known = join_words([*scales, *items], "and", most=10)
            raise InputError(f"{message} It has {known or 'none'}.")
    return inherited_ends | own_ends


def require_within_ends(item: str, answers: "pd.Series[float]", ends: ScaleEnds) -> None:
    """Raise InputError if any answer to an item lies outside its ends."""
    outside = answers[answers.notna() & ~answers.between(*ends)]
    if not outside.empty:
        raise InputError(
            f"{quoted(item)} has the answer {outside.iloc[0]:g}, which is outside {format_ends(ends)}. "
            "Correct the ends, or list it among the codes for no answer when you bring the file."
        )
