"""Read `repeat`. A short loop is written out, and of any other one round shows all that it can do."""

from typing import Any

from smarthome.automations.actions.branches import build_alternatives, build_block, build_choice, read_test
from smarthome.automations.actions.enclosures import mark_enclosed, mark_retries
from smarthome.automations.actions.lookups import walk_mappings
from smarthome.automations.actions.variables import NOT_SET, forget_values, join_variables
from smarthome.automations.reading import Reading, SequenceReader
from smarthome.automations.structure import (
    ALWAYS,
    EITHER,
    NEVER,
    ActionStep,
    AutomationCondition,
    parse_number,
    walk_conditions,
)
from smarthome.configuration.written_values import Raw, as_mapping
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import negate
from smarthome.jinja.meanings import GAP, Meaning, Option, SomeOf
from smarthome.work_budget import spend_per_item

MAX_COUNTED_ROUNDS = 3  # That are written out.
ANY_ROUND = {"first": GAP, "last": GAP, "index": GAP, "item": GAP}


def read_loop(loop: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    outer_round = reading.scope.variables.get("repeat", NOT_SET)
    if "for_each" in loop:
        steps = _read_for_each(loop, reading, read_steps)
    elif "count" in loop:
        steps = _read_counted(loop, reading, read_steps)
    elif "sequence" in loop:
        steps = _read_conditional(loop, reading, read_steps)
    else:
        steps = [reading.note_unknown("form", loop)]
    reading.scope = reading.scope.with_variables({"repeat": outer_round})
    return mark_enclosed(steps, "loop")


def _read_for_each(loop: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    written = loop["for_each"]
    if isinstance(written, list):
        # Each item on its own, so that a round carries the data of its item only.
        items = [interpret(item, reading.scope) for item in spend_per_item(written)]
        return _read_rounds(loop, items, reading, read_steps)

    lists = interpret(written, reading.scope)
    before = reading.scope
    alternatives = []
    ways_out = []
    for option in spend_per_item(lists.options):
        reading.scope = before
        if isinstance(option.value, list):
            items = [Meaning(options=(Option(item),), sources=lists.sources) for item in option.value]
            guards = option.value.conditions if isinstance(option.value, SomeOf) else ()
            steps = _read_rounds(loop, items, reading, read_steps, guards)
        else:
            _enter_any_round(loop, reading, lists.sources)
            steps = build_choice([(EITHER, read_steps(loop.get("sequence"), reading))], [])
            ways_out.append((option.when, before.variables))
        alternatives.append((option.when, steps))
        ways_out.append((option.when, reading.scope.variables))
    if ways_out:
        reading.set_variables(join_variables(ways_out))
    return build_alternatives(alternatives, reading)


def _read_rounds(
    loop: Raw,
    items: list[Meaning],
    reading: Reading,
    read_steps: SequenceReader,
    guards: tuple[AutomationCondition, ...] = (),
) -> list[ActionStep]:
    """Write out a round for each item. If there are guards, each says when its item is in the list."""
    steps = []
    for position, item in enumerate(spend_per_item(items)):
        counters = {"first": position == 0, "last": position == len(items) - 1, "index": position + 1}
        options = []
        for option in item.options:
            options.append(Option((ANY_ROUND if guards else counters) | {"item": option.value}, option.when))
        before = reading.scope.variables
        reading.scope = reading.scope.with_variables({"repeat": Meaning(options=tuple(options), sources=item.sources)})
        one_round = read_steps(loop.get("sequence"), reading)
        guard = reading.read_condition(guards[position]) if guards else ALWAYS
        if guard != ALWAYS:
            reading.set_variables(join_variables([(guard, reading.scope.variables), (negate(guard), before)]))
        steps += build_choice([(guard, one_round)], [])
    return steps


def _read_counted(loop: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    counts = [parse_number(option.value) for option in interpret(loop["count"], reading.scope).options]
    count = counts[0] if len(set(counts)) == 1 else None
    if count is not None and count <= MAX_COUNTED_ROUNDS:
        return _read_rounds(loop, [Meaning()] * max(int(count), 0), reading, read_steps)

    _enter_any_round(loop, reading)
    steps = build_block(read_steps(loop.get("sequence"), reading))
    minutes_a_round = sum(step.minutes for step in steps if _is_delay(step))
    if count is not None and minutes_a_round:
        steps.append(ActionStep(kind="wait", minutes=minutes_a_round * (int(count) - 1)))
    return steps


def _read_conditional(loop: Raw, reading: Reading, read_steps: SequenceReader) -> list[ActionStep]:
    """Read a loop with `while` or `until`. What follows it runs only once its condition has let it end."""
    _enter_any_round(loop, reading)
    before = reading.scope.variables
    if "while" not in loop:
        steps = build_block(read_steps(loop["sequence"], reading))
        until = read_test(loop.get("until"), reading)
        return mark_retries(steps, until) + _wait_for_end(until)

    condition = read_test(loop["while"], reading)
    if condition == NEVER:
        return []
    steps = build_block(read_steps(loop["sequence"], reading))
    reading.set_variables(join_variables([(ALWAYS, before), (ALWAYS, reading.scope.variables)]))
    return build_choice([(condition, mark_retries(steps, condition) + _wait_for_end(negate(condition)))], [])


def _wait_for_end(condition: AutomationCondition) -> list[ActionStep]:
    tests_the_home = any(part.kind in ("state", "time") for part in walk_conditions(condition))
    return [ActionStep(kind="wait", condition=condition)] if tests_the_home else []


def _enter_any_round(loop: Raw, reading: Reading, sources: tuple[str, ...] = ()) -> None:
    """Set the scope to that of any round. What the loop sets may have been set by an earlier one."""
    reading.set_variables(forget_values(reading.scope.variables, _list_set_variables(loop.get("sequence"))))
    any_round = Meaning(options=(Option(ANY_ROUND),), sources=sources)
    reading.scope = reading.scope.with_variables({"repeat": any_round})


def _list_set_variables(sequence: Any) -> list[str]:
    names: list[str] = []
    for step in spend_per_item(walk_mappings(sequence)):
        names.extend(as_mapping(step.get("variables")))
        if "response_variable" in step:
            names.append(str(step["response_variable"]))
    return names


def _is_delay(step: ActionStep) -> bool:
    return step.kind == "wait" and not step.until and step.condition == ALWAYS
