"""What learning by one recipe found, as it is stored and shown."""

from typing import Any, Literal

from recommender.base.documents import Document
from recommender.domain.profiles import Profile, ProfileSet
from recommender.domain.question_trees import Question
from recommender.evaluation.scores import Scores, Tally
from recommender.learners.recipes import Recipe
from recommender.models.advice import Asking


class LayoutFit(Document):
    """How well one layout holds a set of profiles."""

    domain: str  # A built-in domain's key, or empty for the data's own.
    layout: str
    accuracy: float  # For new people, with the profiles as this layout leaves them.
    kept: float  # The share of what the profiles allow that the layout can express.

    @property
    def is_plain(self) -> bool:
        """Whether this is the data's own layout, which has a switch for every scenario."""
        return not self.domain and self.layout == "layers"


class Offer(Document):
    """What may be published in one layout."""

    fit: LayoutFit
    profile_set: ProfileSet


class Strategy(Document):
    """One way into a checklist, and how often it is right for held-out people."""

    name: str
    questions: list[Question]  # The first for each group. Empty if this way asks none.
    accuracy: float
    by_group: dict[str, float]  # The accuracy on each group's items.
    by_item: dict[str, float]


class Curves(Document):
    """Accuracy after 0, 1, 2... questions."""

    chosen: list[float]  # With questions that the model chooses.
    random: list[float]  # With questions in random order.
    people: int  # How many were interviewed.


class Band(Document):
    """The decisions whose predicted chance of allow lies in one tenth of the range."""

    predicted: float  # Their mean chance.
    observed: float  # The share that was allow.
    decisions: int


class Calibration(Document):
    """How well a model's chances agree with what people decided."""

    error: float  # The mean gap between predicted and observed, over ten bands.
    brier: float  # The mean squared error of the chances.
    bands: list[Band]


class Trade(Document):
    """What asking costs and what it gains, at one choice of how often to ask."""

    asks: float  # A share of all decisions.
    right: float | None  # A share of those that it did not ask about. None if it always asked.
    refusals_allowed: float | None  # A share of all that people refused. None if they refused nothing.


class InUse(Document):
    """How a model does when it may ask, for a sample of held-out people."""

    trades: dict[Asking, Trade]
    people: int
    decisions: int

    @property
    def usual(self) -> Trade:
        """The trade that visitors get unless they choose another."""
        return self.trades["usual"]


class Summary(Document):
    """The part of a result that a comparison needs. It is stored apart too, so that no tree need be read."""

    version: Literal[1] = 1
    recipe: Recipe
    scores: Scores
    tally: Tally  # Of the profiles as they would be published.
    profiles: int  # How many were found. A personal model has none.
    rules: int  # In all profiles, or the most that one person gets.
    nodes: float | None = None  # In a profile's tree, on average.
    optimistic: float | None = None  # The dissertation's measure, for the methods that build trees.
    settings_accuracy: float | None = None  # Of the rules drawn from a personal model.
    fits: list[LayoutFit] = []  # One for each offer, the data's own layout first. Empty if nothing may be published.
    curves: Curves | None = None
    in_use: InUse | None = None  # Without the profiles that are too small. Earlier releases did not measure it.

    @property
    def published(self) -> float:
        """The accuracy of what visitors would get in the data's own layout, which is what candidates are ranked by."""
        return self.fits[0].accuracy if self.fits else self.scores.accuracy


class Result(Document):
    """Everything that one recipe found."""

    version: Literal[1] = 1
    summary: Summary
    beats_default: bool | None = None  # Whether it is surely better than the best default. None if it is one.
    offers: list[Offer]
    profiles: list[Profile] = []  # As learned. An offer holds them as they would be published.
    trees: list[dict[str, Any]] = []  # Outlines, one for each profile.
    sizes: list[int] = []  # The number of nodes in each tree.
    strategies: list[Strategy] = []  # Only for a checklist.
    calibration: Calibration | None = None  # Only for a personal model.
