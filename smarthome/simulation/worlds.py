"""What is known about a home at one point of a run. What is not known may be anything.

A world thus stands for many concrete states at once. A condition narrows it to the parts in which the condition holds,
which may be none, one or several: hence the lists that the `narrow_` methods return.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import Literal

from smarthome.automations.structure import AutomationCondition, Trigger
from smarthome.home.policies import Presence
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory, States
from smarthome.work_budget import spend, spend_per_item

MAX_WORLDS = 12
STATES_MERGED_IN_A_STEP = 10  # Of the work budget.
MAX_MOMENTS = 40
COPIED_IN_A_STEP = 30  # So many states or entities are copied for one step of the budget.


@dataclass(frozen=True)
class Moment:
    """One line of a timeline.

    role      entity               state
    given     the entity           the state that it is taken to have
    event     the entity           its new state
    act       the entity acted on  the state that is set, if any
    presence  the presence before  the presence after
    trigger   none                 the trigger's source
    wait      none                 the number of minutes
    """

    role: Literal["given", "presence", "event", "trigger", "act", "wait"]
    entity: str = ""
    state: str = ""
    automation: str = ""  # The alias of the one that acts.


@dataclass(frozen=True)
class World:
    inventory: Inventory
    presence: Presence
    states: Mapping[str, States] = field(default_factory=dict)  # An entity that is missing has any state that fits.
    minutes: int = clock.ALWAYS  # When the run may have begun: a set of the week's minutes, as the bits of `clock`.
    waited: int = 0  # How many minutes have passed since then.
    trigger: Trigger | None = None  # What set off the automation that is running.
    origin: Trigger | None = None  # What set off the first automation of the chain.
    asked: bool = False  # A person has just asked for this.
    unsure: bool = False  # It took a way that could not be read.
    timeline: tuple[Moment, ...] = ()

    @property
    def is_possible(self) -> bool:
        """False if somebody is said to be home while every person is known to be away."""
        people = self.inventory.entities_of_kind("person")
        if self.presence == "away" or not people:
            return True
        for person in spend_per_item(people):
            if self.get_states(person) & self.inventory.states_that_are(person, on=True):
                return True
        return False

    def get_states(self, entity: str) -> States:
        """Return the states that an entity may have here."""
        states = self.states.get(entity) or self.inventory.fitting_states(entity, self.presence)
        if len(states) > COPIED_IN_A_STEP:
            spend(len(states) // COPIED_IN_A_STEP)
        return states

    def with_moment(self, moment: Moment) -> "World":
        """Add a line to the timeline. Of an automation's acts only the latest is kept, since that one leads on."""
        spend()
        kept = self.timeline
        if moment.automation:
            kept = tuple(earlier for earlier in kept if earlier.automation != moment.automation)
        return replace(self, timeline=(*kept[:MAX_MOMENTS], moment))

    def with_states(self, entity: str, states: States) -> "World":
        spend(1 + len(self.states) // COPIED_IN_A_STEP)
        return replace(self, states={**self.states, entity: states})

    def with_presence(self, presence: Presence) -> "World":
        """Return the world after people came, left, woke or went to sleep. The presence signs follow."""
        spend(1 + len(self.states) // COPIED_IN_A_STEP)
        kept = {entity: states for entity, states in self.states.items() if entity not in self.inventory.presence_signs}
        moved = replace(self, presence=presence, states=kept)
        return moved.with_moment(Moment("presence", self.presence, presence))

    def narrow_to_states(self, entity: str, states: States) -> "list[World]":
        """Return the part of this world in which the entity has one of these states, if there is one."""
        spend()
        remaining = self.get_states(entity) & states
        is_already_so = remaining == self.get_states(entity)
        if not remaining:
            return []
        if is_already_so:
            return [self]
        world = self.with_states(entity, remaining)
        if not world.is_possible:
            return []
        return [world.with_moment(Moment("given", entity, self.inventory.pick_usual(entity, remaining)))]

    def narrow_to_minutes(self, minutes: int) -> "list[World]":
        """Return the part of this world in which it is now one of these minutes, if there is one."""
        spend()
        remaining = self.minutes & clock.shift_earlier(minutes, self.waited)
        return [replace(self, minutes=remaining)] if remaining else []

    def narrow_by_condition(self, condition: AutomationCondition, holds: bool = True) -> "list[World]":
        """Return the parts of this world in which a condition holds or, with `holds=False`, fails."""
        spend()
        match condition.kind:
            case "state":
                states = self.inventory.passing_states(condition.entity, condition.test)
                if not holds:
                    states = self.get_states(condition.entity) - states
                return self.narrow_to_states(condition.entity, states)
            case "time":
                minutes = clock.from_hours(condition.hours)
                return self.narrow_to_minutes(minutes if holds else minutes ^ clock.ALWAYS)
            case "trigger":
                is_that_trigger = (
                    self.trigger is not None
                    and condition.test.passes(self.trigger.id)
                    and condition.entity in ("", self.trigger.entity)
                )
                return [self] if is_that_trigger == holds else []
            case "identity":
                return [replace(self, asked=self.asked or holds)]
            case "either" | "unknown":
                return [replace(self, unsure=self.unsure or condition.kind == "unknown")]
        return _narrow_together([self], condition, holds)


def expand_worlds(worlds: Iterable[World], expand: Callable[[World], Iterable[World]]) -> list[World]:
    """Replace each world by those that follow from it."""
    expanded: list[World] = []
    for world in worlds:
        expanded.extend(expand(world))
    return expanded


def narrow_each(worlds: Iterable[World], condition: AutomationCondition, holds: bool) -> list[World]:
    return expand_worlds(worlds, lambda world: world.narrow_by_condition(condition, holds))


def _narrow_together(worlds: list[World], condition: AutomationCondition, holds: bool) -> list[World]:
    """Take all worlds through each part of a condition together. One at a time, nesting would multiply the cost."""
    spend()
    if condition.kind not in ("all", "any", "none"):
        return narrow_each(worlds, condition, holds)
    # By De Morgan's laws, it comes down to every part, or any one part, having this outcome.
    if condition.kind == "all":
        part_holds = holds
        needs_every_part = holds  # It holds if every part does, and fails if any part fails.
    elif condition.kind == "any":
        part_holds = holds
        needs_every_part = not holds  # It holds if any part does, and fails if every part fails.
    else:
        part_holds = not holds
        needs_every_part = holds  # "none" holds if every part fails, and fails if any part holds.
    if needs_every_part:
        for part in condition.parts:
            worlds = limit_worlds(_narrow_together(worlds, part, part_holds))
        return worlds
    alternatives = []
    for part in condition.parts:
        alternatives += _narrow_together(worlds, part, part_holds)
    return limit_worlds(alternatives)


def limit_worlds(worlds: list[World]) -> list[World]:
    """Merge like worlds past a limit. That keeps the cost linear; it can add a finding, and never hides one."""
    if len(worlds) <= MAX_WORLDS:
        return worlds
    groups = defaultdict(list)
    for world in worlds:
        groups[world.presence, world.asked, world.unsure].append(world)
    return [_merge_worlds(group) for group in groups.values()]


def _merge_worlds(worlds: list[World]) -> World:
    """Return a world that allows all that any of these does. It has the first one's timeline."""
    first = worlds[0]
    spend(sum(1 + len(world.states) // STATES_MERGED_IN_A_STEP for world in worlds))
    known_in_all = set(first.states).intersection(*(world.states for world in worlds))
    states = {}
    for entity in known_in_all:
        states[entity] = reduce(or_, (world.states[entity] for world in worlds))
    minutes = clock.union(clock.shift_earlier(world.minutes, first.waited - world.waited) for world in worlds)
    return replace(first, states=states, minutes=minutes)
