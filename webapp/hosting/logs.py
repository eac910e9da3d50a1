"""Logs say what failed and where in the code, and never for whom."""

import logging
import os
import re
import traceback
from typing import Any

# A token, a reset link, or a query, which can hold a panel id or an interview's answers.
PRIVATE = re.compile(r"[0-9a-f]{40}|(?<=/reset/)\S+|(?<=\S\?)\S+")
# They speak of servers, not of what was sent to them.
PLAIN_ERRORS = ("ImproperlyConfigured", "ConnectionRefusedError", "DisallowedHost", "SMTPAuthenticationError")
SQLITE_STORAGE_ERRORS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY")
POSTGRES_STORAGE_ERRORS = {
    "25006": "the database is read-only",
    "53100": "the database's disk is full",
    "53200": "the database is out of memory",
    "53300": "the database has too many connections",
}


class Discreet(logging.Formatter):
    """An exception's text can quote an answer, so only its type and its frames are written."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_headline(record, error)}"]
        while error:
            lines += ["Traceback:", *(frame.rstrip() for frame in traceback.format_tb(error.__traceback__))]
            lines.append(f"{type(error).__name__}: {_cause(error)}")
            error = error.__cause__
        return PRIVATE.sub("…", "\n".join(lines))


def _cause(error: BaseException) -> str:
    if type(error).__name__ in PLAIN_ERRORS or str(error).startswith("connection to server"):
        return str(error)
    if getattr(error, "sqlite_errorname", "").startswith(SQLITE_STORAGE_ERRORS):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno)
    if meaning := POSTGRES_STORAGE_ERRORS.get(getattr(error, "pgcode", "")):
        return meaning
    return "(text withheld)"


def _headline(record: logging.LogRecord, error: BaseException | None) -> str:
    if request := getattr(record, "request", None):
        route = getattr(getattr(request, "resolver_match", None), "route", "…")
        return f"{getattr(record, 'status_code', 500)} at /{route}"
    # The message's arguments often repeat the exception's text.
    return str(record.msg).partition("\n")[0] if error else record.getMessage()


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": Discreet}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are not logged, and gunicorn's lines go through the same formatter.
    "loggers": {
        **{name: {"level": "ERROR"} for name in ("django", "waitress.queue", "gunicorn.access")},
        "gunicorn.error": {"level": "ERROR", "propagate": True},
    },
}
