"""From a wheel and from a git URL, in a fresh environment outside the checkout."""

import os
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.needs import ROOT
from tests.server import serving
from tests.webapp.hosting.journey import main_job

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads every dependency. Set CI=true.")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def serves_the_main_job(folder, **environment):
    folder.mkdir()
    with serving(folder, environment, folder.with_name("fresh") / "bin/privet") as server:
        client = httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60)
        main_job(client, server.join_link)
    return "Traceback" not in server.log.read_text()


def test_serve_does_the_main_job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(sys.executable, "-m", "build", "--outdir=dist", ROOT)
    run(sys.executable, "-m", "venv", "fresh")
    run("fresh/bin/pip", "install", "--no-compile", *tmp_path.glob("dist/*.whl"))
    assert serves_the_main_job(tmp_path / "from-wheel")

    run("fresh/bin/pip", "uninstall", "--yes", "privet")
    for package in ("recommender", "smarthome", "surveys", "webapp"):
        shutil.rmtree(next(tmp_path.glob("fresh/lib/*/site-packages")) / package, ignore_errors=True)
    run("fresh/bin/pip", "install", f"git+{ROOT.as_uri()}")
    # The first round has shown that the tree builder compiles.
    assert serves_the_main_job(tmp_path / "from-git", NUMBA_DISABLE_JIT="1")
    shutil.rmtree("fresh")
