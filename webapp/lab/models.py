"""An upload becomes a data set. A data set has runs, whose jobs leave a candidate for each recipe."""

from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from recommender.data.decisions import Decisions
from recommender.data.importing.reading import StudySheets
from recommender.data.importing.sheets import Sheet
from recommender.evaluation.durations import TYPICAL_WORKLOAD, estimate_work
from recommender.evaluation.results import Result
from recommender.learners.recipes import Recipe
from webapp.jobs.models import UNFINISHED, JobStatus, Work
from webapp.preferences.models import Contribution, StoredDomain

MAX_NAME_LENGTH = 100


class Upload(models.Model):
    """A file that waits for its columns to be confirmed. It is deleted then, or after an hour."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Tables, already without what identifies people. The file itself is never stored.
    content = models.BinaryField()
    questionnaire = models.BinaryField(default=bytes)
    design = models.BinaryField(default=bytes)
    mapping = models.TextField(blank=True)  # As YAML, if one came with it.
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def sheets(self) -> StudySheets:
        return StudySheets(
            decisions=Sheet.from_bytes(bytes(self.content)),
            questionnaire=Sheet.from_bytes(bytes(self.questionnaire)) if self.questionnaire else None,
            design=Sheet.from_bytes(bytes(self.design)) if self.design else None,
        )


class DataSet(models.Model):
    """People's decisions, with the domain that was inferred from them. Only its owner sees it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="data_sets")
    domain = models.OneToOneField(StoredDomain, models.PROTECT, related_name="data_set")
    # Set if it was made from a study, whose participants can withdraw from it.
    study = models.ForeignKey("surveys.Study", models.PROTECT, null=True, related_name="data_sets")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    content = models.BinaryField()  # The decisions. It can be many megabytes, so most queries defer it.
    digest = models.CharField(max_length=64)  # The SHA-256 of the decisions.
    participant_count = models.PositiveIntegerField()
    decision_count = models.PositiveIntegerField()
    allowed_count = models.PositiveIntegerField()
    simulated = models.BooleanField(default=False)
    mapping = models.TextField(blank=True)  # How its file was read, as YAML.
    reading = models.JSONField(default=list)  # What was left out or changed on the way, in words.
    layout = models.TextField(blank=True)  # One that the researcher set for the next runs, as JSON.
    annotated = models.DateTimeField(null=True)  # When the researcher last edited its domain's words, questions or map.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lab:data-set", args=[self.pk])

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions.from_bytes(bytes(self.content))

    @property
    def allowed_share(self) -> float:
        return self.allowed_count / self.decision_count


class CopiedContribution(models.Model):
    """Links a visitor's answers to the person of a data set that they became. Researchers never see it."""

    data_set = models.ForeignKey(DataSet, models.CASCADE, related_name="copied_contributions")
    # It is empty only between the delete of the answers and the removal of this copy.
    contribution = models.ForeignKey(Contribution, models.SET_NULL, null=True, related_name="+")
    participant = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.participant


class Run(models.Model):
    """One recipe, or a comparison of many. Workers take its jobs one at a time."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    data_set = models.ForeignKey(DataSet, models.CASCADE, related_name="runs")
    version = models.CharField(max_length=40)  # Of the Privet that started it.
    digest = models.CharField(max_length=64)  # The data set's. A withdrawal changes that, and deletes the run.
    layout = models.TextField(blank=True)  # The data set's when the run started.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        if self.is_comparison:
            return gettext("Comparison of %(count)d candidates") % {"count": len(self.recipes)}
        return self.recipes[0].label

    def get_absolute_url(self) -> str:
        return reverse("lab:run", args=[self.pk])

    @cached_property
    def job_list(self) -> list["Job"]:
        """The run's jobs, read once so that its status and progress agree with each other."""
        return list(self.jobs.all())

    @cached_property
    def recipes(self) -> list[Recipe]:
        recipes = []
        for job in self.job_list:
            recipes.extend(job.recipes)
        return recipes

    @property
    def is_comparison(self) -> bool:
        return len(self.recipes) > 1

    @property
    def status(self) -> JobStatus:
        """One status for all of its jobs. A run has failed only if every job has."""
        statuses = {job.status for job in self.job_list}
        if statuses == {JobStatus.QUEUED}:
            return JobStatus.QUEUED
        if statuses.intersection(UNFINISHED):
            return JobStatus.RUNNING
        if JobStatus.CANCELLED in statuses:
            return JobStatus.CANCELLED
        if JobStatus.DONE in statuses:
            return JobStatus.DONE
        return JobStatus.FAILED

    @property
    def is_active(self) -> bool:
        return self.status in UNFINISHED

    @property
    def is_compiling(self) -> bool:
        return any(job.is_compiling and job.status == JobStatus.RUNNING for job in self.job_list)

    @property
    def progress(self) -> float:
        """The share of the work that is over, with each job weighted by its estimated time."""
        total_cost = 0.0
        finished_cost = 0.0
        for job in self.job_list:
            cost = estimate_work(job.recipes, TYPICAL_WORKLOAD)
            share_done = job.progress if job.status in UNFINISHED else 1
            total_cost += cost
            finished_cost += cost * share_done
        return finished_cost / total_cost


class Job(Work):
    """Recipes of a run that one worker learns together, since they share their costly part."""

    TASK = "webapp.lab.tasks.learn"
    IS_LONG = True

    run = models.ForeignKey(Run, models.CASCADE, related_name="jobs")
    position = models.PositiveIntegerField()  # Of its first recipe, among those of the run.
    parameters = models.JSONField()  # A list with each recipe's parameters.
    # Whether its worker is waiting for the learners to be compiled, as after an installation.
    is_compiling = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Job {self.pk}"

    @cached_property
    def recipes(self) -> list[Recipe]:
        return [Recipe.read(parameters) for parameters in self.parameters]


class Candidate(models.Model):
    """What one recipe of a run found."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    run = models.ForeignKey(Run, models.CASCADE, related_name="candidates")
    position = models.PositiveIntegerField()
    outcome = models.TextField()  # A `Result`, as JSON.
    # A copy of the outcome's summary, so that a comparison need not read every tree.
    summary = models.TextField()
    # What was typed into the form for publishing it, so that a preview and Back lose nothing.
    typed = models.JSONField(default=dict)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="one_candidate_for_each_recipe")]

    def __str__(self) -> str:
        return f"Candidate {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lab:candidate", args=[self.pk])

    @cached_property
    def result(self) -> Result:
        return Result.model_validate_json(self.outcome)
