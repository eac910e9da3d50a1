"""Edit a study's draft, one part on a page.

Several people can edit at once, and nobody holds a lock. The draft has a revision number, which each form carries, and
a save goes through only while the number is still the same. These rules follow from that:

- A form from an earlier revision is never saved. It comes back merged with the present draft, to be sent again.
- Nothing that was typed is lost. If the form's part is gone, the page hands the texts back for copying.
- A save that changes nothing keeps the revision, so looking through the draft puts no colleague's form out of date.
"""

import json
from copy import deepcopy

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from surveys import authoring
from surveys.definitions.studies import FORMAT
from surveys.models import Member, Role
from webapp.common.form_values import read_whole_number
from webapp.studies.access import require_role
from webapp.studies.researchers.draft_parts import Part, find_by_path, find_by_trail, find_labels, list_usable_names
from webapp.studies.researchers.draft_problems import find_draft_problem
from webapp.studies.researchers.edit_conflicts import Conflict, LabelledText, find_edited_part
from webapp.studies.researchers.live_preview import render_preview
from webapp.studies.researchers.part_forms import ADDING_PREFIX, FormSnapshot, PartForm

# Each of these saves the form first, and then acts on an inner part.
LIST_BUTTONS = ("add", "up", "remove", "open")
# The page sends this with its form while someone types.
PREVIEW_FIELD = "previewing"


@require_http_methods(["GET", "POST"])
@require_role(Role.EDITOR)
def edit_part(request: HttpRequest, me: Member, path: str = "") -> HttpResponse:
    try:
        if PREVIEW_FIELD in request.POST:
            return _preview_form(request, me, path)
        if request.method == "POST":
            return _receive_form(request, me, path)
        part = find_by_path(json.loads(me.study.draft), path)
        return _render_editor(request, me, PartForm(None, part, me.study.revision))
    except LookupError:
        # The address or a button names a part that the draft does not have.
        raise Http404 from None


def _preview_form(request: HttpRequest, me: Member, path: str) -> HttpResponse:
    """Render the preview of a form as it is typed so far."""
    draft = json.loads(me.study.draft)
    snapshot = FormSnapshot.from_post(request.POST)
    part = find_by_trail(draft, snapshot.trail) if snapshot else find_by_path(draft, path)
    if part is None:
        raise LookupError
    form = PartForm(request.POST, part, me.study.revision)
    problem: object
    if form.is_valid():
        form.write_to_draft()
        authoring.tidy_draft(draft)
        problem = find_draft_problem(me.study, draft | {"version": FORMAT})
    else:
        problem = next(f"{field.label}: {field.errors[0]}" for field in form if field.errors)
    context = {"typed_problem": problem, "preview": render_preview(me.study, part)}
    return render(request, "studies/parts/preview.html", context)


def _receive_form(request: HttpRequest, me: Member, path: str) -> HttpResponse:
    draft = json.loads(me.study.draft)
    is_current = read_whole_number(request.POST, "revision") == me.study.revision
    snapshot = FormSnapshot.from_post(request.POST)
    if snapshot is None:
        # Only the address names the part, and a position in it holds for one revision alone.
        if not is_current:
            return _hand_back_texts(request, me, path)
        return _save_form(request, me, find_by_path(draft, path))

    part = find_edited_part(draft, snapshot, request.POST)
    if part is None:
        return _hand_back_texts(request, me, path)
    if is_current:
        return _save_form(request, me, part)
    return _resolve_conflict(request, me, Conflict(request.POST, snapshot, part))


def _resolve_conflict(request: HttpRequest, me: Member, conflict: Conflict) -> HttpResponse:
    # A button names a position in a list, where something else may stand by now.
    has_list_button = any(button in request.POST for button in LIST_BUTTONS)
    if not conflict.unsaved_edits and not conflict.additions and not has_list_button:
        # The draft holds all that the form asks for, as after a double click on Save.
        return _redirect_after_saving(request, me, conflict.part)

    form = conflict.build_merged_form(me.study.revision)
    explanation = _(
        "The study was changed in the meantime, so this was not saved. "
        "The page now shows those changes together with yours. Check it, and save again."
    )
    form.add_error(None, explanation)
    return _render_editor(request, me, form, conflict=conflict)


def _save_form(request: HttpRequest, me: Member, part: Part) -> HttpResponse:
    study = me.study
    form = PartForm(request.POST, part, study.revision)
    if not form.is_valid():
        return _render_editor(request, me, form)

    draft_before = deepcopy(part.draft)
    form.write_to_draft()
    next_part = _apply_list_button(part, request.POST)
    # This is decided before a part is opened, since finding one can add empty parts to the draft.
    is_changed = part.draft != draft_before
    if "open" in request.POST:
        next_part = find_by_path(part.draft, request.POST["open"])

    if is_changed:
        try:
            authoring.save_draft(study, part.draft, study.revision)
        except authoring.DraftChanged:
            # A colleague saved while this request ran. The form is now out of date, so it does not get here again.
            study.refresh_from_db()
            return _receive_form(request, me, part.address)
    return _redirect_after_saving(request, me, next_part)


def _apply_list_button(part: Part, posted: QueryDict) -> Part:
    """Add, move or remove an inner part, if such a button was pressed. Returns the part to show next."""
    list_name = posted.get("add")
    # If lines were typed for the list, the form has added those already.
    if list_name and not posted.get(ADDING_PREFIX + list_name, "").strip():
        return part.add_member(list_name)
    if path_to_move := posted.get("up"):
        find_by_path(part.draft, path_to_move).move_up()
    if path_to_remove := posted.get("remove"):
        find_by_path(part.draft, path_to_remove).remove()
    return part


def _redirect_after_saving(request: HttpRequest, me: Member, next_part: Part) -> HttpResponse:
    messages.info(request, _("Saved in the draft."))
    editor_url = reverse("studies:edit", args=[me.study.key])
    return redirect(editor_url + next_part.address)


def _render_editor(request: HttpRequest, me: Member, form: PartForm, conflict: Conflict | None = None) -> HttpResponse:
    context = {
        "me": me,
        "study": me.study,
        "tab": "edit",
        "part": form.part,
        "form": form,
        "conflict": conflict,
        "problem": find_draft_problem(me.study),
        "preview": render_preview(me.study, form.part),
        "names": list_usable_names(form.part.draft),
    }
    return render(request, "studies/edit.html", context)


def _hand_back_texts(request: HttpRequest, me: Member, path: str) -> HttpResponse:
    """Show what a form held whose part cannot be found any more."""
    typed_texts = []
    for name, label in find_labels(path).items():
        if text := request.POST.get(name):
            typed_texts.append(LabelledText(label, text))
        if lines := request.POST.get(ADDING_PREFIX + name):
            typed_texts.append(LabelledText(label, lines))
    context = {"me": me, "study": me.study, "typed": typed_texts}
    return render(request, "studies/gone.html", context, status=409)
