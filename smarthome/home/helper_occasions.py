"""Collect the occasions on which automations set or test the owner's helpers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation, AutomationCondition, Trigger, walk_conditions
from smarthome.work_budget import spend

HELPER_DOMAINS = ("input_boolean", "input_select", "alarm_control_panel")
LONG_WAIT = 30  # Minutes, after which nothing is known any more about who is home.
ANY_TRIGGER = Trigger(source="device")


class Occasion(NamedTuple):
    """A point in an automation, with the triggers that lead to it and the conditions that held on the way."""

    triggers: tuple[Trigger, ...]
    conditions: tuple[tuple[AutomationCondition, bool], ...] = ()  # Each with whether it asks which trigger fired.

    def with_condition(self, condition: AutomationCondition) -> "Occasion":
        spend(1 + len(self.conditions) // 20)
        is_about_trigger = any(part.kind == "trigger" for part in walk_conditions(condition))
        return Occasion(self.triggers, (*self.conditions, (condition, is_about_trigger)))


class HelperOccasions:
    def __init__(self) -> None:
        # By the helper and the state that it is given. A toggle gives it both.
        self.settings: dict[str, dict[str, list[Occasion]]] = defaultdict(lambda: defaultdict(list))
        self.tests: dict[str, list[Occasion]] = defaultdict(list)

    def add_automation(self, automation: Automation) -> None:
        if not automation.is_switched_off:
            self._walk(automation.steps, Occasion(automation.triggers))

    def _walk(self, steps: Sequence[ActionStep], occasion: Occasion) -> None:
        for step in steps:
            spend()
            if step.kind == "check":
                occasion = self._note_test(occasion, step.condition)
            elif step.kind == "first":
                self._walk_branches(step, occasion)
            elif step.kind == "wait":
                occasion = _wait(step, occasion)
            elif step.changes_state and domain_of(step.entity) in HELPER_DOMAINS:
                for state in ("on", "off") if step.kind == "toggle" else (step.state,):
                    self.settings[step.entity][state].append(occasion)
            else:
                self._walk(step.then, occasion)

    def _walk_branches(self, step: ActionStep, occasion: Occasion) -> None:
        for branch in step.then:
            self._walk(branch.then, self._note_test(occasion, branch.condition))
            occasion = occasion.with_condition(AutomationCondition(kind="none", parts=(branch.condition,)))
        self._walk(step.otherwise, occasion)

    def _note_test(self, occasion: Occasion, condition: AutomationCondition) -> Occasion:
        occasion = occasion.with_condition(condition)
        for entity in {part.entity for part in walk_conditions(condition)}:
            if domain_of(entity) in HELPER_DOMAINS:
                self.tests[entity].append(occasion)
        return occasion


def _wait(step: ActionStep, occasion: Occasion) -> Occasion:
    if step.until and not step.may_time_out:
        return Occasion(step.until)
    if step.until or step.minutes >= LONG_WAIT:
        return Occasion((ANY_TRIGGER,))
    return occasion
