"""What Privet makes of a person's answers: a few rules for what to allow, a few for what to deny, and "ask me" between.

Whatever the rules or the layout cannot express falls into "ask me", so it is neither allowed nor silently blocked.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.base.arrays import Floats, Ints
from recommender.domain.domains import Domain
from recommender.domain.layout_fitting import restrict_to_layout
from recommender.domain.layouts import Layout
from recommender.domain.regions import Box, Region
from recommender.domain.rule_search import RuleSearch
from recommender.domain.sampling import flag_in_region, list_level_keys
from recommender.models.advice import Asking, Doubt
from recommender.personal.tailored_model import FORBIDDEN_GAIN, MAX_RULES
from recommender.preferences.interview.leanings import Leanings

# Rules stop being added once they would cut the domain into more boxes than this.
MAX_BOXES = 400
# Saved rules spell out every level, so a domain with very many levels gets fewer boxes.
MAX_SAVED_LEVELS = 60_000


@dataclass(frozen=True)
class Guess:
    """What Privet is sure enough to allow, and what it would ask about. They do not overlap, and the rest is denied."""

    allowed: Region
    asking: Region


@dataclass(frozen=True)
class RuleMaker:
    """Turns what a model makes of one person into regions."""

    domain: Domain
    layout: Layout
    leanings: Leanings
    withheld: Sequence[Box]  # What must not be allowed, however likely it is.
    settled: Sequence[Box]  # What of that is denied without asking.

    def make_guess(self, asking: Asking, threshold: float) -> Guess:
        """Divide the domain. Asking more, or a higher threshold, never allows anything new."""
        doubt = self.leanings.model.choose_doubt(asking)
        allowed = self._find_allowed(doubt, threshold)
        # A refusal covers the same thing going further.
        denied = [self.domain.extend_further(box) for box in self._find_boxes(self.leanings.value_denying(doubt))]
        undenied = self.domain.existing - Region((*denied, *self.settled))
        return Guess(allowed, (undenied - allowed).merged())

    def _find_allowed(self, doubt: Doubt, threshold: float) -> Region:
        """Begin with the usual settings, and widen or narrow those. Separate searches would not give nested results."""
        less = self.leanings.model.choose_doubt("less")
        usual = self.leanings.model.choose_doubt("usual")
        more = self.leanings.model.choose_doubt("more")
        # Rules may take in what is a little less likely than the bar, but nothing at or below the threshold.
        bar = max(doubt.high, threshold + self.leanings.slack)

        allowed = self._fit(usual, self._permitted)
        if bar <= less.high:
            wider = self._fit(less, self._permitted, including=allowed)
            return wider if allowed <= wider else allowed
        if bar > usual.high:
            allowed = self._fit(more, allowed)
        if bar > more.high:
            allowed = self._fit(Doubt(more.low, bar), allowed)
        return allowed

    @cached_property
    def _permitted(self) -> Region:
        return self.leanings.may_be_allowed - Region(tuple(self.withheld))

    def _fit(self, doubt: Doubt, within: Region, including: Region | None = None) -> Region:
        """Find what to allow within a region, as far as the layout can express it."""
        if not within:
            return within
        gains = self.leanings.value_allowing(doubt)
        is_within = flag_in_region(self.domain, self.leanings.codes, within)
        if (gains[is_within] > 0).all() and self.leanings.is_complete:
            wanted = within
        else:
            boxes = self._find_boxes(np.where(is_within, gains, FORBIDDEN_GAIN - self.leanings.slack))
            wanted = Region.union_of(boxes) & within
        if including:
            wanted |= including

        # Each of these two steps can undo what the other achieved. Both only take away, so this ends.
        while True:
            fitted = self._drop_unreachable(restrict_to_layout(self.domain, self.layout, wanted.merged()))
            if fitted.size == wanted.size:
                return fitted.merged()
            wanted = fitted

    def _drop_unreachable(self, allowed: Region) -> Region:
        """Take away what goes further than something that is not allowed."""
        if self.domain.ordered_factor is None:
            return allowed
        not_allowed = self.domain.existing - allowed
        return allowed - Region(tuple(map(self.domain.extend_further, not_allowed.boxes)))

    def _find_boxes(self, gains: Floats) -> list[Box]:
        """Find a few rules with the most gain, and return the boxes of those that do not cut the domain up too much."""
        rules = self._search.to_rules(self._search.find_rules(gains, MAX_RULES))
        level_count = sum(len(factor.keys) for factor in self.domain.factors)
        most_boxes = min(MAX_BOXES, MAX_SAVED_LEVELS // level_count)
        boxes: list[Box] = []
        rest = Region((self.domain.full_box,))
        for box in map(self.domain.box, rules):
            smaller_rest = rest - Region((box,))
            if not boxes or len(smaller_rest.boxes) <= most_boxes:
                boxes.append(box)
                rest = smaller_rest
        return boxes

    @cached_property
    def _search(self) -> RuleSearch:
        leanings = self.leanings
        columns: Ints = np.ascontiguousarray(leanings.codes.T)
        price = leanings.price * len(leanings.codes)
        return RuleSearch(list_level_keys(self.domain), columns, price, strict=True, slack=leanings.slack)
