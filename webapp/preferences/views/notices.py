"""Tell a person what their change did, and offer to take it back.

A message travels in a cookie, which has no room for all that a change can open. So it holds one sentence and a
`Receipt`, from which the next page works out the rest.
"""

from dataclasses import dataclass, field
from typing import Literal

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from pydantic import ValidationError

from recommender.base.documents import Document
from recommender.domain.domains import Rule, path_to_rule
from recommender.preferences.choices import find_held
from recommender.preferences.summaries import list_in_words, name_rule
from webapp.preferences.actions import read_action
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.edits import SetCell, SetException, SetSwitch
from webapp.preferences.actions.history import Redo, Undo
from webapp.preferences.models import StoredPreferences, read_preferences
from webapp.preferences.store import PlannedChange

MAX_LABEL_CHARACTERS = 140

Offer = Literal["undo", "redo", ""]
# The actions that allow one thing by name, and can so be held by an earlier refusal.
Allowing = SetSwitch | SetCell | SetException


class Receipt(Document):
    preferences: int  # The row that was changed.
    revision: int
    offer: Offer  # It is empty if the change left no step in the history.
    held_action: str = ""  # The action's JSON, if an earlier refusal kept it from allowing all that it names.


@dataclass(frozen=True)
class NoticeDetails:
    offer: Offer = ""
    opened: list[str] = field(default_factory=list)
    held_by_blocks: list[str] = field(default_factory=list)
    held_by_never: list[str] = field(default_factory=list)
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
    receipt = Receipt(preferences=stored.pk, revision=stored.revision, offer=offer)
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
    opened = _list_opened(stored, receipt.offer)
    if not receipt.held_action:
        return NoticeDetails(receipt.offer, opened)

    domain = stored.domain.domain
    action = read_action(receipt.held_action)
    assert isinstance(action, Allowing)
    held = find_held(stored.preferences, _get_levels(action))
    allow_too = ""
    if held.blocks and isinstance(action, SetSwitch | SetCell):
        allow_too = action.with_changes(keep_blocks=False, revision=stored.revision).model_dump_json()
    return NoticeDetails(
        offer=receipt.offer,
        opened=opened,
        held_by_blocks=[name_rule(domain, rule) for rule in held.blocks],
        held_by_never=[name_rule(domain, rule) for rule in held.never],
        allow_too=allow_too,
    )


def _list_opened(stored: StoredPreferences, offer: Offer) -> list[str]:
    """Describe all that is allowed now, and would not be once the offer was taken."""
    steps = stored.redoable if offer == "redo" else stored.undoable
    step = steps.first() if offer else None
    if step is None:
        return []
    before = read_preferences(stored.domain.text, step.state_before)
    opened = stored.preferences.allowed - before.allowed
    return list_in_words(before.domain, opened) if opened else []


def _get_levels(action: Allowing) -> Rule:
    return path_to_rule(action.scenario) if isinstance(action, SetException) else action.levels
