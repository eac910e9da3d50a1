"""What is left of a model once it is published in a layout, and how accurate that is.

Publishing can change a set of profiles in three ways: a profile of too few people is left out, a layout drops what its
switches cannot express, and visitors give no ratings to be placed by.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from recommender.data.decisions import Decisions
from recommender.data.domain_inference import find_built_in_domain, infer_domain
from recommender.domain.domains import Domain, Rule
from recommender.domain.layout_fitting import restrict_to_layout
from recommender.domain.layouts import Layout
from recommender.domain.profiles import MIN_PEOPLE, Profile, ProfileSet
from recommender.domain.regions import Region
from recommender.evaluation.cross_validation import FOLDS
from recommender.evaluation.results import LayoutFit, Offer
from recommender.evaluation.scores import Scores
from recommender.models.attitude_model import AttitudeModel
from recommender.models.checklist_model import ChecklistModel
from recommender.models.profile_model import ProfileModel
from recommender.personal.compact_model import CompactModel
from recommender.personal.tailored_model import TailoredModel

# A fold's model learns from fewer people, so its limit is lower in proportion.
MIN_PEOPLE_IN_A_FOLD = MIN_PEOPLE * (FOLDS - 1) // FOLDS


@dataclass(frozen=True)
class Venue:
    """Somewhere that profiles from one data set could be published."""

    domain: Domain
    layout: Layout
    # What the layout leaves of some rules, by their text. Folds and recipes often learn the same ones.
    confined_rules: dict[str, Sequence[Rule]] = field(default_factory=dict)


def build_personal_offers(model: TailoredModel, accuracy: float, people: int) -> list[Offer]:
    """Offer a personal model only in the data's own layout, which has a switch for every scenario."""
    if people < MIN_PEOPLE:
        return []
    fit = LayoutFit(domain="", layout=model.domain.layout().key, accuracy=accuracy, kept=1)
    profile_set = ProfileSet(layout=fit.layout, accuracy=accuracy, population=model.population)
    return [Offer(fit=fit, profile_set=profile_set)]


def list_venues(data: Decisions, extra_layout: Layout | None) -> list[Venue]:
    """List each layout of the data's own domain, then of the built-in domain that it is about.

    The first is the data's own layout. `extra_layout` is one more in the same domain.
    """
    return data.compute_once(("venues", repr(extra_layout)), lambda: _find_venues(data, extra_layout))


def _find_venues(data: Decisions, extra_layout: Layout | None) -> list[Venue]:
    own_domain = infer_domain(data, key="")
    if extra_layout:
        own_domain = own_domain.with_layout(extra_layout)
    domains = [own_domain]
    if built_in := find_built_in_domain(data.factors):
        domains.append(built_in)

    venues = []
    for domain in domains:
        venues += [Venue(domain, layout) for layout in domain.layouts]
    return venues


def can_be_offered(model: ProfileModel) -> bool:
    return any(_has_enough_people(profile, MIN_PEOPLE) for profile in model.profiles)


def publish_fold_model(model: ProfileModel, venue: Venue) -> ProfileModel:
    """Return a fold's model as visitors would get it. If nothing changes, that is the very same object."""
    return _publish(model, venue, MIN_PEOPLE_IN_A_FOLD)


def build_profile_offer(model: ProfileModel, venue: Venue, scores: Scores) -> Offer:
    """Offer the profiles in one venue. `scores` are those of the fold models as they are published there."""
    published = _publish(model, venue, MIN_PEOPLE)
    profile_set = ProfileSet(
        profiles=tuple(published.profiles),
        layout=venue.layout.key,
        accuracy=scores.accuracy,
        weak_spots=scores.weak_spots,
        **_collect_placement_fields(published),
    )
    kept = _measure_kept_share(model, published, venue.domain)
    fit = LayoutFit(domain=venue.domain.key, layout=venue.layout.key, accuracy=scores.accuracy, kept=kept)
    return Offer(fit=fit, profile_set=profile_set)


def _measure_kept_share(model: ProfileModel, published: ProfileModel, domain: Domain) -> float:
    """Measure how much of what the published profiles allowed when they were learned they still allow."""
    published_keys = {profile.key for profile in published.profiles}
    as_learned = [profile for profile in model.profiles if profile.key in published_keys]
    wanted = sum(_find_allowed_region(model, profile, domain).size for profile in as_learned)
    kept = sum(_find_allowed_region(model, profile, domain).size for profile in published.profiles)
    return kept / wanted if wanted else 1


def _publish(model: ProfileModel, venue: Venue, min_people: int) -> ProfileModel:
    """Return the model as visitors would get it. If nothing changes, that is the very same object."""
    profiles = _drop_small_profiles(model.profiles, min_people)
    # The data's own layout has a switch for every scenario, so only another can lose anything.
    is_own_layout = not venue.domain.key and venue.layout == venue.domain.layout()
    if not is_own_layout:
        profiles = [_confine_to_layout(model, profile, venue) for profile in profiles]

    if isinstance(model, AttitudeModel):
        # Visitors give no ratings, so a published set places people by their decisions.
        return ProfileModel(model.factors, profiles)
    if profiles == model.profiles:
        return model
    return replace(model, profiles=profiles)


def _drop_small_profiles(profiles: list[Profile], min_people: int) -> list[Profile]:
    """Leave out the profiles of too few people. A group that would have none left gets one that blocks everything."""
    # Only a checklist has several groups.
    profiles_by_group: dict[str, list[Profile]] = {}
    for profile in profiles:
        profiles_by_group.setdefault(profile.group, []).append(profile)

    kept = []
    for group_profiles in profiles_by_group.values():
        large = [profile for profile in group_profiles if _has_enough_people(profile, min_people)]
        if large:
            kept += large
        else:
            kept.append(group_profiles[0].with_changes(name="Block everything", rules=[]))
    return kept


def _has_enough_people(profile: Profile, min_people: int) -> bool:
    return (profile.people or 0) >= min_people


def _confine_to_layout(model: ProfileModel, profile: Profile, venue: Venue) -> Profile:
    """Keep only as much of a profile as the layout's switches can express."""
    key = repr(profile.rules)
    if key not in venue.confined_rules:
        domain = venue.domain
        expressible = restrict_to_layout(domain, venue.layout, _find_allowed_region(model, profile, domain)).merged()
        is_whole = expressible == domain.region(profile.rules)
        venue.confined_rules[key] = profile.rules if is_whole else [domain.rule(box) for box in expressible.boxes]
    return profile.with_changes(rules=venue.confined_rules[key])


def _find_allowed_region(model: ProfileModel, profile: Profile, domain: Domain) -> Region:
    """Find the scenarios of a domain that a profile allows. Levels that the data never asked about are denied."""
    asked_about = domain.box(model.factors)
    return domain.region(profile.rules).within(asked_about) & domain.existing


def _collect_placement_fields(published: ProfileModel) -> dict[str, Any]:
    """Collect the fields of a ProfileSet with which this kind of model leads a visitor to their profile."""
    if isinstance(published, CompactModel):
        return {"population": published.personal.population}
    if not isinstance(published, ChecklistModel):
        return {}

    def redirect_to_published(group: str, key: str) -> str:
        """An answer that led to a subprofile of too few people leads to the group's most private one."""
        keys = [profile.key for profile in published.profiles if profile.group == group]
        return key if key in keys else keys[0]

    return {
        "default": published.default,
        "direct": [question.reword(redirect_to_published, {}) for question in published.direct],
        "indirect": [question.reword(redirect_to_published, {}) for question in published.indirect],
    }
