"""All of someone's settings in one table: things down the side, and how far they may go across the top."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from recommender.domain.domains import GROUP_POSITION, Domain, Rule
from recommender.domain.factors import BLANK, Factor
from recommender.domain.map_axes import Axis, Band, MapAxes
from recommender.domain.regions import Region
from recommender.preferences.preferences import Preferences

# "empty" is a cell in which no scenario exists.
CellState = Literal["allowed", "some", "ask", "blocked", "never", "empty"]

# What fits a phone.
MAX_COLUMNS = 5
USUAL_ROWS = 12


@dataclass(frozen=True)
class Coverage:
    """The regions that colour a map. They do not overlap, and whatever lies in none of them is blocked."""

    allowed: Region
    asking: Region = field(default_factory=Region)
    never: Region = field(default_factory=Region)

    @classmethod
    def of(cls, preferences: Preferences) -> "Coverage":
        return cls(preferences.allowed, preferences.asking, preferences.never)


@dataclass(frozen=True)
class Cell:
    column: Band | None  # A map without columns has one cell in each row.
    levels: Rule  # What a tap on it changes.
    state: CellState


@dataclass(frozen=True)
class MapRow:
    band: Band
    levels: Rule
    cells: list[Cell]

    @property
    def states(self) -> tuple[CellState, ...]:
        return tuple(cell.state for cell in self.cells)


@dataclass(frozen=True)
class Map:
    row_factor: Factor
    column_factor: Factor | None
    columns: list[Band]
    rows: list[MapRow]


def build_map(domain: Domain, coverage: Coverage, within: Rule | None = None, rows: Axis | None = None) -> Map:
    """Build a domain's map or, with `within` and other `rows`, a closer look at one part of it."""
    within = within or {}
    axes = choose_axes(domain)
    rows = rows or axes.rows
    scope = domain.existing.within(domain.box(within))
    column_factor = domain.factor(axes.columns.factor) if axes.columns else None
    columns = list_bands(domain, axes.columns, scope) if axes.columns else []

    map_rows = []
    for band in list_bands(domain, rows, scope):
        row_levels = within | {rows.factor: list(band.levels)}
        cells = [Cell(None, row_levels, find_cell_state(domain, coverage, row_levels))]
        if column_factor:
            cells = [_build_cell(domain, coverage, row_levels, column_factor, column) for column in columns]
        map_rows.append(MapRow(band, row_levels, cells))
    return Map(domain.factor(rows.factor), column_factor, columns, map_rows)


def _build_cell(domain: Domain, coverage: Coverage, row_levels: Rule, factor: Factor, column: Band) -> Cell:
    levels = row_levels | {factor.key: list(column.levels)}
    return Cell(column, levels, find_cell_state(domain, coverage, levels))


def find_cell_state(domain: Domain, coverage: Coverage, levels: Rule) -> CellState:
    """Sum up all the scenarios that have these levels in one word."""
    box = domain.box(levels)
    size = domain.existing.within(box).size
    allowed_size = coverage.allowed.within(box).size
    if size == 0:
        return "empty"
    if allowed_size == size:
        return "allowed"
    if allowed_size > 0:
        return "some"
    if coverage.asking.within(box):
        return "ask"
    if coverage.never.within(box).size == size:
        return "never"
    return "blocked"


def list_bands(domain: Domain, axis: Axis, scope: Region) -> list[Band]:
    """List an axis's bands, each with only those of its levels that occur in `scope`."""
    factor = domain.factor(axis.factor)
    unplaced = set(scope.levels(domain.position(factor.key))) - {BLANK}
    bands = []
    for band in axis.bands:
        levels = [key for key in band.levels if key in unplaced]
        if levels:
            bands.append(band.with_changes(levels=levels))
            unplaced -= set(levels)
    for level in factor.levels_in_order(unplaced):
        bands.append(Band(label=level.short or level.label, levels=(level.key,), icon=level.icon, noun=level.noun))
    return bands


def choose_axes(domain: Domain) -> MapAxes:
    """Return the axes that the domain names, or else choose some that suit it."""
    if domain.map:
        return domain.map
    if domain.checklist:
        return MapAxes(rows=Axis(factor=domain.keys[GROUP_POSITION]))
    # An optional factor would leave out the scenarios that do not use it.
    factors = [factor for factor in domain.factors if BLANK not in factor.keys] or list(domain.factors)
    things = [factor for factor in factors if not factor.ordered] or factors
    row_factor = max(things, key=_rank_for_rows)
    rows = Axis(factor=row_factor.key, bands=_group_by_heading(row_factor))
    narrow = [factor for factor in factors if factor != row_factor and 1 < len(factor.levels) <= MAX_COLUMNS]
    if not narrow:
        return MapAxes(rows=rows)
    column_factor = max(narrow, key=lambda factor: (factor.ordered, len(factor.levels)))
    return MapAxes(rows=rows, columns=Axis(factor=column_factor.key))


def _rank_for_rows(factor: Factor) -> tuple[bool, bool, int]:
    """Prefer the factor with sensitive levels, and then the one with the most levels that fit a screen."""
    has_sensitive_levels = any(level.sensitive for level in factor.levels)
    return has_sensitive_levels, len(factor.levels) <= USUAL_ROWS, len(factor.levels)


def _group_by_heading(factor: Factor) -> tuple[Band, ...]:
    if len(factor.levels) <= USUAL_ROWS:
        return ()
    bands = []
    for heading, levels in groupby(factor.levels, key=lambda level: level.heading):
        if heading:
            bands.append(Band(label=heading, levels=tuple(level.key for level in levels)))
    return tuple(bands)
