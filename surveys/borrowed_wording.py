"""Take a built-in domain's wording out of a draft wherever the draft has turned to another topic.

A template brings clauses such as "is not used to {}", from which visitors' summaries are written. Around other levels
they make nonsense. Only what still equals the built-in wording is removed, never what the researcher wrote.
"""

import re
from collections.abc import Sequence
from typing import Any

from recommender import builtin
from recommender.base.documents import Document
from recommender.domain.domains import Domain
from recommender.domain.factors import Level
from surveys.definitions.domain_shorthand import OWN_DOMAIN_KEY

Values = dict[str, Any]

LEVEL_WORDING = (
    *("asked", "short", "noun", "choice", "meaning", "place", "without", "permits", "also", "icon"),
    *("heading", "terms", "absent", "phrase", "help", "warning"),
)
FACTOR_WORDING = ("when", "unless", "participle", "only", "term", "ordered")
DOMAIN_WORDING = ("lead", "question", "summary", "credit", "note", "icon")
CLAUSES = ("when", "unless")  # They continue the domain's `lead`.
WORD = re.compile(r"\w+")


def drop_borrowed_wording(draft: Values) -> None:
    domain = draft.get("domain") or {}
    if domain.get("key") not in builtin.DOMAIN_KEYS:
        return
    source = builtin.load_bundle(domain["key"]).domain
    factors = domain.get("factors", [])
    built_in_levels: list[Level] = []
    for known_factor in source.factors:
        built_in_levels += known_factor.levels

    replaced_factors = [factor for factor in factors if not _keeps_its_topic(factor, source)]
    for factor in replaced_factors:
        _drop_equal(factor, FACTOR_WORDING, source.factors)
    for factor in factors:
        if replaced_factors:
            _drop_equal(factor, CLAUSES, source.factors)
        for level in factor.get("levels", []):
            if not any(_is_still(level, known) for known in built_in_levels):
                _drop_equal(level, LEVEL_WORDING, built_in_levels)
    if len(factors) != len(source.factors):
        _drop_equal(domain, ("question",), [source])
    if replaced_factors or not factors:
        _leave_built_in_domain(domain, source)
    if len(replaced_factors) == len(factors):
        # Nothing of it is left to drop later, and data sets and rehearsals must not take it for the built-in domain.
        domain["key"] = OWN_DOMAIN_KEY
        _drop_equal(domain, ("name",), [source])


def _leave_built_in_domain(domain: Values, source: Domain) -> None:
    # Renaming has changed these, so it is the credit that tells whether they are borrowed.
    if domain.get("credit") == source.credit:
        domain.pop("everyday", None)
        domain.pop("map", None)
    _drop_equal(domain, DOMAIN_WORDING, [source])


def _keeps_its_topic(factor: Values, source: Domain) -> bool:
    """Say whether at least half of the factor's levels are still those of one built-in factor."""
    levels = factor.get("levels", [])
    for known_factor in source.factors:
        kept = [level for level in levels if any(_is_still(level, known) for known in known_factor.levels)]
        if kept and 2 * len(kept) >= len(levels):
            return True
    return False


def _is_still(level: Values, known: Level) -> bool:
    """Say whether a level has the built-in one's label, or its key and a longer or shorter form of that."""
    label = level.get("label", "")
    if label == known.label:
        return True
    words = set(WORD.findall(label.casefold()))
    known_words = set(WORD.findall(known.label.casefold()))
    return level.get("key") == known.key and bool(words) and (words <= known_words or known_words <= words)


def _drop_equal(values: Values, names: tuple[str, ...], sources: Sequence[Document]) -> None:
    for name in names:
        if name in values and any(values[name] == getattr(source, name) for source in sources):
            del values[name]
