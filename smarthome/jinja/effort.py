"""A limit on the work for one template, so that a hard one is given up and the rest of its automation is still read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from smarthome.work_budget import limit_to_remaining, spend

MAX_STEPS = 20_000
STEPS_FOR_ONE_OF_A_BUDGET = 2  # These steps are smaller than those of a `Budget`.


class TooHard(Exception):
    """The template takes too much work, or builds something too large."""


@dataclass
class _Effort:
    is_rough: bool
    most_steps: int
    steps: int = 0


_current_effort: ContextVar[_Effort] = ContextVar("effort")


@contextmanager
def limit_effort(roughly: bool = False) -> Iterator[None]:
    """Count the steps of a block, and take them from the current budget afterwards. It ends when that would."""
    affordable = limit_to_remaining(MAX_STEPS // STEPS_FOR_ONE_OF_A_BUDGET)
    effort = _Effort(roughly, affordable * STEPS_FOR_ONE_OF_A_BUDGET)
    token = _current_effort.set(effort)
    try:
        yield
    finally:
        _current_effort.reset(token)
        # A budget does not count what it refuses, so the work is paid for apart from the step that may end it.
        spend(limit_to_remaining(min(effort.steps, MAX_STEPS) // STEPS_FOR_ONE_OF_A_BUDGET))
        spend()


def is_rough() -> bool:
    """Say whether conditions are left unknown in place of being joined, which is much quicker."""
    effort = _current_effort.get(None)
    return effort is not None and effort.is_rough


def exert(steps: int = 1) -> None:
    """Pay for work before doing it."""
    if effort := _current_effort.get(None):
        effort.steps += steps
        if effort.steps > effort.most_steps:
            raise TooHard
