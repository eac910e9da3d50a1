"""A throwaway Home Assistant in a process of its own. It is spoken to through pipes, and has no address at all."""

import json
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from recommender.base.documents import Document
from recommender.base.errors import InputError
from smarthome.configuration.written_values import Raw

PROGRAM = Path(__file__).with_name("inside")
SECONDS_FOR_AN_ANSWER = 300


class Deed(Document):
    """A service that an automation called, or a command that reached a device and the state that it asked for."""

    automation: str  # Its alias.
    service: str = ""
    entity: str = ""
    state: str = ""


class Reading(Document):
    """Home Assistant at the end of a step's minute."""

    states: dict[str, str]
    deeds: tuple[Deed, ...]  # Since the step before.


class Recording(Document):
    first_states: dict[str, str]
    readings: tuple[Reading, ...]
    refused: tuple[str, ...]  # The automations and scripts that Home Assistant found invalid.
    complaints: tuple[str, ...]  # The errors that it logged.
    is_endless: bool  # Automations set each other off until they were stopped.


class HomeAssistantProcess:
    """Each play has a new Home Assistant, with nothing left of the one before."""

    def __init__(self, process: "subprocess.Popen[str]", log: Path) -> None:
        self._process = process
        self._log = log
        self.version = ""

    def greet(self, python: Path) -> None:
        try:
            self.version = str(self._read_answer()["version"])
        except InputError as error:
            raise InputError(f"{python} is not a Python that has Home Assistant 2026.12. {error}") from None

    def play(self, request: Raw) -> Recording:
        requests = cast(IO[str], self._process.stdin)
        with suppress(BrokenPipeError):  # Reading the answer says why.
            requests.write(json.dumps(request) + "\n")
            requests.flush()
        return Recording.read(self._read_answer())

    def _read_answer(self) -> Raw:
        watchdog = threading.Timer(SECONDS_FOR_AN_ANSWER, self._process.kill)
        watchdog.start()
        try:
            return dict(json.loads(cast(IO[str], self._process.stdout).readline()))
        except (ValueError, TypeError):
            if not watchdog.is_alive():
                raise InputError(f"Home Assistant took more than {SECONDS_FOR_AN_ANSWER} seconds.") from None
            last_lines = self._log.read_text(errors="replace").strip().splitlines()[-1:]
            raise InputError(" ".join(["It ended without an answer.", *last_lines])) from None
        finally:
            watchdog.cancel()


@contextmanager
def start_home_assistant(python: Path) -> Iterator[HomeAssistantProcess]:
    """Start Home Assistant under its own Python, in a temporary folder and without this process's environment."""
    with tempfile.TemporaryDirectory(prefix="privet-play-") as folder:
        log = Path(folder, "log")
        with log.open("w") as errors:
            try:
                process = subprocess.Popen(
                    [python.absolute(), "-I", "-B", PROGRAM],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    cwd=folder,
                    env={"HOME": folder},
                    encoding="utf-8",
                    errors="replace",
                )
            except OSError as error:
                raise InputError(f"Cannot run {python}: {error.strerror}. Name Home Assistant’s Python.") from None
        with suppress(BrokenPipeError), process:
            try:
                home_assistant = HomeAssistantProcess(process, log)
                home_assistant.greet(python)
                yield home_assistant
            finally:
                process.kill()
