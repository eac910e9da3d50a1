"""From the probability that a person allows something to what Privet does: allow it, deny it, or ask."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Floats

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


def give_advice(probabilities: Floats, doubt: Doubt = DOUBT_BY_ASKING["usual"]) -> NDArray[np.str_]:
    """Return "allow", "deny" or "ask" for each probability."""
    return np.select([probabilities > doubt.high, probabilities < doubt.low], ["allow", "deny"], default="ask")
