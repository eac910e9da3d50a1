"""Hold a use of data against a household's settings."""

from functools import cache
from typing import NamedTuple

from recommender.base.language import gettext as _
from recommender.preferences.preferences import Preferences
from smarthome.flows.outflows import Verdict
from smarthome.flows.transfers import Transfer


class Flow(NamedTuple):
    """A use of data, as levels of the household domain. An empty level stands for any."""

    storage: str
    what: str
    who: str
    purpose: str


def describe_as_flow(transfer: Transfer) -> Flow:
    """A message serves to alert somebody. What an integration does with its data is not known."""
    return Flow(transfer.storage, transfer.data.what, who="", purpose="alerts" if transfer.acts else "")


def is_denied(preferences: Preferences, flow: Flow) -> bool:
    """Say whether the preferences deny a flow even if the data is put to no later use."""
    levels = {factor: level for factor, level in flow._asdict().items() if level}
    levels["action"] = "none"
    return not preferences.allowed.within(preferences.domain.cell(levels))


def explain_denial(preferences: Preferences, storage: str) -> str:
    domain = preferences.domain
    places = domain.factor("storage").keys
    allowed_places = [place for place in places if preferences.allowed.within(domain.cell({"storage": place}))]
    if storage != "local" and allowed_places == ["local"]:
        return _("You chose local storage only.")
    if storage == "third_party" and storage not in allowed_places:
        return _("Your settings share nothing with other companies.")
    return _("Your smart home settings block that.")


class Verdicts:
    """What one person's settings say. Without settings nothing is denied."""

    def __init__(self, preferences: Preferences | None) -> None:
        self.preferences = preferences
        self.denies = cache(self._denies)

    def _denies(self, flow: Flow) -> bool:
        return self.preferences is not None and is_denied(self.preferences, flow)

    def judge(self, transfer: Transfer) -> Verdict:
        if not transfer.storage:
            return "unknown"
        if self.preferences is None:
            return "no_settings"
        return "denied" if self.denies(describe_as_flow(transfer)) else "allowed"
