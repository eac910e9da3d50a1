"""The clock and the event bus of a playback, which do things in the order that Home Assistant does."""

import heapq
from collections import defaultdict, deque
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from smarthome.simulation.worlds import World
from smarthome.work_budget import spend

Task = Callable[[], None]


class Change(NamedTuple):
    """What the bus carries: an entity's change, or a signal that has no states."""

    cause: str  # The entity, or the event as `name_target` gives it.
    story: World  # How it came about: its timeline, its chain and whether it was asked for.
    old_state: str = ""
    new_state: str = ""


Listener = Callable[[Change], None]


class Scheduler:
    def __init__(self, minute: int) -> None:
        self.minute = minute  # On the home's clock, since a Monday's midnight.
        self.elapsed = 0  # Timers go by this, so they keep their length if the clock is set back.
        self._timers: list[tuple[int, int, Task]] = []
        self._timer_numbers = count()
        self._ready: deque[Task] = deque()
        self._listeners: dict[str, dict[Listener, None]] = defaultdict(dict)  # In the order of their coming.
        self._changes: deque[Change] = deque()
        self._is_dispatching = False

    def call_soon(self, task: Task) -> None:
        self._ready.append(task)

    def call_later(self, minutes: int, task: Task) -> None:
        """Set a timer. One of no minutes is for some seconds, and so comes after all that happens at once."""
        spend()
        heapq.heappush(self._timers, (self.elapsed + minutes, next(self._timer_numbers), task))

    def listen(self, cause: str, listener: Listener) -> Task:
        """Have a listener told of each change. Return the function that ends that."""
        listeners = self._listeners[cause]
        listeners[listener] = None
        return lambda: listeners.pop(listener, None)

    def announce(self, change: Change) -> None:
        """Tell the listeners at once or, if they are being told of another change, after that."""
        self._changes.append(change)
        if self._is_dispatching:
            return
        self._is_dispatching = True
        try:
            while self._changes:
                change = self._changes.popleft()
                for listener in list(self._listeners.get(change.cause, ())):
                    spend()
                    listener(change)
        finally:
            # If the budget has run out, this ends the loop that used it up.
            self._changes.clear()
            self._is_dispatching = False

    def advance(self, minutes: int) -> None:
        """Let time pass, and do in turn all that falls due. With no minutes, it does what is due now."""
        end = self.elapsed + minutes
        try:
            while self._ready or (self._timers and self._timers[0][0] <= end):
                spend()
                if self._ready:
                    task = self._ready.popleft()
                else:
                    due, _number, task = heapq.heappop(self._timers)
                    self._move_clock(due)
                task()
        finally:
            self._ready.clear()
            self._move_clock(end)

    def _move_clock(self, elapsed: int) -> None:
        passed = max(0, elapsed - self.elapsed)
        self.minute += passed
        self.elapsed += passed
