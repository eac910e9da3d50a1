"""Tell Privet about a home's automations: upload them, describe them as routines, and remove them."""

from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from recommender.base.errors import InputError
from smarthome.automations.structure import CONNECTED_FILE, Automation, Hints
from smarthome.home import routines
from smarthome.home.configured import merge_homes
from smarthome.home.document import Home
from webapp.common.secure_delete import overwrite_traces
from webapp.homes import store
from webapp.homes.access import change_or_create_home, count_against_rate_limit, find_home, render_home_page, with_home
from webapp.homes.forms.routines import HintsForm, RoutineForm
from webapp.homes.forms.uploads import AutomationsUploadForm
from webapp.homes.models import StoredHome
from webapp.homes.upload_middleware import describe_limits
from webapp.homes.upload_rules import write_upload_rules
from webapp.homes.upload_summary import describe_upload
from webapp.homes.views.searching import search_and_paginate


class AutomationRow(NamedTuple):
    position: int  # In the home.
    automation: Automation
    is_removable: bool


@require_http_methods(["GET", "POST"])
def upload_automations(request: HttpRequest) -> HttpResponse:
    """List the home's automations, and take a configuration or files of it. The first upload begins a home."""
    count_against_rate_limit(request)
    form = AutomationsUploadForm(request.POST, request.FILES) if request.method == "POST" else AutomationsUploadForm()
    try:
        if form.is_valid():
            return _store_upload(request, form.cleaned_data["automations"])
    except InputError as error:
        form.add_error("automations", str(error))

    stored = find_home(request)
    automations = stored.home.automations if stored else ()
    rows = []
    for position, automation in enumerate(automations):
        rows.append(AutomationRow(position, automation, is_removable=automation.file != CONNECTED_FILE))
    return render_home_page(
        request,
        stored,
        "automations",
        form=form,
        upload_rules=write_upload_rules(),
        upload_limits=describe_limits(),
        rows=search_and_paginate(request, rows, lambda row: f"{row.automation.alias} {row.automation.file}"),
        files=sorted({automation.file for automation in automations if automation.is_uploaded}),
    )


def _store_upload(request: HttpRequest, uploaded: Home) -> HttpResponse:
    summary = ""

    def merge(before: Home) -> Home:
        nonlocal summary
        after = merge_homes(before, uploaded)
        summary = describe_upload(before, uploaded, after)
        return after

    response = change_or_create_home(request, merge, "homes:report")
    messages.info(request, summary)
    return response


@require_http_methods(["GET", "POST"])
def add_routine(request: HttpRequest) -> HttpResponse:
    """Add an automation that is described in a form. The first one begins a home."""
    count_against_rate_limit(request)
    form = RoutineForm(request.POST or None)
    try:
        if form.is_valid():
            new_routine = form.build_routine()
            return change_or_create_home(request, new_routine.add_to_home, "homes:automations")
    except InputError as error:
        form.add_error(None, str(error))
    return render_home_page(request, find_home(request), "form", form=form, title=_("Add a routine"), tab="automations")


@require_POST
@with_home
def remove_automations(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Remove one automation by its alias, all those of a file, or all that was uploaded."""
    file = request.POST.get("file")
    alias = request.POST.get("alias")
    for automation in stored.home.automations:
        is_named = automation.file == file or automation.alias == alias
        if is_named and automation.file == CONNECTED_FILE:
            raise InputError(_("These are read from your Home Assistant, and would come back. Remove them there."))

    count_before = len(stored.home.automations)
    if "uploaded" in request.POST:
        store.change(stored, _remove_uploaded)
    else:
        store.change(stored, lambda home: home.without(file, alias))
    overwrite_traces()
    count = count_before - len(stored.home.automations)
    message = ngettext("%(count)d automation removed.", "%(count)d automations removed.", count)
    messages.info(request, message % {"count": count})
    return redirect("homes:automations")


def _remove_uploaded(home: Home) -> Home:
    """Take out the uploaded automations, and all else that was read from their configuration."""
    kept = [automation for automation in home.automations if not automation.is_uploaded]
    blank = Home()
    home = home.with_changes(
        automations=kept,
        facts={},
        connections=blank.connections,
        unread_files=(),
        is_whole=False,
        defined=(),
        uses_cloud={},
    )
    # This drops the hints and corrections that only they needed.
    return home.without(file=None, alias=None)


@require_http_methods(["GET", "POST"])
@with_home
def edit_hints(request: HttpRequest, stored: StoredHome, position: int) -> HttpResponse:
    """Ask when the automation at this position usually runs."""
    if position >= len(stored.home.automations):
        raise Http404
    alias = stored.home.automations[position].alias
    current_hints = stored.home.hints.get(alias, Hints())
    # Every field is optional, so an empty POST is a valid answer.
    posted = request.POST if request.method == "POST" else None
    form = HintsForm(posted, initial=current_hints.plain())
    if form.is_valid():
        store.change(stored, lambda home: routines.with_hints(home, alias, form.build_hints()))
        return redirect("homes:automations")
    title = _("When does “%(name)s” run?") % {"name": alias}
    return render_home_page(request, stored, "form", form=form, title=title, tab="automations")
