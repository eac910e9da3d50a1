"""Create, find and change stored preferences."""

import json
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.domains import Scenario
from recommender.domain.regions import Region
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.choices import Held
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.waiting_questions import keep_unsettled
from webapp.common.models import LinkEntry
from webapp.common.secure_delete import overwrite_traces
from webapp.common.tokens import hash_token, new_token
from webapp.preferences.actions.answering import Teach
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import Begin, TakeInterview
from webapp.preferences.actions.history import Redo, Undo
from webapp.preferences.models import Contribution, StoredDomain, StoredPreferences, write_preferences

MAX_UNDO_STEPS = 500
MAX_UNDO_BYTES = 16 * 2**20
# A try at saving a change fails only because another change to the same settings succeeded.
MAX_TRIES = 50


@dataclass(frozen=True)
class PlannedChange:
    """What an action would lead to, worked out before anything is saved."""

    label: str  # What the history calls the change.
    after: Preferences
    effect: ChangeEffect
    held: Held | None = None  # What it would have allowed, had the person not refused that before.
    inferred: Region = field(default_factory=Region)  # What it opens by Privet's guess, and not by the person's word.

    @property
    def warnings(self) -> list[str]:
        """What the person must agree to first."""
        if not self.inferred:
            return self.effect.warnings
        return [*self.effect.warnings, _("This would also allow things that you were not asked about.")]


class OutdatedChange(InputError):
    """The preferences have been changed or deleted since the request was made."""


class UnconfirmedChange(Exception):
    """The change has a warning, and the action did not say to go ahead."""

    def __init__(self, plan: PlannedChange) -> None:
        self.plan = plan


def create(domain: StoredDomain, action: Begin, layout_key: str = "") -> tuple[StoredPreferences, str]:
    """Store new preferences. Return their row and their owner's token."""
    state = build_first_state(domain, action, layout_key)
    return save_new(domain, action, state)


def build_first_state(domain: StoredDomain, action: Begin, layout_key: str = "") -> str:
    """Return the JSON of new preferences. This can be slow, so it belongs outside any transaction."""
    earlier = None
    if layout_key:
        # Empty settings in the wanted layout, so that the profile is fitted to that layout directly.
        earlier = Preferences.begin(domain.domain, Start(), layout_key)
    preferences = action.build_preferences(domain, earlier)
    return write_preferences(domain.text, preferences)


@transaction.atomic
def save_new(domain: StoredDomain, action: Begin, state: str) -> tuple[StoredPreferences, str]:
    """Store what `build_first_state` returned. Return the row and its owner's token."""
    token = new_token()
    stored = domain.preferences.create(owner_hash=hash_token(token), state=state, seen_set_id=domain.offered_id)
    _save_contribution(stored, action)
    return stored, token


def find_by_owner_token(token: str) -> StoredPreferences | None:
    return StoredPreferences.find_and_mark_used(owner_hash=hash_token(token))


def find_by_link_token(token: str) -> StoredPreferences | None:
    """Return the settings that a person's private link opens. Raise InputError if it opens several domains."""
    linked_hashes = LinkEntry.select_owner_hashes(hash_token(token))
    if StoredPreferences.objects.filter(owner_hash__in=linked_hashes).count() > 1:
        raise InputError(
            _("This private link opens several domains. Use the token on the page for programmers of the one you mean.")
        )
    return StoredPreferences.find_and_mark_used(owner_hash__in=linked_hashes)


def mark_set_seen(stored: StoredPreferences) -> None:
    """Stop telling the owner that the set on offer is newer than theirs."""
    stored.seen_set_id = stored.domain.offered_id
    StoredPreferences.objects.filter(pk=stored.pk).update(seen_set=stored.seen_set_id)


def withdraw_contribution(stored: StoredPreferences) -> None:
    """Erase the interview answers that the owner gave to research."""
    Contribution.objects.filter(preferences=stored).delete()
    overwrite_traces()


def preview(stored: StoredPreferences, action: Action) -> PlannedChange:
    """Work out what an action would change, and save nothing."""
    if action.revision is not None and action.revision != stored.revision:
        raise OutdatedChange(
            _("Your settings have changed in the meantime, so nothing more was done. Please check them.")
        )
    after, label, held = action.compute_outcome(stored)
    effect = ChangeEffect(after.domain, stored.preferences.allowed, after.allowed)
    inferred = action.find_inferred(effect) if isinstance(action, Teach) else Region()
    return PlannedChange(label, after, effect, held, inferred)


def apply(stored: StoredPreferences, action: Action) -> PlannedChange:
    """Carry out an action, and update `stored` to match.

    The change is worked out with no lock held. If another tab has changed the row meanwhile, it is worked out again.
    """
    for _try in range(MAX_TRIES):
        try:
            stored.refresh_from_db(fields=["state", "revision", "waiting"])
        except StoredPreferences.DoesNotExist:
            raise OutdatedChange(_("These settings have been deleted.")) from None
        plan = preview(stored, action)
        if plan.warnings and not action.confirm:
            raise UnconfirmedChange(plan)
        settled = _list_questions_to_drop(stored, action)
        new_state = write_preferences(stored.domain.text, plan.after)
        with transaction.atomic():
            if _lock_if_unchanged(stored):
                _save_change(stored, action, plan.label, new_state)
                _drop_questions(stored, settled)
                return plan
    raise OutdatedChange(_("Your settings are being changed somewhere else, so nothing was done. Please try again."))


def _lock_if_unchanged(stored: StoredPreferences) -> bool:
    """Lock the row until the transaction ends. Return False if it is no longer at the revision that was read."""
    unchanged = StoredPreferences.objects.filter(pk=stored.pk, revision=stored.revision)
    return unchanged.select_for_update().values("pk").first() is not None


def _save_change(stored: StoredPreferences, action: Action, label: str, new_state: str) -> None:
    if isinstance(action, Begin):
        mark_set_seen(stored)
        _save_contribution(stored, action)

    if isinstance(action, Undo | Redo):
        is_undo = isinstance(action, Undo)
        steps = stored.undoable if is_undo else stored.redoable
        step_id = steps.values_list("pk", flat=True)[0]
        stored.changes.filter(pk=step_id).update(
            undone=is_undo, state_before=stored.state, state_length=len(stored.state)
        )
    elif new_state == stored.state:
        # A change that changes nothing leaves no step to undo, and no new revision. But a redo would go against it.
        stored.redoable.delete()
        return
    else:
        stored.redoable.delete()
        stored.changes.create(label=label, state_before=stored.state, state_length=len(stored.state))
        _trim_history(stored)

    stored.state = new_state
    stored.revision += 1
    stored.save(update_fields=["state", "revision"])


def _list_questions_to_drop(stored: StoredPreferences, action: Action) -> list[Scenario]:
    """List what earlier changes have settled. What the latest one settles is only hidden, so that an undo shows it."""
    if isinstance(action, Undo):
        return []
    unsettled = keep_unsettled(stored.preferences, stored.asked_about)
    return [scenario for scenario in stored.asked_about if scenario not in unsettled]


def _drop_questions(stored: StoredPreferences, settled: list[Scenario]) -> None:
    if not settled:
        return
    # A device may have added a question since the row was read. It cannot now, as the row is locked.
    stored.refresh_from_db(fields=["waiting"])
    stored.waiting = json.dumps([scenario for scenario in stored.asked_about if scenario not in settled])
    stored.save(update_fields=["waiting"])


def _save_contribution(stored: StoredPreferences, action: Action) -> None:
    """If the action gives an interview's answers to research, keep them in place of any earlier ones."""
    if not isinstance(action, TakeInterview) or not action.contribute:
        return
    domain = stored.domain.domain
    answers = []
    for answer in action.answers:
        if answer.decision != "skip":
            full_scenario = domain.scenario(answer.scenario)
            answers.append(answer.with_changes(scenario=full_scenario).plain())
    if answers:
        Contribution.objects.update_or_create(preferences=stored, defaults={"answers": answers})


def _trim_history(stored: StoredPreferences) -> None:
    """Delete the oldest changes that do not fit the limits. The latest is kept whatever its size."""
    latest_first = stored.undoable.values_list("pk", "state_length")
    total_size = 0
    for step_count, (change_id, size) in enumerate(latest_first, start=1):
        total_size += size
        is_too_many = step_count > MAX_UNDO_STEPS
        is_too_large = step_count > 1 and total_size > MAX_UNDO_BYTES
        if is_too_many or is_too_large:
            stored.undoable.filter(pk__lte=change_id).delete()
            return
