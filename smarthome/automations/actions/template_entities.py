"""Follow a service into the actions that the owner has written for an entity, as a template switch has them."""

from functools import partial
from typing import Any

from smarthome.automations.actions.branches import build_alternatives, build_choice
from smarthome.automations.actions.called_steps import build_call, follow_call
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.actions.variables import (
    assign_variables,
    assume_any_variables,
    describe_this,
    describe_value,
    read_passed_variables,
)
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading, SequenceReader
from smarthome.automations.state_tests import is_unnamed
from smarthome.automations.structure import ALWAYS, UNKNOWN, ActionStep
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.jinja.logic import has_state, negate
from smarthome.jinja.meanings import Meaning
from smarthome.work_budget import spend, spend_per_item

POSITIONS = {"open_cover": 100, "close_cover": 0}


def read_own_actions(entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read what an entity runs for a call. An unnamed entity may be any of its domain that has actions."""
    own_actions = reading.lookups.own_actions
    steps = []
    if is_unnamed(entity):
        for other in spend_per_item(own_actions):
            if domain_of(other) == domain_of(entity):
                steps += build_choice([(UNKNOWN, _read_for_entity(other, call, reading, read_steps))], [])
    for member in _list_with_members(entity, reading):
        if member in own_actions:
            steps += _read_for_entity(member, call, reading, read_steps)
    return steps


def _list_with_members(entity: str, reading: Reading) -> list[str]:
    """List an entity with all that is in it, if it is a group. A target leaves a group of lights unopened."""
    found = [entity]
    for member in found:
        if group := reading.configuration.definitions.groups.get(member):
            spend(len(found) // 20)
            found.extend(inner for inner in spend_per_item(group.members) if inner not in found)
    return found


def _read_for_entity(entity: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    domain = domain_of(entity)
    if "use_blueprint" in reading.lookups.own_actions[entity]:
        return call.note_unknown(reading, "blueprint")
    if call.name != "toggle":
        return _read_action(entity, call.name, call, reading, read_steps)

    names = ("close_cover", "open_cover") if domain == "cover" else ("turn_off", "turn_on")
    is_off = has_state(entity, load_vocabulary().states.get(domain, ("off",))[0])
    turning_off = _read_action(entity, names[0], call, reading, read_steps)
    turning_on = _read_action(entity, names[1], call, reading, read_steps)
    return build_choice([(negate(is_off), turning_off)], turning_on)


def _read_action(
    entity: str, name: str, call: ServiceCall, reading: Reading, read_steps: SequenceReader
) -> list[ActionStep]:
    written = reading.lookups.own_actions[entity]
    usual_keys = ((name, name.removeprefix("alarm_")), ())
    keys, keys_for_data = load_services().template_actions.get(f"{domain_of(entity)}.{name}", usual_keys)
    chosen = [key for key in keys if written.get(key)][:1]
    if call.fields:
        chosen += [key for key in keys_for_data if written.get(key)]

    alternatives = []
    for key in chosen:
        # Each kind of entity hands its actions other variables, mostly the call's own fields.
        passed = {} if not call.fields and name in ("turn_on", "turn_off") else assume_any_variables(written[key])
        passed |= read_passed_variables(call.fields, reading.scope) or {}
        if name in POSITIONS:
            passed["position"] = describe_value(POSITIONS[name])
        outcome = follow_call(f"{entity} {key}", passed, reading, partial(_read_body, entity, written[key], read_steps))
        alternatives.append((ALWAYS, build_call(entity, call, outcome)))
    return build_alternatives(alternatives, reading)


def _read_body(entity: str, sequence: Any, read_steps: SequenceReader, reading: Reading) -> list[ActionStep]:
    reading.scope = reading.scope.with_variables({"this": describe_this(entity)})
    if template := reading.configuration.definitions.templates.get(entity):
        if template.is_triggered:
            reading.set_variables({**assume_any_variables(sequence), "trigger": Meaning(), **reading.scope.variables})
        for settings in (template.block, template.written):
            reading.scope = assign_variables(settings.get("variables"), reading.scope)
    return read_steps(sequence, reading)
