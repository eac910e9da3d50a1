"""Read one part of an automation, and work out whether a condition can hold."""

import yaml

from smarthome.automations.conditions import read_conditions
from smarthome.automations.reading import Reading
from smarthome.automations.triggers import read_triggers
from smarthome.jinja.meanings import Scope
from tests.smarthome.samples import configuration_of

IDLE = {"automation": [{"triggers": [], "actions": []}]}


def reading_of(main=None, **registries):
    """Return the reading of a configuration, with registries that are given as `entities`, `devices` and `areas`."""
    files = {}
    for name, kinds in {"entity": ["entities"], "device": ["devices", "child_devices"], "area": ["areas"]}.items():
        if data := {kind: registries[kind] for kind in kinds if kind in registries}:
            files[f".storage/core.{name}_registry"] = data
    configuration = configuration_of(IDLE | (main or {}), **files)
    return Reading(configuration, Scope(configuration))


def parse(text):
    """Parse YAML as a configuration's files are."""
    main = yaml.safe_dump(IDLE) + "part: " + text
    return configuration_of(main).sections["part"][0]


def triggers_of(text, reading=None):
    return read_triggers(parse(text), reading or reading_of())


def condition_of(text, reading=None):
    return read_conditions(parse(text), reading or reading_of())


def outcomes(condition, states, at="12:00"):
    """Return the truth values that a condition can have on a Monday, with its entities in these states."""
    if condition.kind == "state":
        return {condition.test.passes(states[condition.entity])}
    if condition.kind == "time":
        minute = int(at[:2]) * 60 + int(at[3:])
        start, end = condition.hours.start, condition.hours.end
        is_within = start <= minute < end if start < end else not end <= minute < start
        return {is_within and 0 in condition.hours.days}
    if condition.kind not in ("all", "any", "none"):
        return {True, False}
    parts = [outcomes(part, states, at) for part in condition.parts]
    join = all if condition.kind == "all" else any
    extremes = {join(map(max, parts)), join(map(min, parts))}
    return {not value for value in extremes} if condition.kind == "none" else extremes
