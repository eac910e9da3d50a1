"""What is stored of a study: its team, its versions, and each person's participation and answers."""

import json
import re
from functools import cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.base.caching import cache_by_size
from surveys.definitions.panels import Ending
from surveys.definitions.stored_definitions import read_stored
from surveys.definitions.studies import Cell, Definition
from surveys.participation.scenario_design import Designer
from surveys.participation.steps import StudyStep, build_steps


@cache_by_size(megabytes=4)
def read_designer(document: str) -> Designer:
    """Read a version's document. The designer holds the definition, so one cache keeps both."""
    return Designer(read_stored(document))


class State(models.TextChoices):
    """Where a study is in its life. It takes participants only as a pilot and while it is open."""

    DRAFT = "draft", _("Draft")
    PILOT = "pilot", _("Pilot")
    OPEN = "open", _("Open")
    PAUSED = "paused", _("Paused")
    CLOSED = "closed", _("Closed")


class Role(models.TextChoices):
    """What a member of a study's team may do. Each role may do all that those before it may."""

    VIEWER = "viewer", _("Viewer")
    EDITOR = "editor", _("Editor")
    OWNER = "owner", _("Owner")


class Mode(models.TextChoices):
    """What a participation is for. People are counted and balanced only with others of their mode."""

    REAL = "real"
    PILOT = "pilot"
    PREVIEW = "preview"


class Status(models.TextChoices):
    """Where a participation is now. Someone who timed out is still `STARTED`, and may come back."""

    STARTED = "started", _("Started")
    COMPLETE = "complete", _("Complete")
    SCREENED_OUT = "screened_out", _("Screened out")
    FAILED_CHECKS = "failed_checks", _("Failed the comprehension check")
    WITHDRAWN = "withdrawn", _("Withdrawn")


class Outcome(models.TextChoices):
    """How a participation ended. It decides the person's pay, so a withdrawal leaves it alone."""

    COMPLETE = "complete", _("Complete")
    SCREENED_OUT = "screened_out", _("Screened out")
    FAILED_CHECKS = "failed_checks", _("Failed the comprehension check")
    # Release 0.1.0 kept no outcome after a withdrawal, and this person's last page could have sent them away.
    UNKNOWN = "unknown", _("Answered the last page, with an unknown result")


class Study(models.Model):
    """A questionnaire, with a draft that its team edits and the versions that were launched from that."""

    key = models.SlugField(max_length=80, unique=True)
    # As JSON. It may be unfinished; only a valid one is launched or previewed.
    draft = models.TextField()
    revision = models.PositiveIntegerField(default=0)  # Counts saves of the draft, so that none overwrites another.
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # The version that new participants get.
    current = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    simulated = models.BooleanField(default=False)  # Its participants are bots.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return str(json.loads(self.draft)["title"])


class Member(models.Model):
    """A researcher's place in a study's team."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role_in_a_study")]

    def __str__(self) -> str:
        return self.role

    @property
    def may_edit(self) -> bool:
        return self.role != Role.VIEWER


class Version(models.Model):
    """A definition that never changes. One without a number is for previews."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(null=True)
    document = models.TextField()  # The definition, as JSON.
    # The sum of `Designer.tally` over the participations that are marked as tallied, as the bytes of its array.
    seen = models.BinaryField(default=bytes)
    warned = models.DateTimeField(null=True)  # When its researchers were told that its answers will be deleted.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_version_for_each_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def definition(self) -> Definition:
        return read_designer(self.document).definition


# Selects the participations whose answers count, as `Participation.is_usable` does for one.
USABLE = Q(status=Status.COMPLETE, excluded="", over_quota=False)


def holding_a_place() -> Q:
    """Select the participations that use up the quota: the usable ones, and those that may yet become so."""
    under_way = Q(status=Status.STARTED, excluded="", held_until__gt=timezone.now())
    return USABLE | under_way


class SavedAnswer(NamedTuple):
    """The fields of an `Answer`, which are much quicker to read than the model."""

    position: int
    page: str
    values: dict[str, Any]
    seconds: float


class Participation(models.Model):
    """One person's way through a study, from their consent to its version's text. No address or browser is kept."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participations")
    version = models.ForeignKey(Version, models.CASCADE, related_name="participations")
    mode = models.CharField(max_length=10, choices=Mode)
    name = models.CharField(max_length=20)  # In exports. It says nothing about the person.
    token_hash = models.CharField(max_length=64, unique=True)  # Of the token in the person's private link.
    panel_id = models.CharField(max_length=100, blank=True)
    panel_details = models.JSONField(default=dict)  # The panel's other references, by their names in its link.
    kept_parameters = models.JSONField(default=dict)  # Those of the link that the study exports.
    code = models.CharField(max_length=12)  # The person's own completion code.
    condition = models.TextField()  # A cell, as JSON with sorted keys.
    scenarios = models.JSONField(default=list)  # The draws that `Designer` chose.
    tallied = models.BooleanField(default=False)  # Whether its scenarios are counted in its version's `seen`.
    status = models.CharField(max_length=15, choices=Status, default=Status.STARTED)
    # Empty while the person is under way, and if they withdrew before reaching an end.
    outcome = models.CharField(max_length=15, choices=Outcome, blank=True)
    position = models.PositiveIntegerField(default=0)  # Of the present step, in `steps`.
    shown = models.DateTimeField(null=True)  # When the present step was first shown.
    pending = models.JSONField(default=dict)  # The present step's first try, refused form, or settings so far.
    held_until = models.DateTimeField()  # When the person times out and their place is freed. Each step puts it off.
    over_quota = models.BooleanField(default=False)  # They finished after their condition was full.
    flags = models.JSONField(default=list)  # From `quality_flags`.
    excluded = models.TextField(blank=True)  # The reason, if the team has excluded the person.
    consented = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["study", "name"], name="one_person_for_each_name"),
            models.UniqueConstraint(
                fields=["study", "mode", "panel_id"], condition=~Q(panel_id=""), name="one_for_each_panel_id"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def definition(self) -> Definition:
        return self.version.definition

    @property
    def cell(self) -> Cell:
        """The person's level of each of the study's conditions."""
        return dict(json.loads(self.condition))

    @cached_property
    def saved_answers(self) -> list[SavedAnswer]:
        return [SavedAnswer(*fields) for fields in self.answers.values_list(*SavedAnswer._fields)]

    @cached_property
    def saved_changes(self) -> list["SettingsChange"]:
        return list(self.changes.all())

    @cached_property
    def steps(self) -> list[StudyStep]:
        return build_steps(self.definition, self.cell, self.scenarios, self.name, self.earlier_answers)

    @cached_property
    def earlier_answers(self) -> dict[str, Any]:
        """The answers that the study branches on or pipes, by their questions' keys."""
        definition = self.definition
        answers: dict[str, Any] = {}
        if not definition.depends_on_answers:
            return answers
        for answer in self.saved_answers:
            for question in definition.find_page(answer.page).questions:
                if question.key in definition.single_questions and question.key in answer.values:
                    answers[question.key] = answer.values[question.key]
        return answers

    def forget_steps(self) -> None:
        """Have the answers read and the steps worked out again, since a new answer may change them."""
        vars(self).pop("saved_answers", None)
        if self.definition.depends_on_answers:
            vars(self).pop("steps", None)
            vars(self).pop("earlier_answers", None)

    @property
    def finished_step_count(self) -> int:
        return sum(not step.is_skipped for step in self.steps[: self.position])

    @property
    def step_count(self) -> int:
        """How many steps the person gets. It can fall when an answer leads past some."""
        return sum(not step.is_skipped for step in self.steps)

    @property
    def step(self) -> StudyStep:
        return self.steps[self.position]

    @property
    def seconds_on_step(self) -> float:
        if self.shown is None:
            return 0
        elapsed = timezone.now() - self.shown
        return round(elapsed.total_seconds(), 2)

    @property
    def ending(self) -> Ending:
        """The code and the return address that the person has earned, as their own version promised them."""
        parameters = self.panel_details | self.kept_parameters
        return self.definition.panel.ending(self.outcome, self.panel_id, self.code, parameters)

    @property
    def is_usable(self) -> bool:
        return self.status == Status.COMPLETE and not self.excluded and not self.over_quota


class Answer(models.Model):
    """All that a person answered in one step. It is saved once, and never changed."""

    participation = models.ForeignKey(Participation, models.CASCADE, related_name="answers")
    position = models.PositiveIntegerField()
    page = models.CharField(max_length=32)
    values = models.JSONField()  # By the key of the question or of the checklist's item.
    seconds = models.FloatField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["participation", "position"], name="one_answer_for_each_step")]

    def __str__(self) -> str:
        return self.page


class TextDigest(models.Model):
    """A hash of one written answer, in a study that flags people who wrote the same."""

    participation = models.ForeignKey(Participation, models.CASCADE, related_name="text_digests")
    digest = models.CharField(max_length=64, db_index=True)
    is_flagged = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.digest


class StudyImage(models.Model):
    """An image that a study's texts can show. It never changes, since a launched version may name it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="images")
    name = models.CharField(max_length=70)
    description = models.CharField(max_length=500)  # Offered as its alternative text.
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_image_for_each_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def markdown(self) -> str:
        """The line that shows it in a text."""
        escaped = re.sub(r"([][\\*_`<{}])", r"\\\1", self.description)
        return f"![{escaped}]({self.name})"


class SettingsChange(models.Model):
    """One thing that a person did on a settings page, such as flipping a switch or picking a profile."""

    participation = models.ForeignKey(Participation, models.CASCADE, related_name="changes")
    page = models.CharField(max_length=32)
    seconds = models.FloatField()  # Since the page was first shown.
    action = models.JSONField()
    allowed_share = models.FloatField()  # Afterwards.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.page


class LogEntry(models.Model):
    """Who exported, excluded, restored or launched what."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="log")
    who = models.CharField(max_length=150)
    what = models.TextField()
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.what
