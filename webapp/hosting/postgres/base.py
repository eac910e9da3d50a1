"""Django's backend for Postgres, with a cheaper health check.

Django pings the server before each request's first query, which doubles the round trips of a decision.
"""

import select
import time

from django.db.backends.postgresql import base

# A server that stops says so on the connection. Only one that vanishes is missed, and for no longer than this.
SECONDS_BETWEEN_PINGS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    next_ping = 0.0

    def is_usable(self) -> bool:
        if time.monotonic() < self.next_ping and self._is_quiet():
            return True
        self.next_ping = time.monotonic() + SECONDS_BETWEEN_PINGS
        return super().is_usable()

    def _is_quiet(self) -> bool:
        """Tell whether the connection is open, with no error so far and no message from the server waiting."""
        if self.connection is None or self.connection.closed or self.errors_occurred:
            return False
        poller = select.poll()
        poller.register(self.connection.fileno(), select.POLLIN)
        return not poller.poll(0)
