"""The page on which a study's team uploads and deletes its images."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from recommender.base.errors import InputError
from surveys import images
from surveys.definitions.shown_texts import list_shown_images
from surveys.models import Member, Role, Study
from surveys.participation import enrolment
from webapp.studies.access import require_role
from webapp.studies.researchers.forms import ImageForm


@require_http_methods(["GET", "POST"])
@require_role(Role.EDITOR)
def manage_images(request: HttpRequest, me: Member) -> HttpResponse:
    study = me.study
    if name := request.POST.get("delete"):
        if not _delete_unless_shown(study, name):
            messages.error(request, _("The draft or a launched version shows this image, so it is kept."))
        return redirect("studies:images", study.key)

    form = ImageForm(request.POST, request.FILES) if request.method == "POST" else ImageForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            images.add_image(study, file.name, file.read(images.MAX_BYTES + 1), form.cleaned_data["description"])
        except InputError as error:
            form.add_error("file", str(error))
        else:
            return redirect("studies:images", study.key)
    context = {"me": me, "study": study, "form": form, "images": study.images.defer("content").reverse()}
    return render(request, "studies/images.html", context)


@transaction.atomic
def _delete_unless_shown(study: Study, name: str) -> bool:
    # Launching holds this lock too.
    study = enrolment.lock_study(study)
    # The draft need not be valid, so its text is searched.
    if f"({name}" in study.draft:
        return False
    if any(name in list_shown_images(version.definition) for version in study.versions.exclude(number=None)):
        return False
    study.images.filter(name=name).delete()
    return True
