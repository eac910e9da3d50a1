"""What a report holds about the judgements of scenarios. Intervals are 95%."""

from typing import Literal

from recommender.base.documents import Document
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL, Estimate, Family, SignificanceTest

MODEL_NAMES: dict[Family, str] = {
    "logistic": "logistic mixed model",
    "ordinal": "cumulative-logit (ordinal) mixed model",
    "linear": "linear mixed model",
}
SEPARATED_NOTE = "No finite odds ratio: the answers on one side are all at one end."
# How shared vignettes are told apart: by a column of ids, or as the combinations of the factors.
VignetteSource = Literal["column", "combinations"]


class Rate(Document):
    """How often the scenarios with one level were allowed, or their mean rating."""

    level: str
    decisions: int
    rate: float
    interval: tuple[float, float] | None
    note: str = ""


class HeatMap(Document):
    """The mean outcome for each combination of two factors' levels."""

    names: tuple[str, str]
    # For each combination that occurs: the positions of its levels in `Effects.rates`, the mean, and the answers.
    cells: list[tuple[int, int, float, int]]


class LevelEffect(Document):
    """One level against another, or one more unit of a number. It is an odds ratio, unless the model is linear.

    The interval and p are the model's own, as lme4 gives them. The *cautious* ones also allow for few vignettes, and
    for people who differ in how much a level matters to them.
    """

    factor: str
    level: str = ""  # Both are empty for a number.
    reference: str = ""
    value: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    cautious_interval: tuple[float, float] | None = None
    cautious_p: float | None = None
    needs_caution: bool = False  # Whether the cautious interval is clearly wider, or tells another story.
    adjusted: float | None = None  # The cautious p after Holm's correction, among all pairs of the factor's levels.
    note: str = ""

    @property
    def factor_and_reference(self) -> tuple[str, str]:
        return self.factor, self.reference

    @property
    def is_significant(self) -> bool:
        p = self.cautious_p if self.adjusted is None else self.adjusted
        return p is not None and p < SIGNIFICANCE_LEVEL


class ModelSummary(Document):
    """The mixed model that was fitted."""

    family: Family
    predictors: list[str]
    answers: int
    people: int
    vignettes: int = 0  # With a random intercept.
    vignette_source: VignetteSource | None = None
    vignette_columns: list[str] = []
    # On the scale of log odds, where the residual variance is that of the logistic distribution, or of the outcome.
    person_variance: float
    vignette_variance: float
    residual_variance: float
    deviance: float | None = None

    @property
    def name(self) -> str:
        return MODEL_NAMES[self.family]

    @property
    def has_odds_ratios(self) -> bool:
        return self.family != "linear"

    @property
    def has_person_intercept(self) -> bool:
        return self.answers > self.people

    @property
    def total_variance(self) -> float:
        return self.person_variance + self.vignette_variance + self.residual_variance

    @property
    def icc(self) -> float:
        """The intraclass correlation: the share of the unexplained variance that lies between people."""
        return self.person_variance / self.total_variance

    @property
    def vignette_icc(self) -> float:
        return self.vignette_variance / self.total_variance


class Mediation(Document):
    """What acts on attitudes, and how far factors act through them. Attitudes are the ratings beside the outcome."""

    attitudes: list[Estimate] = []  # What one standard deviation of each does to the outcome.
    to_attitudes: list[SignificanceTest] = []  # The terms are a factor or a condition, and an attitude.
    # The terms of these are two factors and an attitude, and a condition, a factor and an attitude.
    interactions: list[SignificanceTest] = []
    conditions_by_factors: list[SignificanceTest] = []
    direct: list[SignificanceTest] = []  # What is left of each factor. Its size is the share that the attitudes carry.
    note: str = ""


class Effects(Document):
    """What sways the outcome, which is the decision or a rating."""

    outcome: str = "decision"
    rating_range: tuple[float, float] | None = None  # The lowest and highest answer, if the outcome is a rating.
    people: int  # Those whom the tests are about.
    rates: dict[str, list[Rate]]  # For each factor and condition.
    heat_maps: list[HeatMap] = []  # The most telling comes first.
    model: ModelSummary | None = None
    # The size of a term's test is the share of the outcome's variance that only it explains. In a report of version 1
    # it is the share of the deviance.
    factors: list[SignificanceTest] = []
    conditions: list[SignificanceTest] = []  # Alone, in pairs, and with each attitude.
    covariates: list[SignificanceTest] = []
    interactions: list[SignificanceTest] = []
    conditions_by_factors: list[SignificanceTest] = []
    blocks_by_terms: list[SignificanceTest] = []  # Whether a condition or a factor acts differently in each block.
    simple_effects: list[LevelEffect] = []  # Of a term at each level of another that it interacts with.
    level_effects: list[LevelEffect] = []  # Against each factor's reference level.
    contrasts: list[LevelEffect] = []  # Of all pairs of levels.
    mediation: Mediation = Mediation()
    layout: list[list[str]] = []  # The factors of each proposed section.
    notes: list[str] = []
    left_out: dict[str, int] = {}  # The answers that the model does not have, for each reason.
    methods: str = ""  # For a paper.
    script: str = ""  # The same model, in R.

    @property
    def term_tests(self) -> list[SignificanceTest]:
        """The test of each factor, condition and covariate by itself."""
        return [test for test in [*self.factors, *self.conditions, *self.covariates] if len(test.terms) == 1]

    @property
    def needs_caution(self) -> bool:
        return any(effect.needs_caution for effect in self.level_effects)

    @property
    def simple_effects_need_caution(self) -> bool:
        return any(effect.needs_caution for effect in self.simple_effects)

    @property
    def has_corrected_conditions(self) -> bool:
        return any(test.adjusted is not None for test in self.conditions)

    def list_levels(self, name: str) -> list[str]:
        return [rate.level for rate in self.rates[name]]
