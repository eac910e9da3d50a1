"""Follow every automation of a home, and collect all that they can do."""

from dataclasses import dataclass, field

from recommender.base.progress import Progress, ignore_progress
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act, Simulator
from smarthome.work_budget import Budget

STEPS_FOR_ALL_AUTOMATIONS = 2_000_000
STEPS_FOR_AN_AUTOMATION = 100_000


@dataclass
class Followed:
    """All that a home's automations can do, as far as the budget went."""

    acts: list[Act] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # The aliases of automations that were not followed to the end.
    steps: int = 0  # Of the work budget.


def follow_automations(inventory: Inventory, progress: Progress = ignore_progress) -> Followed:
    """Set off each automation in every way that it can be, and follow it through those that it sets off."""
    followed = Followed()
    simulator = Simulator(inventory)
    with Budget(STEPS_FOR_ALL_AUTOMATIONS) as whole:
        for automation, share in whole.split_among(inventory.home.automations, STEPS_FOR_AN_AUTOMATION):
            with share:
                count_before = len(followed.acts)
                for from_afar in (False, True):
                    if len(followed.acts) == count_before:
                        starts = simulator.find_starts(automation, from_afar)
                        followed.acts.extend(act for act in simulator.run(starts) if act.entity)
            if not share.is_complete:
                followed.unfinished.append(automation.alias)
    followed.steps = whole.spent
    return followed
