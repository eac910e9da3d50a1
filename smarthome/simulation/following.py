"""Follow every automation of a home, and collect all that they can do."""

from dataclasses import dataclass, field

from recommender.base.progress import Progress, ignore_progress
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation
from smarthome.simulation.footprints import name_target
from smarthome.simulation.happenings import HELPER_DOMAINS
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act, Simulator
from smarthome.simulation.switching import drop_switched_off
from smarthome.work_budget import Budget

STEPS_FOR_ALL_AUTOMATIONS = 2_000_000
STEPS_FOR_AN_AUTOMATION = 400_000
STEPS_FOR_SWITCHING = 100_000


@dataclass
class Followed:
    """All that a home's automations can do, as far as the budget went."""

    acts: list[Act] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # The aliases of automations that were not followed to the end.
    steps: int = 0  # Of the work budget.


def follow_automations(inventory: Inventory, progress: Progress = ignore_progress) -> Followed:
    """Set off each automation in every way that it can be, and follow it through those that it sets off.

    Each automation has its own turn, so a chain is followed only where it can lead to a device that is guarded.
    """
    followed = Followed()
    simulator = Simulator(inventory)
    automations = inventory.home.automations
    with Budget(STEPS_FOR_ALL_AUTOMATIONS) as whole:
        for done, (automation, share) in enumerate(whole.split_among(automations, STEPS_FOR_AN_AUTOMATION)):
            progress(done / len(automations))
            with share:
                _follow(automation, simulator, followed.acts)
            if not share.is_complete:
                followed.unfinished.append(automation.alias)
    if not followed.unfinished:  # What was not followed might switch an automation on.
        with Budget(STEPS_FOR_SWITCHING):
            followed.acts = drop_switched_off(simulator, followed.acts)
    followed.steps = whole.spent
    progress(1)
    return followed


def _follow(automation: Automation, simulator: Simulator, acts: list[Act]) -> None:
    """Add what follows from one automation to the acts."""
    reached = set()
    for act in simulator.run(simulator.find_starts(automation), chains_to=simulator.guarded):
        reached.add(id(act.step))
        if act.entity:
            acts.append(act)

    # Its writer expects each step to run at some time, so those that have not get a chance in unusual ways.
    if not _has_unusual_ways(automation, simulator):
        return
    unreached = [step for step in automation.all_steps if step.kind != "call" and id(step) not in reached]
    targets = {name_target(step) for step in unreached} - {""}
    if not targets:
        return
    starts = simulator.find_starts(automation, from_afar=True)
    for act in simulator.run(starts, chains_to=simulator.guarded, from_afar=True):
        first_act = act.world.chain[0] if act.world.chain else act
        if act.entity and id(first_act.step) not in reached:
            acts.append(act)


def _has_unusual_ways(automation: Automation, simulator: Simulator) -> bool:
    if simulator.footprints.get(automation).minutes:
        return True
    for trigger in automation.triggers:
        if trigger.minutes or simulator.is_fired_by_the_home(trigger) or domain_of(trigger.entity) in HELPER_DOMAINS:
            return True
        if trigger.entity and simulator.inventory.kind(trigger.entity).by_hand:
            return True
    return False
