"""A limit on work, so that no home can keep a process busy for long.

Whatever repeats as often as its input says calls `spend`. Whoever starts such work opens a `Budget`, and tells the
person what was left undone if it ran out:

    with Budget(10_000) as budget:
        for automation in spend_per_item(home.automations):
            check(automation)
    if not budget.is_complete:
        ...  # The block was left early.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from types import TracebackType
from typing import Self, TypeVar

Item = TypeVar("Item")

# Steps are counted, so that a home gets the same report each time. One takes a few microseconds. The thread's own
# clock is a second limit, for input that makes each step slow.
SECONDS_FOR_A_STEP = 20e-6
SPARE_SECONDS = 1.0  # A pause to collect garbage must not end a small budget.
STEPS_BETWEEN_LOOKS = 20  # At the clock, which takes longer than a step.

_current_budget: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class OutOfBudget(Exception):
    """Raised by `spend`. The innermost `with Budget(...)` block ends, and swallows the exception."""


class Budget:
    """A number of steps that a block of work may take.

    Budgets nest: what is spent inside one is also taken from the budget around it.
    """

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.spent = 0
        self._next_look = 0
        self.is_complete = True  # Neither this budget ran out, nor any inside it.

    def __enter__(self) -> Self:
        self._outer = _current_budget.get()
        self._deadline = time.thread_time() + SPARE_SECONDS + self.steps * SECONDS_FOR_A_STEP
        if self._outer:
            self.steps = min(self.steps, self._outer.remaining)
            self._deadline = min(self._deadline, self._outer._deadline)
        _current_budget.set(self)
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> bool:
        _current_budget.set(self._outer)
        ran_out = isinstance(error, OutOfBudget)
        if ran_out:
            self.is_complete = False
        if self._outer:
            self._outer.spent += self.spent
            self._outer.is_complete &= self.is_complete
        return ran_out

    @property
    def remaining(self) -> int:
        return self.steps - self.spent

    def spend(self, steps: int) -> None:
        spent = self.spent + steps
        if spent >= self._next_look:
            if spent > self.steps or time.thread_time() > self._deadline:
                raise OutOfBudget
            self._next_look = min(spent + STEPS_BETWEEN_LOOKS, self.steps)
        self.spent = spent

    def split_among(self, items: Sequence[Item], most: int) -> Iterator[tuple[Item, "Budget"]]:
        """Give each item a budget of its own, of up to `most` steps.

        Half of the whole is reserved in equal parts, so that greedy items cannot starve those after them.
        """
        if not items:
            return
        reserve_per_item = self.remaining // (2 * len(items))
        for position, item in enumerate(items, start=1):
            items_to_come = len(items) - position
            available = self.remaining - reserve_per_item * items_to_come
            yield item, Budget(min(most, available))


def spend(steps: int = 1) -> None:
    """Pay for work before doing it. Outside any budget, work is free."""
    if budget := _current_budget.get():
        budget.spend(steps)


def limit_to_remaining(steps: int) -> int:
    """Return as many of these steps as can still be spent, for work that is paid for afterwards."""
    budget = _current_budget.get()
    return min(steps, max(0, budget.remaining)) if budget else steps


def spend_per_item(items: Iterable[Item], steps: int = 1) -> Iterator[Item]:
    """Yield the items, and spend so many steps before each."""
    for item in items:
        spend(steps)
        yield item
