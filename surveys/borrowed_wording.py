"""Take a built-in domain's wording out of a draft wherever the draft has turned to another topic.

A template brings clauses such as "is not used to {}", from which visitors' summaries are written. Around other levels
they make nonsense. Only what still equals the built-in wording is removed, never what the researcher wrote.
"""

from typing import Any

from recommender import builtin
from recommender.base.documents import Document
from recommender.domain.domains import Domain

Values = dict[str, Any]

LEVEL_WORDING = (
    *("asked", "short", "noun", "choice", "meaning", "place", "without", "permits", "also", "icon"),
    *("heading", "terms", "absent", "phrase", "help", "warning"),
)
FACTOR_WORDING = ("when", "unless", "participle", "only", "term", "ordered")
DOMAIN_WORDING = ("lead", "question", "summary", "credit", "note", "icon")
# A new label may only be a better one. So these stay, where the editor shows them, until the key changes as well.
VISIBLE_LEVEL_WORDING = ("phrase", "help", "warning")
OWN_DOMAIN_KEY = "study"


def drop_borrowed_wording(draft: Values) -> None:
    domain = draft.get("domain") or {}
    if domain.get("key") not in builtin.DOMAIN_KEYS:
        return
    source = builtin.load_bundle(domain["key"]).domain
    factors = domain.get("factors", [])
    kept_keys = set()
    for factor in factors:
        if _keeps_its_topic(factor, source):
            kept_keys.add(factor["key"])
        else:
            _drop_equal(factor, FACTOR_WORDING, list(source.factors))
        for level in factor.get("levels", []):
            _drop_from_level(level, source)
    if kept_keys != set(source.keys) or len(factors) != len(source.keys):
        _drop_equal(domain, DOMAIN_WORDING, [source])
    if not kept_keys:
        # Nothing of it is left, so data sets and rehearsals must not take it for the built-in domain.
        domain["key"] = OWN_DOMAIN_KEY
        domain.pop("everyday", None)
        domain.pop("map", None)
        if domain.get("name") == source.name:
            del domain["name"]


def _keeps_its_topic(factor: Values, source: Domain) -> bool:
    """Say whether at least half of the factor's levels are still those of the built-in factor with its key."""
    if factor.get("key") not in source.keys:
        return False
    labels = {level.label for level in source.factor(factor["key"]).levels}
    levels = factor.get("levels", [])
    kept_count = sum(level.get("label") in labels for level in levels)
    return kept_count > 0 and 2 * kept_count >= len(levels)


def _drop_from_level(level: Values, source: Domain) -> None:
    built_in_levels: list[Any] = []
    for factor in source.factors:
        built_in_levels += factor.levels
    if any(level.get("label") == known.label for known in built_in_levels):
        return
    has_built_in_key = any(level.get("key") == known.key for known in built_in_levels)
    names = [name for name in LEVEL_WORDING if not (has_built_in_key and name in VISIBLE_LEVEL_WORDING)]
    _drop_equal(level, tuple(names), built_in_levels)


def _drop_equal(values: Values, names: tuple[str, ...], sources: list[Document]) -> None:
    for name in names:
        if name in values and any(values[name] == getattr(source, name) for source in sources):
            del values[name]
