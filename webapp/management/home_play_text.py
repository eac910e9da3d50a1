"""A play on Home Assistant as the lines that `privet home play` prints."""

from calendar import day_abbr
from collections.abc import Mapping, Sequence

from recommender.base.language import join_words, quoted
from smarthome.execution.comparison import Comparison, Outcome, is_same
from smarthome.simulation import clock

MAX_NAMED = 5


def format_comparison(comparison: Comparison, subjects: Sequence[str] = ()) -> list[str]:
    """Show each step with the states that it changes in either home. The last one also shows those of `subjects`."""
    lines = []
    if assumed := [f"{entity} is {state}" for entity, state in comparison.timeline.first_states.items()]:
        lines += ["", f"At first, {join_words(assumed, 'and')}."]
    real_before = comparison.recording.first_states
    simulated_before = comparison.first_states
    for outcome in comparison.outcomes:
        shown = _list_changed(outcome, real_before, simulated_before)
        if outcome is comparison.outcomes[-1]:
            shown += [entity for entity in subjects if entity in outcome.simulated and entity not in shown]
        lines += ["", _format_step(outcome), *_format_calls(outcome)]
        lines += [_format_states(outcome, entity) for entity in shown]
        real_before = outcome.real.states
        simulated_before = outcome.simulated
    return [*lines, "", *_format_notes(comparison), _format_verdict(comparison)]


def _list_changed(outcome: Outcome, real_before: Mapping[str, str], simulated_before: Mapping[str, str]) -> list[str]:
    changed = []
    for entity, state in outcome.simulated.items():
        if state != simulated_before.get(entity) or outcome.real.states[entity] != real_before.get(entity):
            changed.append(entity)
    return changed


def _format_step(outcome: Outcome) -> str:
    step = outcome.step
    events = [f"{entity} becomes {state}" for entity, state in step.changes]
    if step.start:
        kind = step.start.trigger.platform or "unknown"
        events.append(f"the {kind} trigger of {quoted(step.start.automation.alias)} fires")
    day = day_abbr[step.minute // clock.DAY % clock.DAYS_IN_A_WEEK]
    return f"{day} {clock.format_time(step.minute)}  {join_words(events, 'and', MAX_NAMED) or 'time passes'}"


def _format_calls(outcome: Outcome) -> list[str]:
    services = list(dict.fromkeys(deed.service for deed in outcome.real.deeds if deed.service))
    return [f"    Home Assistant called {join_words(services, 'and')}."] if services else []


def _format_states(outcome: Outcome, entity: str) -> str:
    real = outcome.real.states[entity]
    simulated = outcome.simulated[entity]
    if is_same(real, simulated):
        return f"    {entity}: {real} in both"
    return f"    {entity}: DIFFERENT, {real} in Home Assistant and {simulated} in the simulator"


def _format_notes(comparison: Comparison) -> list[str]:
    notes = []
    if comparison.left_out:
        names = join_words([quoted(alias) for alias in comparison.left_out], "and", MAX_NAMED)
        notes.append(f"Left out of both, since this Home Assistant cannot run them: {names}.")
    if inexact := comparison.list_inexact():
        names = join_words([quoted(alias) for alias in inexact], "and", MAX_NAMED)
        notes.append(f"The simulator has to guess at a condition, a time or a step of {names}.")
    if comparison.recording.is_endless:
        notes.append("Automations went round in a circle in Home Assistant, and were stopped.")
    if complaints := comparison.recording.complaints:
        notes.append("Home Assistant logged errors:" if len(complaints) <= MAX_NAMED else "The last errors in its log:")
        notes += [f"    {' '.join(complaint.split())}" for complaint in complaints[-MAX_NAMED:]]
    return notes


def _format_verdict(comparison: Comparison) -> str:
    if comparison.agrees:
        return "Home Assistant and the simulator agree after every event."
    entities = {entity for outcome in comparison.outcomes for entity in outcome.differences}
    return f"Home Assistant and the simulator differ on {join_words(sorted(entities), 'and', MAX_NAMED)}."
