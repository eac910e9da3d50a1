"""Create a study, replace its draft, preview it, launch it, and delete it."""

import json

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recommender.base.errors import InputError
from surveys import authoring
from surveys.definitions.studies import Definition
from surveys.models import Member, Role
from surveys.participation import enrolment
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.form_values import read_whole_number
from webapp.common.responses import as_download
from webapp.common.tokens import hash_token, new_token
from webapp.studies import data_deletion
from webapp.studies.access import require_role
from webapp.studies.researchers.draft_problems import find_draft_problem
from webapp.studies.researchers.forms import DefinitionForm

TEMPLATE_DESIGNS = {
    "blank": gettext_lazy("Blank, for a topic of your own"),
    "flows": gettext_lazy("Contextual integrity, rated in matrices"),
    "automations": gettext_lazy("Automations judged in context"),
    "routines": gettext_lazy("Fixed lists, rated as plausible or not"),
    "household": gettext_lazy("Decisions, under framings and defaults"),
    "public": gettext_lazy("Decisions about public spaces"),
    "fitness": gettext_lazy("A checklist of permissions"),
    "interface": gettext_lazy("An experiment on settings screens"),
}


@require_http_methods(["GET", "POST"])
@require_sign_in
def list_studies(request: HttpRequest, user: User) -> HttpResponse:
    """List the researcher's studies, and create one from a template or an uploaded file."""
    template_key = request.POST.get("template", "")
    if template_key in authoring.TEMPLATES:
        return _create_study(user, authoring.read_template(template_key))

    is_upload = request.method == "POST" and not template_key
    form = DefinitionForm(request.POST, request.FILES) if is_upload else DefinitionForm()
    if form.is_valid():
        return _create_study(user, form.cleaned_data["file"])

    context = {
        "form": form,
        "templates": [(key, authoring.read_template(key), TEMPLATE_DESIGNS[key]) for key in authoring.TEMPLATES],
        "memberships": user.memberships.select_related("study").order_by("-study__created"),
    }
    return render(request, "studies/home.html", context)


def _create_study(owner: User, definition: Definition) -> HttpResponse:
    with transaction.atomic():
        study = authoring.create(definition)
        study.members.create(user=owner, role=Role.OWNER)
    return redirect("studies:study", study.key)


@require_http_methods(["GET", "POST"])
@require_role(Role.EDITOR)
def replace_draft(request: HttpRequest, me: Member) -> HttpResponse:
    """Replace the whole draft with an uploaded file."""
    study = me.study
    form = DefinitionForm(request.POST, request.FILES) if request.method == "POST" else DefinitionForm()
    if form.is_valid():
        try:
            draft = authoring.as_draft(form.cleaned_data["file"])
            authoring.save_draft(study, draft, study.revision)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.info(request, _("Saved in the draft."))
            return redirect("studies:study", study.key)
    return render(request, "studies/replace.html", {"me": me, "study": study, "form": form})


@require_safe
@require_role(Role.VIEWER)
def download_draft(request: HttpRequest, me: Member) -> HttpResponse:
    """Send the draft as YAML, whether or not it is valid."""
    draft = json.loads(me.study.draft)
    response = HttpResponse(authoring.as_yaml(draft), content_type="application/yaml")
    return as_download(response, f"{me.study.key}.yaml")


@require_POST
@require_role(Role.VIEWER)
def preview_draft(request: HttpRequest, me: Member) -> HttpResponse:
    """Let the researcher go through the draft as a participant in the chosen condition."""
    cell_position = read_whole_number(request.POST, "cell")
    token = new_token()
    try:
        authoring.start_preview(me.study, cell_position, hash_token(token))
    except InputError as error:
        messages.error(request, str(find_draft_problem(me.study) or error))
        return redirect("studies:study", me.study.key)
    return redirect("studies:take", token)


@require_POST
@require_role(Role.EDITOR)
def set_state_or_launch(request: HttpRequest, me: Member) -> HttpResponse:
    """Set the study's state, or launch its draft if the form names no state.

    Asking for what is so already, as from a second tab, leaves no entry in the log.
    """
    try:
        if state := request.POST.get("state"):
            _set_state(me, state)
        else:
            _launch_draft(me)
    except InputError as error:
        messages.error(request, str(find_draft_problem(me.study) or error))
    return redirect("studies:study", me.study.key)


@transaction.atomic
def _set_state(me: Member, state: str) -> None:
    study_before = enrolment.lock_study(me.study)
    if state != study_before.state:
        authoring.change_state(me.study, state)
        me.study.log.create(who=me.user.username, what=f"Set the state to {state}")


@transaction.atomic
def _launch_draft(me: Member) -> None:
    study_before = enrolment.lock_study(me.study)
    version = authoring.launch(me.study)
    if version != study_before.current:
        me.study.log.create(who=me.user.username, what=f"Launched version {version.number}")


@require_http_methods(["GET", "POST"])
@require_role(Role.OWNER)
def delete_study(request: HttpRequest, me: Member) -> HttpResponse:
    if request.method == "GET":
        return render(request, "studies/delete.html", {"me": me, "study": me.study})
    data_deletion.delete_study(me.study)
    messages.info(request, _("The study, its answers and its data sets are deleted."))
    return redirect("studies:home")
