"""One part of a map, looked at closer: which devices use the microphone, say, and what for."""

from dataclasses import dataclass

from recommender.domain.domains import Domain, Rule
from recommender.domain.factors import BLANK, Factor
from recommender.domain.map_axes import Axis, Band
from recommender.preferences.maps.tables import (
    Cell,
    Coverage,
    Map,
    MapRow,
    build_map,
    choose_axes,
    find_cell_state,
    list_bands,
)

# A look has maps until they have this many rows between them. The first is shown however long it is.
MAX_ROWS = 40


@dataclass(frozen=True)
class CloserLook:
    maps: list[Map]
    other_factors: list[Factor]  # There was no room for their maps, or they were not asked for.


def build_closer_look(domain: Domain, coverage: Coverage, within: Rule, only: Factor | None = None) -> CloserLook:
    """Build a map of one part of a domain for each factor that divides it further, or for `only` one of them."""
    maps: list[Map] = []
    other_factors = []
    row_count = 0
    scope = domain.existing.within(domain.box(within))
    for factor in list_dividing_factors(domain, within):
        axis = _choose_rows(domain, factor, within)
        is_wanted = only is None or factor.key == only.key
        if is_wanted and row_count <= MAX_ROWS:
            row_count += len(list_bands(domain, axis, scope))
        if is_wanted and (row_count <= MAX_ROWS or not maps):
            maps.append(build_map(domain, coverage, within, axis))
        else:
            other_factors.append(factor)
    return CloserLook(maps, other_factors)


def list_dividing_factors(domain: Domain, within: Rule) -> list[Factor]:
    """List the factors that have several levels in one part of a domain, and that its map does not show already."""
    axes = choose_axes(domain)
    shown = set()
    if not within:
        shown.add(axes.rows.factor)
    if axes.columns and axes.columns.factor not in within:
        shown.add(axes.columns.factor)
    if domain.checklist:
        # An item's options are one choice, such as how often. Separate cells could make it contradict itself.
        shown.update(section.factors[-1] for section in domain.layout().sections if section.ordered)

    scope = domain.existing.within(domain.box(within))
    factors = []
    for position, factor in enumerate(domain.factors):
        if factor.key not in shown and len(scope.levels(position) - {BLANK}) > 1:
            factors.append(factor)
    return factors


def build_single_row(domain: Domain, coverage: Coverage, levels: Rule, label: str) -> Map:
    """Build a map whose one row stands for all that has these levels."""
    axes = choose_axes(domain)
    row_factor = domain.factor(axes.rows.factor)
    column_factor = None
    columns = []
    cells = []
    if axes.columns:
        column_factor = domain.factor(axes.columns.factor)
        columns = list_bands(domain, axes.columns, domain.existing.within(domain.box(levels)))
        for column in columns:
            cell_levels = levels | {column_factor.key: list(column.levels)}
            cells.append(_build_cell(domain, coverage, column, cell_levels))
    if not cells:
        cells.append(_build_cell(domain, coverage, None, levels))
    band = Band(label=label, levels=levels.get(row_factor.key, row_factor.keys))
    return Map(row_factor, column_factor, columns, [MapRow(band, levels, cells)], levels)


def _build_cell(domain: Domain, coverage: Coverage, column: Band | None, levels: Rule) -> Cell:
    state = find_cell_state(domain, coverage, levels)
    partly_asks = state == "some" and bool(coverage.asking.within(domain.box(levels)))
    return Cell(column, levels, state, partly_asks)


def _choose_rows(domain: Domain, factor: Factor, within: Rule) -> Axis:
    """Keep the rows of the domain's own map, unless it is one of them that is looked at."""
    usual_rows = choose_axes(domain).rows
    if factor.key == usual_rows.factor and factor.key not in within:
        return usual_rows
    return Axis(factor=factor.key)
