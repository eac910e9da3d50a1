"""Work out what the owner's groups, templates and helpers say about presence, from how they are defined and set.

What is learned of one helper can explain another that is built on it, so this takes a few rounds.
"""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.helper_occasions import HelperOccasions, Occasion
from smarthome.home.name_words import find_meanings
from smarthome.home.policies import Presence
from smarthome.home.presence_reasoning import IMPOSSIBLE, Knowledge, PresenceReasoner, find_common
from smarthome.home.presence_signs import (
    ANY,
    ASLEEP,
    AWAY,
    IN,
    ON_AND_OFF,
    Presences,
    interpret_option,
    share_presences,
)
from smarthome.work_budget import Budget, spend_per_item

ROUNDS = 3
STEPS_FOR_LEARNING = 400_000  # If they run out, the remaining helpers go by their names.
OPEN_KINDS = (*ON_AND_OFF, "mode", "motion", "sensor", "other")  # Those that a definition or a use can overrule.
# A helper with such a name may follow the people, but is also switched for other reasons.
OTHER_PURPOSES = frozenset({"thing", "place", "aside", "work", "near", "visitor", "child"})


class PresenceLearner:
    """Improves `devices` in place. Those that are `settled` keep their kinds."""

    def __init__(
        self,
        devices: dict[str, HomeDevice],
        facts: Mapping[str, EntityFacts],
        named_states: Mapping[str, set[str]],
        settled: Collection[str],
    ) -> None:
        self._devices = devices
        self._named = dict(devices)  # As their names have it.
        self._facts = facts
        self._named_states = named_states
        self._settled = settled
        self._occasions = HelperOccasions()
        self._residents: frozenset[str] = frozenset()

    def learn(self, automations: Sequence[Automation], residents: frozenset[str]) -> None:
        self._residents = residents
        for entity, device in self._named.items():
            if device.kind == "mode":
                self._devices[entity] = self._interpret_mode(entity, device, {})
        with Budget(STEPS_FOR_LEARNING):
            for automation in automations:
                self._occasions.add_automation(automation)
            for _round in range(ROUNDS):
                before = dict(self._devices)
                for entity in self._named:
                    self._devices[entity] = self._learn_entity(entity)
                if self._devices == before:
                    break

    def _learn_entity(self, entity: str) -> HomeDevice:
        named = self._named[entity]
        facts = self._facts.get(entity, NO_FACTS)
        is_set = entity in self._occasions.settings
        if not (is_set or facts.on_while or facts.states_while):
            return self._devices[entity]

        reasoner = PresenceReasoner(self._devices, self._residents)
        if facts.on_while:
            on = reasoner.assume(facts.on_while)
            off = reasoner.assume(facts.on_while, holds=False)
            return self._learn_template(entity, named, on, off)
        if facts.states_while:
            known = {state: reasoner.assume(condition) for state, condition in facts.states_while.items()}
            return self._learn_choice(entity, named, known)

        known = {}
        for state, occasions in self._occasions.settings[entity].items():
            known[state] = _follow(reasoner, occasions)
        if named.kind == "alarm":
            return self._learn_alarm(entity, named)
        if domain_of(entity) == "input_select":
            learned = self._learn_choice(entity, named, known)
        else:
            learned = self._learn_flag(entity, named, known.get("on", IMPOSSIBLE), known.get("off", IMPOSSIBLE))
        return named if learned.kind != named.kind and self._is_contradicted(entity, learned) else learned

    def _learn_template(self, entity: str, named: HomeDevice, on: Knowledge, off: Knowledge) -> HomeDevice:
        if not on.presences or not off.presences:
            return named
        if self._is_open(entity):
            if on.is_somebody_in and off.is_nobody_in:
                return _as_kind(named, "somebody_home")
            if on.is_nobody_in and off.is_somebody_in:
                return _as_kind(named, "nobody_home")
            if on.presences == ASLEEP and "asleep" not in off.presences:
                return _as_kind(named, "sleep")
            if on.is_somebody_in and off.absent and named.kind != "somebody_home":
                return _as_kind(named, "person", off.absent)
            if named.kind == "sleep" and on.is_timed and on.presences != ASLEEP:
                named = _as_kind(named, "night")
        if (named.kind in ON_AND_OFF and named.kind != "night") or on.presences == off.presences == ANY:
            return named
        return _with_presences(named, {"on": on.presences, "off": off.presences})

    def _learn_flag(self, entity: str, named: HomeDevice, on: Knowledge, off: Knowledge) -> HomeDevice:
        """Find a switch's kind from what is known whenever it is switched on, and whenever it is switched off."""
        if not on.presences or not self._is_open(entity):
            return named
        if named.kind in ("sleep", "in_bed"):
            return _as_kind(named, "night") if self._is_set_by_clock(entity, "on") else named

        follows_people = on.is_move and off.is_move and not self._has_other_purpose(entity)
        if follows_people and on.presences == ASLEEP and "asleep" not in off.presences:
            return _as_kind(named, "sleep")
        if follows_people and on.is_somebody_in and off.is_nobody_in:
            return _as_kind(named, "somebody_home")
        if follows_people and on.is_nobody_in and off.is_somebody_in and named.kind != "holiday":
            return _as_kind(named, "nobody_home")
        if named.kind in ON_AND_OFF and not named.is_doubtful:
            return named
        if follows_people and on.is_somebody_in and off.absent:
            return _as_kind(named, "person", off.absent)
        if named.kind == "other" and on.is_somebody_in:
            return _as_kind(named, "home_sign")
        if named.kind == "other" and on.is_nobody_in:
            return _as_kind(named, "away_sign")
        return named

    def _learn_choice(self, entity: str, named: HomeDevice, known: dict[str, Knowledge]) -> HomeDevice:
        """Find the kind of a select or a sensor from what is known whenever it takes each of its states."""
        if named.kind == "mode":
            return self._interpret_mode(entity, named, known)
        if named.kind in ON_AND_OFF or not self._is_open(entity) or self._has_other_purpose(entity):
            return named
        possible = [moment for moment in known.values() if moment.presences]
        if any(moment.is_nobody_in for moment in possible) and any(moment.is_somebody_in for moment in possible):
            return self._interpret_mode(entity, _as_kind(named, "mode"), known)
        return named

    def _interpret_mode(self, entity: str, device: HomeDevice, known: dict[str, Knowledge]) -> HomeDevice:
        facts = self._facts.get(entity, NO_FACTS)
        said: dict[str, Presence | None] = {}
        by_clock: dict[str, Presences] = {}
        for option in sorted({*facts.options, *known, *self._named_states.get(entity, ())}):
            moment = known.get(option, IMPOSSIBLE)
            presence = interpret_option(option) or _find_only_presence(moment)
            is_timed = moment.is_timed if facts.states_while else self._is_set_by_clock(entity, option)
            if is_timed and presence in ("asleep", None) and moment.presences != ASLEEP:
                presence = None
                by_clock[option] = moment.presences & AWAY
            said[option] = presence
        shares = share_presences(said, is_complete=bool(facts.options))
        for option, presences in by_clock.items():
            shares[option] |= presences
        return _with_presences(device, shares)

    def _learn_alarm(self, entity: str, named: HomeDevice) -> HomeDevice:
        """Take an alarm's state to say nothing if the clock arms it so, whoever is in."""
        states = [state for state in ("armed_away", "armed_home", "armed_night") if self._is_set_blindly(entity, state)]
        return _with_presences(named, dict.fromkeys(states, ANY))

    def _is_set_by_clock(self, entity: str, state: str) -> bool:
        return any(moment.is_timed and moment.presences != ASLEEP for moment in self._list_moments(entity, state))

    def _is_set_blindly(self, entity: str, state: str) -> bool:
        return any(moment.is_timed and moment.presences == ANY for moment in self._list_moments(entity, state))

    def _list_moments(self, entity: str, state: str) -> list[Knowledge]:
        occasions = self._occasions.settings.get(entity, {}).get(state, [])
        return _list_moments(PresenceReasoner(self._devices, self._residents), occasions)

    def _is_contradicted(self, entity: str, learned: HomeDevice) -> bool:
        """Say whether an automation looks for the helper in a state that, by what was learned, it could not be in."""
        as_named = PresenceReasoner(ChainMap({entity: self._named[entity]}, self._devices), self._residents)
        as_learned = PresenceReasoner(ChainMap({entity: learned}, self._devices), self._residents)
        for occasion in self._occasions.tests.get(entity, ()):
            if _list_moments(as_named, [occasion]) and not _list_moments(as_learned, [occasion]):
                # A helper that mirrors presence is tested like that just before it is brought up to date.
                return learned.kind in ("home_sign", "away_sign")
        return False

    def _is_open(self, entity: str) -> bool:
        return entity not in self._settled and self._named[entity].kind in OPEN_KINDS

    def _has_other_purpose(self, entity: str) -> bool:
        return not OTHER_PURPOSES.isdisjoint(find_meanings(entity.partition(".")[2]))


def _list_moments(reasoner: PresenceReasoner, occasions: Sequence[Occasion]) -> list[Knowledge]:
    """List what is known on each way to these occasions that can be taken."""
    moments = []
    for occasion in occasions:
        for trigger in spend_per_item(occasion.triggers):
            moments.append(reasoner.follow(trigger, occasion.conditions))
    return [moment for moment in moments if moment.presences]


def _follow(reasoner: PresenceReasoner, occasions: Sequence[Occasion]) -> Knowledge:
    return find_common(_list_moments(reasoner, occasions))


def _find_only_presence(moment: Knowledge) -> Presence | None:
    if moment.presences in (AWAY, ASLEEP):
        return next(iter(moment.presences))
    return "home" if moment.presences and moment.presences <= IN else None


def _as_kind(device: HomeDevice, kind: str, people: Collection[str] = ()) -> HomeDevice:
    return HomeDevice(kind=kind, room=device.room, basis="use", people=tuple(sorted(people)))


def _with_presences(device: HomeDevice, presences: Mapping[str, Presences]) -> HomeDevice:
    return device.with_changes(presences={state: sorted(fitting) for state, fitting in presences.items()})
