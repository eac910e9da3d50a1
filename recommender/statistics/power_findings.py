"""What a researcher assumes for a power analysis, and what it finds. Both are stored as JSON."""

from typing import Literal

from pydantic import Field

from recommender.base.documents import Document
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL

TARGET_POWER = 0.8
MIN_PEOPLE = 20
MAX_PEOPLE = 5000
MIN_RUNS = 20
MAX_RUNS = 2000
MAX_ODDS_RATIO = 20
MIN_BASE_RATE = 0.02
MAX_SD = 4
MAX_SEED = 2**31 - 1


class Assumptions(Document):
    """The effect to look for, and the people who are simulated. Standard deviations are in log odds."""

    factor: str  # Or a condition.
    level: str
    odds_ratio: float = Field(ge=1 / MAX_ODDS_RATIO, le=MAX_ODDS_RATIO)  # Of the level against the reference.
    # The chance that a typical person allows at the reference level, or rates it above the middle of the scale.
    base_rate: float = Field(default=0.5, ge=MIN_BASE_RATE, le=1 - MIN_BASE_RATE)
    person_sd: float = Field(default=1.5, ge=0, le=MAX_SD)
    slope_sd: float = Field(default=0.5, ge=0, le=MAX_SD)  # Of the effect itself, between people.
    vignette_sd: float = Field(default=0.3, ge=0, le=MAX_SD)  # It counts only where people share vignettes.
    most_people: int = Field(default=600, ge=MIN_PEOPLE, le=MAX_PEOPLE)
    runs: int = Field(default=150, ge=MIN_RUNS, le=MAX_RUNS)  # Simulated studies of each size. Large sizes get fewer.
    seed: int = Field(default=0, ge=0, le=MAX_SEED)


class PowerPoint(Document):
    """How the simulated studies of one size came out."""

    people: int
    answers: int
    runs: int
    significant: int
    untested: int  # Those that gave no estimate. They count as not significant.
    power: float
    interval: tuple[float, float]  # 95%, for the chance in the simulation.


class SampleSize(Document):
    """How many people give the target power."""

    people: int
    # The 95% Monte Carlo interval. An end is None if it lies beyond the sizes that were simulated.
    low: int | None
    high: int | None


class PowerCurve(Document):
    """A whole power analysis."""

    version: Literal[1] = 1
    assumptions: Assumptions
    reference: str
    scale_points: int | None  # Of the rating. A decision has none.
    vignettes: int  # How many shared ones have a random intercept.
    points: list[PowerPoint]
    needed: SampleSize | None  # None if no size reached the target.
    notes: list[str] = []

    @property
    def headline(self) -> str:
        if self.assumptions.odds_ratio == 1:
            return f"With no effect, about {SIGNIFICANCE_LEVEL:.0%} of studies should find one by chance."
        if self.needed is None:
            last = self.points[-1]
            return f"Even {last.people:,} people fall short of {TARGET_POWER:.0%} power. They give {last.power:.1%}."
        if self.needed.people == self.points[0].people:
            return f"{self.needed.people:,} people, the fewest that were simulated, give {TARGET_POWER:.0%} power."
        return f"About {self.needed.people:,} people give {TARGET_POWER:.0%} power."

    @property
    def needed_interval(self) -> str:
        """The Monte Carlo interval of the people needed, as in "150 to 190"."""
        if self.needed is None:
            return ""
        low = self.needed.low
        high = self.needed.high
        if low and high:
            return f"{low:,} to {high:,}"
        if low:
            return f"{low:,} or more"
        if high:
            return f"{high:,} or fewer"
        return "wider than the sizes that were simulated"

    @property
    def preregistration(self) -> str:
        """A paragraph that states the assumptions, the test and the result."""
        return " ".join([self._describe_simulation(), self._describe_test(), self._describe_result()])

    def _describe_simulation(self) -> str:
        assumed = self.assumptions
        event = "allowing"
        if self.scale_points:
            event = f"rating above the middle of the {self.scale_points}-point scale"
            if self.scale_points % 2:
                event += " (counting half of the ratings at the middle)"
        spreads = f"{assumed.person_sd:g} for people and {assumed.slope_sd:g} for the effect between people"
        if self.vignettes:
            spreads = f"{assumed.vignette_sd:g} for the {self.vignettes} shared vignettes, {spreads}"
        return (
            f"We simulated the study’s design with an odds ratio of {assumed.odds_ratio:g} for “{assumed.level}” "
            f"against “{self.reference}” ({assumed.factor}), and no other effect. We assumed that a typical person has "
            f"a {assumed.base_rate:.0%} chance of {event} at the reference level, with standard deviations in log odds "
            f"of {spreads}."
        )

    def _describe_test(self) -> str:
        family = "cumulative-logit" if self.scale_points and self.scale_points > 2 else "logistic"
        intercepts = "random intercepts for people and vignettes" if self.vignettes else "a random intercept for people"
        run_counts = sorted({point.runs for point in self.points})
        runs = f"{run_counts[0]:,}" if len(run_counts) == 1 else f"{run_counts[0]:,} to {run_counts[-1]:,}"
        return (
            f"Each of {runs} simulated studies of each size was analysed by a {family} mixed model with {intercepts}, "
            f"and the contrast was tested two-sided at α = {SIGNIFICANCE_LEVEL}, by the more cautious of the "
            "model-based and the person-clustered standard error."
        )

    def _describe_result(self) -> str:
        if self.needed:
            return (
                f"A power of {TARGET_POWER:.0%} is reached with {self.needed.people:,} usable participants "
                f"(95% Monte Carlo interval: {self.needed_interval})."
            )
        last = self.points[-1]
        low, high = last.interval
        return (
            f"With {last.people:,} usable participants, {last.power:.0%} of the studies were significant "
            f"(95% Monte Carlo interval: {low:.0%} to {high:.0%})."
        )
