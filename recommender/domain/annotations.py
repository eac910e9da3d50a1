"""Carry what someone has said about one domain over to another that has some of the same factors.

A domain's *annotations* are what no file of decisions can tell: its words, the order of its levels, which levels are
sensitive, which combinations make everyday sense, and its map. None of them changes which scenarios exist, or what
anyone's settings allow.
"""

from collections.abc import Collection, Iterable, Mapping

from recommender.domain.domains import MAX_ORDERED_LEVELS, Domain, Rule
from recommender.domain.factors import Factor
from recommender.domain.map_axes import Axis, MapAxes

# The keys of each factor's levels.
LevelKeys = Mapping[str, Collection[str]]


def copy_annotations(domain: Domain, source: Domain) -> Domain:
    """Return the domain with the source's annotations, as far as they are about factors and levels that it has."""
    factors = _copy_factors(domain, source)
    level_keys = {factor.key: set(factor.keys) for factor in factors}
    everyday = []
    for rule in restrict_rules(source.everyday, level_keys):
        if domain.existing.within(domain.box(rule)):
            everyday.append(rule)
    annotated = domain.with_changes(factors=factors, everyday=everyday, map=restrict_map(source.map, level_keys))

    # A sentence has a place for every factor, so it suits only a domain with the same ones.
    if set(source.keys) != set(domain.keys):
        return annotated
    return annotated.with_changes(
        lead=source.lead, sentence=source.sentence, question=source.question, icon=source.icon
    )


def overlay_words(domain: Domain, words: Domain) -> Domain:
    """Return the domain with each text that `words` has for its factors and levels. Both have the same factors."""
    factors = []
    for factor in domain.factors:
        worded_factor = words.factor(factor.key)
        given_by_key = {level.key: level.model_dump(exclude_defaults=True) for level in worded_factor.levels}
        levels = [level.with_changes(**given_by_key.get(level.key, {})) for level in factor.levels]
        given = worded_factor.model_dump(exclude_defaults=True, exclude={"levels"})
        factors.append(factor.with_changes(**given, levels=levels))
    return domain.with_changes(factors=factors, lead=words.lead, sentence=words.sentence)


def restrict_rules(rules: Iterable[Rule], level_keys: LevelKeys) -> list[Rule]:
    """Take other factors and levels out of some rules. A rule that is left with no level of a factor goes."""
    restricted_rules = []
    for rule in rules:
        restricted = {}
        for factor, levels in rule.items():
            if factor in level_keys:
                restricted[factor] = [level for level in levels if level in level_keys[factor]]
        if all(restricted.values()) and restricted not in restricted_rules:
            restricted_rules.append(restricted)
    # A rule without a condition covers everything, which is what having no rules means.
    return [] if {} in restricted_rules else restricted_rules


def restrict_map(axes: MapAxes | None, level_keys: LevelKeys) -> MapAxes | None:
    """Take other factors and levels out of a map. Without the factor of its rows, nothing is left of it."""
    if axes is None:
        return None
    rows = _restrict_axis(axes.rows, level_keys)
    if rows is None:
        return None
    return MapAxes(rows=rows, columns=_restrict_axis(axes.columns, level_keys))


def _restrict_axis(axis: Axis | None, level_keys: LevelKeys) -> Axis | None:
    if axis is None or axis.factor not in level_keys:
        return None
    bands = []
    for band in axis.bands:
        levels = [level for level in band.levels if level in level_keys[axis.factor]]
        if levels:
            bands.append(band.with_changes(levels=levels))
    return axis.with_changes(bands=bands)


def _copy_factors(domain: Domain, source: Domain) -> list[Factor]:
    source_names_the_order = source.ordered_factor is not None and source.ordered_factor.key in domain.keys
    factors = []
    for factor in domain.factors:
        if factor.key in source.keys:
            factors.append(_copy_factor(factor, source.factor(factor.key)))
        elif source_names_the_order:
            factors.append(factor.with_changes(ordered=False))
        else:
            factors.append(factor)
    return factors


def _copy_factor(factor: Factor, source: Factor) -> Factor:
    """Take the source's words and order. Levels that it lacks come last, where an order takes them to go furthest."""
    levels = []
    for level in source.levels_in_order(factor.keys):
        levels.append(level.with_changes(within=factor.level(level.key).within))
    levels += factor.levels_in_order(set(factor.keys) - set(source.keys))
    # Sensitive data may reach the first level unasked, so no level that goes further may take that place.
    is_ordered = source.ordered and levels[0].key == source.keys[0] and 1 < len(levels) <= MAX_ORDERED_LEVELS
    return source.with_changes(levels=levels, ordered=is_ordered, nested_in=factor.nested_in)
