"""All of someone's settings on one page, to read through or to print."""

from dataclasses import dataclass

from recommender.base.language import gettext as _
from recommender.preferences.maps.tables import Coverage, Map, build_map
from recommender.preferences.preferences import Preferences
from recommender.preferences.summaries import list_in_words


@dataclass(frozen=True)
class Printout:
    """The map, and lines of plain words that together say exactly what is allowed."""

    map: Map
    never: list[str]
    blocks: list[str]  # What the person's own blocks still deny, beyond "never".
    allowed: list[str]
    asking: list[str]
    blocks_the_rest: bool  # Something is neither allowed nor asked about.


def build_printout(preferences: Preferences) -> Printout:
    domain = preferences.domain
    return Printout(
        map=build_map(domain, Coverage.of(preferences)),
        never=list_in_words(domain, preferences.never),
        blocks=_list_blocks(preferences),
        allowed=list_in_words(domain, preferences.allowed),
        asking=list_in_words(domain, preferences.asking),
        blocks_the_rest=preferences.allowed.size + preferences.asking.size < domain.existing.size,
    )


def _list_blocks(preferences: Preferences) -> list[str]:
    """Name each block as the person set it, and say so if a part of it has been allowed since."""
    domain = preferences.domain
    lines = []
    for block in preferences.saved.blocks:
        box = domain.box(block.levels)
        covered = domain.existing.within(box)
        allowed_size = preferences.allowed.within(box).size
        adds_nothing = allowed_size + preferences.never.within(box).size == covered.size
        if block.ask or adds_nothing:
            continue
        for name in list_in_words(domain, covered):
            lines.append(_("%(name)s (you allowed some of it again)") % {"name": name} if allowed_size else name)
    return list(dict.fromkeys(lines))
