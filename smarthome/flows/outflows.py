"""One line of “What leaves your home”."""

from typing import Literal

from recommender.base.documents import Document
from recommender.base.language import gettext as _

# What the person's settings say. It is `unknown` where the destination is, and `no_settings` without settings.
Verdict = Literal["allowed", "denied", "unknown", "no_settings"]
# The kinds of data and the destinations each begin with the most serious.
DataKind = Literal[
    "pictures", "sound", "whereabouts", "security", "sleep", "calendar", "devices", "messages", "usage"
]  # fmt: skip
Destination = Literal[
    "public", "chat", "ai", "speech", "assistant", "web", "maker", "analytics", "phone", "unknown"
]  # fmt: skip


class Outflow(Document):
    """One kind of data that goes to one recipient, by any number of automations and integrations."""

    data: DataKind
    data_label: str  # As in "Camera pictures".
    destination: Destination
    destination_label: str  # As in "Chat service".
    recipient: str  # As in "Telegram".
    verdict: Verdict
    sources: list[str] = []  # The names of the devices and people whose data it is.
    automations: list[str] = []
    integration: str = ""  # The domain of an integration that does this by itself.
    may_be_local: bool = False  # The owner can say that this integration works without the internet.
    findings: list[str] = []  # The keys of the findings about it.


def label_data(data: DataKind) -> str:
    return {
        "pictures": _("Camera pictures"),
        "sound": _("Your voice"),
        "whereabouts": _("Where you are"),
        "security": _("Doors, locks and motion"),
        "sleep": _("When you sleep"),
        "calendar": _("Calendar and lists"),
        "devices": _("Device data"),
        "messages": _("Message text"),
        "usage": _("Usage statistics"),
    }[data]


def label_destination(destination: Destination) -> str:
    return {
        "public": _("The public"),
        "chat": _("Messaging service"),
        "ai": _("AI service"),
        "speech": _("Speech service"),
        "assistant": _("Voice assistant"),
        "web": _("Web service"),
        "maker": _("Maker’s cloud"),
        "analytics": _("Analytics"),
        "phone": _("Your phone"),
        "unknown": _("Not known"),
    }[destination]
