"""The Celery tasks for homes."""

from typing import NamedTuple

from django.utils import translation

from recommender.base.progress import Progress
from smarthome.checks.inspection import Inspection
from smarthome.home.document import Home
from webapp.celery import app
from webapp.homes import store
from webapp.homes.fingerprints import compute_report_fingerprint
from webapp.homes.models import HomeCheck, Learning, StoredHome
from webapp.homes.situation_examples import write_examples
from webapp.jobs.worker import Lost, perform

# The rest of a check's progress is the writing of its report.
SHARE_OF_INSPECTING = 0.85


class CheckResult(NamedTuple):
    report: str
    situations: str


@app.task(name="webapp.homes.tasks.check_home", acks_late=True)
def check_home(check_id: str) -> None:
    perform(HomeCheck, check_id, _inspect_and_report, _record_result)


@app.task(name="webapp.homes.tasks.learn_view", acks_late=True)
def learn_view(learning_id: str) -> None:
    # Changing a large home is too slow for a job's last transaction, so nothing is left to record there.
    perform(Learning, learning_id, _learn_and_store, lambda learning, result: None)


@app.task(name="webapp.homes.tasks.erase_expired")
def erase_expired() -> None:
    StoredHome.erase_expired()


def _inspect_and_report(queued: HomeCheck, progress: Progress) -> CheckResult:
    own_row = HomeCheck.objects.filter(pk=queued.pk)
    # One query reads the home and the settings as of one moment.
    check = own_row.select_related("home", "household__domain").first()
    if check is None:
        raise Lost
    with translation.override(check.language):
        if compute_report_fingerprint(check.home, check.household) != check.report_fingerprint:
            own_row.delete()  # The page that waits for it queues the check that it now needs.
            raise Lost
        home = check.home.home.with_changes(dismissed=())
        inspection = Inspection(home, lambda share: progress(share * SHARE_OF_INSPECTING))
        progress(SHARE_OF_INSPECTING)
        preferences = check.household.preferences if check.household else None
        report = inspection.report(preferences, check.home.history)
        return CheckResult(report=report.model_dump_json(), situations=write_examples(inspection))


def _record_result(check: HomeCheck, result: CheckResult) -> None:
    HomeCheck.objects.filter(pk=check.pk).update(report=result.report, situations=result.situations)


def _learn_and_store(learning: Learning, progress: Progress) -> None:
    # Imported here so that the web process never loads scikit-learn.
    from smarthome.objections.rule_learning import learn

    inspection = learning.home.inspection
    learned = learn(inspection.home.views, inspection.uses, progress=progress)

    def add_learned(home: Home) -> Home:
        return home.with_changes(views=home.views.with_changes(learned=learned))

    def require_still_wanted() -> None:
        # A newer answer deletes this job's row and queues another job.
        if not Learning.objects.filter(pk=learning.pk).exists():
            raise Lost

    store.change(learning.home, add_learned, in_transaction=require_still_wanted)
