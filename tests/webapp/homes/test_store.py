import pytest

from recommender.base.errors import InputError
from smarthome.home.document import Home
from webapp.common.tokens import hash_token
from webapp.homes import store
from webapp.homes.models import StoredHome


@pytest.fixture
def stored(db):
    return StoredHome.objects.get(owner_hash=hash_token(store.create(Home())))


def dismiss(key):
    return lambda home: home.with_changes(dismissed=[*home.dismissed, key])


def test_a_deleted_home_cannot_be_changed(stored):
    StoredHome.objects.all().delete()
    with pytest.raises(InputError, match="has been deleted"):
        store.change(stored, dismiss("late"))


def test_a_change_gives_up_if_others_keep_getting_in_first(stored):
    def overtaken_edit(home):
        store.change(StoredHome.objects.get(), dismiss("other"))
        return dismiss("own")(home)

    with pytest.raises(InputError, match="being changed elsewhere"):
        store.change(stored, overtaken_edit)
    assert "own" not in StoredHome.objects.get().home.dismissed


def test_a_change_can_be_called_off_from_inside_its_transaction(stored):
    def refuse():
        raise LookupError

    with pytest.raises(LookupError):
        store.change(stored, dismiss("own"), in_transaction=refuse)
    assert StoredHome.objects.get().home == Home()


def test_a_large_home_is_exported_without_its_defaults_and_loses_nothing(stored, monkeypatch):
    store.change(stored, dismiss("own"))
    assert "hints" in store.export(stored)["home"]
    monkeypatch.setattr(store, "MAX_LENGTH_WRITTEN_OUT", 10)
    assert store.export(stored)["home"] == {"version": 1, "dismissed": ["own"]}
