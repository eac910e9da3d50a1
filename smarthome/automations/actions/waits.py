"""Read delays, and waits for a trigger or a template."""

from smarthome.automations import field_values
from smarthome.automations.conditions import read_wait_template
from smarthome.automations.durations import read_minutes
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ALWAYS, NEVER, ActionStep, Trigger
from smarthome.automations.triggers import read_triggers
from smarthome.configuration.written_values import Raw, find_place


def read_delay(raw: Raw, reading: Reading) -> list[ActionStep]:
    return [ActionStep(kind="wait", minutes=read_minutes(raw["delay"], reading), place=find_place(raw))]


def read_wait(raw: Raw, reading: Reading) -> list[ActionStep]:
    """Read a wait. After its timeout the run goes on, unless `continue_on_timeout` is false."""
    until: tuple[Trigger, ...] = ()
    if "wait_template" in raw:
        condition = read_wait_template(raw["wait_template"], reading)
        if condition == ALWAYS:
            return []
    else:
        until = tuple(read_triggers(raw["wait_for_trigger"], reading))
        condition = ALWAYS if until else NEVER

    has_timeout = raw.get("timeout") is not None
    may_time_out = has_timeout and not field_values.is_false(raw.get("continue_on_timeout"))
    minutes = read_minutes(raw["timeout"], reading) if has_timeout else 0
    if has_timeout and not may_time_out:
        minutes = max(minutes, 1)  # No minutes would mean no timeout.
    wait = ActionStep(
        kind="wait",
        until=until,
        condition=condition,
        minutes=minutes,
        may_time_out=may_time_out,
        place=find_place(raw),
    )
    return [wait]
