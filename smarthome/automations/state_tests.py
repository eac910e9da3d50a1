"""What a trigger or a condition asks of each of its entities, whichever way it is written."""

import re
from dataclasses import dataclass

from smarthome.automations.field_values import (
    ENTITY,
    HOLDS_SECRETS,
    MAX_ID_LENGTH,
    UNNAMED,
    domain_of,
    is_template,
    resolve_attribute,
)
from smarthome.automations.reading import Reading
from smarthome.automations.selection import Filter
from smarthome.automations.structure import EITHER, UNKNOWN, AutomationCondition, StateTest, parse_number
from smarthome.automations.targets import list_entities, select_targets
from smarthome.automations.zones import list_zone_states
from smarthome.configuration.written_values import Hidden, Raw, as_list, as_texts
from smarthome.jinja.identities import BLANKS, names_a_proof, tells_of_refusal
from smarthome.jinja.unknowns import judge_entities
from smarthome.jinja.values import Doubt
from smarthome.work_budget import spend, spend_per_item

ANY_STATE = StateTest()
PEOPLE = ("person", "device_tracker")
TWO_STATE_DOMAINS = ("binary_sensor", "input_boolean", "switch", "light", "lock", "cover", "alarm_control_panel")
# A template that does nothing but pick an attribute, as was written before there was a field for that.
ATTRIBUTE_TEMPLATE = re.compile(r"\s*\{\{\s*state\.attributes\.(\w+)\s*(\|\s*(float|int)(\(\d*\))?\s*)?\}\}\s*")


@dataclass(frozen=True)
class Watch:
    """A test of one entity, or of one of its attributes."""

    entity: str
    test: StateTest
    attribute: str = ""
    before: StateTest = ANY_STATE  # For a trigger, what the old value must pass.
    is_exact: bool = True  # If not, what is written asks for more than these tests do.
    is_code: bool = False  # It passes only for the right code, or for a known user.
    is_refusal: bool = False  # It passes for a wrong code or an unknown finger.

    @property
    def tested(self) -> str:
        """The entity, or the one that is invented for its attribute."""
        return resolve_attribute(self.entity, {"attribute": self.attribute})


def guess_condition(*entities: str) -> AutomationCondition:
    """Return the condition for a test of these entities that is not understood."""
    return UNKNOWN if not entities or judge_entities(entities) == Doubt.SAFEGUARD else EITHER


def list_watched(raw: Raw, reading: Reading, domain: str = "") -> list[str]:
    """List the entities that a trigger or a condition names. A group counts as itself."""
    named = raw.get("entity_id")
    if isinstance(named, str) and ENTITY.fullmatch(named):
        return [named]
    wanted = Filter((domain,) if domain else (), expands_groups=False, takes_any_named=True)
    return list_entities(select_targets(raw, reading, wanted))


def watch_states(entity: str, states: object, reading: Reading, attribute: str = "") -> Watch:
    """Read a test for some states. A state may be a secret, or the name of a helper that holds it."""
    tested = resolve_attribute(entity, {"attribute": attribute})
    is_refusal = any(map(tells_of_refusal, as_list(states)))
    if not is_refusal and _is_code(tested, states):
        return Watch(entity, StateTest(never=("unavailable", "unknown")), attribute, is_exact=False, is_code=True)
    if not is_fixed(states):
        return Watch(entity, StateTest(), attribute, is_exact=False)
    return Watch(entity, StateTest(states=reading.read_states(tested, states)), attribute, is_refusal=is_refusal)


def is_fixed(states: object) -> bool:
    """Say whether a field's states are all written out."""
    for state in as_texts(states):
        if is_template(state) or state == "*" or (state.startswith("input_") and ENTITY.fullmatch(state)):
            return False
    return True


def read_numeric_watches(raw: Raw, reading: Reading) -> list[Watch]:
    attribute = str(raw.get("attribute") or "")
    template = raw.get("value_template")
    if picked := ATTRIBUTE_TEMPLATE.fullmatch(str(template)):
        attribute = picked[1]
        template = None
    watches = []
    for entity in spend_per_item(list_watched(raw, reading)):
        if template is None:
            watches.append(watch_limits(entity, raw.get("above"), raw.get("below"), attribute))
        else:
            watches.append(Watch(entity, StateTest(), is_exact=False))
    return watches


def watch_limits(entity: str, above: object, below: object, attribute: str = "") -> Watch:
    """Read a test against limits. One that another entity holds is not known."""
    spend()
    test = StateTest(above=parse_number(above), below=parse_number(below))
    if HOLDS_SECRETS.search(f"{entity}_{attribute}"):
        test = StateTest()
    is_exact = (above is None) == (test.above is None) and (below is None) == (test.below is None)
    if attribute == "current_position" and domain_of(entity) in ("cover", "valve"):
        return _watch_position(entity, test) or Watch(entity, test, attribute, is_exact=is_exact)
    return Watch(entity, test, attribute, is_exact=is_exact and test != StateTest())


def watch_zones(entity: str, zones: object, reading: Reading, is_inside: bool = True) -> Watch:
    """Read a test of whether somebody is in one of some zones. As a trigger, it fires when they cross its edge."""
    if not is_fixed(zones):
        return Watch(entity, StateTest(), is_exact=False)
    states = []
    for zone in as_texts(zones):
        states.extend(list_zone_states(reading.configuration, zone.lower().removeprefix("zone.")))
    names = reading.read_states(entity, states)
    inside = StateTest(states=names)
    # A tracker that has no position crosses no edge.
    outside = StateTest(never=(*names, "unavailable", "unknown"))
    if is_inside:
        return Watch(entity, inside, before=outside)
    return Watch(entity, outside, before=inside)


def is_unnamed(entity: str) -> bool:
    return entity.partition(".")[2].startswith(UNNAMED)


def _watch_position(entity: str, limits: StateTest) -> Watch | None:
    """Return what a cover's position says of whether it is closed, if anything."""
    if limits.above is None and limits.below is not None and 0 < limits.below <= 1:
        return Watch(entity, StateTest(states=("closed",)))
    if limits.above is not None and limits.above >= 0:
        return Watch(entity, StateTest(states=("open",)), is_exact=limits == StateTest(above=0))
    return None


def _is_code(entity: str, states: object) -> bool:
    """Say whether comparing an entity with these states checks a code, a card or a user."""
    values = as_list(states)
    if not values or domain_of(entity) in TWO_STATE_DOMAINS:
        return False
    for value in values:
        if value in (*BLANKS, "on", "off", "0", "*") or not isinstance(value, str):
            return False
        is_named_so = names_a_proof(f"{entity}_.{_name_holder(value)}")
        is_typed_number = domain_of(entity) in ("input_text", "text") and re.fullmatch(r"\d{4,10}", value)
        if not (is_named_so or is_typed_number or "keypad" in entity):
            return False
    return True


def _name_holder(value: str) -> str:
    """Return the name of the secret or the helper that holds a value, if one does."""
    if isinstance(value, Hidden):
        return value.name[:MAX_ID_LENGTH]
    return value if ENTITY.fullmatch(value) else ""
