from mimetypes import guess_type

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe

from recommender.errors import InputError
from surveys.codes import checked_codes
from surveys.exports import files
from surveys.exports.tables import Export
from surveys.models import Member, Mode, Role
from webapp.responses import as_download
from webapp.studies.access import member
from webapp.studies.forms import CodesForm
from webapp.studies.learning import make_data_set
from webapp.studies.views.watching import shown_mode


@require_safe
@member(Role.VIEWER)
def exports(request: HttpRequest, me: Member) -> HttpResponse:
    return render(request, "studies/exports.html", {"me": me, "study": me.study, "mode": shown_mode(request, me.study)})


@require_GET
@member(Role.VIEWER)
def export(request: HttpRequest, me: Member, name: str) -> StreamingHttpResponse:
    return streamed(me, name, request.GET.get("people"))


def streamed(me: Member, name: str, people: str | None) -> StreamingHttpResponse:
    if name not in files.FILES:
        raise Http404
    if name == files.PAYMENTS and not me.may_edit:
        raise PermissionDenied
    content = files.logged(Export(me.study, Mode.PILOT if people == "pilot" else Mode.REAL), name, me.user.username)
    kind = guess_type(name)[0] or "application/octet-stream"
    return as_download(StreamingHttpResponse(content, kind), name)


@require_POST
@member(Role.EDITOR)
def data_set(request: HttpRequest, me: Member) -> HttpResponse:
    try:
        return redirect(make_data_set(me.study, me.user))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("studies:exports", me.study.key)


@require_http_methods(["GET", "POST"])
@member(Role.EDITOR)
def codes(request: HttpRequest, me: Member) -> HttpResponse:
    form = CodesForm(request.POST, request.FILES) if request.method == "POST" else CodesForm()
    verdicts = checked_codes(me.study, "\n".join(form.cleaned_data.values())) if form.is_valid() else []
    return render(request, "studies/codes.html", {"me": me, "study": me.study, "form": form, "verdicts": verdicts})
