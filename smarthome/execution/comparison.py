"""Play one timeline on Home Assistant and on the simulator, and compare their states after each step."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from smarthome.automations.daylight import SUN
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import parse_number
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw
from smarthome.events.history import Event
from smarthome.events.playback import Playback, PlayedAct
from smarthome.execution.furnishing import Furnishing
from smarthome.execution.process import HomeAssistantProcess, Reading, Recording
from smarthome.execution.timelines import Start, Step, Timeline, add_daylight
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

    @property
    def agrees(self) -> bool:
        return not any(outcome.differences for outcome in self.outcomes)


def compare(
    home_assistant: HomeAssistantProcess, configuration: Configuration, inventory: Inventory, timeline: Timeline
) -> Comparison:
    """Play a timeline on the configuration, and on the home that was read from it."""
    if SUN in inventory.devices:
        timeline = add_daylight(timeline)
    furnishing = Furnishing(configuration, inventory)
    stated = {entity: state for entity, state in timeline.first_states.items() if entity in inventory.devices}
    playback = Playback(inventory, stated, is_literal=True)
    first_states = {entity: playback.get_state(entity) for entity in playback.states}
    recording = home_assistant.play(_build_request(furnishing, first_states, timeline))

    # A group or a template sensor begins as its sources make it, and an automation as it is written.
    for entity, state in recording.first_states.items():
        if entity in furnishing.derived:
            first_states[entity] = state
    left_out = []
    for automation in inventory.home.automations:
        entity = furnishing.entities_by_alias.get(automation.alias)
        if entity is None or entity in recording.refused:
            left_out.append(automation.alias)
    playback = Playback(_switch_off(inventory, left_out), first_states, timeline.first_minute, is_literal=True)
    outcomes = []
    for step, reading in zip(timeline.steps, recording.readings, strict=True):
        acts = _simulate(playback, step, furnishing)
        compared = [entity for entity in reading.states if _is_compared(entity, furnishing, recording)]
        outcomes.append(Outcome(step, reading, {entity: playback.get_state(entity) for entity in compared}, acts))
    return Comparison(timeline, first_states, outcomes, recording, left_out)


def is_same(state: str, other: str) -> bool:
    number = parse_number(state)
    return state == other or (number is not None and number == parse_number(other))


def _is_compared(entity: str, furnishing: Furnishing, recording: Recording) -> bool:
    is_kept = domain_of(entity) not in UNCOMPARED_DOMAINS
    return is_kept and entity not in furnishing.derived and entity not in recording.refused


def _build_request(furnishing: Furnishing, first_states: Mapping[str, str], timeline: Timeline) -> Raw:
    steps = []
    for step in timeline.steps:
        signal = furnishing.find_signal(step.start) if step.start else None
        steps.append({"minute": step.minute, "changes": step.changes, "signal": asdict(signal) if signal else None})
    switched = [change for change in timeline.first_states.items() if domain_of(change[0]) == "automation"]
    request = {"minute": timeline.first_minute, "steps": steps, "watched": list(first_states)}
    return request | {"automation_states": switched} | furnishing.describe(first_states)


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
    hearers = []
    for automation in inventory.home.automations:
        for trigger in automation.triggers:
            heard = None if trigger.entity else furnishing.find_signal(Start(automation, trigger))
            if sent and heard and heard.is_fired_by(sent):
                hearers.append(Start(automation, trigger))
    return hearers
