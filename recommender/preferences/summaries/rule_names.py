"""Names for rules, such as "Camera data sent to the maker or further".

A name is built from the domain's own words: what the data is, and then a participle for each other condition. A
domain that lacks those words gets a list of labels, such as "Recipient: Doctor · Data: Health".
"""

from collections.abc import Sequence

from recommender.base.language import capitalise, fill_placeholders, join_words
from recommender.base.language import gettext as _
from recommender.domain.descriptions import describe_items, describe_rules, uncapitalise
from recommender.domain.domains import GROUP_POSITION, ITEM_POSITION, Domain, Rule
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region
from recommender.domain.simplification import RuleCondition, list_conditions, simplify
from recommender.preferences.maps import choose_axes

LEVELS_IN_A_NAME = 4


def name_rule(domain: Domain, rule: Rule) -> str:
    """Name what a cell, a block or a "never" covers, to stand in quotation marks."""
    box = domain.box(rule)
    covered = domain.existing.within(box)
    if not covered:
        return _("Nothing")
    if domain.checklist and covered.size < domain.existing.size:
        return _name_items(domain, covered)
    return capitalise(name_conditions(domain, list_conditions(domain, box), LEVELS_IN_A_NAME))


def list_in_words(domain: Domain, region: Region) -> list[str]:
    """Describe all of a region, such as what a change opens, in lines that a visitor can read."""
    if domain.checklist:
        return describe_rules(domain, region)
    return [capitalise(name_conditions(domain, conditions)) for conditions in simplify(domain, region)]


def name_conditions(domain: Domain, conditions: Sequence[RuleCondition], most: int | None = None) -> str:
    """Name what meets all these conditions, as it reads inside a sentence. Past `most` levels, the rest are counted."""
    if not conditions:
        return _("everything")
    if not has_own_words(domain, conditions):
        return " · ".join(_write_labels(condition, most) for condition in conditions)

    row_key = choose_axes(domain).rows.factor
    subject = _("anything")
    others = []
    for condition in conditions:
        if condition.factor.key == row_key:
            subject = _name_data(domain, condition, most)
        else:
            others.append(condition)

    name = subject
    if met := [_write_participle(condition, most) for condition in others if not condition.negated]:
        name += f" {_join_participles(met)}"
    if unmet := [_write_participle(condition, most) for condition in others if condition.negated]:
        name = _("%(name)s, unless %(cases)s") % {"name": name, "cases": f", {_('or')} ".join(unmet)}
    return name


def has_own_words(domain: Domain, conditions: Sequence[RuleCondition]) -> bool:
    """Tell whether the domain's author wrote all the words that a natural name for these conditions needs."""
    row_key = choose_axes(domain).rows.factor
    for condition in conditions:
        factor = condition.factor
        if factor.key == row_key:
            has_words = all(level.phrase or level.noun for level in condition.levels)
        elif factor.ordered:
            has_words = has_places(factor)
        else:
            has_words = bool(factor.participle)
        if not has_words:
            return False
    return True


def has_places(factor: Factor) -> bool:
    return all(level.place for level in factor.levels)


def _name_data(domain: Domain, condition: RuleCondition, most: int | None) -> str:
    """Name some rows of the map, or parts of them."""
    if all(level.noun for level in condition.levels):
        # Such a level is a source of data. Its label is what the person saw on the map.
        sources = [uncapitalise(level.short or level.label) for level in condition.levels]
        data = _("%(sources)s data") % {"sources": join_words(sources, _("and"), most)}
    else:
        data = join_words(_name_bands(domain, condition.levels), _("and"), most)
    if condition.negated:
        return _("anything but %(data)s") % {"data": data}
    return data


def _name_bands(domain: Domain, levels: Sequence[Level]) -> list[str]:
    """Name levels of the map's rows, with one name for all those that make up a whole row."""
    keys = {level.key for level in levels}
    name_by_key = {}
    for band in choose_axes(domain).rows.bands:
        for key in keys.intersection(band.levels):
            is_whole = keys.issuperset(band.levels)
            name_by_key[key] = (band.noun or uncapitalise(band.label)) if is_whole else ""
    names = []
    for level in levels:
        if level.key in name_by_key:
            # A level's phrase can be that of its whole row, so a part of a row is named by its label.
            names.append(name_by_key[level.key] or uncapitalise(level.label))
        else:
            names.append(level.words)
    return list(dict.fromkeys(names))


def _write_participle(condition: RuleCondition, most: int | None) -> str:
    factor = condition.factor
    if not factor.ordered:
        phrases = [level.words for level in condition.levels]
        return fill_placeholders(factor.participle, {"": join_words(phrases, _("or"), most)})
    if _runs_to_the_end(condition):
        return _("sent %(place)s or further") % {"place": condition.levels[0].place}
    parts = []
    for level in condition.levels:
        wording = _("kept %(place)s") if level.key == factor.keys[0] else _("sent %(place)s")
        parts.append(wording % {"place": level.place})
    return join_words(parts, _("or"), most)


def _join_participles(participles: Sequence[str]) -> str:
    """Join participles. A verb is not repeated: "used by your TV" and "used to alert you" need only one "used"."""
    joined = participles[0]
    last_verb = joined.partition(" ")[0]
    for participle in participles[1:]:
        verb, _space, rest = participle.partition(" ")
        joined += f" {rest}" if verb == last_verb else f", {participle}"
        last_verb = verb
    return joined


def _runs_to_the_end(condition: RuleCondition) -> bool:
    """Tell whether a condition holds two or more levels of an ordered factor, and all those after them."""
    keys = tuple(level.key for level in condition.levels)
    return condition.factor.ordered and len(keys) > 1 and keys == condition.factor.keys[-len(keys) :]


def _write_labels(condition: RuleCondition, most: int | None) -> str:
    labels = [level.label or _("none") for level in condition.levels]
    if _runs_to_the_end(condition):
        levels = _("%(level)s or further") % {"level": labels[0]}
    else:
        levels = join_words(labels, _("or"), most)
    if condition.negated:
        levels = _("anything but %(data)s") % {"data": levels}
    return f"{condition.factor.label}: {levels}"


def _name_items(domain: Domain, covered: Region) -> str:
    """Name a part of a checklist: whole groups, or else the items with the group that they are in."""
    groups = domain.factors[GROUP_POSITION].levels_in_order(covered.levels(GROUP_POSITION))
    group_labels = join_words([group.label for group in groups], _("and"), LEVELS_IN_A_NAME)
    if covered.size == sum(domain.scope(group.key).size for group in groups):
        return group_labels
    items = describe_items(domain, covered, LEVELS_IN_A_NAME)
    item_keys = covered.levels(ITEM_POSITION) - {BLANK}
    if len(groups) > 1 or len(item_keys) == 0:
        return capitalise(items)
    return f"{group_labels}: {items}"
