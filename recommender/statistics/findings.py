"""What a researcher asks a report for, and what the report holds. Both are stored as JSON.

Intervals are 95%. Where a number is missing, a `note` says why.
"""

from collections.abc import Collection, Mapping
from typing import Literal

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.data.scales import ScaleEnds, assign_ends_to_items, find_scales_by_name, format_ends
from recommender.statistics.estimates import Estimate, SignificanceTest
from recommender.statistics.questionnaire_findings import Questionnaire


class Request(Document):
    """What the researcher states about the questionnaire."""

    scales: dict[str, list[str]] = {}  # Each scale's items.
    reversed: list[str] = []  # Items that are worded against their scale.
    scale_ends: dict[str, ScaleEnds] = {}  # The lowest and highest answer on offer, for an item or a whole scale.
    paths: dict[str, list[str]] = {}  # Each outcome, and the scales or conditions that lead to it.

    def find_scales(self, items: Collection[str]) -> dict[str, list[str]]:
        """Return the stated scales. If there are none, items that are named alike and numbered form one."""
        return self.scales or find_scales_by_name(items)

    def find_ends(self, items: Collection[str], known: Mapping[str, ScaleEnds]) -> dict[str, ScaleEnds]:
        """Join the stated ends to those that came with the data. The answers were numbered by the latter."""
        stated = assign_ends_to_items(self.scale_ends, items, self.find_scales(items))
        for item, ends in stated.items():
            if item in known and known[item] != ends:
                raise InputError(
                    f"The answers to {quoted(item)} are recorded on a scale of {format_ends(known[item])}, "
                    f"not {format_ends(ends)}."
                )
        return {**known, **stated}

    @property
    def names_in_paths(self) -> list[str]:
        """Every scale and condition that the paths name, in order and with repeats."""
        names = []
        for outcome, causes in self.paths.items():
            names.append(outcome)
            names.extend(causes)
        return names


class Rate(Document):
    """How often the scenarios with one level were allowed."""

    level: str
    decisions: int
    rate: float
    interval: tuple[float, float] | None
    note: str = ""


class Mediation(Document):
    """How far factors act on decisions through attitudes, which are the ratings given with each decision."""

    attitudes: list[Estimate] = []  # Odds ratios of allowing, for one standard deviation.
    to_attitudes: list[SignificanceTest] = []  # Of each factor on each attitude.
    direct: list[SignificanceTest] = []  # What is left of each factor. Its size is the share that the attitudes carry.
    note: str = ""


class Effects(Document):
    """What sways decisions."""

    people: int  # Those whom the tests are about.
    rates: dict[str, list[Rate]]  # For each factor and condition.
    factors: list[SignificanceTest]  # The size is the share of the deviance that only this factor explains.
    interactions: list[SignificanceTest]
    conditions: list[SignificanceTest]
    mediation: Mediation
    layout: list[list[str]]  # The factors of each proposed section.
    notes: list[str] = []


class Findings(Document):
    """A whole report."""

    version: Literal[1] = 1
    effects: Effects | None  # A study may ask for no decisions.
    questionnaire: Questionnaire
    simulated: bool
