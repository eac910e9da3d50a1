"""The changes that give a whole set of settings."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool

from recommender.domain.question_trees import Reply
from recommender.models.advice import Asking
from recommender.preferences.blocks import upgrade
from recommender.preferences.choices import add_never
from recommender.preferences.imports import import_preferences
from recommender.preferences.interview.interviews import MAX_REPLIES
from recommender.preferences.interview.questions import Said
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Saved
from recommender.preferences.starting_settings import ProfileChoice, StartingSettings, build_start, start_from_replies
from webapp.preferences.actions.base import Action, ActionOutcome
from webapp.preferences.catalog import build_interview, find_set, find_set_with_profile
from webapp.preferences.models import StoredDomain, StoredPreferences


class Begin(Action):
    """The base of the actions that give a whole set of settings, whether or not the person has some already."""

    def build_preferences(self, stored_domain: StoredDomain, earlier: Preferences | None) -> Preferences:
        """Work out the new settings. `earlier` are the ones that they replace, or None for a newcomer."""
        raise NotImplementedError

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = self.build_preferences(stored.domain, stored.preferences)
        return ActionOutcome(after, _("Started again from “%(name)s”") % {"name": after.saved.start.name})


class ChooseProfile(Begin):
    """Start from a profile. Exceptions, the layout and every “never” stay."""

    kind: Literal["profile"] = "profile"
    profile: ProfileChoice = Field(
        description="A key; a map from group to key for a checklist; or null for everything off."
    )
    profile_set: str = Field(default="", description="Default: the first available set that has the profile.")

    def build_preferences(self, stored_domain: StoredDomain, earlier: Preferences | None) -> Preferences:
        if self.profile_set:
            profile_set = find_set(stored_domain, self.profile_set).profile_set
        else:
            profile_set = find_set_with_profile(stored_domain, self.profile)
        start = build_start(stored_domain.domain, profile_set, self.profile)
        beginning = StartingSettings(start, profile_set.layout)
        return beginning.to_preferences(stored_domain.domain, earlier)


class AnswerQuestions(Begin):
    """Start from the subprofiles that a checklist's questions lead to. A question that is left out is skipped."""

    kind: Literal["questions"] = "questions"
    way: Literal["direct", "indirect"]
    replies: dict[str, Reply]
    profile_set: str = ""

    def build_preferences(self, stored_domain: StoredDomain, earlier: Preferences | None) -> Preferences:
        profile_set = find_set(stored_domain, self.profile_set).profile_set
        questions = profile_set.direct if self.way == "direct" else profile_set.indirect
        beginning = start_from_replies(stored_domain.domain, profile_set, questions, self.replies)
        return beginning.to_preferences(stored_domain.domain, earlier)


class TakeInterview(Begin):
    """Start from the settings that these answers lead to. Each answer stands in them."""

    kind: Literal["interview"] = "interview"
    answers: list[Said] = Field(max_length=MAX_REPLIES, description="To at most 40 questions.")
    threshold: float = Field(default=0.5, ge=0.5, lt=1, description="Allow nothing that is this likely or less.")
    asking: Asking = Field(default="usual", description="How readily Privet asks, in place of deciding by itself.")
    profile_set: str = ""
    contribute: StrictBool = Field(default=False, description="Give these answers to the domain's researcher.")

    def build_preferences(self, stored_domain: StoredDomain, earlier: Preferences | None) -> Preferences:
        published = find_set(stored_domain, self.profile_set)
        interview = build_interview(stored_domain, published)
        beginning = interview.result(self.answers, self.threshold, self.asking)
        return beginning.to_preferences(stored_domain.domain, earlier)


class Import(Begin):
    """Replace everything with an export. Every “never” that the person has set stays."""

    kind: Literal["import"] = "import"
    saved: Saved

    def build_preferences(self, stored_domain: StoredDomain, earlier: Preferences | None) -> Preferences:
        imported = import_preferences(stored_domain.domain, self.saved)
        if earlier and earlier.saved.never:
            return add_never(upgrade(imported), earlier.saved.never)
        return imported

    def compute_outcome(self, stored: StoredPreferences) -> ActionOutcome:
        after = self.build_preferences(stored.domain, stored.preferences)
        return ActionOutcome(after, _("Loaded settings from a file"))


AnyBeginning = Annotated[ChooseProfile | AnswerQuestions | TakeInterview | Import, Field(discriminator="kind")]
