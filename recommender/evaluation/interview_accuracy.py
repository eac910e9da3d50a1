"""Figures for the methods that interview people: accuracy by the number of questions, and calibration."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.base.progress import Progress
from recommender.data.decisions import Decisions
from recommender.evaluation.cross_validation import CrossValidation, HeldOutPerson
from recommender.evaluation.results import Band, Calibration, Curves
from recommender.learners.sample_sizes import MAX_INTERVIEWED
from recommender.models.interface import Answers, Model
from recommender.models.profile_model import match_rules
from recommender.personal.tailored_model import TailoredModel

MAX_QUESTIONS = 10
# Calibration needs only one update for each person.
MAX_CALIBRATED = 5 * MAX_INTERVIEWED
CALIBRATION_BANDS = 10


class CurveHits(NamedTuple):
    """The hits of some people after 0 to MAX_QUESTIONS answers."""

    chosen: Floats  # With questions that the model chooses.
    random: Floats  # With questions in random order.


class Forecasts(NamedTuple):
    """Both arrays have the shape (decisions,)."""

    probabilities: Floats
    allowed: Flags


def interview_fold(validation: CrossValidation, fold: int, model: Model, progress: Progress) -> CurveHits:
    """Interview the sampled people of one fold, with questions that the model chooses and with random ones."""
    data = validation.data
    people = validation.sample_people(MAX_INTERVIEWED)
    random = np.random.default_rng(0)
    chosen_hits = np.zeros(MAX_QUESTIONS + 1)
    random_hits = np.zeros(MAX_QUESTIONS + 1)
    for done, person in enumerate(people, start=1):
        # This is drawn for the people of every fold, so that the folds do not all get the same orders.
        random_rows = random.permutation(person.askable_rows)[:MAX_QUESTIONS]
        if person.fold == fold:
            chosen_hits += _count_hits_by_question(data, model, person, choose_questions(data, model, person))
            random_hits += _count_hits_by_question(data, model, person, random_rows)
        progress(done / len(people))
    return CurveHits(chosen_hits, random_hits)


def compute_curves(validation: CrossValidation, hits_by_fold: Sequence[CurveHits]) -> Curves:
    """Work out the accuracy after each number of questions."""
    people = validation.sample_people(MAX_INTERVIEWED)
    chosen, random = np.sum(hits_by_fold, axis=0) / _count_scored_rows(people)
    return Curves(chosen=chosen.tolist(), random=random.tolist(), people=len(people))


def count_hits_lost_to_rules(validation: CrossValidation, fold: int, model: TailoredModel, progress: Progress) -> int:
    """Count how many fewer hits the rules and exceptions of one fold's sampled people get than their probabilities."""
    data = validation.data
    people = _sample_fold(validation, fold, MAX_INTERVIEWED)
    lost_hits = 0
    for done, person in enumerate(people, start=1):
        hits_of_probabilities = _count_hits(data, model, person, person.askable_rows)
        hits_of_settings = (_decide_by_settings(data, model, person) == data.allowed[person.scored_rows]).sum()
        lost_hits += hits_of_probabilities - int(hits_of_settings)
        progress(done / len(people))
    return lost_hits


def compute_loss_to_rules(validation: CrossValidation, lost_hits_by_fold: Sequence[int]) -> float:
    """Work out how much less accurate people's rules and exceptions are than the probabilities behind them."""
    return sum(lost_hits_by_fold) / _count_scored_rows(validation.sample_people(MAX_INTERVIEWED))


def forecast_fold(validation: CrossValidation, fold: int, model: Model) -> Forecasts:
    """Set the probabilities for one fold's sampled people beside what those people decided."""
    data = validation.data
    probabilities = []
    allowed = []
    for person in _sample_fold(validation, fold, MAX_CALIBRATED):
        answers = Answers.from_rows(data, person.askable_rows)
        probabilities += model.compute_probabilities(data.codes[person.scored_rows], answers).tolist()
        allowed += data.allowed[person.scored_rows].tolist()
    return Forecasts(np.array(probabilities, dtype=float), np.array(allowed, dtype=bool))


def compute_calibration(probabilities: Floats, allowed: Flags) -> Calibration:
    """Compute the expected calibration error and the Brier score. Both arrays have the shape (decisions,).

    error = sum over bands of (decisions in the band / all decisions) * |mean probability - share allowed|
    brier = mean of (probability - outcome)^2, where the outcome is 1 for allow and 0 for deny
    """
    outcomes = allowed.astype(float)
    # A probability of exactly 1 belongs to the last band.
    band_of_row = np.minimum((probabilities * CALIBRATION_BANDS).astype(int), CALIBRATION_BANDS - 1)
    bands = []
    for number in np.unique(band_of_row):
        rows = band_of_row == number
        bands.append(Band(predicted=probabilities[rows].mean(), observed=outcomes[rows].mean(), decisions=rows.sum()))

    total_gap = sum(abs(band.predicted - band.observed) * band.decisions for band in bands)
    brier = ((probabilities - outcomes) ** 2).mean()
    return Calibration(error=total_gap / len(probabilities), brier=brier, bands=bands)


def choose_questions(data: Decisions, model: Model, person: HeldOutPerson, most: int = MAX_QUESTIONS) -> Ints:
    """Interview a person from their askable rows, always with the most useful question left."""
    asked_rows = np.empty(0, dtype=np.int32)
    remaining_rows = person.askable_rows
    while len(remaining_rows) and len(asked_rows) < most:
        usefulness = model.score_questions(data.codes[remaining_rows], Answers.from_rows(data, asked_rows))
        best = usefulness.argmax()
        asked_rows = np.append(asked_rows, remaining_rows[best])
        remaining_rows = np.delete(remaining_rows, best)
    return asked_rows


def _count_hits_by_question(data: Decisions, model: Model, person: HeldOutPerson, asked_rows: Ints) -> list[int]:
    """Count the hits after 0 to MAX_QUESTIONS answers. Someone who runs out of answers keeps their last count."""
    hits = [_count_hits(data, model, person, asked_rows[:count]) for count in range(len(asked_rows) + 1)]
    unanswered = MAX_QUESTIONS - len(asked_rows)
    return hits + [hits[-1]] * unanswered


def _count_hits(data: Decisions, model: Model, person: HeldOutPerson, asked_rows: Ints) -> int:
    """Count the person's scored decisions that the model gets right once it knows these rows."""
    predicted = model.decide(data.codes[person.scored_rows], Answers.from_rows(data, asked_rows))
    return int((predicted == data.allowed[person.scored_rows]).sum())


def _sample_fold(validation: CrossValidation, fold: int, most_in_all_folds: int) -> list[HeldOutPerson]:
    return [person for person in validation.sample_people(most_in_all_folds) if person.fold == fold]


def _count_scored_rows(people: Sequence[HeldOutPerson]) -> int:
    return sum(len(person.scored_rows) for person in people)


def _decide_by_settings(data: Decisions, model: TailoredModel, person: HeldOutPerson) -> Flags:
    """Decide a person's scored rows as their settings would: by their rules, with their own answers as exceptions."""
    rules = model.rules(Answers.from_rows(data, person.askable_rows))
    allowed_by_rules = match_rules(rules, model.factors, data.codes[person.scored_rows])

    _scenarios, scenario_of_row = data.distinct
    # (scored rows, askable rows)
    is_same_scenario = scenario_of_row[person.scored_rows, None] == scenario_of_row[person.askable_rows]
    was_answered = is_same_scenario.any(axis=1)
    # Someone may have answered one scenario both ways. The majority stands, and a tie denies.
    votes = np.where(data.allowed[person.askable_rows], 1, -1)
    allowed_by_answers = is_same_scenario @ votes > 0
    return np.where(was_answered, allowed_by_answers, allowed_by_rules)
