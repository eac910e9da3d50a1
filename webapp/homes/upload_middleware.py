"""Keep a home's uploads in memory and within their limits, and read only a few at a time.

A zip may hold secrets, so nothing of it may reach a disk or a queue. It is therefore read in the request. The web
server's part of this is in `webapp.hosting.memory_bodies`.
"""

from http import HTTPStatus
from threading import BoundedSemaphore, Lock
from typing import Any

from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from webapp.common.error_pages import render_try_later
from webapp.common.middleware import Handler
from webapp.homes.upload_limits import MAX_FILES_CHOSEN, MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES, MEGABYTE, UPLOAD_PATHS

# In each process, one is read while another waits. The other threads stay free for everybody else.
MAX_UPLOADS_AT_ONCE = 2
RETRY_SECONDS = 3


class AlwaysInMemoryHandler(MemoryFileUploadHandler):
    def handle_raw_input(self, *arguments: Any, **options: Any) -> None:
        self.activated = True


class HomeUploadMiddleware:
    """List it before any middleware that reads `request.POST`, since that would write large files to a disk."""

    places = BoundedSemaphore(MAX_UPLOADS_AT_ONCE)
    turn = Lock()

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.path_info not in UPLOAD_PATHS:
            return self._get_response(request)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > MAX_REQUEST_BYTES:
            return _refuse_too_much(request)
        if not self.places.acquire(blocking=False):
            message = _("Privet is reading other homes just now. Nothing has changed.")
            return render_try_later(request, message, retry_seconds=RETRY_SECONDS)
        try:
            with self.turn:
                return self._read_in_memory(request)
        finally:
            self.places.release()

    def _read_in_memory(self, request: HttpRequest) -> HttpResponse:
        request.upload_handlers = [AlwaysInMemoryHandler(request)]
        try:
            request.FILES  # noqa: B018 - This parses the form.
        except TooManyFilesSent:
            return _refuse_too_much(request)
        return self._get_response(request)


def describe_limits() -> str:
    message = _("Privet takes up to %(megabytes)d MB at once: one zip, or up to %(count)d files.")
    return message % {"megabytes": MAX_UPLOAD_BYTES // MEGABYTE, "count": MAX_FILES_CHOSEN}


def _refuse_too_much(request: HttpRequest) -> HttpResponse:
    context = {"limits": describe_limits()}
    return render(request, "homes/too_much.html", context, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
