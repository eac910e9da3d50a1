"""Keep the body of a home's upload in memory, where waitress would write a large one to a temporary file."""

from http import HTTPStatus
from io import BytesIO
from typing import Any
from weakref import WeakSet

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error

from webapp.homes.upload_limits import MAX_REQUEST_BYTES, UPLOAD_PATHS

# For all the large uploads that are on their way into one process.
MAX_HELD_BYTES = 8 * MAX_REQUEST_BYTES


class NoRoom(Error):  # type: ignore[misc]
    code = HTTPStatus.SERVICE_UNAVAILABLE.value
    reason = HTTPStatus.SERVICE_UNAVAILABLE.phrase


class MemoryBody:
    """Takes the place of waitress's buffer. Of a body past the limit only the length is kept, for Django to refuse."""

    def __init__(self) -> None:
        self._content = BytesIO()
        self._length = 0
        self.held_bytes = 0

    def __len__(self) -> int:
        return self._length

    def append(self, data: bytes) -> None:
        self._length += len(data)
        if self._length <= MAX_REQUEST_BYTES:
            self.held_bytes += self._content.write(data)
        else:
            self.close()

    def getfile(self) -> BytesIO:
        self._content.seek(0)
        return self._content

    def close(self) -> None:
        self._content = BytesIO()
        self.held_bytes = 0


class UploadParser(HTTPRequestParser):  # type: ignore[misc]
    large_bodies: WeakSet[MemoryBody] = WeakSet()
    _body: MemoryBody | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        receiver: Any = self.body_rcv
        if receiver is not None and f"/{self.path.strip('/')}/" in UPLOAD_PATHS:
            self._body = MemoryBody()
            receiver.buf = self._body

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        # What waitress would keep in memory anyway is never refused.
        if self._body is not None and self._body.held_bytes > self.adj.inbuf_overflow:
            self.large_bodies.add(self._body)
            if sum(body.held_bytes for body in self.large_bodies) > MAX_HELD_BYTES:
                self._body.close()
                self.error = NoRoom("Privet is receiving other homes just now. Send yours again in a minute.")
                self.completed = True
        return consumed


class UploadChannel(HTTPChannel):  # type: ignore[misc]
    parser_class = UploadParser

    def handle_close(self) -> None:
        # An upload that is broken off gives its room back at once.
        if self.request is not None:
            self.request.close()
        super().handle_close()
