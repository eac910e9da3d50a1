"""For a proxy or a monitor. Pages need only the database, so a missing queue is reported and stops nothing."""

import threading

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from webapp.celery import app


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    is_up = _database_answers()
    return JsonResponse({"status": "ok" if is_up else "the database does not answer"}, status=200 if is_up else 503)


@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    parts = {"database": (is_up := _database_answers()), "migrated": is_up and _is_migrated()}
    return JsonResponse(parts | {"queue": queue_probe.answers()}, status=200 if all(parts.values()) else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    return True


def _is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


class QueueProbe:
    """Only one thread at a time waits for the queue. The others give its last answer."""

    def __init__(self) -> None:
        self._asking = threading.Lock()
        self._answered = False

    def answers(self) -> bool:
        if self._asking.acquire(blocking=False):
            try:
                self._answered = _can_connect_to_queue()
            finally:
                self._asking.release()
        return self._answered


def _can_connect_to_queue() -> bool:
    with app.connection_for_write() as queue:
        try:
            queue.ensure_connection(max_retries=0, reraise_as_library_errors=False)
        except queue.connection_errors:
            return False
    return True


queue_probe = QueueProbe()
