"""What a check reports."""

import hashlib
from collections.abc import Collection

from recommender.base.documents import Document
from smarthome.configuration.includes import UnreadFile
from smarthome.flows.outflows import Outflow
from smarthome.home.policies import Severity

STEPS_FOR_A_FINDING = 100  # To put it into words, and to show it.


class Waypoint(Document):
    """An automation, a script or a scene on the way to a finding, with the line at which it leads on."""

    label: str  # As in: script “send_photo”
    file: str = ""
    line: int = 0


class Finding(Document):
    """One thing that could go wrong, in words."""

    key: str  # The same for as long as the same thing is found.
    wider_key: str = ""  # Dismissing this key, which several findings share, dismisses it too.
    policy: str
    title: str
    severity: Severity
    automations: list[str]  # The one that starts it comes first.
    explanation: str
    fix: str
    timeline: list[str] = []
    likelihood: str = ""
    entities: list[str] = []
    # The step to change.
    file: str = ""
    line: int = 0
    way: list[Waypoint] = []
    yaml: str = ""  # The change, where it can be written out. `fix` says where it goes.

    def is_dismissed(self, keys: Collection[str]) -> bool:
        return self.key in keys or (bool(self.wider_key) and self.wider_key in keys)


class Answer(Document):
    label: str
    value: str  # The key of a kind of device or channel or, for an integration, "cloud" or "local".


class Question(Document):
    """Something that only the owner knows, and that decides whether there is a finding."""

    text: str  # As in: Is “range” a stove?
    reason: str  # As in: If so, 2 automations need a look.
    # It is about one of these two.
    entity: str = ""
    integration: str = ""
    answers: list[Answer]
    automations: list[str] = []


class Unchecked(Document):
    """An automation whose effects are not all known."""

    automation: str = ""
    entity: str = ""
    reasons: list[str]
    might_break: list[str] = []
    is_cut_short: bool = False  # The budget ran out on it.
    file: str = ""
    line: int = 0
    could_touch: list[str] = []  # In words, the most serious first.
    severity: Severity = "low"  # Of the worst that it could touch.


class UncheckedPolicy(Document):
    """A policy that cannot be checked in this home."""

    policy: str
    title: str
    reason: str
    is_cut_short: bool = False  # The budget ran out on it.


class HomeReport(Document):
    automations: int
    findings: list[Finding]
    suggestions: list[Finding]  # A safeguard that no automation attempts. Another file or a device may have it.
    dismissed: list[Finding]
    unchecked: list[Unchecked]  # The most serious first.
    leaving: list[Outflow] = []
    questions: list[Question] = []
    unchecked_policies: list[UncheckedPolicy] = []
    unread_files: list[UnreadFile] = []
    switched_off: list[str] = []  # The aliases of automations that never run.

    @property
    def is_complete(self) -> bool:
        """Say whether nothing is open that could hide a finding."""
        is_cut_short = any(policy.is_cut_short for policy in self.unchecked_policies)
        return not (self.unchecked or self.questions or self.unread_files or is_cut_short)

    def with_dismissed(self, keys: Collection[str]) -> "HomeReport":
        """Move the findings and suggestions that have these keys to `dismissed`."""
        dismissed = list(self.dismissed)
        for finding in (*self.findings, *self.suggestions):
            if finding.key in keys:
                dismissed.append(finding)
            elif finding.is_dismissed(keys):
                # Bringing it back must take away the key that dismissed it.
                dismissed.append(finding.with_changes(key=finding.wider_key))
        return self.with_changes(
            findings=[finding for finding in self.findings if not finding.is_dismissed(keys)],
            suggestions=[finding for finding in self.suggestions if not finding.is_dismissed(keys)],
            dismissed=dismissed,
        )


def make_short_key(*parts: object) -> str:
    """Make a short key that is the same whenever the parts are."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
