"""What the way to an act shows: that somebody is arriving, that a second sensor agrees, or that the clock decides."""

import re

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Trigger
from smarthome.home.devices import STATES_WHILE_IN
from smarthome.simulation.inventory import AWAY_KINDS
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import World

ARRIVING_KINDS = (*AWAY_KINDS, "home_sign", "away_sign")
# What a sensor of any kind reports as somebody arrives.
ARRIVING_STATES = re.compile(r"home|(just.)?(arriv|return)\w*( home)?|approaching|towards", re.IGNORECASE)
ARRIVED_WORDS = re.compile(r"_home$|arriv")  # In the name of a helper that is on while a car or a key is there.
FACE_WORDS = re.compile(r"(?<![a-z])(faces?|recogni[sz]\w+)(?![a-z])")
SECOND_SIGN_KINDS = ("motion", "door", "some_door", "doorbell", "garage", "keypad", "phone", "car", "proximity")
EMERGENCY_KINDS = ("smoke", "co")
TRACKER_DOMAINS = ("person", "device_tracker")


def list_triggers(world: World) -> list[Trigger]:
    """List the trigger of the running automation, and then that of the first in its chain."""
    return [trigger for trigger in (world.trigger, world.origin) if trigger]


def get_trigger_kind(world: World, trigger: Trigger) -> str:
    return world.inventory.kind(trigger.entity).key if trigger.entity else ""


def shows_arrival(world: World, trigger: Trigger) -> bool:
    """Say whether a trigger fires in this world because somebody comes home, or is taken to."""
    if not trigger.entity:
        return False
    inventory = world.inventory
    kind = get_trigger_kind(world, trigger)
    if kind == "proximity":
        is_near = trigger.after.below is not None or trigger.after.states == ("on",)
        return is_near or _names_arrival(trigger)
    if kind not in ARRIVING_KINDS:
        return _names_arrival(trigger)
    if kind == "holiday":
        return False
    only_at_home = inventory.fitting_states(trigger.entity, "home") - inventory.fitting_states(trigger.entity, "away")
    if inventory.devices[trigger.entity].may_be_stale:
        only_at_home = frozenset({STATES_WHILE_IN[kind]})
    return world.get_states(trigger.entity) <= only_at_home and not involves_sleep(world)


def is_arriving(world: World) -> bool:
    """Say whether the run began with somebody's arrival, and nobody has left or gone to sleep since."""
    moves = [moment.state for moment in world.timeline if moment.role == "presence"]
    if moves and moves[-1] != "home":
        return False
    if is_by_clock(world):
        return False  # A helper that the clock sets shows nothing about people.
    return any(shows_arrival(world, trigger) for trigger in list_triggers(world))


def has_checked_presence(world: World) -> bool:
    """Say whether a condition found somebody home, by a helper that lags a moment behind their leaving."""
    inventory = world.inventory
    if world.trigger is None or (not world.chain and get_trigger_kind(world, world.trigger) in AWAY_KINDS):
        return False  # What runs on leaving meets that lag each time.
    for moment in reversed(world.timeline):
        if moment.role == "presence":
            break
        is_sign = moment.role == "given" and moment.entity in inventory.presence_signs
        if is_sign and not inventory.fits(moment.entity, moment.state, world.presence):
            return True
    return False


def involves_sleep(world: World) -> bool:
    was_asleep = any(moment.role == "presence" and moment.entity == "asleep" for moment in world.timeline)
    return was_asleep or world.presence == "asleep"


def is_by_clock(world: World) -> bool:
    return world.origin is not None and world.origin.source == "time"


def is_emergency(world: World) -> bool:
    """Say whether it answers a smoke or gas alarm, in which case an open door is a way out."""
    for moment in world.timeline:
        is_detector = moment.role in ("given", "event") and world.inventory.kind(moment.entity).key in EMERGENCY_KINDS
        if is_detector and is_known_to_be_on(world, moment.entity):
            return True
    return False


def is_entering_zone(world: World) -> bool:
    """Say whether a person reached a named place, which may well be the home's own street."""
    origin = world.origin
    if origin is None or get_trigger_kind(world, origin) != "person":
        return False
    return bool(origin.after.states) and not {"home", "not_home", "off", "away"} & set(origin.after.states)


def is_known_to_be_on(world: World, entity: str) -> bool:
    return world.get_states(entity) <= world.inventory.states_that_are(entity, True)


def senses_anybody(world: World, trigger: Trigger) -> bool:
    """Say whether a trigger fires as a sensor sees motion, a face or a car, which could be anybody's."""
    if FACE_WORDS.search(trigger.entity) or domain_of(trigger.entity) == "image_processing":
        return True
    if trigger.is_detection:
        return True
    return get_trigger_kind(world, trigger) == "motion" and is_known_to_be_on(world, trigger.entity)


def has_waited_for_sign(world: World) -> bool:
    """Say whether somebody had to answer, or to show at the door, after the first trigger."""
    happenings = [moment for moment in world.timeline if moment.role in ("event", "trigger")]
    for moment in happenings[1:]:
        if moment.role == "trigger":
            if moment.state != "time":
                return True
        elif moment.entity != happenings[0].entity and world.inventory.kind(moment.entity).key in SECOND_SIGN_KINDS:
            return True
    return False


def has_second_sign(act: Act, trigger: Trigger) -> bool:
    """Say whether a second device must agree with the trigger that somebody is at the door."""
    inventory = act.world.inventory
    if has_waited_for_sign(act.world):
        return True
    first_kind = get_trigger_kind(act.world, trigger)
    # Where a car is says no more than where a phone is, but it does back up a sensor that anybody can set off.
    is_backed_by_tracker = not shows_arrival(act.world, trigger) and bool(find_second_tracker(act, trigger))
    for entity in _list_agreeing(act, trigger):
        kind = inventory.kind(entity).key
        # A stranger sets off two motion sensors as easily as one.
        if kind in SECOND_SIGN_KINDS and kind != first_kind and not _tracks_thing(act.world, entity):
            return True
    return is_backed_by_tracker


def find_second_tracker(act: Act, trigger: Trigger) -> str:
    """Name what must show, beside the trigger, that a car or a key is at home."""
    return next((entity for entity in _list_agreeing(act, trigger) if _tracks_thing(act.world, entity)), "")


def _list_agreeing(act: Act, trigger: Trigger) -> list[str]:
    """List the other entities that are on along the way to an act."""
    agreeing = []
    for moment in act.world.timeline:
        is_other = moment.role in ("given", "event") and moment.entity not in (trigger.entity, act.entity)
        if is_other and act.world.inventory.is_on(moment.entity, moment.state):
            agreeing.append(moment.entity)
    return agreeing


def _tracks_thing(world: World, entity: str) -> bool:
    kind = world.inventory.kind(entity).key
    if kind == "car" and domain_of(entity) in TRACKER_DOMAINS:
        return True
    return kind in ("car", "other") and bool(ARRIVED_WORDS.search(entity))


def _names_arrival(trigger: Trigger) -> bool:
    states = trigger.after.states
    return bool(states) and all(ARRIVING_STATES.fullmatch(state) for state in states)
