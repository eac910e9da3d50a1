"""What the API accepts."""

from typing import Any, Self

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field, ValidationError

from recommender.documents import Document, explain
from recommender.errors import InputError
from recommender.settings.importing import MAX_BYTES
from recommender.settings.interview import MAX_QUESTIONS, Said
from recommender.settings.starts import Choice
from webapp.posted import number
from webapp.preferences.actions import AnyBeginning, Begin, ChooseProfile

# For the fields around an import.
ENVELOPE_BYTES = 1000


def limited_body(request: HttpRequest) -> bytes:
    """The largest thing that the API takes is an import. A longer body is refused unread."""
    if number(request.META, "CONTENT_LENGTH") > MAX_BYTES + ENVELOPE_BYTES:
        raise InputError(_("The request is larger than the limit of %(size)d MB.") % {"size": MAX_BYTES // 2**20})
    return request.body


class Body(Document):
    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        try:
            return cls.model_validate_json(limited_body(request))
        except ValidationError as error:
            raise InputError(explain(error)) from None


class NewPreferences(Body):
    """Give `profile` or `begin`."""

    domain: str = Field(pattern=r"^[\w-]+$")
    profile: Choice = Field(default=None, description=ChooseProfile.model_fields["profile"].description)
    profile_set: str = Field(default="", description=ChooseProfile.model_fields["profile_set"].description)
    begin: AnyBeginning | None = Field(default=None, description="Another way in: answers, or an export.")
    layout: str = Field(default="", description="Default: the profile set's.")

    @property
    def action(self) -> Begin:
        if ("profile" in self.model_fields_set) == bool(self.begin):
            raise InputError(_("Give either “profile” or “begin”."))
        return self.begin or ChooseProfile(profile=self.profile, profile_set=self.profile_set)


class InterviewSoFar(Body):
    answers: list[Said] = Field(default=[], max_length=MAX_QUESTIONS)
    at_least: int = Field(default=0, description="Keep asking until there are this many answers: “ask me more”.")
    threshold: float = Field(default=0.5, ge=0.5, lt=1)
    profile_set: str = ""


class Asked(Body):
    scenario: dict[str, Any] = Field(description="One level of each factor.")


class NewDevice(Body):
    name: str = Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]+$")
