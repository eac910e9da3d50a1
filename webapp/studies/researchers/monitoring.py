"""Pages on which researchers watch a study: its overview, its progress, and each participant."""

from datetime import datetime
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from surveys import authoring
from surveys.definitions.stored_definitions import find_current_refusal
from surveys.models import Member, Mode, Participation, Role, State, Study
from surveys.participation import answering, progress_counts
from surveys.participation.piping import Piping
from webapp.common.models import Revocation
from webapp.common.one_time_secrets import redirect_with_secret, render_with_secret
from webapp.common.tokens import hash_token, new_token
from webapp.studies import data_deletion
from webapp.studies.access import require_role
from webapp.studies.participants.step_page import find_image_folder
from webapp.studies.researchers.advice import list_advice
from webapp.studies.researchers.draft_problems import find_draft_problem
from webapp.studies.researchers.forms import ExclusionForm
from webapp.studies.researchers.given_answers import list_answered_steps
from webapp.studies.researchers.version_changes import list_changes_of_meaning

PEOPLE_ON_A_PAGE = 100
LOG_ENTRIES_SHOWN = 50


class PlannedErasure(NamedTuple):
    """When the answers to a version reach the end of their retention period."""

    version_number: int | None
    due: datetime


def choose_shown_mode(request: HttpRequest, study: Study) -> Mode:
    """Decide whether a page is about the pilot's participants or the real ones. The query can choose."""
    requested = request.GET.get("people")
    if requested in (Mode.REAL, Mode.PILOT):
        return Mode(requested)
    return Mode.PILOT if study.state == State.PILOT else Mode.REAL


@require_safe
@require_role(Role.VIEWER)
def show_overview(request: HttpRequest, me: Member) -> HttpResponse:
    study = me.study
    problem = find_draft_problem(study)
    drafted = None if problem else authoring.read_drafted_definition(study)
    launched = study.current.definition if study.current else None
    context = {
        "me": me,
        "study": study,
        "problem": problem,
        "drafted": drafted,
        # A draft that an earlier release accepted still runs, even if part of it reaches no participant.
        "left_out": find_current_refusal(study.draft) if drafted else "",
        "has_changes": launched is not None and launched != drafted,
        "launches_on_opening": authoring.launches_on_opening(study),
        "changes_conditions": drafted is not None and launched is not None and drafted.cells != launched.cells,
        "changes_of_meaning": list_changes_of_meaning(launched, drafted) if launched and drafted else [],
        "advice": list_advice(drafted) if drafted else [],
        "writer": Piping(drafted, find_image_folder(study), cell={}).writer if drafted else None,
        "next_states": authoring.NEXT_STATES[State(study.state)],
        "link": request.build_absolute_uri(reverse("studies:arrive", args=[study.key])),
        "erasures": _list_planned_erasures(study),
        "log": study.log.all()[:LOG_ENTRIES_SHOWN],
    }
    return render(request, "studies/study.html", context)


def _list_planned_erasures(study: Study) -> list[PlannedErasure]:
    erasures = []
    for version in study.versions.exclude(number=None):
        if due := data_deletion.find_deletion_date(version):
            erasures.append(PlannedErasure(version.number, due))
    return erasures


@require_safe
@require_role(Role.VIEWER)
def show_progress(request: HttpRequest, me: Member) -> HttpResponse:
    study = me.study
    mode = choose_shown_mode(request, study)
    people = study.participations.filter(mode=mode)
    listed_people = people.exclude(flags=[]) if "flagged" in request.GET else people
    latest_first = Paginator(listed_people.reverse(), PEOPLE_ON_A_PAGE)
    context = {
        "me": me,
        "study": study,
        "mode": mode,
        "total": people.count(),
        "cells": progress_counts.count_cells(study.current.definition, people) if study.current else [],
        "pages": progress_counts.count_pages(study, people),
        "people": latest_first.get_page(request.GET.get("page")),
    }
    return render(request, "studies/progress.html", context)


@require_POST
@require_role(Role.EDITOR)
def find_participant(request: HttpRequest, me: Member) -> HttpResponse:
    """Go to the person who has this panel id, code or name. It is posted, so that no id stands in an address."""
    sought = request.POST.get("sought", "").replace("\0", "").strip()
    is_sought = Q(panel_id__iexact=sought) | Q(code__iexact=sought) | Q(name__iexact=sought)
    matches = list(me.study.participations.filter(is_sought).exclude(mode=Mode.PREVIEW)) if sought else []
    if not matches:
        messages.error(request, _("Nobody in this study has that panel id, code or name."))
        return redirect("studies:progress", me.study.key)
    # An id that matches in its letter case too comes first. Its owner may have taken both the pilot and the study.
    matches = [person for person in matches if person.panel_id == sought] or matches
    matches = [person for person in matches if person.mode == request.POST.get("mode")] or matches
    found = matches[0]
    return redirect("studies:person", me.study.key, found.name)


@require_http_methods(["GET", "POST"])
@require_role(Role.EDITOR)
def manage_participant(request: HttpRequest, me: Member, name: str) -> HttpResponse:
    """Show one participant with their answers, exclude or restore them, or give them a new private link."""
    participation = get_object_or_404(me.study.participations, name=name)
    form = ExclusionForm(request.POST if "reason" in request.POST else None)
    if form.is_valid():
        is_excluded = "exclude" in request.POST
        answering.set_excluded(participation, is_excluded, form.cleaned_data["reason"], me.user.username)
        return redirect("studies:person", me.study.key, name)
    if "new-link" in request.POST:
        token = _replace_private_link(me, participation)
        return redirect_with_secret(request, request.path, token)

    def render_page(token: str) -> HttpResponse:
        link = request.build_absolute_uri(reverse("studies:take", args=[token])) if token else ""
        context = {"me": me, "study": me.study, "person": participation, "form": form, "link": link}
        context["answered_steps"] = list_answered_steps(participation)
        return render(request, "studies/person.html", context)

    return render_with_secret(request, render_page)


@transaction.atomic
def _replace_private_link(me: Member, participation: Participation) -> str:
    """End the participant's link, and return the token of a new one."""
    token = new_token()
    row = me.study.participations.filter(pk=participation.pk)
    # The link is read again under a lock, since a colleague may have replaced it meanwhile.
    for old_hash in row.select_for_update().values_list("token_hash", flat=True):
        Revocation.record(old_hash, replaced_by=hash_token(token))
    row.update(token_hash=hash_token(token))
    me.study.log.create(who=me.user.username, what=f"Made a new private link for {participation.name}")
    return token
