"""Change a participation: save its steps, and withdraw or exclude it. A repeated or stale post changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from surveys.models import Outcome, Participation, SettingsChange, Status
from surveys.participation import enrolment, quality_flags, watching
from surveys.participation.lookups import FIELDS_THAT_A_STEP_CHANGES, lock_and_reload
from surveys.participation.shuffling import draw_fillings
from surveys.participation.steps import StudyStep, find_next_position

MAX_REFUSED_FORM_LENGTH = 2**20  # Characters. That is room for dozens of the longest answers.
# How the study's log begins an entry about an exclusion.
EXCLUDED = "Excluded"
RESTORED = "Restored"


@contextmanager
def lock_at_step(participation: Participation, position: int) -> Iterator[bool]:
    """Lock and reload the participation, and yield whether it is still at this step. If so, save it afterwards."""
    with transaction.atomic():
        lock_and_reload(participation)
        is_current = participation.status == Status.STARTED and participation.position == position
        if not is_current:
            yield False
            return
        participation.held_until = timezone.now() + timedelta(minutes=participation.definition.idle_minutes)
        yield True
        participation.save(update_fields=FIELDS_THAT_A_STEP_CHANGES)
        if participation.status == Status.COMPLETE:
            enrolment.mark_over_quota(participation.study, participation.mode)


def mark_shown(participation: Participation) -> None:
    """Start the clock for the present step. Showing the step again does not restart it."""
    if participation.shown:
        return
    participation.shown = timezone.now()
    not_yet_shown = Participation.objects.filter(pk=participation.pk, position=participation.position, shown=None)
    not_yet_shown.update(shown=participation.shown)


def find_attempt(participation: Participation) -> int:
    """Say which try at the present step this is. Only a failed comprehension check gets a second."""
    return 2 if "first_try" in participation.pending else 1


def save_step(participation: Participation, position: int, attempt: int, values: dict[str, Any]) -> None:
    """Store the answers to a step, and move the person to their next step or to an ending."""
    digests = []
    with lock_at_step(participation, position) as is_current:
        if not is_current or attempt != find_attempt(participation):
            return
        step = participation.step
        wrong_keys = _find_wrong_answers(step, values)
        is_comprehension_check = step.page.kind == "comprehension"
        if is_comprehension_check and wrong_keys and attempt == 1:
            participation.pending = {"first_try": values, "wrong": wrong_keys}
            participation.flags.append(quality_flags.SECOND_TRY)
            return

        _store_and_advance(participation, values)
        if not is_comprehension_check:
            participation.flags += [quality_flags.ATTENTION for _key in wrong_keys]
        participation.flags += [flag for flag in watching.find_flags(step, values) if flag not in participation.flags]
        if participation.definition.watch.equal_text:
            digests = watching.store_text_digests(participation, step, values)

        if is_comprehension_check and wrong_keys:
            _end(participation, Outcome.FAILED_CHECKS)
        elif _screens_out(step, values):
            _end(participation, Outcome.SCREENED_OUT)
        else:
            _go_to_next_step(participation)
    watching.flag_equal_texts(participation, digests)


def _go_to_next_step(participation: Participation) -> None:
    participation.position = find_next_position(participation.steps, participation.position)
    if participation.position == len(participation.steps):
        participation.flags += quality_flags.find_final_flags(participation)
        _end(participation, Outcome.COMPLETE)


def _find_wrong_answers(step: StudyStep, values: dict[str, Any]) -> list[str]:
    checks = [question for question in step.questions if question.correct]
    return [check.key for check in checks if not check.is_correct(values[check.key])]


def _screens_out(step: StudyStep, values: dict[str, Any]) -> bool:
    return any(question.matches(values.get(question.key), question.screens_out) for question in step.questions)


def _record_orders(step: StudyStep) -> dict[str, list[str]]:
    """Give the order in which the person got whatever was shuffled."""
    orders = {f"{question.key}__order": list(question.options) for question in step.questions if question.shuffle}
    if step.page.shuffle:
        orders[f"{step.page.key}__questions"] = [question.key for question in step.questions]
    return orders


def _store_and_advance(participation: Participation, values: dict[str, Any]) -> None:
    page = participation.step.page
    first_try = {f"{key}__first": value for key, value in participation.pending.get("first_try", {}).items()}
    participation.answers.create(
        position=participation.position,
        page=page.key,
        values=values | first_try | draw_fillings(page, participation.name) | _record_orders(participation.step),
        seconds=participation.seconds_on_step,
    )
    participation.position += 1
    participation.shown = None
    participation.pending = {}
    participation.forget_steps()


def _end(participation: Participation, outcome: Outcome) -> None:
    participation.status = Status(outcome)
    participation.outcome = outcome
    participation.ended = timezone.now()


def keep_refused_form(participation: Participation, position: int, attempt: int, form: str, was_early: bool) -> None:
    """Keep a URL-encoded form that was not accepted, so that its step is shown again with all that was typed."""
    with lock_at_step(participation, position) as is_current:
        if is_current and attempt == find_attempt(participation):
            participation.pending["refused"] = {"form": form[:MAX_REFUSED_FORM_LENGTH], "was_early": was_early}


@transaction.atomic
def withdraw(participation: Participation) -> None:
    """Delete the person's answers. Their row stays, so that they can be paid and their id is not used again."""
    Participation.objects.filter(pk=participation.pk).update(
        status=Status.WITHDRAWN, pending={}, kept_parameters={}, flags=[], excluded="", shown=None, ended=timezone.now()
    )
    participation.answers.all().delete()
    participation.text_digests.all().delete()
    SettingsChange.objects.filter(participation=participation).delete()
    # A reason for an exclusion may quote an answer.
    for verb in (EXCLUDED, RESTORED):
        without_reason = f"{verb} {participation.name}"
        participation.study.log.filter(what__startswith=f"{without_reason}:").update(what=without_reason)
    enrolment.mark_over_quota(participation.study, participation.mode)


@transaction.atomic
def set_excluded(participation: Participation, excluded: bool, reason: str, who: str) -> None:
    """Exclude a person from the usable answers, or restore them, and log it. Doing the same again does nothing."""
    stored_reason = reason if excluded else ""
    needing_change = Participation.objects.filter(pk=participation.pk).exclude(excluded=stored_reason)
    if not needing_change.update(excluded=stored_reason):
        return
    verb = EXCLUDED if excluded else RESTORED
    participation.study.log.create(who=who, what=f"{verb} {participation.name}: {reason}")
    enrolment.mark_over_quota(participation.study, participation.mode)
