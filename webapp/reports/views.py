"""The report's page, for a study and for a data set. It starts the computation, shows progress and offers downloads."""

from pathlib import Path
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from recommender.domain.layouts import Layout
from recommender.statistics.findings import Findings, Request
from recommender.statistics.writing.paper_tables import build_paper_tables
from recommender.statistics.writing.r_script import DATA_FILE, write_script_data
from recommender.statistics.writing.table_formats import write_csv, write_html, write_latex
from surveys.models import USABLE, Member, Mode, Role, Study
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.rate_limits import RUN_LIMIT
from webapp.common.responses import as_download, is_htmx
from webapp.jobs import queueing
from webapp.lab.models import DataSet
from webapp.reports.forms import LayoutForm, RequestForm
from webapp.reports.presentation import prepare_findings, render_report_file
from webapp.reports.report_input import read_report_input
from webapp.studies.access import require_role

MIN_PARTICIPANTS = 2
CONTENT_TYPES = {".csv": "text/csv", ".doc": "application/msword"}


@require_http_methods(["GET", "POST"])
@require_role(Role.VIEWER)
def study_report(request: HttpRequest, membership: Member) -> HttpResponse:
    study = membership.study
    context: dict[str, Any] = {"me": membership, "study": study}
    if not study.current or not _has_something_to_report(study):
        if is_htmx(request):
            return HttpResponseClientRefresh()
        context["report"] = study.reports.first()
        return render(request, "reports/too_early.html", context)

    context["frame"] = "studies/frame.html"
    context["domain"] = study.current.definition.domain
    return _serve_report(request, study, context)


@require_http_methods(["GET", "POST"])
@require_sign_in
def data_set_report(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Serve a data set's report, whose page also has the form for choosing a layout."""
    data_set = get_object_or_404(user.data_sets.defer("content"), pk=pk)
    domain = data_set.domain.domain
    posted_layout = request.POST if "sections" in request.POST else None
    layout_form = LayoutForm(posted_layout, domain, _find_initial_sections(data_set))
    if layout_form.is_valid():
        layout = layout_form.cleaned_data["sections"]
        user.data_sets.filter(pk=pk).update(layout=layout.model_dump_json())
        message = _("From the next run on, profiles are measured in this layout too, and you can publish in it.")
        messages.info(request, message)
        return redirect(data_set)

    # A study's answers are only for its team, and its log says who took them.
    offers_data = data_set.study is None or data_set.study.members.filter(user=user).exists()
    if request.GET.get("as") == "data" and offers_data:
        if data_set.study:
            data_set.study.log.create(who=user.username, what=f"Exported {DATA_FILE} of a data set")
        return _as_text_file(write_script_data(read_report_input(data_set)), DATA_FILE)

    context = {
        "offers_data": offers_data,
        "frame": "reports/of_data.html",
        "data_set": data_set,
        "domain": domain,
        "layout_form": None if domain.checklist else layout_form,
    }
    return _serve_report(request, data_set, context)


def _has_something_to_report(study: Study) -> bool:
    usable_count = study.participations.filter(USABLE, mode=Mode.REAL).count()
    return usable_count >= MIN_PARTICIPANTS or study.reports.exclude(outcome="").exists()


def _find_initial_sections(data_set: DataSet) -> list[list[str]]:
    """Return the factors of each section of the chosen layout, or else of the one that the report proposes."""
    if data_set.layout:
        chosen = Layout.model_validate_json(data_set.layout)
        return [list(section.factors) for section in chosen.sections]
    report = data_set.reports.first()
    if report and report.findings and report.findings.effects:
        return report.findings.effects.layout
    return []


def _serve_report(request: HttpRequest, subject: Study | DataSet, context: dict[str, Any]) -> HttpResponse:
    """Start a report if the form asks for one. Otherwise show the latest, as a page or as a download."""
    report = subject.reports.first()
    posted_request = request.POST if "compute" in request.POST else None
    form = RequestForm(posted_request, subject, earlier=report.stated_request if report else None)
    if form.is_valid():
        RUN_LIMIT.spend(request.user.pk)
        _start_report(subject, form.build_request())
        return redirect(request.path)

    is_computing = report is not None and report.is_active
    if is_htmx(request) and not is_computing:
        return HttpResponseClientRefresh()

    findings = report.findings if report else None
    context = context | {"subject": subject, "report": report, "findings": findings, "form": form}
    if findings is None:
        return render(request, "reports/page.html", context)

    if download := _write_download(findings, request.GET.get("as")):
        return download
    context |= prepare_findings(findings, request.GET)
    if request.GET.get("as") == "file":
        return as_download(HttpResponse(render_report_file(context)), "report.html")
    return render(request, "reports/page.html", context)


def _write_download(findings: Findings, kind: str | None) -> HttpResponse | None:
    """Answer a request for a script or for the tables, or return None if it asks for neither."""
    match kind:
        case "script":
            return _as_text_file(findings.questionnaire.script, "model.R")
        case "mixed-model" if findings.effects:
            return _as_text_file(findings.effects.script, "mixed-model.R")
        case "word":
            return _as_text_file(write_html(build_paper_tables(findings), findings.methods), "tables.doc")
        case "latex":
            return _as_text_file(write_latex(build_paper_tables(findings)), "tables.tex")
        case "csv":
            return _as_text_file(write_csv(build_paper_tables(findings)), "tables.csv")
    return None


def _as_text_file(text: str, name: str) -> HttpResponse:
    content_type = CONTENT_TYPES.get(Path(name).suffix, "text/plain")
    return as_download(HttpResponse(text, content_type=f"{content_type}; charset=utf-8"), name)


@transaction.atomic
def _start_report(subject: Study | DataSet, stated: Request) -> None:
    """Replace the subject's report by a queued one, unless the subject has just been deleted."""
    # A withdrawal holds this lock too, so it either precedes the report or finds it.
    subject_row = type(subject)._default_manager.filter(pk=str(subject.pk))
    locked_ids = list(subject_row.select_for_update(no_key=True).values_list("pk"))
    if not locked_ids:
        return
    subject.reports.all().delete()
    report = subject.reports.create(request=stated.model_dump_json())
    queueing.send([report])
