"""gunicorn's settings, for `gunicorn -c python:webapp.hosting.gunicorn`.

The environment variable WEB_CONCURRENCY sets the number of processes.
"""

import gc
import os

from django.urls import get_resolver

from webapp.hosting.logs import LOGGING

wsgi_app = "webapp.wsgi"
# An unsafe setting then stops the start, and the processes share the code's memory.
preload_app = True
workers = int(os.environ.get("WEB_CONCURRENCY", 2))
worker_class = "webapp.hosting.gunicorn_worker.WaitressWorker"
# Threads let one request work while another waits for the database. An export gets a spare one besides.
threads = 4
# The kernel then spreads the proxy's lasting connections over the processes.
reuse_port = True
logconfig_dict = LOGGING
control_socket_disable = True


def when_ready(server: object) -> None:
    """Load the views before the processes fork, and keep the garbage collector away from all that is loaded.

    Each full collection would otherwise walk through it, which holds up every request and copies the shared memory.
    """
    get_resolver().url_patterns  # noqa: B018 - This imports the views.
    gc.collect()
    gc.freeze()
