"""Keep the background of `privet serve` running: its workers, the scheduler and the listener.

An idle Privet should be small. So the scheduler and the listener, which mostly wait, are threads of the web process,
and a worker is started only when there is a job for it. It leaves again by itself: see `idle_worker`.
"""

import logging
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from django.db import DatabaseError, connection

from webapp.hosting.child import Role, start_child
from webapp.jobs import queueing

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1
RESTART_SECONDS = 2

Worker: TypeAlias = "subprocess.Popen[bytes]"


@contextmanager
def supervise_workers(most_workers: int) -> Iterator[None]:
    """Keep a worker for each unfinished job while the block lasts, up to `most_workers`."""
    workers: list[Worker] = []
    stopping = threading.Event()
    watcher = threading.Thread(target=_keep_enough_workers, args=(workers, most_workers, stopping), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        # The watcher stops first, or it would start the killed workers again.
        stopping.set()
        queueing.jobs_sent.set()
        watcher.join()
        # Nothing is lost by this: unfinished work is queued again when its lease ends.
        for worker in workers:
            worker.kill()
            worker.wait()


def keep_running_in_thread(name: str, run: Callable[[], None]) -> None:
    """Call a function that never returns in a thread, and call it again whenever it fails."""

    def run_for_ever() -> None:
        while True:
            try:
                run()
            except Exception:
                logger.exception(f"The {name} stopped. Starting it again.")
            connection.close()
            time.sleep(RESTART_SECONDS)

    threading.Thread(target=run_for_ever, name=name, daemon=True).start()


def _keep_enough_workers(workers: list[Worker], most_workers: int, stopping: threading.Event) -> None:
    while not stopping.is_set():
        queueing.jobs_sent.clear()
        has_crashed = _remove_stopped(workers)
        # A worker that cannot start must not be tried as fast as possible.
        if has_crashed and stopping.wait(RESTART_SECONDS):
            return
        wanted = min(_count_jobs(), most_workers)
        while len(workers) < wanted:
            workers.append(start_child(Role.WORKER))
        # A job from this process ends the wait at once. One from elsewhere is found by the next check.
        queueing.jobs_sent.wait(CHECK_SECONDS)


def _remove_stopped(workers: list[Worker]) -> bool:
    """Take the workers that have ended off the list, and return whether any did so against its will."""
    has_crashed = False
    for worker in list(workers):
        exit_status = worker.poll()
        if exit_status is None:
            continue
        workers.remove(worker)
        if exit_status != 0:
            logger.warning("A worker stopped with status %s.", exit_status)
            has_crashed = True
    return has_crashed


def _count_jobs() -> int:
    try:
        return queueing.count_unfinished()
    except DatabaseError:
        connection.close()  # The next check connects again.
        return 0
