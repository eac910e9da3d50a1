"""Find a few rules that together allow the scenarios worth allowing.

Each scenario has a *gain*: what allowing it is worth, or if negative what it costs. The search looks for the rules
with the largest sum of gains over the scenarios that any of them allows, less a price for each rule and condition.

It is greedy. Rules are added one at a time, each for the gains that the others leave. One rule is found by coordinate
ascent from several starts: with the other factors held, a factor's best levels are those whose gains add up to more
than zero. It stops at a local optimum, or after MAX_SWEEPS.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Rule

# One rule: for each factor, a flag for each level that says whether the rule allows it.
RuleMasks = list[Flags]

# Coordinate ascent goes through the factors at most this many times.
MAX_SWEEPS = 5
# How many ascents start from the rule that allows everything, and how many from a single scenario.
WIDE_STARTS = 2
NARROW_STARTS = 3
# To be rid of every scenario with a loss, a rule is tightened in steps, with losses counting this many times.
STRICT_LOSS_WEIGHTS = (1, 3, 12, 60, 1e9)


@dataclass(frozen=True)
class RuleSearch:
    """A search over a fixed list of scenarios. Every array of `gains` has one entry for each of them."""

    factors: Mapping[str, Sequence[str]]
    columns: Ints  # The codes of the scenarios' levels, with the shape (factors, scenarios).
    price: float = 0  # What a rule, or a condition in one, must gain.
    strict: bool = False  # No scenario with a loss may be allowed.
    slack: float = 0  # A strict search puts up with a loss this small, where the rule gains by it.

    def find_rules(self, gains: Floats, most: int, start: Sequence[RuleMasks] = ()) -> list[RuleMasks]:
        """Find at most `most` rules: add to those of `start` one by one, then improve each with the others held."""
        random = np.random.default_rng(0)
        rules = list(start)
        while len(rules) < most:
            rule = self._find_rule(self._find_remaining_gains(gains, rules), random)
            if not rule:
                break
            rules.append(rule)

        for number in reversed(range(len(rules))):
            others = [*rules[:number], *rules[number + 1 :]]
            improved = self._find_rule(self._find_remaining_gains(gains, others), random, current=rules[number])
            if improved:
                rules[number] = improved
            else:
                del rules[number]
        return rules

    def allows(self, rules: Sequence[RuleMasks]) -> Flags:
        """Flag the scenarios that any of the rules allows."""
        allowed = np.zeros(self.columns.shape[1], dtype=bool)
        for rule in rules:
            allowed |= self._count_misses(rule) == 0
        return allowed

    def to_rules(self, rules: Sequence[RuleMasks]) -> list[Rule]:
        """Convert rules from masks to the keys of factors and levels."""
        return [self._name_levels(masks) for masks in rules]

    def _name_levels(self, masks: RuleMasks) -> Rule:
        rule = {}
        for (name, levels), mask in zip(self.factors.items(), masks, strict=True):
            if not mask.all():
                rule[name] = [level for level, is_allowed in zip(levels, mask, strict=True) if is_allowed]
        return rule

    def _find_remaining_gains(self, gains: Floats, rules: Sequence[RuleMasks]) -> Floats:
        """Set the gains of the scenarios that are already allowed to zero, since a further rule changes nothing."""
        return np.where(self.allows(rules), 0, gains)

    def _find_rule(
        self, gains: Floats, random: np.random.Generator, current: RuleMasks | None = None
    ) -> RuleMasks | None:
        """Find the best single rule, or None if none is worth its price. It is never worse than `current`."""
        positive_gains = np.maximum(gains, 0)
        if positive_gains.sum() <= self.price:
            return None

        starts = self._choose_starts(positive_gains, random)
        candidates = []
        if current:
            starts.insert(0, current)
            candidates.append(current)
        loss_weights = STRICT_LOSS_WEIGHTS if self.strict else (1,)
        for rule in starts:
            factor_order = random.permutation(len(rule))
            for loss_weight in loss_weights:
                weighted_gains = np.where(gains < -self.slack, loss_weight * gains, gains)
                rule = self._ascend(weighted_gains, rule, factor_order)
            candidates.append(rule)

        values = [self._evaluate(gains, rule) for rule in candidates]
        if max(values) > 0:
            return candidates[int(np.argmax(values))]
        return None

    def _choose_starts(self, positive_gains: Floats, random: np.random.Generator) -> list[RuleMasks]:
        """Make rules that allow everything, and rules for single scenarios, drawn in proportion to their gains."""
        sizes = [len(levels) for levels in self.factors.values()]
        allow_everything = [np.ones(size, dtype=bool) for size in sizes]
        starts = [allow_everything] * WIDE_STARTS
        chosen = random.choice(len(positive_gains), NARROW_STARTS, p=positive_gains / positive_gains.sum())
        for codes in self.columns[:, chosen].T:
            starts.append([np.arange(size) == code for size, code in zip(sizes, codes, strict=True)])
        return starts

    def _evaluate(self, gains: Floats, rule: RuleMasks) -> float:
        """Add up the gains that a rule allows, less the price of the rule and of each of its conditions."""
        allowed_gains = gains[self._count_misses(rule) == 0]
        if self.strict and (allowed_gains < -self.slack).any():
            return 0
        conditions = sum(not mask.all() for mask in rule)
        return float(allowed_gains.sum() - self.price * (1 + conditions))

    def _ascend(self, gains: Floats, start: RuleMasks, factor_order: NDArray[np.int64]) -> RuleMasks:
        """Give each factor in turn its best levels, with the others held, until none changes."""
        rule = list(start)
        misses = self._count_misses(rule)
        settled_factors = 0
        for position in np.tile(factor_order, MAX_SWEEPS):
            column = self.columns[position]
            misses_here = ~rule[position].take(column)
            # This factor decides the scenarios that miss the rule in no other.
            deciding = np.flatnonzero(misses == misses_here)
            level_gains = np.bincount(column[deciding], weights=gains[deciding], minlength=len(rule[position]))
            mask = self._choose_levels(level_gains)
            if (mask != rule[position]).any():
                rule[position] = mask
                misses = misses - misses_here + ~mask.take(column)
                settled_factors = 0
            settled_factors += 1
            if settled_factors == len(rule):
                break
        return rule

    def _choose_levels(self, level_gains: np.ndarray) -> Flags:
        """Flag the levels of one factor that a rule should allow, given what each would gain."""
        is_loss = level_gains < 0
        avoidable_loss = -level_gains[is_loss].sum()
        if avoidable_loss <= self.price:
            return np.ones(len(level_gains), dtype=bool)
        mask = level_gains > 0
        if not mask.any():
            # An empty rule would leave the other factors nothing to work on, so the smallest loss stays.
            mask[np.where(is_loss, level_gains, -np.inf).argmax()] = True
        return mask

    def _count_misses(self, rule: RuleMasks) -> NDArray[np.int8]:
        """Count, for each scenario, the factors in which it has a level that the rule does not allow."""
        misses = np.zeros(self.columns.shape[1], dtype=np.int8)
        for mask, column in zip(rule, self.columns, strict=True):
            if not mask.all():
                misses += ~mask.take(column)
        return misses
