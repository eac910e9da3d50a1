"""What a piece of an automation can touch, read once, so that a run can leave out what cannot matter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation, AutomationCondition, Trigger, walk_conditions

FIRED = "@event "  # With an event's type after it, it takes the place of an entity.
ACTING_KINDS = frozenset({"set", "toggle", "use", "send", "save", "fire", "unknown"})


@dataclass
class Footprint:
    """A summary of some steps, with all that is nested in them."""

    written: set[str] = field(default_factory=set)  # The entities whose states they change.
    tested: set[str] = field(default_factory=set)  # The entities whose states decide what they do.
    minutes: int = 0  # Of all delays and timeouts together.
    has_wait: bool = False
    has_open_wait: bool = False  # One that ends by a trigger or a condition.
    has_choice: bool = False
    can_stop: bool = False

    def add(self, other: "Footprint") -> None:
        self.written |= other.written
        self.tested |= other.tested
        self.minutes += other.minutes
        self.has_wait |= other.has_wait
        self.has_open_wait |= other.has_open_wait
        self.has_choice |= other.has_choice
        self.can_stop |= other.can_stop


class Footprints:
    """The footprints of one home's automations and steps."""

    def __init__(self, automations: Sequence[Automation]) -> None:
        self._by_identity: dict[int, Footprint] = {}  # Hashing a step would walk all that is in it.
        self.whole = Footprint()
        for automation in automations:
            footprint = self._summarise(automation.steps)
            for trigger in automation.triggers:
                footprint.tested.update(list_tested(trigger.condition))
            self._by_identity[id(automation)] = footprint
            self.whole.add(footprint)

    def get(self, part: Automation | ActionStep) -> Footprint:
        if isinstance(part, ActionStep) and id(part) not in self._by_identity:
            return self._summarise([part])
        return self._by_identity[id(part)]

    def _summarise(self, steps: Iterable[ActionStep]) -> Footprint:
        footprint = Footprint()
        for step in steps:
            if step.changes_state or step.is_write:
                footprint.written.add(step.entity)
            elif step.kind == "stop":
                footprint.can_stop = True
            elif step.kind == "check":
                footprint.has_choice = True
                footprint.tested.update(list_tested(step.condition))
            elif step.kind == "wait":
                _add_wait(footprint, step)
            elif step.kind not in ACTING_KINDS:
                footprint.add(self._summarise_block(step))
        return footprint

    def _summarise_block(self, step: ActionStep) -> Footprint:
        if id(step) in self._by_identity:
            return self._by_identity[id(step)]
        footprint = self._summarise((*step.then, *step.otherwise))
        if step.kind == "branch":
            footprint.has_choice = True
            footprint.tested.update(list_tested(step.condition))
        elif step.kind == "call":
            footprint.can_stop = False  # A stop ends only the script.
        self._by_identity[id(step)] = footprint
        return footprint


def name_target(step: ActionStep) -> str:
    """Return the entity that a step acts on, or the event that it fires."""
    if step.kind == "fire":
        return FIRED + step.state
    return "" if step.kind == "unknown" else step.entity


def name_cause(trigger: Trigger) -> str:
    """Return the target by which a step can make a trigger fire, or "" if none can."""
    return FIRED + trigger.event if trigger.event else trigger.entity


def name_timer(trigger: Trigger) -> str:
    """Return the timer whose running out fires a trigger, or "" if there is none."""
    is_about_its_state = domain_of(trigger.entity) == "timer" and not trigger.after.passes("active")
    return trigger.entity if is_about_its_state and trigger.after.passes("idle") else trigger.timer


def sends_signal(step: ActionStep) -> bool:
    """Say whether a step sets off all that listen to its target, without a change of state that could be tested."""
    return step.kind == "fire" or (step.kind == "use" and domain_of(step.entity) == "input_button")


def list_tested(condition: AutomationCondition) -> list[str]:
    return [part.entity for part in walk_conditions(condition) if part.kind == "state"]


def has_condition(part: ActionStep | Trigger) -> bool:
    """Say whether its condition is other than ALWAYS, in less time than comparing the two takes."""
    return part.condition.kind != "all" or bool(part.condition.parts)


def is_open_wait(step: ActionStep) -> bool:
    return bool(step.until) or has_condition(step)


def _add_wait(footprint: Footprint, step: ActionStep) -> None:
    footprint.has_wait = True
    footprint.minutes += step.minutes
    if is_open_wait(step):
        footprint.has_open_wait = True
        footprint.can_stop |= not step.may_time_out
        footprint.tested.update(list_tested(step.condition))
        for trigger in step.until:
            footprint.tested.update(list_tested(trigger.condition))
