"""How a model does in use, where it may ask the person in place of deciding.

A held-out person answers five questions that the model chooses from their askable half. Their other decisions then
arrive one by one, in random order. The model allows, denies or asks, and when it asks, it learns the answer.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.data.decisions import Decisions
from recommender.evaluation.cross_validation import CrossValidation, HeldOutPerson
from recommender.evaluation.interview_accuracy import choose_questions
from recommender.evaluation.profiles_in_use import advise_all_at_once
from recommender.evaluation.results import InUse, Trade
from recommender.learners.sample_sizes import MAX_INTERVIEWED
from recommender.models.advice import Advice, Asking
from recommender.models.interface import Answers, Model
from recommender.models.profile_model import ProfileModel

QUESTIONS = 5
# The model is updated each time that it asks, so the figures come from a sample with about this many decisions.
MAX_DECISIONS = 2000
# Someone with very many would otherwise be most of the sample.
MAX_DECISIONS_OF_A_PERSON = 100


def advise_fold(validation: CrossValidation, fold: int, model: Model) -> dict[Asking, Advice]:
    """Advise the sampled people of one fold, at each of the choices that visitors have of how often Privet asks."""
    held_out = [person for person in sample_people_in_use(validation) if person.fold == fold]
    if not held_out:
        return {asking: np.array([], dtype=str) for asking in get_args(Asking)}
    # A subclass places people in another way than the quick form does.
    if type(model) is ProfileModel:
        return advise_all_at_once(validation.data, model, held_out, QUESTIONS)
    return advise_one_by_one(validation.data, model, held_out)


def score_in_use(validation: CrossValidation, advice_by_fold: Sequence[dict[Asking, Advice]]) -> InUse:
    """Measure the trade at each choice, from what `advise_fold` gave for each fold."""
    people = sorted(sample_people_in_use(validation), key=lambda person: person.fold)
    allowed = validation.data.allowed[np.concatenate([person.scored_rows for person in people])]
    trades = {}
    for asking in get_args(Asking):
        advice = np.concatenate([fold_advice[asking] for fold_advice in advice_by_fold])
        trades[asking] = score_advice(advice, allowed)
    return InUse(trades=trades, people=len(people), decisions=len(allowed))


def sample_people_in_use(validation: CrossValidation) -> list[HeldOutPerson]:
    """Draw the same people for every model, each with their scored rows in the order in which those arrive."""
    return validation.data.compute_once(("people in use", validation.seed), lambda: _draw_people(validation))


def _draw_people(validation: CrossValidation) -> list[HeldOutPerson]:
    random = np.random.default_rng(0)
    people = []
    decisions = 0
    for person in validation.sample_people(MAX_INTERVIEWED):
        arriving_rows = random.permutation(person.scored_rows)[:MAX_DECISIONS_OF_A_PERSON]
        people.append(replace(person, scored_rows=arriving_rows))
        decisions += len(arriving_rows)
        if decisions >= MAX_DECISIONS:
            break
    return people


def advise_one_by_one(data: Decisions, model: Model, people: Sequence[HeldOutPerson]) -> dict[Asking, Advice]:
    """Return the advice that each scored row got when it arrived, with one person's rows after another's."""
    interviews = [choose_questions(data, model, person, QUESTIONS) for person in people]
    advice_by_asking = {}
    for asking in get_args(Asking):
        advice = []
        for person, answered_rows in zip(people, interviews, strict=True):
            advice += _advise_person(data, model, answered_rows, person.scored_rows, asking)
        advice_by_asking[asking] = np.array(advice)
    return advice_by_asking


def _advise_person(
    data: Decisions, model: Model, answered_rows: Ints, arriving_rows: Ints, asking: Asking
) -> list[str]:
    given: list[str] = []
    while len(given) < len(arriving_rows):
        remaining_rows = arriving_rows[len(given) :]
        advice = model.compute_advice(data.codes[remaining_rows], Answers.from_rows(data, answered_rows), asking)
        # This advice holds until the model asks, and so learns something.
        for row, word in zip(remaining_rows, advice.tolist(), strict=True):
            given.append(word)
            if word == "ask":
                answered_rows = np.append(answered_rows, row)
                break
    return given


def score_advice(advice: Advice, allowed: Flags) -> Trade:
    """Compare advice with what people decided. Both arrays have the shape (decisions,)."""
    is_asked = advice == "ask"
    is_allowed = advice == "allow"
    is_right = is_allowed == allowed
    return Trade(
        asks=is_asked.mean(),
        right=_compute_share(is_right[~is_asked]),
        refusals_allowed=_compute_share(is_allowed[~allowed]),
    )


def _compute_share(flags: Flags) -> float | None:
    return float(flags.mean()) if len(flags) else None
