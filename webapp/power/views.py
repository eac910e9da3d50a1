"""A study's page of power. It starts the simulation, shows its progress, and then the curve."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from recommender.base.errors import InputError
from recommender.evaluation.power_chart import draw_power
from recommender.statistics.power_findings import Assumptions
from surveys import authoring
from surveys.models import Member, Role, Study
from webapp.common.rate_limits import RUN_LIMIT
from webapp.common.responses import as_download, is_htmx
from webapp.jobs import queueing
from webapp.jobs.models import UNFINISHED, JobStatus
from webapp.power.forms import PowerForm
from webapp.studies.access import require_role


@require_http_methods(["GET", "POST"])
@require_role(Role.VIEWER)
def study_power(request: HttpRequest, membership: Member) -> HttpResponse:
    study = membership.study
    if "cancel" in request.POST:
        study.power_analyses.filter(status__in=UNFINISHED).update(status=JobStatus.CANCELLED)
        return redirect(request.path)
    analysis = study.power_analyses.first()
    if is_htmx(request) and not (analysis and analysis.is_active):
        return HttpResponseClientRefresh()

    context: dict[str, Any] = {"me": membership, "study": study, "analysis": analysis}
    try:
        posted = request.POST if "simulate" in request.POST else None
        form = PowerForm(posted, authoring.read_drafted_definition(study), analysis.assumptions if analysis else None)
    except InputError as error:
        context["obstacle"] = str(error)
    else:
        if form.is_valid():
            RUN_LIMIT.spend(request.user.pk)
            _start_analysis(study, form.assumptions)
            return redirect(request.path)
        context["form"] = form

    if analysis and analysis.curve:
        chart = draw_power(analysis.curve)
        if request.GET.get("as") == "svg":
            return as_download(HttpResponse(chart, content_type="image/svg+xml"), "power.svg")
        # Vega escapes the text that it draws.
        context |= {"curve": analysis.curve, "chart": mark_safe(chart)}
    return render(request, "power/page.html", context)


@transaction.atomic
def _start_analysis(study: Study, assumed: Assumptions) -> None:
    """Replace the study's analysis by a queued one, unless the study has just been deleted."""
    # Without the lock, two researchers at once would leave two analyses.
    if not Study.objects.filter(pk=study.pk).select_for_update(no_key=True).values_list("pk"):
        return
    study.power_analyses.all().delete()
    analysis = study.power_analyses.create(draft=study.draft, request=assumed.model_dump_json())
    queueing.send([analysis])
