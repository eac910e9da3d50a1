"""Watch a played home for a trigger to fire, or for a condition to hold."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from smarthome.automations.event_data import may_hear
from smarthome.automations.structure import AutomationCondition, Trigger, walk_conditions
from smarthome.events.scheduler import Change, Scheduler, Task
from smarthome.simulation import clock
from smarthome.simulation.firing import fires, keeps_waiting, narrow_to_trigger
from smarthome.simulation.footprints import has_condition, list_tested, name_cause
from smarthome.simulation.happenings import is_request
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import spend

STEPS_FOR_A_FIRING = 6


@dataclass(eq=False)
class Watch:
    """Calls back each time that a trigger fires, with the world in which it has."""

    scheduler: Scheduler
    trigger: Trigger
    bring_to_now: Callable[[World], World]
    call_back: Callable[[World], None]
    _endings: list[Task] = field(default_factory=list)
    _lasting: list[Change] = field(default_factory=list)  # The changes that have yet to last for the trigger's `for`.
    _is_closed: bool = False

    def listen(self) -> None:
        if cause := name_cause(self.trigger):
            self._endings.append(self.scheduler.listen(cause, self._notice))

    def keep_time(self, story: World) -> None:
        """Have the clock fire the trigger, if it is for a time of day."""
        if not self.trigger.is_at_one_minute or not self.trigger.hours.days:
            return
        from_next_minute = clock.shift_earlier(clock.from_hours(self.trigger.hours), self.scheduler.minute + 1)
        self.scheduler.call_later(1 + clock.find_first(from_next_minute), partial(self._strike, story))

    def close(self) -> None:
        self._is_closed = True
        for end in self._endings:
            end()

    def fire(self, story: World) -> None:
        """Call back, if the trigger's hours and condition allow it now."""
        if self._is_closed:
            return
        spend(STEPS_FOR_A_FIRING)
        asked = story.asked or is_request(self.trigger, story.inventory)
        story = story.with_changes(trigger=self.trigger, origin=story.origin or self.trigger, asked=asked)
        if any(not world.unsure for world in narrow_to_trigger([self.bring_to_now(story)], self.trigger)):
            self.call_back(story)

    def _strike(self, story: World) -> None:
        if not self._is_closed:
            self.keep_time(story)
            self.fire(story)

    def _notice(self, change: Change) -> None:
        trigger = self.trigger
        if not change.new_state:
            if may_hear(trigger, change.story.chain[-1].step):
                self.fire(change.story)
            return
        self._lasting = [
            earlier
            for earlier in self._lasting
            if keeps_waiting(trigger, earlier.old_state, earlier.new_state, change.new_state)
        ]
        if not fires(trigger, change.old_state, change.new_state) or self._held_already(change):
            return
        change = change._replace(story=change.story.with_changes(came_from=frozenset({change.old_state})))
        if trigger.minutes:
            self._lasting.append(change)
            self.scheduler.call_later(trigger.minutes, partial(self._end_lasting, change))
        else:
            self.fire(change.story)

    def _held_already(self, change: Change) -> bool:
        """Say whether a template was true before a change too. It fires only as it turns true."""
        if self.trigger.platform != "template" or not has_condition(self.trigger):
            return False
        before = self.bring_to_now(change.story).with_states(change.cause, frozenset({change.old_state}))
        return not narrow_by_condition([before], self.trigger.condition, holds=False)

    def _end_lasting(self, change: Change) -> None:
        if any(earlier is change for earlier in self._lasting):
            self._lasting = [earlier for earlier in self._lasting if earlier is not change]
            story = change.story.with_moment(Moment("wait", self.trigger.entity, str(self.trigger.minutes)))
            self.fire(story.with_changes(waited=story.waited + self.trigger.minutes))


def watch_condition(scheduler: Scheduler, condition: AutomationCondition, look: Task) -> Task:
    """Have a condition looked at whenever it may have changed. Return the function that ends that."""
    endings = [scheduler.listen(entity, lambda _change: look()) for entity in dict.fromkeys(list_tested(condition))]
    is_closed = False

    def look_each_minute() -> None:
        if not is_closed:
            scheduler.call_later(1, look_each_minute)
            look()

    def close() -> None:
        nonlocal is_closed
        is_closed = True
        for end in endings:
            end()

    if any(part.kind == "time" for part in walk_conditions(condition)):
        scheduler.call_later(1, look_each_minute)
    return close
