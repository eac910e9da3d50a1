"""Read many participations with their answers, in a few queries for each batch.

With Django's `prefetch_related`, a batch is tens of thousands of objects in reference cycles, and the garbage collector
takes most of an export's time. Here answers stay text until their person's turn, and are freed right after it.
"""

import json
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from surveys.models import Answer, Participation, SavedAnswer, SettingsChange, Version

PEOPLE_PER_BATCH = 200

# The fields of a `SavedAnswer`, with its values as JSON.
AnswerAsText = tuple[int, str, str, float]


def read_people(people: QuerySet[Participation], with_answers: bool = True) -> Iterator[Participation]:
    """Yield each person with their `version`, their `saved_changes` and, if wanted, their `saved_answers`."""
    versions: dict[int, Version] = {}
    remaining = people.iterator(PEOPLE_PER_BATCH)
    while batch := deque(islice(remaining, PEOPLE_PER_BATCH)):
        new_version_ids = {person.version_id for person in batch} - versions.keys()
        versions |= Version.objects.defer("seen").in_bulk(new_version_ids)
        person_ids = [person.pk for person in batch]
        changes = _read_changes(person_ids)
        answers = _read_answers(person_ids) if with_answers else {}
        while batch:
            person = batch.popleft()
            person.version = versions[person.version_id]
            person.saved_changes = changes[person.pk]
            if with_answers:
                person.saved_answers = _parse_answers(answers[person.pk])
            yield person


def _read_changes(person_ids: list[int]) -> dict[int, list[SettingsChange]]:
    changes_by_person = defaultdict(list)
    for change in SettingsChange.objects.filter(participation__in=person_ids):
        changes_by_person[change.participation_id].append(change)
    return changes_by_person


def _read_answers(person_ids: list[int]) -> dict[int, list[AnswerAsText]]:
    answers = Answer.objects.filter(participation__in=person_ids).order_by("participation_id", "position")
    rows = answers.values_list("participation_id", "position", "page", Cast("values", TextField()), "seconds")
    answers_by_person = defaultdict(list)
    for row in rows:
        answers_by_person[row[0]].append(row[1:])
    return answers_by_person


def _parse_answers(answers: list[AnswerAsText]) -> list[SavedAnswer]:
    return [SavedAnswer(position, page, json.loads(values), seconds) for position, page, values, seconds in answers]
