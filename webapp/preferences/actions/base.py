"""What every kind of change has."""

from typing import NamedTuple

from pydantic import Field, StrictBool

from recommender.base.documents import Document
from recommender.preferences.choices import Held
from recommender.preferences.preferences import Preferences
from webapp.preferences.models import StoredPreferences


class ActionOutcome(NamedTuple):
    after: Preferences
    label: str  # What the history calls the change.
    held: Held | None = None  # What the change would have allowed, had the person not refused it before.


class Action(Document):
    """The base of every kind of change."""

    confirm: StrictBool = Field(default=False, description="Go ahead although the change has a warning.")
    revision: int | None = Field(default=None, description="Refuse if the preferences have changed since this one.")

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        """Work out the preferences after this action, or raise an InputError. Nothing is saved."""
        raise NotImplementedError
