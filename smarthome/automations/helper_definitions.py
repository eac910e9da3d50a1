"""See through helpers: what the state of a group, a template or a time-of-day sensor says of what defines it."""

from dataclasses import dataclass, field

from smarthome.automations.clock_times import read_time_condition
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ALWAYS, AutomationCondition, StateTest, walk_conditions
from smarthome.configuration.definitions import Definitions, TemplateEntity
from smarthome.configuration.written_values import as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import all_of, any_of, has_state, is_always, is_never, measure, negate
from smarthome.jinja.meanings import GAP, Meaning, Scope
from smarthome.work_budget import spend, spend_per_item

MAX_DEPTH = 4  # Of helpers that are defined by helpers.
MAX_SIZE = 40  # Of a definition's tree of conditions.
# A definition is added only if it is about the time or one of these, since each addition makes a home slower to check.
DOMAINS_THAT_MATTER = (
    "alarm_control_panel",
    "device_tracker",
    "input_boolean",
    "input_select",
    "lock",
    "person",
    "zone",
)
ON_AND_OFF = ("on", "off")
# The states of a group's members, and of a group that has only such members: the active one, and the other.
STATES_IN_A_GROUP = {
    "binary_sensor": ON_AND_OFF,
    "cover": ("open", "closed"),
    "device_tracker": ("home", "not_home"),
    "fan": ON_AND_OFF,
    "input_boolean": ON_AND_OFF,
    "light": ON_AND_OFF,
    "lock": ("unlocked", "locked"),
    "person": ("home", "not_home"),
    "switch": ON_AND_OFF,
}

Outcomes = list[tuple[str, AutomationCondition]]  # Each state that a helper can have, and what holds while it does.


@dataclass
class _Memory:
    """What has been worked out for one configuration."""

    outcomes: dict[str, Outcomes] = field(default_factory=dict)
    implications: dict[tuple[str, StateTest, bool], AutomationCondition] = field(default_factory=dict)


def add_definitions(
    condition: AutomationCondition, reading: Reading, holds: bool = True, within: tuple[str, ...] = ()
) -> AutomationCondition:
    """Add to each test of a helper what its definition implies. `holds` is False under a negation."""
    if condition.kind == "state":
        implied = find_implication(condition.entity, condition.test, reading, holds, within)
        if is_always(implied):
            return condition
        if holds:
            return AutomationCondition(kind="all", parts=(condition, implied))
        return AutomationCondition(kind="any", parts=(condition, negate(implied)))
    parts_hold = holds != (condition.kind == "none")
    parts = tuple(add_definitions(part, reading, parts_hold, within) for part in condition.parts)
    return condition if parts == condition.parts else AutomationCondition(kind=condition.kind, parts=parts)


def find_implication(
    entity: str, test: StateTest, reading: Reading, holds: bool = True, within: tuple[str, ...] = ()
) -> AutomationCondition:
    """Return what holds while an entity passes a test, or fails it. `within` has the helpers that led to this one."""
    definitions = reading.configuration.definitions
    is_helper = entity in definitions.groups or entity in definitions.templates
    is_helper = is_helper or entity in reading.lookups.times_of_day
    if not is_helper or entity in within or len(within) >= MAX_DEPTH:
        return ALWAYS
    memory = reading.configuration.compute_once("helper definitions", _Memory)
    if entity not in memory.outcomes:
        memory.outcomes[entity] = _list_outcomes(entity, reading)
    key = (entity, test, holds)
    if key not in memory.implications:
        implied = _join_outcomes(entity, memory.outcomes[entity], test, holds, reading)
        implied = add_definitions(implied, reading, within=(*within, entity))
        memory.implications[key] = implied if _is_worth_adding(implied) else ALWAYS
    implied = memory.implications[key]
    spend(measure(implied) // 2)
    return implied


def _join_outcomes(
    entity: str, outcomes: Outcomes, test: StateTest, holds: bool, reading: Reading
) -> AutomationCondition:
    is_about_outages = holds and not {"unavailable", "unknown"}.isdisjoint(test.states)
    if is_about_outages or len(outcomes) > MAX_SIZE:
        return ALWAYS
    fitting = []
    for state, condition in spend_per_item(outcomes):
        if GAP in state or test.passes(reading.read_states(entity, state)[0]) == holds:
            fitting.append(condition)
    if len(fitting) in (0, len(outcomes)):
        return ALWAYS
    return reading.read_condition(any_of(fitting))


def _is_worth_adding(condition: AutomationCondition) -> bool:
    if is_never(condition) or measure(condition) > MAX_SIZE:
        return False
    parts = walk_conditions(condition)
    return any(part.kind == "time" or domain_of(part.entity) in DOMAINS_THAT_MATTER for part in parts)


def _list_outcomes(entity: str, reading: Reading) -> Outcomes:
    definitions = reading.configuration.definitions
    if entity in definitions.groups:
        return _list_group_outcomes(entity, definitions)
    if entity in reading.lookups.times_of_day:
        period = read_time_condition(reading.lookups.times_of_day[entity])
        return [("on", period), ("off", negate(period))] if period.kind == "time" else []
    template = definitions.templates[entity]
    # A switch's or a lock's state also changes by command, and a triggered sensor's may be out of date.
    if domain_of(entity) not in ("binary_sensor", "sensor") or template.is_triggered or template.state is None:
        return []
    meaning = _interpret_state(template, reading)
    if domain_of(entity) == "sensor":
        return [(str(option.value).strip(), option.when) for option in meaning.options]
    # A delay keeps the old state for a while after the template has changed.
    while_on = ALWAYS if template.written.get("delay_off") else meaning.on_condition
    while_off = ALWAYS if template.written.get("delay_on") else negate(meaning.on_condition)
    return [("on", while_on), ("off", while_off)]


def _interpret_state(template: TemplateEntity, reading: Reading) -> Meaning:
    scope = Scope(reading.configuration)
    for owner in (template.block, template.written):
        for name, value in spend_per_item(as_mapping(owner.get("variables")).items()):
            scope = scope.with_variables({name: interpret(value, scope)})
        if owner is template.block:
            scope = scope.forget_states()  # A block's variables are worked out only once.
    return interpret(template.state, scope)


def _list_group_outcomes(entity: str, definitions: Definitions) -> Outcomes:
    group = definitions.groups[entity]
    states = _find_group_states(entity, definitions, depth=0)
    if states is None or len(group.members) > MAX_SIZE:
        return []
    tests = []
    for member in group.members:
        active, _other = _find_group_states(member, definitions, depth=1) or ON_AND_OFF
        tests.append(has_state(member, active))
    is_active = all_of(tests) if group.needs_all else any_of(tests)
    return [(states[0], is_active), (states[1], negate(is_active))]


def _find_group_states(entity: str, definitions: Definitions, depth: int) -> tuple[str, str] | None:
    """Return the two states of a group or a member. Return None if it has others, or is not known."""
    spend()
    if domain_of(entity) != "group":
        return STATES_IN_A_GROUP.get(domain_of(entity))
    if entity not in definitions.groups or depth >= MAX_DEPTH:
        return None
    found = set()
    for member in definitions.groups[entity].members:
        states = _find_group_states(member, definitions, depth + 1)
        if states is None:
            return None
        found.add(states)
    return found.pop() if len(found) == 1 else ON_AND_OFF
