"""The JSON that the API answers with, and the functions that build the replies which several views share."""

from datetime import date, datetime

from recommender.base.documents import Document
from recommender.domain.domains import Rule
from recommender.domain.profiles import Spot
from recommender.domain.question_trees import Question
from recommender.models.advice import Asking
from recommender.preferences.choices import Held
from recommender.preferences.maps.tables import Coverage
from recommender.preferences.saved import Block, OwnDecision
from recommender.preferences.starting_settings import ProfileChoice
from recommender.preferences.summaries import list_in_words, name_rule, summarise
from webapp.api.problems import EffectEntry
from webapp.preferences.models import StoredPreferences
from webapp.preferences.store import PlannedChange


class DomainEntry(Document):
    key: str
    name: str
    summary: str
    factors: dict[str, list[str]]


class DomainList(Document):
    domains: list[DomainEntry]


class ProfileEntry(Document):
    key: str
    name: str
    description: str
    group: str
    rules: list[Rule]
    allowed_share: float
    never_allowed: dict[str, list[str]]
    lost_features: list[str]


class ProfileList(Document):
    profile_set: str
    other_sets: list[str]
    origin: str
    simulated: bool
    accuracy: float | None  # Of the best guess for new people, before what is doubtful is blocked.
    layout: str
    profiles: list[ProfileEntry]
    # The rest is for a checklist: the key of its one default profile, and its two kinds of questions.
    default: str | None
    direct: list[Question]
    indirect: list[Question]


# A person's preferences as they are now.
class Current(Document):
    domain: str
    profile: ProfileChoice
    profile_set: str
    layout: str
    revision: int
    description: str
    rules: list[Rule]
    exceptions: list[OwnDecision]
    # These three deny nothing more. They say why something is denied.
    never: list[Rule]
    blocks: list[Block]
    ask: list[Rule]
    asking: Asking
    simulated: bool
    assumed: bool  # The guesses rest on assumptions that were not measured on real people.
    reasons: list[str]
    unsure: list[Spot]
    newer_set: bool
    expires: date


class Created(Current):
    token: str  # The first device's.
    owner_token: str
    private_link: str


class Changed(Document):
    saved: bool  # False if the preferences were like that already. There is then no step to undo.
    effect: EffectEntry
    preferences: Current


# One change that can be undone.
class Step(Document):
    label: str
    made: datetime


class History(Document):
    opened: list[str]
    closed: list[str]
    steps: list[Step]
    undone: list[Step]  # The steps that can be redone, the next first.


class DeviceEntry(Document):
    id: int
    name: str
    created: datetime


class DeviceList(Document):
    devices: list[DeviceEntry]


class ConnectedDevice(DeviceEntry):
    token: str


def describe_preferences(stored: StoredPreferences) -> Current:
    preferences = stored.preferences
    domain = preferences.domain
    saved = preferences.saved
    return Current(
        domain=domain.key,
        profile=saved.start.profile,
        profile_set=saved.start.profile_set,
        layout=saved.layout,
        revision=stored.revision,
        description=summarise(domain, Coverage.of(preferences)).text,
        rules=[domain.rule(box) for box in preferences.allowed_by_rules.boxes],
        exceptions=preferences.exceptions_in_force,
        never=saved.never,
        blocks=saved.blocks,
        ask=[domain.rule(box) for box in preferences.asking.merged().boxes],
        asking=saved.asking,
        simulated=saved.start.simulated,
        assumed=saved.start.assumed,
        reasons=saved.start.reasons,
        unsure=list(saved.start.unsure),
        newer_set=stored.has_newer_set,
        expires=stored.expires,
    )


def describe_effect(plan: PlannedChange) -> EffectEntry:
    effect = plan.effect
    held = plan.held or Held(blocks=[], never=[])
    return EffectEntry(
        change=plan.label,
        opened=list_in_words(effect.domain, effect.opened),
        closed=list_in_words(effect.domain, effect.closed),
        warnings=plan.warnings,
        kept=[name_rule(effect.domain, rule) for rule in held.blocks + held.never],
    )


def describe_history(stored: StoredPreferences) -> History:
    effect = stored.preferences.since_profile
    return History(
        opened=list_in_words(effect.domain, effect.opened),
        closed=list_in_words(effect.domain, effect.closed),
        steps=[Step.read(step) for step in stored.undoable.values("label", "made")],
        undone=[Step.read(step) for step in stored.redoable.values("label", "made")],
    )
