"""Read delays, and waits for a trigger or a template."""

from smarthome.automations import field_values
from smarthome.automations.durations import read_minutes
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ALWAYS, NEVER, ActionStep, Trigger
from smarthome.automations.triggers import read_triggers
from smarthome.configuration.written_values import Raw, find_place
from smarthome.jinja.interpreter import interpret


def read_delay(raw: Raw, reading: Reading) -> list[ActionStep]:
    return [ActionStep(kind="wait", minutes=read_minutes(raw["delay"], reading), place=find_place(raw))]


def read_wait(raw: Raw, reading: Reading) -> list[ActionStep]:
    """Read a wait. After its timeout the run goes on, unless `continue_on_timeout` is false."""
    until: tuple[Trigger, ...] = ()
    if "wait_template" in raw:
        condition = reading.read_condition(interpret(raw["wait_template"], reading.scope).condition)
        if condition == ALWAYS:
            return []
    else:
        until = tuple(read_triggers(raw["wait_for_trigger"], reading))
        condition = ALWAYS if until else NEVER

    has_timeout = raw.get("timeout") is not None
    wait = ActionStep(
        kind="wait",
        until=until,
        condition=condition,
        minutes=read_minutes(raw["timeout"], reading) if has_timeout else 0,
        may_time_out=has_timeout and not field_values.is_false(raw.get("continue_on_timeout")),
        place=find_place(raw),
    )
    return [wait]
