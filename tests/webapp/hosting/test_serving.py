"""`privet serve` goes on for everybody, whatever one person or one job does."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest

from benchmarks.hosting.stack import free_port, until
from tests.server import serving
from tests.webapp.hosting.slow_clients import chunked_decision, half_an_upload, held_open

START_A_RUN = """
from tests.webapp.people import Researcher
from django.conf import settings
settings.ALLOWED_HOSTS = ["testserver"]
ada = Researcher("ada")
ada.post(f"{ada.data_set().get_absolute_url()}compare/", {"seed": 0})
"""
JOBS = "from webapp.lab.models import Job; print(list(Job.objects.values_list('status', 'error')))"


def shell(server, code):
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", code]
    return subprocess.check_output(command, env=server.environment, text=True).strip()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("serving")) as started:
        yield started


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=15) as made:
        yield made


def test_an_idle_server_is_one_small_process(server, client):
    assert client.get("/").status_code == 200
    process = psutil.Process(server.process.pid)
    until(lambda: not process.children())  # After an installation, a compiler runs first.
    assert process.memory_info().rss < 350 * 2**20


def test_it_holds_more_than_a_thousand_idle_connections(server, client):
    with held_open(server.url, 1100) as connections:
        assert client.get("/").status_code == 200
        connections[0].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"200 OK" in connections[0].recv(100)


def test_slow_uploads_hold_nobody_up_and_a_chunked_body_arrives(server, client):
    with held_open(server.url, 40, half_an_upload(server.url)[0]):
        assert chunked_decision(client) == "allow"


def test_a_delete_during_a_long_read_holds_nobody_up_and_is_overwritten_afterwards(server, client):
    if "DATABASE_URL" in server.environment:
        pytest.skip("Only SQLite has this log.")

    def create():
        reply = client.post("/api/v1/preferences/", json={"domain": "household", "profile": None})
        return {"Authorization": f"Bearer {reply.raise_for_status().json()['owner_token']}"}

    def traces():
        # By another process, since closing the file here would drop this one's locks on it.
        return subprocess.call(["grep", "-rq", "Unmistakable name", server.folder / "data"]) == 0

    owner = create()
    client.post("/api/v1/preferences/me/devices/", json={"name": "Unmistakable name"}, headers=owner)
    with closing(sqlite3.connect(server.folder / "data/privet.sqlite3")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM preferences_device").fetchall()
        assert client.delete("/api/v1/preferences/me/", headers=owner).status_code == 204
        assert create()
        assert traces()
        backup.rollback()
        until(lambda: not traces(), 30)


def test_housekeeping_runs_at_the_start_and_needs_no_worker(server, client):
    client.post("/api/v1/preferences/", json={"domain": "household", "profile": None})
    rows = "from webapp.preferences.models import StoredPreferences as Stored; rows = Stored.objects"
    shell(server, f"{rows}; rows.update(last_used='2001-01-01')")
    unreachable = server.environment | {
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
        "DJANGO_SETTINGS_MODULE": "webapp.settings",
    }
    command = [sys.executable, "-m", "celery", "--app=webapp.celery", "beat"]
    with subprocess.Popen(command, env=unreachable, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as beat:
        try:
            until(lambda: shell(server, f"{rows}; print(rows.count())") == "0", 60)
        finally:
            beat.kill()


def test_a_job_past_a_limit_is_stopped_and_says_why(tmp_path):
    with serving(tmp_path, {"PRIVET_JOB_MINUTES": "0.001"}) as server:
        shell(server, START_A_RUN)
        until(lambda: "limit of 0.001 minutes" in shell(server, JOBS))
        workers = psutil.Process(server.process.pid).children()
        assert server.stop() == 0
        assert not any(worker.is_running() for worker in workers)
