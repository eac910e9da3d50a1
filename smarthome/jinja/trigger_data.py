"""What the names `trigger` and `wait` hold."""

from collections import Counter
from collections.abc import Sequence

from smarthome.automations.field_values import MAX_ID_LENGTH, UNNAMED, domain_of
from smarthome.automations.structure import EITHER, AutomationCondition, StateTest, Trigger
from smarthome.jinja.cases import MAX_CASES, choose, from_condition
from smarthome.jinja.effort import exert
from smarthome.jinja.logic import both
from smarthome.jinja.unknowns import judge_entities, make_text, print_atom
from smarthome.jinja.values import (
    ANYTHING,
    GAP,
    UNDEFINED,
    Atom,
    Case,
    Doubt,
    FiredTrigger,
    Moment,
    StateObject,
    Undefined,
    Unknown,
    Value,
    known,
    make_mapping,
)

OF_AN_ENTITY = ("entity_id", "to_state", "from_state")
TELLS_OF_ITS_ENTITY = (*OF_AN_ENTITY, "id", "idx", "alias", "description", "zone")


def read_trigger(triggers: Sequence[Trigger]) -> Value:
    """Return the value of `trigger`, with a case for each of an automation's triggers."""
    if not triggers:
        return UNDEFINED
    exert(len(triggers))
    entities = tuple(dict.fromkeys(trigger.entity for trigger in triggers if trigger.entity))
    if len(triggers) == 1:
        return known(FiredTrigger(triggers[0]), entities)
    if len(triggers) > 4 * MAX_CASES:
        return Value(ANYTHING.cases, entities)
    with_id = Counter(trigger.id for trigger in triggers)
    with_id_and_entity = Counter((trigger.id, trigger.entity) for trigger in triggers)
    cases = []
    for trigger in triggers:
        test = StateTest(states=(trigger.id,) if trigger.id else ())
        when = AutomationCondition(kind="trigger", entity=trigger.entity, test=test)
        alike = with_id_and_entity[trigger.id, trigger.entity] if trigger.entity else with_id[trigger.id]
        if alike > 1:
            when = both(when, _tell_apart(trigger, triggers))
        cases.append(Case(FiredTrigger(trigger), when))
    return Value(tuple(cases), entities)


def read_member(trigger: Trigger, name: Atom) -> Atom:
    """Return what a name such as `to_state` gives on a trigger."""
    if name == "id" and trigger.id:
        return trigger.id
    if name == "now":
        return Moment(is_now=True)
    if name == "platform" and trigger.platform:
        return trigger.platform
    if name in OF_AN_ENTITY and trigger.platform in ("time", "time_pattern", "sun", "homeassistant", "event"):
        return Unknown(Doubt.HARMLESS) if name == "entity_id" and trigger.platform == "time" else Undefined()
    if name not in OF_AN_ENTITY:
        return Unknown(Doubt.HARMLESS, path=f"trigger.{print_atom(name)[:MAX_ID_LENGTH]}")
    entity = trigger.entity or GAP
    is_old = name == "from_state"
    if UNNAMED in entity:
        entity = f"{domain_of(entity)}.{GAP}"
    if entity.startswith("attribute."):
        return Unknown(path="trigger.entity_id") if name == "entity_id" else StateObject(GAP, trigger, is_old)
    if name == "entity_id":
        return make_text(entity, judge_entities([entity]))
    is_about_state = trigger.platform in ("", "state") and entity == trigger.entity
    return StateObject(entity, trigger if is_about_state else None, is_old)


def read_wait() -> Value:
    completed = AutomationCondition(kind="wait_completed")
    fired = known(Unknown(Doubt.HARMLESS, text=f"{{{GAP}}}", path="wait.trigger"))
    return make_mapping(
        {
            "completed": from_condition(completed),
            "trigger": choose(completed, fired, known(None)),
            "remaining": known(Unknown(Doubt.HARMLESS)),
        }
    )


def _tell_apart(trigger: Trigger, triggers: Sequence[Trigger]) -> AutomationCondition:
    """Return what holds only for this one of several triggers with the same id and entity."""
    exert(len(triggers) // 4)
    states = set(trigger.after.states)
    for other in triggers:
        is_alike = other is not trigger and (other.id, other.entity) == (trigger.id, trigger.entity)
        if is_alike and (not other.after.states or states & set(other.after.states)):
            return EITHER
    if not trigger.entity or not states:
        return EITHER
    return AutomationCondition(kind="state", entity=trigger.entity, test=trigger.after)
