"""Decide who gets a place in a study, in which condition, and with which scenarios.

A person holds a place while they are under way and have not timed out, and for good once their answers are usable.
In the database, a condition is its cell as `encode_cell` writes it.
"""

import json
import math
import secrets
from collections.abc import Iterable
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from recommender.base.arrays import Floats
from surveys.definitions.studies import Cell, Definition
from surveys.models import Mode, Participation, State, Status, Study, Version, holding_a_place, read_designer
from surveys.participation import quality_flags
from surveys.participation.scenario_design import Designer, Draw
from surveys.participation.steps import build_steps, find_next_position

CODE_LETTERS = "ACDEFGHJKLMNPQRTUVWXY34679"  # None is mistaken for another.
CODE_LENGTH = 10
NAME_BYTES = 6
MODE_BY_STATE = {State.OPEN: Mode.REAL, State.PILOT: Mode.PILOT}


class NoPlace(Exception):
    """The study is full, or not open."""


class AlreadyTakingPart(Exception):
    """The panel id has a participation, under another link."""


def encode_cell(cell: Cell) -> str:
    return json.dumps(cell, sort_keys=True)


def find_arrival_mode(study: Study) -> Mode | None:
    """Return the mode of someone who arrives now, or None if the study takes nobody."""
    return MODE_BY_STATE.get(State(study.state))


def lock_study(study: Study) -> Study:
    """Lock the study's row until the transaction ends, and return it as it is now."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


def count_by_condition(people: QuerySet[Participation]) -> dict[str, int]:
    # The model's default order would split the groups.
    return dict(people.order_by().values_list("condition").annotate(Count("pk")))


def split_quota(definition: Definition) -> dict[str, float]:
    """Give each condition its share of the quota. Shares differ by at most one, and are infinite without a quota."""
    conditions = [encode_cell(cell) for cell in definition.cells]
    if not definition.quota:
        return dict.fromkeys(conditions, math.inf)
    share, remainder = divmod(definition.quota, len(conditions))
    quotas: dict[str, float] = dict.fromkeys(conditions, share)
    for condition in conditions[:remainder]:
        quotas[condition] += 1
    return quotas


def find_emptiest_conditions(version: Version, mode: Mode) -> list[str]:
    """Among the conditions that have room, find those with the fewest places held. There are none if it is full."""
    definition = version.definition
    holders = Participation.objects.filter(holding_a_place(), study=version.study_id, mode=mode)
    held = count_by_condition(holders)
    # Conditions of earlier versions use up the quota too.
    if definition.quota and sum(held.values()) >= definition.quota:
        return []
    held_where_there_is_room = {}
    for condition, quota in split_quota(definition).items():
        count = held.get(condition, 0)
        if count < quota:
            held_where_there_is_room[condition] = count
    fewest = min(held_where_there_is_room.values(), default=0)
    return [condition for condition, count in held_where_there_is_room.items() if count == fewest]


def select_returnable_participations(study: Study) -> QuerySet[Participation]:
    """Select the participations that an arrival may be coming back to. The real study ignores those of the pilot."""
    mode = find_arrival_mode(study)
    if mode is None:
        return study.participations.all()
    return study.participations.filter(mode=mode)


def has_taken_part(study: Study, panel_id: str) -> bool:
    return bool(panel_id) and select_returnable_participations(study).filter(panel_id=panel_id).exists()


@transaction.atomic
def admit(
    study: Study, token_hash: str, panel_id: str, details: dict[str, str], version_number: int, **fields: object
) -> Participation:
    """Give a place to someone who consented to that version. The same token again finds the same participation."""
    # Arrivals take turns, so that each sees the places taken before.
    study = lock_study(study)
    if existing := study.participations.filter(token_hash=token_hash).first():
        return existing
    if has_taken_part(study, panel_id):
        raise AlreadyTakingPart
    mode = find_arrival_mode(study)
    version = study.current
    if mode is None or version is None or version.number != version_number:
        raise NoPlace
    conditions = find_emptiest_conditions(version, mode)
    if not conditions:
        raise NoPlace

    flags = []
    if panel_id and study.participations.filter(panel_id=panel_id).exists():
        flags.append(quality_flags.PILOTED)
    condition = secrets.choice(conditions)
    return enrol(version, mode, condition, token_hash, panel_id=panel_id, panel_details=details, flags=flags, **fields)


def enrol(version: Version, mode: Mode, condition: str, token_hash: str, **fields: object) -> Participation:
    """Create a participation with a name, a completion code and scenarios of its own, whether or not there is room."""
    designer = read_designer(version.document)
    cell = json.loads(condition)
    draws = []
    if designer.definition.blocks:
        seen = _tally_scenarios_of_others(designer, version, mode)
        draws = designer.choose_draws(cell, seen, np.random.default_rng())
    name = f"p{secrets.token_hex(NAME_BYTES)}"
    steps = build_steps(designer.definition, cell, draws, name)
    return version.participations.create(
        study_id=version.study_id,
        mode=mode,
        name=name,
        code="".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)),
        token_hash=token_hash,
        condition=condition,
        scenarios=draws,
        position=min(find_next_position(steps, 0), len(steps) - 1),
        held_until=timezone.now() + timedelta(minutes=designer.definition.idle_minutes),
        **fields,
    )


@transaction.atomic
def mark_over_quota(study: Study, mode: str) -> None:
    """Work out again who is over the quota: in each condition, the first to finish count. The others are still paid."""
    studies = Study.objects.select_related("current").defer("draft", "current__seen")
    version = studies.get(pk=study.pk).current
    if version is None:
        return
    finished = study.participations.filter(mode=mode, status=Status.COMPLETE)
    # Without a quota there is nothing to do, unless an earlier version's quota left marks.
    if not version.definition.quota and not finished.filter(over_quota=True).exists():
        return
    lock_study(study)
    places_left = split_quota(version.definition)
    candidates = finished.filter(excluded="", condition__in=places_left).order_by("ended")
    for pk, condition, was_over in candidates.values_list("pk", "condition", "over_quota"):
        is_over = places_left[condition] < 1
        places_left[condition] -= 1
        if is_over != was_over:
            finished.filter(pk=pk).update(over_quota=is_over)


def _tally_scenarios_of_others(designer: Designer, version: Version, mode: Mode) -> Floats:
    """Tally the scenarios that a new person's are balanced against.

    In the real study, those are of the people who hold a place. There can be many, so the version keeps their sum, and
    only the changes since the last arrival are counted.
    """
    people = version.participations.filter(mode=mode)
    if mode != Mode.REAL:
        return _sum_tallies(designer, people.values_list("scenarios", flat=True))

    seen = designer.empty_tally()
    if version.seen:
        seen += np.frombuffer(version.seen)
    holds_a_place = holding_a_place()
    seen += _mark_and_tally(designer, people.filter(holds_a_place, tallied=False), tallied=True)
    seen -= _mark_and_tally(designer, people.filter(~holds_a_place, tallied=True), tallied=False)
    Version.objects.filter(pk=version.pk).update(seen=seen.tobytes())
    return seen


def _mark_and_tally(designer: Designer, people: QuerySet[Participation], *, tallied: bool) -> Floats:
    # A row that its person is saving just now waits for the next arrival.
    scenarios_by_pk = dict(people.select_for_update(skip_locked=True).values_list("pk", "scenarios"))
    Participation.objects.filter(pk__in=scenarios_by_pk).update(tallied=tallied)
    return _sum_tallies(designer, scenarios_by_pk.values())


def _sum_tallies(designer: Designer, scenarios_of_people: Iterable[list[Draw]]) -> Floats:
    total = designer.empty_tally()
    for scenarios in scenarios_of_people:
        total += designer.tally(scenarios)
    return total
