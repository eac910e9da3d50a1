"""A limit on the work for one template, so that a hard one is given up and the rest of its automation is still read."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from smarthome.work_budget import spend

MAX_STEPS = 20_000
STEPS_FOR_ONE_OF_A_BUDGET = 4  # These steps are smaller than those of a `Budget`.


class TooHard(Exception):
    """The template takes too much work, or builds something too large."""


@dataclass
class _Effort:
    is_rough: bool
    steps: int = 0


_current_effort: ContextVar[_Effort] = ContextVar("effort")


@contextmanager
def limit_effort(roughly: bool = False) -> Iterator[None]:
    """Count the steps of a block, and take them from the current budget afterwards."""
    effort = _Effort(roughly)
    token = _current_effort.set(effort)
    try:
        yield
    finally:
        _current_effort.reset(token)
        spend(1 + min(effort.steps, MAX_STEPS) // STEPS_FOR_ONE_OF_A_BUDGET)


def is_rough() -> bool:
    """Say whether conditions are left unknown in place of being joined, which is much quicker."""
    effort = _current_effort.get(None)
    return effort is not None and effort.is_rough


def exert(steps: int = 1) -> None:
    """Pay for work before doing it."""
    if effort := _current_effort.get(None):
        effort.steps += steps
        if effort.steps > MAX_STEPS:
            raise TooHard
