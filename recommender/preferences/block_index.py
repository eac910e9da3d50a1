"""Find what a person's blocks deny, without going through all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import contains

from recommender.domain.box_index import BoxIndex, Selection, list_numbers
from recommender.domain.domains import Domain
from recommender.domain.regions import Box, Region
from recommender.preferences.saved import Block


@dataclass(frozen=True)
class _Entry:
    domain: Domain
    block: Block
    box: Box

    @cached_property
    def denied(self) -> tuple[Box, ...]:
        """The parts of the box that have not been lifted."""
        if not self.block.lifted:
            return (self.box,)
        lifted = Region(self.domain.read_boxes(self.block.lifted))
        return (Region((self.box,)) - lifted).boxes


class BlockIndex(BoxIndex):
    """The box of each block, before any part of it was lifted.

    The boxes of the regions that it returns may overlap, which subtracting does not mind. Some may not exist.
    """

    def __init__(self, domain: Domain, blocks: Sequence[Block], earlier: "BlockIndex | None" = None) -> None:
        """Index the blocks. A change leaves most blocks as they are, and those are taken from the `earlier` index."""
        entry_by_id = {id(entry.block): entry for entry in earlier._entries} if earlier else {}
        new_blocks = [block for block in blocks if id(block) not in entry_by_id]
        new_boxes = domain.read_boxes(block.levels for block in new_blocks)
        for block, box in zip(new_blocks, new_boxes, strict=True):
            entry_by_id[id(block)] = _Entry(domain, block, box)
        self._entries: list[_Entry] = [entry_by_id[id(block)] for block in blocks]
        super().__init__([entry.box for entry in self._entries])

    @cached_property
    def refusing(self) -> Selection:
        """The blocks that are refusals, and no marks of "ask me"."""
        selection = 0
        for number, entry in enumerate(self._entries):
            if not entry.block.ask:
                selection |= 1 << number
        return selection

    def select_denying(self, scenario: Sequence[str]) -> Selection:
        """Select the blocks that deny a scenario, given as its levels in the order of the domain's factors."""
        selection = self.select_containing(scenario)
        for number in list_numbers(selection):
            if not any(all(map(contains, box, scenario)) for box in self._entries[number].denied):
                selection -= 1 << number
        return selection

    def find_denied_near(self, box: Box) -> Region:
        """Find what the blocks deny that overlap a box. They may reach beyond it."""
        return self.find_denied(self.select_overlapping(box, self.all_boxes))

    def find_denied(self, selection: Selection) -> Region:
        """Find what the selected blocks still deny."""
        boxes: list[Box] = []
        for number in list_numbers(selection):
            boxes += self._entries[number].denied
        return Region(tuple(boxes))
