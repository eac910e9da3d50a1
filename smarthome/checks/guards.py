"""Fixes that put a condition or a question before a step, and that hold back nothing but that step."""

from collections.abc import Collection

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.checks import snippets, trigger_signs
from smarthome.checks.effects import ActIndex
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.sentences import describe_change
from smarthome.checks.snippets import Fix
from smarthome.checks.spots import describe_removal, find_spot
from smarthome.configuration.written_values import as_texts
from smarthome.home.policies import Circumstance, Policy
from smarthome.homeassistant.config_yaml import Config
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item

WAS_CONFIRMED = {"condition": "template", "value_template": "{{ wait.completed }}"}


def add_condition(group: BreachGroup, act: Act, change: str, index: ActIndex) -> Fix:
    """Rule out the policy's circumstance, and those of the other policies that the same step breaks."""
    inventory = act.world.inventory
    policies = [group.example.policy, *group.also_broken]
    circumstances = {policy.during: policy.circumstance for policy in policies if policy.circumstance.unless}
    if group.example.policy.during not in circumstances:
        return Fix(describe_removal(act, group.entities))
    opposites = [snippets.write_opposite(inventory, circumstance) for circumstance in circumstances.values()]
    conditions = [condition for condition in opposites if condition]
    if _never_passes(act, circumstances.values(), conditions, index):
        return _remove_or_reverse(group, act, change)
    if "asleep" in circumstances and not snippets.write_opposite(inventory, circumstances["asleep"]):
        # Fixed hours would also stop the step on a late evening.
        if all(policy.unless_asked for policy in policies):
            return ask_first(group, act, change)
        conditions = []  # Those of the other circumstances would pass for the whole guard.
    spot = find_spot(act, group.entities)
    words = {"where": spot.where}
    words["unless"] = join_words([_(circumstance.unless) for circumstance in circumstances.values()], _("and"))
    if conditions and spot.needs_wrapping:
        text = _("Take the step %(where)s only if %(unless)s. Put this in its place, and move it under “then”.")
        fix = Fix(text % words, snippets.write_if(conditions))
    else:
        text = _("Check that %(unless)s just before the step %(where)s. Otherwise the run ends there.")
        fix = Fix(text % words, snippets.write_list(conditions))
    fix = fix.with_first_steps(*spot.preparations)
    return _spare_emergencies(act, fix) if _may_help_in_emergency(group.example.policy) else fix


def ask_first(group: BreachGroup, act: Act, change: str) -> Fix:
    """Have the owner confirm a step on their phone."""
    spot = find_spot(act, group.entities)
    words = {"where": spot.where}
    question = capitalise(_("%(change)s?") % {"change": change})
    ask, wait = snippets.write_confirmation(act.world.inventory, question, act.entity)
    if spot.needs_wrapping:
        text = _("Have it ask you on your phone. Put this in place of the step %(where)s, and move that under “then”.")
        written = snippets.write_list([ask, wait | {"continue_on_timeout": True}]) + snippets.write_if([WAS_CONFIRMED])
    else:
        text = _("Have it ask you on your phone just before the step %(where)s. Without a yes, the run ends there.")
        written = snippets.write_list([ask, wait])
    return _spare_emergencies(act, Fix(text % words, written).with_first_steps(*spot.preparations))


def _remove_or_reverse(group: BreachGroup, act: Act, change: str) -> Fix:
    """Mend a step that is only ever taken at the wrong time. Often its opposite was meant."""
    policy = group.example.policy
    to_on = not policy.forbids_on
    words = {
        "change": change,
        "during": _(policy.circumstance.text),
        "opposite": describe_change(act.world.inventory, dict.fromkeys(group.entities, to_on)),
    }
    sentences = [
        _("It is written to %(change)s only %(during)s, so no condition helps.") % words,
        describe_removal(act, group.entities),
    ]
    if act.world.inventory.is_opener(act.entity):
        return Fix(" ".join(sentences))
    sentences.append(_("If you meant to %(opposite)s, this step does that.") % words)
    return Fix(" ".join(sentences), snippets.write_list(snippets.write_actions(group.entities, to_on)))


def _never_passes(act: Act, ruled_out: Collection[Circumstance], guards: list[Config], index: ActIndex) -> bool:
    """Say whether the automation's own triggers and conditions let it reach a step only where the guards fail."""
    presences = {presence for circumstance in ruled_out if not circumstance.kind for presence in circumstance.presence}
    tested: list[str] = []
    for guard in guards:
        if guard.get("match") != "any":
            tested.extend(as_texts(guard.get("entity_id")))
    trigger = act.world.trigger
    contradicts_trigger = trigger is not None and trigger.entity in tested and len(trigger.after.states) == 1
    for other in spend_per_item(index.by_entity[act.entity]):
        is_same_trigger = other.world.trigger is trigger
        # The owner can also make that trigger fire by hand, which is not what it was written for.
        if other.step is not act.step or (is_same_trigger and other.world.asked and not act.world.asked):
            continue
        fails_at_once = is_same_trigger and contradicts_trigger and not other.world.waited
        if other.world.presence not in presences and not fails_at_once:
            return False
    return True


def _may_help_in_emergency(policy: Policy) -> bool:
    return policy.kind not in ("stove", "heater") and not policy.circumstance.kind


def _spare_emergencies(act: Act, fix: Fix) -> Fix:
    """Warn if the automation also answers a smoke or gas alarm, which no guard may hold back."""
    for trigger in act.automation.triggers:
        if trigger_signs.get_trigger_kind(act.world, trigger) in trigger_signs.EMERGENCY_KINDS:
            warning = _("First move what %(sensor)s sets off into an automation of its own, with no guard.")
            warning %= {"sensor": act.world.inventory.name(trigger.entity)}
            return fix.with_first_steps(warning)
    return fix
