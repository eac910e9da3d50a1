"""Measure one case in this process, and print its seconds and megabytes as JSON."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django
import psutil
from django.core.management import call_command

Action = Callable[[], object]
Case = Callable[[int, Path], Action]

CASE_MODULES = ["commands", "library", "uploads", "studies", "visitors"]
# It is run once beforehand, so that no timed case waits for numba.
COMPILING_CASE = "Python: learn agglomerative"
SAMPLE_SECONDS = 0.1


def start_django(folder: Path) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    os.environ["PRIVET_DATA_DIR"] = str(folder / "data")
    django.setup()


def collect_cases() -> dict[str, Case]:
    cases: dict[str, Case] = {}
    for name in CASE_MODULES:
        cases |= import_module(f"benchmarks.interfaces.{name}").CASES
    return cases


def measure(action: Action) -> dict[str, float]:
    """Time the action, and find the most memory that it held."""
    # Memory is summed over the processes that the action starts. If it starts none, it is this process's.
    samples_of_children = [0]
    own_samples = []
    finished = threading.Event()

    def take_samples() -> None:
        while not finished.wait(SAMPLE_SECONDS):
            samples_of_children.append(_sum_memory_of_children())
            own_samples.append(psutil.Process().memory_info().rss)

    sampler = threading.Thread(target=take_samples, daemon=True)
    sampler.start()
    start_time = time.perf_counter()
    action()
    seconds = time.perf_counter() - start_time
    finished.set()
    sampler.join()
    own_samples.append(psutil.Process().memory_info().rss)
    peak_bytes = max(samples_of_children) or max(own_samples)
    return {"seconds": seconds, "megabytes": peak_bytes / 2**20}


def _sum_memory_of_children() -> int:
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total


def main(name: str, scale: int, folder: Path) -> None:
    # Commands must start as they do for a user, without what loading Privet here adds to the environment.
    os.environ["USERS_ENVIRONMENT"] = json.dumps(dict(os.environ))
    start_django(folder)
    call_command("migrate", verbosity=0)
    action = collect_cases()[name](scale, folder)
    print(json.dumps(measure(action)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
