"""What a person thinks in general, before their opinions on single topics: a profile, or "this far and no further"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Floats, Ints
from recommender.domain.domains import Domain, Rule
from recommender.domain.profiles import Profile
from recommender.domain.sampling import count_steps, list_level_keys, set_step
from recommender.models.profile_model import match_rules

Reaches = NDArray[np.int8]

# The share of people who follow no profile. An ordered factor makes "this far and no further" a natural outlook.
GENERAL_SHARE_WITH_STEPS = 0.7
GENERAL_SHARE_WITHOUT_STEPS = 0.4
MAX_LEADING_LEVELS = 10
# Beside the other general outlooks, allowing nothing has this weight, since most sets have it as a profile too.
NOTHING_WEIGHT = 0.3
# How often an answer is given at random, unless the profiles say how well they fit their people.
SLIP_CHANCE = 0.02
# Where they do, this share of the answers that go against a profile is put down to slips, and the rest to opinions.
SHARE_OF_SLIPS = 0.5


@dataclass(frozen=True)
class Outlooks:
    """The profiles, followed by the general outlooks."""

    domain: Domain
    profiles: Sequence[Profile]

    def compute_reaches(self, situations: Ints) -> Reaches:
        """Return each outlook's reach in each situation: (n_situations, n_outlooks)."""
        factors = list_level_keys(self.domain)
        steps = [set_step(self.domain, situations, step) for step in range(self.step_count)]
        rules_by_outlook = [profile.rules for profile in self.profiles] + self._general_rules
        reaches = np.zeros((len(situations), len(rules_by_outlook)), dtype=np.int8)
        for column, rules in enumerate(rules_by_outlook):
            allows_so_far = np.ones(len(situations), dtype=bool)
            for scenarios in steps:
                allows_so_far &= match_rules(rules, factors, scenarios)
                reaches[:, column] += allows_so_far
        return reaches

    @cached_property
    def step_count(self) -> int:
        return count_steps(self.domain)

    @cached_property
    def chances(self) -> Floats:
        """The prior of each outlook: (n_outlooks,)."""
        general_share = GENERAL_SHARE_WITH_STEPS if self.domain.ordered_factor else GENERAL_SHARE_WITHOUT_STEPS
        weights = np.ones(len(self._general_rules))
        weights[0] = NOTHING_WEIGHT
        return np.concatenate([(1 - general_share) * self._profile_shares, general_share * weights / weights.sum()])

    @cached_property
    def _general_rules(self) -> list[list[Rule]]:
        """The rules of each general outlook, from allowing nothing to allowing everything."""
        factor_key, levels = self.find_leading_levels()
        partial_outlooks = [[{factor_key: levels[:count]}] for count in range(1, len(levels))]
        return [[], *partial_outlooks, [{}]]

    def find_leading_levels(self) -> tuple[str, list[str]]:
        """Return the ordered factor's key and levels.

        Its stand-in is the factor that most rules name, such as whose device it is, with its most allowed levels first.
        """
        if self.domain.ordered_factor:
            return self.domain.ordered_factor.key, list(self.domain.ordered_factor.keys)
        rules = [rule for profile in self.profiles for rule in profile.rules]
        factor = max(self.domain.factors, key=lambda factor: sum(factor.key in rule for rule in rules))
        times_allowed = Counter(level for rule in rules for level in rule.get(factor.key, ()))
        if not times_allowed or len(factor.keys) > MAX_LEADING_LEVELS:
            return factor.key, []
        return factor.key, sorted(factor.keys, key=lambda level: -times_allowed[level])

    @cached_property
    def answer_chances(self) -> Floats:
        """P(the reach that is answered | outlook, true reach): (n_outlooks, K + 1 true, K + 1 answered)."""
        tables = [self._tabulate_answers(profile) for profile in self.profiles]
        average_table = np.average(tables, axis=0, weights=self._profile_shares)
        return np.array(tables + [average_table] * len(self._general_rules))

    @cached_property
    def _profile_shares(self) -> Floats:
        people = np.array([profile.people or 1 for profile in self.profiles])
        return np.asarray(people / people.sum())

    def _tabulate_answers(self, profile: Profile) -> Floats:
        """Mix the true reach with a random one, which is binomial: each step counts with the chance `allow_rate`.

        With one step, people then allow at the rate slip * allow_rate where their reach is 0, and 1 - slip more where
        it is 1. Solving those two for the profile's own rates gives the values below.
        """
        slip_chance = SLIP_CHANCE
        allow_rate = 0.5
        if profile.allow_rates:
            rate_where_denied, rate_where_allowed = profile.allow_rates
            misfit = max(1 - (rate_where_allowed - rate_where_denied), SLIP_CHANCE)
            slip_chance = max(SHARE_OF_SLIPS * min(misfit, 1), SLIP_CHANCE)
            allow_rate = float(np.clip(rate_where_denied / misfit, SLIP_CHANCE, 1 - SLIP_CHANCE))

        steps = self.step_count
        random_reach = []
        for reach in range(steps + 1):
            random_reach.append(comb(steps, reach) * allow_rate**reach * (1 - allow_rate) ** (steps - reach))
        return np.asarray((1 - slip_chance) * np.eye(steps + 1) + slip_chance * np.array(random_reach))
