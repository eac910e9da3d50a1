"""One run of an automation in a home whose state is known, step by step against the clock.

What conditions, triggers and toggles mean is shared with the symbolic run. Only the order of things is decided here.
A run is a generator, which yields whenever it has to wait.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from smarthome.automations.structure import ActionStep, Automation, AutomationCondition
from smarthome.events.scheduler import Scheduler, Task
from smarthome.events.watching import Watch, watch_condition
from smarthome.simulation.footprints import ACTING_KINDS, has_condition, is_open_wait
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.step_runner import build_act_moment, pick_toggled
from smarthome.simulation.waiting import has_timeout
from smarthome.simulation.worlds import Act, World
from smarthome.work_budget import spend, spend_per_item

STEPS_FOR_A_WATCH = 3

Calls = tuple[ActionStep, ...]
# It yields a function that is given the way to wake it. It returns False after a stop.
Strand = Generator[Callable[[Task], None], None, bool]


class Stage(Protocol):
    """The home in which runs take place."""

    scheduler: Scheduler

    def bring_to_now(self, story: World) -> World: ...

    def carry_out(self, act: Act) -> None: ...


@dataclass(eq=False)
class PlayedRun:
    stage: Stage
    automation: Automation
    story: World  # What set it off.
    began: int  # The scheduler's `elapsed`.
    is_cancelled: bool = False
    _has_met_wait: bool = False
    _endings: dict[Task, None] = field(default_factory=dict)  # Of all that it is watching.

    def start(self, steps: Sequence[ActionStep], when_ended: Task, calls: Calls = ()) -> None:
        """Run the steps up to their first wait. The scheduler takes them on from there."""
        self._drive(self._run_sequence(steps, calls), lambda _goes_on: when_ended())

    def cancel(self) -> None:
        self.is_cancelled = True
        for end in self._endings:
            end()

    def can(self, condition: AutomationCondition, holds: bool = True) -> bool:
        """Say whether a condition has this outcome now. One that cannot be read has neither."""
        return any(not world.unsure for world in narrow_by_condition([self._look()], condition, holds))

    def _look(self) -> World:
        waited = self.story.waited + self.stage.scheduler.elapsed - self.began
        return self.stage.bring_to_now(self.story.with_changes(waited=waited, has_met_wait=self._has_met_wait))

    def _drive(self, strand: Strand, when_ended: Callable[[bool], None]) -> None:
        if self.is_cancelled:
            return
        try:
            arrange_waking = next(strand)
        except StopIteration as end:
            when_ended(end.value)
        else:
            arrange_waking(partial(self._drive, strand, when_ended))

    def _run_sequence(self, steps: Sequence[ActionStep], calls: Calls) -> Strand:
        for step in steps:
            spend()
            if self.is_cancelled or step.kind == "stop":
                return False
            if step.kind == "check":
                if not self.can(step.condition):
                    break
            elif step.kind in ACTING_KINDS:
                self._take_step(step, calls)
            elif not (yield from self._run_lengthy_step(step, calls)):
                return False
        return True

    def _run_lengthy_step(self, step: ActionStep, calls: Calls) -> Strand:
        if step.kind == "wait":
            return (yield from self._wait(step))
        if step.kind == "parallel":
            return (yield from self._run_side_by_side(step.then, calls))
        if step.kind != "call":
            return (yield from self._run_sequence(self._choose(step), calls))
        if step.is_detached:
            # It outlives its caller, and is not cancelled with it.
            detached = PlayedRun(self.stage, self.automation, self.story, self.began)
            detached.start(step.then, lambda: None, (*calls, step))
        else:
            yield from self._run_sequence(step.then, (*calls, step))
        return True

    def _choose(self, step: ActionStep) -> Sequence[ActionStep]:
        for branch in step.then if step.kind == "first" else [step]:
            if self.can(branch.condition):
                return branch.then
            if not self.can(branch.condition, holds=False):
                return ()
        return step.otherwise

    def _run_side_by_side(self, branches: Sequence[ActionStep], calls: Calls) -> Strand:
        """Start every branch and wait for all. A stop in one takes effect when the others have ended."""
        outcomes: list[bool] = []
        wakers: list[Task] = []

        def note_end(goes_on: bool) -> None:
            outcomes.append(goes_on)
            if len(outcomes) == len(branches) and wakers:
                self.stage.scheduler.call_soon(wakers.pop())

        # Home Assistant makes a task of each branch, which begins once all that is under way has paused.
        for branch in branches:
            self.stage.scheduler.call_soon(partial(self._drive, self._run_sequence([branch], calls), note_end))
        if branches:
            yield wakers.append
        return all(outcomes)

    def _wait(self, step: ActionStep) -> Strand:
        if not is_open_wait(step):
            yield partial(self.stage.scheduler.call_later, step.minutes)
            return True
        if has_condition(step) and self.can(step.condition):
            self._has_met_wait = True
            return True
        outcomes: list[bool] = []
        yield partial(self._watch_for_end, step, outcomes)
        self._has_met_wait = outcomes[0]
        return self._has_met_wait or step.may_time_out

    def _watch_for_end(self, step: ActionStep, outcomes: list[bool], wake: Task) -> None:
        """Wake the run when its wait ends, with whether it was met in `outcomes`."""
        scheduler = self.stage.scheduler
        endings: list[Task] = []

        def end(is_met: bool) -> None:
            if not outcomes:
                outcomes.append(is_met)
                scheduler.call_soon(wake)
                for stop_watching in endings:
                    stop_watching()
                    self._endings.pop(stop_watching, None)

        def look() -> None:
            if self.can(step.condition):
                end(is_met=True)

        for trigger in spend_per_item(step.until, STEPS_FOR_A_WATCH):
            watch = Watch(scheduler, trigger, self.stage.bring_to_now, lambda _story: end(is_met=True))
            watch.listen()
            watch.keep_time(self.story)
            endings.append(watch.close)
        if has_condition(step):
            endings.append(watch_condition(scheduler, step.condition, look))
        if has_timeout(step):
            scheduler.call_later(step.minutes, partial(end, is_met=False))
        self._endings.update(dict.fromkeys(endings))

    def _take_step(self, step: ActionStep, calls: Calls) -> None:
        world = self._look()
        state = step.state
        # The home's states go on changing, so the act keeps a copy of the one that it is about.
        before = {step.entity: world.get_states(step.entity)} if step.changes_state else {}
        if step.kind == "toggle":
            (old_state,) = before[step.entity]
            state = pick_toggled(world.inventory, step.entity, world.inventory.is_on(step.entity, old_state))
            if not state:
                return
        world = world.with_changes(states=before).with_moment(build_act_moment(self.automation, step, state))
        self.stage.carry_out(Act(self.automation, step, state, world, calls))
