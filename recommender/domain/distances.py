"""Levels that go ever further, so that a refusal of one covers those after it."""

from collections.abc import Sequence
from typing import NamedTuple

from recommender.domain.factors import BLANK, Factor
from recommender.domain.regions import Box, replace_levels


class Ladder(NamedTuple):
    """Some levels of one factor, nearest first."""

    position: int  # The factor's place in a box.
    keys: Sequence[str]

    def extend_further(self, box: Box) -> Box:
        """Add the levels after the nearest one that a box has."""
        ranks = self._list_ranks(box)
        return self._add(box, self.keys[min(ranks) :]) if ranks else box

    def extend_nearer(self, box: Box) -> Box:
        """Add the levels before the furthest one that a box has."""
        ranks = self._list_ranks(box)
        return self._add(box, self.keys[: max(ranks)]) if ranks else box

    def _list_ranks(self, box: Box) -> list[int]:
        return [rank for rank, key in enumerate(self.keys) if key in box[self.position]]

    def _add(self, box: Box, keys: Sequence[str]) -> Box:
        return replace_levels(box, self.position, box[self.position].union(keys))


def list_option_ladders(options: Factor, position: int) -> list[Ladder]:
    """List a ladder for each item of a checklist that has options, such as how long data is kept."""
    keys_by_item: dict[str, list[str]] = {}
    for level in options.levels:
        if level.key != BLANK:
            keys_by_item.setdefault(level.within, []).append(level.key)
    return [Ladder(position, keys) for keys in keys_by_item.values()]
