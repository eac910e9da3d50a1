"""Follow every automation of a home, and collect all that they can do."""

from dataclasses import dataclass, field

from recommender.base.progress import Progress, ignore_progress
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation
from smarthome.simulation.footprints import ACTING_KINDS, name_target
from smarthome.simulation.happenings import HELPER_DOMAINS, NEEDS_SOMEBODY_THERE
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Simulator
from smarthome.simulation.slicing import Slice
from smarthome.simulation.switching import drop_switched_off
from smarthome.simulation.worlds import Act, World
from smarthome.work_budget import Budget, spend

STEPS_FOR_ALL_AUTOMATIONS = 700_000  # A large real home takes about 200,000.
STEPS_FOR_AN_AUTOMATION = 200_000
STEPS_FOR_HARMLESS_CHAINS = 200_000
STEPS_FOR_SWITCHING = 100_000


@dataclass
class Followed:
    """All that a home's automations can do, as far as the budget went."""

    acts: list[Act] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # The aliases of automations that were not followed to the end.
    steps: int = 0  # Of the work budget.


def follow_automations(inventory: Inventory, progress: Progress = ignore_progress) -> Followed:
    """Set off each automation in every way that it can be, and follow it through those that it sets off.

    Each automation has its own turn, so each one's chains are followed only where they can lead to a danger.
    """
    followed = Followed()
    simulator = Simulator(inventory)
    automations = inventory.home.automations
    unfinished_acts: list[Act] = []
    with Budget(STEPS_FOR_ALL_AUTOMATIONS) as whole:
        for done, (automation, share) in enumerate(whole.split_among(automations, STEPS_FOR_AN_AUTOMATION)):
            progress(done / len(automations))
            acts: list[Act] = []
            with share:
                _follow(automation, simulator, acts)
            if share.is_complete:
                followed.acts += acts
            else:
                followed.unfinished.append(automation.alias)
                unfinished_acts += acts
    with Budget(STEPS_FOR_HARMLESS_CHAINS):
        _follow_harmless_chains(simulator, followed.acts)
    # Those of an automation that explodes come last, so that they cannot use up a check's budget before the others.
    followed.acts = [act for act in (*followed.acts, *unfinished_acts) if act.entity]
    if not followed.unfinished:  # What was not followed might switch an automation on.
        with Budget(STEPS_FOR_SWITCHING):
            followed.acts = _drop_unexplained(simulator, followed.acts)
            followed.acts = drop_switched_off(simulator, followed.acts)
    followed.steps = whole.spent
    progress(1)
    return followed


def _follow(automation: Automation, simulator: Simulator, acts: list[Act]) -> None:
    """Add what follows from one automation to the acts."""
    chains_to = _choose_slice(automation, simulator)
    reached = set()
    for act in simulator.run(simulator.find_starts(automation), chains_to=chains_to, has_other_turns=True):
        reached.add(id(act.step))
        acts.append(act)

    # Its writer expects each step to run at some time, so those that have not get a chance in unusual ways.
    if not _has_unusual_ways(automation, simulator):
        return
    if all(id(step) in reached for step in automation.all_steps if step.kind in ACTING_KINDS):
        return
    unusual_starts = simulator.find_starts(automation, from_afar=True)
    for act in simulator.run(unusual_starts, chains_to=chains_to, from_afar=True, has_other_turns=True):
        first_act = act.world.chain[0] if act.world.chain else act
        if id(first_act.step) not in reached:
            acts.append(act)


def _drop_unexplained(simulator: Simulator, acts: list[Act]) -> list[Act]:
    """Leave out the dangerous acts for which the home's own event came from nowhere, if a chain leads to them too."""
    explained = set()
    for act in acts:
        if act.world.chain and id(act.step) in simulator.slicer.towards_danger:
            explained.add((id(act.world.trigger), id(act.step)))
    kept = []
    for act in acts:
        origin = act.world.origin
        first_step = act.world.chain[0].step if act.world.chain else act.step
        has_real_cause = (id(origin), id(first_step)) in explained
        if not (origin and has_real_cause and simulator.is_fired_by_the_home(origin)):
            kept.append(act)
    return kept


def _choose_slice(automation: Automation, simulator: Simulator) -> Slice:
    """Choose the steps that a chain takes: those towards a danger, or back to a guarded device that set it off."""
    slicer = simulator.slicer
    watched = slicer.guarded.intersection(trigger.entity for trigger in automation.triggers)
    if not watched:
        return slicer.towards_danger
    spend(len(slicer.towards_danger) // 100)
    return slicer.towards_danger | slicer.towards(watched)


def _follow_harmless_chains(simulator: Simulator, acts: list[Act]) -> None:
    """Run each automation once for each presence in which only another automation can set it off, and add its acts."""
    met_starts = {_summarise_start(act.world) for act in acts if not act.world.chain}
    met_acts = set()
    for act in acts:  # It grows meanwhile.
        summary = (name_target(act.step), act.state, act.world.presence, act.world.asked, act.world.unsure)
        if summary in met_acts:
            continue
        met_acts.add(summary)
        for automation, world in simulator.find_set_off(act):
            if _summarise_start(world) not in met_starts:
                met_starts.add(_summarise_start(world))
                later_acts = simulator.run([(automation, world)], chains_to=frozenset())
                acts.extend(later for later in later_acts if id(later.step) not in simulator.slicer.towards_danger)


def _summarise_start(world: World) -> tuple[int, str, bool]:
    return id(world.trigger), world.presence, world.asked and world.presence != "home"


def _has_unusual_ways(automation: Automation, simulator: Simulator) -> bool:
    if simulator.footprints.get(automation).minutes:
        return True
    for trigger in automation.triggers:
        if trigger.minutes or simulator.is_fired_by_the_home(trigger) or domain_of(trigger.entity) in HELPER_DOMAINS:
            return True
        is_by_hand = bool(trigger.entity) and simulator.inventory.kind(trigger.entity).by_hand
        if is_by_hand or trigger.source in NEEDS_SOMEBODY_THERE:
            return True
    return False
