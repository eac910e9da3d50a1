"""Find a water valve that is opened again after it was shut, with nothing to show that the leak is over."""

from collections.abc import Iterator
from dataclasses import replace

from smarthome.checks.breaches import STEPS_FOR_AN_ACT, Breach, blame_act, is_detected, is_valve_switch
from smarthome.checks.effects import ActIndex, find_new_state
from smarthome.home.policies import Policy, lower_severity
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item


def find_reopened_valves(policy: Policy, index: ActIndex) -> Iterator[Breach]:
    """Yield the openings that follow a leak, or the valve's own closing, by which a smart valve answers one."""
    for route in index.find_routes(policy.kind):
        for act in spend_per_item(route, STEPS_FOR_AN_ACT):
            # A leak that is known to go on is a plain breach of the policy.
            if not find_new_state(act) or act.world.asked or is_detected("leak", act.world):
                continue
            readings = _list_leak_readings(act)
            is_switch = is_valve_switch(policy, act.entity)
            if readings and readings[-1]:
                severity = lower_severity(policy.severity) if is_switch else policy.severity
            elif not readings and not is_switch and _answers_closing(act):
                severity = lower_severity(policy.severity)
            else:
                continue
            yield replace(blame_act(policy, act, severity), is_reopening=True)


def _list_leak_readings(act: Act) -> list[bool]:
    """Say for each look at a leak sensor on the way to an act whether it was wet."""
    inventory = act.world.inventory
    readings = []
    for moment in act.world.timeline:
        if moment.role in ("given", "event") and inventory.kind(moment.entity).key == "leak":
            readings.append(inventory.is_on(moment.entity, moment.state))
    return readings


def _answers_closing(act: Act) -> bool:
    origin = act.world.origin
    if origin is None or origin.entity != act.entity or not origin.after.states:
        return False
    return set(origin.after.states) <= {"closed", "closing"}
