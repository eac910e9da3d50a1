"""Choose one person's scenarios for one block, balanced within the person and against everyone before them.

A scenario is a row of level codes, one for each factor, so a person's scenarios have the shape (scenarios, factors).
A tally numbers the levels of all factors in one sequence, and has the shape (levels, levels). Its entry [a, b] counts
the scenarios that have both level a and level b, so its diagonal counts each level by itself.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain, Rule
from recommender.domain.sampling import list_level_keys, sample_scenarios
from recommender.models.profile_model import match_rules
from surveys.definitions.blocks import Block

EVERY_LEVEL = -1  # The code of the factor whose levels are the rows of a matrix.
POOL_SIZE = 5000
CANDIDATES = 300  # Of each of the two kinds, for each scenario that is chosen.
MAX_TRIES = 40

# What a candidate costs, from the worst fault to the least. Each earlier use of one of its pairs of levels costs 1.
REPEAT_COST = 1e12  # The person has this scenario already.
EARLIER_COST = 1e11  # The person had it in an earlier block.
UNEVEN_COST = 1e9  # For each time that the person has one of its levels already.
TWIN_COST = 1e7  # It differs from the person's previous scenario in only one factor.
SEEN_LEVEL_COST = 20  # For each time that someone else has one of its levels.


def tally_levels(domain: Domain, scenarios: Ints) -> Floats:
    """Count how often each level, and each pair of levels, occurs in the scenarios."""
    first_levels = _number_first_levels(domain)
    has_level = np.zeros((len(scenarios), first_levels[-1]))
    rows, columns = np.nonzero(scenarios != EVERY_LEVEL)
    has_level[rows, scenarios[rows, columns] + first_levels[columns]] = 1
    return has_level.T @ has_level


def _number_first_levels(domain: Domain) -> Ints:
    """Give the number in a tally of each factor's first level, and then the number of all levels."""
    sizes = [len(factor.levels) for factor in domain.factors]
    return np.cumsum([0, *sizes]).astype(np.int32)


@dataclass(frozen=True)
class BalancedSampler:
    """Chooses a block's draws, and keeps what it has worked out about the block for the next person."""

    domain: Domain
    block: Block

    def choose(self, seen: Floats, earlier: Ints, random: np.random.Generator) -> Ints:
        """Choose beside the tally of other people's scenarios, and the person's own from earlier blocks."""
        if self.block.count == self.block.available == len(self._pool):
            scenarios = self._order_everything(random)
        else:
            # A matrix is another task than its rows were, so it need not avoid them.
            avoided = earlier[:0] if self.block.page.rows else earlier
            scenarios = self._try_until_faultless(seen, avoided, random)
        if self.block.page.rows:
            scenarios[:, self.domain.position(self.block.page.rows)] = EVERY_LEVEL
        return scenarios

    @property
    def is_uneven(self) -> bool:
        """Whether the possible scenarios seem to allow no even spread of levels."""
        nothing = self._pool[:0]
        scenarios = self._try_until_faultless(tally_levels(self.domain, nothing), nothing, np.random.default_rng(0))
        return self._measure_faults(scenarios) >= UNEVEN_COST

    def _order_everything(self, random: np.random.Generator) -> Ints:
        """Order all that there is at random, keeping twins apart as long as that is possible."""
        remaining = random.permutation(self._pool)
        for place in range(1, len(remaining)):
            first_unlike = place + int(self._are_twins(remaining[place:], remaining[place - 1]).argmin())
            remaining[[place, first_unlike]] = remaining[[first_unlike, place]]
        return remaining

    def _try_until_faultless(self, seen: Floats, avoided: Ints, random: np.random.Generator) -> Ints:
        """Return the first try without a fault, or else the best."""
        tries = []
        for attempt in range(MAX_TRIES):
            if attempt == MAX_TRIES // 2:
                # Evenness within the person keeps failing, so balance between people gives way to it.
                seen = np.zeros_like(seen)
            scenarios = self._choose_greedily(seen, avoided, random)
            if not self._measure_faults(scenarios):
                return scenarios
            tries.append(scenarios)
        return min(tries, key=self._measure_faults)

    def _measure_faults(self, scenarios: Ints) -> float:
        """Return 0 if each factor's levels occur equally often, give or take one, and no neighbours are twins."""
        unevenness = 0
        for position, levels in enumerate(self._possible_levels):
            counts = np.bincount(scenarios[:, position], minlength=levels.max() + 1)[levels]
            spread = int(counts.max() - counts.min())
            unevenness += max(spread - 1, 0)
        twins = self._are_twins(scenarios[1:], scenarios[:-1]).sum()
        return float(UNEVEN_COST * unevenness + TWIN_COST * twins)

    def _choose_greedily(self, seen: Floats, avoided: Ints, random: np.random.Generator) -> Ints:
        chosen = np.empty((0, len(self._possible_levels)), dtype=np.int32)
        for _ in range(self.block.count):
            own = tally_levels(self.domain, chosen)
            candidates = self._draw_candidates(own, random)
            costs = self._compute_costs(candidates, chosen, own, seen)
            costs += EARLIER_COST * _find_repeats(candidates, avoided)
            cheapest = candidates[costs.argmin()].astype(np.int32)
            chosen = np.vstack([chosen, cheapest])
        return chosen

    def _draw_candidates(self, own: Floats, random: np.random.Generator) -> Ints:
        """Combine the levels that the person has least. Since none of that may be possible, add some from the pool."""
        own_counts = np.diagonal(own)
        columns = []
        for first_level, levels in zip(self._first_levels, self._possible_levels, strict=True):
            counts = own_counts[first_level + levels]
            rarest = levels[counts == counts.min()]
            columns.append(random.choice(rarest, CANDIDATES))
        of_rarest_levels = np.column_stack(columns)
        is_possible = match_rules(self._possible_rules, list_level_keys(self.domain), of_rarest_levels)
        from_pool = self._pool[random.permutation(len(self._pool))[:CANDIDATES]]
        return np.concatenate([of_rarest_levels[is_possible], from_pool])

    def _compute_costs(self, candidates: Ints, chosen: Ints, own: Floats, seen: Floats) -> Floats:
        """Return a cost for each candidate. `own` is the tally of `chosen`."""
        levels = candidates + self._first_levels  # (candidates, factors), as numbered in a tally.
        is_repeat = _find_repeats(candidates, chosen)
        is_twin = self._are_twins(candidates[:, None], chosen[-1:]).any(axis=1)
        own_uses = np.diagonal(own)[levels].sum(axis=1)
        others_uses = np.diagonal(seen)[levels].sum(axis=1)
        # (candidates, factors, factors): how often each two of a candidate's levels have been shown together.
        uses_of_pairs = (seen + own)[levels[:, :, None], levels[:, None, :]]
        pair_uses = uses_of_pairs.sum(axis=(1, 2))
        costs: Floats = (
            REPEAT_COST * is_repeat
            + UNEVEN_COST * own_uses
            + TWIN_COST * is_twin
            + SEEN_LEVEL_COST * others_uses
            + pair_uses
        )
        return costs

    def _are_twins(self, scenarios: Ints, others: Ints) -> np.ndarray:
        """Say which pairs differ in at most one factor. Unless three factors vary, that is not counted as a fault."""
        differences = (scenarios != others).sum(axis=-1)
        has_enough_factors = sum(len(levels) > 1 for levels in self._possible_levels) > 2
        return np.asarray((differences <= 1) & has_enough_factors)

    @cached_property
    def _pool(self) -> Ints:
        """A fixed sample of the possible scenarios."""
        return sample_scenarios(self.domain, POOL_SIZE, np.random.default_rng(0), self.block.draws)

    @cached_property
    def _possible_rules(self) -> list[Rule]:
        return [self.domain.rule(box) for box in self.block.draws.boxes]

    @cached_property
    def _possible_levels(self) -> list[Ints]:
        """For each factor, the codes of the levels that occur in the pool."""
        return [np.unique(column) for column in self._pool.T]

    @cached_property
    def _first_levels(self) -> Ints:
        return _number_first_levels(self.domain)[:-1]


def _find_repeats(candidates: Ints, scenarios: Ints) -> Flags:
    return np.asarray((candidates[:, None] == scenarios).all(axis=2).any(axis=1))
