"""Find what a person's blocks deny, without going through all of them."""

from collections.abc import Sequence
from functools import cached_property

from recommender.domain.box_index import BoxIndex, Selection, list_numbers
from recommender.domain.domains import Domain
from recommender.domain.regions import Box, Region
from recommender.preferences.saved import Block


class BlockIndex(BoxIndex):
    """The box of each block, before any part of it was lifted.

    The boxes of the regions that it returns may overlap, which subtracting does not mind. Some may not exist.
    """

    def __init__(self, domain: Domain, blocks: Sequence[Block]) -> None:
        super().__init__(domain.read_boxes(block.levels for block in blocks))
        self._domain = domain
        self._blocks = blocks
        self._denied_by_number: dict[int, tuple[Box, ...]] = {}

    @cached_property
    def refusing(self) -> Selection:
        """The blocks that are refusals, and no marks of "ask me"."""
        selection = 0
        for number, block in enumerate(self._blocks):
            if not block.ask:
                selection |= 1 << number
        return selection

    def select_denying(self, scenario: Sequence[str]) -> Selection:
        """Select the blocks that deny a scenario, given as its levels in the order of the domain's factors."""
        selection = self.select_containing(scenario)
        for number in list_numbers(selection):
            if any(self._domain.is_match(rule, scenario) for rule in self._blocks[number].lifted):
                selection -= 1 << number
        return selection

    def find_denied_near(self, box: Box) -> Region:
        """Find what the blocks deny that overlap a box. They may reach beyond it."""
        return self.find_denied(self.select_overlapping(box, self.all_boxes))

    def find_denied(self, selection: Selection) -> Region:
        """Find what the selected blocks still deny."""
        boxes: list[Box] = []
        for number in list_numbers(selection):
            if number not in self._denied_by_number:
                self._denied_by_number[number] = self._cut_out_lifted(number)
            boxes += self._denied_by_number[number]
        return Region(tuple(boxes))

    def _cut_out_lifted(self, number: int) -> tuple[Box, ...]:
        whole = (self.boxes[number],)
        lifted = self._blocks[number].lifted
        if not lifted:
            return whole
        return (Region(whole) - Region(self._domain.read_boxes(lifted))).boxes
