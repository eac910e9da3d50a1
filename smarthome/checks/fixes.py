"""The change that mends a finding: a sentence that says where it goes and, where possible, its YAML."""

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import ALWAYS, ActionStep, Automation, Trigger
from smarthome.checks import snippets
from smarthome.checks.breaches import Breach
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.missing_steps import add_message, add_safeguard
from smarthome.checks.sentences import quote_title
from smarthome.checks.snippets import Fix
from smarthome.checks.ways import describe_call, find_automation
from smarthome.configuration.written_values import Place
from smarthome.home.policies import CausePolicy
from smarthome.homeassistant.config_yaml import Config, write_yaml
from smarthome.simulation.simulator import Act

IS_OWN_SCAN = "{{ trigger.event.context.user_id == 'YOUR_USER_ID' }}"
NOT_AFTER_OUTAGE = (
    "{{ trigger.from_state is not defined or trigger.from_state.state not in ['unavailable', 'unknown'] }}"
)


def propose_fix(group: BreachGroup, change: str) -> Fix:
    """Propose how to mend a group of breaches. `change` words what its step does, as in: unlock “front door”."""
    breach = group.example
    if breach.check == "stays":
        return add_safeguard(group)
    if breach.check == "unnoticed" or breach.act is None:
        return add_message(group)
    if not isinstance(breach.policy, CausePolicy):
        return _add_condition(group, breach.act)
    if breach.policy.cause == "leaving":
        text = _("Take out the step %(where)s, or have it run when somebody comes home instead.")
        return Fix(text % {"where": _describe_spot(breach.act, len(breach.act.calls))})
    if breach.trigger and (fix := _change_trigger(breach, breach.trigger)):
        return fix
    return _ask_first(breach.act, change)


def _add_condition(group: BreachGroup, act: Act) -> Fix:
    """Rule out the policy's circumstance, and those of the other policies that the same step breaks."""
    inventory = act.world.inventory
    policies = [group.example.policy, *group.also_broken]
    circumstances = {policy.during: policy.circumstance for policy in policies if policy.circumstance.unless}
    where = _describe_spot(act, _find_depth_to_guard(act))
    if group.example.policy.during not in circumstances:
        return Fix(_("Take out the step %(where)s.") % {"where": where})
    conditions = [snippets.write_opposite(inventory, circumstance) for circumstance in circumstances.values()]
    words = {
        "where": where,
        "unless": join_words([_(circumstance.unless) for circumstance in circumstances.values()], _("and")),
    }
    text = _("Check that %(unless)s just before the step %(where)s. Otherwise the run ends there.") % words
    return Fix(text, snippets.write_list([condition for condition in conditions if condition]))


def _ask_first(act: Act, change: str) -> Fix:
    question = capitalise(_("%(change)s?") % {"change": change})
    steps = snippets.write_confirmation(act.world.inventory, question, act.entity)
    text = _("Have it ask you on your phone just before the step %(where)s. Without a yes, the run ends there.")
    return Fix(text % {"where": _describe_spot(act, _find_depth_to_guard(act))}, snippets.write_list(steps))


def _change_trigger(breach: Breach, trigger: Trigger) -> Fix | None:
    """Narrow the trigger, if that mends the breach."""
    alias = breach.automations[0]
    automation = find_automation(breach.world.inventory, alias)
    words = {"where": _describe_place(quote_title(alias), trigger.place), "automation": quote_title(alias)}
    if isinstance(breach.policy, CausePolicy) and breach.policy.cause == "reconnect":
        return _ignore_outages(automation, trigger, words)
    if trigger.entity:
        return None
    if trigger.access == "open_webhook":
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


def _ignore_outages(automation: Automation, trigger: Trigger, words: dict[str, str]) -> Fix:
    is_numeric = trigger.after.above is not None or trigger.after.below is not None
    is_plain_entity = UNNAMED not in trigger.entity and domain_of(trigger.entity) != "attribute"
    if is_numeric or trigger.condition != ALWAYS or not is_plain_entity:
        text = _("Add this to the conditions of %(automation)s.") % words
        return Fix(text, snippets.write_list([{"condition": "template", "value_template": NOT_AFTER_OUTAGE}]))

    # One written trigger may name several entities.
    siblings = [other for other in automation.triggers if _is_same_trigger(other, trigger)]
    replacement: Config = {"trigger": "state", "entity_id": snippets.shorten([other.entity for other in siblings])}
    real_old_states = [state for state in trigger.before.states if state not in ("unavailable", "unknown")]
    if real_old_states:
        replacement["from"] = snippets.shorten(real_old_states)
    elif trigger.after.states == ("home",) and domain_of(trigger.entity) in ("person", "device_tracker", "group"):
        replacement["from"] = "not_home"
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


def _find_depth_to_guard(act: Act) -> int:
    """Count the calls to go into before adding a guard.

    A script may serve others who need no guard, so the guard goes into one only if it waits, which would outlast a
    guard outside it.
    """
    depth = 0
    for position, call in enumerate(act.calls, start=1):
        if _waits(call):
            depth = position
    return depth


def _waits(step: ActionStep) -> bool:
    """Say whether the steps under this one wait, those of other scripts aside."""
    for inner in (*step.then, *step.otherwise):
        if inner.kind == "wait" and (inner.minutes or inner.until or inner.condition != ALWAYS):
            return True
        if inner.kind != "call" and _waits(inner):
            return True
    return False


def _describe_spot(act: Act, depth: int) -> str:
    """Say where the step is that leads on to an act, so many calls deep."""
    steps = [*act.calls, act.step]
    owner = describe_call(act.calls[depth - 1]) if depth else quote_title(act.automation.alias)
    return _describe_place(owner, steps[depth].place)


def _describe_place(owner: str, place: Place) -> str:
    if not place.line:
        return _("in %(owner)s") % {"owner": owner}
    return _("in %(owner)s (%(file)s, line %(line)d)") % {"owner": owner, "file": place.file, "line": place.line}
