"""A client of Home Assistant's WebSocket API. Its replies can hold secrets, so none is logged or put into an error."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import quote, urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from recommender.base.language import gettext as _
from smarthome.configuration.written_values import as_mapping

Json = dict[str, Any]

TIMEOUT_SECONDS = 15
MAX_MESSAGE_BYTES = 128 * 2**20
MAX_ERROR_CODE_LENGTH = 40


class Unreachable(Exception):
    """Home Assistant does not answer, or does not accept the token."""


class Refused(Exception):
    """Home Assistant answered with an error."""


class Connection:
    """A socket that is signed in. It sends one request at a time, and is for one thread."""

    def __init__(self, socket: ClientConnection, url: str, token: str) -> None:
        self.socket = socket
        self._url = url
        self._token = token
        self._last_request_id = 0
        self._queued_events = deque[Json]()

    def ask(self, kind: str, **fields: object) -> Any:
        """Send a request of this type, and return its result. Raises Refused or Unreachable."""
        self._last_request_id += 1
        request = {"id": self._last_request_id, "type": kind, **fields}
        with _translate_network_errors():
            self.socket.send(json.dumps(request))
            reply = self._wait_for_reply(self._last_request_id)
        if not reply["success"]:
            code = str(reply["error"]["code"])[:MAX_ERROR_CODE_LENGTH]
            raise Refused(_("Home Assistant refused it (%(code)s).") % {"code": code})
        return reply["result"]

    def ask_if_offered(self, kind: str, **fields: object) -> Any:
        """Ask for what needs an integration that a home may not have. A refusal gives an empty mapping."""
        try:
            return self.ask(kind, **fields) or {}
        except Refused:
            return {}

    def subscribe(self, kind: str, **fields: object) -> int:
        """Begin a subscription, whose events then come from `next_event`. Return its id."""
        self.ask(kind, **fields)
        return self._last_request_id

    def call(self, service: str, entity: str) -> None:
        """Call a service, such as `lock.lock`, on one entity."""
        domain, name = service.split(".")
        self.ask("call_service", domain=domain, service=name, target={"entity_id": entity})

    def states(self) -> dict[str, Json]:
        """Fetch every entity's state and attributes."""
        return {state["entity_id"]: state for state in self.ask("get_states")}

    def next_event(self, seconds: float) -> Json | None:
        """Return the next event of any subscription, or None if none comes in time."""
        if self._queued_events:
            return self._queued_events.popleft()
        with _translate_network_errors():
            try:
                message = _receive(self.socket, seconds)
            except TimeoutError:
                return None
        return message.get("event")

    def drop_queued_events(self) -> None:
        self._queued_events.clear()

    def camera_is_on(self, entity: str) -> bool:
        """Find out whether an idle camera is on, which its state does not say.

        One that is off refuses to give a picture. Only the reply's status is read, and never the picture.
        """
        with self._get(f"/api/camera_proxy/{entity}") as reply:
            return reply.status != HTTPStatus.SERVICE_UNAVAILABLE

    def fetch_json(self, path: str) -> Json:
        """Fetch a mapping that only the REST API has. A refusal gives an empty one."""
        with self._get(path) as reply:
            return as_mapping(json.loads(reply.read(MAX_MESSAGE_BYTES))) if reply.status == HTTPStatus.OK else {}

    @contextmanager
    def _get(self, path: str) -> Iterator[HTTPResponse]:
        address = urlsplit(self._url)
        # Unlike urllib, http.client uses no proxy and follows no redirect, so no other host sees the token.
        connection_class = HTTPSConnection if address.scheme == "https" else HTTPConnection
        quoted_path = quote(f"{address.path}{path}", safe="/%")
        with _translate_network_errors(), closing(connection_class(address.netloc, timeout=TIMEOUT_SECONDS)) as http:
            http.request("GET", quoted_path, headers={"Authorization": f"Bearer {self._token}"})
            with http.getresponse() as reply:
                yield reply

    def _wait_for_reply(self, request_id: int) -> Json:
        """Events that arrive meanwhile are queued for `next_event`, and late replies to earlier requests dropped."""
        while True:
            message = _receive(self.socket, TIMEOUT_SECONDS)
            if message["type"] == "event":
                self._queued_events.append(message["event"])
            elif message["id"] == request_id:
                return message


@contextmanager
def open_connection(url: str, token: str) -> Iterator[Connection]:
    """Connect to the Home Assistant at an http or https address, and sign in. Raises Unreachable."""
    socket_url = f"ws{url.removeprefix('http')}/api/websocket"
    with _translate_network_errors():
        socket = connect(socket_url, proxy=None, max_size=MAX_MESSAGE_BYTES, close_timeout=1)
    with socket:
        with _translate_network_errors():
            _sign_in(socket, token)
        yield Connection(socket, url, token)


def _sign_in(socket: ClientConnection, token: str) -> None:
    socket.recv(TIMEOUT_SECONDS)  # Home Assistant speaks first, to ask for the token.
    socket.send(json.dumps({"type": "auth", "access_token": token}))
    reply = _receive(socket, TIMEOUT_SECONDS)
    if reply["type"] != "auth_ok":
        raise Unreachable(_("Home Assistant does not accept the token in PRIVET_HA_TOKEN."))


def _receive(socket: ClientConnection, seconds: float) -> Json:
    message: Json = json.loads(socket.recv(seconds))
    return message


@contextmanager
def _translate_network_errors() -> Iterator[None]:
    """Raise Unreachable in place of a network error. Only its type is named, since its text may quote a reply."""
    try:
        yield
    except (OSError, WebSocketException, HTTPException, json.JSONDecodeError) as error:
        raise Unreachable(_("Home Assistant does not answer (%(cause)s).") % {"cause": type(error).__name__}) from None
