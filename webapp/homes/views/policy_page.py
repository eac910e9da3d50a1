"""What a home's automations are held to: built-in policies that can be switched off, and the person's own."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from smarthome.home.document import Home
from smarthome.home.policies import MAX_OWN_POLICIES, Policy, load_built_in_policies
from webapp.homes import store
from webapp.homes.access import render_home_page, with_home
from webapp.homes.forms.policies import PolicyForm
from webapp.homes.models import StoredHome


@require_http_methods(["GET", "POST"])
@with_home
def edit_policies(request: HttpRequest, stored: StoredHome) -> HttpResponse:
    """List the policies. A POST adds one by the form, or comes from a button named `on`, `off` or `remove`."""
    is_adding = "device" in request.POST
    form = PolicyForm(request.POST if is_adding else None)
    if form.is_valid() and len(stored.home.own_policies) >= MAX_OWN_POLICIES:
        form.add_error(None, _("You can have up to %(count)d policies of your own.") % {"count": MAX_OWN_POLICIES})

    if request.method == "POST" and not form.errors:
        added = form.build_policy() if is_adding else None
        store.change(stored, lambda home: _edit_policies(home, added, request.POST))
        # The page opens again where the person was.
        anchor = request.POST.get("on") or request.POST.get("off") or "own"
        return redirect(f"{request.path}#{slugify(anchor)}")

    return render_home_page(
        request, stored, "policies", form=form, home=stored.home, policies=_list_built_in(stored.home)
    )


def _edit_policies(home: Home, added: Policy | None, posted: QueryDict) -> Home:
    own_by_key = {policy.key: policy for policy in home.own_policies}
    if added:
        own_by_key[added.key] = added
    own_by_key.pop(posted.get("remove", ""), None)
    # Another tab may have reached the limit since the form was checked.
    own_policies = list(own_by_key.values())[:MAX_OWN_POLICIES]

    off_keys = {*home.switched_off, posted.get("off")}
    off_keys.discard(posted.get("on"))
    # Going through the built-in policies drops a key that is none of theirs.
    switched_off = [policy.key for policy in load_built_in_policies().policies if policy.key in off_keys]
    return home.with_changes(own_policies=own_policies, switched_off=switched_off)


def _list_built_in(home: Home) -> list[tuple[Policy, bool]]:
    """Pair each built-in policy with whether the home has a device that it is about."""
    kinds = {device.kind for device in home.devices.values()}
    rows = []
    for policy in load_built_in_policies().policies:
        applies = not kinds.isdisjoint(policy.kinds)
        rows.append((policy, applies))
    return rows
