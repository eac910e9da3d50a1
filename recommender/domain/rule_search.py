"""Find a few rules that together allow the scenarios worth allowing.

Each scenario has a *gain*: what allowing it is worth, or if negative what it costs. The search looks for the rules
with the largest sum of gains over the scenarios that any of them allows, less a price for each rule and condition.

It is greedy. Rules are added one at a time, each for the gains that the others leave. One rule is found by coordinate
ascent from several starts: with the other factors held, a factor's best levels are those whose gains add up to more
than zero. It stops at a local optimum, or after MAX_SWEEPS.

A search takes thousands of such steps, so it keeps which scenarios each mask lets through, and each step's sums.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Rule

# One rule: for each factor, a flag for each level that says whether the rule allows it.
RuleMasks = list[Flags]
# The same with each factor's flags as bytes of 0 or 1, so that it can be a dictionary's key.
FrozenRule = tuple[bytes, ...]
# For each level of a factor, two sums: of all gains but the losses beyond the slack, and of those losses.
LevelSums = list[list[float]]

# Coordinate ascent goes through the factors at most this many times.
MAX_SWEEPS = 5
# How many ascents start from the rule that allows everything, and how many from a single scenario.
WIDE_STARTS = 2
NARROW_STARTS = 3
# To be rid of every scenario with a loss, a rule is tightened in steps, with losses counting this many times.
STRICT_LOSS_WEIGHTS = (1, 3, 12, 60, 1e9)
# Each mask that is kept takes a byte for each scenario.
MAX_KEPT_MASKS = 256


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
        finder = _RuleFinder(self, gains)
        rules = [_freeze(masks) for masks in start]
        while len(rules) < most:
            rule = finder.find_rule(others=rules)
            if not rule:
                break
            rules.append(rule)

        for number in reversed(range(len(rules))):
            others = [*rules[:number], *rules[number + 1 :]]
            improved = finder.find_rule(others, current=rules[number])
            if improved:
                rules[number] = improved
            else:
                del rules[number]
        return [_thaw(rule) for rule in rules]

    def allows(self, rules: Sequence[RuleMasks]) -> Flags:
        """Flag the scenarios that any of the rules allows."""
        return _RuleMatcher(self.columns).match_any([_freeze(masks) for masks in rules])

    def to_rules(self, rules: Sequence[RuleMasks]) -> list[Rule]:
        """Convert rules from masks to the keys of factors and levels."""
        return [self._name_levels(masks) for masks in rules]

    def _name_levels(self, masks: RuleMasks) -> Rule:
        rule = {}
        for (name, levels), mask in zip(self.factors.items(), masks, strict=True):
            if not mask.all():
                rule[name] = [level for level, is_allowed in zip(levels, mask, strict=True) if is_allowed]
        return rule


class _RuleMatcher:
    """Flags the scenarios that some rules allow."""

    def __init__(self, columns: Ints) -> None:
        self._columns = columns
        self._flag_passing = lru_cache(MAX_KEPT_MASKS)(partial(_flag_passing, columns))

    def match(self, rule: FrozenRule, among: Flags) -> Flags:
        matched = among
        for position, mask in enumerate(rule):
            if 0 in mask:
                matched = matched & self._flag_passing(position, mask)
        return matched

    def match_any(self, rules: Sequence[FrozenRule]) -> Flags:
        matched = np.zeros(self._columns.shape[1], dtype=bool)
        for rule in rules:
            matched |= self.match(rule, among=~matched)
        return matched


class _RuleFinder:
    """Finds one rule at a time, for one array of gains."""

    def __init__(self, search: RuleSearch, gains: Floats) -> None:
        self._search = search
        self._gains = gains
        self._random = np.random.default_rng(0)
        self._matcher = _RuleMatcher(search.columns)
        self._sizes = [len(levels) for levels in search.factors.values()]
        self._allow_everything = tuple(bytes([1] * size) for size in self._sizes)
        self._is_loss = gains < -search.slack
        # Each level has two bins, the second for its losses, so that one pass sums both: (factors, scenarios).
        self._bins = list(2 * search.columns.astype(np.intp) + self._is_loss)
        # `find_rule` sets these two afresh.
        self._remaining = np.ones(len(gains), dtype=bool)
        self._known_sums: dict[tuple[int, FrozenRule], LevelSums] = {}

    def find_rule(self, others: Sequence[FrozenRule], current: FrozenRule | None = None) -> FrozenRule | None:
        """Find the best rule to add to the others, or None if none is worth its price. `current` competes too."""
        # A further rule changes nothing for the scenarios that are already allowed.
        self._remaining = ~self._matcher.match_any(others)
        self._known_sums = {}
        positive_gains = np.maximum(self._gains, 0) * self._remaining
        if positive_gains.sum() <= self._search.price:
            return None

        starts = self._choose_starts(positive_gains)
        candidates = []
        if current:
            starts.insert(0, current)
            candidates.append(current)
        loss_weights = STRICT_LOSS_WEIGHTS if self._search.strict else (1,)
        for rule in starts:
            factor_order = self._random.permutation(len(rule)).tolist()
            for loss_weight in loss_weights:
                rule = self._ascend(rule, factor_order, loss_weight)
                if not self._has_losses(rule):
                    break  # Counting them for more would change nothing.
            if rule not in candidates:
                candidates.append(rule)

        values = [self._evaluate(rule) for rule in candidates]
        if max(values) > 0:
            return candidates[int(np.argmax(values))]
        return None

    def _choose_starts(self, positive_gains: Floats) -> list[FrozenRule]:
        """Make rules that allow everything, and rules for single scenarios, drawn in proportion to their gains."""
        starts = [self._allow_everything] * WIDE_STARTS
        running_gains = positive_gains.cumsum()
        chosen = running_gains.searchsorted(self._random.random(NARROW_STARTS) * running_gains[-1], side="right")
        for codes in self._search.columns[:, chosen].T.tolist():
            starts.append(tuple(_mask_one_level(size, code) for size, code in zip(self._sizes, codes, strict=True)))
        return starts

    def _has_losses(self, rule: FrozenRule) -> bool:
        """Tell whether a rule allows a remaining scenario with a loss, from sums that the ascent has left behind."""
        level_sums = self._sum_by_level(0, (self._allow_everything[0], *rule[1:]))
        return any(is_allowed and loss for is_allowed, (_gain, loss) in zip(rule[0], level_sums, strict=True))

    def _evaluate(self, rule: FrozenRule) -> float:
        """Add up the gains that a rule allows, less the price of the rule and of each of its conditions."""
        if self._search.strict and self._has_losses(rule):
            return 0
        allowed = self._matcher.match(rule, among=self._remaining)
        conditions = sum(0 in mask for mask in rule)
        return float(self._gains[allowed].sum() - self._search.price * (1 + conditions))

    def _ascend(self, start: FrozenRule, factor_order: list[int], loss_weight: float) -> FrozenRule:
        """Give each factor in turn its best levels, with the others held, until none changes."""
        rule = list(start)
        settled_factors = 0
        for position in factor_order * MAX_SWEEPS:
            old_mask = rule[position]
            # This factor decides the scenarios that miss the rule in no other.
            rule[position] = self._allow_everything[position]
            level_sums = self._sum_by_level(position, tuple(rule))
            level_gains = [gain + loss_weight * loss for gain, loss in level_sums]
            rule[position] = self._choose_levels(level_gains)
            if rule[position] != old_mask:
                settled_factors = 0
            settled_factors += 1
            if settled_factors == len(rule):
                break
        return tuple(rule)

    def _sum_by_level(self, position: int, rule: FrozenRule) -> LevelSums:
        """Sum what remains to be gained and lost within a rule, for each level of one factor."""
        key = (position, rule)
        if key not in self._known_sums:
            (rows,) = self._matcher.match(rule, among=self._remaining).nonzero()
            sums: np.ndarray = np.bincount(
                self._bins[position][rows], self._gains[rows], minlength=2 * self._sizes[position]
            )
            self._known_sums[key] = sums.reshape(-1, 2).tolist()
        return self._known_sums[key]

    def _choose_levels(self, level_gains: list[float]) -> bytes:
        """Flag the levels of one factor that a rule should allow, given what each would gain."""
        losses = [gain for gain in level_gains if gain < 0]
        if -sum(losses) <= self._search.price:
            return b"\x01" * len(level_gains)
        mask = bytes([gain > 0 for gain in level_gains])
        if 1 in mask:
            return mask
        # An empty rule would leave the other factors nothing to work on, so the smallest loss stays.
        return _mask_one_level(len(level_gains), level_gains.index(max(losses)))


def _flag_passing(columns: Ints, position: int, mask: bytes) -> Flags:
    """Flag the scenarios whose level of one factor a mask lets through."""
    return np.asarray(np.frombuffer(mask, dtype=bool).take(columns[position]))


def _mask_one_level(size: int, level: int) -> bytes:
    mask = bytearray(size)
    mask[level] = 1
    return bytes(mask)


def _freeze(masks: RuleMasks) -> FrozenRule:
    return tuple(mask.tobytes() for mask in masks)


def _thaw(rule: FrozenRule) -> RuleMasks:
    return [np.frombuffer(mask, dtype=bool) for mask in rule]
