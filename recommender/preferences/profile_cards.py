"""Profiles side by side, as a layout really applies them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from recommender.domain.descriptions import describe_items, describe_rules, list_items
from recommender.domain.domains import ITEM_POSITION, Domain
from recommender.domain.factors import BLANK
from recommender.domain.layout_fitting import restrict_to_layout
from recommender.domain.layouts import Layout
from recommender.domain.profiles import Profile
from recommender.domain.regions import Region
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.maps.small_maps import build_comparison
from recommender.preferences.maps.tables import Coverage, Map
from recommender.preferences.summaries import Summary, summarise

LEVELS_ON_A_STUDY_CARD = 4


@dataclass(frozen=True)
class Card:
    """What a visitor reads about one profile before choosing it."""

    domain: Domain
    profile: Profile
    allowed: Region  # What is left of the profile in the layout. All that follows describes this.
    summary: Summary
    map: Map | None  # Its rows are what the profiles differ in. A subprofile has none, and lists its items.
    items: list[str]  # For a subprofile, the items that it allows.
    blocks: list[tuple[str, list[str]]]  # For each factor's label, the labels of the levels that are never allowed.
    lost_features: list[str]
    warnings: list[str]
    is_cut: bool  # The layout cannot express all of the profile.
    # Only the API and the interface study's cards show these.
    share: float  # Of the scenarios in the domain or, for a subprofile, in its group.
    listed: str  # The items in one phrase.

    @cached_property
    def allows(self) -> list[str]:
        """A line for each rule. Only the interface study's cards show these."""
        return describe_rules(self.domain, self.allowed, most_levels=LEVELS_ON_A_STUDY_CARD)


def build_profile_cards(domain: Domain, layout: Layout, profiles: Sequence[Profile]) -> list[Card]:
    """Build a card for each profile, the most private first."""
    cards = [_build_card(domain, layout, profile) for profile in profiles]
    cards.sort(key=lambda card: card.allowed.size)
    compared = [card.allowed for card in cards if not card.profile.group]
    if not compared:
        return cards
    maps = iter(build_comparison(domain, compared))
    return [card if card.profile.group else replace(card, map=next(maps)) for card in cards]


def _build_card(domain: Domain, layout: Layout, profile: Profile) -> Card:
    scope = domain.scope(profile.group)
    wanted = domain.region(profile.rules) & scope
    allowed = restrict_to_layout(domain, layout, wanted).merged()
    # A profile that allows nothing would list every level of the domain as blocked.
    lists_blocked_levels = allowed or profile.group
    return Card(
        domain=domain,
        profile=profile,
        allowed=allowed,
        summary=summarise(domain, Coverage(allowed), profile.group),
        map=None,
        items=list_items(domain, allowed) if profile.group else [],
        blocks=find_blocked_levels(domain, allowed, scope) if lists_blocked_levels else [],
        lost_features=find_lost_features(domain, Coverage(allowed), scope),
        warnings=find_warnings(domain, allowed),
        is_cut=allowed.size < wanted.size,
        share=allowed.size / scope.size,
        listed=describe_items(domain, allowed) if profile.group else "",
    )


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


def find_lost_features(domain: Domain, coverage: Coverage, scope: Region) -> list[str]:
    """List the labels of the features in `scope` for which nothing that they need is allowed or marked "ask me"."""
    needs = {feature.label: domain.box(feature.needs) for feature in domain.features}
    lost = []
    for label, box in needs.items():
        # Data that may go further than a feature needs serves it too.
        serving = domain.extend_further(box)
        is_possible = coverage.allowed.within(serving) or coverage.asking.within(serving)
        if scope.within(box) and not is_possible:
            lost.append(label)
    return lost
