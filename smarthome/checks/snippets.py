"""Pieces of Home Assistant's configuration that mend a finding, written with the home's own entities."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.home.policies import Circumstance, Presence
from smarthome.home.presence_signs import OTHER
from smarthome.homeassistant.config_yaml import Config, escape_template, write_yaml
from smarthome.simulation.inventory import Inventory

MOST_ENTITIES = 8
ANY_PHONE = "notify.mobile_app_your_phone"
# The signs that speak for the whole house, the most direct first.
HOUSE_KINDS = ("somebody_home", "nobody_home", "mode")
# By domain: the actions that switch off, and on.
ACTIONS = {
    "lock": ("lock.lock", "lock.unlock"),
    "cover": ("cover.close_cover", "cover.open_cover"),
    "valve": ("valve.close_valve", "valve.open_valve"),
    "alarm_control_panel": ("alarm_control_panel.alarm_disarm", "alarm_control_panel.alarm_arm_away"),
}
SOMEBODY_IN_ZONE = {"condition": "numeric_state", "entity_id": "zone.home", "above": 0}
NOBODY_IN_ZONE = {"condition": "numeric_state", "entity_id": "zone.home", "below": 1}


class Fix(NamedTuple):
    """A change in words, which say where its YAML goes."""

    text: str
    yaml: str = ""

    def with_first_steps(self, *sentences: str) -> "Fix":
        return Fix(" ".join([*sentences, self.text]), self.yaml)

    def with_placeholders_explained(self) -> "Fix":
        if ANY_PHONE not in self.yaml:
            return self
        hint = _("In place of %(phone)s, put the action for your own phone.") % {"phone": ANY_PHONE}
        return Fix(f"{self.text} {hint}", self.yaml)


def write_list(items: list[Config]) -> str:
    """Write triggers, conditions, steps or automations as YAML."""
    # Copies keep the writer from turning what repeats into anchors and aliases.
    return write_yaml(json.loads(json.dumps(items))) if items else ""


def write_if(conditions: list[Config]) -> str:
    """Write a step that takes another only under these conditions. The owner moves that one into it."""
    return f"{write_list([{'if': conditions}])}  then:\n    # {_('Move the step here.')}\n"


def write_opposite(inventory: Inventory, circumstance: Circumstance) -> Config | None:
    """Write a condition that rules a circumstance out, if there is one."""
    if circumstance.kind:
        return _test_detectors(inventory, circumstance.kind, is_any_on=circumstance.none)
    if circumstance.key == "away":
        return _test_somebody_home(inventory)
    if circumstance.key == "home":
        return _test_nobody_home(inventory)
    return _test_awake(inventory) if circumstance.key == "asleep" else None


def write_circumstance(inventory: Inventory, circumstance: Circumstance) -> Config | None:
    """Write a condition that holds during a circumstance, if there is one."""
    if circumstance.kind:
        return _test_detectors(inventory, circumstance.kind, is_any_on=not circumstance.none)
    if circumstance.key == "away":
        return _test_nobody_home(inventory)
    if circumstance.key == "home":
        return _test_somebody_home(inventory)
    return _test_asleep(inventory) if circumstance.key == "asleep" else None


def write_bedtime_press(inventory: Inventory) -> Config | None:
    """Write a condition that comes to hold for a moment as people go to sleep. Only its trigger is of use."""
    for entity in _list_usable(inventory, "sleep"):
        if inventory.fits(entity, "off", "asleep") and not inventory.fits(entity, "on", "home"):
            return _test_states([entity], ["on"])
    return None


def write_triggers(condition: Config) -> list[Config]:
    """Write triggers that fire as a condition of this module comes to hold."""
    if condition["condition"] == "numeric_state":
        limits = {key: value for key, value in condition.items() if key != "condition"}
        return [{"trigger": "numeric_state", **limits}]
    if condition["condition"] == "not":
        (inner,) = condition["conditions"]
        # A phone that drops out has not left, and must not arm the alarm.
        not_to = ["unavailable", "unknown"]
        return [{"trigger": "state", "entity_id": inner["entity_id"], "from": inner["state"], "not_to": not_to}]
    return [{"trigger": "state", "entity_id": condition["entity_id"], "to": condition["state"]}]


def write_actions(entities: list[str], to_on: bool) -> list[Config]:
    """Write the steps that switch devices on or off, with one for each domain."""
    actions = []
    for domain in dict.fromkeys(domain_of(entity) for entity in entities):
        off_action, on_action = ACTIONS.get(domain, (f"{domain}.turn_off", f"{domain}.turn_on"))
        targets = [entity for entity in entities if domain_of(entity) == domain]
        actions.append({"action": on_action if to_on else off_action, "target": {"entity_id": shorten(targets)}})
    return actions


def write_message(inventory: Inventory, message: str) -> Config:
    """Write a step that sends a message to the owner's phone."""
    return {"action": find_phone(inventory.devices) or ANY_PHONE, "data": {"message": escape_template(message)}}


def find_phone(entities: Iterable[str]) -> str:
    """Name the household's only phone. Of several, any might be a child's or a guest's."""
    phones = [entity for entity in entities if entity.startswith("notify.mobile_app_")]
    named = [phone for phone in phones if UNNAMED not in phone and "any" not in phone.split("_")]
    return named[0] if len(named) == 1 else ""


def write_confirmation(inventory: Inventory, question: str, entity: str) -> list[Config]:
    """Write steps that ask on the phone, and go on only if the answer is yes."""
    action = f"CONFIRM_{entity.partition('.')[2].upper()}"
    ask = write_message(inventory, question)
    ask["data"]["data"] = {"actions": [{"action": action, "title": _("Yes"), "authenticationRequired": True}]}
    tap = {"trigger": "event", "event_type": "mobile_app_notification_action", "event_data": {"action": action}}
    return [ask, {"wait_for_trigger": [tap], "timeout": "00:02:00", "continue_on_timeout": False}]


def shorten(values: list[str]) -> Any:
    """Write a list of one as its only value."""
    return values[0] if len(values) == 1 else values


def _test_somebody_home(inventory: Inventory) -> Config:
    if house := _test_house(inventory, HOUSE_KINDS, "home", "away"):
        return house
    people = _list_people(inventory)
    return _test_states(people, ["home"], is_any=True) if people else SOMEBODY_IN_ZONE


def _test_nobody_home(inventory: Inventory) -> Config:
    if house := _test_house(inventory, HOUSE_KINDS, "away", "home"):
        return house
    people = _list_people(inventory)
    # A person in any other zone is not `not_home`, but is away.
    return _negate(_test_states(people, ["home"], is_any=True)) if people else NOBODY_IN_ZONE


def _test_asleep(inventory: Inventory) -> Config | None:
    return _test_house(inventory, ("sleep", "mode"), "asleep", "home")


def _test_awake(inventory: Inventory) -> Config | None:
    """Test a sign that rules sleep out. It may also show sleep while people are still up, as a bedtime mode does."""
    for entity in (*_list_usable(inventory, "sleep"), *_list_usable(inventory, "mode")):
        while_asleep = inventory.fitting_states(entity, "asleep")
        if while_asleep and OTHER not in while_asleep and inventory.fitting_states(entity, "home") - while_asleep:
            return _negate(_test_states([entity], sorted(while_asleep)))
    return _test_detectors(inventory, "in_bed", is_any_on=False)


def _test_house(inventory: Inventory, kinds: tuple[str, ...], wanted: Presence, other: Presence) -> Config | None:
    """Test the first sign of these kinds that tells two presences apart."""
    for kind in kinds:
        for entity in _list_usable(inventory, kind):
            if domain_of(entity) == "zone":
                return NOBODY_IN_ZONE if wanted == "away" else SOMEBODY_IN_ZONE
            fitting = inventory.fitting_states(entity, wanted)
            unfitting = inventory.fitting_states(entity, other)
            if not fitting or not unfitting or fitting & unfitting:
                continue
            if OTHER not in fitting and (kind != "mode" or wanted != "home"):
                return _test_states([entity], sorted(fitting))
            if OTHER not in unfitting:
                return _negate(_test_states([entity], sorted(unfitting)))
    return None


def _test_detectors(inventory: Inventory, kind: str, is_any_on: bool) -> Config | None:
    detectors = [entity for entity in _list_usable(inventory, kind) if "on" in inventory.states(entity)]
    if not detectors:
        return None
    return _test_states(detectors, ["on" if is_any_on else "off"], is_any=is_any_on)


def _test_states(entities: list[str], states: list[str], is_any: bool = False) -> Config:
    condition = {"condition": "state", "entity_id": shorten(entities), "state": shorten(states)}
    if is_any and len(entities) > 1:
        condition["match"] = "any"
    return condition


def _negate(condition: Config) -> Config:
    if condition["condition"] == "state" and condition["state"] == "on" and "match" not in condition:
        return condition | {"state": "off"}
    return {"condition": "not", "conditions": [condition]}


def _list_people(inventory: Inventory) -> list[str]:
    """List the home's persons or else its trackers. With very many, the home zone's count reads better."""
    signs = _list_usable(inventory, "person")
    for domain in ("person", "device_tracker", "group"):
        people = [entity for entity in signs if domain_of(entity) == domain]
        if people:
            return people if len(people) <= MOST_ENTITIES else []
    return []


def _list_usable(inventory: Inventory, kind: str) -> list[str]:
    usable = []
    for entity in inventory.entities_of_kind(kind):
        is_real = UNNAMED not in entity and domain_of(entity) != "attribute"
        if is_real and not inventory.devices[entity].is_doubtful:
            usable.append(entity)
    return usable
