"""The change that mends a finding: a sentence that says where it goes and, where possible, its YAML."""

from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import ALWAYS, Automation, Trigger
from smarthome.checks import snippets, trigger_signs
from smarthome.checks.breaches import ENTRANCE_KINDS, Breach
from smarthome.checks.effects import ActIndex
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.guards import add_condition, ask_first
from smarthome.checks.missing_steps import add_message, add_safeguard
from smarthome.checks.night_watch import is_night_watch
from smarthome.checks.sentences import quote_title
from smarthome.checks.snippets import Fix
from smarthome.checks.spots import describe_place, describe_removal, describe_spot
from smarthome.checks.ways import find_automation
from smarthome.home.policies import CausePolicy
from smarthome.homeassistant.config_yaml import Config, write_yaml
from smarthome.simulation.simulator import Act
from smarthome.simulation.worlds import NO_STATE

IS_OWN_SCAN = "{{ trigger.event.context.user_id == 'YOUR_USER_ID' }}"
NOT_AFTER_OUTAGE = (
    "{{ trigger.from_state is not defined or trigger.from_state.state not in ['unavailable', 'unknown'] }}"
)


def propose_fix(group: BreachGroup, change: str, index: ActIndex) -> Fix:
    """Propose how to mend a group of breaches. `change` words what its step does, as in: unlock “front door”."""
    fix = _pick_fix(group, change, index).with_placeholders_explained()
    for alias in group.example.automations if group.example.check == "acts" else ():
        if find_automation(index.inventory, alias).blueprint_file and quote_title(alias) in fix.text:
            first = _("Other automations may share its blueprint, so first choose “Take control” in its menu.")
            return fix.with_first_steps(first)
    return fix


def _pick_fix(group: BreachGroup, change: str, index: ActIndex) -> Fix:
    breach = group.example
    if breach.disabling_act:
        text = _("Take out the step %(where)s, or add a later one that switches that automation on again.")
        return Fix(text % {"where": describe_spot(breach.disabling_act, len(breach.disabling_act.calls))})
    if breach.check == "stays":
        return add_safeguard(group)
    if breach.check == "unnoticed" or breach.act is None:
        return add_message(group)
    if isinstance(breach.policy, CausePolicy):
        return _remove_cause(group, breach.act, breach.policy, change)
    if breach.is_reopening:
        return ask_first(group, breach.act, change)
    if is_night_watch(breach.policy, breach.act):
        text = _("If you want the camera to watch while you sleep, dismiss this. If not, change the step %(where)s.")
        return Fix(text % {"where": describe_spot(breach.act, len(breach.act.calls))})
    origin = breach.world.origin
    if origin and origin.is_any_tap:
        text = _("Add this to the trigger %(where)s, with the action of your own button, so that no other tap counts.")
        where = describe_place(quote_title(breach.automations[0]), origin.place)
        return Fix(text % {"where": where}, write_yaml({"event_data": {"action": "YOUR_ACTION"}}))
    if breach.policy.kind in ENTRANCE_KINDS and breach.policy.during == "away":
        if trigger_signs.is_emergency(breach.world):
            return _tell_of_emergency(breach.act)
        if trigger_signs.is_entering_zone(breach.world) or (origin and origin.source == "account"):
            # On approach or for an appointment, it is meant for an empty home.
            return ask_first(group, breach.act, change)
    return add_condition(group, breach.act, change, index)


def _remove_cause(group: BreachGroup, act: Act, policy: CausePolicy, change: str) -> Fix:
    breach = group.example
    if policy.cause == "leaving":
        text = _(
            "If you want the camera off while you are home, switch it off when somebody comes home, and on again when "
            "everyone leaves."
        )
        return Fix(text).with_first_steps(describe_removal(act, group.entities))
    if policy.cause == "bedtime":
        text = _("Take out the step %(where)s, or have it run when you get up instead.")
        return Fix(text % {"where": describe_spot(act, len(act.calls))})
    if policy.cause == "reconnect" and breach.trigger and _fires_only_on_return(breach.trigger):
        # Any other trigger in its place would open the house at times when this one does not.
        reason = _("It is written to run when the device comes back, which says nothing of who is at the door.")
        return Fix(describe_removal(act, group.entities)).with_first_steps(reason)
    fix = _change_trigger(breach, breach.trigger) if breach.trigger else None
    if fix is None:
        return ask_first(group, act, change)
    if policy.cause == "reconnect" and any(other.key == "open-on-presence" for other in group.also_broken):
        remark = _("It then still opens on presence alone, so also have it ask you first, or wait for a second sensor.")
        return Fix(f"{fix.text} {remark}", fix.yaml)
    return fix


def _tell_of_emergency(act: Act) -> Fix:
    text = _(
        "Put no condition on the step %(where)s, since it may be somebody’s way out. If you are not told already, "
        "add this after it."
    )
    message = snippets.write_message(act.world.inventory, _("A smoke or gas alarm has opened the house."))
    return Fix(text % {"where": describe_spot(act, len(act.calls))}, snippets.write_list([message]))


def _change_trigger(breach: Breach, trigger: Trigger) -> Fix | None:
    """Narrow the trigger, if that mends the breach."""
    alias = breach.automations[0]
    automation = find_automation(breach.world.inventory, alias)
    words = {"where": describe_place(quote_title(alias), trigger.place), "automation": quote_title(alias)}
    if isinstance(breach.policy, CausePolicy) and breach.policy.cause == "reconnect":
        return _ignore_outages(automation, trigger, words)
    if trigger.entity:
        return None
    if trigger.access == "open_webhook" and trigger.platform == "webhook":
        text = _("Set this in the trigger %(where)s, so that only devices on your own network can call it.")
        return Fix(text % words, write_yaml({"local_only": True}))
    if trigger.access == "any_tag":
        text = _("Replace the trigger %(where)s with this one, and fill in the ids of your tag and your phone.")
        own_tag = {"trigger": "tag", "tag_id": "YOUR_TAG_ID", "device_id": "YOUR_PHONE_DEVICE_ID"}
        return Fix(text % words, snippets.write_list([_keep_id(own_tag, trigger)]))
    if trigger.access == "named_tag" and len(automation.triggers) == 1:
        text = _("Add this to the conditions of %(automation)s, with your user id, so that only your own scans count.")
        return Fix(text % words, snippets.write_list([{"condition": "template", "value_template": IS_OWN_SCAN}]))
    if trigger.access in ("any_chat", "named_chat"):
        text = _("Add this to the event_data of the trigger %(where)s, with your own user id in the chat service.")
        return Fix(text % words, write_yaml({"user_id": 123456789}))
    return None


def _fires_only_on_return(trigger: Trigger) -> bool:
    return bool(trigger.before.states) and NO_STATE.issuperset(trigger.before.states)


def _ignore_outages(automation: Automation, trigger: Trigger, words: dict[str, str]) -> Fix:
    is_numeric = trigger.after.above is not None or trigger.after.below is not None
    is_plain_entity = UNNAMED not in trigger.entity and domain_of(trigger.entity) != "attribute"
    if is_numeric or trigger.condition != ALWAYS or not is_plain_entity:
        text = _("Add this to the conditions of %(automation)s.") % words
        return Fix(text, snippets.write_list([{"condition": "template", "value_template": NOT_AFTER_OUTAGE}]))

    # One written trigger may name several entities.
    siblings = [other for other in automation.triggers if _is_same_trigger(other, trigger)]
    replacement: Config = {"trigger": "state", "entity_id": snippets.shorten([other.entity for other in siblings])}
    real_old_states = [state for state in trigger.before.states if state not in NO_STATE]
    if real_old_states:
        replacement["from"] = snippets.shorten(real_old_states)
    elif domain_of(trigger.entity) == "event":
        replacement["not_from"] = "unavailable"  # Its very first event comes from `unknown`.
    else:
        replacement["not_from"] = list(dict.fromkeys(["unavailable", "unknown", *trigger.before.never]))
    if trigger.after.states:
        replacement["to"] = snippets.shorten(list(trigger.after.states))
    else:
        replacement["not_to"] = list(dict.fromkeys(["unavailable", "unknown", *trigger.after.never]))
    text = _("Replace the trigger %(where)s with this one, and keep any “for” or “attribute” that it has.")
    return Fix(text % words, snippets.write_list([_keep_id(replacement, trigger)]))


def _is_same_trigger(first: Trigger, second: Trigger) -> bool:
    has_same_tests = first.before == second.before and first.after == second.after
    return bool(first.entity) and first.place == second.place and has_same_tests


def _keep_id(replacement: Config, trigger: Trigger) -> Config:
    """Carry over the id that conditions may test. A number is only the trigger's position."""
    if trigger.id and not trigger.id.isdecimal():
        return replacement | {"id": trigger.id}
    return replacement
