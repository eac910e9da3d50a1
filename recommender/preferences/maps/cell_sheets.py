"""What a person needs to know before they change a cell of their map."""

from dataclasses import dataclass

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.domains import Domain, Rule
from recommender.domain.regions import Box, Region
from recommender.preferences.maps.closer_looks import list_dividing_factors
from recommender.preferences.maps.tables import CellState, Coverage, find_cell_state
from recommender.preferences.preferences import Preferences


@dataclass(frozen=True)
class CellSheet:
    levels: Rule
    state: CellState
    is_mixed: bool  # It is not all allowed, all blocked or all asked about.
    allowed: Region
    asking: Region
    never: list[Rule]  # Each "never" that covers any of it.
    # The names of the other steps of "how far" that a choice covers too. Allowing covers the nearer ones.
    nearer: list[str]
    further: list[str]
    further_allowed: list[str]  # "Ask me" reaches only these, and leaves what is blocked as it is.
    closer: Rule | None  # The part of the domain to look at closer, if anything divides it.


def build_cell_sheet(preferences: Preferences, levels: Rule) -> CellSheet:
    """Describe all that has these levels, or raise InputError if nothing has."""
    domain = preferences.domain
    box = domain.box(levels)
    existing = domain.existing.within(box)
    if not existing:
        raise InputError(_("These settings cover nothing with those levels."))
    allowed = preferences.allowed.within(box)
    asking = preferences.asking.within(box)
    return CellSheet(
        levels=levels,
        state=find_cell_state(domain, Coverage.of(preferences), levels),
        is_mixed=0 < allowed.size < existing.size or 0 < asking.size < existing.size,
        allowed=allowed,
        asking=asking,
        never=[rule for rule in preferences.saved.never if existing.within(domain.box(rule))],
        nearer=_name_added_steps(domain, box, domain.existing.within(domain.extend_nearer(box))),
        further=_name_added_steps(domain, box, domain.existing.within(domain.extend_further(box))),
        further_allowed=_name_added_steps(domain, box, preferences.allowed.within(domain.extend_further(box))),
        closer=_choose_closer_part(domain, levels),
    )


def _name_added_steps(domain: Domain, box: Box, reached: Region) -> list[str]:
    factor = domain.ordered_factor
    if factor is None:
        return []
    position = domain.position(factor.key)
    added = reached.levels(position) - box[position]
    return [level.short or level.label for level in factor.levels_in_order(added)]


def _choose_closer_part(domain: Domain, levels: Rule) -> Rule | None:
    # A choice reaches other steps of "how far", so the closer look shows them all.
    part = {key: chosen for key, chosen in levels.items() if not domain.factor(key).ordered}
    return part if list_dividing_factors(domain, part) else None
