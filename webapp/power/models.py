"""The stored power analysis, which is also the job that computes it."""

from functools import cached_property

from django.db import models

from recommender.statistics.power_findings import Assumptions, PowerCurve
from webapp.jobs.models import UNFINISHED, Work


class PowerAnalysis(Work):
    """The latest power analysis of a study. It holds nothing about real participants."""

    TASK = "webapp.power.tasks.simulate"
    IS_LONG = True

    study = models.ForeignKey("surveys.Study", models.CASCADE, related_name="power_analyses")
    draft = models.TextField()  # The study's draft when this was asked for.
    request = models.TextField()  # The Assumptions, as JSON.
    outcome = models.TextField(blank=True)  # The PowerCurve, as JSON, or empty while there is none.

    def __str__(self) -> str:
        return f"Power analysis {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.status in UNFINISHED

    @property
    def is_outdated(self) -> bool:
        return self.draft != self.study.draft

    @property
    def assumptions(self) -> Assumptions:
        return Assumptions.model_validate_json(self.request)

    @cached_property
    def curve(self) -> PowerCurve | None:
        return PowerCurve.model_validate_json(self.outcome) if self.outcome else None
