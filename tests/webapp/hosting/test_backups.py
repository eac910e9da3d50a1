import json
import sqlite3
import stat
import subprocess
import time
from contextlib import closing

import httpx
import pytest
from django.apps import apps
from django.db import connection

from recommender.base.errors import InputError
from tests.server import PRIVET, serving
from tests.stored import FOLDERS, keys_of, rows_in
from tests.webapp.routes import addresses, as_its_owner
from webapp.accounts.models import User
from webapp.hosting.backups import EXCLUDED_MODELS, back_up, restore
from webapp.preferences.models import StoredPreferences

pytestmark = pytest.mark.django_db(transaction=True)


def read_row(values):
    """Postgres gives a binary column as a memoryview, which is turned into bytes for comparing."""
    return [bytes(value) if isinstance(value, memoryview) else value for value in values]


def read_all_rows():
    rows_by_model = {}
    for model in apps.get_models():
        if model._meta.label not in EXCLUDED_MODELS:
            rows = model.objects.order_by("pk").values_list()
            rows_by_model[model._meta.label] = [read_row(values) for values in rows]
    return rows_by_model


def test_a_restore_brings_back_every_row_and_overwrites_nothing_unasked(keys, tmp_path):
    before = read_all_rows()
    assert {label for label, rows in before.items() if not rows} == {"auth.Group"}
    path = tmp_path / "backup"
    back_up(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]
    StoredPreferences.objects.all().delete()
    User.objects.create(username="later")
    for refused, message in ((back_up, "exists already"), (restore, "holds data already")):
        with pytest.raises(InputError, match=message):
            refused(path)
    restore(path, replace=True)
    assert read_all_rows() == before
    assert User.objects.create(username="next").pk > max(row[0] for row in before["accounts.User"])


def test_a_backup_into_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        back_up(tmp_path / "missing" / "backup")


@pytest.mark.parametrize("damage", ["empty", "text", "cut short", "later"])
def test_a_bad_file_is_refused_and_nothing_is_lost(tmp_path, damage):
    whole = (FOLDERS[0] / "privet.sqlite3").read_bytes()
    path = tmp_path / "backup"
    path.write_bytes({"empty": b"", "text": b"a,b\n" * 99, "cut short": whole[: len(whole) // 2]}.get(damage, whole))
    if damage == "later":
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("INSERT INTO django_migrations VALUES (NULL, 'lab', '9999_future', '2099-01-01')")
    User.objects.create(username="kept")
    with pytest.raises(InputError, match="later version" if damage == "later" else "not a backup"):
        restore(path, replace=True)
    assert User.objects.get().username == "kept"


def test_both_work_while_serving(tmp_path):
    with serving(tmp_path) as server, httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as client:

        def create():
            reply = client.post("/preferences/", json={"domain": "household", "profile": "deny-all"})
            return {"Authorization": f"Bearer {reply.raise_for_status().json()['owner_token']}"}

        earlier = create()
        backing_up = subprocess.Popen([PRIVET, "backup", tmp_path / "backup"], env=server.environment)
        for _ in range(500):
            if backing_up.poll() is None:
                create()
                time.sleep(0.02)
        assert backing_up.wait() == 0
        later = create()
        subprocess.run([PRIVET, "restore", tmp_path / "backup", "--replace"], env=server.environment, check=True)
        assert client.get("/preferences/me/", headers=earlier).status_code == 200
        assert client.get("/preferences/me/", headers=later).status_code == 401
        assert create()
    copied = rows_in(tmp_path / "backup")
    assert len(copied["preferences_storedpreferences"]) - len(copied["preferences_device"]) in (0, 1)


def check_holds_what_was_released(address, reply, released):
    if address.startswith("/studies/"):
        # A study's CSV files have since gained a byte order mark, for Excel.
        assert reply == "\ufeff" + released.removeprefix("\ufeff"), address
    elif address.endswith("/changes/"):
        assert json.loads(reply) == {"undone": []} | json.loads(released), address
    elif address.startswith("/home/"):
        # A home has since gained fields.
        assert keep_released_fields(json.loads(reply), json.loads(released)) == json.loads(released)
    else:
        assert reply == released, address


def keep_released_fields(value, released):
    if isinstance(released, dict):
        return {key: keep_released_fields(value[key], released[key]) for key in released}
    if isinstance(released, list):
        return [keep_released_fields(*pair) for pair in zip(value, released, strict=True)]
    return value


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_what_each_release_stored_opens_whole(folder, home_assistant, time_machine):
    """On Postgres, this also moves an installation there from SQLite."""
    keys = keys_of(folder)
    time_machine.move_to(keys["written"])
    restore(folder / "privet.sqlite3")
    with connection.cursor() as cursor:
        for table, rows in rows_in(folder / "privet.sqlite3").items():
            cursor.execute(f'SELECT COUNT(*) FROM "{table}"')
            assert cursor.fetchone()[0] >= len(rows), table
    for address, expected in keys["replies"].items():
        check_holds_what_was_released(address, as_its_owner(address, keys).getvalue().decode(), expected)
    assert as_its_owner("/home/", keys).context["report"].findings
    for _audience, address in addresses(keys | {"token_row": 0, "notice": 0}):
        # Studies had no images in the first release.
        is_missing_image = folder.name == "0.1.0" and address.endswith("/images/dot.png")
        assert as_its_owner(address, keys).status_code in ((404,) if is_missing_image else (200, 405)), address
