"""Simulated vignette studies, for measuring the mixed models."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recommender.statistics.estimates import Family
from recommender.statistics.mixed.models import Formula

RATING_CUTS = (-2, -0.7, 0.7, 2)
LEVEL_COUNTS = {"kind": 2, "place": 3, "topic": 12}


@dataclass(frozen=True)
class VignetteStudy:
    """A design in which only `kind` can have an effect. `framing` varies between people, and the rest within."""

    family: Family = "logistic"
    people: int = 100
    each: int = 12  # Answers of each person.
    is_fixed_list: bool = False  # Whether everyone judges the same vignettes. Otherwise they are drawn at random.
    predictors: tuple[str, ...] = ("kind", "place", "framing")
    effect: float = 0  # Of `kind`, in log odds.
    vignette_sd: float = 0
    slope_sd: float = 0  # How much people differ in how they take each level of `kind` and of `place`.

    @property
    def formula(self) -> Formula:
        return Formula("answer", self.predictors, self.family, "vignette" if self.is_fixed_list else None)

    def simulate(self, seed: int) -> pd.DataFrame:
        random = np.random.default_rng(seed)
        person = np.repeat(np.arange(self.people), self.each)
        position = np.tile(np.arange(self.each), self.people)
        table = pd.DataFrame({"participant": person, "vignette": position, "framing": person % 3})
        for name, count in LEVEL_COUNTS.items():
            table[name] = position % count if self.is_fixed_list else random.integers(count, size=len(table))

        lean = self.effect * table["kind"].to_numpy() + random.logistic(size=len(table))
        lean += random.normal(size=self.people)[person]
        lean += random.normal(0, self.vignette_sd, self.each)[position]
        for name in ("kind", "place"):
            lean += random.normal(0, self.slope_sd, (self.people, LEVEL_COUNTS[name]))[person, table[name]]
        answers = {"logistic": lean > 0, "ordinal": 1 + np.digitize(lean, RATING_CUTS), "linear": 50 + 10 * lean}
        table["answer"] = answers[self.family].astype(float)
        return table
