"""The real settings screens as a step of a study, with a record of every change."""

from typing import Any

from recommender.profiles import ProfileSet
from recommender.settings.preferences import Preferences
from recommender.settings.saved import Saved, Start
from recommender.settings.starts import start_from
from surveys.models import Participation


def layout_of(participation: Participation) -> str:
    return participation.cell.get("layout") or participation.definition.domain.layout().key


def profile_set_of(participation: Participation) -> ProfileSet:
    key = participation.step.page.profile_sets[layout_of(participation)]
    return next(one for one in participation.definition.profile_sets if one.key == key)


def preferences_of(participation: Participation) -> Preferences | None:
    """None while the person has yet to pick a profile."""
    domain, start = participation.definition.domain, participation.cell.get("start", "all_off")
    if saved := participation.pending.get("saved"):
        return Preferences(domain, Saved.read(saved))
    if start == "profiles":
        return None
    if start == "default":
        return from_profile(participation, participation.step.page.default_profile)
    return Preferences.begin(domain, Start(rules=[{}] if start == "all_on" else []), layout_of(participation))


def from_profile(participation: Participation, key: str) -> Preferences:
    domain = participation.definition.domain
    return Preferences.begin(domain, start_from(domain, profile_set_of(participation), key), layout_of(participation))


def record(participation: Participation, action: dict[str, Any], after: Preferences) -> None:
    """Within `answering.at_step`."""
    before = preferences_of(participation)
    if before and before.saved == after.saved:
        return
    undoable = before.saved.plain() if before and action["kind"] != "undo" else None
    participation.pending = {"saved": after.saved.plain(), "before": undoable}
    participation.changes.create(
        page=participation.step.page.key,
        seconds=participation.seconds_on_step,
        action=action,
        allowed_share=_share(after),
    )


def final_values(participation: Participation, preferences: Preferences) -> dict[str, Any]:
    key = participation.step.page.key
    return {
        f"{key}__profile": preferences.saved.start.profile,
        f"{key}__allowed": _share(preferences),
        f"{key}__rules": [preferences.domain.rule(box) for box in preferences.allowed.boxes],
    }


def _share(preferences: Preferences) -> float:
    return preferences.allowed.size / preferences.domain.existing.size
