"""Follow one happening through every automation that it sets off, directly or by a chain.

This is symbolic execution: a run carries a list of worlds, which conditions narrow and branches split.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from smarthome.automations.structure import ALWAYS, ActionStep, Automation, Trigger
from smarthome.home.policies import Presence
from smarthome.simulation import clock
from smarthome.simulation.inventory import PRESENCE_KINDS, Inventory, States
from smarthome.simulation.worlds import Moment, World, expand_worlds, limit_worlds, narrow_each
from smarthome.work_budget import Budget, spend, spend_per_item

Start = tuple[Automation, World]  # An automation, and the world in which it has just been set off.

# How presence can change in one step.
MOVES: tuple[tuple[Presence, Presence], ...] = (
    ("home", "away"),
    ("away", "home"),
    ("home", "asleep"),
    ("asleep", "home"),
)
# The states that a device which is worked by hand can reach with nobody at it.
UNATTENDED = {"unavailable", "unknown", "jammed", "triggered", "pending", "armed_away", "armed_vacation", "armed_night"}
LONG_WAIT = 30  # Minutes, in which people may leave, come home or go to sleep.
RUNS_IN_A_CHAIN = 6  # Of one automation, which ends loops.
STEPS_FOR_A_RUN = 30_000


@dataclass(frozen=True)
class Act:
    """One step with an effect, as an automation takes it in one world."""

    automation: Automation
    step: ActionStep
    state: str  # The state that it gives the entity, if any.
    world: World  # Just before, with the act at the end of its timeline.
    calls: tuple[ActionStep, ...] = ()  # The calls of scripts and scenes that the step is in, the outermost first.

    @property
    def entity(self) -> str:
        return self.step.entity

    def apply(self) -> World:
        """Return the world just after."""
        if not self.step.changes_state:
            return self.world
        return self.world.with_states(self.entity, frozenset({self.state}))


class Simulator:
    """Runs one home's automations. With `people_move`, people may come and go while an automation waits."""

    def __init__(self, inventory: Inventory, people_move: bool = True) -> None:
        self.inventory = inventory
        self._people_move = people_move
        # The triggers by their entity. Those that have none are under "".
        self.listeners: dict[str, list[tuple[Automation, Trigger]]] = defaultdict(list)
        for automation in inventory.home.automations:
            for trigger in () if automation.is_switched_off else automation.triggers:
                self.listeners[trigger.entity].append((automation, trigger))

    def find_starts(self, automation: Automation, from_afar: bool = False) -> Iterator[Start]:
        """Yield every way to set an automation off from outside. With `from_afar`, switches need nobody at hand."""
        for trigger in () if automation.is_switched_off else automation.triggers:
            for presence in self.inventory.presences:
                before = World(self.inventory, presence, minutes=clock.find_possible_minutes(presence))
                for after in self._fire(trigger, before, from_afar):
                    yield automation, replace(after, trigger=trigger, origin=trigger)

    def find_triggered(self, entity: str, before: States, world: World) -> Iterator[Start]:
        """Yield the automations that are set off when an entity changes from one of these states to the world's."""
        for automation, trigger in spend_per_item(self.listeners.get(entity, ())):
            if states := self._find_firing_states(trigger, before, world.get_states(entity)):
                spend(3)
                unsure = world.unsure or trigger.is_unknown
                fired = replace(world.with_states(entity, states), trigger=trigger, unsure=unsure)
                for started in _narrow_to_trigger(trigger, fired):
                    yield automation, started

    def run(self, starts: Iterable[Start]) -> Iterator[Act]:
        """Yield all that these automations do, and all that those do which they set off, the shortest chains first."""
        queue = deque(starts)
        given_starts_left = len(queue)
        run_counts = Counter[tuple[str, Presence, bool, bool]]()
        while queue:
            spend()
            automation, world = queue.popleft()
            kind_of_run = (automation.alias, world.presence, world.asked, world.unsure)
            run_counts[kind_of_run] += 1
            if given_starts_left:
                given_starts_left -= 1
            elif run_counts[kind_of_run] > RUNS_IN_A_CHAIN:
                continue

            acts: list[Act] = []
            # A run that is cut short leaves room for the next, and what it did so far may still be a finding.
            with Budget(STEPS_FOR_A_RUN):
                self._run_steps(automation, automation.steps, [world], acts)
            for act in acts:
                yield act
                if act.step.changes_state:
                    after = act.apply()
                    queue += self.find_triggered(act.entity, act.world.get_states(act.entity), after)
                elif act.step.kind == "fire":
                    for listener, trigger in spend_per_item(self.listeners.get("", ())):
                        if trigger.event and trigger.event == act.step.state:
                            queue.append((listener, replace(act.world, trigger=trigger)))

    def _fire(self, trigger: Trigger, world: World, from_afar: bool = False) -> Iterator[World]:
        """Yield the worlds just after something from outside has made a trigger fire in this one."""
        spend(2)
        is_asking = trigger.access == "identified" or (trigger.source == "person" and not trigger.access)
        world = replace(world, asked=is_asking, unsure=world.unsure or trigger.is_unknown)
        if trigger.entity:
            for fired in self._fire_by_entity(trigger, world, from_afar):
                yield from _narrow_to_trigger(trigger, fired)
        elif world.presence == "home" or trigger.source not in ("voice", "button"):
            for in_time in _narrow_to_trigger(trigger, world):
                yield in_time.with_moment(Moment("trigger", state=trigger.source))

    def _fire_by_entity(self, trigger: Trigger, world: World, from_afar: bool) -> Iterator[World]:
        entity = trigger.entity
        kind = self.inventory.kind(entity)
        outcomes = [world]
        if kind.key in PRESENCE_KINDS:
            # A presence sign can change because people move, and does not otherwise while they sleep.
            outcomes = [] if world.presence == "asleep" else [world]
            outcomes += [world.with_presence(presence) for presence in self._list_next_presences(world)]

        # If the new state must last long, whoever set it may have gone since.
        can_reach_any_state = world.presence == "home" or from_afar or not kind.by_hand or trigger.minutes >= LONG_WAIT
        for outcome in outcomes:
            old_states = world.get_states(entity)
            new_states = self.inventory.fitting_states(entity, outcome.presence)
            if not can_reach_any_state:
                new_states &= UNATTENDED
            if kind.key == "person":
                old_states, new_states = self.inventory.find_move_states(entity, world.presence, outcome.presence)
            if states := self._find_firing_states(trigger, old_states, new_states):
                after = outcome.with_states(entity, states)
                after = after.with_moment(Moment("event", entity, self.inventory.pick_usual(entity, states)))
                if after.is_possible:
                    yield after

    def _list_next_presences(self, world: World) -> list[Presence]:
        return [to for since, to in MOVES if since == world.presence and to in self.inventory.presences]

    def _find_firing_states(self, trigger: Trigger, old_states: States, new_states: States) -> States:
        """Find the new states that fire the trigger when they are reached from one of the old."""
        passing = self.inventory.passing_states(trigger.entity, trigger.after)
        old_states &= self.inventory.passing_states(trigger.entity, trigger.before)
        if trigger.after.above is not None or trigger.after.below is not None:
            old_states -= passing  # A number must cross the limit.
        if not old_states:
            return frozenset()
        firing = new_states & passing
        # A change must come from some other state.
        return firing - old_states if len(old_states) == 1 else firing

    def _run_steps(
        self, automation: Automation, steps: Sequence[ActionStep], worlds: list[World], acts: list[Act]
    ) -> list[World]:
        """Run a sequence and add what it does to `acts`. Return the worlds that go on after it."""
        left_early: list[World] = []
        for step in steps:
            if not worlds:
                break
            spend(len(worlds))
            if step.kind == "check":
                left_early += narrow_each(worlds, step.condition, holds=False)
                worlds = narrow_each(worlds, step.condition, holds=True)
            elif step.kind == "first":
                worlds = self._run_branches(automation, step, worlds, acts)
            elif step.kind == "call":
                worlds = self._run_call(automation, step, worlds, acts)
            elif step.kind == "parallel":
                for branch in step.then:
                    self._run_steps(automation, (branch,), worlds, acts)
            elif step.kind == "branch":
                worlds = self._run_steps(automation, step.then, worlds, acts)
            elif step.kind == "wait":
                worlds = expand_worlds(worlds, partial(self._wait, step))
            elif step.kind == "stop":
                worlds = []
            else:
                new_acts: list[Act] = []
                for world in worlds:
                    new_acts += self._take_step(automation, step, world)
                acts += new_acts
                worlds = [act.apply() for act in new_acts]
            worlds = limit_worlds(worlds)
        return limit_worlds(worlds + left_early)

    def _run_call(self, automation: Automation, step: ActionStep, worlds: list[World], acts: list[Act]) -> list[World]:
        inner: list[Act] = []
        after = self._run_steps(automation, step.then, worlds, inner)
        acts += [replace(act, calls=(step, *act.calls)) for act in inner]
        return worlds if step.is_detached or not after else after

    def _run_branches(
        self, automation: Automation, step: ActionStep, worlds: list[World], acts: list[Act]
    ) -> list[World]:
        """Send each world down the first branch whose condition holds in it."""
        finished = []
        for branch in spend_per_item(step.then):
            entering = limit_worlds(narrow_each(worlds, branch.condition, holds=True))
            finished += self._run_steps(automation, branch.then, entering, acts)
            worlds = limit_worlds(narrow_each(worlds, branch.condition, holds=False))
        return finished + self._run_steps(automation, step.otherwise, worlds, acts)

    def _take_step(self, automation: Automation, step: ActionStep, world: World) -> Iterator[Act]:
        outcomes = self._toggle(step.entity, world) if step.kind == "toggle" else [(world, step.state)]
        for before, state in outcomes:
            # This also pays for the checks that look once at each act, and at all that its message holds.
            spend(2 + len(step.shares))
            if step.entity:
                shown_state = "" if step.kind == "use" else state
                before = before.with_moment(Moment("act", step.entity, shown_state, automation.alias))
            yield Act(automation, step, state, before)

    def _toggle(self, entity: str, world: World) -> list[tuple[World, str]]:
        """Split a world by whether the entity is off or on, and give each part the state that a toggle sets."""
        off_states, on_states = (self.inventory.states_that_are(entity, on) for on in (False, True))
        outcomes = []
        for old_states, new_states in ((off_states, on_states), (on_states, off_states)):
            for part in world.narrow_to_states(entity, old_states):
                if new_states:
                    outcomes.append((part, self.inventory.pick_usual(entity, new_states)))
        return outcomes

    def _wait(self, step: ActionStep, world: World) -> Iterator[World]:
        """Yield the worlds in which a wait can end."""
        if step.until or step.condition != ALWAYS:
            if step.condition != ALWAYS:
                yield from replace(world, states={}).narrow_by_condition(step.condition)
            for trigger in step.until:
                yield from self._fire(trigger, world)
            if step.may_time_out:
                yield replace(world, waited=world.waited + step.minutes)
            return

        later = replace(world, waited=world.waited + step.minutes)
        if step.minutes:
            later = later.with_moment(Moment("wait", state=str(step.minutes)))
        yield later
        if step.minutes >= LONG_WAIT and self._people_move:
            for presence in self._list_next_presences(world):
                moved = replace(later.with_presence(presence), asked=False)
                yield from moved.narrow_to_minutes(clock.find_possible_minutes(presence))


def _narrow_to_trigger(trigger: Trigger, world: World) -> list[World]:
    return narrow_each(world.narrow_to_minutes(clock.from_hours(trigger.hours)), trigger.condition, holds=True)
