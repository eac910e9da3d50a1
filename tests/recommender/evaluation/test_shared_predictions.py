from recommender.evaluation import fold_findings, shared_predictions
from recommender.evaluation.assessment import assess, assess_all
from recommender.learners.recipes import Recipe
from recommender.learners.training import train
from recommender.models.interface import Answers
from tests.samples import FACTORS, as_data, planted_rows

DATA = as_data(planted_rows(12, each=4, noise=0.1), list(FACTORS))


def test_sharing_changes_no_figure(monkeypatch):
    recipes = [Recipe(method="compact", profiles=2), Recipe(method="personal"), Recipe(method="compact", profiles=3)]
    _first, *shared = assess_all(DATA, recipes)
    monkeypatch.setattr(fold_findings._Examiner, "_share", lambda examiner, personal: personal)
    assert [assess(DATA, recipe) for recipe in recipes[1:]] == shared


def test_only_so_much_is_remembered(monkeypatch):
    monkeypatch.setattr(shared_predictions, "CAPACITY_BYTES", 3 * shared_predictions.ENTRY_BYTES)
    learned = train(DATA, Recipe(method="personal"))
    model = shared_predictions.RememberingModel(learned.factors, learned.population)
    for rows in DATA.rows_by_person():
        assert model.infer(Answers.from_rows(DATA, rows)) is model.infer(Answers.from_rows(DATA, rows))
    assert len(model.cache) <= 3
