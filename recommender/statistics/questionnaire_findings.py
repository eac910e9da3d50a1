"""What a report holds about a questionnaire."""

from recommender.base.documents import Document
from recommender.data.scales import ScaleEnds, format_ends
from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.tested_estimates import EstimateWithTest


class ScaleReliability(Document):
    """How well one scale's items measure one thing."""

    name: str
    items: list[str]
    reversed: list[str] = []  # Those stated to run against the others, and those found to.
    turned_on: dict[str, ScaleEnds] = {}  # The ends about which each stated item was turned round.
    is_directed: bool = True  # Whether it is known what a high score means.
    alpha: float | None = None  # Cronbach's. Without it, the scale cannot be used.
    # The rest come from the factor analysis.
    loadings: dict[str, float] = {}  # Standardised.
    ave: float | None = None  # The average variance extracted.
    composite: float | None = None  # The composite reliability.
    correlations: dict[str, float] = {}  # With each other scale.
    trim: list[str] = []  # Items with a weak loading.
    note: str = ""

    @property
    def reversed_in_words(self) -> str:
        """The reversed items with their ends where those are known, as in "worry_3 (1 to 7), worry_4"."""
        descriptions = []
        for item in self.reversed:
            if item in self.turned_on:
                descriptions.append(f"{item} ({format_ends(self.turned_on[item])})")
            else:
                descriptions.append(item)
        return ", ".join(descriptions)

    @property
    def is_distinct(self) -> bool:
        """Whether it shares more variance with its items than with any other scale (the Fornell-Larcker criterion)."""
        ave = self.ave or 0
        return all(correlation**2 < ave for correlation in self.correlations.values())


class ModelFit(Document):
    """How well a structural model fits. With no degrees of freedom, it has no p and no indices."""

    people: int
    chi2: float
    df: int
    p: float | None
    cfi: float | None  # The comparative fit index.
    tli: float | None  # The Tucker-Lewis index.
    rmsea: float | None  # The root mean square error of approximation.


class Questionnaire(Document):
    """The analysis of a questionnaire's scales."""

    scales: list[ScaleReliability] = []
    fit: ModelFit | None = None  # Of the factor analysis.
    note: str = ""
    conditions: list[SignificanceTest] = []  # Of each condition on each scale's score.
    means: list[Estimate] = []  # The terms are a scale, a condition and a level.
    contrasts: list[EstimateWithTest] = []  # Of those means. A fourth term is the level that is subtracted.
    paths: list[Estimate] = []  # Standardised. The terms are a cause and an outcome.
    path_fit: ModelFit | None = None
    path_note: str = ""
    script: str = ""  # The same model, for R's lavaan.

    @property
    def usable_scales(self) -> list[ScaleReliability]:
        return [scale for scale in self.scales if scale.alpha is not None]
