"""A worker leaves when it is idle, and never during a task."""

import subprocess
import sys

WORK_THEN_WAIT = """
import time
from celery import signals
from webapp.hosting import idle_worker
idle_worker.IDLE_SECONDS = 0.3
idle_worker.CHECK_SECONDS = 0.01
idle_worker.IdleWatch().start()
signals.task_prerun.send(None)
time.sleep(0.6)
print("finished", flush=True)
signals.task_postrun.send(None)
time.sleep(60)
print("still here")
"""


def test_it_leaves_only_after_a_task_that_outlasts_its_patience():
    assert subprocess.check_output([sys.executable, "-c", WORK_THEN_WAIT], text=True) == "finished\n"
