"""Add a history of the devices' states to a home, or delete it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from recommender.base.errors import InputError
from smarthome.events import history_reader
from smarthome.events.history import EventHistory
from webapp.homes import store
from webapp.homes.access import render_home_page, with_home
from webapp.homes.forms.uploads import HistoryForm
from webapp.homes.models import StoredHome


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
            history = _store_history(stored, form)
            sentences = [_("Your history is saved."), history.describe_odd_rows()]
            messages.info(request, " ".join(sentences).strip())
            return redirect("homes:automations")
    except InputError as error:
        form.add_error("history", str(error))
    return render_home_page(request, stored, "form", form=form, title=_("Add a history"), tab="automations")


def _store_history(stored: StoredHome, form: HistoryForm) -> EventHistory:
    # One byte more than the limit is enough for the reader to refuse a file that is too large.
    content = form.cleaned_data["history"].read(history_reader.MAX_BYTES + 1)
    without_old_history = stored.home.with_changes(observed=())
    home, new_history = history_reader.read_history(content, without_old_history, form.cleaned_data["zone"])
    store.replace_history(stored, observed=home.observed, events=new_history.model_dump_json())
    return new_history
