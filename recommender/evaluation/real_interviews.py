"""Put held-out people through the interview that visitors get, and score the settings that it makes.

A person in the data cannot be asked anything new. So the interview chooses among those of its questions that they met
in the study, and gets the first answer that they gave there. Their settings then decide every other scenario that they
met, and learn nothing more.
"""

from collections.abc import Sequence

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.data.decisions import Decisions
from recommender.domain.domains import Domain, Scenario
from recommender.domain.interviewed import Interviewed
from recommender.domain.profiles import MIN_PEOPLE
from recommender.domain.regions import Region
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.in_use import score_advice
from recommender.learners.sample_sizes import MAX_INTERVIEWED
from recommender.preferences.interview.interviews import USUAL_QUESTIONS, Interview
from recommender.preferences.interview.questions import Said
from recommender.preferences.verdicts import decide

STORED_DECIMALS = 4


def measure_interviews(validation: CrossValidation, fold_interviews: Sequence[Interview]) -> Interviewed | None:
    """Measure the interviews, each on its own fold's people. Return None if too few people or decisions would count."""
    data = validation.data
    rows_of_people = []
    advice: list[str] = []
    for person in validation.sample_people(MAX_INTERVIEWED):
        rows = np.sort(np.concatenate([person.askable_rows, person.scored_rows]))
        advice_by_row = advise_after_interview(data, fold_interviews[person.fold], rows)
        if advice_by_row:
            rows_of_people.append(list(advice_by_row))
            advice += advice_by_row.values()
    if len(rows_of_people) < MIN_PEOPLE:
        return None

    scored_rows = np.concatenate(rows_of_people)
    allowed = data.allowed[scored_rows]
    trade = score_advice(np.array(advice), allowed)
    if trade.right is None or trade.refusals_allowed is None:
        return None
    default_allows = follow_the_majority(validation)[scored_rows]
    default_is_right = default_allows == allowed
    is_decided = np.array(advice) != "ask"
    return Interviewed(
        people=len(rows_of_people),
        decisions=len(scored_rows),
        asks=round(trade.asks, STORED_DECIMALS),
        right=round(trade.right, STORED_DECIMALS),
        refusals_allowed=round(trade.refusals_allowed, STORED_DECIMALS),
        default_right=round(default_is_right.mean(), STORED_DECIMALS),
        default_right_where_decided=round(default_is_right[is_decided].mean(), STORED_DECIMALS),
        default_refusals_allowed=round(default_allows[~allowed].mean(), STORED_DECIMALS),
    )


def advise_after_interview(data: Decisions, interview: Interview, rows: Ints) -> dict[int, str]:
    """Return "allow", "deny" or "ask" for each of one person's rows whose scenario the interview did not ask about.

    Someone who met fewer than five of the interview's questions is left out, and gets an empty result.
    """
    domain = interview.domain
    scenario_by_row = {row: _decode_row(data, domain, row) for row in rows.tolist()}
    first_answers: dict[tuple[str, ...], Said] = {}
    for row, scenario in scenario_by_row.items():
        answer = Said(scenario=scenario, decision="allow" if data.allowed[row] else "deny")
        first_answers.setdefault(tuple(scenario.values()), answer)
    met = Region(tuple(domain.cell(answer.scenario) for answer in first_answers.values()))
    never_met = domain.existing - met

    said: list[Said] = []
    while question := interview.next_question(said, ruled_out=never_met):
        said.append(first_answers[tuple(question.scenario.values())])
    if len(said) < USUAL_QUESTIONS:
        return {}

    preferences = interview.result(said).to_preferences(domain)
    asked_about = [answer.scenario for answer in said]
    advice_by_row: dict[int, str] = {}
    for row, scenario in scenario_by_row.items():
        if scenario not in asked_about:
            verdict = decide(preferences, scenario)
            advice_by_row[row] = "ask" if verdict.ask else verdict.decision
    return advice_by_row


def follow_the_majority(validation: CrossValidation) -> Flags:
    """Decide each row as most decisions about its scenario went in the other folds. A tie denies."""
    data = validation.data
    scenarios, scenario_of_row = data.distinct
    votes = np.where(data.allowed, 1, -1)
    allows = np.zeros(len(data), dtype=bool)
    for fold in validation.folds:
        training_votes = votes.copy()
        training_votes[fold.held_out_rows] = 0
        margins = np.bincount(scenario_of_row, training_votes, minlength=len(scenarios))
        allows[fold.held_out_rows] = margins[scenario_of_row[fold.held_out_rows]] > 0
    return allows


def _decode_row(data: Decisions, domain: Domain, row: int) -> Scenario:
    code_by_factor = dict(zip(data.factors, data.codes[row], strict=True))
    return {key: data.factors[key][code_by_factor[key]] for key in domain.keys}
