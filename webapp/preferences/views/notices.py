"""Tell a person what their change did, and offer to take it back.

A message travels in a cookie, which has no room for all that a change can open. So it holds one sentence and a
`Receipt`, from which the next page works out the rest.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from pydantic import ValidationError

from recommender.base.documents import Document
from recommender.domain.domains import Rule, path_to_rule
from recommender.domain.regions import Region
from recommender.preferences.change_effects import ChangeEffect
from recommender.preferences.choices import Held, find_held
from webapp.preferences.actions import read_action
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.edits import SetCell, SetException, SetSwitch
from webapp.preferences.actions.history import Redo, Undo
from webapp.preferences.models import StoredPreferences, read_preferences
from webapp.preferences.store import PlannedChange
from webapp.preferences.views.side_effects import SideEffects, find_side_effects

MAX_LABEL_CHARACTERS = 200

Offer = Literal["undo", "redo", ""]
# The actions that allow one thing by name, and can so be held by an earlier refusal.
Allowing = SetSwitch | SetCell | SetException


class Receipt(Document):
    preferences: int  # The row that was changed.
    revision: int
    kind: str = ""  # The kind of the action.
    offer: Offer  # It is empty if the change left no step in the history.
    held_action: str = ""  # The action's JSON, if an earlier refusal kept it from allowing all that it names.


@dataclass(frozen=True)
class NoticeDetails:
    offer: Offer = ""
    opened: Region = field(default_factory=Region)
    side_effects: SideEffects = field(default_factory=SideEffects)
    held: Held | None = None
    allow_too: str = ""  # The action that lifts those blocks as well.


def announce_change(
    request: HttpRequest, stored: StoredPreferences, action: Action, plan: PlannedChange, *, was_saved: bool = True
) -> None:
    """Leave a notice for the next page. Call it once the action has been applied to `stored`."""
    label = Truncator(plan.label).chars(MAX_LABEL_CHARACTERS)
    offer: Offer = "redo" if isinstance(action, Undo) else "undo"
    if isinstance(action, Undo | Redo):
        sentence = f"{label}."
    elif was_saved:
        sentence = _("Saved. %(change)s.") % {"change": label}
    else:
        sentence = _("Nothing changed.")
        offer = ""
    is_held = plan.held is not None and bool(plan.held.blocks or plan.held.never)
    has_effect = bool(plan.effect.opened or plan.effect.closed)
    if was_saved and isinstance(action, SetSwitch) and not has_effect and not is_held:
        sentence += " " + _("This does not change what is allowed.")
    receipt = Receipt(preferences=stored.pk, revision=stored.revision, kind=getattr(action, "kind", ""), offer=offer)
    if is_held and isinstance(action, Allowing):
        receipt = receipt.with_changes(held_action=action.model_dump_json(exclude={"confirm", "revision"}))
    messages.success(request, sentence, extra_tags=receipt.model_dump_json())


def read_details(stored: StoredPreferences, message: Message) -> NoticeDetails:
    """Work out the rest of a notice. There is none if the settings have changed again, or for any other message."""
    try:
        receipt = Receipt.model_validate_json(message.extra_tags or "")
    except ValidationError:
        return NoticeDetails()
    if receipt.preferences != stored.pk or receipt.revision != stored.revision:
        return NoticeDetails()
    details = _compare_with_earlier(stored, receipt)
    if not receipt.held_action:
        return details

    action = read_action(receipt.held_action)
    assert isinstance(action, Allowing)
    held = find_held(stored.preferences, _get_levels(action))
    allow_too = ""
    if isinstance(action, SetSwitch | SetCell):
        allow_too = action.with_changes(keep_blocks=False, revision=stored.revision).model_dump_json()
    return replace(details, held=held, allow_too=allow_too)


def _compare_with_earlier(stored: StoredPreferences, receipt: Receipt) -> NoticeDetails:
    """Find how the settings differ from what they would be once the offer was taken."""
    steps = stored.redoable if receipt.offer == "redo" else stored.undoable
    step = steps.first() if receipt.offer else None
    if step is None:
        return NoticeDetails(receipt.offer)
    before = read_preferences(stored.domain.text, step.state_before)
    return NoticeDetails(
        offer=receipt.offer,
        opened=ChangeEffect(before.domain, before.allowed, stored.preferences.allowed).opened,
        side_effects=find_side_effects(before, stored.preferences, stored.asked_about, receipt.kind),
    )


def _get_levels(action: Allowing) -> Rule:
    return path_to_rule(action.scenario) if isinstance(action, SetException) else action.levels
