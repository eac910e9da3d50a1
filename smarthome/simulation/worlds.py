"""What is known about a home at one point of a run. What is not known may be anything.

A world thus stands for many concrete states at once. A condition narrows it to the parts in which the condition holds,
which may be none, one or several: hence the lists that the `narrow_` methods return.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from smarthome.automations.structure import ActionStep, Automation, Trigger
from smarthome.home.policies import Presence
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory, States
from smarthome.work_budget import spend

MAX_MOMENTS = 40
COPIED_IN_A_STEP = 30  # So many states or entities are copied for one step of the budget.
OFF = frozenset({"off"})
NO_STATE = frozenset({"unavailable", "unknown"})  # What an entity shows while Home Assistant cannot reach it.


@dataclass(frozen=True)
class Moment:
    """One line of a timeline.

    role      entity                                      state
    given     the entity                                  the state that it is taken to have
    event     the entity                                  its new state
    act       the entity acted on                         the state that is set, if any
    presence  the presence before                         the presence after
    trigger   none                                        the trigger's source
    wait      the entity that must stay as it is, if any  the number of minutes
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
    minutes: int = clock.ALWAYS  # When the first thing may have happened: a set of minutes, as the bits of `clock`.
    waited: int = 0  # How many minutes have passed since then, at least.
    slack: int = 0  # How many more may have passed.
    stale: frozenset[str] = frozenset()  # The entities of `states` that have had time to change.
    trigger: Trigger | None = None  # What set off the automation that is running.
    came_from: States = frozenset()  # The states that the trigger's entity may have had just before.
    has_met_wait: bool = False  # The latest wait ended before its timeout.
    origin: Trigger | None = None  # What set off the first automation of the chain.
    chain: tuple["Act", ...] = ()  # The acts by which each earlier automation set off the next.
    asked: bool = False  # The owner has just asked for this.
    unsure: bool = False  # It took a way that could not be read.
    timeline: tuple[Moment, ...] = ()

    @property
    def is_possible(self) -> bool:
        """False if somebody is said to be home while every person is known to be away."""
        return self.presence == "away" or self.inventory.can_be_somebody_home(self.get_states)

    def get_states(self, entity: str) -> States:
        """Return the states that an entity may have here."""
        states = self.states.get(entity) or self.inventory.fitting_states(entity, self.presence)
        if len(states) > COPIED_IN_A_STEP:
            spend(len(states) // COPIED_IN_A_STEP)
        return states

    def with_changes(self, **changes: object) -> "World":
        """Do as `dataclasses.replace` in a tenth of the time. Copying worlds is most of a simulation's work."""
        world = object.__new__(World)
        object.__setattr__(world, "__dict__", self.__dict__ | changes)
        return world

    def with_moment(self, moment: Moment) -> "World":
        """Add a line to the timeline. One that is too long keeps its start and its last line."""
        return self.with_changes(timeline=(*self.timeline[:MAX_MOMENTS], moment))

    def with_states(self, entity: str, states: States) -> "World":
        spend(1 + len(self.states) // COPIED_IN_A_STEP)
        stale = self.stale - {entity} if entity in self.stale else self.stale
        return self.with_changes(states={**self.states, entity: states}, stale=stale)

    def without_states(self, entities: Collection[str]) -> "World":
        """Forget what is known of these entities."""
        spend(1 + len(self.states) // COPIED_IN_A_STEP)
        kept = {entity: states for entity, states in self.states.items() if entity not in entities}
        return self if len(kept) == len(self.states) else self.with_changes(states=kept)

    def with_presence(self, presence: Presence) -> "World":
        """Return the world after people came, left, woke or went to sleep. The presence signs follow."""
        moved = self.without_states(self.inventory.presence_signs).with_changes(presence=presence)
        return moved.with_moment(Moment("presence", self.presence, presence))

    def with_time_passed(self, least: int, most: int) -> "World":
        """Return the world some minutes later, when all that was known may have changed."""
        spend(1 + len(self.states) // COPIED_IN_A_STEP)
        slack = self.slack + most - least
        return self.with_changes(waited=self.waited + least, slack=slack, stale=frozenset(self.states))

    def narrow_to_states(self, entity: str, states: States) -> "list[World]":
        """Return the part of this world in which the entity has one of these states, if there is one."""
        known = self.get_states(entity)
        if known <= states:
            return [self] if known else []
        return self.assume(entity, known & states, "given")

    def assume(self, entity: str, states: States, role: Literal["given", "event"]) -> "list[World]":
        """Return this world with the entity in one of these states and a line that says so, if that is possible."""
        if not states:
            return []
        world = self.with_states(entity, states)
        # Only a person who is known to be away can leave nobody to be home.
        is_person = self.inventory.devices[entity].kind == "person"
        if is_person and states.isdisjoint(self.inventory.states_that_are(entity, True)) and not world.is_possible:
            return []
        return [world.with_moment(Moment(role, entity, self.inventory.pick_usual(entity, states)))]

    def narrow_to_minutes(self, minutes: int) -> "list[World]":
        """Return the part of this world in which it is now one of these minutes, if there is one."""
        if minutes == clock.ALWAYS:
            return [self]
        spend()
        remaining = self.minutes & clock.shift_earlier(minutes, self.waited)
        return [self.with_changes(minutes=remaining)] if remaining else []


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
