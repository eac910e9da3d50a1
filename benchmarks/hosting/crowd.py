"""300 participants at once while a comparison runs, in Privet and then in oTree. OTREE is the path of its command."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import Event
from typing import TypeVar

import httpx
import numpy as np
from django.db import connection
from lxml import html

from benchmarks.hosting import lab
from benchmarks.hosting.browsers import Browsers, at_once
from benchmarks.hosting.stack import Stack, answers, free_port, until
from surveys.models import Status
from webapp.lab import runs
from webapp.lab.models import Run

T = TypeVar("T")

PEOPLE = 300


def measure(stack: Stack) -> None:
    study = lab.opened_study()
    join = _start_otree(stack)
    ours, bots = _timed("Privet", lambda browsers, number: browsers.take_part(stack, study, number))
    complete = study.participations.filter(status=Status.COMPLETE).count()
    print(f"Complete: {complete}. Decisions lost, and doubled: {lab.lost_and_doubled(study, bots)}")
    theirs, _none = _timed("oTree", lambda browsers, number: _take_part_in_otree(browsers, join, Random(number)))
    print(f"Privet takes {ours / theirs:.2f} times as many submissions a second.")


def _timed(name: str, person: Callable[[Browsers, int], T]) -> tuple[float, list[T]]:
    browsers = Browsers()
    with _keeping_workers_busy():
        began = time.monotonic()
        results = at_once(PEOPLE, lambda number: person(browsers, number))
        rate = len(browsers.submissions) / (time.monotonic() - began)
    median, slow = np.quantile(browsers.submissions, [0.5, 0.95])
    print(f"{name}: {len(browsers.submissions):,} submissions, {rate:.0f} a second, {browsers.errors.total()} errors.")
    print(f"  Half within {median:.1f} s, and 95% within {slow:.1f} s.")
    return rate, results


@contextmanager
def _keeping_workers_busy() -> Iterator[None]:
    """Run one full comparison after another until the block ends."""
    block_ended = Event()

    def start_again_when_finished(run: Run) -> None:
        while not block_ended.wait(1):
            if not lab.now(run).is_active:
                run = lab.start_comparison(full=True)
        runs.cancel(run)

    first_run = lab.start_comparison(full=True)
    until(lambda: first_run.jobs.filter(progress__gt=0).count() >= 2)
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(start_again_when_finished, first_run)
        try:
            yield
        finally:
            block_ended.set()
    watching.result()


def _start_otree(stack: Stack) -> str:
    """In its production mode, on the same Postgres. Its session is made beforehand, as oTree requires."""
    otree = Path(os.environ["OTREE"]).absolute()
    address = f"127.0.0.1:{free_port()}"
    connection.cursor().execute("CREATE DATABASE otree")
    environment = {
        "PATH": f"{otree.parent}:{os.environ['PATH']}",
        "OTREE_PRODUCTION": "1",
        "DATABASE_URL": os.environ["DATABASE_URL"].replace("postgres:", "postgresql:").removesuffix("postgres")
        + "otree",
    }
    folder = shutil.copytree(Path(__file__).with_name("otree"), stack.folder / "otree")
    (folder / "_static").mkdir()
    subprocess.run([otree, "resetdb", "--noinput"], cwd=folder, env=environment, check=True, capture_output=True)
    stack.start("otree", [otree, "prodserver", address], cwd=folder, env=environment)
    until(lambda: answers(f"http://{address}/demo"))
    session = {"session_config_name": "household", "num_participants": PEOPLE}
    created = httpx.post(f"http://{address}/api/sessions", json=session, timeout=300, trust_env=False)
    return str(created.json()["session_wide_url"])


def _take_part_in_otree(browsers: Browsers, url: str, chance: Random) -> None:
    browsers.arrive(url)
    url, text = browsers.fetch(url, None)
    while (page := html.fromstring(text)).xpath("//button[contains(@class, 'otree-btn-next')]"):
        assert not page.xpath("//*[contains(@class, 'otree-form-errors')]")
        names = set(page.xpath("//input[@type='radio']/@name"))
        fields = {name: [chance.choice(page.xpath("//input[@name=$name]/@value", name=name))] for name in names}
        url, text = browsers.fetch(url, fields)
