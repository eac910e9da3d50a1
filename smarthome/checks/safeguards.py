"""Whether an act is a safeguard: it ends an unsafe state, or tells the owner of it."""

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import Hours, StateTest
from smarthome.checks.effects import find_new_state
from smarthome.home.policies import Policy
from smarthome.simulation.circumstances import narrow_to_circumstance
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act

UNHEARD_WHEN_AWAY = ("home_message", "speech")
UNREAD_CHANNELS = ("ai_message", "maker_message", "home_service")


def sees_to(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act mends the state, or may do so unseen."""
    if act.step.kind == "unknown":
        return not act.step.reach or domain_of(entity) in act.step.reach
    return mends(policy, entity, act)


def mends(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act may put the entity into a safe state."""
    if not act.entity or not may_work(act.world.inventory, act.entity, entity):
        return False
    return find_new_state(act) == (not policy.forbids_on)


def may_work(inventory: Inventory, target: str, entity: str) -> bool:
    """Say whether acting on a target may change an entity: itself, one that has no name, or its opener."""
    if target == entity or target.startswith(f"{domain_of(entity)}.{UNNAMED}"):
        return True
    return inventory.is_opener(target) and entity in inventory.position_sensors(target)


def keeps_watch(policy: Policy, entity: str, act: Act) -> bool:
    """Say whether an act is set off by the entity itself, or by a timer that repeats during the circumstance."""
    trigger = act.world.origin
    if trigger is None:
        return False
    if trigger.source == "time" and trigger.hours == Hours():
        return bool(narrow_to_circumstance(policy.circumstance, act.world))
    return trigger.entity == entity


def may_follow_unseen(act: Act) -> bool:
    """Say whether an act's trigger may come with leaving or going to bed, as a door that shuts or a helper may."""
    trigger = act.world.origin
    if trigger is None or trigger.source in ("time", "voice", "button", "person"):
        return False
    return trigger.entity not in act.world.inventory.presence_signs


def is_meant_for_moment(act: Act) -> bool:
    """Say whether an act's automation runs for this very change, and not for every change of a sign."""
    trigger = act.world.trigger
    return trigger is not None and (trigger.after != StateTest() or trigger.before != StateTest())


def works_same_kind(entity: str, act: Act) -> bool:
    inventory = act.world.inventory
    return act.step.changes_state and inventory.kind(act.entity) is inventory.kind(entity)


def alerts_owner(act: Act) -> bool:
    if not act.entity:
        return False
    kind = act.world.inventory.kind(act.entity).key
    if act.step.kind == "send":
        is_unheard = act.world.presence == "away" and kind in UNHEARD_WHEN_AWAY
        return kind not in UNREAD_CHANNELS and not is_unheard
    return (kind, act.state) in (("alarm", "triggered"), ("siren", "on"))
