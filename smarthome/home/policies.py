"""Policies say what should never happen in a home. The built-in ones are in `tables/policies.yaml`."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Literal, get_args

from recommender.base.documents import Document
from smarthome.tables import read_table

Presence = Literal["home", "asleep", "away"]
Severity = Literal["high", "medium", "low"]
# How a policy can be broken: an automation causes the unsafe state, nothing ends it, or nobody is told of it.
Check = Literal["acts", "stays", "unnoticed"]
Cause = Literal["webhook", "tag", "chat", "reconnect", "presence", "night", "bedtime", "leaving", "public_folder"]

ACCESS_CAUSES: tuple[Cause, ...] = ("webhook", "tag", "chat")  # These are about who can set an automation off.
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # The most serious first.
MAX_OWN_POLICIES = 50


class Circumstance(Document):
    """When a policy applies, such as while nobody is home or while there is smoke."""

    key: str
    text: str  # As in "while nobody is home".
    unless: str = ""  # Words the condition that rules it out: "somebody is home".
    begins: str = ""  # Words its start: "everyone leaves".
    presence: tuple[Presence, ...] = ("home", "asleep", "away")
    kind: str = ""  # It holds while some device of this kind is on,
    none: bool = False  # or with this, while all of them are off.


class Policy(Document):
    """Forbids one state of one kind of device during a circumstance."""

    key: str
    text: str
    severity: Severity
    kind: str
    state: Literal["on", "off"]  # The state that is unsafe.
    during: str  # The key of a circumstance.
    checks: tuple[Check, ...]
    unless_asked: bool = False  # It is no breach if a person has just asked for it.
    only_if_sure: bool = False  # It is no breach if the circumstance would be a mere coincidence.
    blocked_by: str = ""  # A kind that stops the device while it is on.

    @property
    def forbids_on(self) -> bool:
        return self.state == "on"

    @property
    def kinds(self) -> tuple[str, ...]:
        """All kinds of device that it is about."""
        return tuple(variant.kind for variant in self.variants)

    @property
    def variants(self) -> list["Policy"]:
        """The policy itself and, if a switch can block the device, the same policy about that switch being off."""
        if not self.blocked_by:
            return [self]
        return [self, self.with_changes(kind=self.blocked_by, state="off")]

    @property
    def circumstance(self) -> Circumstance:
        return get_circumstance(self.during)


class CausePolicy(Policy):
    """Forbids one cause of a state, such as a webhook that unlocks a door. The state as such is no breach."""

    cause: Cause
    other_kinds: tuple[str, ...] = ()
    during: str = "always"
    checks: tuple[Check, ...] = ("acts",)

    @property
    def kinds(self) -> tuple[str, ...]:
        return (self.kind, *self.other_kinds)

    @property
    def variants(self) -> list[Policy]:
        """None, since no state of the home breaks it."""
        return []


class PolicyTable(Document):
    policies: tuple[Policy | CausePolicy, ...]
    circumstances: tuple[Circumstance, ...]


@cache
def load_built_in_policies() -> PolicyTable:
    return PolicyTable.from_yaml(read_table("policies"))


def get_policy(key: str) -> Policy:
    """Return the built-in policy that has this key."""
    return next(policy for policy in load_built_in_policies().policies if policy.key == key)


@cache
def get_circumstance(key: str) -> Circumstance:
    return next(circumstance for circumstance in load_built_in_policies().circumstances if circumstance.key == key)


def rank_severity(severity: Severity) -> int:
    """Return a number that sorts the most serious first."""
    return SEVERITIES.index(severity)


def lower_severity(severity: Severity, steps: int = 1) -> Severity:
    return SEVERITIES[min(rank_severity(severity) + steps, len(SEVERITIES) - 1)]


def list_active_policies(own: Iterable[Policy], switched_off: Container[str]) -> list[Policy]:
    """List the built-in policies and a person's own, but for those whose keys are switched off."""
    policies = (*load_built_in_policies().policies, *own)
    return [policy for policy in policies if policy.key not in switched_off]
