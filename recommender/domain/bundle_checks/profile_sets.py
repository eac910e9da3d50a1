"""Check a profile set: its profiles, the people behind them, and the figures that it claims."""

from collections import Counter
from itertools import chain, islice

from recommender.base.language import quoted
from recommender.domain.box_index import BoxIndex, select_first
from recommender.domain.bundle_checks.domains import count_states
from recommender.domain.bundle_checks.populations import check_population
from recommender.domain.bundle_checks.questions import check_questions
from recommender.domain.bundle_checks.requiring import inside, require, require_at_most, require_between, require_slug
from recommender.domain.domains import GROUP_POSITION, Domain
from recommender.domain.factors import require_unique
from recommender.domain.layouts import Layout
from recommender.domain.profiles import MIN_PEOPLE, HeldOut, Profile, ProfileSet
from recommender.domain.regions import BoxCutter

MAX_PROFILES_IN_A_GROUP = 20
MAX_PROFILES = 1000
MAX_RULES = 3000
MAX_WEAK_SPOTS = 10
MAX_COUNT = 10**9
# Pages take time in proportion to the boxes into which the profiles cut the domain, allowed and denied together.
MAX_PIECES = 10_000
# Each piece holds a set of levels for every factor.
MAX_LEVELS_IN_PIECES = 5_000_000
# Fitting a profile to a layout goes through its pieces once for each state of the layout.
MAX_FITTING_STEPS = 300_000


def check_profile_set(domain: Domain, profile_set: ProfileSet) -> None:
    if profile_set.key:
        require_slug(profile_set.key, "key")
    _require_enough_people(profile_set.people)
    require_between(MIN_PEOPLE, MAX_COUNT, profile_set.decisions, "decisions")
    require_between(0, 1, profile_set.accuracy, "accuracy")
    if profile_set.held_out:
        with inside("held_out"):
            _check_held_out(profile_set.held_out)
    with inside("weak_spots"):
        require_at_most(MAX_WEAK_SPOTS, len(profile_set.weak_spots), "weak spots")
        for spot in profile_set.weak_spots:
            domain.cell({spot.factor: spot.level})  # Raises for an unknown factor or level.
    if profile_set.interviewed:
        with inside("interviewed"):
            _require_enough_people(profile_set.interviewed.people)
            require_at_most(MAX_COUNT, profile_set.interviewed.decisions, "decisions", "decisions")
    require(bool(profile_set.population) or not profile_set.tailored, "This needs a population.", "tailored")
    if profile_set.population:
        with inside("population"):
            check_population(domain, profile_set.population)
    _check_profiles(domain, profile_set)
    with inside("direct"):
        check_questions(domain, profile_set, profile_set.direct, is_direct=True)
    with inside("indirect"):
        check_questions(domain, profile_set, profile_set.indirect, is_direct=False)


def _require_enough_people(people: int | None) -> None:
    if people is not None:
        message = f"This was learned from {people:,} people. Privet shares nothing about fewer than {MIN_PEOPLE}."
        require(people >= MIN_PEOPLE, message, "people")
        require_at_most(MAX_COUNT, people, "people", "people")


def _check_held_out(held_out: HeldOut) -> None:
    for field in ("accuracy", "refusals_allowed", "asks", "right", "refusals_allowed_in_use"):
        require_between(0, 1, getattr(held_out, field), field)
    low, high = held_out.interval
    require_between(0, 1, low, "interval")
    require_between(low, 1, high, "interval")
    require_between(0, MAX_COUNT, held_out.people_in_use, "people_in_use")


def _check_profiles(domain: Domain, profile_set: ProfileSet) -> None:
    with inside("profiles"):
        require_at_most(MAX_PROFILES, len(profile_set.profiles), "profiles")
        group_sizes = Counter(profile.group for profile in profile_set.profiles)
        require_at_most(MAX_PROFILES_IN_A_GROUP, max(group_sizes.values(), default=0), "profiles to choose among")
        require_unique((profile.key for profile in profile_set.offered()), "profile")

    profiles_by_place: dict[tuple[int | str, ...], Profile] = {}
    for number, profile in enumerate(profile_set.profiles):
        profiles_by_place["profiles", number] = profile
    if profile_set.default:
        require(not profile_set.default.group, "The default covers every group, so it names none.", "default")
        profiles_by_place["default",] = profile_set.default

    for place, profile in profiles_by_place.items():
        with inside(*place):
            _check_profile(domain, profile)
    with inside("profiles"):
        _require_few_pieces(domain, domain.layout(profile_set.layout), list(profiles_by_place.values()))


def _require_few_pieces(domain: Domain, layout: Layout, profiles: list[Profile]) -> None:
    """Refuse rules that would make visitors wait."""
    level_count = sum(len(factor.levels) for factor in domain.factors)
    # The first page fits every profile to the set's layout. Later, a visitor can fit their own to any other.
    most_in_all = min(
        MAX_PIECES, MAX_LEVELS_IN_PIECES // level_count, MAX_FITTING_STEPS // count_states(domain, layout)
    )
    most_in_one = MAX_FITTING_STEPS // max(count_states(domain, other) for other in domain.layouts)
    total = 0
    for profile in profiles:
        pieces = _count_pieces(domain, profile, most_in_all - total)
        total += pieces
        too_many = f"The rules cut this domain into more than {most_in_all:,} pieces, which would stall its pages."
        require(total <= most_in_all, too_many)
        require(pieces <= most_in_one, f"{quoted(profile.name)} has too many rules for one of the domain’s layouts.")


def _check_profile(domain: Domain, profile: Profile) -> None:
    require(bool(profile.key) and bool(profile.name.strip()), "A profile needs a key and a name.")
    _require_enough_people(profile.people)
    for rate in profile.allow_rates or ():
        require_between(0, 1, rate, "allow_rates")
    require_at_most(MAX_RULES, len(profile.rules), "rules", "rules")
    if not profile.group:
        return
    require(domain.checklist, "Only a checklist’s profiles have a group.", "group")
    require(bool(domain.scope(profile.group)), f"The group {quoted(profile.group)} has no items.", "group")
    for number, rule in enumerate(profile.rules):
        # Choosing a subprofile applies its rules to its own group, so such a rule would allow what its card hides.
        groups = rule.get(domain.keys[GROUP_POSITION], [profile.group])
        require(profile.group in groups, "This rule is about another group than its profile.", "rules", number)


def _count_pieces(domain: Domain, profile: Profile, most: int) -> int:
    """Count the boxes into which a profile's rules cut the domain. The work stops as soon as there are over `most`."""
    boxes = [box for box in map(domain.box, profile.rules) if all(box)]
    cutter = BoxCutter(BoxIndex(boxes))
    pieces = [cutter.subtract_from([domain.full_box])]
    for number, box in enumerate(boxes):
        pieces.append(cutter.find_uncovered(box, among=select_first(number)))
    return len(list(islice(chain.from_iterable(pieces), most + 1)))
