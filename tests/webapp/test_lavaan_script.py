"""The offered lavaan script runs on the file that a study really exports."""

import numpy as np
import pandas as pd
import pytest

from surveys.exports.files import FILES
from surveys.exports.tables import StudyExport
from tests.recommender.statistics.running_lavaan import run_lavaan_script
from tests.webapp.reports.helpers import computed
from tests.webapp.studies.helpers import Person, open_study

PEOPLE = 40
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
# R would read the first as missing, and the export puts an apostrophe before the second.
FREQUENCY = ["NA", "- seldom", "größtenteils", 'often, or "always"', "all the time"]
QUESTIONS = [
    {"key": "worry_1", "text": "One", "points": 5},
    {"key": "worry_2", "text": "Two", "points": 5, "reverse": True},
    {"key": "worry_3", "text": "Three", "kind": "single", "options": AGREEMENT[::-1]},
    {"key": "worry_4", "text": "Four", "kind": "single", "options": FREQUENCY, "reverse": True},
]
REFIT_BY_MAXIMUM_LIKELIHOOD = 'write.csv(standardizedSolution(sem(model, data, estimator = "ML")), "solution.csv")'


def take_part(study, random):
    person = Person(study).consent().answer()
    worry = random.normal() + (study.participations.last().cell["arm"] == "b")
    points = np.clip(np.round(1.5 + worry + random.normal(0, 0.7, 4)), 0, 4).astype(int).tolist()
    person.answer(
        worry_1=1 + points[0], worry_2=5 - points[1], worry_3=AGREEMENT[points[2]], worry_4=FREQUENCY[4 - points[3]]
    )


def test_worded_and_reversed_items_give_the_reports_figures(researcher, tmp_path):
    openings = [{"key": f"opening_{arm}", "title": arm, "when": {"arm": [arm]}} for arm in "ab"]
    pages = [*openings, {"key": "last", "title": "Last", "questions": QUESTIONS}]
    study = open_study(researcher, pages=pages, conditions=[{"key": "arm", "levels": ["a", "b"]}])
    random = np.random.default_rng(0)
    for _ in range(PEOPLE):
        take_part(study, random)
    study.participations.filter(pk=study.participations.first().pk).update(excluded="Careless")

    page = computed(researcher, f"/studies/{study.key}/report/", paths="worry: arm")
    found = page.context["findings"].questionnaire
    assert found.path_fit.people == PEOPLE - 1

    (tmp_path / "participants.csv").write_bytes(b"".join(FILES["participants.csv"](StudyExport(study))))
    run_lavaan_script(tmp_path, found.script + REFIT_BY_MAXIMUM_LIKELIHOOD)
    solution = pd.read_csv(tmp_path / "solution.csv")
    assert solution.query("op == '=~'")["est.std"].min() > 0.5
    [theirs] = solution.query("op == '~'")[["est.std", "se"]].to_numpy().tolist()
    assert [found.paths[0].value, found.paths[0].standard_error] == pytest.approx(theirs, abs=0.001)
