"""The step or the automation that closes a gap."""

from recommender.base.language import capitalise
from recommender.base.language import gettext as _
from smarthome.automations.structure import ALWAYS, Automation
from smarthome.checks import snippets
from smarthome.checks.gaps import LONGEST_DELAY
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.sentences import describe_change, list_names, quote_title
from smarthome.checks.snippets import Fix
from smarthome.checks.ways import find_automation
from smarthome.homeassistant.config_yaml import Config


def add_safeguard(group: BreachGroup) -> Fix:
    """End an unsafe state in the automation that sees to such devices or, if that does not fit, in a new one."""
    breach = group.example
    policy = breach.policy
    inventory = breach.world.inventory
    to_on = not policy.forbids_on
    change = describe_change(inventory, dict.fromkeys(group.entities, to_on))
    words = {"change": change, "begins": _(policy.circumstance.begins)}
    steps = snippets.write_actions(group.entities, to_on)
    condition = snippets.write_circumstance(inventory, policy.circumstance)

    reminder = ""
    if policy.during == "home" and policy.kind in ("camera", "privacy_switch"):
        reminder = " " + _("Have another undo that when everyone leaves, so that the house is watched.")

    host = find_automation(inventory, breach.automations[0]) if breach.automations else None
    is_its_job = host is not None and not breach.is_unattempted and not host.blueprint_file
    if host and is_its_job and condition and _runs_at_once(host):
        # It may also run at other moments, or while somebody else is still at home.
        if policy.kind != "lock" or len(host.triggers) > 1:
            steps = [{"if": [condition], "then": steps}]
        words["automation"] = quote_title(host.alias)
        text = _("Have %(automation)s %(change)s: add this as its first action.") % words
        return Fix(text + reminder, snippets.write_list(steps))

    conditions = [condition] if condition else []
    if not condition and policy.circumstance.key == "asleep":
        condition = snippets.write_bedtime_press(inventory)
    text = _("Add an automation to %(change)s when %(begins)s.") % words + reminder
    if not condition:
        return Fix(text)
    alias = capitalise(_("%(change)s when %(begins)s") % words)
    triggers = snippets.write_triggers(condition)
    return Fix(text, _write_automation(alias, triggers, conditions, steps))


def _runs_at_once(automation: Automation) -> bool:
    """Say whether a step at the start of an automation is taken whenever one of its triggers comes."""
    has_conditions = any(step.kind == "check" and step.condition != ALWAYS for step in automation.steps[:1])
    is_late = any(trigger.minutes > LONGEST_DELAY for trigger in automation.triggers)
    return not has_conditions and not is_late


def add_message(group: BreachGroup) -> Fix:
    """Tell of an unsafe state in a new automation."""
    breach = group.example
    policy = breach.policy
    inventory = breach.world.inventory
    kind = inventory.kind(breach.entity)
    words = {
        "devices": list_names(group.entities, any_one=True, facts=inventory.home.facts),
        "unsafe": _(kind.on if policy.forbids_on else kind.off),
        "during": _(policy.circumstance.text),
    }
    text = _("Add an automation that sends a message to your phone when %(devices)s is %(unsafe)s %(during)s.") % words
    states: set[str] = set()
    for entity in group.entities:
        states.update(inventory.states_that_are(entity, policy.forbids_on))
    trigger = {
        "trigger": "state",
        "entity_id": snippets.shorten(group.entities),
        "to": snippets.shorten(sorted(states)),
    }
    condition = snippets.write_circumstance(inventory, policy.circumstance)
    message = capitalise(_("%(devices)s is %(unsafe)s") % words)
    step = snippets.write_message(inventory, message)
    return Fix(text, _write_automation(message, [trigger], [condition] if condition else [], [step]))


def _write_automation(alias: str, triggers: list[Config], conditions: list[Config], actions: list[Config]) -> str:
    return snippets.write_list([{"alias": alias, "triggers": triggers, "conditions": conditions, "actions": actions}])
