"""Maps of a few rows, to compare at a glance. All the maps of one comparison have the same rows."""

from collections.abc import Sequence
from dataclasses import replace

from recommender.base.language import gettext as _
from recommender.domain.domains import Domain, Rule
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.map_axes import Band
from recommender.domain.regions import Region
from recommender.preferences.maps.tables import USUAL_ROWS, Cell, Coverage, Map, MapRow, build_map, find_cell_state

# A map with no more rows than this is small already.
FEW_ROWS = 6
MAX_ROWS_NAMED = 3
MAX_TELLING_LEVELS = 4


def shrink_maps(maps: Sequence[Map]) -> list[Map]:
    """Join the rows that are alike in each of these maps of one domain."""
    row_count = len(maps[0].rows)
    if row_count <= FEW_ROWS:
        return list(maps)
    groups: dict[object, list[int]] = {}
    for number in range(row_count):
        states = tuple(settings_map.rows[number].states for settings_map in maps)
        groups.setdefault(states, []).append(number)
    # A joined row has a long name, so it takes about as much room as two.
    if row_count <= USUAL_ROWS and 2 * len(groups) > row_count:
        return list(maps)
    return [
        replace(settings_map, rows=[_join_rows(settings_map, numbers) for numbers in groups.values()])
        for settings_map in maps
    ]


def build_comparison(domain: Domain, regions: Sequence[Region]) -> list[Map]:
    """Map each region by what sets the regions apart: a row for most things, and one for each level that differs."""
    maps = [build_map(domain, Coverage(region)) for region in regions]
    telling = [] if domain.checklist else _find_telling_levels(domain, maps[0], regions)
    if not 0 < len(telling) <= MAX_TELLING_LEVELS:
        return shrink_maps(maps)

    usual: Rule = {}
    for factor, level in telling:
        usual[factor.key] = [key for key in usual.get(factor.key, factor.keys) if key != level.key]
    if not domain.existing.within(domain.box(usual)):
        return shrink_maps(maps)

    small_maps = []
    for settings_map, region in zip(maps, regions, strict=True):
        rows = [_build_row(domain, settings_map, region, _("Most things"), usual, usual)]
        for factor, level in telling:
            whole = {factor.key: [level.key]}
            rows.append(_build_row(domain, settings_map, region, level.short or level.label, whole, usual | whole))
        small_maps.append(replace(settings_map, rows=rows))
    return small_maps


def _join_rows(settings_map: Map, numbers: list[int]) -> MapRow:
    rows = [settings_map.rows[number] for number in numbers]
    if len(rows) == 1:
        return rows[0]
    label = ", ".join(row.band.label for row in rows)
    if len(rows) == len(settings_map.rows):
        label = _("Everything")
    elif 2 * len(rows) > len(settings_map.rows):
        label = _("Most things")
    elif len(rows) > MAX_ROWS_NAMED:
        label = _("%(name)s and %(count)d more") % {"name": rows[0].band.label, "count": len(rows) - 1}
    return replace(rows[0], band=Band(label=label, levels=rows[0].band.levels))


def _find_telling_levels(domain: Domain, frame: Map, regions: Sequence[Region]) -> list[tuple[Factor, Level]]:
    """Find the levels that a region rules out in a column in which it allows other things."""
    column_rules: list[Rule] = [{}]
    if frame.column_factor:
        column_rules = [{frame.column_factor.key: list(column.levels)} for column in frame.columns]
    ruled_out: dict[str, set[str]] = {key: set() for key in domain.keys}
    for box in map(domain.box, column_rules):
        existing = domain.existing.within(box)
        for allowed in filter(None, (region.within(box) for region in regions)):
            for position, key in enumerate(domain.keys):
                ruled_out[key] |= existing.levels(position) - allowed.levels(position) - {BLANK}

    telling = []
    for factor in domain.factors:
        if factor != frame.column_factor:
            telling += [(factor, level) for level in factor.levels_in_order(ruled_out[factor.key])]
    return telling


def _build_row(domain: Domain, frame: Map, region: Region, label: str, whole: Rule, usual_part: Rule) -> MapRow:
    """Build a row that is blocked only where all of it is, and allowed where all is but what other rows rule out."""
    coverage = Coverage(region)
    columns: Sequence[Band | None] = frame.columns or (None,)
    cells = []
    for column in columns:
        column_levels = {frame.column_factor.key: list(column.levels)} if frame.column_factor and column else {}
        state = find_cell_state(domain, coverage, whole | column_levels)
        if find_cell_state(domain, coverage, usual_part | column_levels) == "allowed":
            state = "allowed"
        cells.append(Cell(column, whole | column_levels, state))
    return MapRow(Band(label=label, levels=frame.row_factor.keys), whole, cells)
