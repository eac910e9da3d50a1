"""Find the boxes of a list that overlap or contain another box, without comparing it with each of them.

This is a bitmap index. A selection of the boxes is an integer whose bit n is set if it has box n, so 0b101 selects
the first and the third. Selections then combine with & and |.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

# A set of levels for each factor, in the domain's order. It stands for every scenario that can be made of them.
Box = tuple[frozenset[str], ...]
Selection = int


def select_first(count: int) -> Selection:
    """Select the first `count` boxes of a list."""
    return (1 << count) - 1


def list_numbers(selection: Selection) -> Iterator[int]:
    """Yield the numbers of the selected boxes, lowest first."""
    while selection:
        lowest_bit = selection & -selection
        yield lowest_bit.bit_length() - 1
        selection -= lowest_bit


class BoxIndex:
    """A list of boxes, indexed by their levels. A `position` is that of a factor in the domain.

    A factor is indexed when it is first asked about, since most searches end after a few.
    """

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = boxes
        self.all_boxes = select_first(len(boxes))
        self._by_set: dict[int, dict[frozenset[str], Selection]] = {}
        self._by_level: dict[int, dict[str, Selection]] = {}

    def select_containing(self, scenario: Sequence[str]) -> Selection:
        """Select the boxes that hold a scenario, given as its levels in the order of the domain's factors."""
        selection = self.all_boxes
        for position, level in enumerate(scenario):
            if not selection:
                break
            selection &= self.index_by_level(position).get(level, 0)
        return selection

    def select_overlapping(self, box: Box, among: Selection) -> Selection:
        """Narrow a selection to the boxes that share a scenario with this one."""
        for position, levels in enumerate(box):
            if not among:
                break
            among &= self.select_with_any(position, levels)
        return among

    def select_with_any(self, position: int, levels: frozenset[str]) -> Selection:
        """Select the boxes that have at least one of these levels of a factor."""
        selection = 0
        by_set = self._index_by_set(position)
        # Either table gives the answer, so the one with fewer look-ups is used.
        if len(levels) < len(by_set):
            by_level = self.index_by_level(position)
            for level in levels:
                selection |= by_level.get(level, 0)
            return selection
        for their_levels, boxes in by_set.items():
            if not their_levels.isdisjoint(levels):
                selection |= boxes
        return selection

    def select_with_all(self, position: int, levels: frozenset[str]) -> Selection:
        """Select the boxes that have every one of these levels of a factor."""
        selection = 0
        for their_levels, boxes in self._index_by_set(position).items():
            if levels is their_levels or levels <= their_levels:
                selection |= boxes
        return selection

    def select_around(self, box: Box, among: Selection) -> Selection:
        """Narrow a selection to the boxes that hold all of this one."""
        for position, levels in enumerate(box):
            if not among:
                break
            among &= self.select_with_all(position, levels)
        return among

    def select_inside(self, box: Box, among: Selection) -> Selection:
        """Narrow a selection to the boxes that lie wholly in this one."""
        for position, levels in enumerate(box):
            for their_levels, boxes in self._index_by_set(position).items():
                if among & boxes and their_levels is not levels and not their_levels <= levels:
                    among &= ~boxes
            if not among:
                break
        return among

    def get_boxes(self, selection: Selection) -> Iterable[Box]:
        """Return the selected boxes, in the order of the list."""
        if selection == self.all_boxes:
            return self.boxes
        return map(self.boxes.__getitem__, list_numbers(selection))

    def index_by_level(self, position: int) -> dict[str, Selection]:
        """Return, for each level of a factor that occurs, the boxes that have it."""
        if position not in self._by_level:
            by_level: dict[str, Selection] = {}
            for levels, boxes in self._index_by_set(position).items():
                for level in levels:
                    by_level[level] = by_level.get(level, 0) | boxes
            self._by_level[position] = by_level
        return self._by_level[position]

    def _index_by_set(self, position: int) -> dict[frozenset[str], Selection]:
        """Return, for each set of a factor's levels that occurs, the boxes that have exactly that."""
        if position not in self._by_set:
            by_set: dict[frozenset[str], Selection] = defaultdict(int)
            for number, box in enumerate(self.boxes):
                by_set[box[position]] |= 1 << number
            self._by_set[position] = by_set
        return self._by_set[position]


class CachingBoxIndex(BoxIndex):
    """An index that keeps its answers, since one operation asks about the same few sets of levels again and again.

    It shares the tables of another index. It grows with each new question, so it must end with its operation.
    """

    def __init__(self, index: BoxIndex) -> None:
        super().__init__(index.boxes)
        self._by_set = index._by_set
        self._by_level = index._by_level
        self._with_any: dict[tuple[int, frozenset[str]], Selection] = {}
        self._with_all: dict[tuple[int, frozenset[str]], Selection] = {}

    def select_with_any(self, position: int, levels: frozenset[str]) -> Selection:
        selection = self._with_any.get((position, levels))
        if selection is None:
            selection = super().select_with_any(position, levels)
            self._with_any[position, levels] = selection
        return selection

    def select_with_all(self, position: int, levels: frozenset[str]) -> Selection:
        selection = self._with_all.get((position, levels))
        if selection is None:
            selection = super().select_with_all(position, levels)
            self._with_all[position, levels] = selection
        return selection
