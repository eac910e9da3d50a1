"""Who else works on a study."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from surveys.models import Member, Role
from webapp.accounts.notices import notify
from webapp.posted import number
from webapp.studies.access import member
from webapp.studies.forms import MemberForm


@require_http_methods(["GET", "POST"])
@member(Role.OWNER)
def team(request: HttpRequest, me: Member) -> HttpResponse:
    study, form = me.study, MemberForm(request.POST if "name" in request.POST else None)
    others = study.members.exclude(role=Role.OWNER)
    if "remove" in request.POST:
        others.filter(pk=number(request.POST, "remove")).delete()
        return redirect("studies:team", study.key)
    if form.is_valid() and (colleague := form.cleaned_data["name"]) != me.user:
        role = form.cleaned_data["role"]
        study.members.update_or_create(user=colleague, defaults={"role": role})
        text = _("%(name)s invited you to “%(study)s” as %(role)s.") % {
            "name": me.user.username,
            "study": study,
            "role": role,
        }
        notify([colleague], text, reverse("studies:study", args=[study.key]))
        return redirect("studies:team", study.key)
    return render(request, "studies/team.html", {"me": me, "study": study, "form": form, "others": others})
