"""The protocol of `in_use` for a plain set of profiles, with all the people taking each step together.

A comparison has dozens of such sets, and advising one person at a time would take longer than learning them. Naive
Bayes keeps all that it knows of a person in one vector, log P(profile, answers), to which each answer adds. So the
advice is that of `ProfileModel.compute_advice`, for a small part of the cost.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple, get_args

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.data.decisions import Decisions
from recommender.evaluation.cross_validation import HeldOutPerson
from recommender.models.advice import Advice, Asking, Doubt, ask_where_contradicted, give_advice
from recommender.models.probability import compute_log_likelihoods, compute_mutual_information, softmax
from recommender.models.profile_model import ProfileModel, find_first_best


class _Rows(NamedTuple):
    """Some rows of each person, padded to one length. Each array begins with the axes (people, places)."""

    exists: Flags  # False in the padding.
    scenarios: Ints  # The number of the row's scenario, among the distinct ones.
    allowed: Flags
    verdicts: Flags  # (people, places, profiles)
    allow_rates: Floats  # (people, places, profiles)


class _Knowledge:
    """What the model has learned about each person, and about the rows that will arrive for them."""

    def __init__(self, model: ProfileModel, arriving: _Rows) -> None:
        self.arriving = arriving
        self.log_joint = np.tile(model.log_prior, (len(arriving.exists), 1))  # (people, profiles)
        # Whether the person has answered the scenario of an arriving row, and whether they have ever refused it.
        self.was_answered = np.zeros_like(arriving.exists)
        self.was_refused = np.zeros_like(arriving.exists)

    def learn(self, rows: _Rows, people: Ints, places: Ints | int) -> None:
        """Take in one answer from each of some people."""
        allowed = rows.allowed[people, places]
        self.log_joint[people] += compute_log_likelihoods(rows.allow_rates[people, places], allowed)
        is_same_scenario = self.arriving.scenarios[people] == rows.scenarios[people, places][:, None]
        self.was_answered[people] |= is_same_scenario
        self.was_refused[people] |= is_same_scenario & ~allowed[:, None]

    def advise(self, place: int, doubt: Doubt) -> Advice:
        """Advise on the row that arrives at this place for each person: (people,)."""
        everyone = np.arange(len(self.log_joint))
        probabilities = (self.arriving.allow_rates[:, place] * softmax(self.log_joint)).sum(axis=1)
        best_guess = self.arriving.verdicts[everyone, place, find_first_best(self.log_joint)]
        guessed = ask_where_contradicted(give_advice(probabilities, doubt), best_guess)
        as_answered = np.where(self.was_refused[:, place], "deny", "allow")
        return np.where(self.was_answered[:, place], as_answered, guessed)


def advise_all_at_once(
    data: Decisions, model: ProfileModel, people: Sequence[HeldOutPerson], questions: int
) -> dict[Asking, Advice]:
    """Return the advice that each scored row got when it arrived, with one person's rows after another's."""
    askable = _gather_rows(data, model, [person.askable_rows for person in people])
    arriving = _gather_rows(data, model, [person.scored_rows for person in people])
    interviewed = _Knowledge(model, arriving)
    _interview(interviewed, askable, questions)

    advice_by_asking = {}
    for asking in get_args(Asking):
        doubt = model.choose_doubt(asking)
        knowledge = deepcopy(interviewed)
        advice_by_place = []
        for place in range(arriving.exists.shape[1]):
            advice = knowledge.advise(place, doubt)
            advice_by_place.append(advice)
            knowledge.learn(arriving, np.flatnonzero(advice == "ask").astype(np.int32), place)
        advice_by_asking[asking] = np.column_stack(advice_by_place)[arriving.exists]
    return advice_by_asking


def _interview(knowledge: _Knowledge, askable: _Rows, questions: int) -> None:
    """Ask each person the most useful of their askable rows, so many times or until they have none left."""
    is_left = askable.exists.copy()
    for _question in range(questions):
        people = np.flatnonzero(is_left.any(axis=1)).astype(np.int32)
        if len(people) == 0:
            return
        # With a column of probabilities for each person, the function's matrix products are made person by person.
        profile_probabilities = softmax(knowledge.log_joint)[:, :, None]
        usefulness = compute_mutual_information(askable.allow_rates, profile_probabilities)[:, :, 0]
        places = np.where(is_left, usefulness, -np.inf).argmax(axis=1)[people]
        knowledge.learn(askable, people, places)
        is_left[people, places] = False


def _gather_rows(data: Decisions, model: ProfileModel, rows_by_person: Sequence[Ints]) -> _Rows:
    counts = np.array([len(rows) for rows in rows_by_person])
    exists = np.arange(counts.max()) < counts[:, None]
    # The padding repeats the first row of the data.
    rows = np.zeros(exists.shape, dtype=np.int32)
    rows[exists] = np.concatenate(rows_by_person)

    _scenarios, scenario_of_row = data.distinct
    codes = data.codes[rows.ravel()]
    shape = (*exists.shape, len(model.profiles))
    return _Rows(
        exists=exists,
        scenarios=scenario_of_row[rows],
        allowed=data.allowed[rows],
        verdicts=model.compute_verdicts(codes).reshape(shape),
        allow_rates=model.compute_allow_rates(codes).reshape(shape),
    )
