"""The states that each entity can have, and what they say about who is home."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import StateTest, parse_number
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.home.devices import DeviceKind, format_name, load_catalogue
from smarthome.home.document import Home
from smarthome.home.entity_facts import NO_FACTS
from smarthome.home.openers import find_position_sensors, is_on_while_shut, is_opener
from smarthome.home.people import find_residents
from smarthome.home.policies import Presence
from smarthome.home.presence_signs import (
    ON_AND_OFF,
    OTHER_ZONE,
    find_presences,
    follows_the_nearest,
    is_sign_on,
)
from smarthome.simulation.possible_states import list_limits, list_states
from smarthome.work_budget import spend, spend_per_item

States = frozenset[str]
GetStates = Callable[[str], States]  # Gives the states that an entity may have at some moment.

AWAY_KINDS = ("person", "somebody_home", "nobody_home", "holiday", "mode")
SLEEP_KINDS = ("sleep", "in_bed")
PRESENCE_KINDS = (*AWAY_KINDS, *SLEEP_KINDS)  # These change as people come, go, sleep and wake.
OFF_OPTIONS = ("never", "none", "disabled")  # As a camera's recording mode has.
# Home Assistant keeps these states itself, so no lost connection makes them unavailable.
ALWAYS_AVAILABLE_DOMAINS = (
    "counter", "input_boolean", "input_button", "input_datetime", "input_number", "input_select", "input_text",
    "schedule", "sun", "timer", "zone",
)  # fmt: skip


class Inventory:
    """Answers questions about one home's entities and their states."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.devices = home.devices
        self._tests: dict[str, set[StateTest]] = defaultdict(set)
        for automation in home.automations:
            for entity, test in automation.find_state_tests():
                self._tests[entity].add(test)

        # These are cached for each inventory. A decorator's cache would keep every home alive.
        self.states = cache(self._list_states)
        self.entities_of_kind = cache(self._find_entities_of_kind)
        self.fitting_states = cache(self._find_fitting_states)
        self.passing_states = cache(self._find_passing_states)
        self.states_that_are = cache(self._find_states_that_are)
        self.pick_usual = cache(self._pick_usual)
        self._is_inverted = cache(self._reads_the_other_way)
        self.limits = cache(self._list_limits)
        self.position_sensors = cache(self._find_position_sensors)
        self._states_by_outcomes = cache(self._group_states_by_outcomes)

        self.presences: tuple[Presence, ...] = ("home", "asleep", "away") if self.can_tell_sleep else ("home", "away")

    @cached_property
    def presence_signs(self) -> frozenset[str]:
        """The entities whose possible states depend on who is home."""
        signs = set(self.entities_of_kind(*ON_AND_OFF, "mode"))
        signs.update(entity for entity, device in self.devices.items() if device.presences and device.kind != "alarm")
        return frozenset(signs)

    @cached_property
    def can_tell_away(self) -> bool:
        """Whether anything shows that everyone has left."""
        return any(self._differs(sign, "away") for sign in self.entities_of_kind(*AWAY_KINDS))

    @cached_property
    def can_tell_sleep(self) -> bool:
        """Whether anything shows that people have gone to bed."""
        if self.entities_of_kind(*SLEEP_KINDS):
            return True
        for automation in self.home.automations:
            if any("armed_night" in trigger.after.states for trigger in automation.triggers):
                return True
        return any(self._differs(sign, "asleep") for sign in self.entities_of_kind("mode"))

    def kind(self, entity: str) -> DeviceKind:
        return load_catalogue().kinds_by_key[self.devices[entity].kind]

    def name(self, entity: str) -> str:
        """Name an entity for use in a sentence."""
        return format_name(entity, self.home.facts)

    def is_on(self, entity: str, state: str) -> bool:
        """Say whether a state is an active one, such as open, unlocked, at home, or a number above the lowest limit."""
        kind = self.devices[entity].kind
        if kind in ON_AND_OFF:
            return is_sign_on(entity, kind, state)
        if state in ("on", "off") and self._is_inverted(entity):
            return state == "off"
        if domain_of(entity) == "select" and state.lower() in OFF_OPTIONS:
            return False
        value = parse_number(state)
        if value is not None:
            limits = [] if domain_of(entity) == "zone" else self.limits(entity)
            lowest_limit = limits[0] if limits else 0
            return value > lowest_limit
        return state.lower() not in load_vocabulary().off_states

    def is_opener(self, entity: str) -> bool:
        return is_opener(entity, self.devices[entity])

    def can_be_unavailable(self, entity: str) -> bool:
        is_clock = entity in self.home.facts and self.home.facts[entity].platform == "tod"
        return domain_of(entity) not in ALWAYS_AVAILABLE_DOMAINS and not is_clock

    def can_be_somebody_home(self, get_states: GetStates) -> bool:
        """Say whether some resident may be home. One is away if any tracker or group of theirs says so."""
        for signs in self._signs_by_resident.values():
            spend(1 + len(signs) // 4)
            if all(get_states(sign) & self.states_that_are(sign, True) for sign in signs):
                return True
        return not self._signs_by_resident

    def has_visitor(self, get_states: GetStates) -> bool:
        """Say whether a guest or cleaner mode is known to be on, so that the home is not empty."""
        return any(get_states(mode) == {"on"} for mode in spend_per_item(self.entities_of_kind("visitor")))

    def is_switched(self, entity: str) -> bool:
        """Say whether an automation sets or tests the entity's state. A group's state is only that of its members."""
        return self._is_tested(entity) and not self.home.facts.get(entity, NO_FACTS).members

    def fits(self, entity: str, state: str, presence: Presence) -> bool:
        """Say whether an entity can have this state while people are home, asleep or away."""
        is_distance = self.devices[entity].kind == "proximity" and parse_number(state) is not None
        if is_distance and self.is_on(entity, state) and follows_the_nearest(entity):
            return presence == "away"
        return presence in find_presences(entity, self.devices[entity], state)

    def find_equivalent(self, entity: str, state: str) -> str | None:
        """Find the known state that automations cannot tell from this one, unless that would make an open door shut."""
        if state in self.states(entity):
            return state
        equally_on = self.states_that_are(entity, self.is_on(entity, state))
        tested_alike = self._states_by_outcomes(entity).get(self._run_tests(entity, state), [])
        spend(len(tested_alike) // 10)
        if equally_on and domain_of(entity) in (*load_vocabulary().fixed_domains, "person", "device_tracker"):
            return self.pick_usual(entity, equally_on.intersection(tested_alike) or equally_on)
        return min(tested_alike, key=lambda candidate: candidate not in equally_on, default=None)

    def can_change_by_move(self, entity: str, since: Presence, to: Presence) -> bool:
        """Say whether a sign can change because presence does. A sign of sleep does not change as people leave."""
        if self.devices[entity].kind in SLEEP_KINDS:
            return "asleep" in (since, to)
        return self.devices[entity].kind in AWAY_KINDS

    def find_move_states(self, entity: str, since: Presence, to: Presence) -> tuple[States, States]:
        """Return a person's states before and after a change of presence, where it is they who move."""
        here, elsewhere = (self.states_that_are(entity, on) for on in (True, False))
        if since == to == "home" and self._can_leave_others(entity):
            # They can come or go while somebody else stays.
            return here | elsewhere, here | elsewhere
        if "away" not in (since, to):
            return frozenset(), frozenset()
        # Leaving another zone fires nothing that leaving home would not, and that is the plainer story.
        before = elsewhere - {OTHER_ZONE} if since == "away" else here
        after = elsewhere if to == "away" else here
        return before, after

    @cached_property
    def _signs_by_resident(self) -> dict[str, list[str]]:
        used = {*self.home.observed, *filter(self._is_tested, self.entities_of_kind("person"))}
        signs: dict[str, list[str]] = {resident: [] for resident in find_residents(self.devices, used)}
        for entity in self.entities_of_kind("person"):
            for person in signs.keys() & self.devices[entity].people:
                signs[person].append(entity)
        return signs

    def _reads_the_other_way(self, entity: str) -> bool:
        return is_on_while_shut(entity, self.devices[entity], self.home.facts.get(entity, NO_FACTS))

    def _is_tested(self, entity: str) -> bool:
        return bool(self._tests[entity] - {StateTest()})

    def _can_leave_others(self, entity: str) -> bool:
        """Say whether somebody can be home while this person is not."""
        return bool(self._signs_by_resident.keys() - self.devices[entity].people)

    def _differs(self, entity: str, presence: Presence) -> bool:
        """Say whether an entity's possible states in this presence differ from those while people are home and up."""
        return self.fitting_states(entity, presence) != self.fitting_states(entity, "home")

    def _find_position_sensors(self, opener: str) -> list[str]:
        spend(len(self.devices) // 10)
        return find_position_sensors(opener, self.devices)

    def _list_states(self, entity: str) -> States:
        return list_states(entity, self.devices[entity], self.home.facts.get(entity, NO_FACTS), self._tests[entity])

    def _list_limits(self, entity: str) -> list[float]:
        return list_limits(self._tests[entity])

    def _find_entities_of_kind(self, *kinds: str) -> list[str]:
        return [entity for entity, device in self.devices.items() if device.kind in kinds]

    def _find_states_that_are(self, entity: str, on: bool) -> States:
        spend(len(self.states(entity)))
        return frozenset(state for state in self.states(entity) if self.is_on(entity, state) == on)

    def _find_fitting_states(self, entity: str, presence: Presence) -> States:
        spend(len(self.states(entity)))
        return frozenset(state for state in self.states(entity) if self.fits(entity, state, presence))

    def _find_passing_states(self, entity: str, test: StateTest) -> States:
        # Each state is looked for among the test's own.
        named_count = len(test.states) + len(test.never)
        spend(len(self.states(entity)) * (100 + named_count) // 400)
        return frozenset(filter(test.passes, self.states(entity)))

    def _pick_usual(self, entity: str, states: States) -> str:
        """Pick the most ordinary of these states: the first in the vocabulary, or else one that is off."""
        spend(len(states))
        for state in load_vocabulary().states.get(domain_of(entity), ()):
            if state in states:
                return state
        return min(states, key=lambda state: (self.is_on(entity, state), state))

    def _run_tests(self, entity: str, state: str) -> tuple[bool, ...]:
        """Say for each of the entity's tests whether this state passes it."""
        spend(1 + len(self._tests[entity]) // 4)
        return tuple(test.passes(state) for test in self._tests[entity])

    def _group_states_by_outcomes(self, entity: str) -> dict[tuple[bool, ...], list[str]]:
        groups = defaultdict(list)
        for state in sorted(self.states(entity)):
            groups[self._run_tests(entity, state)].append(state)
        return groups
