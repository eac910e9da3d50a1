"""What is kept of an automation: no message, address, code or other secret."""

from collections.abc import Iterator, Sequence
from typing import Literal

from recommender.base.documents import Document

# Why a part could not be followed.
Obstacle = Literal["template", "placeholder", "blueprint", "script", "ids", "command", "switching", "form", "size"]
Source = Literal["entity", "time", "voice", "button", "person", "account", "internet", "device"]


class StateTest(Document):
    """A test of an entity's state. With no field set, every state passes."""

    __test__ = False  # Despite its name, pytest is not to collect it.

    states: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    above: float | None = None
    below: float | None = None

    def passes(self, state: str) -> bool:
        if self.above is None and self.below is None:
            return state not in self.never and (not self.states or state in self.states)
        value = parse_number(state)
        return (
            value is not None
            and (self.above is None or value > self.above)
            and (self.below is None or value < self.below)
        )


class Hours(Document):
    """Minutes of the day, from `start` up to `end`, which may be on the next day. Monday is day 0."""

    start: int = 0
    end: int = 24 * 60
    days: tuple[int, ...] = tuple(range(7))


class Trigger(Document):
    """What sets an automation off. If an entity does, its old state must pass `before` and its new one `after`."""

    source: Source
    id: str = ""
    entity: str = ""
    before: StateTest = StateTest()
    after: StateTest = StateTest()
    hours: Hours = Hours()
    minutes: int = 0  # For which the new state must last.
    is_unknown: bool = False

    @property
    def is_at_one_minute(self) -> bool:
        return self.source == "time" and self.hours.end - self.hours.start == 1


class AutomationCondition(Document):
    """A tree of conditions, whose branches are `all`, `any` and `none` of their `parts`.

    `either` can go both ways, as a helper's value can. `unknown` may hold a safeguard that cannot be read.
    """

    kind: Literal["state", "time", "trigger", "all", "any", "none", "either", "unknown"]
    entity: str = ""
    test: StateTest = StateTest()
    hours: Hours = Hours()
    parts: tuple["AutomationCondition", ...] = ()


class ActionStep(Document):
    """One step of what an automation does.

    `use` leaves an entity's state as it is. `first` takes the first `branch` that holds, or goes `otherwise`.
    A `check` that fails ends its own sequence, and `stop` the whole run.
    """

    kind: Literal["set", "toggle", "use", "send", "first", "branch", "check", "wait", "stop", "unknown"]
    entity: str = ""
    state: str = ""
    shares: tuple[str, ...] = ()  # The entities whose values or pictures a message holds.
    condition: AutomationCondition = AutomationCondition(kind="all")
    then: tuple["ActionStep", ...] = ()
    otherwise: tuple["ActionStep", ...] = ()
    minutes: int = 0
    until: tuple[Trigger, ...] = ()
    may_time_out: bool = False

    @property
    def changes_state(self) -> bool:
        return self.kind in ("set", "toggle")


class Hints(Document):
    """When the person expects an automation to run. Empty means that they did not say."""

    times: tuple[Literal["morning", "noon", "afternoon", "evening", "night"], ...] = ()
    days: Literal["", "weekdays", "weekends"] = ""
    frequency: Literal["", "often", "daily", "weekly", "monthly", "yearly"] = ""

    @property
    def weekdays(self) -> tuple[int, ...]:
        return tuple({"weekdays": range(5), "weekends": range(5, 7), "": range(7)}[self.days])


class Automation(Document):
    """Triggers, and the steps that they start. Its conditions are its first step."""

    alias: str
    file: str = ""
    id: str = ""  # Its entity, in a connected Home Assistant.
    triggers: tuple[Trigger, ...] = ()
    steps: tuple[ActionStep, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()

    @property
    def all_steps(self) -> list[ActionStep]:
        return list(_walk_steps(self.steps))

    @property
    def all_triggers(self) -> list[Trigger]:
        """Those that start it, and those that its steps wait for."""
        triggers = list(self.triggers)
        for step in self.all_steps:
            triggers.extend(step.until)
        return triggers

    @property
    def entities(self) -> list[str]:
        """The entities that it names, each once."""
        return list(dict.fromkeys(entity for entity, _test in self.find_state_tests()))

    def find_state_tests(self) -> Iterator[tuple[str, StateTest]]:
        """Yield each entity that it names, with the states that it tests or sets."""
        for trigger in self.all_triggers:
            if trigger.entity:
                yield trigger.entity, trigger.before
                yield trigger.entity, trigger.after
        for step in self.all_steps:
            for condition in walk_conditions(step.condition):
                if condition.entity:
                    yield condition.entity, condition.test
            for entity in step.shares:
                yield entity, StateTest()
            if step.entity:
                states = (step.state,) if step.kind == "set" else ()
                yield step.entity, StateTest(states=states)


def parse_number(text: object) -> float | None:
    """Return a value as a number, or None if it is none or is absurdly large."""
    try:
        value = float(str(text))
    except ValueError:
        return None
    return value if abs(value) < 1e15 else None


def _walk_steps(steps: Sequence[ActionStep]) -> Iterator[ActionStep]:
    for step in steps:
        yield step
        yield from _walk_steps((*step.then, *step.otherwise))


def walk_conditions(condition: AutomationCondition) -> Iterator[AutomationCondition]:
    yield condition
    for part in condition.parts:
        yield from walk_conditions(part)
