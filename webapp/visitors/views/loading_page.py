"""Load a file that was downloaded from Privet, after showing what it would change."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from recommender.base.errors import InputError
from webapp.common.rate_limits import LOAD_LIMIT, find_address_group
from webapp.visitors.export_files import LoadableParts, read_export
from webapp.visitors.exporting import MAX_BYTES
from webapp.visitors.loading import LoadPlan, plan_loading

# The page that asks carries the file, so nothing is stored before the person agrees. Its signature shows that it was
# within the limit before it was compressed.
CARRIED_FILE_SALT = "file to load"
# What the rest of that page's form needs of a request's size.
FORM_OVERHEAD_BYTES = 10_000


class LoadForm(forms.Form):
    """An uploaded export. Its cleaned `file` is the parts that can be loaded."""

    file = forms.FileField(label=gettext_lazy("File from Privet"), widget=forms.FileInput(attrs={"accept": ".json"}))

    def clean_file(self) -> LoadableParts:
        # One byte past the limit is enough for a file that is too large to be refused.
        content = self.cleaned_data["file"].read(MAX_BYTES + 1)
        try:
            return read_export(content)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None


@require_http_methods(["GET", "POST"])
def load(request: HttpRequest) -> HttpResponse:
    """Take a file and show what it would change. The POST from that page loads it."""
    if request.method == "GET":
        return render(request, "visitors/load.html", {"form": LoadForm()})
    LOAD_LIMIT.spend(find_address_group(request))
    if "carried" in request.POST:
        return _load_carried_file(request)
    form = LoadForm(files=request.FILES)
    if form.is_valid():
        parts = form.cleaned_data["file"]
        plan = plan_loading(request, parts)
        try:
            return _render_plan(request, plan, _pack(parts, plan))
        except InputError as error:
            form.add_error("file", str(error))
    return render(request, "visitors/load.html", {"form": form})


def _pack(parts: LoadableParts, plan: LoadPlan) -> str:
    """Return the file as a form's field, or raise InputError if there is no use in asking about it."""
    if not plan.loads:
        raise InputError(" ".join(plan.problems))
    carried = signing.dumps(parts.model_dump(), salt=CARRIED_FILE_SALT, compress=True)
    if len(carried) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - FORM_OVERHEAD_BYTES:
        raise InputError(_("This file holds more than Privet can load at once."))
    return carried


def _render_plan(request: HttpRequest, plan: LoadPlan, carried: str, is_outdated: bool = False) -> HttpResponse:
    context = {"plan": plan, "carried": carried, "is_outdated": is_outdated}
    return render(request, "visitors/load_review.html", context)


def _load_carried_file(request: HttpRequest) -> HttpResponse:
    carried = request.POST["carried"]
    try:
        parts = LoadableParts.read(signing.loads(carried, salt=CARRIED_FILE_SALT))
    except signing.BadSignature:
        messages.error(request, _("That did not arrive whole, so nothing was loaded. Please choose the file again."))
        return redirect("visitors:load")
    plan = plan_loading(request, parts)
    if plan.basis != request.POST.get("basis"):
        return _render_plan(request, plan, carried, is_outdated=True)
    try:
        for part in plan.changing_loads:
            part.carry_out(request)
    except InputError as error:
        messages.error(request, _("Not all of the file was loaded. %(cause)s") % {"cause": error})
    else:
        messages.info(request, _("Loaded and saved."))
    return redirect("visitors:data")
