"""Shorten a long map, without hiding a row that differs from the rest or is sensitive."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from recommender.preferences.maps.tables import Map, MapRow

# These are shown whatever they hold, so that the top of a map looks the same after every change.
FIRST_ROWS = 6
# Fewer rows than this take hardly more room than the line that would stand for them.
MIN_FOLDED_ROWS = 5


class FoldedRows(NamedTuple):
    shown: list[MapRow]
    folded: list[MapRow]  # All of these have the same states.

    @property
    def stand_in(self) -> MapRow:
        """One row for all the folded ones. A cell of it partly asks if that of any of them does."""
        first = self.folded[0]
        cells = []
        for number, cell in enumerate(first.cells):
            cells.append(replace(cell, partly_asks=any(row.cells[number].partly_asks for row in self.folded)))
        return replace(first, cells=cells)


def fold_rows(settings_map: Map) -> FoldedRows:
    """Fold away the rows that are like most others."""
    sensitive = {level.key for level in settings_map.row_factor.levels if level.sensitive}
    foldable = [row for row in settings_map.rows[FIRST_ROWS:] if sensitive.isdisjoint(row.band.levels)]
    if not foldable:
        return FoldedRows(settings_map.rows, [])

    usual_states, count = Counter(row.states for row in foldable).most_common(1)[0]
    if count < MIN_FOLDED_ROWS:
        return FoldedRows(settings_map.rows, [])
    folded = [row for row in foldable if row.states == usual_states]
    folded_levels = {row.band.levels for row in folded}
    shown = [row for row in settings_map.rows if row.band.levels not in folded_levels]
    return FoldedRows(shown, folded)
