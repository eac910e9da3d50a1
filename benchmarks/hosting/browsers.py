"""Simulated participants' browsers, which keep their connections and send each page as soon as they have it."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from random import Random
from typing import TypeVar
from urllib.parse import urlencode, urljoin, urlsplit

from benchmarks.hosting.lab import HOUSEHOLD
from benchmarks.hosting.stack import Stack
from surveys.models import Study
from surveys.participation.bots import Bot, Fields

T = TypeVar("T")

PATIENCE = 120


class ErrorPage(Exception):
    """The server answered with this status."""


class Browser:
    """One person's connection and cookies, for one site.

    It shares the processors with the servers, so it uses `http.client`, which takes a third of httpx's time.
    """

    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        self.cookies: dict[str, str] = {}

    def open(self, url: str, fields: Fields | None) -> tuple[str, str]:
        """Get an address or post to it, and follow the redirects. Return where they led, and the page there."""
        headers = {"X-Forwarded-Proto": "https"}
        if self.cookies:
            headers["Cookie"] = "; ".join(self.cookies.values())
        address = urlsplit(url)
        target = f"{address.path}?{address.query}".removesuffix("?")
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            self.connection.request("POST", target, urlencode(fields, doseq=True).encode(), headers)
        else:
            self.connection.request("GET", target, headers=headers)
        reply = self.connection.getresponse()
        page = reply.read().decode()
        if reply.status >= HTTPStatus.BAD_REQUEST:
            raise ErrorPage(reply.status)
        for header in reply.headers.get_all("Set-Cookie", []):
            name_and_value = header.partition(";")[0]
            self.cookies[name_and_value.partition("=")[0]] = name_and_value
        if location := reply.headers["Location"]:
            return self.open(urljoin(url, location), None)
        return url, page


@dataclass
class Browsers:
    submissions: list[float] = field(default_factory=list)  # Seconds from sending a page to having the next.
    errors: Counter[str] = field(default_factory=Counter)

    _of_thread: threading.local = field(default_factory=threading.local)

    def arrive(self, url: str) -> None:
        """Give this thread's next person a browser of their own."""
        self._of_thread.browser = Browser(url)

    def fetch(self, url: str, fields: Fields | None) -> tuple[str, str]:
        """Like a person, it sends the same again until that works."""
        browser: Browser = self._of_thread.browser
        began = time.monotonic()
        while time.monotonic() < began + PATIENCE:
            try:
                reply = browser.open(url, fields)
            except ErrorPage as error:
                self.errors[str(error)] += 1
            except (OSError, HTTPException):
                self.errors["no answer"] += 1
                # The next request then connects again.
                browser.connection.close()
            else:
                if fields:
                    self.submissions.append(time.monotonic() - began)
                return reply
            time.sleep(1)
        raise TimeoutError(f"No page in {PATIENCE} s: {self.errors}")

    def take_part(self, stack: Stack, study: Study, number: int) -> Bot:
        bot = Bot(HOUSEHOLD, self.fetch, Random(number))
        url = f"http://{stack.web}/s/{study.key}/?workerId=W{number}"
        self.arrive(url)
        bot.take_part(url)
        return bot


def at_once(count: int, work: Callable[[int], T]) -> list[T]:
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))
