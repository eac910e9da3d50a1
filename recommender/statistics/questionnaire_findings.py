"""What a report holds about a questionnaire."""

from recommender.base.documents import Document
from recommender.base.language import gettext, join_words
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
    rmsea_interval: tuple[float, float] | None = None  # Of 90%.


class Decomposition(Document):
    """A total effect in a path model, and its parts. A part is None if the model has no route for it."""

    total: EstimateWithTest
    direct: EstimateWithTest | None = None
    indirect: EstimateWithTest | None = None

    @property
    def labelled_parts(self) -> list[tuple[str, EstimateWithTest]]:
        """The rows of a table. A total with only one part equals it, and they share a row."""
        if self.direct is None:
            return [(gettext("total (all indirect)"), self.total)]
        if self.indirect is None:
            return [(gettext("total (all direct)"), self.total)]
        return [
            (gettext("total"), self.total),
            (gettext("direct"), self.direct),
            (gettext("indirect"), self.indirect),
        ]


class Questionnaire(Document):
    """The analysis of a questionnaire's scales."""

    scales: list[ScaleReliability] = []
    fit: ModelFit | None = None  # Of the factor analysis.
    note: str = ""
    conditions: list[SignificanceTest] = []  # Of each condition on each scale's score.
    means: list[Estimate] = []  # The terms are a scale, a condition and a level.
    contrasts: list[EstimateWithTest] = []  # Of those means. A fourth term is the level that is subtracted.
    paths: list[EstimateWithTest] = []  # Standardised. The terms are a cause and an outcome.
    mediated: list[Decomposition] = []  # Likewise, for each scale that leads to another through a third.
    # What conditions do in the path model, in standard deviations of the outcome. The terms are as in `contrasts`.
    path_contrasts: list[Decomposition] = []
    path_fit: ModelFit | None = None
    path_note: str = ""
    script: str = ""  # The same model, for R's lavaan.

    @property
    def usable_scales(self) -> list[ScaleReliability]:
        return [scale for scale in self.scales if scale.alpha is not None]

    @property
    def methods(self) -> str:
        """The sentences for a paper's methods. They name only what was run, and are empty if nothing was."""
        sentences = []
        if self.usable_scales:
            sentences.append("The reliability of each scale was assessed by Cronbach’s alpha.")
        reversed_items = []
        for scale in self.usable_scales:
            if scale.is_directed:
                reversed_items += scale.reversed
            else:
                sentences.append(
                    f"The items of {scale.name} ran both ways, so {join_words(scale.reversed, 'and')} were turned "
                    "round by their correlations, and not by a stated key alone."
                )
        if reversed_items:
            sentences.append(f"We reverse-scored {join_words(reversed_items, 'and')}.")
        if self.fit:
            sentences.append(
                "A confirmatory factor analysis was fitted by maximum likelihood with semopy, treating the items as "
                f"continuous, to the {self.fit.people} people who answered every item."
            )
        if any(scale.correlations for scale in self.scales):
            sentences.append(
                "Discriminant validity was assessed by comparing the root of each scale’s average variance extracted "
                "with its correlations."
            )
        if any(test.p is not None for test in self.conditions):
            sentences.append("Mean scores were compared between conditions by Welch’s analysis of variance.")
        if self.contrasts:
            sentences.append("Pairs of levels were compared by Welch’s t test, with Holm’s correction.")
        if self.path_fit:
            sentences.append(
                "A structural equation model with the scales as latent variables was fitted by maximum likelihood to "
                f"the {self.path_fit.people} people who answered its items, and its paths are standardised."
            )
        if self.mediated or self.path_contrasts:
            sentences.append("Its direct, indirect and total effects have standard errors by the delta method.")
        if self.path_contrasts:
            sentences.append(
                "Its contrasts between a condition’s levels are in standard deviations of the outcome, and were tested "
                "by Wald’s z with Holm’s correction."
            )
        return " ".join(sentences)
