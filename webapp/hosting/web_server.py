"""Set up waitress, the web server that both `privet serve` and gunicorn's processes run.

It reads a whole request before a thread takes it, and buffers the reply. So an idle connection, a slow upload or a
slow download holds no thread, and a chunked body arrives with its length.
"""

import resource
import socket
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from waitress import create_server
from waitress.server import BaseWSGIServer

from recommender.data.importing.formats.limits import MAX_BYTES
from webapp.common.spare_threads import SPARE_THREADS
from webapp.hosting.memory_bodies import UploadChannel

MAX_CONNECTIONS = 4000
# Its socket, and a temporary file for a large request or reply.
FILES_PER_CONNECTION = 2
# Longer than a proxy's (two minutes in Caddy), so that the proxy never sends on a connection that is being closed.
IDLE_SECONDS = 180
# How many connections may wait to be accepted.
LISTEN_BACKLOG = 2048
BYTES_PER_READ = 2**16


class Connection(UploadChannel):
    """Lets the event loop sleep while a thread sends its reply.

    The loop would otherwise see unsent bytes, fail to get their lock, and try again at once, taking turns with that
    very thread. A thread wakes the loop if anything is left to send.
    """

    is_sending = False

    def send(self, data: bytes, do_close: bool = True) -> int:
        self.is_sending = True
        try:
            sent: int = super().send(data, do_close)
        finally:
            self.is_sending = False
        return sent

    def writable(self) -> bool:
        return not self.is_sending and bool(super().writable())


def create_web_server(
    application: Any, listeners: Sequence[socket.socket], threads: int, channels: dict[int, Any]
) -> Any:
    """Create a server on the listening sockets. It fills `channels` with whatever it watches, by file descriptor."""
    open_files = _raise_open_file_limit(MAX_CONNECTIONS * FILES_PER_CONNECTION)
    # Where the system allows fewer files, a quarter of them stays free for temporary files and the database.
    connection_limit = min(MAX_CONNECTIONS, open_files * 3 // 4)
    server = create_server(
        application,
        map=channels,
        sockets=list(listeners),
        threads=threads,
        connection_limit=connection_limit,
        # select() cannot watch more than 1,024 descriptors.
        asyncore_use_poll=True,
        backlog=LISTEN_BACKLOG,
        channel_timeout=IDLE_SECONDS,
        recv_bytes=BYTES_PER_READ,
        # The room above the largest file is for the rest of its form, and for a clear message just past it.
        max_request_body_size=2 * MAX_BYTES,
        clear_untrusted_proxy_headers=not settings.BEHIND_PROXY,
    )
    for watched in channels.values():
        if isinstance(watched, BaseWSGIServer):
            watched.channel_class = Connection
    SPARE_THREADS.grow_pool = lambda spare_count: server.task_dispatcher.set_thread_count(threads + spare_count)
    return server


def _raise_open_file_limit(wanted: int) -> int:
    """Raise this process's limit, which often starts at 1,024 or less. Returns how many of those wanted it may open."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard_limit != resource.RLIM_INFINITY:
        wanted = min(wanted, hard_limit)
    if soft_limit != resource.RLIM_INFINITY and soft_limit < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))
    return wanted
