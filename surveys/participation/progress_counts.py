"""Count how a study is going, by condition and by page."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

from django.db.models import Q, QuerySet
from django.utils import timezone

from surveys.definitions.studies import Cell, Definition
from surveys.models import USABLE, Answer, Participation, Status, Study, holding_a_place
from surveys.participation import enrolment
from surveys.participation.bulk_reading import read_people


@dataclass(frozen=True)
class CellCount:
    cell: Cell
    usable: int
    under_way: int
    others: int  # People who left, or whose answers do not count.
    quota: float  # Infinite without a quota, and 0 for a condition that only an earlier version had.


@dataclass(frozen=True)
class PageCount:
    title: str
    finished: int  # People who saved at least one of its steps.
    left: int  # People who timed out or were sent away there.
    seconds: float | None  # The median for one step.


def count_cells(definition: Definition, people: QuerySet[Participation]) -> list[CellCount]:
    """Count the people in each of the definition's conditions, and then in those that only earlier versions had."""
    everyone = Counter(enrolment.count_by_condition(people))
    usable = Counter(enrolment.count_by_condition(people.filter(USABLE)))
    holding = Counter(enrolment.count_by_condition(people.filter(holding_a_place())))
    quotas = enrolment.split_quota(definition)
    earlier_conditions = [condition for condition in everyone if condition not in quotas]
    return [
        CellCount(
            cell=json.loads(condition),
            usable=usable[condition],
            under_way=holding[condition] - usable[condition],
            others=everyone[condition] - holding[condition],
            quota=quotas.get(condition, 0),
        )
        for condition in [*quotas, *earlier_conditions]
    ]


def count_pages(study: Study, people: QuerySet[Participation]) -> list[PageCount]:
    """Count the people on each page that any version has, under the page's latest title."""
    titles: dict[str, str] = {}
    has_branches = False
    for version in study.versions.exclude(number=None):
        has_branches = has_branches or version.definition.depends_on_answers
        titles |= {page.key: page.title for page in version.definition.pages}

    times_by_page = defaultdict(list)
    people_by_page = defaultdict(set)
    answers = Answer.objects.filter(participation__in=people)
    for page_key, person_pk, seconds in answers.values_list("page", "participation", "seconds"):
        times_by_page[page_key].append(seconds)
        people_by_page[page_key].add(person_pk)

    departures = _count_departures(people, has_branches)
    counts = []
    for page_key, title in titles.items():
        times = times_by_page[page_key]
        median_seconds = median(times) if times else None
        counts.append(PageCount(title, len(people_by_page[page_key]), departures[page_key], median_seconds))
    return counts


def _count_departures(people: QuerySet[Participation], has_branches: bool) -> Counter[str]:
    """Count, by the key of the page, those who timed out on it or were sent away by it."""
    timed_out = Q(status=Status.STARTED, held_until__lte=timezone.now())
    sent_away = Q(status__in=[Status.SCREENED_OUT, Status.FAILED_CHECKS])
    departures = Counter[str]()
    for person in read_people(people.filter(timed_out | sent_away), with_answers=has_branches):
        # Someone who was sent away had answered that step, and so is past it.
        position = person.position if person.status == Status.STARTED else person.position - 1
        departures[person.steps[position].page.key] += 1
    return departures
