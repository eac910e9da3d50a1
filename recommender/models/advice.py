"""From the probability that a person allows something to what Privet does: allow it, deny it, or ask."""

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


class Doubt(NamedTuple):
    """The probabilities between which Privet asks. It allows above them, and denies below them."""

    low: float
    high: float


DOUBT_BY_ASKING: dict[Asking, Doubt] = {
    "less": Doubt(0.4, 0.65),
    "usual": Doubt(0.3, 0.8),
    "more": Doubt(0.15, 0.9),
}


def look_up_doubt(asking: Asking) -> Doubt:
    if asking not in DOUBT_BY_ASKING:
        raise InputError(f"Asking must be less, usual or more, not {quoted(str(asking))}.")
    return DOUBT_BY_ASKING[asking]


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
