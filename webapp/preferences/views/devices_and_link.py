"""The devices and programs that can reach a visitor's settings in one domain."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from recommender.base.errors import InputError
from webapp.common.one_time_secrets import redirect_with_secret, render_with_secret
from webapp.common.tokens import hash_token
from webapp.preferences import devices
from webapp.preferences.access import preferences_cookie, with_preferences
from webapp.preferences.forms import DeviceForm
from webapp.preferences.models import StoredPreferences
from webapp.preferences.views.rendering import render_settings_page


@require_http_methods(["GET", "POST"])
@with_preferences
def access(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """List the connected devices, or connect one and show its token once."""
    form = DeviceForm(request.POST or None)
    if form.is_valid():
        try:
            _device, token = devices.connect(stored, form.cleaned_data["name"])
        except InputError as error:
            form.add_error("name", str(error))
        else:
            return redirect_with_secret(request, request.path, token)

    own_link = _build_own_link(request, stored)

    def render_page(new_token: str) -> HttpResponse:
        return render_settings_page(request, stored, "access", form=form, token=new_token, own_link=own_link)

    return render_with_secret(request, render_page)


def _build_own_link(request: HttpRequest, stored: StoredPreferences) -> str:
    """Return the link that opens only these settings, or an empty string if this browser lacks their token."""
    token = preferences_cookie(stored.domain.key).read_token(request)
    if hash_token(token) != stored.owner_hash:
        return ""
    return request.build_absolute_uri(reverse("visitors:private-link", args=[token]))


@require_POST
@with_preferences
def revoke(request: HttpRequest, stored: StoredPreferences, device: int) -> HttpResponse:
    deleted_count, _by_model = stored.devices.filter(pk=device).delete()
    if deleted_count:
        messages.info(request, _("The device’s token no longer works."))
    return redirect("preferences:access", stored.domain.key)
