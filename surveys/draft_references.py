"""Keep a draft's references to factors and levels true while it is edited.

A new key is carried into everything that names the old one. The editor has no fields for a domain's map, its everyday
combinations, its listed scenarios or its layouts. If these still named what an edit has removed, the draft would be
invalid with no way to mend it.
"""

from typing import Any

from recommender.domain.annotations import restrict_map, restrict_rules
from recommender.domain.map_axes import MapAxes

Draft = dict[str, Any]
PIPED_FIELDS = ("title", "text", "transcript", "sentence", "debriefing")


def rename_level(draft: Draft, factor: str, old: str, new: str) -> None:
    """Change a level's key wherever the draft refers to it: in rules, nested levels, listed scenarios and the map."""
    _rename_in_rules(draft, factor, old, new)

    for chosen_levels in _list_level_choices(draft):
        if chosen_levels.get(factor) == old:
            chosen_levels[factor] = new
    for condition in draft.get("conditions", ()):
        if condition.get("key") == factor and "levels" in condition:
            condition["levels"] = [new if level == old else level for level in condition["levels"]]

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
    """Change a factor's key wherever the draft refers to it."""
    domain = draft["domain"]
    rename_in_branches_and_texts(draft, old, new)
    pages = draft.get("pages", ())
    rules = [*draft.get("impossible", ()), *domain.get("everyday", ()), *(page.get("only", {}) for page in pages)]
    for by_factor in (*rules, *_list_level_choices(draft)):
        _rename_key(by_factor, old, new)
    for field, parts in (("rows", pages), ("key", draft.get("conditions", ())), ("nested_in", domain["factors"])):
        for part in parts:
            if part.get(field) == old:
                part[field] = new
    for axis in _list_axes(draft, old):
        axis["factor"] = new
    if "question" in domain:
        for ending in ("}", ".noun}"):
            domain["question"] = domain["question"].replace("{" + old + ending, "{" + new + ending)


def rename_in_branches_and_texts(draft: Draft, old: str, new: str) -> None:
    """Change the key of a factor, a condition or a question in each branch on it and each text that pipes it."""
    parts = [draft, draft.get("domain") or {}]
    for page in draft.get("pages", ()):
        parts += [page, *page.get("questions", ()), *page.get("vignettes", ())]
    for part in parts:
        _rename_key(part.get("when", {}), old, new)
        for name in PIPED_FIELDS:
            if name in part:
                part[name] = part[name].replace(f"{{{old}}}", f"{{{new}}}")


def _rename_key(mapping: dict[str, Any], old: str, new: str) -> None:
    if old in mapping and old != new:
        mapping[new] = mapping.pop(old)


def _list_level_choices(draft: Draft) -> list[dict[str, str]]:
    """List the mappings from a factor to one level: the baseline, and each vignette's levels."""
    choices = [draft.get("baseline", {})]
    for page in draft.get("pages", ()):
        choices += [vignette.get("levels", {}) for vignette in page.get("vignettes", ())]
    return choices


def drop_missing_references(draft: Draft) -> None:
    """Take the factors and levels that the draft no longer has out of the parts that the editor does not show."""
    domain = draft.get("domain") or {}
    level_keys = {}
    for factor in domain.get("factors", ()):
        level_keys[factor.get("key")] = {level.get("key") for level in factor.get("levels", ())}
    if domain.get("everyday"):
        domain["everyday"] = restrict_rules(domain["everyday"], level_keys)
    if domain.get("map"):
        axes = restrict_map(MapAxes.read(domain["map"]), level_keys)
        domain["map"] = axes.model_dump(mode="json", exclude_defaults=True) if axes else None
    if domain.get("scenarios"):
        domain["scenarios"] = [listed for listed in domain["scenarios"] if _names_known_levels(listed, level_keys)]
    _restrict_settings(draft, domain, level_keys)


def _names_known_levels(scenario: list[str], level_keys: dict[str, set[str]]) -> bool:
    if len(scenario) != len(level_keys):
        return False
    return all(level in known for level, known in zip(scenario, level_keys.values(), strict=True))


def _restrict_settings(draft: Draft, domain: Draft, level_keys: dict[str, set[str]]) -> None:
    """Drop the layouts and features that no longer fit, and from each profile whatever it can no longer name."""
    laid_out = set()
    for layout in domain.get("layouts", ()):
        for section in layout["sections"]:
            laid_out.update(section["factors"])
    if not laid_out <= set(level_keys):
        del domain["layouts"]
    if domain.get("features"):
        domain["features"] = [feature for feature in domain["features"] if _is_known(feature["needs"], level_keys)]
    for profile_set in draft.get("profile_sets", ()):
        for profile in filter(None, [*profile_set.get("profiles", ()), profile_set.get("default")]):
            # Leaving a missing factor out of a rule would allow more, so the whole rule goes.
            fitting = [rule for rule in profile.get("rules", ()) if set(rule) <= set(level_keys)]
            narrowed = [_keep_known_levels(rule, level_keys) for rule in fitting]
            profile["rules"] = [rule for rule in narrowed if all(rule.values())]


def _keep_known_levels(rule: dict[str, list[str]], level_keys: dict[str, set[str]]) -> dict[str, list[str]]:
    return {factor: [level for level in levels if level in level_keys[factor]] for factor, levels in rule.items()}


def _is_known(rule: dict[str, list[str]], level_keys: dict[str, set[str]]) -> bool:
    return all(factor in level_keys and set(levels) <= level_keys[factor] for factor, levels in rule.items())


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
