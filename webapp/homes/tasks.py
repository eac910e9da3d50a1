from recommender.progress import Progress
from smarthome.violations.views import Learned
from webapp.celery import app
from webapp.homes import store
from webapp.homes.models import Learning, StoredHome
from webapp.lab.working import perform


@app.task(acks_late=True)
def learn_view(learning_id: str) -> None:
    perform(Learning, learning_id, _learn, _record)


@app.task
def erase_expired() -> None:
    StoredHome.erase_expired()


def _learn(learning: Learning, progress: Progress) -> Learned:
    # Imported here so that the web process never loads scikit-learn.
    from smarthome.violations.learning import learn

    inspection = learning.home.inspection
    return learn(inspection.home.views, inspection.uses, progress=progress)


def _record(learning: Learning, learned: Learned) -> None:
    store.change(learning.home, lambda home: home.but(views=home.views.but(learned=learned)))
