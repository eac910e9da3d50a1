from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from recommender.base.errors import InputError
from tests.webapp.migrating import migrate_again
from tests.webapp.people import SCENARIO
from webapp.preferences import catalog, store, tasks
from webapp.preferences.actions.beginnings import ChooseProfile, TakeInterview
from webapp.preferences.actions.edits import SetNever, SetSwitch
from webapp.preferences.actions.history import Redo, Undo
from webapp.preferences.models import Change, Contribution, StoredPreferences


@pytest.fixture
def stored(site):
    created, _token = store.create(catalog.get_open_domain_or_404("household"), ChooseProfile(profile="allow-all"))
    return created


def switch_local_storage(*, on):
    return SetSwitch(section="storage", levels={"storage": ["local"]}, on=on)


def test_a_change_that_changes_nothing_leaves_no_step_and_no_revision(stored):
    store.apply(stored, switch_local_storage(on=False))
    store.apply(stored, switch_local_storage(on=False))
    assert Change.objects.count() == 1
    assert StoredPreferences.objects.get().revision == 1


def test_an_undo_restores_the_state_and_is_a_new_revision(stored):
    first_state = stored.state
    store.apply(stored, switch_local_storage(on=False))
    store.apply(stored, Undo())
    stored.refresh_from_db()
    assert stored.state == first_state
    assert stored.revision == 2
    assert not stored.undoable.exists()


def test_undone_steps_are_redone_in_order_until_another_change_is_made(stored):
    states = [stored.state]
    for on in (False, True):
        store.apply(stored, switch_local_storage(on=on))
        states.append(stored.state)
    store.apply(stored, Undo())
    store.apply(stored, Undo())
    assert stored.state == states[0]
    store.apply(stored, Redo())
    assert stored.state == states[1]
    store.apply(stored, Undo())
    store.apply(stored, Redo())
    store.apply(stored, Redo())
    assert stored.state == states[2]

    store.apply(stored, Undo())
    store.apply(stored, SetNever(levels={"what": ["camera"]}, on=True))
    with pytest.raises(InputError, match="nothing to redo"):
        store.apply(stored, Redo())


def test_the_oldest_steps_are_dropped_at_the_limit(stored, monkeypatch):
    monkeypatch.setattr(store, "MAX_UNDO_STEPS", 2)
    states = []
    for on in (False, True, False):
        states.append(stored.state)
        store.apply(stored, switch_local_storage(on=on))
    assert list(Change.objects.order_by("pk").values_list("state_before", flat=True)) == states[1:]


def test_the_latest_step_is_kept_whatever_its_size(stored, monkeypatch):
    monkeypatch.setattr(store, "MAX_UNDO_BYTES", 1)
    for on in (False, True):
        store.apply(stored, switch_local_storage(on=on))
    assert Change.objects.get().label.startswith("Switched on")


def test_preferences_that_were_deleted_meanwhile_are_not_brought_back(stored):
    StoredPreferences.objects.all().delete()
    with pytest.raises(store.OutdatedChange, match="have been deleted"):
        store.apply(stored, switch_local_storage(on=False))
    assert not StoredPreferences.objects.exists()


def test_a_change_that_is_overtaken_at_every_try_gives_up(stored, monkeypatch):
    real_preview = store.preview

    def preview_and_be_overtaken(row, action):
        StoredPreferences.objects.update(revision=F("revision") + 1)
        return real_preview(row, action)

    monkeypatch.setattr(store, "MAX_TRIES", 3)
    monkeypatch.setattr(store, "preview", preview_and_be_overtaken)
    with pytest.raises(store.OutdatedChange, match="somewhere else"):
        store.apply(stored, switch_local_storage(on=False))
    assert not Change.objects.exists()


def test_skipped_questions_are_not_given_to_research(stored):
    skipped = {"scenario": SCENARIO | {"storage": "remote"}, "decision": "skip"}
    denied = {"scenario": SCENARIO, "decision": "deny"}
    store.apply(stored, TakeInterview.read({"answers": [skipped], "contribute": True, "confirm": True}))
    assert not Contribution.objects.exists()
    store.apply(stored, TakeInterview.read({"answers": [skipped, denied], "contribute": True, "confirm": True}))
    assert Contribution.objects.get().answers == [denied]


def test_the_scheduled_task_erases_expired_preferences_unless_they_are_claimed(stored, researcher):
    long_ago = timezone.localdate() - timedelta(days=366)
    StoredPreferences.objects.update(last_used=long_ago, account=researcher.user)
    tasks.erase_expired()
    assert StoredPreferences.objects.exists()
    StoredPreferences.objects.update(account=None)
    tasks.erase_expired()
    assert not StoredPreferences.objects.exists()


def test_saved_preferences_are_not_parsed_again(stored):
    plan = store.apply(stored, SetNever(levels={"what": ["lighting"], "who": ["hvac"]}, on=True))
    assert StoredPreferences.objects.get().preferences is plan.after


def test_each_step_knows_the_length_of_its_state(stored):
    store.apply(stored, switch_local_storage(on=False))
    for action in (Undo(confirm=True), Redo(), SetNever(levels={"what": ["camera"]}, on=True)):
        store.apply(stored, action)
        assert all(step.state_length == len(step.state_before) for step in Change.objects.all())


@pytest.mark.django_db(transaction=True)
def test_steps_from_before_lengths_were_stored_are_measured(stored):
    store.apply(stored, switch_local_storage(on=False))
    migrate_again("preferences", "0003_waiting")
    step = Change.objects.get()
    assert step.state_length == len(step.state_before)
