from recommender.evaluation import cross_validation
from recommender.evaluation.assessment import assess, assess_all
from recommender.learners.recipes import Recipe
from tests.samples import FACTORS, as_data, planted_rows


def test_sharing_changes_no_figure(monkeypatch):
    rows = planted_rows(15, each=6, noise=0.1)
    recipes = [Recipe(method="compact", profiles=count) for count in (2, 3)]
    _first, shared = assess_all(as_data(rows, list(FACTORS)), recipes)
    monkeypatch.setattr(cross_validation, "share_predictions", lambda model, training, seed: model)
    assert assess(as_data(rows, list(FACTORS)), recipes[1]) == shared
