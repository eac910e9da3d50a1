"""All of someone's settings in one table: things down the side, and how far they may go across the top."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, product
from typing import Literal

from recommender.domain.domains import GROUP_POSITION, Domain, Rule
from recommender.domain.factors import BLANK, Factor
from recommender.domain.map_axes import Axis, Band, MapAxes
from recommender.domain.regions import Region, count_scenarios
from recommender.preferences.preferences import Preferences

# "empty" is a cell in which no scenario exists.
CellState = Literal["allowed", "some", "ask", "blocked", "never", "empty"]

# What fits a phone.
MAX_COLUMNS = 5
USUAL_ROWS = 12


@dataclass(frozen=True)
class Coverage:
    """The regions that colour a map. The first three do not overlap, and whatever lies in none of them is blocked."""

    allowed: Region
    asking: Region = field(default_factory=Region)
    never: Region = field(default_factory=Region)
    # What the person denied themselves, in boxes that may overlap. A summary leads with it.
    refused: Region = field(default_factory=Region)

    @classmethod
    def of(cls, preferences: Preferences) -> "Coverage":
        return cls(preferences.allowed, preferences.asking, preferences.never, preferences.refusals)


@dataclass(frozen=True)
class Cell:
    column: Band | None  # A map without columns has one cell in each row.
    levels: Rule  # What a tap on it changes.
    state: CellState
    partly_asks: bool = False  # Its state is "some", and of the rest something is marked "ask me".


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
    within: Rule = field(default_factory=dict)  # The part of the domain that it shows.

    @property
    def partly_asks(self) -> bool:
        return any(cell.partly_asks for row in self.rows for cell in row.cells)


def build_map(domain: Domain, coverage: Coverage, within: Rule | None = None, rows: Axis | None = None) -> Map:
    """Build a domain's map or, with `within` and other `rows`, a closer look at one part of it."""
    within = within or {}
    axes = choose_axes(domain)
    row_axis = rows or axes.rows
    box = domain.box(within)
    scope = domain.existing.within(box)
    row_bands = list_bands(domain, row_axis, scope)
    column_factor = None
    columns = []
    if axes.columns and axes.columns.factor != row_axis.factor:
        column_factor = domain.factor(axes.columns.factor)
        columns = list_bands(domain, axes.columns, scope)

    counter = _CellCounter(domain, row_axis.factor, row_bands, column_factor, columns)
    existing = counter.count(scope)
    allowed = counter.count(coverage.allowed.within(box))
    asking = counter.count(coverage.asking.within(box))
    never = counter.count(coverage.never.within(box))

    map_rows = []
    for row_number, band in enumerate(row_bands):
        row_levels = within | {row_axis.factor: list(band.levels)}
        cells = []
        for column_number, column in enumerate(columns or [None]):
            place = (row_number, column_number)
            state = _name_state(existing[place], allowed[place], asking[place], never[place])
            column_levels = {column_factor.key: list(column.levels)} if column_factor and column else {}
            partly_asks = state == "some" and asking[place] > 0
            cells.append(Cell(column, row_levels | column_levels, state, partly_asks))
        map_rows.append(MapRow(band, row_levels, cells))
    return Map(domain.factor(row_axis.factor), column_factor, columns, map_rows, within)


def find_cell_state(domain: Domain, coverage: Coverage, levels: Rule) -> CellState:
    """Sum up all the scenarios that have these levels in one word."""
    box = domain.box(levels)
    return _name_state(
        existing=domain.existing.within(box).size,
        allowed=coverage.allowed.within(box).size,
        asking=coverage.asking.within(box).size,
        never=coverage.never.within(box).size,
    )


def _name_state(existing: int, allowed: int, asking: int, never: int) -> CellState:
    """Name a cell's state, given how many of its scenarios lie in each region."""
    if existing == 0:
        return "empty"
    if allowed == existing:
        return "allowed"
    if allowed > 0:
        return "some"
    if asking > 0:
        return "ask"
    if never == existing:
        return "never"
    return "blocked"


class _CellCounter:
    """Counts a region's scenarios in every cell at once. Cutting it for each of thousands of cells would be slow."""

    def __init__(
        self, domain: Domain, row_key: str, rows: list[Band], column_factor: Factor | None, columns: list[Band]
    ) -> None:
        self._row_position = domain.position(row_key)
        self._row_numbers = _number_levels(rows)
        self._column_position = domain.position(column_factor.key) if column_factor and columns else None
        self._column_numbers = _number_levels(columns)

    def count(self, region: Region) -> Counter[tuple[int, int]]:
        """Return the number of scenarios for each pair of a row's number and a column's."""
        counts: Counter[tuple[int, int]] = Counter()
        for box in region.boxes:
            row_levels = box[self._row_position]
            # How many scenarios share one level of the rows, and one of the columns.
            size = count_scenarios(box) // len(row_levels)
            columns = [0]
            if self._column_position is not None:
                column_levels = box[self._column_position]
                size //= len(column_levels)
                columns = _look_up(column_levels, self._column_numbers)
            for place in product(_look_up(row_levels, self._row_numbers), columns):
                counts[place] += size
        return counts


def _number_levels(bands: list[Band]) -> dict[str, int]:
    """Return the number of the band that each level is in."""
    numbers: dict[str, int] = {}
    for number, band in enumerate(bands):
        numbers |= dict.fromkeys(band.levels, number)
    return numbers


def _look_up(levels: frozenset[str], numbers: dict[str, int]) -> list[int]:
    # The blank level is in no band.
    return [numbers[level] for level in levels if level in numbers]


def list_bands(domain: Domain, axis: Axis, scope: Region) -> list[Band]:
    """List an axis's bands, each with only those of its levels that occur in `scope`."""
    factor = domain.factor(axis.factor)
    unplaced = set(scope.levels(domain.position(factor.key))) - {BLANK}
    bands = []
    for band in axis.bands:
        levels = [key for key in band.levels if key in unplaced]
        if levels:
            bands.append(band if len(levels) == len(band.levels) else band.with_changes(levels=levels))
            unplaced -= set(levels)
    for level in factor.levels_in_order(unplaced):
        bands.append(_make_band(level.key, level.short or level.label, level.icon, level.noun))
    if factor.ordered:
        bands.sort(key=lambda band: min(map(factor.keys.index, band.levels)))
    return bands


# A page lists the same hundreds of bands many times.
@lru_cache(maxsize=2048)
def _make_band(key: str, label: str, icon: str, noun: str) -> Band:
    return Band(label=label, levels=(key,), icon=icon, noun=noun)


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
