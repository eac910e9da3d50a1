"""Show what Privet takes each device to be and where, and let the person correct that."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from smarthome.home.devices import DeviceKind, HomeDevice, describe_basis, guess_device, load_catalogue
from smarthome.home.document import Home
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.kind_rules import FALLBACK_KINDS, Evidence
from smarthome.home.policies import load_built_in_policies
from webapp.homes import store
from webapp.homes.access import render_home_page, with_home
from webapp.homes.forms.routines import list_rooms
from webapp.homes.models import StoredHome
from webapp.homes.views.searching import search_and_paginate


class DeviceRow(NamedTuple):
    entity: str
    device: HomeDevice
    kind: DeviceKind
    facts: EntityFacts
    is_stated: bool

    @property
    def basis(self) -> str:
        return describe_basis(self.device)

    @property
    def room_choices(self) -> list[tuple[str, str]]:
        """List the rooms. An area that is none of them, such as a hall, gives its name to the last."""
        rooms = list_rooms()
        other_room, _label = rooms[-1]
        if self.facts.area and guess_device(self.entity, Evidence(self.facts)).room == other_room:
            return [*rooms[:-1], (other_room, self.facts.area)]
        return rooms

    @property
    def kind_choices(self) -> list[tuple[str, str]]:
        """List the kinds that it can be corrected to, by their labels. A channel for messages stays one."""
        choices = []
        for kind in load_catalogue().kinds:
            if kind.is_message == self.kind.is_message:
                choices.append((kind.key, _(kind.label)))
        return sorted(choices, key=lambda choice: choice[1])


@require_http_methods(["GET", "POST"])
@with_home
def edit_devices(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    if request.method == "POST":
        store.change(stored, lambda home: _correct_devices(home, request.POST))
        messages.info(request, _("Saved. The report now uses this."))
        return redirect(request.get_full_path())
    return render_home_page(
        request,
        stored,
        "devices",
        rows=search_and_paginate(request, _list_devices(stored.home), _write_searchable_text),
    )


def _correct_devices(home: Home, posted: QueryDict) -> Home:
    """Store what was changed or confirmed. Devices on other pages are not sent, and stay as they are."""
    room_labels = dict(list_rooms())
    confirmed = posted.getlist("confirm")
    stated = dict(home.stated)
    for entity, current in home.devices.items():
        kind = posted.get(f"kind {entity}", "")
        room = posted.get(f"room {entity}", "")
        if kind not in load_catalogue().kinds_by_key or room not in room_labels:
            continue
        if kind != current.kind or room != current.room or entity in confirmed:
            stated[entity] = HomeDevice(kind=kind, room=room)
    for entity in posted.getlist("forget"):
        stated.pop(entity, None)
    return home.with_changes(stated=stated)


def _list_devices(home: Home) -> list[DeviceRow]:
    """List first what Privet is unsure of, then what the policies are about, and last what it knows nothing of."""
    kinds = load_catalogue().kinds_by_key
    catalogue_positions = {key: position for position, key in enumerate(kinds)}
    watched_kinds = _list_watched_kinds(home)
    rows = []
    for entity, device in home.devices.items():
        facts = home.facts.get(entity) or EntityFacts()
        rows.append(DeviceRow(entity, device, kinds[device.kind], facts, is_stated=entity in home.stated))

    def rank(row: DeviceRow) -> tuple[int, int]:
        is_watched = row.kind.key in watched_kinds
        if row.kind.ask or (row.device.is_doubtful and is_watched):
            importance = 0
        elif row.is_stated or is_watched:
            importance = 1
        elif row.kind.key not in FALLBACK_KINDS:
            importance = 2
        else:
            importance = 3
        return importance, catalogue_positions[row.kind.key]

    return sorted(rows, key=rank)


def _list_watched_kinds(home: Home) -> set[str]:
    kinds: set[str] = set()
    for policy in (*load_built_in_policies().policies, *home.own_policies):
        kinds.update(policy.kinds)
    return kinds


def _write_searchable_text(row: DeviceRow) -> str:
    return f"{row.entity} {row.facts.name} {row.facts.area} {_(row.kind.label)}"
