"""Keep a draft's references to factors and levels true while it is edited.

The editor has no fields for a domain's map, its everyday combinations or its question. If these still named what an
edit has renamed or removed, the draft would be invalid with no way to mend it.
"""

from typing import Any

from recommender.domain.annotations import restrict_map, restrict_rules
from recommender.domain.map_axes import MapAxes

Draft = dict[str, Any]


def rename_level(draft: Draft, factor: str, old: str, new: str) -> None:
    """Change a level's key wherever the draft refers to it: in rules, nested levels, listed scenarios and the map."""
    _rename_in_rules(draft, factor, old, new)

    factors = draft["domain"]["factors"]
    nested_factors = [other for other in factors if other.get("nested_in") == factor]
    for nested_factor in nested_factors:
        for level in nested_factor["levels"]:
            if level.get("within") == old:
                level["within"] = new

    position = [other["key"] for other in factors].index(factor)
    for scenario in draft["domain"].get("scenarios", ()):
        # A draft may be unfinished, so its scenarios may be too short.
        if position < len(scenario) and scenario[position] == old:
            scenario[position] = new

    for axis in _list_axes(draft, factor):
        for band in axis.get("bands", ()):
            band["levels"] = [new if level == old else level for level in band["levels"]]


def rename_factor(draft: Draft, old: str, new: str) -> None:
    """Change a factor's key in the domain's map, its everyday combinations and its question."""
    domain = draft["domain"]
    for axis in _list_axes(draft, old):
        axis["factor"] = new
    for rule in domain.get("everyday", ()):
        if old in rule:
            rule[new] = rule.pop(old)
    if "question" in domain:
        for ending in ("}", ".noun}"):
            domain["question"] = domain["question"].replace("{" + old + ending, "{" + new + ending)


def drop_missing_references(draft: Draft) -> None:
    """Take the factors and levels that the draft no longer has out of its map and its everyday combinations."""
    domain = draft.get("domain", {})
    level_keys = {}
    for factor in domain.get("factors", ()):
        level_keys[factor.get("key")] = {level.get("key") for level in factor.get("levels", ())}
    if domain.get("everyday"):
        domain["everyday"] = restrict_rules(domain["everyday"], level_keys)
    if domain.get("map"):
        axes = restrict_map(MapAxes.read(domain["map"]), level_keys)
        domain["map"] = axes.model_dump(mode="json", exclude_defaults=True) if axes else None


def _list_axes(draft: Draft, factor: str) -> list[dict[str, Any]]:
    axes = draft["domain"].get("map") or {}
    return [axis for axis in axes.values() if axis and axis["factor"] == factor]


def _rename_in_rules(part: Any, factor: str, old: str, new: str) -> None:
    """Search a part of a draft for rules, which are mappings from a factor's key to a list of its levels."""
    if isinstance(part, list):
        for member in part:
            _rename_in_rules(member, factor, old, new)
    elif isinstance(part, dict):
        if isinstance(part.get(factor), list):
            part[factor] = [new if level == old else level for level in part[factor]]
        for value in part.values():
            _rename_in_rules(value, factor, old, new)
