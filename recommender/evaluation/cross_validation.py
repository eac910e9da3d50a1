"""Accuracy for new people.

People are dealt into folds. A model learns without one fold's people, is told half of each such person's answers (the
askable half), and is scored on the other half.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.base.progress import Progress, ignore_progress, scale_progress
from recommender.data.decisions import Decisions
from recommender.evaluation.scores import Scores, Tally, score
from recommender.learners.methods import DEFAULT_METHOD
from recommender.learners.recipes import DEFAULT_PROFILES, Recipe
from recommender.learners.training import LearnedModel, train, use_one_thread
from recommender.models.interface import Model

FOLDS = 5


def count_folds(data: Decisions) -> int:
    """With fewer people than folds, some folds do not exist."""
    return min(FOLDS, len(data.participants))


def evaluate(
    data: Decisions, method: str = DEFAULT_METHOD, profiles: int = DEFAULT_PROFILES, seed: int = 0, **options: object
) -> Scores:
    """Measure how well `learn`, with the same arguments, serves people it has not seen."""
    recipe = Recipe.read({"method": method, "profiles": profiles, "seed": seed, **options})
    recipe.check(data)
    with use_one_thread(recipe):
        validation = CrossValidation.of(data, seed)
        fold_models = validation.train(recipe)
        return validation.measure(fold_models).scores


@dataclass(frozen=True)
class Fold:
    training: Decisions  # The decisions of everyone who is not held out.
    held_out: Decisions
    held_out_rows: Ints  # Their row numbers in the whole data.


@dataclass(frozen=True)
class HeldOutPerson:
    """One person as a newcomer. Their rows are row numbers in the whole data."""

    fold: int  # The one whose model never saw them.
    askable_rows: Ints
    scored_rows: Ints


class Measurement(NamedTuple):
    scores: Scores
    tally: Tally


@dataclass(frozen=True)
class CrossValidation:
    """One way of dealing people into folds, and of halving each person's answers."""

    data: Decisions
    seed: int
    folds: list[Fold]
    fold_of_person: Ints  # (people,)
    is_askable: Flags  # (rows,). A row that is not askable is scored.

    @classmethod
    def of(cls, data: Decisions, seed: int) -> "CrossValidation":
        """Every recipe with this seed gets the same folds, so that their scores can be compared person by person."""
        return data.compute_once(("cross-validation", seed), lambda: cls._deal(data, seed))

    @classmethod
    def _deal(cls, data: Decisions, seed: int) -> "CrossValidation":
        random = np.random.default_rng(seed)
        fold_of_person = (random.permutation(len(data.participants)) % FOLDS).astype(np.int32)
        fold_of_row = fold_of_person[data.person]
        folds = []
        for fold in range(count_folds(data)):
            is_held_out = fold_of_row == fold
            held_out_rows = np.flatnonzero(is_held_out).astype(np.int32)
            folds.append(Fold(data.select_rows(~is_held_out), data.select_rows(is_held_out), held_out_rows))
        return cls(data, seed, folds, fold_of_person, _choose_askable_rows(data, random))

    def train(self, recipe: Recipe, progress: Progress = ignore_progress) -> list[LearnedModel]:
        """Learn one model for each fold."""
        share = 1 / len(self.folds)
        models = []
        for position, fold in enumerate(self.folds):
            models.append(train(fold.training, recipe, scale_progress(progress, position * share, share)))
        return models

    def measure(self, fold_models: Sequence[Model]) -> Measurement:
        """Score each fold's model on the people whom it never saw."""
        return self.score([self.predict(fold, model) for fold, model in enumerate(fold_models)])

    def predict(self, fold: int, model: Model) -> Flags:
        """Decide each of a fold's held-out rows, knowing only the askable ones."""
        return model.predict_people(self.folds[fold].held_out, self.is_askable[self.folds[fold].held_out_rows])

    def score(self, predictions: Sequence[Flags]) -> Measurement:
        """Score what `predict` gave for each fold."""
        return Measurement(score(self.data, self._join(predictions), ~self.is_askable), self.tally(predictions))

    def tally(self, predictions: Sequence[Flags]) -> Tally:
        """Count each person's hits in what `predict` gave for each fold."""
        return Tally.of(self.data, self._join(predictions), ~self.is_askable)

    def _join(self, predictions: Sequence[Flags]) -> Flags:
        predicted = np.zeros(len(self.data), dtype=bool)
        for fold, fold_predicted in zip(self.folds, predictions, strict=True):
            predicted[fold.held_out_rows] = fold_predicted
        return predicted

    def sample_people(self, most: int) -> list[HeldOutPerson]:
        """Return at most so many people, drawn at random but the same on every call."""
        bounds = self.data.bounds
        shuffled = np.random.default_rng(0).permutation(len(self.data.participants))
        sample = []
        for person in shuffled[:most]:
            rows = np.arange(bounds[person], bounds[person + 1], dtype=np.int32)
            is_askable = self.is_askable[rows]
            sample.append(HeldOutPerson(int(self.fold_of_person[person]), rows[is_askable], rows[~is_askable]))
        return sample


def _choose_askable_rows(data: Decisions, random: np.random.Generator) -> Flags:
    """Mark a random half of each person's rows, rounded up. Someone with a single decision is only scored."""
    # Rows are sorted by person, so this order shuffles each person's rows and keeps them in their range.
    shuffled_rows = np.lexsort((random.random(len(data)), data.person))
    rank_within_person = np.empty(len(data), dtype=int)
    rank_within_person[shuffled_rows] = np.arange(len(data)) - data.bounds[data.person]

    has_several_rows = np.diff(data.bounds) > 1
    return np.asarray((rank_within_person % 2 == 0) & has_several_rows[data.person])
