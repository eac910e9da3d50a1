"""Follow one happening through every automation that it sets off, directly or by a chain."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from smarthome.automations.event_data import may_hear
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation, Trigger
from smarthome.simulation import clock
from smarthome.simulation.certainty import is_restarted
from smarthome.simulation.firing import fire_by_change, fire_by_signal, fire_by_timer, fire_by_write
from smarthome.simulation.footprints import Footprints, name_cause, name_target, name_timer, sends_signal
from smarthome.simulation.happenings import HELPER_DOMAINS, Happenings
from smarthome.simulation.inventory import Inventory, States
from smarthome.simulation.repeats import closes_loop, drop_covered, is_like_own_start, select_new
from smarthome.simulation.slicing import Slice, Slicer
from smarthome.simulation.step_runner import StepRunner, end_sleep
from smarthome.simulation.waking import find_night
from smarthome.simulation.worlds import OFF, Act, World
from smarthome.work_budget import Budget, spend_per_item

__all__ = ["Act", "Simulator", "Start"]

Start = tuple[Automation, World]  # An automation, and the world in which it has just been set off.

STEPS_FOR_A_RUN = 150_000
MAX_BRANCHES = 2  # A chain that sets off more automations at once is a web.


class Simulator:
    """Runs one home's automations. With `people_move`, people may come and go while an automation waits."""

    def __init__(self, inventory: Inventory, people_move: bool = True) -> None:
        home = inventory.home
        self.inventory = inventory
        self.footprints = Footprints(home.automations)
        self.slicer = Slicer(inventory)
        self._people_move = people_move
        # The triggers by their entity or event. Those that have neither are under "".
        self.listeners: dict[str, list[tuple[Automation, Trigger]]] = defaultdict(list)
        self._timer_listeners: dict[str, list[tuple[Automation, Trigger]]] = defaultdict(list)
        self._firing_steps: dict[str, list[ActionStep]] = defaultdict(list)
        for automation in home.automations:
            for trigger in () if automation.is_switched_off else automation.triggers:
                self.listeners[name_cause(trigger)].append((automation, trigger))
                if timer := name_timer(trigger):
                    self._timer_listeners[timer].append((automation, trigger))
            for step in automation.all_steps:
                if step.kind == "fire":
                    self._firing_steps[step.state].append(step)

        self._emergency_signs = frozenset(
            inventory.entities_of_kind(*{policy.circumstance.kind for policy in home.policies})
        )
        switched_automations = {automation.id for automation in home.automations} & self.footprints.whole.written
        self._telling = inventory.presence_signs | self._emergency_signs | switched_automations
        set_signs = inventory.presence_signs & self.footprints.whole.written
        self._lagging_signs = frozenset(sign for sign in set_signs if domain_of(sign) in HELPER_DOMAINS)
        self._night = clock.NIGHT  # The runs that narrow it down begin with the whole.
        self._night = find_night(
            inventory, self.footprints, partial(self.build_runner, wanted=frozenset(), from_afar=False)
        )

    def find_starts(self, automation: Automation, from_afar: bool = False) -> Iterator[Start]:
        """Yield every way to set an automation off from outside. With `from_afar`, the unusual ways too."""
        happenings = self._assume(from_afar)
        for trigger in () if automation.is_switched_off else automation.triggers:
            if self.is_fired_by_the_home(trigger) and not from_afar:
                continue
            worlds = []
            for presence in self.inventory.presences:
                minutes = clock.find_possible_minutes(presence, self._night)
                before = World(self.inventory, presence, minutes=minutes, trigger=trigger, origin=trigger)
                for after in happenings.start(trigger, before):
                    worlds.append(self.let_signs_lag(automation, before, after))
            for world in drop_covered(worlds):
                yield automation, world

    def find_triggered(self, entity: str, before: States, world: World) -> Iterator[Start]:
        """Yield the automations that are set off when an entity changes from one of these states to the world's."""
        for automation, trigger in spend_per_item(self.listeners.get(entity, ())):
            yield from self._start(automation, trigger, fire_by_change(trigger, before, world))

    def is_fired_by_the_home(self, trigger: Trigger) -> bool:
        """Say whether a trigger listens for an event of the home's own making, which nothing else is likely to fire."""
        if trigger.platform == "mqtt" or trigger.event == "tag_scanned":
            return False  # Other devices publish and scan too.
        return any(may_hear(trigger, step) for step in spend_per_item(self._firing_steps.get(trigger.event, ())))

    def let_signs_lag(self, automation: Automation, before: World, after: World) -> World:
        """Let the helpers that show who is home still have their old states, if people have only just moved.

        Automations bring such a helper into line, so the one that does finds it as it was. Others do only if
        they react at once, and to the move itself.
        """
        if before.presence == after.presence:
            return after
        footprint = self.footprints.get(automation)
        lagging = self._lagging_signs & footprint.tested
        follows_a_helper = after.trigger is not None and after.trigger.entity in self._lagging_signs
        if after.waited or footprint.minutes or follows_a_helper:
            lagging &= footprint.written
        for sign in sorted(lagging.difference(after.states)):
            after = after.with_states(sign, before.get_states(sign) | after.get_states(sign))
        return after

    def run(
        self,
        starts: Iterable[Start],
        only: frozenset[str] | None = None,
        chains_to: Slice | None = None,
        from_afar: bool = False,
        has_other_turns: bool = False,
    ) -> Iterator[Act]:
        """Yield all that these automations do, and all that those do which they set off, the shortest chains first.

        With `only`, it yields just the acts on those entities or on the way to them, where "" stands for unknown steps.
        With `chains_to`, the automations that are set off later take only the steps of that slice.
        With `has_other_turns`, it leaves a web of chains where starting a later automation itself shows as much.
        """
        wanted = None if only is None else self.slicer.towards(only)
        if chains_to is None:
            chains_to = wanted
        earlier_runs: dict[Hashable, list[World]] = defaultdict(list)
        while starts:
            next_starts: list[Start] = []
            for automation, worlds in _group_by_automation(starts):
                runner = self.build_runner(automation, wanted, from_afar)
                # A run that is cut short leaves room for the next, and what it did so far may still be a finding.
                with Budget(STEPS_FOR_A_RUN):
                    runner.run(select_new(automation, worlds, earlier_runs))
                yield from runner.acts
                for act in runner.acts:
                    if chains_to is None or id(act.step) in chains_to:
                        next_starts += self.find_set_off(act, chains_to)
            if has_other_turns and len({id(automation) for automation, _world in next_starts}) > MAX_BRANCHES:
                next_starts = [start for start in next_starts if not is_like_own_start(start[1])]
            starts = next_starts
            wanted = chains_to

    def find_set_off(self, act: Act, among: Slice | None = None) -> Iterator[Start]:
        """Yield the automations that an act sets off. One that has already led here would only go round a loop."""
        target = name_target(act.step)
        is_signal = sends_signal(act.step)
        is_heard = target in self.listeners or target in self._timer_listeners
        if not is_heard or not (is_signal or act.step.changes_state or act.step.is_write) or closes_loop(act):
            return
        world = act.world.with_changes(chain=(*act.world.chain, act), came_from=frozenset(), has_met_wait=False)
        old_states = frozenset() if is_signal else self._find_old_states(world, target)
        if act.step.changes_state:
            world = end_sleep(world, target, act.state).with_states(target, frozenset({act.state}))
        for automation, trigger in spend_per_item(self.listeners.get(target, ())):
            if among is not None and id(automation) not in among:
                continue
            if is_signal:
                yield from self._start(automation, trigger, fire_by_signal(trigger, act.step, world))
            elif act.step.is_write:
                yield from self._start(automation, trigger, fire_by_write(trigger, act.step, old_states, world))
            elif trigger.after.passes(act.state):
                reachable_states = old_states - {"unavailable"}  # No command reaches a device that is unavailable.
                yield from self._start(automation, trigger, fire_by_change(trigger, reachable_states, world))
        for automation, trigger in spend_per_item(self._timer_listeners.get(target, ())):
            if among is None or id(automation) in among:
                for later in self._wait_for_timer(trigger, act.step, world):
                    yield from self._start(automation, trigger, fire_by_timer(trigger, act.step, later))

    def build_runner(self, automation: Automation, wanted: Slice | None, from_afar: bool) -> StepRunner:
        return StepRunner(
            automation=automation,
            footprints=self.footprints,
            happenings=self._assume(from_afar),
            telling=self._telling,
            guarded=self.slicer.guarded,
            exact=self.slicer.towards_danger,
            wanted=wanted,
            is_restarted=partial(is_restarted, automation),
        )

    def _assume(self, allows_unusual: bool) -> Happenings:
        return Happenings(self._people_move, allows_unusual, self._emergency_signs, self._night)

    def _wait_for_timer(self, trigger: Trigger, step: ActionStep, world: World) -> list[World]:
        if step.service == "timer.finish" and trigger.timer:
            return [world]
        # People stay where they are, since the listener's own turn has the timer run out wherever they may be.
        return replace(self._assume(False), people_move=False).run_timer(step, world)

    def _find_old_states(self, world: World, entity: str) -> States:
        if entity in world.stale:
            return world.get_states(entity) | self.inventory.fitting_states(entity, world.presence)
        return world.get_states(entity)

    def _start(self, automation: Automation, trigger: Trigger, fired: list[World]) -> Iterator[Start]:
        started = []
        for world in fired:
            if world.states.get(automation.id) != OFF:
                started.append(world.with_changes(trigger=trigger, origin=world.origin or trigger))
        for world in self._assume(False).let_last(trigger, started) if started else ():
            yield automation, world


def _group_by_automation(starts: Iterable[Start]) -> list[tuple[Automation, list[World]]]:
    groups: dict[int, tuple[Automation, list[World]]] = {}
    for automation, world in spend_per_item(starts):
        groups.setdefault(id(automation), (automation, []))[1].append(world)
    return list(groups.values())
