"""Where a fix goes, and what must be done there first so that it holds back nothing but the step to blame."""

from collections.abc import Collection
from typing import NamedTuple

from recommender.base.language import gettext as _
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ALWAYS, ActionStep, walk_steps
from smarthome.checks.sentences import list_names, quote_title
from smarthome.checks.ways import describe_call
from smarthome.configuration.written_values import Place
from smarthome.simulation.simulator import Act


class Spot(NamedTuple):
    """The written step that a guard is put on."""

    where: str  # As in: in “Welcome” (automations.yaml, line 12).
    needs_wrapping: bool  # A guard that ends the run would hold back more than this step.
    preparations: list[str]  # Sentences.


def find_spot(act: Act, culprits: Collection[str]) -> Spot:
    """Find where to guard an act. `culprits` are the entities whose change is to be held back."""
    depth = _find_depth_to_guard(act)
    guarded = [*act.calls, act.step][depth]
    preparations = []
    is_shared = _changes_others_too(act, depth, culprits)
    words = {"devices": list_names(sorted(culprits), facts=act.world.inventory.home.facts)}
    if is_shared and guarded.kind == "call" and domain_of(guarded.entity) != "scene":
        words["called"] = describe_call(guarded)
        preparations.append(
            _("This holds back all of %(called)s, so first move out what should always happen.") % words
        )
    elif is_shared:
        preparations.append(_("First give %(devices)s a step of its own, apart from the other devices.") % words)
    has_other_outcomes = _has_other_outcomes(act, depth)
    if has_other_outcomes:
        preparations.append(_("A template picks what the step does. First give this case a step of its own."))
    if guarded.enclosure == "retry":
        preparations.append(_("The step is repeated until it has worked, so treat its whole “repeat” as the step."))
    is_enclosed = guarded.enclosure in ("parallel", "loop", "retry")
    needs_wrapping = is_shared or has_other_outcomes or is_enclosed or _has_later_steps(act, depth)
    return Spot(describe_spot(act, depth), needs_wrapping, preparations)


def describe_removal(act: Act, culprits: Collection[str]) -> str:
    """Say what to take out, so that other devices, and other users of what is called, stay as they are."""
    depth = _find_depth_to_remove(act, culprits)
    removed = [*act.calls, act.step][depth]
    words = {
        "where": describe_spot(act, depth),
        "devices": list_names(sorted(culprits), facts=act.world.inventory.home.facts),
    }
    if _has_other_outcomes(act, depth):
        return _("A template picks what the step %(where)s does. Change that case, and keep the others.") % words
    if removed.kind == "call" and _changes_others_too(act, depth, culprits):
        return _("Replace the step %(where)s with steps that leave %(devices)s out.") % words
    is_in_scene = depth > 0 and domain_of(act.calls[depth - 1].entity) == "scene"
    if is_in_scene or _changes_others_too(act, depth, culprits):
        return _("Take %(devices)s out of what is set %(where)s, and leave the other devices.") % words
    return _("Take out the step %(where)s.") % words


def _find_depth_to_remove(act: Act, culprits: Collection[str]) -> int:
    """Count the calls to go into. Another automation or a template device has a job of its own, and is left alone."""
    for depth, call in enumerate(act.calls):
        does_more = any(step.entity and step.entity not in culprits for step in walk_steps(call.then))
        if domain_of(call.entity) not in ("script", "scene") or not does_more:
            return depth
    return len(act.calls)


def _has_other_outcomes(act: Act, depth: int) -> bool:
    """Say whether the written step can also put the same device into another state, as a template may have it do."""
    if depth < len(act.calls) or not act.step.place.line:
        return False
    for choice in walk_steps(_get_steps_at(act, depth)):
        for step in walk_steps([choice] if choice.kind == "first" else []):
            if (step.place, step.entity) == (act.step.place, act.entity) and step.state != act.step.state:
                return True
    return False


def _changes_others_too(act: Act, depth: int, culprits: Collection[str]) -> bool:
    """Say whether the step to guard also changes other devices, as a group, a scene or a script may."""
    return any(part.changes_state and part.entity not in culprits for part in _list_parts(act, depth))


def _list_parts(act: Act, depth: int) -> list[ActionStep]:
    """List all that one written step comes to."""
    written = [*act.calls, act.step][depth]
    if written.kind == "call":
        return list(walk_steps(written.then))
    return [step for step in walk_steps(_get_steps_at(act, depth)) if _is_written_with(step, written)]


def _get_steps_at(act: Act, depth: int) -> tuple[ActionStep, ...]:
    """Return the steps of the automation, or of what it calls so many calls deep."""
    return act.calls[depth - 1].then if depth else act.automation.steps


def _is_written_with(step: ActionStep, other: ActionStep) -> bool:
    if step.enclosure == other.enclosure == "scene":
        return True
    return bool(step.place.line) and (step.place, step.service) == (other.place, other.service)


def _has_later_steps(act: Act, depth: int) -> bool:
    """Say whether more is written after the step to guard, in its automation or script."""
    guarded = [*act.calls, act.step][depth]
    outermost = _get_steps_at(act, depth)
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
