"""Take worlds through one automation's steps, as Home Assistant's `helpers/script.py` takes a run.

This is symbolic execution: a run carries a list of worlds, which conditions narrow and branches split.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from smarthome.automations.structure import ActionStep, Automation
from smarthome.home.presence_signs import OTHER
from smarthome.simulation.footprints import ACTING_KINDS, Footprint, Footprints, is_open_wait
from smarthome.simulation.happenings import LONG_WAIT, Happenings
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.long_waits import OpenWait
from smarthome.simulation.merging import limit_worlds, merge_alike
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.slicing import Slice
from smarthome.simulation.waiting import find_wait_ends
from smarthome.simulation.worlds import Act, Moment, World
from smarthome.work_budget import spend

STEPS_FOR_AN_ACT = 5  # This also pays for the checks that look once at each act.


@dataclass
class StepRunner:
    """One run of one automation. What it does is added to `acts`."""

    automation: Automation
    footprints: Footprints
    happenings: Happenings
    telling: frozenset[str]  # The entities whose states say something about people or an emergency.
    guarded: frozenset[str]  # The entities that a policy is about.
    exact: Slice  # The steps whose acts are kept apart for each world. Those of the others are merged.
    wanted: Slice | None  # The only steps whose acts are of interest, if not all are.
    is_restarted: Callable[[World, World], bool]  # Whether the change between two worlds cancels a waiting run.
    acts: list[Act] = field(default_factory=list)
    _calls: tuple[ActionStep, ...] = ()
    _stopped: list[World] = field(default_factory=list)  # Within the innermost script.

    def run(self, worlds: list[World], needs_ends: bool = False) -> list[World]:
        """Run the automation. With `needs_ends`, return the worlds in which it has ended."""
        return self._run_sequence(self.automation.steps, worlds, needs_ends) + self._stopped

    def _run_sequence(self, steps: Sequence[ActionStep], worlds: list[World], needs_ends: bool) -> list[World]:
        """Return the worlds that go on after a sequence. A check that fails ends only its own sequence.

        Without `needs_ends`, only its acts are of use, so what leads to no further act is not worked out.
        """
        left_early: list[World] = []
        count = len(steps) if needs_ends else self._count_needed(steps)
        for position, step in enumerate(steps[:count], start=1):
            if not worlds:
                break
            spend()
            if step.kind in ACTING_KINDS:
                worlds = self._take_step(step, worlds)
            elif step.kind == "check":
                left_early += narrow_by_condition(worlds, step.condition, holds=False) if needs_ends else []
                worlds = narrow_by_condition(worlds, step.condition)
            elif step.kind == "wait":
                worlds = self._wait(step, worlds)
            elif step.kind == "stop":
                self._stopped += worlds
                worlds = []
            elif needs_ends or position < count:
                worlds = self._run_block(step, worlds)
            else:
                worlds = self._enter(step, worlds, needs_ends=False)
        return limit_worlds(worlds + left_early) if left_early else worlds

    def _count_needed(self, steps: Sequence[ActionStep]) -> int:
        """Count the steps up to the last that is wanted."""
        count = len(steps)
        while count and self.wanted is not None and id(steps[count - 1]) not in self.wanted:
            count -= 1
        return count

    def _run_block(self, step: ActionStep, worlds: list[World]) -> list[World]:
        footprint = self.footprints.get(step)
        if step.is_detached or self._ends_as_it_began(footprint):
            # Its ways together are the worlds that entered it, so their number does not grow from block to block.
            if self.wanted is None or id(step) in self.wanted:
                self._enter(step, worlds, needs_ends=False)
            return _blur(worlds, footprint, takes_time=not step.is_detached)
        if footprint.can_stop or footprint.has_open_wait:
            return limit_worlds(self._enter(step, worlds, needs_ends=True))

        # Whichever way an unreadable condition in it goes, the run goes on after it.
        ended = self._enter(step, [world for world in worlds if not world.unsure], needs_ends=True)
        ended = [world.with_changes(unsure=False) if world.unsure else world for world in ended]
        return limit_worlds(ended + self._enter(step, [world for world in worlds if world.unsure], needs_ends=True))

    def _ends_as_it_began(self, footprint: Footprint) -> bool:
        """Say whether the way that is taken through a block makes no difference to the steps after it."""
        if not footprint.has_choice or footprint.can_stop or footprint.has_open_wait or footprint.minutes >= LONG_WAIT:
            return False
        tested = self.footprints.get(self.automation).tested
        return footprint.written.isdisjoint(tested) and footprint.written.isdisjoint(self.telling)

    def _enter(self, step: ActionStep, worlds: list[World], needs_ends: bool) -> list[World]:
        if not worlds:
            return []
        if step.kind == "call":
            return self._run_call(step, worlds, needs_ends)
        if step.kind == "parallel":
            return self._run_side_by_side(step, worlds, needs_ends)
        return self._run_branches(step, worlds, needs_ends)

    def _run_branches(self, step: ActionStep, worlds: list[World], needs_ends: bool) -> list[World]:
        """Send each world down the first branch whose condition holds in it."""
        branches = step.then if step.kind == "first" else (step,)
        finished = []
        for position, branch in enumerate(branches, start=1):
            if not worlds:
                break
            finished += self._run_sequence(branch.then, narrow_by_condition(worlds, branch.condition), needs_ends)
            if position == len(branches) and not needs_ends and not step.otherwise:
                return finished
            worlds = narrow_by_condition(worlds, branch.condition, holds=False)
        return finished + self._run_sequence(step.otherwise, worlds, needs_ends)

    def _run_call(self, step: ActionStep, worlds: list[World], needs_ends: bool) -> list[World]:
        """Run a script. However it ends, its caller goes on."""
        outer_calls = self._calls
        outer_stopped = self._stopped
        self._calls = (*outer_calls, step)
        self._stopped = []
        ended = self._run_sequence(step.then, worlds, needs_ends) + self._stopped
        self._calls = outer_calls
        self._stopped = outer_stopped
        return ended

    def _run_side_by_side(self, step: ActionStep, worlds: list[World], needs_ends: bool) -> list[World]:
        """Run each branch from the same worlds. The run goes on from the branch that can hold it up the most."""
        if not step.then:
            return worlds
        written = self.footprints.get(step).written
        entering = [world.with_changes(stale=world.stale.union(written.intersection(world.states))) for world in worlds]
        slowest = max(step.then, key=lambda branch: _rate_holding_up(self.footprints.get(branch)))
        ended = []
        written_beside: set[str] = set()
        for branch in step.then:
            after = self._run_sequence([branch], entering, needs_ends and branch is slowest)
            if branch is slowest:
                ended = after
            else:
                written_beside |= self.footprints.get(branch).written
        return [world.without_states(written_beside) for world in ended]

    def _wait(self, step: ActionStep, worlds: list[World]) -> list[World]:
        going_on = []
        for world in worlds:
            ends = find_wait_ends(step, world, self.happenings)
            late_ends = []
            if is_open_wait(step) and id(self.automation) in self.exact:  # Only a danger is worth the work.
                wait = OpenWait(step, self.automation, self.happenings, self.footprints.whole.written)
                late_ends = wait.find_late_ends(world)
            going_on += [later for later in ends.going_on + late_ends if not self.is_restarted(world, later)]
            self._stopped += ends.aborted
        return limit_worlds(going_on)

    def _take_step(self, step: ActionStep, worlds: list[World]) -> list[World]:
        if step.kind != "toggle":
            return self._act(step, step.state, worlds)
        inventory = worlds[0].inventory
        after = []
        for is_on in (False, True):
            old_states = inventory.states_that_are(step.entity, is_on)
            parts = []
            for world in worlds:
                unpinned = world.without_states([step.entity]) if step.entity in world.stale else world
                parts += unpinned.narrow_to_states(step.entity, old_states)
            if parts and (state := pick_toggled(inventory, step.entity, is_on)):
                after += self._act(step, state, parts)
        if after and step.entity in self.footprints.get(self.automation).tested:
            return limit_worlds(after)
        return [world.without_states([step.entity]) for world in worlds]

    def _act(self, step: ActionStep, state: str, worlds: list[World]) -> list[World]:
        """Record a step's act in each world, and return the worlds just after."""
        if self.wanted is None or id(step) in self.wanted:
            is_exact = id(step) in self.exact or step.entity in self.guarded
            moment = build_act_moment(self.automation, step, state)
            for world in worlds if is_exact else merge_alike(worlds):
                spend(STEPS_FOR_AN_ACT + len(step.shares))
                self.acts.append(Act(self.automation, step, state, world.with_moment(moment), self._calls))
        if step.is_write:
            return [world.without_states([step.entity]) if step.entity in world.states else world for world in worlds]
        if not step.changes_state:
            return worlds
        return [self._change_state(world, step.entity, state) for world in worlds]

    def _change_state(self, world: World, entity: str, state: str) -> World:
        is_of_use = entity in self.footprints.whole.tested or entity in self.guarded or entity in self.telling
        if not is_of_use and entity not in world.states:
            return world
        return end_sleep(world, entity, state).with_states(entity, frozenset({state}))


def build_act_moment(automation: Automation, step: ActionStep, state: str) -> Moment:
    """Return the line of a timeline for an act. That of an event or an unknown step has no entity."""
    if step.is_write:
        return Moment("act", step.entity, step.value or OTHER, automation.alias)
    return Moment("act", step.entity, state if step.changes_state else "", automation.alias)


def pick_toggled(inventory: Inventory, entity: str, is_on: bool) -> str:
    """Pick the state that a toggle gives an entity, or "" if it has none."""
    new_states = inventory.states_that_are(entity, not is_on)
    return inventory.pick_usual(entity, new_states) if new_states else ""


def end_sleep(world: World, entity: str, state: str) -> World:
    """Let people be awake if an automation says so through this state, as a morning routine does."""
    inventory = world.inventory
    if world.presence != "asleep" or entity not in inventory.presence_signs:
        return world
    has_gone_to_bed = any(moment.role == "presence" and moment.state == "asleep" for moment in world.timeline)
    if has_gone_to_bed and world.waited < LONG_WAIT:
        return world  # The helper is used as a button, and is only being reset.
    says_awake = inventory.fits(entity, state, "home") and not inventory.fits(entity, state, "asleep")
    return world.with_presence("home") if says_awake else world


def _blur(worlds: list[World], footprint: Footprint, takes_time: bool) -> list[World]:
    """Return the worlds after a block of which it is not known which way it went."""
    if footprint.written:
        worlds = [world.without_states(footprint.written) for world in worlds]
    if footprint.has_wait and takes_time:
        worlds = [world.with_time_passed(0, footprint.minutes) for world in worlds]
    return worlds


def _rate_holding_up(footprint: Footprint) -> tuple[bool, bool, int]:
    return footprint.can_stop, footprint.has_open_wait, footprint.minutes
