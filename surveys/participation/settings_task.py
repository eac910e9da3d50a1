"""The real settings screens as a step of a study, with a record of every change.

Until the step is finished, its state is in the participation's `pending`, under these keys:

    saved   the settings as they are now
    before  the settings before the last change, for Undo
    notice  what the person is told about the last change
    sent    the ids of the latest POSTs, so that a repeat does not act twice
"""

from dataclasses import dataclass
from typing import Any

from recommender.domain.domains import Rule
from recommender.domain.profiles import ProfileSet
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Saved, Start
from recommender.preferences.starting_settings import build_start
from surveys.models import Participation
from surveys.participation import answering

POST_IDS_KEPT = 50
ALLOW_EVERYTHING: Rule = {}  # A rule that limits no factor.


@dataclass(frozen=True)
class RecordedChange:
    action: dict[str, Any]
    after: Preferences
    notice: str  # What the person is told about it.
    sending: str  # An id that is the same for each copy of one POST. Empty if copies cannot be recognised.


def find_layout_key(participation: Participation) -> str:
    """Return the key of the layout that the person's condition gives them, or else of the domain's usual one."""
    return participation.cell.get("layout") or participation.definition.required_domain.layout().key


def find_profile_set(participation: Participation) -> ProfileSet:
    """Find the profile set that the person's present page uses for their layout."""
    key = participation.step.page.profile_sets[find_layout_key(participation)]
    return next(profile_set for profile_set in participation.definition.profile_sets if profile_set.key == key)


def read_current_preferences(participation: Participation) -> Preferences | None:
    """Return the person's settings so far, or those that they begin with. None means that they must pick a profile."""
    domain = participation.definition.required_domain
    if saved := participation.pending.get("saved"):
        return Preferences(domain, Saved.read(saved))
    start = participation.cell.get("start", "all_off")
    if start == "profiles":
        return None
    if start == "default":
        return begin_from_profile(participation, participation.step.page.default_profile)
    rules = [ALLOW_EVERYTHING] if start == "all_on" else []
    return Preferences.begin(domain, Start(rules=rules), find_layout_key(participation))


def begin_from_profile(participation: Participation, key: str) -> Preferences:
    """Make the settings that one of the person's profiles stands for."""
    domain = participation.definition.required_domain
    start = build_start(domain, find_profile_set(participation), key)
    return Preferences.begin(domain, start, find_layout_key(participation))


def was_sent(participation: Participation, sending: str) -> bool:
    """Say whether a POST with this id has been recorded already."""
    return sending in participation.pending.get("sent", [])


def record_change(participation: Participation, change: RecordedChange) -> bool:
    """Store a change. Return False instead if the settings or the step have moved on since it was worked out.

    Everything is computed before the lock is taken, since on SQLite every other writer waits for it.
    """
    old_pending = participation.pending
    before = read_current_preferences(participation)
    is_undo = change.action["kind"] == "undo"
    changes_settings = before is None or is_undo or before.switches != change.after.switches

    # Leaving the other keys out also clears the message that the page was sent too early.
    new_pending = {key: old_pending[key] for key in ("saved", "before", "sent") if key in old_pending}
    new_pending["notice"] = change.notice
    if change.sending:
        post_ids = [*old_pending.get("sent", []), change.sending]
        new_pending["sent"] = post_ids[-POST_IDS_KEPT:]
    if changes_settings:
        new_pending["saved"] = change.after.saved.plain()
        # Neither picking a profile nor an Undo can be undone.
        new_pending["before"] = None if before is None or is_undo else before.saved.plain()
    allowed_share = _compute_allowed_share(change.after)

    with answering.lock_at_step(participation, participation.position) as is_current:
        if not is_current or participation.pending != old_pending:
            return False
        participation.pending = new_pending
        if changes_settings:
            participation.changes.create(
                page=participation.step.page.key,
                seconds=participation.seconds_on_step,
                action=change.action,
                allowed_share=allowed_share,
            )
    return True


def build_final_values(participation: Participation, preferences: Preferences) -> dict[str, Any]:
    """Make what is stored as the answer to the settings step, by the names of its columns."""
    page_key = participation.step.page.key
    return {
        f"{page_key}__profile": preferences.saved.start.profile,
        f"{page_key}__allowed": _compute_allowed_share(preferences),
        f"{page_key}__rules": [preferences.domain.rule(box) for box in preferences.allowed.boxes],
    }


def _compute_allowed_share(preferences: Preferences) -> float:
    return preferences.allowed.size / preferences.domain.existing.size
