"""Read the triggers that a change of an entity sets off."""

from collections.abc import Sequence
from dataclasses import replace

from smarthome.automations import daylight
from smarthome.automations.conditions import build_condition
from smarthome.automations.event_triggers import build_event_trigger, find_entity_sender, is_button
from smarthome.automations.field_values import domain_of
from smarthome.automations.purposes import read_device_watches, read_purpose_watches
from smarthome.automations.reading import Reading
from smarthome.automations.state_tests import (
    PEOPLE,
    Watch,
    is_fixed,
    is_unnamed,
    list_watched,
    watch_states,
    watch_zones,
)
from smarthome.automations.structure import ALWAYS, AutomationCondition, Source, StateTest, Trigger
from smarthome.configuration.written_values import Raw
from smarthome.tables.generated import Purpose
from smarthome.work_budget import spend, spend_per_item

MAX_COMPARED_TARGETS = 20  # With more, a trigger for the first or for all of them is taken to fire for each.


def read_state_triggers(raw: Raw, reading: Reading) -> list[Trigger]:
    attribute = str(raw.get("attribute") or "")
    triggers = []
    for entity in spend_per_item(list_watched(raw, reading)):
        watch = watch_states(entity, raw.get("to"), reading, attribute)
        before = StateTest(
            states=_read_fixed_states(watch, raw.get("from"), reading),
            never=_read_fixed_states(watch, raw.get("not_from"), reading),
        )
        if never := _read_fixed_states(watch, raw.get("not_to"), reading):
            watch = replace(watch, test=StateTest(never=never))
        triggers.extend(build_triggers([replace(watch, before=before)], reading))
    return triggers


def read_zone_triggers(raw: Raw, reading: Reading) -> list[Trigger]:
    is_inside = raw.get("event") != "leave"
    people = spend_per_item(list_watched(raw, reading))
    watches = [watch_zones(person, raw.get("zone"), reading, is_inside) for person in people]
    return _mark_as_zone(build_triggers(watches, reading))


def read_device_triggers(raw: Raw, reading: Reading) -> list[Trigger]:
    watches = read_device_watches("triggers", raw, reading)
    name = f"{raw.get('domain')}.{raw.get('type')}"
    if not watches or (raw.get("domain") == "button" and is_unnamed(watches[0].entity)):
        return [build_event_trigger(name, {"subtype": raw.get("subtype"), "label": raw.get("event_label")})]
    return _mark_as_zone(build_triggers(watches, reading))


def read_purpose_triggers(name: str, purpose: Purpose, raw: Raw, reading: Reading) -> list[Trigger]:
    watches = read_purpose_watches(name, purpose, raw, reading)
    if name.startswith("button.") and all(is_unnamed(watch.entity) for watch in watches):
        return [Trigger(source="button")]
    if "threshold" in purpose.options and name.endswith("changed"):
        # Each change within the limits fires it, and not only one across them.
        watches = [replace(watch, is_exact=False) for watch in watches]
    triggers = []
    for watch in watches:
        others = _read_behavior(watch, watches, str(raw.get("behavior")))
        for trigger in build_triggers([watch], reading):
            triggers.append(add_condition(trigger, others))
    return _mark_as_zone(triggers)


def build_triggers(watches: Sequence[Watch], reading: Reading) -> list[Trigger]:
    triggers = []
    for watch in spend_per_item(watches):
        if watch.entity == daylight.SUN:
            triggers.extend(_build_sun_triggers(watch) or [_build_trigger(watch)])
        else:
            triggers.append(find_entity_sender(watch.entity, reading) or _build_trigger(watch))
    return triggers


def add_condition(trigger: Trigger, condition: AutomationCondition) -> Trigger:
    """Return a trigger that fires only while a further condition holds."""
    if condition == ALWAYS:
        return trigger
    if trigger.condition != ALWAYS:
        condition = AutomationCondition(kind="all", parts=(trigger.condition, condition))
    return trigger.with_changes(condition=condition)


def _build_trigger(watch: Watch) -> Trigger:
    access = "identified" if watch.is_code else ""
    source: Source = "button" if is_button(watch.entity) and not watch.is_refusal else "entity"
    trigger = Trigger(
        source=source,
        entity=watch.tested,
        before=watch.before,
        after=watch.test,
        access=access,
        is_refusal=watch.is_refusal,
    )
    has_limit = watch.test.above is not None or watch.test.below is not None
    if has_limit and not watch.is_exact:
        # It need not cross this limit to fire, but it is within it.
        within = AutomationCondition(kind="state", entity=watch.tested, test=watch.test)
        return trigger.with_changes(after=StateTest(), condition=within)
    return trigger


def _build_sun_triggers(watch: Watch) -> list[Trigger]:
    if watch.attribute:
        return daylight.read_elevation_triggers(watch.test if watch.attribute == "elevation" else StateTest())
    triggers = []
    for event in daylight.EVENTS.values():
        if watch.before.passes(event.old_state) and watch.test.passes(event.new_state):
            triggers.append(daylight.build_sun_trigger(event))
    return triggers


def _read_behavior(watch: Watch, watches: Sequence[Watch], behavior: str) -> AutomationCondition:
    """Return what must hold of the other targets, for a trigger that fires for the first of them or for all."""
    if behavior not in ("first", "all", "last") or not 1 < len(watches) <= MAX_COMPARED_TARGETS:
        return ALWAYS
    spend(len(watches))
    others = tuple(build_condition(other) for other in watches if other is not watch)
    return AutomationCondition(kind="none" if behavior == "first" else "all", parts=others)


def _mark_as_zone(triggers: Sequence[Trigger]) -> list[Trigger]:
    """Note of each trigger on people that a phone's position fires it."""
    marked = []
    for trigger in triggers:
        is_on_people = domain_of(trigger.entity) in PEOPLE
        marked.append(trigger.with_changes(access="zone") if is_on_people else trigger)
    return marked


def _read_fixed_states(watch: Watch, states: object, reading: Reading) -> tuple[str, ...]:
    return reading.read_states(watch.tested, states) if is_fixed(states) else ()
