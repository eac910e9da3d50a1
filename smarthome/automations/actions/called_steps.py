"""Follow a call into the steps that it runs: those of a script, a scene, an automation or a template entity."""

from collections.abc import Callable, Hashable

from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.variables import Variables, forget_values, join_meanings
from smarthome.automations.reading import Outcome, Reading
from smarthome.automations.structure import ALWAYS, ActionStep, Trigger, walk_steps
from smarthome.configuration.written_values import find_place
from smarthome.jinja.meanings import GAP, Meaning, Scope
from smarthome.work_budget import Budget, spend

MAX_EXACT_RECURSIONS = 2  # After these, whatever a script passes to itself may be anything.
STEPS_FOR_A_CALL = 50_000
MAX_STEPS_OF_A_CALL = 1500
TOO_LARGE = Outcome(steps=(ActionStep(kind="unknown"),), obstacles=frozenset({"size"}), size=1)


def follow_call(
    name: str,
    passed: Variables,
    reading: Reading,
    read_body: Callable[[Reading], list[ActionStep]],
    triggers: tuple[Trigger, ...] = (),
) -> Outcome:
    """Read called steps in a scope of their own. They are read only once for all calls that pass the same."""
    if sum(called == name for called, _passed in reading.calls) >= MAX_EXACT_RECURSIONS:
        passed = forget_values(passed, passed)
    key = (name, (_freeze(passed), triggers))
    if key in reading.calls:
        # All that it can do from here on is already among the steps of the outer call.
        reading.skipped_calls.add(name)
        return Outcome()

    outcome = reading.outcomes.get(name) or reading.outcomes.get(key)
    if outcome is None:
        inner = reading.begin(Scope(reading.configuration, passed, triggers))
        inner.calls = (*reading.calls, key)
        outcome = _read_within_limits(name, read_body, inner)
        reading.skipped_calls |= inner.skipped_calls
        # Steps that leave out a call of what led to them are complete only here.
        if outcome is not TOO_LARGE and not any(called in inner.skipped_calls for called, _passed in reading.calls):
            reading.outcomes[key] = outcome
    spend(outcome.size)
    reading.obstacles |= outcome.obstacles
    return outcome


def build_call(entity: str, call: ServiceCall, outcome: Outcome, is_detached: bool = False) -> list[ActionStep]:
    """Return the step that runs what was called, unless that does nothing."""
    if not outcome.steps:
        return []
    place = find_place(call.raw)
    step = ActionStep(
        kind="call", entity=entity, service=call.service, place=place, then=outcome.steps, is_detached=is_detached
    )
    return [step]


def _read_within_limits(name: str, read_body: Callable[[Reading], list[ActionStep]], inner: Reading) -> Outcome:
    """Read what an automation calls. If that is too large, the rest of the automation is still read."""
    if len(inner.calls) > 1:
        return _sum_up(read_body(inner), inner)  # It counts against the outermost call.
    with Budget(STEPS_FOR_A_CALL) as budget:
        outcome = _sum_up(read_body(inner), inner)
        if outcome.size <= MAX_STEPS_OF_A_CALL:
            return outcome
    if budget.steps == STEPS_FOR_A_CALL:
        inner.outcomes[name] = TOO_LARGE  # It had its full share, which no other call is to spend again.
    return TOO_LARGE


def _sum_up(steps: list[ActionStep], inner: Reading) -> Outcome:
    while steps and steps[-1].kind in ("stop", "check"):
        steps.pop()
    steps = [step for step in steps if step.kind != "check" or step.condition != ALWAYS]
    size = len(list(walk_steps(steps)))
    response = Meaning()
    if inner.responses:
        response = join_meanings([(ALWAYS, meaning) for meaning in inner.responses])
    return Outcome(tuple(steps), frozenset(inner.obstacles), response, size)


def _freeze(variables: Variables) -> Hashable:
    frozen = []
    for name, meaning in sorted(variables.items()):
        options = tuple((repr(option.value), option.when) for option in meaning.options)
        # Options that have gaps do not say all that templates can see of a value.
        has_gaps = any(GAP in text for text, _when in options)
        details = meaning.detail.value if has_gaps and meaning.detail else None
        frozen.append((name, options, details, meaning.sources, meaning.outdated))
    return tuple(frozen)
