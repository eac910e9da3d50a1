"""An estimate with all that a paper reports about it, as the questionnaire and the times on pages hold it."""

from recommender.statistics.estimates import SIGNIFICANCE_LEVEL, Estimate


class EstimateWithTest(Estimate):
    """A path, an effect or a contrast between two levels. Its p tests that there is none."""

    standard_error: float | None = None
    adjusted: float | None = None  # The p after Holm's correction, among the pairs of one condition's levels.

    @property
    def is_significant(self) -> bool:
        p = self.p if self.adjusted is None else self.adjusted
        return p is not None and p < SIGNIFICANCE_LEVEL
