"""A clock that jumps to the next timer whenever Home Assistant has nothing left to do."""

import asyncio
import selectors
import time
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import UTC, datetime
from typing import Any, TypeVar, TypeVarTuple

# Around this Monday the sun keeps the same times for weeks.
FIRST_MIDNIGHT = datetime(2029, 4, 30, tzinfo=UTC).timestamp()
TICK = 1e-6  # Each look at the clock takes this long, so that timers keep the order in which they were set.

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Clock:
    seconds = 0.0  # Since the first midnight.


def read_seconds() -> float:
    Clock.seconds += TICK
    return Clock.seconds


def read_timestamp() -> float:
    return FIRST_MIDNIGHT + read_seconds()


def install() -> None:
    time.time = read_timestamp

    from homeassistant.util import dt

    dt.utcnow = lambda: datetime.fromtimestamp(read_timestamp(), UTC)
    dt.now = lambda time_zone=None: datetime.fromtimestamp(read_timestamp(), time_zone or dt.get_default_time_zone())


async def sleep_until(seconds: float) -> None:
    await asyncio.sleep(seconds - read_seconds())


class JumpingSelector(selectors.DefaultSelector):
    """Moves the clock in place of waiting. Work in another thread takes no time, so that is waited for."""

    jobs_in_threads = 0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout == 0:
            return super().select(0)
        if self.jobs_in_threads or timeout is None:
            return super().select(None)
        Clock.seconds += timeout
        return super().select(0)


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._jumping_selector = JumpingSelector()
        super().__init__(self._jumping_selector)

    def time(self) -> float:
        return read_seconds()

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        job = super().run_in_executor(executor, func, *arguments)
        self._jumping_selector.jobs_in_threads += 1
        job.add_done_callback(self._note_end_of_job)
        return job

    async def shutdown_default_executor(self, timeout: float | None = None) -> None:
        await super().shutdown_default_executor()  # A timeout would run out at once.

    def _note_end_of_job(self, _job: asyncio.Future[Any]) -> None:
        self._jumping_selector.jobs_in_threads -= 1
