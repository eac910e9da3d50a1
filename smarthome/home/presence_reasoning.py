"""Work out what a trigger or a condition says about who is home."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import AutomationCondition, StateTest, Trigger
from smarthome.home.devices import HomeDevice
from smarthome.home.helper_occasions import Occasion
from smarthome.home.presence_signs import (
    ANY,
    AWAY,
    IN,
    ON_AND_OFF,
    OTHER,
    Presences,
    find_presences,
    is_sign_on,
    list_counts,
)
from smarthome.work_budget import spend, spend_per_item

TELLING_KINDS = frozenset({*ON_AND_OFF, "alarm", "mode", "visitor", "weather"})
PLAIN_STATES = ("on", "off")
STATES_BY_DOMAIN = {
    "person": ("home", "not_home"),
    "device_tracker": ("home", "not_home"),
    "sensor": (OTHER,),
    "input_select": (OTHER,),
    "alarm_control_panel": ("disarmed", "armed_away", "armed_home"),
}


@dataclass(frozen=True)
class Knowledge:
    """What is known about the people at some moment."""

    presences: Presences = ANY  # Empty if the moment cannot come.
    absent: frozenset[str] = frozenset()  # The people who are surely away.
    is_move: bool = False  # Somebody has just come, left, gone to bed or got up.
    is_timed: bool = False  # The sun or the clock has a part in it.

    @property
    def is_somebody_in(self) -> bool:
        return self.presences <= IN

    @property
    def is_nobody_in(self) -> bool:
        return self.presences == AWAY

    def add(self, other: "Knowledge") -> "Knowledge":
        """Return what is known if both hold."""
        if other is NOTHING_KNOWN:
            return self
        if self is NOTHING_KNOWN:
            return other
        return Knowledge(
            self.presences & other.presences,
            self.absent | other.absent,
            self.is_move or other.is_move,
            self.is_timed or other.is_timed,
        )


NOTHING_KNOWN = Knowledge()
IMPOSSIBLE = Knowledge(presences=frozenset())


def find_common(alternatives: list[Knowledge]) -> Knowledge:
    """Return what is known if any one of these holds."""
    possible = [known for known in alternatives if known.presences]
    if not possible:
        return IMPOSSIBLE
    if all(known is possible[0] for known in possible):
        return possible[0]
    return Knowledge(
        presences=frozenset().union(*(known.presences for known in possible)),
        absent=frozenset.intersection(*(known.absent for known in possible)),
        is_move=any(known.is_move for known in possible),
        is_timed=any(known.is_timed for known in possible),
    )


class PresenceReasoner:
    """Draws conclusions from the signs whose meaning is known so far."""

    def __init__(self, devices: Mapping[str, HomeDevice], residents: frozenset[str]) -> None:
        self._devices = devices
        self._residents = residents
        # Many occasions share their triggers and conditions. Hashing those would take long, so the keys are their ids.
        self._after_trigger: dict[int, Knowledge] = {}
        self._after_condition: dict[tuple[int, int], Knowledge] = {}
        self._test_state = cache(self._run_test)

    def list_moments(self, occasions: Sequence[Occasion]) -> list[Knowledge]:
        """List what is known on each way to these occasions that can be taken."""
        moments = []
        for occasion in occasions:
            for trigger in spend_per_item(occasion.triggers, 1 + len(occasion.conditions) // 4):
                moments.append(self._follow(trigger, occasion))
        return [moment for moment in moments if moment.presences]

    def assume(self, condition: AutomationCondition, holds: bool = True, trigger: Trigger | None = None) -> Knowledge:
        """Return what is known if a condition holds or, with `holds=False`, fails."""
        if condition.kind == "state" and self._is_telling(condition.entity):
            return self._test_state(condition.entity, condition.test, holds)
        if condition.kind == "time":
            return Knowledge(is_timed=True)
        if condition.kind == "trigger" and trigger:
            has_id = not condition.test.states or trigger.id in condition.test.states
            is_that_trigger = has_id and condition.entity in ("", trigger.entity)
            return NOTHING_KNOWN if is_that_trigger == holds else IMPOSSIBLE
        if condition.kind not in ("all", "any", "none"):
            return NOTHING_KNOWN

        spend(len(condition.parts))
        part_holds = holds != (condition.kind == "none")
        parts = [self.assume(part, part_holds, trigger) for part in condition.parts]
        needs_every_part = holds != (condition.kind == "any")
        if not needs_every_part:
            return find_common(parts)
        known = NOTHING_KNOWN
        for part in parts:
            known = known.add(part)
        return self._count_heads(known)

    def _follow(self, trigger: Trigger, occasion: Occasion) -> Knowledge:
        if id(trigger) not in self._after_trigger:
            self._after_trigger[id(trigger)] = self._fire(trigger)
        fired = self._after_trigger[id(trigger)]
        known = fired
        for condition, is_about_trigger in occasion.conditions:
            key = (id(condition), id(trigger) if is_about_trigger else 0)
            if key not in self._after_condition:
                self._after_condition[key] = self.assume(condition, trigger=trigger)
            known = known.add(self._after_condition[key])
        # A condition about the time does not make the clock the cause.
        return self._count_heads(Knowledge(known.presences, known.absent, fired.is_move, fired.is_timed))

    def _fire(self, trigger: Trigger) -> Knowledge:
        known = Knowledge(is_timed=trigger.source == "time")
        if self._is_telling(trigger.entity):
            after = trigger.after
            if len(trigger.before.states) == 1 and after == StateTest():
                after = StateTest(never=trigger.before.states)
            known = self._test_state(trigger.entity, after, holds=True)
            known = replace(known, is_move=known.presences != ANY or bool(known.absent))
        return replace(known.add(self.assume(trigger.condition, trigger=trigger)), is_timed=known.is_timed)

    def _count_heads(self, known: Knowledge) -> Knowledge:
        if self._residents and self._residents <= known.absent and "away" in known.presences:
            return replace(known, presences=AWAY)
        return known

    def _is_telling(self, entity: str) -> bool:
        device = self._devices.get(entity)
        return device is not None and (device.kind in TELLING_KINDS or bool(device.presences))

    def _run_test(self, entity: str, test: StateTest, holds: bool) -> Knowledge:
        device = self._devices[entity]
        if device.kind == "weather":
            return Knowledge(is_timed=True)
        candidates = {*test.states, *test.never, *_list_usual_states(entity, device, test)} - {"unavailable", "unknown"}
        spend(len(candidates) * (1 + len(candidates) // 20))
        states = [state for state in candidates if test.passes(state) == holds]
        if not states:
            return IMPOSSIBLE if _counts_people(entity, device, test) else NOTHING_KNOWN
        if device.kind == "visitor":
            return Knowledge(presences=IN if states == ["on"] else ANY)
        presences = frozenset().union(*(find_presences(entity, device, state) for state in states))
        known = Knowledge(presences, is_timed=device.kind == "night" or _is_timed_sleep(device))
        if device.people and not any(is_sign_on(entity, "person", state) for state in states):
            known = replace(known, absent=frozenset(device.people))
        return self._count_heads(known)


def _is_timed_sleep(device: HomeDevice) -> bool:
    return device.kind == "sleep" and "on" in device.presences


def _counts_people(entity: str, device: HomeDevice, test: StateTest) -> bool:
    has_limit = test.above is not None or test.below is not None
    return device.kind == "somebody_home" and (has_limit or domain_of(entity) == "zone")


def _list_usual_states(entity: str, device: HomeDevice, test: StateTest) -> tuple[str, ...]:
    if device.kind == "mode":
        return tuple(device.presences)
    if _counts_people(entity, device, test):
        return tuple(list_counts(limit for limit in (test.above, test.below) if limit is not None))
    domain = domain_of(entity)
    if domain == "group" and {"home", "not_home"}.intersection(test.states + test.never):
        return STATES_BY_DOMAIN["person"]
    if domain in ("input_select", "sensor") and device.kind == "person":
        return ("home", OTHER)
    return STATES_BY_DOMAIN.get(domain, PLAIN_STATES)
