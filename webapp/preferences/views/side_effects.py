"""What a change does to the things that Privet asks about, besides what the person named."""

from dataclasses import dataclass, field

from recommender.domain.domains import Scenario
from recommender.domain.regions import Region
from recommender.preferences.preferences import Preferences
from recommender.preferences.waiting_questions import list_questions


@dataclass(frozen=True)
class SideEffects:
    blocked: Region = field(default_factory=Region)  # It was allowed or "ask me", and is now blocked by guess.
    asking: Region = field(default_factory=Region)  # It is newly marked "ask me".
    settled_count: int = 0  # The waiting questions that need no answer any more, apart from one that was answered.


def find_side_effects(before: Preferences, after: Preferences, asked_about: list[Scenario], kind: str) -> SideEffects:
    """Compare the settings around an action of this kind. Privet guesses only after "answer" and "asking"."""
    settled_count = len(list_questions(before, asked_about)) - len(list_questions(after, asked_about))
    if kind == "answer":
        settled_count -= 1
    settled_count = max(settled_count, 0)
    if kind not in ("answer", "asking"):
        return SideEffects(settled_count=settled_count)
    blocked = (before.allowed | before.asking) - after.allowed - after.asking - after.refused
    return SideEffects(blocked, after.asking - before.asking, settled_count)
