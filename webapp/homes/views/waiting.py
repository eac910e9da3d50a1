"""The page that stands in for another while a worker checks the home."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from webapp.common.responses import is_htmx
from webapp.homes import checking
from webapp.homes.access import render_home_page, with_home
from webapp.homes.models import HomeCheck, StoredHome
from webapp.homes.situation_examples import Examples, read_examples
from webapp.jobs.models import JobStatus
from webapp.preferences.access import find_preferences

# The pages that wait for a check, to which a retry can lead back.
WAITING_ROUTES = ("report", "view", "judge")


def find_check(request: HttpRequest, stored: StoredHome) -> HomeCheck:
    """Return the check of the home with the visitor's smart-home settings. It is queued if there is none."""
    return checking.find_or_queue_check(stored, find_preferences(request, "household"))


def render_waiting_page(request: HttpRequest, stored: StoredHome, check: HomeCheck) -> HttpResponse:
    """Show how far an unfinished check is, or why it failed."""
    has_failed = check.status == JobStatus.FAILED
    if has_failed and is_htmx(request):
        return HttpResponseClientRefresh()
    response = render_home_page(request, stored, "waiting", check=check, is_waiting=not has_failed)
    if not has_failed:
        # This page may be gone in a second, so its messages are kept for the next.
        pending_messages: Any = get_messages(request)
        pending_messages.used = False
    return response


def with_situations(
    view: Callable[[HttpRequest, StoredHome, Examples], HttpResponse],
) -> Callable[[HttpRequest, StoredHome], HttpResponse]:
    """Hand the view the home's situations, or show the waiting page until a worker has found them."""

    @wraps(view)
    def wrapper(request: HttpRequest, stored: StoredHome) -> HttpResponse:
        check = checking.find_check_with_situations(stored) or find_check(request, stored)
        if check.status != JobStatus.DONE:
            return render_waiting_page(request, stored, check)
        return view(request, stored, read_examples(check.situations))

    return wrapper


@require_POST
@with_home
def retry_check(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    checking.forget_failures(stored)
    route = request.POST.get("then")
    return redirect(f"homes:{route}" if route in WAITING_ROUTES else "homes:report")
