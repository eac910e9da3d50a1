"""Keep a write that can be done without from holding a request up."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Long enough for many ordinary writes to go first, and short enough for a device that waits for its decision.
BRIEF_WAIT_MILLISECONDS = 500


@contextmanager
def wait_briefly_for_locks() -> Iterator[None]:
    """Make a query inside the block raise DatabaseError soon, if somebody else holds a lock that it needs."""
    if connection.vendor == "sqlite":
        usual_seconds = connection.settings_dict["OPTIONS"]["timeout"]
        shorten = f"PRAGMA busy_timeout = {BRIEF_WAIT_MILLISECONDS}"
        restore = f"PRAGMA busy_timeout = {usual_seconds * 1000}"
    else:
        shorten = f"SET lock_timeout = {BRIEF_WAIT_MILLISECONDS}"
        restore = "RESET lock_timeout"
    with connection.cursor() as cursor:
        cursor.execute(shorten)
        try:
            yield
        finally:
            cursor.execute(restore)
