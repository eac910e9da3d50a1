"""Play one timeline on Home Assistant and on the simulator, and compare their states after each step."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from smarthome.automations.daylight import SUN
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation, parse_number, walk_conditions
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw
from smarthome.events.history import Event
from smarthome.events.playback import Playback, PlayedAct
from smarthome.execution.furnishing import Furnishing
from smarthome.execution.process import HomeAssistantProcess, Reading, Recording
from smarthome.execution.timelines import Start, Step, Timeline, add_daylight
from smarthome.home.entity_facts import NO_FACTS
from smarthome.simulation.inventory import Inventory

# The simulator does not keep these states: they are times, counts or free text, or say only that something runs.
UNCOMPARED_DOMAINS = (
    "button", "counter", "input_button", "input_datetime", "input_number", "input_text", "notify", "number", "scene",
    "script", "timer",
)  # fmt: skip


@dataclass(frozen=True)
class Outcome:
    """Both homes at the end of a step's minute."""

    step: Step
    real: Reading
    simulated: dict[str, str]  # The states of the entities that are compared.
    acts: list[PlayedAct]  # What the simulator did since the step before.

    @property
    def differences(self) -> list[str]:
        """The entities whose states differ."""
        return [entity for entity, state in self.simulated.items() if not is_same(state, self.real.states[entity])]


@dataclass(frozen=True)
class Comparison:
    timeline: Timeline
    first_states: Mapping[str, str]
    outcomes: list[Outcome]
    recording: Recording
    left_out: list[str]  # The aliases of automations that neither home ran.
    inventory: Inventory

    @property
    def agrees(self) -> bool:
        return not any(outcome.differences for outcome in self.outcomes)

    def list_inexact(self) -> list[str]:
        """List the automations that ran, that act on an entity which differs, and that the simulator guesses at."""
        differing = {entity for outcome in self.outcomes for entity in outcome.differences}
        have_run: set[str] = set()
        for outcome in self.outcomes:
            have_run.update(deed.automation for deed in outcome.real.deeds)
            have_run.update(act.automation.alias for act in outcome.acts)
        inexact = []
        for automation in self.inventory.home.automations:
            is_involved = any(step.entity in differing or step.kind == "unknown" for step in automation.all_steps)
            if automation.alias in have_run and is_involved and not _is_exact(automation):
                inexact.append(automation.alias)
        return inexact


def compare(
    home_assistant: HomeAssistantProcess, configuration: Configuration, inventory: Inventory, timeline: Timeline
) -> Comparison:
    """Play a timeline on the configuration, and on the home that was read from it."""
    inventory = _add_sources(inventory)
    if SUN in inventory.devices:
        timeline = add_daylight(timeline)
    furnishing = Furnishing(configuration, inventory)
    stated = {entity: state for entity, state in timeline.first_states.items() if entity in inventory.devices}
    playback = Playback(inventory, stated, is_literal=True)
    first_states = {entity: playback.get_state(entity) for entity in playback.states}
    recording = home_assistant.play(_build_request(furnishing, first_states, timeline))

    # A group or a template sensor begins as its sources make it, and an automation as it is written.
    for entity, state in recording.first_states.items():
        if entity in furnishing.derived or entity in furnishing.starting_off:
            first_states[entity] = state
    left_out = []
    for automation in inventory.home.automations:
        is_written = automation.alias in furnishing.written
        if not is_written or furnishing.entities_by_alias[automation.alias] in recording.refused:
            left_out.append(automation.alias)
    playback = Playback(_switch_off(inventory, left_out), first_states, timeline.first_minute, is_literal=True)
    outcomes = []
    for step, reading in zip(timeline.steps, recording.readings, strict=True):
        acts = _simulate(playback, step, furnishing)
        compared = [entity for entity in reading.states if _is_compared(entity, furnishing, recording)]
        outcomes.append(Outcome(step, reading, {entity: playback.get_state(entity) for entity in compared}, acts))
    return Comparison(timeline, first_states, outcomes, recording, left_out, inventory)


def is_same(state: str, other: str) -> bool:
    number = parse_number(state)
    return state == other or (number is not None and number == parse_number(other))


def _is_exact(automation: Automation) -> bool:
    for trigger in automation.all_triggers:
        if trigger.is_unknown or (trigger.source == "time" and not trigger.is_at_one_minute):
            return False
    conditions = [trigger.condition for trigger in automation.all_triggers]
    conditions += [step.condition for step in automation.all_steps]
    kinds = {part.kind for condition in conditions for part in walk_conditions(condition)}
    return not automation.obstacles and kinds.isdisjoint(("either", "unknown", "identity"))


def _is_compared(entity: str, furnishing: Furnishing, recording: Recording) -> bool:
    is_kept = domain_of(entity) not in UNCOMPARED_DOMAINS
    return is_kept and entity not in furnishing.derived and entity not in recording.refused


def _build_request(furnishing: Furnishing, first_states: Mapping[str, str], timeline: Timeline) -> Raw:
    steps = []
    for step in timeline.steps:
        signal = furnishing.find_signal(step.start) if step.start else None
        steps.append({"minute": step.minute, "changes": step.changes, "signal": asdict(signal) if signal else None})
    # These have a state of their own as they are set up, which only the timeline may overrule.
    overruled = []
    for entity, state in timeline.first_states.items():
        if domain_of(entity) == "automation" or entity in furnishing.derived:
            overruled.append((entity, state))
    request = {"minute": timeline.first_minute, "steps": steps, "watched": list(first_states), "overruled": overruled}
    return request | furnishing.describe(first_states)


def _add_sources(inventory: Inventory) -> Inventory:
    """Add what groups and template sensors are made of, so that the simulator can work their states out too."""
    home = inventory.home
    sources: set[str] = set()
    for entity in home.entities:
        sources.update(home.facts.get(entity, NO_FACTS).sources)
    if sources.issubset(home.entities):
        return inventory
    return Inventory(home.with_changes(observed=sorted(sources.union(home.observed))))


def _switch_off(inventory: Inventory, aliases: list[str]) -> Inventory:
    if not aliases:
        return inventory
    automations = []
    for automation in inventory.home.automations:
        automations.append(automation.with_changes(is_switched_off=True) if automation.alias in aliases else automation)
    return Inventory(inventory.home.with_changes(automations=automations))


def _simulate(playback: Playback, step: Step, furnishing: Furnishing) -> list[PlayedAct]:
    acts = playback.advance(step.minute)
    for entity, state in step.changes:
        acts += playback.play(Event(step.minute, entity, state))
    if step.start:
        for start in _list_hearers(step.start, playback.inventory, furnishing):
            acts += playback.fire(start.automation.alias, start.trigger)
    return acts


def _list_hearers(start: Start, inventory: Inventory, furnishing: Furnishing) -> list[Start]:
    """List the triggers that one event or webhook fires, since the simulator does not know what each listens for."""
    sent = furnishing.find_signal(start)
    if sent is None:
        return []
    if sent.automation:
        return [start]
    hearers = []
    for automation in inventory.home.automations:
        for trigger in automation.triggers:
            heard = None if trigger.entity else furnishing.find_signal(Start(automation, trigger))
            if heard and heard.is_fired_by(sent):
                hearers.append(Start(automation, trigger))
    return hearers
