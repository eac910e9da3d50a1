"""Create, export, change and delete homes."""

import json
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from smarthome.home.document import Home, require_size_within_limit
from webapp.common.models import Revocation
from webapp.common.secure_delete import overwrite_traces
from webapp.common.tokens import hash_token, new_token
from webapp.homes.fingerprints import hash_home
from webapp.homes.models import StoredHome
from webapp.jobs import queueing
from webapp.jobs.models import UNFINISHED, JobStatus

# How often a change is tried, while other changes keep getting in before it.
MAX_TRIES = 20
# A larger home is exported without the fields that have their default, or its file could not be loaded again.
MAX_LENGTH_WRITTEN_OUT = 2**20

# Sent with `stored`, in the transaction that deletes a home. A receiver returns what the person should
# be told, if anything, or refuses with an InputError.
deleting = Signal()


def create(home: Home) -> str:
    """Store a new home and return its owner's token, of which only the hash is kept."""
    token = new_token()
    StoredHome.objects.create(owner_hash=hash_token(token), document=home.to_json())
    return token


def export(stored: StoredHome) -> dict[str, Any]:
    """Return all that is kept of a home, as plain data."""
    compact = stored.home.to_json()
    home = stored.home.plain() if len(compact) <= MAX_LENGTH_WRITTEN_OUT else json.loads(compact)
    return {"home": home, "history": stored.history.plain()}


def change(
    stored: StoredHome, edit: Callable[[Home], Home], in_transaction: Callable[[], object] | None = None
) -> None:
    """Apply an edit to the newest state of a home, since a worker or another tab may have changed it.

    The edit is computed before the write lock is taken, and again if the home changed meanwhile. `in_transaction` is
    called in the transaction that stores it. It must be quick, and can call the change off by raising.
    """
    for _try in range(MAX_TRIES):
        try:
            stored.refresh_from_db(fields=["document"])
        except StoredHome.DoesNotExist:
            raise InputError(_("This home has been deleted.")) from None
        before = stored.home
        after = edit(before)
        document = after.to_json()
        # A home that is over the limit already can still be made smaller.
        if len(document) > len(stored.document):
            require_size_within_limit(len(document))
        needs_learning = _needs_learning(before, after)
        outdates_checks = hash_home(document).without_views != hash_home(stored.document).without_views

        with transaction.atomic():
            unchanged = StoredHome.objects.filter(pk=stored.pk, document=stored.document)
            if not unchanged.update(document=document):
                continue
            if in_transaction:
                in_transaction()
            if outdates_checks:
                # They would never be shown again, but may tell of what the person has just removed.
                stored.checks.all().delete()
            if needs_learning:
                _queue_learning(stored)
        stored.document = document
        return
    raise InputError(_("This home is being changed elsewhere. Please try again."))


def _needs_learning(before: Home, after: Home) -> bool:
    """Tell whether an edit changed anything that the person's rules are learned from."""
    if not after.views.judgements:
        return False
    return (
        before.automations != after.automations
        or before.stated != after.stated
        or before.views.judgements != after.views.judgements
    )


def _queue_learning(stored: StoredHome) -> None:
    # A job that has not begun will read the newest state anyway.
    if stored.learnings.filter(status=JobStatus.QUEUED).exists():
        return
    # One that is running stops when it finds its row gone.
    stored.learnings.all().delete()
    queueing.send([stored.learnings.create()])


def is_learning(stored: StoredHome) -> bool:
    return stored.learnings.filter(status__in=UNFINISHED).exists()


def replace_history(stored: StoredHome, observed: tuple[str, ...], events: str) -> None:
    """Replace the home's history with `events`, an `EventHistory` as JSON, or delete it if that is empty.

    `observed` becomes the home's field of that name: the entities that the history brought with it.
    """
    change_with_history(stored, lambda home: home.with_changes(observed=observed), events)


def change_with_history(stored: StoredHome, edit: Callable[[Home], Home], events: str) -> None:
    """Apply an edit as `change` does, and replace the home's history with `events` in the same transaction."""
    old_key = compute_history_key(stored, stored.events)
    new_key = compute_history_key(stored, events)

    def replace_events() -> None:
        StoredHome.objects.filter(pk=stored.pk).update(events=events)
        stored.checks.all().delete()
        # Restoring a backup must not bring the old history back, nor drop one that was deleted and then added again.
        Revocation.record(old_key)
        Revocation.objects.filter(key=new_key).delete()

    change(stored, edit, in_transaction=replace_events)
    overwrite_traces()


def compute_history_key(stored: StoredHome, events: str) -> str:
    """Compute the key of the `Revocation` that says that this home no longer has this history."""
    return hash_token(f"history {stored.pk} {events}")


@transaction.atomic
def delete(stored: StoredHome) -> list[str]:
    """Delete a home for good, and return what the person should be told about whatever went with it."""
    replies = deleting.send(StoredHome, stored=stored)
    stored.erase()
    return [remark for _receiver, remark in replies if remark]
