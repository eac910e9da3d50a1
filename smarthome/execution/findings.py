"""Find a finding's timeline, and tell whether a play of it has reached the unsafe state."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.base.errors import InputError
from recommender.base.language import quoted
from smarthome.automations.field_values import domain_of
from smarthome.checks.breaches import Breach
from smarthome.checks.gaps import LONGEST_DELAY
from smarthome.checks.home_report import Finding
from smarthome.checks.inspection import Inspection
from smarthome.execution.finding_timelines import TimelineBuilder
from smarthome.execution.process import Deed, Reading
from smarthome.execution.timelines import Timeline
from smarthome.home.policies import CausePolicy
from smarthome.simulation.worlds import Act

MINUTES_AFTER_AN_ACT = 2
MESSAGE_DOMAINS = ("notify", "telegram_bot")


@dataclass(frozen=True)
class Danger:
    """A timeline that should end in an act, or else in a breach that nothing sees to."""

    timeline: Timeline
    act: Act | None = None
    gap: Breach | None = None

    def is_reached(self, readings: Sequence[Reading]) -> bool:
        deeds = [deed for reading in readings for deed in reading.deeds]
        if self.act:
            return any(is_deed_of(self.act, deed) for deed in deeds)
        assert self.gap
        inventory = self.gap.world.inventory
        entity = self.gap.entity
        last_state = readings[-1].states.get(entity)
        if last_state is None or inventory.is_on(entity, last_state) != self.gap.policy.forbids_on:
            return False
        return self.gap.check == "stays" or not any(domain_of(deed.service) in MESSAGE_DOMAINS for deed in deeds)


def is_deed_of(act: Act, deed: Deed) -> bool:
    """Say whether what Home Assistant did is this act of the simulator's."""
    if deed.automation != act.automation.alias:
        return False
    if act.step.changes_state:
        return deed.entity == act.entity and deed.state == act.state
    services = {act.step.service, *(call.service for call in act.calls if domain_of(call.service) == "notify")}
    return deed.service in services or deed.entity == act.entity


def find_danger(inspection: Inspection, finding: Finding) -> Danger:
    for group in inspection.group_breaches():
        if group.key == finding.key:
            return _plan_breach(group.example)
    # A finding about data has no breach. It is reached when the step that it names is taken.
    acts = []
    for act in inspection.acts:
        place = act.step.place
        if act.automation.alias in finding.automations and (place.file, place.line) == (finding.file, finding.line):
            acts.append(act)
    if not acts:
        raise InputError(f"The finding {quoted(finding.key)} is about no automation’s step, so it cannot be played.")
    act = min(acts, key=lambda act: (act.world.unsure, len(act.world.timeline)))
    builder = TimelineBuilder(act.world, act, {})
    return Danger(builder.build(MINUTES_AFTER_AN_ACT), act)


def _plan_breach(breach: Breach) -> Danger:
    act = breach.act
    if act is None:
        return Danger(TimelineBuilder(breach.world, None, {}).build(LONGEST_DELAY), gap=breach)
    inventory = breach.world.inventory
    first_states = {}
    if act.step.changes_state:
        opposites = inventory.states_that_are(act.entity, not inventory.is_on(act.entity, act.state))
        if opposites := opposites & act.world.get_states(act.entity):
            first_states[act.entity] = inventory.pick_usual(act.entity, opposites)
    builder = TimelineBuilder(breach.world, act, first_states)
    is_reconnection = isinstance(breach.policy, CausePolicy) and breach.policy.cause == "reconnect"
    if is_reconnection and breach.trigger:
        return Danger(builder.build_outage(breach.trigger.entity), act)
    return Danger(builder.build(MINUTES_AFTER_AN_ACT), act)
