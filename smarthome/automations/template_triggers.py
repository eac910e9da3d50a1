"""Read a template trigger, which fires when its template turns true, as the changes that can make it so."""

from collections.abc import Iterator

from smarthome.automations.entity_triggers import add_condition, build_triggers
from smarthome.automations.event_triggers import NOT_UNDERSTOOD
from smarthome.automations.field_values import DAY, ENTITY
from smarthome.automations.reading import Reading
from smarthome.automations.state_tests import Watch
from smarthome.automations.structure import AutomationCondition, Hours, StateTest, Trigger, walk_conditions
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import is_never
from smarthome.work_budget import spend

MAX_CAUSES = 12  # With more, it is taken to fire whenever its template holds.


def read_template_triggers(template: object, reading: Reading) -> list[Trigger]:
    meaning = interpret(template, reading.scope)
    condition = reading.read_condition(meaning.on_condition)
    if is_never(condition):
        return []
    causes = list(dict.fromkeys(_find_causes(condition, reading, holds=True)))
    leaves = [part for part in walk_conditions(condition) if not part.parts]
    if any(leaf.kind not in ("state", "time") for leaf in leaves):
        tested = {leaf.entity for leaf in leaves}
        untested = [entity for entity in meaning.sources if entity not in tested and ENTITY.fullmatch(entity)]
        watches = [Watch(entity, StateTest()) for entity in untested]
        causes.extend(build_triggers(watches, reading) or [Trigger(source="device")])
    if not causes:
        return [NOT_UNDERSTOOD]
    if len(causes) > MAX_CAUSES:
        causes = [Trigger(source="device")]
    spend(len(causes) * len(leaves))
    # A single test of a state is already in its trigger.
    is_in_trigger = condition.kind == "state"
    return [cause if is_in_trigger else add_condition(cause, condition) for cause in causes]


def _find_causes(condition: AutomationCondition, reading: Reading, holds: bool) -> Iterator[Trigger]:
    """Yield each change that can bring a condition nearer to holding or, with `holds=False`, to failing."""
    spend()
    if condition.kind == "state":
        passing = condition.test
        failing = _invert(passing)
        if holds:
            yield from build_triggers([Watch(condition.entity, passing, before=failing)], reading)
        else:
            yield from build_triggers([Watch(condition.entity, failing, before=passing)], reading)
    elif condition.kind == "time":
        hours = condition.hours
        minute = (hours.start if holds else hours.end) % DAY
        yield Trigger(source="time", hours=Hours(start=minute, end=minute + 1))
    for part in condition.parts:
        yield from _find_causes(part, reading, holds != (condition.kind == "none"))


def _invert(test: StateTest) -> StateTest:
    """Return a test that passes all that this one does not. For limits, that is the test which passes anything."""
    if test.states:
        return StateTest(never=test.states)
    return StateTest(states=test.never)
