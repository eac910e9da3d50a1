"""Waits for something that may take hours, so that people leave or go to sleep before the run goes on."""

from collections.abc import Collection
from dataclasses import dataclass

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation, Trigger, walk_conditions
from smarthome.home.surroundings import get_first_word
from smarthome.simulation import clock
from smarthome.simulation.footprints import has_condition, list_tested
from smarthome.simulation.happenings import HELPER_DOMAINS, LONG_WAIT, Happenings
from smarthome.simulation.inventory import PRESENCE_KINDS
from smarthome.simulation.narrowing import narrow_by_condition, narrow_by_time
from smarthome.simulation.worlds import Moment, World
from smarthome.work_budget import spend_per_item

# A change of one of these shows that somebody is there, or on their way.
ATTENDED_KINDS = (*PRESENCE_KINDS, "door", "inner_door", "some_door", "window", "keypad", "phone", "car", "proximity")
# These come to their end by themselves, though no hand is on them.
SLOW_DOMAINS = ("timer", "schedule", "calendar", "vacuum")


@dataclass(frozen=True)
class OpenWait:
    """A step that waits for a trigger or a condition."""

    step: ActionStep
    automation: Automation
    happenings: Happenings
    written: Collection[str]  # The entities that the home's automations change.

    @property
    def longest(self) -> int:
        """The most minutes that it can take."""
        has_timeout = self.step.minutes or self.step.may_time_out
        return self.step.minutes if has_timeout else clock.WEEK

    def find_late_ends(self, world: World) -> list[World]:
        """Find the worlds in which it ends after people have left or gone to sleep."""
        if self.longest < LONG_WAIT or world.presence != "home" or not self.happenings.people_move:
            return []
        ends = []
        for trigger in self.step.until:
            if trigger.minutes <= self.longest and self._may_fire_late(trigger, world):
                for moved in self._move_people(world):
                    fired = self.happenings.end_wait(trigger, moved)
                    ends += self._narrow_sleep_to_night(fired, is_timed=trigger.source == "time")
        if has_condition(self.step):
            ends += self._meet_condition_late(world)
        return ends

    def _meet_condition_late(self, world: World) -> list[World]:
        condition = self.step.condition
        if not all(self._changes_unattended(entity, world) for entity in list_tested(condition)):
            return []
        is_timed = any(part.kind == "time" for part in walk_conditions(condition))
        ends = []
        for unmet in narrow_by_condition([world], condition, holds=False):
            later = unmet.with_time_passed(0, self.longest)
            if is_timed and not _takes_long(unmet, narrow_by_condition([later], condition)):
                continue
            moved = self._move_people(unmet.with_changes(has_met_wait=True))
            ends += self._narrow_sleep_to_night(narrow_by_condition(moved, condition), is_timed)
        return ends

    def _may_fire_late(self, trigger: Trigger, world: World) -> bool:
        if trigger.access or trigger.source == "person":
            return False  # Whoever answers decides then, and other policies ask who that can be.
        if trigger.entity and world.inventory.kind(trigger.entity).key == "motion":
            return trigger.after.passes("on")  # It is quiet again within minutes, but can see a stranger at any time.
        if trigger.source == "time":
            return _takes_long(world, self.happenings.end_wait(trigger, world.with_time_passed(0, self.longest)))
        return not trigger.entity or self._changes_unattended(trigger.entity, world)

    def _changes_unattended(self, entity: str, world: World) -> bool:
        """Say whether an entity may take hours to change, and can do so with nobody there."""
        kind = world.inventory.kind(entity)
        if kind.key in ATTENDED_KINDS or kind.key == "motion":
            return False
        if domain_of(entity) in SLOW_DOMAINS:
            return True
        if self._reports_on_command(entity):
            return False
        if domain_of(entity) in HELPER_DOMAINS:
            return entity in self.written
        return not kind.by_hand

    def _reports_on_command(self, entity: str) -> bool:
        """Say whether an entity is named after a device that an earlier step works, and so is about to answer."""
        for earlier in spend_per_item(self.automation.all_steps):
            if earlier is self.step:
                break
            if earlier.entity and get_first_word(earlier.entity) == get_first_word(entity):
                return True
        return False

    def _move_people(self, world: World) -> list[World]:
        """Return the worlds in which the wait is still on, and people have left or gone to sleep."""
        later = world.with_time_passed(LONG_WAIT, self.longest).without_states(self.happenings.emergency_signs)
        later = later.with_moment(Moment("wait", state=str(LONG_WAIT))).with_changes(asked=False)
        return [later.with_presence(presence) for presence in world.inventory.presences if presence != "home"]

    def _narrow_sleep_to_night(self, worlds: list[World], is_timed: bool) -> list[World]:
        """Keep the worlds in which people sleep only at night. A wait that is not timed may last until then."""
        narrowed = []
        for world in worlds:
            minutes = clock.find_possible_minutes(world.presence, self.happenings.night)
            narrowed += world.narrow_to_minutes(minutes) if is_timed else narrow_by_time([world], minutes)
        return narrowed


def _takes_long(before: World, ends: list[World]) -> bool:
    """Say whether a wait for the clock can be long. It can if only some of the times at which it began end it soon."""
    return any(end.waited - before.waited >= LONG_WAIT or end.minutes != before.minutes for end in ends)
