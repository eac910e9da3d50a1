"""A test and an estimate, as every part of a report holds them."""

from typing import Literal

from recommender.base.documents import Document

SIGNIFICANCE_LEVEL = 0.05
# The kinds of mixed model. The ordinal one is the cumulative-logit model.
Family = Literal["logistic", "ordinal", "linear"]


class SignificanceTest(Document):
    """An F test of one term, or of how two terms go together."""

    terms: tuple[str, ...]
    statistic: float | None = None
    df: tuple[int, int] | None = None  # The degrees of freedom of the numerator and of the denominator.
    p: float | None = None
    adjusted: float | None = None  # The p after Holm's correction, within its table.
    size: float | None = None  # A share. `Effects` and `Mediation` say of what.
    note: str = ""

    @property
    def is_significant(self) -> bool:
        if self.p is None:
            return False
        p = self.p if self.adjusted is None else self.adjusted
        return p < SIGNIFICANCE_LEVEL


class Estimate(Document):
    """An odds ratio, a mean or a path coefficient."""

    terms: tuple[str, ...]
    value: float
    interval: tuple[float, float] | None = None
    p: float | None = None
