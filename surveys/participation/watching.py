"""The signs that a study records only if its consent page discloses them: pasting, leaving the tab, and equal texts."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from recommender.data.decisions import normalise_value
from surveys.definitions.studies import Watch
from surveys.models import Participation, Status, TextDigest
from surveys.participation import quality_flags
from surveys.participation.steps import StudyStep

# Among a step's stored values, how often the person left its tab.
LEFT_TAB = "__left_tab"
PASTED_SUFFIX = "__pasted"
MAX_COUNT_DIGITS = 4
# Many people write a shorter text, such as "No comment", without having copied it.
MIN_COMPARED_CHARACTERS = 25


def read_signs(watch: Watch, step: StudyStep, posted: Mapping[str, Any]) -> dict[str, Any]:
    """Read what the page's script reported, as values to store. Whatever the study does not watch is dropped."""
    signs: dict[str, Any] = {}
    # The script begins the list with a dash, so it is empty only without JavaScript.
    pasted_fields = posted.get("pasted", "").split()
    if watch.pasting and pasted_fields:
        for question in step.questions:
            if question.kind == "text":
                signs[question.key + PASTED_SUFFIX] = f"q-{question.key}" in pasted_fields
    count = posted.get("left_tab", "")
    if watch.leaving_tab and count.isdecimal() and len(count) <= MAX_COUNT_DIGITS:
        signs[LEFT_TAB] = int(count)
    return signs


def find_flags(step: StudyStep, values: Mapping[str, Any]) -> list[str]:
    flags = []
    if any(values.get(question.key + PASTED_SUFFIX) for question in step.questions):
        flags.append(quality_flags.PASTED)
    if values.get(LEFT_TAB):
        flags.append(quality_flags.LEFT_TAB)
    return flags


def store_text_digests(participation: Participation, step: StudyStep, values: Mapping[str, Any]) -> list[str]:
    """Keep a hash of each written answer, by which the same text from someone else is found. Return the hashes."""
    digests = []
    for question in step.questions:
        text = normalise_value(values[question.key] or "") if question.kind == "text" else ""
        if len(text) >= MIN_COMPARED_CHARACTERS:
            digests.append(hashlib.sha256(f"{participation.study_id}/{participation.mode}/{text}".encode()).hexdigest())
    TextDigest.objects.bulk_create(TextDigest(participation=participation, digest=digest) for digest in digests)
    return digests


def flag_equal_texts(participation: Participation, digests: list[str]) -> None:
    """Flag everyone who shares one of these texts. Call it after they are committed, so that no race hides a pair."""
    for digest in digests:
        copies = TextDigest.objects.filter(digest=digest)
        if not copies.exclude(participation=participation).exists():
            continue
        for copy in copies.filter(is_flagged=False):
            _flag_author(copy)


@transaction.atomic
def _flag_author(copy: TextDigest) -> None:
    # One row is locked at a time, so two people who flag each other cannot deadlock.
    row = Participation.objects.filter(pk=copy.participation_id).exclude(status=Status.WITHDRAWN)
    for flags in row.select_for_update().values_list("flags", flat=True):
        if quality_flags.EQUAL_TEXT not in flags:
            row.update(flags=[*flags, quality_flags.EQUAL_TEXT])
    TextDigest.objects.filter(pk=copy.pk).update(is_flagged=True)
