"""Profiles side by side, as a layout really applies them."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.domain.descriptions import describe_items, describe_region, describe_rules
from recommender.domain.domains import ITEM_POSITION, Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.layout_fitting import restrict_to_layout
from recommender.domain.layouts import Layout
from recommender.domain.profiles import Profile
from recommender.domain.regions import Region
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.layers import SwitchState, find_state

MAX_DIFFERENCES = 14
LEVELS_ON_A_CARD = 4


@dataclass(frozen=True)
class Card:
    """What a visitor reads about one profile before choosing it."""

    profile: Profile
    allowed: Region  # What is left of the profile in the layout. All that follows describes this.
    share: float  # Of the scenarios in the domain or, for a subprofile, in its group.
    description: str
    allows: list[str]  # A line for each rule.
    listed: str  # For a subprofile, the items that it allows.
    blocks: list[tuple[str, list[str]]]  # For each factor's label, the labels of the levels that are never allowed.
    lost_features: list[str]
    warnings: list[str]
    is_cut: bool  # The layout cannot express all of the profile.


@dataclass(frozen=True)
class Difference:
    """A row of the table that compares profiles: one level, and how much of it each profile allows."""

    topic: str  # The factor's label.
    label: str
    states: list[SwitchState]


def build_profile_cards(domain: Domain, layout: Layout, profiles: Sequence[Profile]) -> list[Card]:
    """Build a card for each profile, the most private first."""
    unsorted = [_build_card(domain, layout, profile) for profile in profiles]
    return sorted(unsorted, key=lambda card: card.allowed.size)


def _build_card(domain: Domain, layout: Layout, profile: Profile) -> Card:
    scope = domain.scope(profile.group)
    wanted = domain.region(profile.rules) & scope
    allowed = restrict_to_layout(domain, layout, wanted).merged()
    # A profile that allows nothing would list every level of the domain as blocked.
    lists_blocked_levels = allowed or profile.group
    return Card(
        profile=profile,
        allowed=allowed,
        share=allowed.size / scope.size,
        description=describe_region(domain, allowed),
        allows=describe_rules(domain, allowed, most_levels=LEVELS_ON_A_CARD),
        listed=describe_items(domain, allowed) if profile.group else "",
        blocks=find_blocked_levels(domain, allowed, scope) if lists_blocked_levels else [],
        lost_features=find_lost_features(domain, allowed, scope),
        warnings=find_warnings(domain, allowed),
        is_cut=allowed.size < wanted.size,
    )


def find_differences(domain: Domain, compared: Sequence[Card]) -> list[Difference]:
    """Find the levels that tell most about how the profiles differ, in the domain's order."""
    factors = [domain.factors[ITEM_POSITION]] if domain.checklist else domain.factors
    rows = []
    scores = []
    for factor in factors:
        is_the_leading_factor = factor == factors[0]
        for level in factor.levels:
            row = _compare_level(domain, factor, level, compared)
            score = _count_surprises(row.states, compared)
            profiles_differ = len(set(row.states)) > 1
            if profiles_differ and (score > 0 or is_the_leading_factor):
                rows.append(row)
                scores.append(score)
    best_first = sorted(range(len(rows)), key=lambda number: -scores[number])
    return [rows[number] for number in sorted(best_first[:MAX_DIFFERENCES])]


def _compare_level(domain: Domain, factor: Factor, level: Level, compared: Sequence[Card]) -> Difference:
    box = domain.cell({factor.key: level.key})
    existing = domain.existing.within(box)
    states = [find_state(card.allowed.within(box), existing) for card in compared]
    return Difference(topic=factor.label, label=level.label, states=states)


def _count_surprises(states: list[SwitchState], compared: Sequence[Card]) -> int:
    """Count the profiles for which a row says more than that they allow nothing, something or everything."""
    count = 0
    for state, card in zip(states, compared, strict=True):
        is_mixed_overall = 0 < card.share < 1
        is_mixed_here = state == "mixed"
        if is_mixed_here != is_mixed_overall:
            count += 1
    return count


def find_blocked_levels(domain: Domain, allowed: Region, scope: Region) -> list[tuple[str, list[str]]]:
    """List each factor's label with those of its levels in `scope` that no allowed scenario has.

    In a checklist, only items are listed.
    """
    blocked = []
    for position, factor in enumerate(domain.factors):
        if domain.checklist and position != ITEM_POSITION:
            continue
        missing = scope.levels(position) - allowed.levels(position) - {BLANK}
        if missing:
            labels = [level.label for level in factor.levels_in_order(missing)]
            blocked.append((factor.label, labels))
    return blocked


def find_warnings(domain: Domain, allowed: Region) -> list[str]:
    """List the warnings of all the levels that are allowed."""
    return ChangeEffect(domain, before=Region(), after=allowed).warnings


def find_lost_features(domain: Domain, allowed: Region, scope: Region) -> list[str]:
    """List the labels of the features in `scope` for which none of the scenarios that they need is allowed."""
    needs = {feature.label: domain.box(feature.needs) for feature in domain.features}
    lost = []
    for label, box in needs.items():
        if scope.within(box) and not allowed.within(box):
            lost.append(label)
    return lost
