"""All of someone's settings on one page, to read through or to print."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.base.language import gettext as _
from recommender.preferences.maps.tables import Coverage, Map, build_map
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Block
from recommender.preferences.standing_blocks import list_standing_blocks
from recommender.preferences.summaries import list_in_words, name_rule


@dataclass(frozen=True)
class Printout:
    """The map, and lines of plain words that together say exactly what is allowed."""

    map: Map
    never: list[str]
    blocks: list[str]  # What the person's own blocks still deny, beyond "never".
    refused_answers: list[str]  # The same, for the blocks that their answers left.
    allowed: list[str]
    asking: list[str]
    blocks_the_rest: bool  # Something is neither allowed nor asked about.


def build_printout(preferences: Preferences) -> Printout:
    domain = preferences.domain
    standing = list_standing_blocks(preferences)
    return Printout(
        map=build_map(domain, Coverage.of(preferences)),
        never=list_in_words(domain, preferences.never),
        blocks=_list_blocks(preferences, standing.by_hand),
        refused_answers=_list_blocks(preferences, standing.from_answers),
        allowed=list_in_words(domain, preferences.allowed),
        asking=list_in_words(domain, preferences.asking),
        blocks_the_rest=preferences.allowed.size + preferences.asking.size < domain.existing.size,
    )


def _list_blocks(preferences: Preferences, blocks: Sequence[Block]) -> list[str]:
    """Name each block as the person set it, and say so if a part of it has been allowed since."""
    domain = preferences.domain
    lines = []
    for block in blocks:
        if block.ask:
            continue
        name = name_rule(domain, block.levels, most=None)
        is_partly_lifted = preferences.allowed.within(domain.box(block.levels))
        lines.append(_("%(name)s (you allowed some of it again)") % {"name": name} if is_partly_lifted else name)
    return list(dict.fromkeys(lines))
