"""The visitors' settings screens as a step of a study.

The settings live in the participation until the step is answered. A change that does not fit, such as one from a page
that the person has left, changes nothing and leads back to a page that does.
"""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from recommender.base.errors import InputError
from recommender.domain.descriptions import describe_rules
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.layers import build_layer
from recommender.preferences.preferences import Preferences
from recommender.preferences.profile_cards import build_profile_cards
from recommender.preferences.saved import Saved
from surveys.models import Participation, Status
from surveys.participation import settings_task
from surveys.participation.step_form import StepForm
from webapp.common.form_values import read_whole_number
from webapp.common.responses import redirect_whole_page
from webapp.common.tokens import hash_token
from webapp.preferences.actions import read_action
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import ChooseProfile
from webapp.preferences.actions.edits import SetSwitch
from webapp.preferences.actions.history import Undo
from webapp.preferences.store import PlannedChange
from webapp.preferences.templatetags.switches import build_switch_id
from webapp.studies.access import require_private_link
from webapp.studies.participants.step_page import render_step_page

TAP_ID_LENGTH = 16
# These keep the notice after a change short.
MAX_LABEL_CHARACTERS = 140
MAX_LEVELS_NAMED = 3
# These fields of an action say how it was sent, not what the person chose.
UNLOGGED_FIELDS = {"confirm", "revision", "profile_set"}


def render_settings_step(request: HttpRequest, person: Participation, token: str, form: StepForm) -> HttpResponse:
    """Render the first layer of the person's settings, or the profiles' cards if they have yet to pick one."""
    preferences = settings_task.read_current_preferences(person)
    if preferences is None:
        domain = person.definition.required_domain
        layout = domain.layout(settings_task.find_layout_key(person))
        profiles = settings_task.find_profile_set(person).profiles
        return render_step_page(request, person, token, "profiles", cards=build_profile_cards(domain, layout, profiles))

    layers = []
    for section in preferences.layout.sections:
        # A section with a gate is shown under another section's switches.
        if not preferences.layout.parent_of(section):
            layers.append(build_layer(preferences, section, {}))
    return render_step_page(
        request, person, token, "settings", form.piping, preferences=preferences, layers=layers, form=form
    )


@require_safe
@require_private_link
def show_inner_layer(request: HttpRequest, person: Participation, token: str, section: str) -> HttpResponse:
    """Show a deeper layer of a section. The query lists the levels that lead there."""
    preferences = _find_preferences(person)
    if preferences is None:
        return redirect("studies:take", token)
    try:
        layout_section = preferences.layout.section(section)
        chosen_levels = dict(zip(layout_section.factors, request.GET.getlist("at"), strict=False))
        shown_layer = build_layer(preferences, layout_section, chosen_levels)
        return render_step_page(request, person, token, "layer", preferences=preferences, layer=shown_layer)
    except InputError:
        return redirect("studies:take", token)


@require_safe
@require_private_link
def review_change(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    """Show what a change with a warning would allow, and ask the person to confirm it."""
    try:
        action = read_action(request.GET.get("action", ""))
        plan = _plan_change(person, action)
    except InputError:
        return redirect("studies:take", token)
    back = _restrict_to_own_pages(request.GET.get("back", ""), token)
    confirmed_action = action.with_changes(confirm=True).model_dump_json()
    return render_step_page(request, person, token, "review", plan=plan, back=back, confirmed=confirmed_action)


@require_POST
@require_private_link
def apply_change(request: HttpRequest, person: Participation, token: str) -> HttpResponse:
    """Flip a switch, pick a profile or undo the last change.

    The change is worked out with no lock held, and stored only if the settings are still the same. If another request
    got in first, it is worked out again from what that one left, unless that one was a copy of this.
    """
    back = _restrict_to_own_pages(request.POST.get("back", ""), token)
    position = read_whole_number(request.POST, "position")
    tap_id = _identify_tap(request)
    try:
        action = read_action(request.POST.get("action", ""))
        while not settings_task.was_sent(person, tap_id):
            has_left_the_step = person.status != Status.STARTED or person.position != position
            if has_left_the_step:
                return redirect_whole_page(request, reverse("studies:take", args=[token]))
            plan = _plan_change(person, action)
            if _needs_review(action, plan):
                return redirect_whole_page(request, _build_review_url(token, action, back))
            if _record_change(person, action, plan, tap_id):
                break
    except InputError:
        return redirect(back)

    # After a double tap the browser shows only the second reply, so a repeat gets the notice too.
    if message := person.pending["notice"]:
        messages.success(request, message)
    if isinstance(action, SetSwitch):
        return redirect(f"{back}#{build_switch_id(action.section, action.levels)}")
    return redirect(back)


def _identify_tap(request: HttpRequest) -> str:
    """Make an id that is the same for each post of one button on one showing of a page.

    It is empty if the form does not say which showing it is from.
    """
    showing = request.POST.get("showing")
    if not showing:
        return ""
    return hash_token(showing + request.POST.get("action", ""))[:TAP_ID_LENGTH]


def _is_on_settings_step(person: Participation) -> bool:
    return person.status == Status.STARTED and person.step.page.kind == "settings"


def _find_preferences(person: Participation) -> Preferences | None:
    """Find the settings that the person is editing. There are none on another step, or before a profile is picked."""
    return settings_task.read_current_preferences(person) if _is_on_settings_step(person) else None


def _plan_change(person: Participation, action: Action) -> PlannedChange:
    """Work out what an action would do, without storing it. Raises InputError if the page offers no such action."""
    before = _find_preferences(person)
    if before is None:
        if isinstance(action, ChooseProfile) and _is_on_settings_step(person):
            chosen = settings_task.begin_from_profile(person, str(action.profile))
            # A profile is where the person starts, so picking it opens and closes nothing.
            return _build_plan("", before=chosen, after=chosen)
    elif isinstance(action, SetSwitch):
        # A study measures the dissertation's screens, in which a switch sets itself and nothing else.
        after = before.with_switch(action.section, action.levels, action.on)
        return _build_plan(action.write_label(after), before, after)
    elif isinstance(action, Undo) and person.pending.get("before"):
        restored = Preferences(before.domain, Saved.read(person.pending["before"]))
        return _build_plan(_("Undone"), before, restored)
    raise InputError(_("That change does not fit this page."))


def _build_plan(label: str, before: Preferences, after: Preferences) -> PlannedChange:
    effect = ChangeEffect(after.domain, before.allowed, after.allowed)
    return PlannedChange(label, after, effect)


def _needs_review(action: Action, plan: PlannedChange) -> bool:
    return isinstance(action, SetSwitch) and bool(plan.effect.warnings) and not action.confirm


def _build_review_url(token: str, action: Action, back: str) -> str:
    path = reverse("studies:review", args=[token])
    query = urlencode({"action": action.model_dump_json(), "back": back})
    return f"{path}?{query}"


def _record_change(person: Participation, action: Action, plan: PlannedChange, tap_id: str) -> bool:
    """Store a planned change. Returns False if another request got in first, and `person` then holds what that left."""
    logged_action = action.model_dump(exclude=UNLOGGED_FIELDS)
    message = "" if isinstance(action, ChooseProfile) else _build_change_notice(plan)
    recorded_change = settings_task.RecordedChange(logged_action, plan.after, message, tap_id)
    return settings_task.record_change(person, recorded_change)


def _restrict_to_own_pages(url: str, token: str) -> str:
    """Keep an address to go back to only if it lies under the person's private link. Otherwise give that link."""
    private_link = reverse("studies:take", args=[token])
    is_own_page = url.startswith(private_link) and url.isprintable()
    return url if is_own_page else private_link


def _build_change_notice(plan: PlannedChange) -> str:
    """Return the message that says what was done, and what is allowed now that was not before."""
    effect = plan.effect
    done = Truncator(plan.label).chars(MAX_LABEL_CHARACTERS) + "."
    opened_cases = describe_rules(effect.domain, effect.opened, most_levels=MAX_LEVELS_NAMED, in_sentence=True)
    if opened_cases:
        named_cases = [opened_cases[0]]
        if len(opened_cases) > 1:
            named_cases.append(_("and more, listed under “Changes”"))
        now_allowed = _("Now allowed: %(cases)s.") % {"cases": ", ".join(named_cases)}
        return f"{done} {now_allowed}"
    if effect.closed:
        return done
    no_effect = _("This does not change what is allowed.")
    return f"{done} {no_effect}"
