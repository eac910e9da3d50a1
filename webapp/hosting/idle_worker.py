"""End a worker of `privet serve` that has nothing to do, since only that gives back the memory of its libraries."""

import os
import threading
import time

from celery import signals

IDLE_SECONDS = 60
CHECK_SECONDS = 1


class IdleWatch:
    """Ends this process a while after its last task."""

    def __init__(self) -> None:
        self._idle_since = time.monotonic()
        # It is held during each task, so that the process never ends in the middle of one.
        self._working = threading.Lock()

    def start(self) -> None:
        signals.task_prerun.connect(self._begin_task, weak=False)
        signals.task_postrun.connect(self._end_task, weak=False)
        threading.Thread(target=self._exit_when_idle, daemon=True).start()

    def _begin_task(self, **_details: object) -> None:
        self._working.acquire()

    def _end_task(self, **_details: object) -> None:
        self._idle_since = time.monotonic()
        self._working.release()

    def _exit_when_idle(self) -> None:
        while True:
            time.sleep(CHECK_SECONDS)
            with self._working:
                if time.monotonic() - self._idle_since > IDLE_SECONDS:
                    os._exit(0)
