"""How a model leans, for one person, on each of a domain's scenarios: what allowing or denying it would be worth.

A worth is a gain as `RuleSearch` takes it. A rule may hold no scenario whose loss is greater than the `slack`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain
from recommender.domain.regions import Region
from recommender.domain.sampling import flag_sensitive, recode_for_model
from recommender.models.advice import Advice, Doubt, ask_where_contradicted, give_advice
from recommender.models.interface import Answers, Model
from recommender.personal.compact_model import CompactModel
from recommender.personal.tailored_model import EVEN_ODDS, FORBIDDEN_GAIN, PRICE

# Sensitive data goes past the first step only at this many times the odds that anything else needs.
SENSITIVE_ODDS = 5


@dataclass(frozen=True)
class Leanings(ABC):
    domain: Domain
    model: Model
    answers: Answers  # In the model's codes.
    codes: Ints  # The domain's scenarios or a sample of them, in the domain's codes.

    # What a rule, or a condition in one, must gain for each scenario of the domain.
    price: ClassVar[float]
    slack: ClassVar[float]

    @abstractmethod
    def value_allowing(self, doubt: Doubt) -> Floats:
        """Return the gain of allowing each scenario, in place of asking about it."""

    @abstractmethod
    def value_denying(self, doubt: Doubt) -> Floats:
        """Return the gain of denying each scenario, in place of asking about it."""

    @cached_property
    def may_be_allowed(self) -> Region:
        """The scenarios that the model could allow at all. It cannot where it never saw a level."""
        if not self.answers.allowed.any():
            return Region()
        known_levels = {}
        for key, levels in self.model.factors.items():
            known_levels[key] = set(levels) & set(self.domain.factor(key).keys)
        region = self.domain.existing.within(self.domain.box(known_levels))
        if isinstance(self.model, CompactModel):
            region &= self.domain.region(self.model.profiles[self.model.place(self.answers)].rules)
        return region

    @cached_property
    def probabilities(self) -> Floats:
        """The probability that the person allows each scenario."""
        return self.model.compute_probabilities(self._model_codes, self.answers)

    @property
    def is_complete(self) -> bool:
        """Whether the codes hold every scenario, and not only a sample."""
        return len(self.codes) == self.domain.existing.size

    @cached_property
    def _model_codes(self) -> Ints:
        return recode_for_model(self.domain, self.codes, self.model.factors)


class LearnedLeanings(Leanings):
    """Those of a model that was measured on people. Its rules never go against its advice."""

    price = PRICE
    slack = 0

    def value_allowing(self, doubt: Doubt) -> Floats:
        return np.where(self._advise(doubt) == "allow", self.probabilities - EVEN_ODDS, FORBIDDEN_GAIN)

    def value_denying(self, doubt: Doubt) -> Floats:
        return np.where(self._advise(doubt) == "deny", EVEN_ODDS - self.probabilities, FORBIDDEN_GAIN)

    def _advise(self, doubt: Doubt) -> Advice:
        """Advise as `Model.advise_by_guess` does, without working out the posterior again for each doubt."""
        advice = give_advice(self.probabilities, doubt)
        if isinstance(self.model, CompactModel):
            return ask_where_contradicted(advice, self._profile_allows)
        return advice

    @cached_property
    def _profile_allows(self) -> Flags:
        return self.model.decide(self._model_codes, self.answers)


class AssumedLeanings(Leanings):
    """Those of a prior that is only assumed. Its small differences mean little, so plain rules count for more."""

    price = 0.0004
    slack = 0.06

    def value_allowing(self, doubt: Doubt) -> Floats:
        chances = self.probabilities
        if self.domain.ordered_factor is None:
            return chances - doubt.high
        at_lower_odds = chances / (chances + SENSITIVE_ODDS * (1 - chances))
        return np.where(flag_sensitive(self.domain, self.codes), at_lower_odds, chances) - doubt.high

    def value_denying(self, doubt: Doubt) -> Floats:
        return doubt.low - self.probabilities
