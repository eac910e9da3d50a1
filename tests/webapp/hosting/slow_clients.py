"""Connections that stay open and send little."""

import resource
import socket
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from tests.webapp.people import SCENARIO


@contextmanager
def held_open(url, count, sent=b"", tls=None):
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count + 500), ceiling))
    address = urlsplit(url)
    with ExitStack() as stack:
        connections = []
        for _ in range(count):
            connection = socket.create_connection(("127.0.0.1", address.port), timeout=30)
            if tls:
                connection = tls.wrap_socket(connection, server_hostname=address.hostname)
            stack.enter_context(connection).sendall(sent)
            connections.append(connection)
        yield connections


def half_an_upload(url, body=b'{"domain": "household", "profile": null}'):
    """What is sent first, and the rest."""
    head = f"POST /api/v1/preferences/ HTTP/1.1\r\nHost: {urlsplit(url).netloc}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body[:10], body[10:]


def chunked_decision(client):
    created = client.post("/api/v1/preferences/", json={"domain": "household", "profile": "no-tracking"}).json()
    pieces = [b'{"scenario": ', str(SCENARIO).replace("'", '"').encode(), b"}"]
    reply = client.post(
        "/api/v1/decisions/", content=iter(pieces), headers={"Authorization": f"Bearer {created['token']}"}
    )
    assert reply.request.headers["Transfer-Encoding"] == "chunked"
    return reply.json()["decision"]
