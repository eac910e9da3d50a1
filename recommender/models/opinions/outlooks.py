"""What a person thinks in general, before their opinions on single topics: a profile, or one reach for everything."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Floats, Ints
from recommender.domain.domains import Domain
from recommender.domain.profiles import Profile
from recommender.domain.sampling import list_level_keys, set_step
from recommender.models.profile_model import match_rules

Reaches = NDArray[np.int8]

# The share of people who follow no profile. "This far and no further" is a common outlook, and "all or nothing" is not.
GENERAL_SHARE_WITH_STEPS = 0.7
GENERAL_SHARE_WITHOUT_STEPS = 0.2
# Beside the other general outlooks, allowing nothing has this weight, since most sets have it as a profile too.
NOTHING_WEIGHT = 0.3
# How often an answer is given at random, unless the profiles say how well they fit their people.
SLIP_CHANCE = 0.03
# Where they do, this share of the answers that go against a profile is put down to slips, and the rest to opinions.
SHARE_OF_SLIPS = 0.5


@dataclass(frozen=True)
class Outlooks:
    """The profiles, followed by one outlook for each reach from 0 to K."""

    domain: Domain
    profiles: Sequence[Profile]

    def compute_reaches(self, situations: Ints) -> Reaches:
        """Return each outlook's reach in each situation: (n_situations, n_outlooks)."""
        factors = list_level_keys(self.domain)
        reaches = np.zeros((len(situations), len(self.chances)), dtype=np.int8)
        for column, profile in enumerate(self.profiles):
            allows_so_far = np.ones(len(situations), dtype=bool)
            for step in range(self.step_count):
                allows_so_far &= match_rules(profile.rules, factors, set_step(self.domain, situations, step))
                reaches[:, column] += allows_so_far
        reaches[:, len(self.profiles) :] = np.arange(self.step_count + 1)
        return reaches

    @cached_property
    def step_count(self) -> int:
        return len(self.domain.ordered_factor.keys) if self.domain.ordered_factor else 1

    @cached_property
    def chances(self) -> Floats:
        """The prior of each outlook: (n_outlooks,)."""
        general_share = GENERAL_SHARE_WITH_STEPS if self.domain.ordered_factor else GENERAL_SHARE_WITHOUT_STEPS
        weights = np.ones(self.step_count + 1)
        weights[0] = NOTHING_WEIGHT
        return np.concatenate([(1 - general_share) * self._profile_shares, general_share * weights / weights.sum()])

    @cached_property
    def answer_chances(self) -> Floats:
        """P(the reach that is answered | outlook, true reach): (n_outlooks, K + 1 true, K + 1 answered)."""
        tables = [self._tabulate_answers(profile) for profile in self.profiles]
        average_table = np.average(tables, axis=0, weights=self._profile_shares)
        return np.array(tables + [average_table] * (self.step_count + 1))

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
