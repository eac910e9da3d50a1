"""The web server's threads and event loop, around a small application on loopback."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from waitress import wasyncore

from benchmarks.hosting.stack import until
from webapp.common.spare_threads import MAX_SPARE_THREADS, SpareThreads
from webapp.hosting import web_server

LARGE_BLOCK = b"x" * 2**20


class Site:
    """Has one usual thread."""

    def __init__(self, spare_threads):
        self.spare_threads = spare_threads
        self.waiting = []
        self.release = threading.Event()
        self.channels = {}
        self.is_stopped = False
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.server = web_server.create_web_server(self.respond, [listener], 1, self.channels)

    def respond(self, environ, start_response):
        start_response("200 OK", [])
        if environ["PATH_INFO"] == "/slow":
            with self.spare_threads.borrow() as has_spare:
                self.waiting.append(has_spare)
                self.release.wait(20)
        return [LARGE_BLOCK] * 40 if environ["PATH_INFO"] == "/large" else [b"ok"]

    def run(self):
        while not self.is_stopped:
            # Longer than a client waits, so that a loop which nobody wakes fails the test.
            wasyncore.loop(timeout=30, use_poll=True, map=self.channels, count=1)

    def get(self, path):
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=20).content


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(web_server, "SPARE_THREADS", SpareThreads())
    site = Site(web_server.SPARE_THREADS)
    loop = threading.Thread(target=site.run)
    loop.start()
    yield site
    site.release.set()
    site.is_stopped = True
    site.server.pull_trigger()
    loop.join()
    site.server.task_dispatcher.shutdown()
    wasyncore.close_all(site.channels)


def test_slow_requests_leave_the_usual_thread_free(server):
    with ThreadPoolExecutor(MAX_SPARE_THREADS) as pool:
        replies = pool.map(server.get, ["/slow"] * MAX_SPARE_THREADS)
        until(lambda: len(server.waiting) == MAX_SPARE_THREADS, 15)
        assert server.get("/") == b"ok"
        with server.spare_threads.borrow() as has_spare:
            assert not has_spare
        server.release.set()
        assert set(replies) == {b"ok"}
    server.get("/slow")
    assert all(server.waiting)
    assert len(server.server.task_dispatcher.threads) == 1 + MAX_SPARE_THREADS


def test_a_reply_larger_than_all_buffers_arrives_whole(server):
    assert len(server.get("/large")) == 40 * len(LARGE_BLOCK)


def test_the_loop_leaves_a_connection_alone_while_a_thread_sends_on_it(server, monkeypatch):
    def watch_and_send(connection, data, do_close):
        seen.append((connection.total_outbufs_len > 0, connection.writable()))
        return send(connection, data, do_close)

    seen = []
    send = wasyncore.dispatcher.send
    monkeypatch.setattr(wasyncore.dispatcher, "send", watch_and_send)
    assert server.get("/") == b"ok"
    assert set(seen) == {(True, False)}
