"""A gunicorn process that serves with waitress. gunicorn's own threads would wait for each slow upload."""

import os
import time
from typing import Any

from gunicorn.workers.base import Worker
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer

from webapp.hosting.web_server import web_server


class WaitressWorker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        self.channels: dict[int, Any] = {}
        web_server(self.wsgi, [listener.sock for listener in self.sockets], self.cfg.threads, self.channels)
        self.next_heartbeat = 0.0
        while self.alive:
            self._serve_a_moment()
        self._finish_open_requests()

    def _serve_a_moment(self) -> None:
        wasyncore.loop(timeout=1, use_poll=True, map=self.channels, count=1)
        if time.monotonic() > self.next_heartbeat:
            self.next_heartbeat = time.monotonic() + 1
            self.notify()
            if os.getppid() != self.ppid:
                self.alive = False

    def _finish_open_requests(self) -> None:
        for channel in list(self.channels.values()):
            if isinstance(channel, BaseWSGIServer):
                # Only the listening socket. The server's own close would also stop its threads' signals.
                wasyncore.dispatcher.close(channel)
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while self._close_idle_connections() and time.monotonic() < deadline:
            self._serve_a_moment()

    def _close_idle_connections(self) -> int:
        """Returns how many are still receiving, working or sending."""
        busy = 0
        for channel in list(self.channels.values()):
            if not isinstance(channel, HTTPChannel):
                continue
            if channel.request or channel.requests or channel.total_outbufs_len:
                busy += 1
            else:
                channel.handle_close()
        return busy
