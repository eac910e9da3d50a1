"""The Export tab: download a study's files, make a data set of its answers, and check completion codes."""

from collections.abc import Iterable, Iterator
from mimetypes import guess_type
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from recommender.base.errors import InputError
from surveys.exports import files
from surveys.exports.tables import StudyExport
from surveys.models import Member, Mode, Role
from surveys.participation.completion_codes import check_code_list
from webapp.common.rate_limits import RUN_LIMIT
from webapp.common.responses import as_download, is_htmx
from webapp.common.spare_threads import SPARE_THREADS
from webapp.lab.models import DataSet
from webapp.studies import data_set_jobs, export_jobs
from webapp.studies.access import require_role
from webapp.studies.researchers.forms import CodesForm, DataSetForm
from webapp.studies.researchers.monitoring import choose_shown_mode


@require_safe
@require_role(Role.VIEWER)
def list_files(request: HttpRequest, me: Member) -> HttpResponse:
    mode = choose_shown_mode(request, me.study)
    prefix = files.PILOT_PREFIX if mode == Mode.PILOT else ""
    context = {
        "me": me,
        "study": me.study,
        "mode": mode,
        "prefix": prefix,
        "data_set_form": DataSetForm(None, me.study),
    }
    return render(request, "studies/exports.html", context)


@require_GET
@require_role(Role.VIEWER)
def request_file(request: HttpRequest, me: Member, name: str) -> HttpResponseBase:
    """Send the file at once if it can be streamed. Otherwise start its job, and go to the page that follows that."""
    try:
        name, export = resolve_file(me, name, request.GET.get("people"))
    except InputError as error:
        raise BadRequest(str(error)) from None
    if name not in export_jobs.WRITTEN_BY_A_WORKER:
        return send_file(me, export, name, files.FILES[name](export))

    RUN_LIMIT.spend(me.user_id)
    # The earlier file is out of date now, and a double click must not keep two workers busy.
    export_jobs.erase(me.export_jobs.filter(name=name, mode=export.mode))
    job = export_jobs.start(me, name, export.mode)
    return redirect("studies:export-job", me.study.key, files.file_name(export, name), job.pk)


@require_safe
@require_role(Role.VIEWER)
def show_job(request: HttpRequest, me: Member, name: str, job_id: UUID) -> HttpResponse:
    """Show the job's progress, and then its file. The name is in the address, to ask again once the job is erased."""
    unprefixed_name, export = resolve_file(me, name, people=None)
    if unprefixed_name not in export_jobs.WRITTEN_BY_A_WORKER:
        raise Http404
    job = export_jobs.find_job(me, job_id)
    if job and (job.name, job.mode) != (unprefixed_name, export.mode):
        raise Http404
    is_polling = is_htmx(request)
    if is_polling and not (job and job.is_active):
        return HttpResponseClientRefresh()
    context = {
        "me": me,
        "study": me.study,
        "tab": "exports",
        "name": name,
        "mode": export.mode,
        "job": job,
        "kept_minutes": export_jobs.KEPT_MINUTES,
    }
    return render(request, "studies/export_job.html", context)


@require_GET
@require_role(Role.VIEWER)
def download_job_file(request: HttpRequest, me: Member, name: str, job_id: UUID) -> HttpResponseBase:
    job = export_jobs.find_job(me, job_id)
    content = export_jobs.find_file(me, job_id)
    if job is None or content is None:
        return redirect("studies:export-job", me.study.key, name, job_id)
    return send_file(me, job.export, job.name, [content])


def resolve_file(me: Member, requested_name: str, people: str | None) -> tuple[str, StudyExport]:
    """Find which of `FILES` is asked for, and of which people, and check that the member may have it.

    A file of the pilot is asked for by its prefixed name, or with `people`.
    """
    if people and people not in (Mode.REAL, Mode.PILOT):
        raise InputError(_("people must be real or pilot."))
    has_pilot_prefix = requested_name.startswith(files.PILOT_PREFIX)
    if has_pilot_prefix and people == Mode.REAL:
        raise InputError(_("This is a file of the pilot, so people cannot be real."))
    name = requested_name.removeprefix(files.PILOT_PREFIX)
    if name not in files.FILES:
        raise Http404
    if name == files.PAYMENTS and not me.may_edit:
        raise PermissionDenied
    is_pilot = has_pilot_prefix or people == Mode.PILOT
    return name, StudyExport(me.study, Mode.PILOT if is_pilot else Mode.REAL)


def send_file(me: Member, export: StudyExport, name: str, content: Iterable[bytes]) -> StreamingHttpResponse:
    """Log the download, and reply with the file."""
    files.log_export(export, name, me.user.username)
    response = StreamingHttpResponse(_send_on_spare_thread(content), _guess_content_type(name))
    return as_download(response, files.file_name(export, name))


def _send_on_spare_thread(content: Iterable[bytes]) -> Iterator[bytes]:
    """Making a large file takes seconds, and so may sending it. It is sent even if no spare thread is left."""
    with SPARE_THREADS.borrow():
        yield from content


def _guess_content_type(name: str) -> str:
    if name.endswith(".csv"):
        return "text/csv; charset=utf-8"
    content_type, _encoding = guess_type(name)
    return content_type or "application/octet-stream"


@require_POST
@require_role(Role.EDITOR)
def create_data_set(request: HttpRequest, me: Member) -> HttpResponse:
    form = DataSetForm(request.POST, me.study)
    if not form.is_valid():
        messages.error(request, _("Choose which ratings count as allow."))
        return redirect("studies:exports", me.study.key)
    RUN_LIMIT.spend(me.user_id)
    job = data_set_jobs.start(me, form.threshold)
    return redirect("studies:data-set-job", me.study.key, job.pk)


@require_safe
@require_role(Role.EDITOR)
def show_data_set_job(request: HttpRequest, me: Member, job_id: UUID) -> HttpResponse:
    """Show the job's progress, and then go to its data set or say why there is none."""
    job = me.data_set_jobs.filter(pk=job_id).first()
    if is_htmx(request) and not (job and job.is_active):
        return HttpResponseClientRefresh()
    if job and job.data_set_id:
        return redirect(DataSet(pk=job.data_set_id))
    if job is None or job.is_ready:
        # The job has expired, or its data set was deleted. The lab lists what there is.
        return redirect("lab:home")
    return render(request, "studies/data_set_job.html", {"me": me, "study": me.study, "tab": "exports", "job": job})


@require_http_methods(["GET", "POST"])
@require_role(Role.EDITOR)
def check_codes(request: HttpRequest, me: Member) -> HttpResponse:
    form = CodesForm(request.POST, request.FILES) if request.method == "POST" else CodesForm()
    verdicts = []
    if form.is_valid():
        pasted_and_uploaded = "\n".join(form.cleaned_data.values())
        verdicts = check_code_list(me.study, pasted_and_uploaded)
    return render(request, "studies/codes.html", {"me": me, "study": me.study, "form": form, "verdicts": verdicts})
