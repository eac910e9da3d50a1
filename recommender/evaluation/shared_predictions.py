"""Let the `compact` candidates of one job share their personal model's predictions.

They differ only in their profiles. They choose the same questions and give the same probabilities, and working those
out is much of the cost of measuring them.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from recommender.base.arrays import Floats, Ints
from recommender.data.decisions import Decisions
from recommender.learners.training import LearnedModel
from recommender.models.interface import Answers
from recommender.personal.compact_model import CompactModel
from recommender.personal.prediction import PersonalModel

Prediction = Callable[[Ints, Answers], Floats]


@dataclass(frozen=True, eq=False)
class RememberingModel(PersonalModel):
    """A personal model that keeps its results. Each has one number for each of a person's rows, so they are small."""

    results: dict[tuple[str, bytes, bytes], Floats] = field(default_factory=dict)

    def compute_probabilities(self, codes: Ints, answers: Answers) -> Floats:
        return self._recall(super().compute_probabilities, codes, answers)

    def score_questions(self, codes: Ints, answers: Answers) -> Floats:
        return self._recall(super().score_questions, codes, answers)

    def _recall(self, predict: Prediction, codes: Ints, answers: Answers) -> Floats:
        codes_digest = hashlib.sha256(codes.tobytes()).digest()
        answers_digest = hashlib.sha256(answers.codes.tobytes() + answers.allowed.tobytes()).digest()
        key = (predict.__name__, codes_digest, answers_digest)
        if key not in self.results:
            self.results[key] = predict(codes, answers)
        return self.results[key]


def share_predictions(model: LearnedModel, training: Decisions, seed: int) -> LearnedModel:
    """Give a compact model the personal model that all share which were learned from this data with this seed."""
    if not isinstance(model, CompactModel):
        return model
    personal = model.personal
    shared = training.compute_once(
        ("predictions", seed), lambda: RememberingModel(personal.factors, personal.population)
    )
    return replace(model, personal=shared)
