"""Fixes that put a condition or a question before a step, and that hold back nothing but that step."""

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.structure import ALWAYS, ActionStep, walk_steps
from smarthome.checks import snippets, trigger_signs
from smarthome.checks.grouping import BreachGroup
from smarthome.checks.sentences import quote_title
from smarthome.checks.snippets import Fix
from smarthome.checks.ways import describe_call
from smarthome.configuration.written_values import Place
from smarthome.home.policies import Policy
from smarthome.simulation.simulator import Act

WAS_CONFIRMED = {"condition": "template", "value_template": "{{ wait.completed }}"}


def add_condition(group: BreachGroup, act: Act, change: str) -> Fix:
    """Rule out the policy's circumstance, and those of the other policies that the same step breaks."""
    inventory = act.world.inventory
    policies = [group.example.policy, *group.also_broken]
    circumstances = {policy.during: policy.circumstance for policy in policies if policy.circumstance.unless}
    depth = _find_depth_to_guard(act)
    words = {"where": describe_spot(act, depth)}
    if group.example.policy.during not in circumstances:
        return Fix(_("Take out the step %(where)s.") % words)
    opposites = [snippets.write_opposite(inventory, circumstance) for circumstance in circumstances.values()]
    conditions = [condition for condition in opposites if condition]
    if "asleep" in circumstances and not snippets.write_opposite(inventory, circumstances["asleep"]):
        # Fixed hours would also stop the step on a late evening.
        if all(policy.unless_asked for policy in policies):
            return ask_first(act, change)
        conditions = []  # Those of the other circumstances would pass for the whole guard.
    words["unless"] = join_words([_(circumstance.unless) for circumstance in circumstances.values()], _("and"))
    if conditions and _has_later_steps(act, depth):
        text = _("Take the step %(where)s only if %(unless)s. Put this in its place, and move it under “then”.")
        fix = Fix(text % words, snippets.write_if(conditions))
    else:
        text = _("Check that %(unless)s just before the step %(where)s. Otherwise the run ends there.")
        fix = Fix(text % words, snippets.write_list(conditions))
    return _spare_emergencies(act, fix) if _may_help_in_emergency(group.example.policy) else fix


def ask_first(act: Act, change: str) -> Fix:
    """Have the owner confirm a step on their phone."""
    depth = _find_depth_to_guard(act)
    words = {"where": describe_spot(act, depth)}
    question = capitalise(_("%(change)s?") % {"change": change})
    ask, wait = snippets.write_confirmation(act.world.inventory, question, act.entity)
    if _has_later_steps(act, depth):
        text = _("Have it ask you on your phone. Put this in place of the step %(where)s, and move that under “then”.")
        written = snippets.write_list([ask, wait | {"continue_on_timeout": True}]) + snippets.write_if([WAS_CONFIRMED])
    else:
        text = _("Have it ask you on your phone just before the step %(where)s. Without a yes, the run ends there.")
        written = snippets.write_list([ask, wait])
    return _spare_emergencies(act, Fix(text % words, written))


def _may_help_in_emergency(policy: Policy) -> bool:
    return policy.kind not in ("stove", "heater") and not policy.circumstance.kind


def _spare_emergencies(act: Act, fix: Fix) -> Fix:
    """Warn if the automation also answers a smoke or gas alarm, which no guard may hold back."""
    for trigger in act.automation.triggers:
        if trigger_signs.get_trigger_kind(act.world, trigger) in trigger_signs.EMERGENCY_KINDS:
            warning = _("First move what %(sensor)s sets off into an automation of its own, with no guard.")
            warning %= {"sensor": act.world.inventory.name(trigger.entity)}
            return Fix(f"{warning} {fix.text}", fix.yaml)
    return fix


def _has_later_steps(act: Act, depth: int) -> bool:
    """Say whether more is written after the step to guard, in its automation or script."""
    guarded = [*act.calls, act.step][depth]
    outermost = act.calls[depth - 1].then if depth else act.automation.steps
    sequences = [outermost]
    for step in walk_steps(outermost):
        if step.kind != "parallel":
            sequences.extend((step.then, step.otherwise))
    for sequence in sequences:
        is_past = False
        for step in sequence:
            # One written step can come to several, or to a choice among several.
            if is_past and (step.place, step.service) != (guarded.place, guarded.service) and step.kind != "branch":
                return True
            is_past = is_past or any(inner is guarded for inner in walk_steps([step]))
    return False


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


def describe_spot(act: Act, depth: int) -> str:
    """Say where the step is that leads on to an act, so many calls deep."""
    steps = [*act.calls, act.step]
    owner = describe_call(act.calls[depth - 1]) if depth else quote_title(act.automation.alias)
    return describe_place(owner, steps[depth].place)


def describe_place(owner: str, place: Place) -> str:
    if not place.line:
        return _("in %(owner)s") % {"owner": owner}
    return _("in %(owner)s (%(file)s, line %(line)d)") % {"owner": owner, "file": place.file, "line": place.line}
