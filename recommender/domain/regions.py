"""Sets of scenarios, held as boxes so that they are never enumerated.

A scenario has one level of each factor. A *box* has a set of levels for each factor, and stands for every scenario
that can be made of them. A *region* is a list of boxes that do not overlap, and combines with others as a set does.

Take two factors: who asks (doctor, shop), and for what (health, photos, voice).

    >>> doctor = (frozenset({"doctor"}), frozenset({"health", "photos", "voice"}))
    >>> photos = (frozenset({"doctor", "shop"}), frozenset({"photos"}))
    >>> allowed = Region.union_of([doctor, photos])

The two boxes share one scenario, so the region keeps only the rest of the second:

                health  photos  voice
        doctor    1       1       1
        shop      .       2       .

    >>> allowed.boxes[1]
    (frozenset({'shop'}), frozenset({'photos'}))
    >>> allowed.size
    4
    >>> ("shop", "voice") in allowed
    False
    >>> (allowed - Region((photos,))).size
    2

What an operation costs depends on the number of boxes, not of scenarios. Ten factors of ten levels have 10^10
scenarios, and "everything but one scenario" is ten boxes.

A factor can have hundreds of levels. So boxes share a set of levels wherever they can, and `is` then compares two
sets at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain, cycle, islice
from math import prod
from operator import and_

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.box_index import Box as Box
from recommender.domain.box_index import BoxIndex, CachingBoxIndex, Selection, select_first

MAX_BOXES = 20_000
# Cutting can take exponential time and still end with few boxes, so the cuts of one operation are limited too.
MAX_CUTS = 10 * MAX_BOXES


@dataclass(frozen=True, eq=False)
class Region:
    """A set of scenarios, with the operators &, |, -, <=, == and `in`.

    The constructor trusts that its boxes do not overlap. For boxes that may, use `union_of`. An operation whose
    result would be too large raises InputError.
    """

    boxes: tuple[Box, ...] = ()

    @classmethod
    def union_of(cls, boxes: Iterable[Box]) -> "Region":
        """Build the region of boxes that may overlap. Each box loses what the boxes before it cover."""
        nonempty = [box for box in boxes if all(box)]
        cutter = BoxCutter(BoxIndex(nonempty))
        parts = (cutter.find_uncovered(box, among=select_first(number)) for number, box in enumerate(nonempty))
        return cls(_limited(chain.from_iterable(parts)))

    def __and__(self, other: "Region") -> "Region":
        if len(other.boxes) == 1:
            return self.within(other.boxes[0])
        return Region(_limited(_intersect_pairs(self.boxes, other.index)))

    def __sub__(self, other: "Region") -> "Region":
        """Remove the other's scenarios. Here the other's boxes may overlap, which saves building their union."""
        if not self or not other:
            return self
        return Region(_limited(BoxCutter(other.index).subtract_from(self.boxes)))

    def __or__(self, other: "Region") -> "Region":
        if not other:
            return self
        return Region((self - other).boxes + other.boxes)

    def __le__(self, other: "Region") -> bool:
        return (self & other).size == self.size

    def __eq__(self, other: object) -> bool:
        """Compare the scenarios, however they are divided into boxes."""
        return isinstance(other, Region) and self.size == other.size and self <= other

    def __bool__(self) -> bool:
        return bool(self.boxes)

    def __contains__(self, scenario: Sequence[str]) -> bool:
        """Look for a scenario, given as its levels in the order of the domain's factors."""
        return bool(self.index.select_containing(scenario))

    @cached_property
    def index(self) -> BoxIndex:
        return BoxIndex(self.boxes)

    @cached_property
    def size(self) -> int:
        """The number of scenarios."""
        return sum(self._box_sizes)

    @cached_property
    def _box_sizes(self) -> list[int]:
        return list(map(count_scenarios, self.boxes))

    def count_by_level(self, position: int) -> dict[str, int]:
        """Count the scenarios that have each level of the factor at this position. Those with none are left out."""
        sizes_by_set: dict[frozenset[str], int] = defaultdict(int)
        for box, size in zip(self.boxes, self._box_sizes, strict=True):
            sizes_by_set[box[position]] += size
        sizes: dict[str, int] = {}
        for levels, size in sizes_by_set.items():
            size_of_each = size // len(levels)
            for level in levels:
                sizes[level] = sizes.get(level, 0) + size_of_each
        return sizes

    def within(self, box: Box) -> "Region":
        """Return the part that lies in one box."""
        index = self.index
        overlapping = index.select_overlapping(box, index.all_boxes)
        if overlapping == index.all_boxes and index.select_inside(box, overlapping) == overlapping:
            return self
        return Region(tuple(intersect(own, box) for own in index.get_boxes(overlapping)))

    def overlaps(self, box: Box) -> bool:
        """Tell whether any scenario of a box is here."""
        return bool(self.index.select_overlapping(box, self.index.all_boxes))

    def levels(self, position: int) -> frozenset[str]:
        """Return the levels that occur here, of the factor at this position in the domain."""
        distinct_sets = {box[position] for box in self.boxes}
        if len(distinct_sets) == 1:
            return distinct_sets.pop()
        return frozenset().union(*distinct_sets)

    def merged(self) -> "Region":
        """Return the same scenarios in fewer boxes, by joining boxes that differ in only one factor."""
        boxes = list(self.boxes)
        if len(boxes) < 2:
            return self
        # The factors take turns, until each has had one since the last join.
        factor_count = len(boxes[0])
        positions = cycle(reversed(range(factor_count)))
        turns_left = factor_count
        while turns_left:
            joined = _join_along(boxes, next(positions))
            if len(joined) < len(boxes):
                turns_left = factor_count
            turns_left -= 1
            boxes = joined
        return self if len(boxes) == len(self.boxes) else Region(tuple(boxes))


class EditedRegion:
    """A region after each edit in turn has added its box or, with False, removed it.

    The edits are not applied one by one, which would cut the whole region again for each. A scenario that no edit
    covers stays as it is, and any other is as the last edit that covers it says. Only the part that is asked for is
    worked out.
    """

    def __init__(self, original: Region, edits: Sequence[tuple[Box, bool]]) -> None:
        self._original = original
        self.edits = BoxIndex([box for box, _adds in edits])
        self._adding: Selection = 0
        for number, (_box, adds) in enumerate(edits):
            if adds:
                self._adding |= 1 << number

    def __contains__(self, scenario: Sequence[str]) -> bool:
        covering = self.edits.select_containing(scenario)
        if not covering:
            return scenario in self._original
        last_number = covering.bit_length() - 1
        return bool(self._adding & (1 << last_number))

    def within(self, box: Box) -> Region:
        """Return the part that lies in one box."""
        if not self.edits.boxes:
            return self._original.within(box)
        return Region(_limited(self._find_parts(box)))

    def overlaps(self, box: Box) -> bool:
        """Tell whether any scenario of a box is here. The search ends at the first."""
        if not self.edits.select_overlapping(box, self.edits.all_boxes):
            return self._original.overlaps(box)
        return any(self._find_parts(box))

    def _find_parts(self, box: Box) -> Iterator[Box]:
        index = self._original.index
        overlapping = index.get_boxes(index.select_overlapping(box, index.all_boxes))
        cutter = BoxCutter(self.edits)
        yield from cutter.subtract_from(intersect(own, box) for own in overlapping)
        yield from cutter.find_last_covered_by(self._adding, box)


def overlaps(box: Box, other: Box) -> bool:
    """Tell whether two boxes share a scenario, which they do if they share a level of every factor."""
    return not any(map(frozenset.isdisjoint, box, other))


def intersect(box: Box, other: Box) -> Box:
    """Return the box of the scenarios that two overlapping boxes share."""
    return tuple(map(_intersect_levels, box, other))


def _intersect_levels(levels: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    if levels is others or levels <= others:
        return levels
    if others <= levels:
        return others
    return levels & others


def is_subset(inner: Box, outer: Box) -> bool:
    return all(levels is others or levels <= others for levels, others in zip(inner, outer, strict=True))


def count_scenarios(box: Box) -> int:
    return prod(map(len, box))


def replace_levels(box: Box, position: int, levels: Iterable[str]) -> Box:
    """Copy a box, with other levels for the factor at this position."""
    return (*box[:position], frozenset(levels), *box[position + 1 :])


class BoxCutter:
    """Cuts boxes along the edges of a list of others, which may overlap. One cutter serves one operation."""

    def __init__(self, index: BoxIndex) -> None:
        self._index = CachingBoxIndex(index)
        self._cuts = 0

    def subtract_from(self, boxes: Iterable[Box]) -> Iterator[Box]:
        """Yield the parts of these boxes that none of the cutter's own covers."""
        for box in boxes:
            yield from self.find_uncovered(box, self._index.all_boxes)

    def find_uncovered(self, box: Box, among: Selection) -> Iterator[Box]:
        """Yield the parts of a box that none of the selected boxes covers.

        The box is split on one factor after another, until each part is either clear of them all or inside one.
        """
        index = self._index
        among = index.select_overlapping(box, among)
        if not among:
            yield box
            return

        spanning = [index.select_with_all(position, levels) for position, levels in enumerate(box)]
        yield from self._split(box, among, spanning)

    def _split(self, box: Box, overlapping: Selection, spanning: list[Selection]) -> Iterator[Box]:
        """Yield the uncovered parts of a box. For each factor, `spanning` has the boxes with all of its levels."""
        spanning = [overlapping & selection for selection in spanning]
        containing = reduce(and_, spanning)
        if containing:
            return

        self._count_cut()
        # Splitting on the factor that most boxes restrict retraces the tree they came from, in few pieces.
        spanning_counts = [selection.bit_count() for selection in spanning]
        position = spanning_counts.index(min(spanning_counts))
        # Levels that the same boxes overlap stay together.
        by_level = self._index.index_by_level(position)
        levels_by_overlapping = defaultdict(list)
        for level in sorted(box[position]):
            levels_by_overlapping[overlapping & by_level.get(level, 0)].append(level)
        for still_overlapping, levels in levels_by_overlapping.items():
            part = replace_levels(box, position, levels)
            if still_overlapping:
                # Each box that is left has all of the part's levels of this factor.
                spanning[position] = still_overlapping
                yield from self._split(part, still_overlapping, spanning)
            else:
                yield part

    def find_last_covered_by(self, wanted: Selection, box: Box) -> Iterator[Box]:
        """Yield the parts of a box where, of the cutter's boxes that cover them, the last is a wanted one."""
        index = self._index
        undecided = [(box, index.all_boxes)]
        while undecided:
            part, among = undecided.pop()
            among = index.select_overlapping(part, among)
            if not among & wanted:
                continue
            self._count_cut()
            # The last box decides what it covers. The boxes before it decide the rest.
            last_number = among.bit_length() - 1
            last_box = index.boxes[last_number]
            if wanted & (1 << last_number):
                yield intersect(part, last_box)
            for rest in _subtract_box(part, last_box):
                undecided.append((rest, among))

    def _count_cut(self) -> None:
        self._cuts += 1
        if self._cuts > MAX_CUTS:
            raise _too_many_rules_error()


def _intersect_pairs(boxes: Iterable[Box], others: BoxIndex) -> Iterator[Box]:
    index = CachingBoxIndex(others)
    for box in boxes:
        overlapping = index.select_overlapping(box, index.all_boxes)
        for other in index.get_boxes(overlapping):
            yield intersect(box, other)


def _join_along(boxes: list[Box], position: int) -> list[Box]:
    """Join the boxes that are equal in every factor but this one."""
    box_by_rest: dict[Box, Box] = {}
    for box in boxes:
        rest = box[:position] + box[position + 1 :]
        earlier = box_by_rest.setdefault(rest, box)
        if earlier is not box:
            box_by_rest[rest] = replace_levels(box, position, earlier[position] | box[position])
    return list(box_by_rest.values())


def _subtract_box(box: Box, hole: Box) -> Iterator[Box]:
    """Yield the parts of a box around a hole that overlaps it, by slicing off at most one for each factor."""
    for position, hole_levels in enumerate(hole):
        if box[position] is hole_levels:
            continue
        beside_hole = box[position] - hole_levels
        if beside_hole:
            yield replace_levels(box, position, beside_hole)
            box = replace_levels(box, position, box[position] & hole_levels)


def _limited(boxes: Iterable[Box]) -> tuple[Box, ...]:
    """Collect the boxes of a result, and stop the work that yields them as soon as there are too many."""
    collected = tuple(islice(boxes, MAX_BOXES + 1))
    if len(collected) > MAX_BOXES:
        raise _too_many_rules_error()
    return collected


def _too_many_rules_error() -> InputError:
    return InputError(_("These settings would need more than %(count)d rules.") % {"count": MAX_BOXES})
