"""From the probability that a person allows something to what Privet does: allow it, deny it, or ask.

Privet does what it expects to cost least. This is classification with a reject option (Chow, "On Optimum Recognition
Error and Reject Tradeoff", 1970). With p the probability that the person allows a scenario, and a question as the unit,

    asking costs      1
    denying costs     p * mistake
    allowing costs    (1 - p) * (mistake + refusal / refusal_share)

`refusal_share` is the share of all decisions that are refusals. Dividing by it makes the last term a price on the
*share* of refusals that get allowed. Without it, where people seldom refuse, a guess would allow much of what they do.
"""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Flags, Floats
from recommender.base.errors import InputError
from recommender.base.language import quoted

# "allow", "deny" or "ask" for each scenario.
Advice = NDArray[np.str_]

# How readily Privet asks, in place of deciding by itself.
Asking = Literal["less", "usual", "more"]

# This is assumed by a model that does not know how often people refuse.
EVEN_REFUSAL_SHARE = 0.5
# Where almost nobody refuses anything, Privet would otherwise ask about everything.
MIN_REFUSAL_SHARE = 0.1


class Doubt(NamedTuple):
    """The probabilities between which Privet asks. It allows above them, and denies below them."""

    low: float
    high: float


class Costs(NamedTuple):
    """What deciding wrongly costs, counted in questions."""

    mistake: float  # For any wrong decision.
    refusal: float  # On top of that, for allowing what the person refuses.

    def derive_doubt(self, refusal_share: float) -> Doubt:
        """Return the probabilities at which denying, and allowing, cost just as much as asking."""
        wrongly_allowing = self.mistake + self.refusal / max(refusal_share, MIN_REFUSAL_SHARE)
        return Doubt(low=1 / self.mistake, high=1 - 1 / wrongly_allowing)


COSTS_BY_ASKING: dict[Asking, Costs] = {
    "less": Costs(mistake=2.5, refusal=0.2),
    "usual": Costs(mistake=3.3, refusal=0.9),
    "more": Costs(mistake=6.5, refusal=1.75),
}


def look_up_doubt(asking: Asking, refusal_share: float = EVEN_REFUSAL_SHARE) -> Doubt:
    """Return the probabilities between which to ask, among people who refuse this share of what they are asked."""
    if asking not in COSTS_BY_ASKING:
        raise InputError(f"Asking must be less, usual or more, not {quoted(str(asking))}.")
    return COSTS_BY_ASKING[asking].derive_doubt(refusal_share)


DOUBT_BY_ASKING = {asking: look_up_doubt(asking) for asking in COSTS_BY_ASKING}


def give_advice(probabilities: Floats, doubt: Doubt = DOUBT_BY_ASKING["usual"]) -> Advice:
    """Return "allow", "deny" or "ask" for each probability."""
    return np.select([probabilities > doubt.high, probabilities < doubt.low], ["allow", "deny"], default="ask")


def ask_where_contradicted(advice: Advice, best_guess: Flags) -> Advice:
    """Ask wherever the advice is the opposite of the best guess, as it can be when a profile makes the guess."""
    opposite = np.where(best_guess, "deny", "allow")
    return np.where(advice == opposite, "ask", advice)


def ask_before_allowing(advice: Advice, is_unfamiliar: Flags) -> Advice:
    """Turn "allow" into "ask" for the scenarios that the model knows too little about."""
    return np.where(is_unfamiliar & (advice == "allow"), "ask", advice)


def follow_answers(
    advice: Advice, scenarios: Sequence[Hashable], answered: Sequence[Hashable], allowed: Flags
) -> Advice:
    """Advise each scenario that the person has answered as they answered it.

    Answers carry no time, so none is the latest. A scenario that was both allowed and refused is denied.
    """
    always_allowed: dict[Hashable, bool] = {}
    for scenario, was_allowed in zip(answered, allowed.tolist(), strict=True):
        always_allowed[scenario] = was_allowed and always_allowed.get(scenario, True)

    followed = advice.copy()
    for position, scenario in enumerate(scenarios):
        if scenario in always_allowed:
            followed[position] = "allow" if always_allowed[scenario] else "deny"
    return followed
