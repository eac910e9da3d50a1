"""What Privet finds in a home, and the buttons with which the person answers it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from recommender.base.errors import InputError
from smarthome.checks.home_report import HomeReport
from smarthome.home.corrections import require_possibly_local
from smarthome.home.devices import HomeDevice, load_catalogue
from smarthome.home.document import Home
from webapp.common.responses import is_htmx
from webapp.homes import store
from webapp.homes.access import render_home_page, with_home
from webapp.homes.finding_cards import build_cards, fold_cards
from webapp.homes.flow_picture import draw_flows
from webapp.homes.models import StoredHome
from webapp.homes.views.waiting import find_check, render_waiting_page
from webapp.jobs.models import UNFINISHED, JobStatus

# A dismissed key and an integration's name are stored as they are sent, so their length and number are bounded.
FINDING_KEY_LENGTH = 12
MAX_DISMISSED = 2000
MAX_INTEGRATION_LENGTH = 100
MAX_OVERRULED = 1000
USES_CLOUD = {"cloud": True, "local": False}


@require_http_methods(["GET", "POST"])
@with_home
def show_report(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Show what leaves the home and what could go wrong in it, once a worker has checked it."""
    if request.method == "POST":
        return _act_on_button(request, stored)
    check = find_check(request, stored)
    if check.status in UNFINISHED and is_htmx(request) and "updating" in request.GET:
        return render_home_page(request, stored, "parts/updating")
    if check.status != JobStatus.DONE:
        return render_waiting_page(request, stored, check)
    if is_htmx(request):
        return HttpResponseClientRefresh()

    home = stored.home
    report = check.home_report.with_dismissed(home.dismissed)
    verdicts = [flow.verdict for flow in report.leaving]
    cards = build_cards(report.findings, report.leaving)
    return render_home_page(
        request,
        stored,
        "report",
        home=home,
        report=report,
        has_settings=check.household_id is not None,
        picture=draw_flows(report.leaving, report.findings),
        denied_count=verdicts.count("denied"),
        unknown_count=verdicts.count("unknown"),
        cards=fold_cards(cards),
        card_count=len(cards),
        suggestions=build_cards(report.suggestions, report.leaving),
        serious_count=sum(card.severity == "high" for card in cards),
        is_complete=report.is_complete and "unknown" not in verdicts,
        cut_short=_list_cut_short(report),
    )


def _list_cut_short(report: HomeReport) -> list[str]:
    """Name the automations and policies on which the check ran out of steps."""
    names = [entry.automation or entry.entity for entry in report.unchecked if entry.is_cut_short]
    return names + [policy.title.rstrip(".") for policy in report.unchecked_policies if policy.is_cut_short]


def _act_on_button(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """Store an answer about a device or an integration, or dismiss a finding or bring one back."""
    posted = request.POST
    answer = posted.get("answer", "")
    try:
        if "entity" in posted:
            store.change(stored, lambda home: _state_kind(home, posted["entity"], answer))
            messages.info(request, _("Saved. You can change your answer under Devices."))
            section = "questions"
        elif "integration" in posted:
            store.change(stored, lambda home: _overrule(home, posted["integration"], answer))
            section = "leaving"
        else:
            store.change(stored, lambda home: _edit_dismissed(home, posted))
            section = "findings"
    except InputError as error:
        messages.error(request, str(error))
        section = "main"
    # With scripts the report stays in view, and only the form that was sent tells of the new check.
    ending = "?updating" if is_htmx(request) else f"#{section}"
    return redirect(reverse("homes:report") + ending)


def _state_kind(home: Home, entity: str, kind: str) -> Home:
    if entity not in home.devices or kind not in load_catalogue().kinds_by_key:
        raise InputError(_("Your home has changed since that was asked, so the answer was not saved."))
    stated = HomeDevice(kind=kind, room=home.devices[entity].room)
    return home.with_changes(stated=home.stated | {entity: stated})


def _overrule(home: Home, integration: str, answer: str) -> Home:
    """Say that an integration uses the cloud or does not. With any other answer, Privet's own knowledge counts."""
    uses_cloud = dict(home.uses_cloud)
    uses_cloud.pop(integration, None)
    if answer in USES_CLOUD:
        is_a_name = integration.isprintable() and 0 < len(integration) <= MAX_INTEGRATION_LENGTH
        if not is_a_name or len(uses_cloud) >= MAX_OVERRULED:
            raise InputError(_("That answer could not be saved."))
        if not USES_CLOUD[answer]:
            require_possibly_local(home, integration)
        uses_cloud[integration] = USES_CLOUD[answer]
    return home.with_changes(uses_cloud=uses_cloud)


def _edit_dismissed(home: Home, posted: QueryDict) -> Home:
    keys = list(home.dismissed)
    keys.extend(key[:FINDING_KEY_LENGTH] for key in posted.get("dismiss", "").split())
    keys = list(dict.fromkeys(keys))
    restored_key = posted.get("restore", "")
    if restored_key in keys:
        keys.remove(restored_key)
    return home.with_changes(dismissed=keys[-MAX_DISMISSED:])
