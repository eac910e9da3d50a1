"""Learning needs allow and deny. Where people gave ratings, the researcher says which of them count as allow."""

from typing import NamedTuple

import pandas as pd

from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Definition


class Threshold(NamedTuple):
    """The points of one rating that count as allow. They reach to one end of its scale."""

    question: SurveyQuestion
    lowest: int
    highest: int

    @property
    def key(self) -> str:
        return f"{self.question.key}:{self.lowest}-{self.highest}"

    @property
    def label(self) -> str:
        """Such as "4 (Fairly) to 5 (Fully)"."""
        ends = dict.fromkeys([self.lowest, self.highest])
        return " to ".join(self._label_point(point) for point in ends)

    @property
    def note(self) -> str:
        return f"Ratings of {self.label} for “{self.question.key}” count as allow, and the others as deny."

    def decide(self, ratings: "pd.Series[str]") -> "pd.Series[str]":
        """Turn ratings, as text, into decisions. Where there is no rating, there is no decision."""
        decisions = {}
        for point in self.question.point_numbers:
            decisions[str(point)] = "allow" if self.lowest <= point <= self.highest else "deny"
        return ratings.map(decisions).fillna("")

    def _label_point(self, point: int) -> str:
        words = self.question.point_labels.get(point) or self.question.ends.get(point)
        return f"{point} ({words})" if words else str(point)


def list_thresholds(definition: Definition) -> list[Threshold]:
    """List every way to cut each rating. Its low end may be the one that allows, as with concern."""
    thresholds = []
    for question in definition.scenario_ratings:
        points = question.point_numbers
        thresholds += [Threshold(question, point, points[-1]) for point in reversed(points[1:])]
        thresholds += [Threshold(question, points[0], point) for point in points[:-1]]
    return thresholds
