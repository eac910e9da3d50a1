"""Find what a broad "allow" must leave closed, although the person set no block on it.

    What the maker is denied    does not go to third parties, whoever denied it: an exception, a profile or a guess.
    After an interview          sensitive data stays where it is, and so does whatever the answers ruled out at home.

None of this holds against a tap that names the thing itself.
"""

from recommender.domain.domains import Domain
from recommender.domain.regions import Box, Region, overlaps, replace_levels
from recommender.preferences import blocks
from recommender.preferences.preferences import Preferences


def add_implied_blocks(changed: Preferences, before: Preferences, opening: Box) -> Preferences:
    """Block what must stay closed when a box is opened. `before` is how things stood before any block was lifted."""
    for box in _list_further_than_exceptions(before, opening):
        changed = blocks.add_block(changed, box)
    for position, levels, distances in _list_closed_levels(before, opening):
        # What a block or a "never" denies already needs no second block.
        unblocked = before.domain.existing.within(distances) - changed.block_index.find_denied_near(distances)
        levels &= (unblocked - changed.never).levels(position)
        if levels:
            box = replace_levels(distances, position, levels)
            changed = blocks.add_block(changed, box, ask=bool(before.asking.within(box)))
    return changed


def _list_further_than_exceptions(preferences: Preferences, opening: Box) -> list[Box]:
    """List what is still denied in a box, and goes further than a scenario that an exception denies."""
    boxes: list[Box] = []
    for exception in preferences.find_exceptions("deny").boxes:
        further_box = preferences.domain.extend_further(exception)
        if not overlaps(further_box, opening):
            continue
        further = Region((further_box,)) - Region((exception,))
        still_denied = further.within(opening) - preferences.allowed
        # A tap on just that scenario names it.
        if still_denied.size < preferences.domain.existing.within(opening).size:
            boxes += still_denied.boxes
    return boxes


def _list_closed_levels(preferences: Preferences, opening: Box) -> list[tuple[int, frozenset[str], Box]]:
    """List the levels that stay closed: their factor's position, their keys, and the distances at which they do."""
    domain = preferences.domain
    is_guessed = preferences.saved.start.guessed
    ordered = domain.ordered_factor
    if ordered is None:
        return _find_closed(preferences, opening, domain.full_box, only_sensitive=True) if is_guessed else []

    closed = []
    opened_steps = opening[domain.position(ordered.key)]
    for step in range(1, len(ordered.keys)):
        if ordered.keys[step] not in opened_steps:
            continue
        nearer = domain.cell({ordered.key: ordered.keys[step - 1]})
        # Without an interview, the nearest place has switches of its own, which say nothing about the others.
        if (step > 1 or is_guessed) and preferences.chosen.overlaps(nearer):
            closed += _find_closed(preferences, opening, domain.extend_further(nearer), only_sensitive=False)
        if is_guessed:
            from_here = domain.box({ordered.key: ordered.keys[step:]})
            closed += _find_closed(preferences, opening, from_here, only_sensitive=True)
    return closed


def _find_closed(
    preferences: Preferences, opening: Box, distances: Box, *, only_sensitive: bool
) -> list[tuple[int, frozenset[str], Box]]:
    """Find the levels in `opening` with which nothing is allowed at these distances, nor was at the start."""
    domain = preferences.domain
    open_boxes = preferences.chosen.within(distances).boxes + preferences.at_the_start.within(distances).boxes
    closed = []
    for position, factor in enumerate(domain.factors):
        levels = opening[position] - Region(open_boxes).levels(position)
        if only_sensitive:
            levels &= _list_sensitive_keys(domain, position)
        is_named = levels == opening[position]
        if levels and not is_named and not factor.ordered:
            closed.append((position, levels, distances))
    return closed


def _list_sensitive_keys(domain: Domain, position: int) -> frozenset[str]:
    return frozenset(level.key for level in domain.factors[position].levels if level.sensitive)
