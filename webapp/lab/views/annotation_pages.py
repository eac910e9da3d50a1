"""The pages on which a researcher words their domain, and shapes its questions and its map."""

import yaml
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from recommender.base.errors import InputError
from recommender.domain.domains import Domain
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.responses import as_download
from webapp.lab import annotating
from webapp.lab.domain_preview import build_preview
from webapp.lab.forms.annotation_form import AnnotationForm
from webapp.lab.forms.copy_form import CopyForm
from webapp.lab.forms.everyday_form import EverydayForm, remove_combination
from webapp.lab.forms.label_forms import DomainForm, FactorForm
from webapp.lab.forms.map_form import MapForm
from webapp.lab.forms.order_form import OrderForm
from webapp.lab.forms.question_form import QuestionForm
from webapp.lab.forms.sensitive_form import SensitiveForm
from webapp.preferences.models import StoredDomain


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_labels(request: HttpRequest, user: User, key: str, position: int | None = None) -> HttpResponse:
    """Edit the words of the factor at this position, or without one, those of the domain itself."""
    stored = get_object_or_404(user.domains, key=key)
    form: AnnotationForm
    if position is None:
        form = DomainForm(_get_posted(request), stored.domain)
    elif position < len(stored.domain.factors):
        form = FactorForm(_get_posted(request), stored.domain, position, request.GET.get("page"))
    else:
        raise Http404
    return _serve(request, stored, form, "lab/labels.html")


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_order(request: HttpRequest, user: User, key: str) -> HttpResponse:
    """Choose the factor that says how far data goes. A checklist has only groups and items, so it has none."""
    stored = get_object_or_404(user.domains, key=key)
    if stored.domain.checklist:
        raise Http404
    return _serve(request, stored, OrderForm(_get_posted(request), stored.domain), "lab/order.html")


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_sensitive(request: HttpRequest, user: User, key: str) -> HttpResponse:
    stored = get_object_or_404(user.domains, key=key)
    return _serve(request, stored, SensitiveForm(_get_posted(request), stored.domain), "lab/sensitive.html")


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_everyday(request: HttpRequest, user: User, key: str) -> HttpResponse:
    """List the combinations that make everyday sense. A POST adds, changes or removes one, and leads back here."""
    stored = get_object_or_404(user.domains, key=key)
    own_address = reverse("lab:everyday", args=[key])
    if "remove" in request.POST:
        return _save(request, stored, remove_combination(stored.domain, request.POST["remove"]), own_address)
    form = EverydayForm(_get_posted(request), stored.domain, request.GET.get("change", ""))
    return _serve(request, stored, form, "lab/everyday.html", own_address)


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_question(request: HttpRequest, user: User, key: str) -> HttpResponse:
    stored = get_object_or_404(user.domains, key=key)
    return _serve(request, stored, QuestionForm(_get_posted(request), stored.domain), "lab/question.html")


@require_http_methods(["GET", "POST"])
@require_sign_in
def edit_map(request: HttpRequest, user: User, key: str) -> HttpResponse:
    stored = get_object_or_404(user.domains, key=key)
    if "automatic" in request.POST:
        return _save(request, stored, stored.domain.with_changes(map=None), request.path)
    return _serve(request, stored, MapForm(_get_posted(request), stored.domain), "lab/map.html")


@require_http_methods(["GET", "POST"])
@require_sign_in
def copy_from_another(request: HttpRequest, user: User, key: str) -> HttpResponse:
    """Take the annotations of a file, of a built-in domain, or of another of the researcher's own."""
    stored = get_object_or_404(user.domains, key=key)
    sources = StoredDomain.objects.filter(Q(owner=user) | Q(owner=None))
    form = CopyForm(_get_posted(request), stored.domain, request.FILES or None, sources)
    return _serve(request, stored, form, "lab/copy.html")


@require_safe
@require_sign_in
def download_domain(request: HttpRequest, user: User, key: str) -> HttpResponse:
    stored = get_object_or_404(user.domains, key=key)
    fields = stored.domain.model_dump(mode="json", exclude_defaults=True)
    text = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None)
    return as_download(HttpResponse(text, content_type="application/yaml"), "domain.yaml")


def _get_posted(request: HttpRequest) -> QueryDict | None:
    """Return what was posted. With no box ticked that can be empty, and must still bind the form."""
    return request.POST if request.method == "POST" else None


def _serve(
    request: HttpRequest, stored: StoredDomain, form: AnnotationForm, template: str, next_address: str = ""
) -> HttpResponse:
    """Show a form beside a preview. A valid POST is saved, unless it only asks for the preview."""
    level_order = annotating.digest_level_order(stored.domain)
    if request.POST.get("level-order", level_order) != level_order:
        messages.error(request, _("Nothing was saved, since levels were put in another order meanwhile. Try again."))
        return redirect(request.get_full_path())
    if form.is_valid() and "preview" not in request.POST:
        return _save(request, stored, form.edited_domain, next_address or reverse("lab:domain", args=[stored.key]))
    context = {
        "domain": stored.domain,
        "form": form,
        "level_order": level_order,
        "preview": build_preview(form.edited_domain),
    }
    return render(request, template, context)


def _save(request: HttpRequest, stored: StoredDomain, domain: Domain, next_address: str) -> HttpResponse:
    try:
        annotating.save_annotations(stored, domain)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(request.get_full_path())
    messages.info(request, _("Saved. What people’s saved settings allow is unchanged."))
    return redirect(next_address)
