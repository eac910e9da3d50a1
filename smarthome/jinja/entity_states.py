"""The states and attributes of entities, and tests of them."""

import math
from collections.abc import Iterable
from dataclasses import replace

from smarthome.automations.field_values import ENTITY, domain_of, resolve_attribute
from smarthome.automations.structure import ALWAYS, EITHER, NEVER, AutomationCondition, StateTest
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import as_mapping, as_texts
from smarthome.jinja import clock
from smarthome.jinja.cases import MAX_CASES, apply, collect
from smarthome.jinja.constants import from_plain
from smarthome.jinja.logic import any_of, both, negate
from smarthome.jinja.unknowns import blur, judge, judge_entities, make_text, print_atom
from smarthome.jinja.values import (
    GAP,
    Atom,
    Attributes,
    Case,
    Doubt,
    Entry,
    State,
    StateObject,
    Unknown,
    Value,
    known,
    make_list,
)

OUTAGES = ("unavailable", "unknown")
ON_OR_OFF = ("binary_sensor", "input_boolean", "switch", "light", "fan", "automation", "script", "siren", "schedule")
CHOICES = {
    "lock": ("locked", "unlocked", "locking", "unlocking", "open", "opening", "jammed"),
    "cover": ("open", "closed", "opening", "closing"),
    "sun": ("above_horizon", "below_horizon"),
    "alarm_control_panel": (
        "disarmed", "armed_home", "armed_away", "armed_night", "armed_vacation", "armed_custom_bypass", "pending",
        "arming", "disarming", "triggered",
    ),
} | dict.fromkeys(ON_OR_OFF, ("on", "off"))  # fmt: skip
MOMENTS = ("last_changed", "last_updated", "last_reported", "last_triggered")
WHOLE_NUMBERS = ("zone", "counter")
ANYBODY = f"person.{GAP}"
SOMEBODY_AT_HOME = Unknown(text=ANYBODY, path="persons")  # An item of the home zone's list of people.
SOMEBODY_IS_HOME = AutomationCondition(kind="state", entity="zone.home", test=StateTest(above=0))


def find_entity(atom: Atom) -> str:
    """Return the id of the entity that an atom names, which may have gaps."""
    return atom.entity if isinstance(atom, StateObject) else print_atom(atom).strip().lower()


def name_as_source(entity: str) -> tuple[str, ...]:
    """Return an entity as the source of some data. Without a domain, it says nothing."""
    return (entity,) if GAP not in domain_of(entity) and ENTITY.fullmatch(entity.replace(GAP, "x")) else ()


def read_state(holder: StateObject, configuration: Configuration) -> Value:
    entity = holder.entity
    sources = name_as_source(entity)
    if entity == "sensor.time":
        return known(clock.format_now("%H:%M"))
    if holder.is_outdated or not ENTITY.fullmatch(entity):
        return known(Unknown(judge_entities([entity])), sources)
    test = None
    if holder.trigger:
        test = holder.trigger.before if holder.is_old else holder.trigger.after
    return known(State(entity, _list_choices(entity, configuration), holder.is_old, test), sources)


def read_attribute(holder: StateObject, name: Atom, configuration: Configuration) -> Value:
    entity = holder.entity
    if name in MOMENTS:
        return known(Unknown(Doubt.ELAPSED), name_as_source(entity))
    if name == "entity_id" and entity in configuration.definitions.groups:
        return from_plain(configuration.definitions.groups[entity].members)
    if name == "persons" and entity == "zone.home" and not holder.is_old and not holder.is_outdated:
        return Value(make_list([Entry(known(SOMEBODY_AT_HOME), SOMEBODY_IS_HOME, is_repeated=True)]).cases, (entity,))
    if name == "options" and (choices := _list_choices(entity, configuration)):
        return from_plain(choices)
    if name in ("friendly_name", "icon", "device_class", "unit_of_measurement"):
        return known(Unknown(Doubt.HARMLESS))
    if name == "entity_picture" and domain_of(entity) in ("camera", "image"):
        address = f"/api/{domain_of(entity)}_proxy/{entity}?token={GAP}"
        return known(make_text(address, Doubt.HARMLESS), name_as_source(entity))
    trigger = holder.trigger
    if trigger and entity == GAP and isinstance(name, str) and trigger.entity.endswith(f"_{name}"):
        # It is the attribute that the trigger watches.
        return known(State(trigger.entity, (), holder.is_old, trigger.before if holder.is_old else trigger.after))
    if holder.is_old or holder.is_outdated or not isinstance(name, str) or not ENTITY.fullmatch(entity):
        return known(Unknown(judge_entities([entity])), name_as_source(entity))
    return known(State(resolve_attribute(entity, {"attribute": name})), name_as_source(entity))


def read_member(holder: StateObject, name: Atom, configuration: Configuration) -> Atom:
    """Return what a name such as `state` or `attributes` gives on a state object."""
    domain, _dot, object_id = holder.entity.partition(".")
    names = {"entity_id": holder.entity, "domain": domain, "object_id": object_id or GAP}
    if name == "entity_id" and holder.trigger and holder.entity == GAP:
        return Unknown(path="trigger.entity_id")
    if name in names:
        return make_text(names[name], judge(holder))
    if name in ("state", "state_with_unit"):
        return read_state(holder, configuration)
    if name == "attributes":
        return Attributes(holder)
    if name == "context":
        return Unknown(Doubt.HARMLESS, path="state.context")
    return read_attribute(holder, name if name in MOMENTS else "friendly_name", configuration)


def is_one_of(state: State, states: Iterable[str]) -> AutomationCondition:
    """Return when a state is one of these."""
    wanted = tuple(dict.fromkeys(states))
    if state.test:
        test = state.test
        wanted = tuple(text for text in wanted if test.passes(_as_in_trigger(text)))
        if test.states and set(test.states) <= set(map(_as_in_trigger, wanted)):
            return ALWAYS
    return _make_condition(state, StateTest(states=wanted)) if wanted else NEVER


def fit_words(words: Iterable[str], state: State) -> list[str]:
    """List the ways in which a state can be one of these words, in whatever case."""
    if state.choices:
        return [choice for choice in state.choices if choice.lower() in words]
    return list(words)


def is_beyond(state: State, limit: float, is_above: bool, includes_limit: bool) -> AutomationCondition:
    """Return when a state is above or below a number, after the filter that made a number of it."""
    is_whole = domain_of(state.entity) in WHOLE_NUMBERS
    default_passes = False
    if state.default is not None and not is_whole:
        default_passes = includes_limit if state.default == limit else (state.default > limit) == is_above
    # All is worked out for "above", with the signs turned round for "below".
    sign = 1 if is_above else -1
    edge = sign * limit
    if state.cast == "int" or is_whole:
        edge = math.ceil(edge) if includes_limit else math.floor(edge) + 1
        # The filter cuts towards zero, so -0.5 counts as 0, and 0.5 does not count as 1.
        includes_limit = edge > 0 and not is_whole
        edge = edge if includes_limit else edge - 1

    def passes(bound: float, direction: int) -> AutomationCondition:
        test = StateTest(above=sign * bound) if sign * direction > 0 else StateTest(below=sign * bound)
        if domain_of(state.entity) == "zone" and test.above is not None and test.above < 0:
            return ALWAYS  # It is the number of people there.
        return _make_condition(state, test)

    if includes_limit:
        not_short = negate(passes(edge, -1))
        return not_short if default_passes else both(passes(edge - 1, 1), not_short)
    if default_passes:
        return any_of([passes(edge, 1), negate(passes(edge + 1, -1))])
    return _relate_to_daylight(state, limit, is_above) or passes(edge, 1)


def split_states(value: Value) -> Value:
    """Give each state that a value can be a case of its own, where the states are known."""
    if not any(isinstance(case.atom, State) for case in value.cases):
        return value
    return apply(split_state, value)


def split_state(atom: Atom) -> Atom:
    if not isinstance(atom, State) or atom.cast:
        return atom
    states = atom.test.states if atom.test else ()
    if not states and atom.choices:
        states = (*atom.choices, *OUTAGES)
    if not states or len(states) > MAX_CASES or any(state.startswith("hidden value") for state in states):
        return atom
    cases = [Case(state.lower() if atom.is_lowered else state, is_one_of(atom, [state])) for state in states]
    return collect([case for case in cases if case.when is not NEVER], ())


def cast_state(state: State, cast: str, default: Atom) -> Atom:
    """Return a state after the filter `int` or `float`."""
    if state.cast:
        return replace(state, cast="int") if cast == "int" else state
    if default is not None and not isinstance(default, int | float):
        return blur(state, default)
    return replace(state, cast=cast, default=default)


def _as_in_trigger(state: str) -> str:
    return {"true": "on", "false": "off"}.get(state.lower(), state)


def _make_condition(state: State, test: StateTest) -> AutomationCondition:
    return AutomationCondition(kind="came_from" if state.is_old else "state", entity=state.entity, test=test)


def _relate_to_daylight(state: State, limit: float, is_above: bool) -> AutomationCondition | None:
    """Return what a test of the sun's elevation says of day and night, if that is the test."""
    if state.entity != resolve_attribute("sun.sun", {"attribute": "elevation"}):
        return None
    is_day = is_one_of(State("sun.sun"), ["above_horizon"])
    is_higher = both(is_day, EITHER) if limit > 0 else any_of([is_day, EITHER if limit < 0 else NEVER])
    return is_higher if is_above else negate(is_higher)


def _list_choices(entity: str, configuration: Configuration) -> tuple[str, ...]:
    domain, _dot, name = entity.partition(".")
    if domain != "input_select":
        return CHOICES.get(domain, ())
    helpers = [as_mapping(block).get(name) for block in configuration.list_entries(domain)]
    for helper in map(as_mapping, configuration.storage.get(domain, {}).get("items") or ()):
        if configuration.definitions.name_entity(domain, domain, helper.get("id"), helper.get("name")) == entity:
            helpers.append(helper)
    for helper in map(as_mapping, helpers):
        options = as_texts(helper.get("options"))
        # A single option is a stand-in for those that an automation fills in.
        if len(options) > 1 and not any("{{" in option for option in options):
            return tuple(options)
    return ()
