"""The guide's arrangement: Caddy, gunicorn with two processes, two workers, beat, Postgres and Redis."""

import subprocess

import httpx
import pytest

from benchmarks.hosting.stack import BIN, answers, postgres_tool, running, until
from tests.needs import program
from tests.webapp.hosting.journey import main_job


@pytest.fixture(scope="module")
def stack():
    for name in ("caddy", "redis-server", postgres_tool("initdb")):
        program(name)
    with running() as started:
        yield started


@pytest.fixture
def client(stack):
    with httpx.Client(base_url=stack.url, verify=stack.tls, follow_redirects=True, trust_env=False, timeout=60) as made:
        yield made


def test_it_does_the_main_job_over_tls(stack, client):
    assert len(stack.processes["web"].children()) == 2
    main_job(client, stack.privet("account"))
    assert all(cookie.secure for cookie in client.cookies.jar if cookie.name != "messages")
    assert "max-age=31536000" in client.get("/").headers["Strict-Transport-Security"]
    assert httpx.get(f"http://{stack.web}/", trust_env=False).status_code == 301
    assert "no issues" in stack.privet("check", "--deploy", "--fail-level=WARNING")


def test_faults_show_in_readiness_and_no_log_has_a_link_or_an_id(stack, client):
    created = client.post("/api/v1/preferences/", json={"domain": "household", "profile": "deny-all"})
    token = created.json()["owner_token"]
    link = f"/p/{token}/?PROLIFIC_PID=confidential"
    stack.kill("redis")
    assert client.get("/readyz").json() == {"database": True, "migrated": True, "queue": False}
    stack.kill("postgres")
    assert [client.get(path).status_code for path in (link, "/healthz", "/readyz")] == [503] * 3
    assert client.get("/nowhere/", headers={"Cookie": f"sessionid={'a' * 32}"}).status_code == 503
    stack.kill("web")
    away = client.get(link)
    assert away.status_code == 502 and "did not reach Privet" in away.text
    for name in ("postgres", "redis", "web"):
        stack.start(name)
    until(lambda: answers(f"{stack.url}/readyz"))
    assert client.get(link).status_code == 200
    assert "503 at /p/<slug:token>/" in stack.logs and token not in stack.logs and "confidential" not in stack.logs


def test_gunicorn_will_not_start_without_an_https_address(stack):
    command = [BIN / "gunicorn", "-c", "python:webapp.hosting.gunicorn", "--bind=127.0.0.1:0"]
    ended = subprocess.run(
        command, env=stack.environment | {"PRIVET_URL": ""}, capture_output=True, text=True, timeout=30
    )
    assert ended.returncode and "Set PRIVET_URL to its https address" in ended.stderr
