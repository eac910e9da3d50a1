"""Find helpers that are named for who is home, but that automations do not keep true."""

from collections.abc import Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ALWAYS, ActionStep, Automation, walk_conditions
from smarthome.home.devices import STATES_WHILE_IN, HomeDevice
from smarthome.home.helper_occasions import HelperOccasions, Occasion
from smarthome.home.presence_reasoning import PresenceReasoner
from smarthome.home.presence_signs import ANY
from smarthome.work_budget import spend_per_item

KINDS_OF_BUTTONS = ("sleep", "in_bed", "night", "nobody_home")  # As “Good night” and “We are away” can be.


def mark_if_momentary(entity: str, device: HomeDevice, automation: Automation) -> HomeDevice:
    """Let a switch say nothing while it is off, if it is the automation's button, which that switches off at once."""
    if domain_of(entity) != "input_boolean" or device.kind not in KINDS_OF_BUTTONS:
        return device
    steps = _list_immediate_steps(automation.steps)
    is_reset = any(step.entity == entity and step.changes_state and step.state == "off" for step in steps)
    # An automation that only takes it back under some condition is a veto, and the switch stays on otherwise.
    is_conditional = any(step.kind == "check" and step.condition != ALWAYS for step in steps)
    does_more = any(step.changes_state and step.entity != entity for step in automation.all_steps)
    if is_reset and (does_more or not is_conditional):
        return device.with_changes(presences=device.presences | {"off": sorted(ANY)})
    return device


def _list_immediate_steps(steps: Sequence[ActionStep]) -> list[ActionStep]:
    """List the steps that are in no branch, up to the first wait of a minute or more."""
    immediate = []
    for step in spend_per_item(steps):
        if step.kind == "wait" and (step.minutes or step.until or step.condition != ALWAYS):
            break
        immediate.append(step)
        if step.kind in ("call", "parallel"):
            immediate.extend(_list_immediate_steps(step.then))
    return immediate


def mark_if_stale(
    entity: str, device: HomeDevice, occasions: HelperOccasions, reasoner: PresenceReasoner
) -> HomeDevice:
    """Let a switch say that somebody is in whoever is there, if the clock sets it so or nothing sets it back.

    That is in doubt unless the clock alone does it, since the owner or another program may look after the switch.
    """
    settings = occasions.settings.get(entity, {})
    while_in = STATES_WHILE_IN.get(device.kind, "")
    if domain_of(entity) != "input_boolean" or while_in not in settings:
        return device
    stale = device.with_changes(presences={while_in: sorted(ANY)})
    if any(_is_by_clock_alone(occasion) for occasion in spend_per_item(settings[while_in])):
        return stale
    is_never_set_back = len(settings) == 1
    moments = reasoner.list_moments(settings[while_in])
    is_set_by_clock = any(moment.is_timed and not moment.is_somebody_in for moment in moments)
    return stale.with_changes(is_doubtful=True) if is_never_set_back or is_set_by_clock else device


def _is_by_clock_alone(occasion: Occasion) -> bool:
    for condition, _is_about_trigger in spend_per_item(occasion.conditions):
        if any(part.kind not in ("all", "time") for part in walk_conditions(condition)):
            return False
    return any(trigger.source == "time" for trigger in occasion.triggers)
