"""Likely and unlikely runs of events, drawn from a model of the home's own, and played with a snapshot after each.

These are the scenarios of Helion (Manandhar et al., section 3.4), and the flavours have its names.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from statistics import median_low
from typing import Literal, NamedTuple, cast

import numpy as np

from smarthome.events.history import MAX_EVENTS, Event, EventHistory, Token
from smarthome.events.ngrams import END, KneserNey
from smarthome.events.playback import STEPS_FOR_AN_EVENT, Playback
from smarthome.events.scheduling import simulate_month
from smarthome.home.policies import Policy, Presence
from smarthome.simulation.clock import DAY, DAYS_IN_A_WEEK
from smarthome.simulation.happenings import LONG_WAIT
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.worlds import Act
from smarthome.work_budget import Budget, spend

# `up` draws likely events and `down` unlikely ones. A mixed flavour has a few events of its second kind.
Flavour = Literal["up", "down", "up-down", "down-up"]

DRAWN_EVENTS = 10
MAX_SWAPPED_EVENTS = 3  # In a mixed flavour.
UNLIKELY_QUANTILE = 0.25
MAX_TOKENS = 2000  # The commonest kinds of event are kept.
STEPS_FOR_LEARNING = 600_000
STEPS_FOR_A_SCENARIO = 250_000
STEPS_FOR_WORDING_A_BREACH = 3


@dataclass(frozen=True)
class Snapshot:
    """The home just after one event of a scenario."""

    event: Event
    probability: float | None  # Of the event after those before it. None if it was given.
    earlier_acts: list[Act]  # What automations did since the last snapshot, after a long wait.
    acts: list[Act]  # What the automations did about the event, at once or after a short wait.
    presence_before: Presence
    presence: Presence
    states: dict[str, str]  # By entity.
    broken: list[tuple[Policy, str]]  # Each broken policy, with the entity that breaks it.
    is_complete: bool  # All that the event sets off was followed.


class PossibleEvent(NamedTuple):
    """An event that could come next."""

    token: Token
    probability: float


class ScenarioGenerator:
    """Learns a home's events from its history if there is one, and otherwise from a simulated month."""

    def __init__(self, inventory: Inventory, history: EventHistory, order: int = 3) -> None:
        self._inventory = inventory
        events = list(history.select_known(inventory))
        self.is_simulated = not events
        with Budget(STEPS_FOR_LEARNING) as budget:
            if self.is_simulated:
                events = simulate_month(inventory)

        token_counts = Counter(event.token for event in events)
        self.is_complete = budget.is_complete and len(token_counts) <= MAX_TOKENS and len(events) <= MAX_EVENTS
        common_tokens = {token for token, _count in token_counts.most_common(MAX_TOKENS)}
        events = [event for event in events if event.token in common_tokens]
        events = events[:MAX_EVENTS]

        self.model = KneserNey(order).fit(_split_into_days(events))
        self._typical_minutes = _find_typical_minutes(events)
        # The events that a scenario can be given. A message has no state, and only automations send one.
        self.tokens = [(entity, state) for entity, state in self._typical_minutes if state]

    def draw(self, flavour: Flavour, given: Sequence[Token] = (), seed: int = 0) -> list[Snapshot]:
        """Play the given events and then drawn ones. The scenario ends early if its budget does."""
        snapshots = []
        with Budget(STEPS_FOR_A_SCENARIO):
            for snapshot in self._generate_snapshots(flavour, given, seed):
                snapshots.append(snapshot)
        return snapshots

    def _generate_snapshots(self, flavour: Flavour, given: Sequence[Token], seed: int) -> Iterator[Snapshot]:
        rng = Random(seed)
        playback = Playback(self._inventory)
        day = weekday_of(seed)
        played: list[Token] = []
        for token in given:
            yield self._play(playback, day, token, played, probability=None)
        for is_likely in _choose_likely_positions(flavour, rng):
            candidates = self._list_candidates(playback, played)
            if not candidates:
                break
            chosen = _draw_likely(candidates, rng) if is_likely else _draw_unlikely(candidates, rng)
            yield self._play(playback, day, chosen.token, played, chosen.probability)

    def _list_candidates(self, playback: Playback, played: list[Token]) -> list[PossibleEvent]:
        """List the events that would change something if they came next."""
        previous = played[-1] if played else None
        candidates = []
        for event, probability in zip(self.model.events_, self.model.predict_next(played), strict=True):
            if event in (END, previous):
                continue
            entity, state = cast(Token, event)
            if state and not playback.is_already(entity, state):
                candidates.append(PossibleEvent((entity, state), float(probability)))
        return candidates

    def _play(
        self, playback: Playback, day: int, token: Token, played: list[Token], probability: float | None
    ) -> Snapshot:
        """Play one event at its typical time. It is appended to `played`, and so is what it sets off."""
        event = Event(day * DAY + self._typical_minutes[token], *token)
        presence_before = playback.presence
        earlier_acts: list[Act] = []
        acts: list[Act] = []
        with Budget(STEPS_FOR_AN_EVENT) as budget:
            earlier_acts += playback.advance(event.minute)
            acts += playback.play(event)
            acts += playback.advance(event.minute + LONG_WAIT - 1)

        played.append(token)
        for act in _drop_repeats(acts):
            act_token = (act.entity, act.state)
            if act_token in self._typical_minutes:  # The model knows no others.
                played.append(act_token)

        states = {entity: playback.get_state(entity) for entity in playback.states}
        broken = _find_breaches(playback, event, earlier_acts + acts)
        spend(len(states) + STEPS_FOR_WORDING_A_BREACH * len(broken))  # For putting them into words.
        return Snapshot(
            event=event,
            probability=probability,
            earlier_acts=_drop_repeats(earlier_acts),
            acts=_drop_repeats(acts),
            presence_before=presence_before,
            presence=playback.presence,
            states=states,
            broken=broken,
            is_complete=budget.is_complete,
        )


def weekday_of(seed: int) -> int:
    """Return the day on which a scenario plays. Scenarios take the days in turn, since some automations keep to one."""
    return seed % DAYS_IN_A_WEEK


def _drop_repeats(acts: list[Act]) -> list[Act]:
    return list({(act.automation.alias, act.entity, act.state): act for act in acts}.values())


def _split_into_days(events: Sequence[Event]) -> list[list[Token]]:
    days = []
    for _day, events_of_day in groupby(events, lambda event: event.minute // DAY):
        days.append([event.token for event in events_of_day])
    return days or [[]]  # The model needs a line, even an empty one.


def _find_typical_minutes(events: Sequence[Event]) -> dict[Token, int]:
    """Find each token's median minute of the day. The tokens come in alphabetical order."""
    minutes = defaultdict(list)
    for event in events:
        minutes[event.token].append(event.minute % DAY)
    return {token: median_low(minutes[token]) for token in sorted(minutes)}


def _choose_likely_positions(flavour: Flavour, rng: Random) -> list[bool]:
    """Say for each event to be drawn whether it is to be a likely one."""
    is_mostly_likely = flavour in ("up", "up-down")
    is_likely = [is_mostly_likely] * DRAWN_EVENTS
    if flavour in ("up-down", "down-up"):
        swapped_count = rng.randint(1, MAX_SWAPPED_EVENTS)
        for position in rng.sample(range(DRAWN_EVENTS), swapped_count):
            is_likely[position] = not is_mostly_likely
    return is_likely


def _draw_likely(candidates: list[PossibleEvent], rng: Random) -> PossibleEvent:
    weights = [candidate.probability for candidate in candidates]
    return rng.choices(candidates, weights)[0]


def _draw_unlikely(candidates: list[PossibleEvent], rng: Random) -> PossibleEvent:
    limit = np.quantile([candidate.probability for candidate in candidates], UNLIKELY_QUANTILE)
    unlikely = [candidate for candidate in candidates if candidate.probability <= limit]
    return rng.choice(unlikely)


def _find_breaches(playback: Playback, event: Event, acts: list[Act]) -> list[tuple[Policy, str]]:
    """Find the policies that are broken now, in one of the ways that they are checked for."""
    acted_on = {act.entity for act in acts}
    is_message_sent = any(act.step.kind == "send" for act in acts)
    breaches = []
    for policy, entity in playback.find_unsafe():
        is_caused = "acts" in policy.checks and entity in acted_on
        is_unnoticed = "unnoticed" in policy.checks and entity == event.entity and not is_message_sent
        if is_caused or is_unnoticed or "stays" in policy.checks:
            breaches.append((policy, entity))
    return breaches
