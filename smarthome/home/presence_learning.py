"""Work out what the owner's templates and helpers say about presence, from how they are defined and set.

What is learned of one helper can explain another that is built on it, so this takes a few rounds.
"""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation, Trigger
from smarthome.home.devices import HomeDevice
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.helper_occasions import HelperOccasions
from smarthome.home.kind_rules import get_object_id
from smarthome.home.name_words import find_meanings
from smarthome.home.policies import Presence
from smarthome.home.presence_reasoning import Knowledge, PresenceReasoner, find_common
from smarthome.home.presence_signs import (
    ALARM_STATES,
    ANY,
    ASLEEP,
    AWAY,
    IN,
    ON_AND_OFF,
    Presences,
    interpret_option,
    share_presences,
)
from smarthome.home.stale_helpers import mark_if_momentary, mark_if_stale
from smarthome.work_budget import Budget

# For each state of a helper, what is known at each moment at which it takes that state.
Moments = Mapping[str, list[Knowledge]]

ROUNDS = 3
STEPS_FOR_LEARNING = 400_000  # If they run out, the remaining helpers go by their names.
OPEN_KINDS = (*ON_AND_OFF, "mode", "motion", "sensor", "other")  # Those that a definition or a use can overrule.
SETTINGS = frozenset({"thing", "aside", "picture"})  # A helper with such a name stays as it is when people leave.
# One with such a name may follow the people, but is also switched for other reasons.
OTHER_PURPOSES = SETTINGS | {"place", "work", "near", "visitor", "child"}


class PresenceLearner:
    """Improves on the kinds that names gave. Devices that are `settled` keep theirs."""

    def __init__(
        self,
        named: Mapping[str, HomeDevice],
        facts: Mapping[str, EntityFacts],
        used_states: Mapping[str, set[str]],
        settled: Collection[str],
        residents: frozenset[str],
    ) -> None:
        self._named = named
        self._facts = facts
        self._used_states = used_states
        self._settled = settled
        self._residents = residents
        self._occasions = HelperOccasions()
        self._devices = dict(named)

    def learn(self, automations: Sequence[Automation]) -> dict[str, HomeDevice]:
        for entity, device in self._named.items():
            if device.kind == "mode":
                self._devices[entity] = self._interpret_mode(entity, device, {})
        with Budget(STEPS_FOR_LEARNING):
            for automation in automations:
                self._occasions.add_automation(automation)
            helpers = [entity for entity in self._named if self._can_learn(entity)]
            for _round in range(ROUNDS):
                reasoner = PresenceReasoner(self._devices, self._residents)
                learned = {entity: self._learn_entity(entity, reasoner) for entity in helpers}
                if all(self._devices[entity] == device for entity, device in learned.items()):
                    break
                self._devices.update(learned)
            for entity in filter(self._is_open, helpers):
                self._devices[entity] = mark_if_stale(entity, self._devices[entity], self._occasions, reasoner)
            for automation in automations:
                self._mark_buttons(automation)
        return self._devices

    def _mark_buttons(self, automation: Automation) -> None:
        for entity in {trigger.entity for trigger in automation.triggers if _is_switching_on(trigger)}:
            if entity in self._named and self._is_open(entity):
                self._devices[entity] = mark_if_momentary(entity, self._devices[entity], automation)

    def _can_learn(self, entity: str) -> bool:
        facts = self._facts.get(entity, NO_FACTS)
        if facts.on_while or facts.states_while:
            return True
        if entity not in self._occasions.settings:
            return False
        if self._named[entity].kind != "other":
            return True
        return not _is_named_as(entity, OTHER_PURPOSES if domain_of(entity) == "input_select" else SETTINGS)

    def _learn_entity(self, entity: str, reasoner: PresenceReasoner) -> HomeDevice:
        named = self._named[entity]
        facts = self._facts.get(entity, NO_FACTS)
        if facts.on_while:
            on = reasoner.assume(facts.on_while)
            off = reasoner.assume(facts.on_while, holds=False)
            return self._learn_template(entity, named, on, off)

        moments = {state: [reasoner.assume(condition)] for state, condition in facts.states_while.items()}
        for state, occasions in self._occasions.settings.get(entity, {}).items():
            moments[state] = reasoner.list_moments(occasions)
        if named.kind == "alarm":
            return _learn_alarm(named, moments)
        if domain_of(entity) != "input_boolean":
            return self._learn_choice(entity, named, moments)
        learned = self._learn_flag(entity, named, moments)
        is_one_sided = learned.kind in ("home_sign", "away_sign")
        return named if is_one_sided and self._is_contradicted(entity, learned, reasoner) else learned

    def _learn_template(self, entity: str, named: HomeDevice, on: Knowledge, off: Knowledge) -> HomeDevice:
        """Find a template's kind from what is known while it is on, and while it is off."""
        if not on.presences or not off.presences:
            return named
        if self._is_open(entity):
            if kind := _find_mirroring_kind(on, off):
                return named if (named.kind, kind) == ("in_bed", "sleep") else _as_kind(named, kind)
            if on.is_somebody_in and off.absent and named.kind != "somebody_home":
                return _as_kind(named, "person", off.absent)
            if named.kind == "sleep" and _is_by_clock([on]):
                return _as_timed_sleep(entity, named, on)
        if named.kind in ON_AND_OFF or on.presences == off.presences == ANY:
            return named
        return _with_presences(named, {"on": on.presences, "off": off.presences})

    def _learn_flag(self, entity: str, named: HomeDevice, moments: Moments) -> HomeDevice:
        """Find a switch's kind from what is known whenever it is switched on, and whenever it is switched off."""
        on = find_common(moments.get("on", []))
        off = find_common(moments.get("off", []))
        if not on.presences or not self._is_open(entity):
            return named
        if named.kind in ("sleep", "in_bed"):
            return _as_timed_sleep(entity, named, on) if _is_by_clock(moments["on"]) else named

        follows_people = on.is_move and off.is_move and not _is_named_as(entity, OTHER_PURPOSES)
        mirroring_kind = _find_mirroring_kind(on, off)
        if follows_people and mirroring_kind and named.kind != "holiday":
            return _as_kind(named, mirroring_kind)
        if named.kind in ON_AND_OFF and not named.is_doubtful:
            return named
        if follows_people and on.is_somebody_in and off.absent:
            return _as_kind(named, "person", off.absent)
        if named.kind == "other" and on.is_somebody_in:
            return _as_kind(named, "home_sign")
        if named.kind == "other" and on.is_nobody_in:
            return _as_kind(named, "away_sign")
        return named

    def _learn_choice(self, entity: str, named: HomeDevice, moments: Moments) -> HomeDevice:
        """Find the kind of a select or a sensor from what is known whenever it takes each of its states."""
        if named.kind == "mode":
            return self._interpret_mode(entity, named, moments)
        if named.kind in ON_AND_OFF or not self._is_open(entity) or _is_named_as(entity, OTHER_PURPOSES):
            return named
        if moments.keys() == {"home", "not_home"} and (absent := find_common(moments["not_home"]).absent):
            return _as_kind(named, "person", absent)
        said = {_find_only_presence(find_common(known)) for known in moments.values()}
        if "away" in said and "home" in said:
            return self._interpret_mode(entity, _as_kind(named, "mode"), moments)
        return named

    def _interpret_mode(self, entity: str, device: HomeDevice, moments: Moments) -> HomeDevice:
        """Say when a mode can have each option. One that the clock picks can also be on while nobody is home."""
        facts = self._facts.get(entity, NO_FACTS)
        said: dict[str, Presence | None] = {}
        by_clock: dict[str, Presences] = {}
        for option in facts.options or sorted({*moments, *self._used_states.get(entity, ())}):
            known = find_common(moments.get(option, []))
            said[option] = interpret_option(option) or _find_only_presence(known)
            if said[option] in ("asleep", None) and _is_by_clock(moments.get(option, [])):
                by_clock[option] = known.presences - ASLEEP
                if "sleep" not in find_meanings(option):
                    said[option] = None
        shares = share_presences(said, is_complete=bool(facts.options))
        for option, presences in by_clock.items():
            shares[option] |= presences
        return _with_presences(device, shares)

    def _is_contradicted(self, entity: str, learned: HomeDevice, reasoner: PresenceReasoner) -> bool:
        """Say whether an automation looks for the helper in a state that, by what was learned, it could not be in."""
        as_named = PresenceReasoner(ChainMap({entity: self._named[entity]}, self._devices), self._residents)
        as_learned = PresenceReasoner(ChainMap({entity: learned}, self._devices), self._residents)
        while_on, _while_off = ON_AND_OFF[learned.kind]
        for occasion in self._occasions.tests.get(entity, ()):
            if any(moment.presences & while_on for moment in reasoner.list_moments([occasion])):
                continue  # This is known already, and is much quicker to ask.
            if not as_learned.list_moments([occasion]) and as_named.list_moments([occasion]):
                return True
        return False

    def _is_open(self, entity: str) -> bool:
        return entity not in self._settled and self._named[entity].kind in OPEN_KINDS


def _learn_alarm(named: HomeDevice, moments: Moments) -> HomeDevice:
    """Take an alarm's state to say nothing if the clock arms it so, whoever is in."""
    presences = {}
    for state, usual in ALARM_STATES.items():
        if any(moment.is_timed and not moment.presences <= usual for moment in moments.get(state, ())):
            presences[state] = ANY
    return _with_presences(named, presences)


def _find_mirroring_kind(on: Knowledge, off: Knowledge) -> str | None:
    """Return the kind of a helper whose two states each say who is in."""
    if on.is_somebody_in and off.is_nobody_in:
        return "somebody_home"
    if on.is_nobody_in and off.is_somebody_in:
        return "nobody_home"
    if on.presences == ASLEEP and "asleep" not in off.presences:
        return "sleep"
    return None


def _find_only_presence(known: Knowledge) -> Presence | None:
    if known.presences in (AWAY, ASLEEP):
        return next(iter(known.presences))
    return "home" if known.presences and known.presences <= IN else None


def _is_switching_on(trigger: Trigger) -> bool:
    is_to_on = trigger.after.states == ("on",) or trigger.before.states == ("off",)
    return is_to_on and not trigger.minutes


def _is_by_clock(moments: list[Knowledge]) -> bool:
    return any(moment.is_timed and moment.presences != ASLEEP for moment in moments)


def _is_named_as(entity: str, meanings: frozenset[str]) -> bool:
    return not meanings.isdisjoint(find_meanings(get_object_id(entity)))


def _as_timed_sleep(entity: str, named: HomeDevice, on: Knowledge) -> HomeDevice:
    """Return a sleep mode that the clock can switch on as well. A mere night mode is then no sign of sleep at all."""
    if "sleep" in find_meanings(get_object_id(entity)):
        return _with_presences(named, {"on": on.presences | ASLEEP})
    return _with_presences(_as_kind(named, "night"), {"on": on.presences | IN})


def _as_kind(device: HomeDevice, kind: str, people: Collection[str] = ()) -> HomeDevice:
    return HomeDevice(kind=kind, room=device.room, basis="use", people=tuple(sorted(people)))


def _with_presences(device: HomeDevice, presences: Mapping[str, Presences]) -> HomeDevice:
    return device.with_changes(presences={state: sorted(fitting) for state, fitting in presences.items()})
