"""An automation of a played home: whether it is on, and what its `mode` makes of a second trigger."""

from collections.abc import Sequence
from functools import partial

from smarthome.automations.structure import ActionStep, Automation
from smarthome.events.played_runs import PlayedRun, Stage
from smarthome.events.watching import Watch
from smarthome.simulation.worlds import World
from smarthome.work_budget import OutOfBudget, spend_per_item

MAX_RUNS = 10  # Home Assistant's default `max`, of an automation that queues its runs or has them side by side.


class PlayedAutomation:
    def __init__(self, stage: Stage, automation: Automation, keeps_time: bool) -> None:
        self.automation = automation
        self.watches: list[Watch] = []  # One for each trigger, while it is on.
        self._stage = stage
        self._keeps_time = keeps_time
        self._runs: list[PlayedRun] = []  # Those that are under way or queued, the oldest first.

    def switch_on(self, quiet_world: World) -> None:
        if self.watches:
            return
        for trigger in spend_per_item(self.automation.triggers):
            watch = Watch(self._stage.scheduler, trigger, self._stage.bring_to_now, self._set_off)
            watch.listen()
            if self._keeps_time:
                watch.keep_time(quiet_world)
            self.watches.append(watch)

    def switch_off(self) -> None:
        for watch in self.watches:
            watch.close()
        self.watches = []
        self._cancel_runs()

    def _set_off(self, story: World) -> None:
        """Test the conditions, and only then the mode."""
        run = PlayedRun(self._stage, self.automation, story, self._stage.scheduler.elapsed)
        steps = self.automation.steps
        if _starts_with_conditions(steps) and not run.can(steps[0].condition):
            return
        mode = self.automation.mode
        is_running = bool(self._runs)
        if (is_running and mode == "single") or len(self._runs) >= MAX_RUNS:
            return
        if mode == "restart":
            self._cancel_runs()
        self._runs.append(run)
        if not is_running or mode == "parallel":
            self._start(run)
        elif mode == "restart":
            self._stage.scheduler.call_soon(partial(self._start, run))

    def _start(self, run: PlayedRun) -> None:
        steps = self.automation.steps
        try:
            run.start(steps[1:] if _starts_with_conditions(steps) else steps, partial(self._end, run))
        except OutOfBudget:
            self._cancel_runs()  # Otherwise it would count as running for ever.
            raise

    def _end(self, run: PlayedRun) -> None:
        if run in self._runs:
            self._runs.remove(run)
            if self._runs and self.automation.mode == "queued":
                self._stage.scheduler.call_soon(partial(self._start, self._runs[0]))

    def _cancel_runs(self) -> None:
        for run in self._runs:
            run.cancel()
        self._runs = []


def _starts_with_conditions(steps: Sequence[ActionStep]) -> bool:
    return bool(steps) and steps[0].kind == "check"
