"""One line of “What leaves your home”."""

from typing import Literal

from recommender.base.documents import Document

# What the person's settings say. It is `unknown` where the destination is, and `no_settings` without settings.
Verdict = Literal["allowed", "denied", "unknown", "no_settings"]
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
    integration: str = ""  # The domain of an integration that does this by itself. The owner can overrule it.
    findings: list[str] = []  # The keys of the findings about it.
