"""One short line for a whole region, such as "Most of your data sent to other companies, but no pictures or sound".

The line may name more than the region holds, but never less: it describes the smallest box around the region, and
leaves out each condition that would make it long.
"""

from collections.abc import Sequence

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from recommender.domain.descriptions import uncapitalise
from recommender.domain.domains import ITEM_POSITION, Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.map_axes import MapAxes
from recommender.domain.regions import Region
from recommender.preferences.maps.tables import choose_axes
from recommender.preferences.summaries.rule_names import has_places, join_participles, write_participle_of
from recommender.preferences.summaries.things import Thing, collect_levels, list_things, name_things, share_endings

MAX_CHARACTERS = 100
# Each attempt says less than the one before. It gives the most things, and the most conditions, that are named.
ATTEMPTS = ((3, 2), (3, 1), (3, 0), (2, 0), (1, 0), (0, 0))
LEVELS_IN_A_CONDITION = 2


def sum_up_region(domain: Domain, region: Region) -> str:
    """Name all of a region, such as what a change opens, in one line that has the sensitive data first."""
    region = region & domain.existing
    if not region:
        return _("Nothing")
    if region.size == domain.existing.size:
        return _("Everything")
    for most_things, most_conditions in ATTEMPTS:
        if domain.checklist:
            line = _write_checklist_line(domain, region, most_things)
        else:
            line = _write_line(domain, region, most_things, most_conditions)
        if len(line) <= MAX_CHARACTERS:
            return capitalise(line)
    return _("Many things") if region.size > domain.existing.size / 2 else _("Some things")


def _write_checklist_line(domain: Domain, region: Region, most_things: int) -> str:
    """Name a checklist's items, those with a warning first, and count the ones for which there is no room."""
    items = domain.factors[ITEM_POSITION].levels_in_order(region.levels(ITEM_POSITION))
    items.sort(key=lambda item: not (item.sensitive or item.warning))
    if not most_things:
        return _("several permissions") if len(items) > 1 else _("one permission")
    if len(items) <= most_things + 1:
        return join_words([item.words for item in items], _("and"))
    more = _("%(count)d more permissions") % {"count": len(items) - most_things}
    return join_words([*(item.words for item in items[:most_things]), more], _("and"))


def _write_line(domain: Domain, region: Region, most_things: int, most_conditions: int) -> str:
    axes = choose_axes(domain)
    levels_by_factor = _choose_conditions(domain, axes, region, most_conditions)
    phrases = [_write_condition(axes, domain.factor(key), levels) for key, levels in levels_by_factor.items()]
    how = f" {join_participles(phrases)}" if phrases else ""
    rule = {key: [level.key for level in levels] for key, levels in levels_by_factor.items()}
    described = domain.existing.within(domain.box(rule))

    present, absent = _split_things(domain, region)
    sensitive = [thing for thing in present if thing.is_sensitive]
    if 0 < len(present) <= most_things:
        line = name_things(present).words + how
        named = described.within(domain.box({axes.rows.factor: collect_levels(present)}))
        return line if region.size > named.size / 2 else _("%(line)s, in some cases") % {"line": line}
    if not sensitive:
        return _say_how_much(region, described) + how + _say_what_is_spared(absent, most_things)
    if not most_things:
        return _("sensitive and other data") + how

    first = sensitive[:most_things]
    other_data = described - domain.region([{axes.rows.factor: list(collect_levels(first))}])
    opened_size = (region & other_data).size
    if opened_size == other_data.size:
        return name_things(first, and_then=_("all other data")).words + how
    amount = _("most other data") if opened_size > other_data.size / 2 else _("some other data")
    return name_things(first, and_then=amount).words + how


def _split_things(domain: Domain, region: Region) -> tuple[list[Thing], list[Thing]]:
    """Split the map's rows into those that a region touches, the sensitive ones first, and those that it does not."""
    rows = choose_axes(domain).rows
    keys = region.levels(domain.position(rows.factor))
    things = sorted(list_things(domain, rows), key=lambda thing: not thing.is_sensitive)
    absent = [thing for thing in things if not thing.levels & keys]
    # What has the blank level is in no row, so no list of rows would cover it.
    present = [] if BLANK in keys else [thing for thing in things if thing.levels & keys]
    return present, absent


def _choose_conditions(domain: Domain, axes: MapAxes, region: Region, most: int) -> dict[str, list[Level]]:
    """Choose the factors to speak of: how far the data goes, the map's columns, and at most `most` others."""
    column_key = axes.columns.factor if axes.columns else ""
    leading = {}
    others: dict[str, list[Level]] = {}
    for position, factor in enumerate(domain.factors):
        levels = factor.levels_in_order(region.levels(position))
        if factor.key == axes.rows.factor or BLANK in region.levels(position):
            continue
        is_narrowed = len(levels) < len(factor.levels)
        if factor.ordered or (factor.key == column_key and is_narrowed and _has_few_columns(axes, levels)):
            leading[factor.key] = levels
        elif is_narrowed and len(levels) <= LEVELS_IN_A_CONDITION and len(others) < most:
            others[factor.key] = levels
    return others | leading if domain.ordered_factor else leading | others


def _has_few_columns(axes: MapAxes, levels: Sequence[Level]) -> bool:
    keys = {level.key for level in levels}
    bands = [band for band in axes.columns.bands if band.noun and keys.issuperset(band.levels)] if axes.columns else []
    return len(keys) - sum(len(band.levels) - 1 for band in bands) <= LEVELS_IN_A_CONDITION


def _write_condition(axes: MapAxes, factor: Factor, levels: list[Level]) -> str:
    if factor.ordered:
        return _write_reach(factor, levels)
    if factor.participle:
        return write_participle_of(factor, levels, axes.columns)
    labels = [f"“{level.label}”" for level in levels]
    return _("(%(factor)s: %(labels)s)") % {"factor": uncapitalise(factor.label), "labels": join_words(labels, _("or"))}


def _write_reach(ordered: Factor, levels: list[Level]) -> str:
    """Say how far data goes. The furthest place is always named."""
    furthest = levels[-1]
    if not has_places(ordered):
        return _("going as far as “%(place)s”") % {"place": furthest.label}
    if furthest == ordered.levels[0]:
        return _("kept %(place)s") % {"place": furthest.place}
    places = [level.place for level in levels if level != ordered.levels[0]]
    sent = _("sent %(place)s") % {"place": join_words(places, _("or"))}
    if levels[0] != ordered.levels[0]:
        return sent
    if len(levels) == len(ordered.levels) > 2:
        return _("sent anywhere, even %(place)s") % {"place": furthest.place}
    return _("kept %(place)s or %(sent)s") % {"place": levels[0].place, "sent": sent}


def _say_how_much(region: Region, described: Region) -> str:
    if region.size == described.size:
        return _("all your data")
    return _("most of your data") if region.size > described.size / 2 else _("some of your data")


def _say_what_is_spared(absent: Sequence[Thing], most_things: int) -> str:
    spared = share_endings([thing.name for thing in absent if thing.is_sensitive])
    if not 0 < len(spared) <= most_things:
        return ""
    return _(", but not %(things)s") % {"things": join_words(spared, _("or"))}
