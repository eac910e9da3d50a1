import numpy as np
import pytest

from recommender.evaluation import in_use
from recommender.evaluation.assessment import assess
from recommender.evaluation.cross_validation import CrossValidation
from recommender.evaluation.profiles_in_use import advise_all_at_once
from recommender.evaluation.results import Trade
from recommender.learners.recipes import Recipe
from tests.samples import FACTORS, as_data, coin_flips, planted_rows

FIT = Recipe(method="fit", profiles=3, starts=3)


def make_uneven_data():
    """People have from 1 to 30 rows, and some answer a scenario twice."""
    rows = planted_rows(40, each=15, noise=0.2) + planted_rows(40, each=15, noise=0.2, seed=1)
    counts = {}
    kept = []
    for row in rows:
        number = int(row["participant"][1:])
        counts[number] = counts.get(number, 0) + 1
        if counts[number] <= 1 + number:
            kept.append(row)
    return as_data(kept, list(FACTORS))


def test_each_figure_has_its_own_denominator():
    advice = np.array(["ask", "allow", "allow", "deny", "deny", "ask", "deny", "deny"])
    allowed = np.array([False, False, True, False, True, True, False, False])
    assert in_use.score_advice(advice, allowed) == Trade(asks=2 / 8, right=4 / 6, refusals_allowed=1 / 5)


def test_a_share_of_nothing_is_not_a_number():
    assert in_use.score_advice(np.array(["ask"]), np.array([True])) == Trade(asks=1, right=None, refusals_allowed=None)


@pytest.mark.parametrize(
    "recipe", [FIT, Recipe(method="tree"), Recipe(method="deny-all")], ids=lambda recipe: recipe.method
)
def test_the_quick_form_gives_the_models_own_advice(recipe):
    data = make_uneven_data()
    validation = CrossValidation.of(data, 0)
    model = validation.train(recipe)[0]
    people = in_use.sample_people_in_use(validation)
    quick = advise_all_at_once(data, model, people, in_use.QUESTIONS)
    for asking, advice in in_use.advise_one_by_one(data, model, people).items():
        assert quick[asking].tolist() == advice.tolist()


def test_it_is_what_a_program_gets_from_the_public_interface():
    data = make_uneven_data()
    validation = CrossValidation.of(data, 0)
    model = validation.train(FIT)[0]
    people = in_use.sample_people_in_use(validation)[:8]
    table = data.to_frame()
    expected = []
    for person in people:
        answered = []
        left = person.askable_rows.tolist()
        while left and len(answered) < 5:
            answered.append(left.pop(model.next_question(table.loc[left], table.loc[answered])))
        for row in person.scored_rows:
            expected.append(model.advise(table.loc[[row]], table.loc[answered])[0])
            if expected[-1] == "ask":
                answered.append(row)
    assert set(expected) == {"allow", "deny", "ask"}
    assert in_use.advise_one_by_one(data, model, people)["usual"].tolist() == expected


def test_asking_more_allows_fewer_refusals():
    trades = assess(as_data(planted_rows(90, noise=0.15), list(FACTORS)), FIT).summary.in_use.trades
    assert trades["less"].asks < trades["more"].asks
    assert trades["less"].refusals_allowed > trades["more"].refusals_allowed


def test_no_answer_is_seen_before_it_is_advised_on():
    trade = assess(as_data(coin_flips(300), list(FACTORS)), FIT).summary.in_use.trades["less"]
    assert trade.right is None or trade.right < 0.6


def test_the_sample_is_bounded(monkeypatch):
    monkeypatch.setattr(in_use, "MAX_DECISIONS", 20)
    monkeypatch.setattr(in_use, "MAX_DECISIONS_OF_A_PERSON", 4)
    measured = assess(as_data(planted_rows(30), list(FACTORS)), FIT).summary.in_use
    assert (measured.people, measured.decisions) == (5, 20)
