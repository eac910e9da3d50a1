"""Take a change back, or make it again."""

from typing import Literal

from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from webapp.preferences.actions.base import Action, ActionOutcome
from webapp.preferences.models import StoredPreferences, read_preferences


class Undo(Action):
    """Take back the latest change."""

    kind: Literal["undo"] = "undo"

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        change = stored.undoable.first()
        if change is None:
            raise InputError(_("There is nothing to undo."))
        restored = read_preferences(stored.domain.text, change.state_before)
        return ActionOutcome(restored, _("Undone: %(change)s") % {"change": change.label})


class Redo(Action):
    """Make the change again that was undone last. Any other change ends that chance."""

    kind: Literal["redo"] = "redo"

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        change = stored.redoable.first()
        if change is None:
            raise InputError(_("There is nothing to redo."))
        restored = read_preferences(stored.domain.text, change.state_before)
        return ActionOutcome(restored, _("Redone: %(change)s") % {"change": change.label})
