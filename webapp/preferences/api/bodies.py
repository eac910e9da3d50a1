"""The JSON bodies that the API accepts. Those of changes are in `webapp.preferences.actions`."""

from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from recommender.base.errors import InputError
from recommender.preferences.starting_settings import ProfileChoice
from webapp.api.request_body import Body
from webapp.preferences.actions.beginnings import AnyBeginning, Begin, ChooseProfile


class NewPreferences(Body):
    """Give `profile` or `begin`."""

    domain: str = Field(pattern=r"^[\w-]+$")
    profile: ProfileChoice = Field(default=None, description=ChooseProfile.model_fields["profile"].description)
    profile_set: str = Field(default="", description=ChooseProfile.model_fields["profile_set"].description)
    begin: AnyBeginning | None = Field(default=None, description="Another way in: answers, or an export.")
    layout: str = Field(default="", description="Default: the profile set's.")

    def build_action(self) -> Begin:
        # A profile of null is a choice too: everything off.
        has_profile = "profile" in self.model_fields_set
        if has_profile and self.begin is None:
            return ChooseProfile(profile=self.profile, profile_set=self.profile_set)
        if self.begin is not None and not has_profile:
            return self.begin
        raise InputError(_("Give either “profile” or “begin”."))


# The request for a decision.
class Asked(Body):
    scenario: dict[str, Any] = Field(description="One level of each factor.")


class NewDevice(Body):
    # The pattern keeps control characters out.
    name: str = Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]+$")
