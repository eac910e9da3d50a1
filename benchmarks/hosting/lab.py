"""The researcher's side: a study, a comparison, and a check that no answer is lost."""

from collections import Counter
from collections.abc import Sequence

from benchmarks.people import simulated
from recommender.evaluation.comparison_grid import plan_comparison_jobs
from surveys import authoring
from surveys.exports.tables import StudyExport
from surveys.models import Role, State, Study
from surveys.participation.bots import Bot
from webapp.accounts.models import User
from webapp.lab import datasets, runs
from webapp.lab.models import Run

HOUSEHOLD = authoring.read_template("household").with_changes(panel={"preset": "code"})


def researcher() -> User:
    return User.objects.get_or_create(username="benchmark")[0]


def opened_study() -> Study:
    study = authoring.create(HOUSEHOLD)
    study.members.create(user=researcher(), role=Role.OWNER)
    authoring.change_state(study, State.OPEN)
    return Study.objects.get(pk=study.pk)


def start_comparison(full: bool = False) -> Run:
    data = simulated()
    data_set = datasets.save(datasets.build_unsaved(researcher(), "Simulated", data))
    return runs.start(data_set, plan_comparison_jobs(data, full))


def now(run: Run) -> Run:
    return Run.objects.get(pk=run.pk)


def lost_and_doubled(study: Study, bots: Sequence[Bot]) -> tuple[int, int]:
    """Bot n came with the panel id Wn."""
    ids = dict(study.participations.values_list("name", "panel_id"))
    keys = HOUSEHOLD.factor_keys
    stored = Counter[tuple[object, ...]]()
    for row in StudyExport(study).decisions.rows():
        levels = [row[key] for key in keys]
        stored[ids[row["participant"]], *levels, row["decision"]] += 1
    given = Counter[tuple[object, ...]]()
    for number, bot in enumerate(bots):
        for scenario, decision in bot.decided:
            levels = [scenario[key] for key in keys]
            given[f"W{number}", *levels, decision] += 1
    return (given - stored).total(), (stored - given).total()
