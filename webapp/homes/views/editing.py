"""Tell Privet about a home: its automations, routines, history and devices."""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from recommender.base.errors import InputError
from smarthome.automations.structure import Automation, Hints
from smarthome.events import history as histories
from smarthome.home import routines
from smarthome.home.configured import merge_homes
from smarthome.home.devices import DeviceKind, HomeDevice, load_catalogue
from smarthome.home.document import Home
from webapp.common.secure_delete import overwrite_traces
from webapp.homes import store
from webapp.homes.access import change_or_create_home, count_against_rate_limit, find_home, render_home_page, with_home
from webapp.homes.forms.routines import HintsForm, RoutineForm, list_rooms
from webapp.homes.forms.uploads import AutomationsUploadForm, HistoryForm
from webapp.homes.models import StoredHome

# Each has two fields, and Django limits how many fields a request may have.
DEVICES_PER_PAGE = 300


class DeviceRow(NamedTuple):
    entity: str
    device: HomeDevice
    kind: DeviceKind


@require_http_methods(["GET", "POST"])
def upload_automations(request: HttpRequest) -> HttpResponse:
    """List the home's automations, and take files of them. The first upload begins a home."""
    count_against_rate_limit(request)
    form = AutomationsUploadForm(request.POST, request.FILES) if request.method == "POST" else AutomationsUploadForm()
    try:
        if form.is_valid():
            uploaded = form.cleaned_data["automations"]
            return change_or_create_home(request, lambda home: merge_homes(home, uploaded), "homes:report")
    except InputError as error:
        form.add_error("automations", str(error))
    stored = find_home(request)
    files = _group_by_file(stored.home) if stored else {}
    return render_home_page(request, stored, "automations", form=form, files=files)


def _group_by_file(home: Home) -> dict[str, list[tuple[int, Automation]]]:
    """List each file's automations with their positions in the home. Routines have the file name ""."""
    files: dict[str, list[tuple[int, Automation]]] = {}
    for position, automation in enumerate(home.automations):
        files.setdefault(automation.file, []).append((position, automation))
    return files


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
    """Remove all the automations of a file, or one by its alias."""
    file = request.POST.get("file")
    alias = request.POST.get("alias")
    for automation in stored.home.automations:
        is_named = automation.file == file or automation.alias == alias
        # Only those that are read from a connected Home Assistant have an id.
        if is_named and automation.id:
            raise InputError(_("These are read from your Home Assistant, and would come back. Remove them there."))
    store.change(stored, lambda home: home.without(file, alias))
    overwrite_traces()
    return redirect("homes:automations")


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


@require_http_methods(["GET", "POST"])
@with_home
def upload_history(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Take a history of the devices' states in place of any earlier one, or delete it."""
    if "forget" in request.POST:
        store.replace_history(stored, observed=(), events="")
        return redirect("homes:automations")
    form = HistoryForm(request.POST, request.FILES) if request.method == "POST" else HistoryForm()
    try:
        if form.is_valid():
            _store_history(stored, form)
            return redirect("homes:automations")
    except InputError as error:
        form.add_error("history", str(error))
    return render_home_page(request, stored, "form", form=form, title=_("Add a history"), tab="automations")


def _store_history(stored: StoredHome, form: HistoryForm) -> None:
    # One byte more than the limit is enough for the reader to refuse a file that is too large.
    content = form.cleaned_data["history"].read(histories.MAX_BYTES + 1)
    without_old_history = stored.home.with_changes(observed=())
    home, new_history = histories.read_history(content, without_old_history, form.cleaned_data["zone"])
    store.replace_history(stored, observed=home.observed, events=new_history.model_dump_json())


@require_http_methods(["GET", "POST"])
@with_home
def edit_devices(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Show what Privet takes each device to be and where, and let the person correct that."""
    known = stored.home.devices
    if request.method == "POST":
        corrections = _read_corrections(request.POST, known)
        store.change(stored, lambda home: home.with_changes(stated=home.stated | corrections))
        messages.info(request, _("Saved. The report now uses this."))
        return redirect(request.get_full_path())
    paginator = Paginator(_list_devices(known), DEVICES_PER_PAGE)
    return render_home_page(
        request,
        stored,
        "devices",
        devices=paginator.get_page(request.GET.get("page")),
        kinds=load_catalogue().kinds_by_key.values(),
        rooms=list_rooms(),
    )


def _read_corrections(posted: QueryDict, known: Mapping[str, HomeDevice]) -> dict[str, HomeDevice]:
    """Collect the devices whose kind or room was changed. Those on other pages are not sent, and stay as they are."""
    room_labels = dict(list_rooms())
    corrections = {}
    for entity, current in known.items():
        kind = posted.get(f"kind {entity}", "")
        room = posted.get(f"room {entity}", "")
        if kind not in load_catalogue().kinds_by_key or room not in room_labels:
            continue
        stated = HomeDevice(kind=kind, room=room)
        if stated != current:
            corrections[entity] = stated
    return corrections


def _list_devices(known: Mapping[str, HomeDevice]) -> list[DeviceRow]:
    """List first the devices that Privet has a question about, and otherwise follow the catalogue's order."""
    kinds = load_catalogue().kinds_by_key
    catalogue_positions = {key: position for position, key in enumerate(kinds)}
    rows = [DeviceRow(entity, device, kinds[device.kind]) for entity, device in known.items()]
    return sorted(rows, key=lambda row: (not row.kind.ask, catalogue_positions[row.kind.key]))
