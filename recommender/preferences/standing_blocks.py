"""Which of a person's blocks are worth listing: those that no "never" and no broader block covers."""

from typing import NamedTuple

from recommender.domain.box_index import BoxIndex, CachingBoxIndex, select_first
from recommender.domain.regions import Box, Region, count_scenarios
from recommender.preferences.choices import Held
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Block


class StandingBlocks(NamedTuple):
    """Blocks that nothing else covers, oldest first."""

    by_hand: list[Block]
    from_answers: list[Block]  # Each is one case that the person refused in answer to a question.


def list_standing_blocks(preferences: Preferences) -> StandingBlocks:
    domain = preferences.domain
    uncovered = _drop_covered(preferences, preferences.saved.blocks)
    refusals = [answer for answer in preferences.saved.answers if answer.decision == "deny"]
    refused_cells = Region(tuple(domain.cell(answer.scenario) for answer in refusals))
    standing = StandingBlocks(by_hand=[], from_answers=[])
    for block in uncovered:
        box = domain.box(block.levels)
        is_an_answer = refused_cells.overlaps(box) and _is_one_case(preferences, box)
        if is_an_answer and not block.ask:
            standing.from_answers.append(block)
        else:
            standing.by_hand.append(block)
    return standing


def shorten_held(preferences: Preferences, held: Held) -> Held:
    """Leave out the blocks that another of these refusals covers, and put the broadest first."""
    own_blocks = [block for block in preferences.saved.blocks if block.levels in held.blocks]
    own_levels = [block.levels for block in own_blocks]
    exceptions = [Block(levels=rule) for rule in held.blocks if rule not in own_levels]
    rules = [block.levels for block in _drop_covered(preferences, own_blocks + exceptions)]
    rules.sort(key=lambda rule: count_scenarios(preferences.domain.box(rule)), reverse=True)
    return Held(blocks=rules, never=held.never)


def _drop_covered(preferences: Preferences, blocks: list[Block]) -> list[Block]:
    """Keep the blocks that deny something more. An "ask me" covers only another "ask me", since it is weaker."""
    domain = preferences.domain
    boxes = [domain.box(block.levels) for block in blocks]
    # Refusals come before marks of "ask me", and the broader before the narrower.
    positions = sorted(
        range(len(blocks)), key=lambda position: (blocks[position].ask, -count_scenarios(boxes[position]))
    )
    denied_by_position = {position: preferences.find_blocked([blocks[position]]) for position in positions}
    # The index has every box that may come to cover another, and `covering` selects those that do so far.
    candidates = list(preferences.never_index.boxes)
    covering = select_first(len(candidates))
    first_number = len(candidates)
    for denied in denied_by_position.values():
        candidates += denied.boxes
    index = CachingBoxIndex(BoxIndex(candidates))

    kept_positions = []
    for position, denied in denied_by_position.items():
        parts = (denied & domain.existing).boxes
        if not all(index.select_around(part, covering) for part in parts):
            kept_positions.append(position)
            covering |= select_first(len(denied.boxes)) << first_number
        first_number += len(denied.boxes)
    return [blocks[position] for position in sorted(kept_positions)]


def _is_one_case(preferences: Preferences, box: Box) -> bool:
    """Tell whether a box holds a single situation, at one distance or several."""
    domain = preferences.domain
    covered = domain.existing.within(box)
    return all(factor.ordered or len(covered.levels(position)) == 1 for position, factor in enumerate(domain.factors))
