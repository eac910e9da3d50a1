"""What every questionnaire has."""

import hashlib
import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from recommender.domain.domains import Domain
from webapp.preferences.actions.base import Action
from webapp.preferences.models import PublishedSet, StoredDomain, StoredPreferences
from webapp.preferences.questionnaires.answer_sheet import AnswerSheet

# What a Skip button sends.
SKIP = "skip"
FINGERPRINT_DIGITS = 12


class Step(NamedTuple):
    """One page of a questionnaire."""

    number: int  # Its place in the progress bar, from 1.
    total: int  # It never grows from one page to the next.
    context: dict[str, object]  # What its template shows.


@dataclass(frozen=True)
class Questionnaire(ABC):
    """One way to get settings from a profile set. It keeps no state: each call is given the answers so far."""

    stored_domain: StoredDomain
    published: PublishedSet
    stored: StoredPreferences | None  # The visitor's present settings, if they have some.

    step_template: ClassVar[str]
    result_template: ClassVar[str] = "preferences/proposal.html"

    @property
    def domain(self) -> Domain:
        return self.stored_domain.domain

    @property
    def exit_url(self) -> str:
        """Where Back leads from the first question."""
        return self.stored_domain.get_absolute_url()

    @property
    @abstractmethod
    def is_offered(self) -> bool:
        """Whether this visitor can take this way with this set."""

    @property
    def fallback_url(self) -> str:
        """Where a visitor goes to whom this way is not offered."""
        return self.stored_domain.get_absolute_url()

    @property
    def fingerprint(self) -> str:
        """A digest of whatever the answers' codes refer to."""
        return compute_fingerprint(self.published.document)

    @abstractmethod
    def find_step(self, answers: list[str]) -> Step | None:
        """Return the question that follows these answers, or None if there is nothing more to ask."""

    @abstractmethod
    def read_answer(self, answers: list[str], posted: str) -> str:
        """Return the code of an answer to the question that follows `answers`, or raise InputError."""

    @abstractmethod
    def build_action(self, sheet: AnswerSheet) -> Action:
        """Return the change that gives the settings which the answers lead to."""

    def can_stop(self, answers: list[str]) -> bool:
        """Tell whether these answers lead to settings, whether or not more could be asked."""
        return self.find_step(answers) is None

    def ends_round(self, answers: list[str]) -> bool:
        """Tell whether the result comes after these answers, even if more could be asked."""
        return False

    def describe_result(self, sheet: AnswerSheet) -> dict[str, object]:
        """Return what the result's template shows besides the settings."""
        return {}

    def begin_sheet(self) -> AnswerSheet:
        asking = self.stored.preferences.saved.asking if self.stored else "usual"
        return AnswerSheet(set_key=self.published.key, fingerprint=self.fingerprint, asking=asking)


def compute_fingerprint(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:FINGERPRINT_DIGITS]
