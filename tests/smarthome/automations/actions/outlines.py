"""Read one automation in a small configuration, and write its steps in short."""

import yaml

from smarthome.automations.automation_reader import read_automations
from tests.smarthome.samples import configuration_of


def read_subject(actions, rest="", **files):
    """Read an automation with these actions. `rest` is the YAML of the rest of the configuration."""
    subject = {"alias": "Subject", "triggers": {"trigger": "time", "at": "07:00"}, "actions": yaml.safe_load(actions)}
    main = yaml.safe_dump({"automation first": [subject]}, sort_keys=False) + rest
    return read_automations(configuration_of(main, **files))[0]


def outline(actions, rest="", **files):
    """Write what an automation does after its conditions."""
    return write_steps(read_subject(actions, rest, **files).steps[1:])


def list_effects(automation):
    """List each state that an automation may set, whatever the conditions."""
    return sorted({f"{step.entity}={step.state}" for step in automation.all_steps if step.kind == "set"})


def write_steps(steps):
    return "; ".join(map(_write_step, steps))


def _write_step(step):
    match step.kind:
        case "set":
            return f"{step.entity}={step.state}"
        case "call":
            return f"{'start' if step.is_detached else 'call'} {step.entity} ({write_steps(step.then)})"
        case "first":
            branches = [f"if {_write_condition(branch.condition)} ({write_steps(branch.then)})" for branch in step.then]
            if step.otherwise:
                branches.append(f"({write_steps(step.otherwise)})")
            return " else ".join(branches)
        case "parallel":
            return " & ".join(map(_write_step, step.then))
        case "check":
            return f"check {_write_condition(step.condition)}"
        case "wait" if step.condition.kind != "all":
            return f"wait for {_write_condition(step.condition)}"
        case "wait":
            return f"wait {step.minutes}"
    return " ".join(filter(None, (step.kind, step.entity, step.state, *step.reach)))


def _write_condition(condition):
    if condition.kind == "state":
        return f"{condition.entity} is {'/'.join(condition.test.states)}"
    if condition.parts:
        return f"{condition.kind}[{', '.join(map(_write_condition, condition.parts))}]"
    return condition.kind
