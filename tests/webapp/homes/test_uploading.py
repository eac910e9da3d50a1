"""A zip is read in memory and within limits, and the page says what it did."""

import tempfile
import zipfile
from contextlib import ExitStack

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from waitress.adjustments import Adjustments

from tests.webapp.homes.configurations import CANARY, build_configuration, send_zip
from tests.webapp.people import text
from webapp.homes import upload_middleware
from webapp.homes.models import HomeCheck, StoredHome
from webapp.homes.upload_middleware import MAX_UPLOADS_AT_ONCE, HomeUploadMiddleware
from webapp.hosting import memory_bodies

MEGABYTE = 2**20


@pytest.fixture
def no_temporary_files(monkeypatch):
    monkeypatch.setattr(tempfile, "_mkstemp_inner", lambda *arguments: pytest.fail("A temporary file was made."))
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *arguments: pytest.fail("A temporary file was made."))


def test_nothing_secret_of_a_large_zip_reaches_a_disk(stranger, no_temporary_files):
    files = build_configuration() | {"home-assistant_v2.db": CANARY * MEGABYTE}
    page = send_zip(stranger, files, prefix="backup/config/", compression=zipfile.ZIP_STORED)
    assert "2 automations added." in text(page)
    assert CANARY not in str([*StoredHome.objects.values(), *HomeCheck.objects.values()])


def test_a_second_upload_says_what_it_changed(stranger):
    send_zip(stranger, build_configuration(lamp_count=3))
    files = build_configuration(lamp_count=1)
    files["automations/renamed.yaml"] = files.pop("automations/door.yaml").replace("Cleaner", "Gardener")
    files["automations/new.yaml"] = files["automations/lamps/0.yaml"].replace("Lamp 0", "Porch")
    files["automations/broken.yaml"] = "- alias: [unclosed"
    page = text(send_zip(stranger, files))
    assert "Automations: 1 added, 2 replaced, 2 removed. 1 file could not be read." in page
    assert "automations/broken.yaml" in page


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"configuration.yaml": "automation: !include configuration.yaml"}, "configuration.yaml: Line 1 includes"),
        ({"configuration.yaml": "script: !include gone.yaml"}, "gone.yaml: The file is missing."),
        ({"../configuration.yaml": ""}, "leads out of the folder"),
    ],
)
def test_a_refusal_names_its_file_and_changes_nothing(home_owner, files, message):
    before = StoredHome.objects.get().document
    assert message in text(send_zip(home_owner, files))
    assert StoredHome.objects.get().document == before


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("configuration.yaml", b"automation: !include automations.yaml", "choose its whole folder"),
        ("scripts.yaml", b"wave: {sequence: []}", "Choose the whole folder"),
        ("home.json", b'{"home": {"version": 1}}', "choose “Load a file”"),
    ],
)
def test_a_file_that_is_of_no_use_alone_is_answered_with_what_to_do(stranger, name, content, advice):
    assert advice in text(stranger.post("/home/automations/", {"automations": SimpleUploadedFile(name, content)}))


def test_too_large_an_upload_is_refused_unread(stranger, monkeypatch):
    monkeypatch.setattr(upload_middleware, "MAX_REQUEST_BYTES", 1000)
    page = send_zip(stranger, build_configuration())
    assert page.status_code == 413
    assert "up to 22 MB" in text(page)
    assert not StoredHome.objects.exists()


def test_while_others_are_read_an_upload_is_put_off_and_pages_are_served(stranger):
    with ExitStack() as others:
        for _place in range(MAX_UPLOADS_AT_ONCE):
            others.enter_context(HomeUploadMiddleware.places)
        assert send_zip(stranger, build_configuration()).status_code == 503
        assert stranger.get("/home/automations/").status_code == 200
    assert send_zip(stranger, build_configuration()).status_code == 200


def receive(path, size):
    """Give waitress's parser a request, as its connection would."""
    parser = memory_bodies.UploadParser(Adjustments())
    parser.received(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode())
    parser.received(b"x" * size)
    return parser


@pytest.mark.parametrize("path", ["/home/automations/", "/home/automations?page=2", "/home/automations/history/"])
def test_the_web_server_keeps_an_upload_in_memory(no_temporary_files, path):
    assert receive(path, MEGABYTE).get_body_stream().read() == b"x" * MEGABYTE


def test_the_web_server_holds_only_so_much(monkeypatch):
    monkeypatch.setattr(memory_bodies, "MAX_REQUEST_BYTES", 2 * MEGABYTE)
    monkeypatch.setattr(memory_bodies, "MAX_HELD_BYTES", 2 * MEGABYTE)
    assert receive("/home/automations/", 3 * MEGABYTE).get_body_stream().read() == b""
    first = receive("/home/automations/", 2 * MEGABYTE)
    assert receive("/home/automations/", MEGABYTE).error.code == 503
    assert receive("/home/automations/", 1000).error is None
    first.close()
    assert receive("/home/automations/", MEGABYTE).error is None


def test_many_files_are_listed_a_page_at_a_time_searched_and_removed(stranger):
    send_zip(stranger, build_configuration(lamp_count=60))
    stranger.post(
        "/home/automations/routine/", {"name": "Mine", "when": "doorbell on", "then": "lock on", "room": "outside"}
    )
    assert "41 to 62 of 62" in text(stranger.get("/home/automations/", {"page": 2}))
    [row] = stranger.get("/home/automations/", {"q": "LAMPS/59"}).context["rows"]
    assert row.automation.alias == "Lamp 59"
    assert "61 automations removed." in text(stranger.post("/home/automations/remove/", {"uploaded": ""}, follow=True))
    home = StoredHome.objects.get().home
    assert [automation.alias for automation in home.automations] == ["Mine"]
    assert not home.facts
    assert not home.is_whole
