"""The tables of domains, published profile sets and visitors' preferences.

A row of these holds one of the library's versioned documents as JSON text, which a property parses on demand.
Documents are immutable, so the `read_` functions cache them by their text: rows with the same text share one parsed
document, and whatever that has worked out. A changed row has another text, so no cache ever has to be cleared.
"""

import json
import sys
from collections.abc import Callable

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext

from recommender.base.caching import SizedCache, cache_by_size
from recommender.base.language import map_display_texts
from recommender.domain.domains import Domain, Scenario
from recommender.domain.profiles import ProfileSet
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Saved
from recommender.preferences.waiting_questions import WaitingQuestion, list_questions
from webapp.common.ownership import Owned

_preferences_cache = SizedCache[Preferences](megabytes=3)


@cache_by_size(megabytes=4)
def read_domain(definition: str) -> Domain:
    return Domain.model_validate_json(definition)


@cache_by_size(megabytes=8)
def read_profile_set(document: str) -> ProfileSet:
    return ProfileSet.model_validate_json(document)


def read_preferences(definition: str, state: str) -> Preferences:
    """Parse a person's saved `state`, for the domain with this `definition`."""

    def parse() -> Preferences:
        return Preferences(read_domain(definition), Saved.model_validate_json(state))

    return _find_preferences(definition, state, parse)


def write_preferences(definition: str, preferences: Preferences) -> str:
    """Return the `state` to save. Reading it then gives these very preferences, with all that they have worked out."""
    state = preferences.saved.model_dump_json()
    _find_preferences(definition, state, lambda: preferences)
    return state


def _find_preferences(definition: str, state: str, make: Callable[[], Preferences]) -> Preferences:
    # Interned, so that the cache's entries share one copy of a definition, and only the state adds to their size.
    return _preferences_cache.find((sys.intern(definition), state), make, measure=lambda preferences: len(state))


def translate_document(document: str) -> str:
    """Put the labels and sentences of a shipped JSON document into the language of the current request."""
    return _translate_document(document, get_language())


# The language is an argument only so that it is part of the cache's key.
@cache_by_size(megabytes=4)
def _translate_document(document: str, language: str | None) -> str:
    translated = map_display_texts(json.loads(document), gettext)
    return json.dumps(translated)


class StoredDomain(models.Model):
    """A domain that ships with Privet, or that a researcher has made from a data set."""

    key = models.SlugField(max_length=80, unique=True)
    definition = models.TextField()
    # A built-in domain has no owner.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="domains")
    # Whether the home page shows it. An open domain that is not listed is reached by its address.
    listed = models.BooleanField(default=False)
    # The set that visitors start from. Without one, the domain is closed to new people.
    offered = models.ForeignKey("PublishedSet", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("preferences:choose", args=[self.key])

    @property
    def text(self) -> str:
        """The definition's JSON in the reader's language. A researcher's words stay as written."""
        return translate_document(self.definition) if self.is_built_in else self.definition

    @property
    def domain(self) -> Domain:
        return read_domain(self.text)

    @property
    def is_built_in(self) -> bool:
        return self.owner_id is None


class PublishedSet(models.Model):
    """A profile set that has been published in a domain, whether or not it is the one on offer now."""

    domain = models.ForeignKey(StoredDomain, models.CASCADE, related_name="sets")
    key = models.SlugField(max_length=80)
    document = models.TextField()
    # Whether it comes with Privet. Such a set stays available while another is offered.
    shipped = models.BooleanField(default=False)
    published = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["domain", "key"], name="one_set_for_each_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def text(self) -> str:
        """The document's JSON in the reader's language. A researcher's words stay as written."""
        return translate_document(self.document) if self.shipped else self.document

    @property
    def profile_set(self) -> ProfileSet:
        return read_profile_set(self.text)


class StoredPreferences(Owned):
    """One person's settings in one domain."""

    SELECT_RELATED = ("domain",)

    domain = models.ForeignKey(StoredDomain, models.PROTECT, related_name="preferences")
    state = models.TextField()  # The same JSON as an export.
    # Rises with every change, an undo too, so that a request can name the state it was made for.
    revision = models.PositiveIntegerField(default=0)
    # The set that was on offer when the person last chose, or last said that they keep their settings.
    seen_set = models.ForeignKey(PublishedSet, models.SET_NULL, null=True, related_name="+")
    # The scenarios that devices asked about, as a sorted JSON list. Rows of their own would betray the order in which
    # they came, and would cost each decision a second query.
    waiting = models.TextField(default="[]")

    def __str__(self) -> str:
        return f"Preferences {self.pk}"

    @property
    def preferences(self) -> Preferences:
        return read_preferences(self.domain.text, self.state)

    @property
    def asked_about(self) -> list[Scenario]:
        """All that is kept of devices' requests. What the latest change settled is still here, for an undo."""
        scenarios: list[Scenario] = json.loads(self.waiting)
        return scenarios

    @property
    def waiting_questions(self) -> list[WaitingQuestion]:
        return list_questions(self.preferences, self.asked_about)

    @property
    def waiting_count(self) -> int:
        return len(self.waiting_questions)

    @property
    def undoable(self) -> "models.QuerySet[Change]":
        """The changes that are in force, the latest first."""
        return self.changes.filter(undone=False)

    @property
    def redoable(self) -> "models.QuerySet[Change]":
        """The changes that have been undone, in the order in which they would be made again."""
        return self.changes.filter(undone=True).order_by("pk")

    @property
    def has_newer_set(self) -> bool:
        offered_id = self.domain.offered_id
        return offered_id is not None and offered_id != self.seen_set_id


class Change(models.Model):
    """A step in the history of preferences, with the state that undoing it restores. The latest comes first."""

    preferences = models.ForeignKey(StoredPreferences, models.CASCADE, related_name="changes")
    label = models.TextField()
    # The state before the change or, once it is undone, before the undo.
    state_before = models.TextField()
    state_length = models.PositiveIntegerField(default=0)  # The characters of `state_before`.
    undone = models.BooleanField(default=False)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        # It answers all that a change asks about the history. SQLite would otherwise read through every state.
        indexes = [models.Index(fields=["preferences", "undone", "id", "state_length"], name="steps_with_lengths")]

    def __str__(self) -> str:
        return self.label


class Device(models.Model):
    """The holder of a token that can ask for decisions and nothing else."""

    preferences = models.ForeignKey(StoredPreferences, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    token_hash = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Contribution(models.Model):
    """Interview answers that their owner chose to give to research. Nothing else a visitor says is learned from."""

    preferences = models.OneToOneField(StoredPreferences, models.CASCADE, related_name="contribution")
    answers = models.JSONField()

    def __str__(self) -> str:
        return f"Contribution {self.pk}"
