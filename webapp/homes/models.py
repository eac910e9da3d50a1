"""A visitor's home, and the background jobs that check it and learn their view of it."""

from functools import cached_property

from django.db import models

from recommender.base.caching import cache_by_size
from smarthome.checks.home_report import HomeReport
from smarthome.checks.inspection import Inspection
from smarthome.events.event_scenarios import ScenarioGenerator
from smarthome.events.history import EventHistory
from smarthome.home.document import Home
from smarthome.simulation.inventory import Inventory
from webapp.common.ownership import Owned
from webapp.jobs.models import Work

# The caches weigh an entry as a length of JSON. Each step of an inspection leaves about this much in memory.
LENGTH_PER_STEP = 10
LENGTH_OF_A_GENERATOR = 500_000


@cache_by_size(megabytes=4)
def _read_home(document: str) -> Home:
    return Home.model_validate_json(document)


@cache_by_size(megabytes=4, extra_length=lambda inspection: inspection.steps * LENGTH_PER_STEP)
def _inspect_home(document: str) -> Inspection:
    return Inspection(_read_home(document))


def _read_history(events: str) -> EventHistory:
    return EventHistory.model_validate_json(events) if events else EventHistory()


@cache_by_size(megabytes=4, extra_length=lambda generator: LENGTH_OF_A_GENERATOR)
def _learn_events(document: str, events: str) -> ScenarioGenerator:
    return ScenarioGenerator(Inventory(_read_home(document)), _read_history(events))


@cache_by_size(megabytes=4)
def _read_report(document: str) -> HomeReport:
    return HomeReport.model_validate_json(document)


class StoredHome(Owned):
    """One person's home. No uploaded file is kept, only what was read from it. Change it through `store.change`."""

    document = models.TextField()  # A `Home`, as JSON.
    events = models.TextField(blank=True)  # An `EventHistory`, as JSON, if one was uploaded.

    def __str__(self) -> str:
        return f"Home {self.pk}"

    @property
    def home(self) -> Home:
        return _read_home(self.document)

    @property
    def inspection(self) -> Inspection:
        """What playing through the home's automations finds. That is slow, so it is cached until the home changes."""
        return _inspect_home(self.document)

    @cached_property
    def history(self) -> EventHistory:
        return _read_history(self.events)

    @property
    def scenario_generator(self) -> ScenarioGenerator:
        """What draws the scenarios of "What if". Learning takes longer than drawing, so it is cached too."""
        return _learn_events(self.document, self.events)


class HomeCheck(Work):
    """A job that checks a home, and then its result. It is shown only while its fingerprints are the home's."""

    TASK = "webapp.homes.tasks.check_home"

    home = models.ForeignKey(StoredHome, models.CASCADE, related_name="checks")
    # A report tells what these settings allow, so it goes when they are deleted.
    household = models.ForeignKey("preferences.StoredPreferences", models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=20)
    # See `webapp.homes.fingerprints`.
    report_fingerprint = models.CharField(max_length=64)
    situations_fingerprint = models.CharField(max_length=64)
    report = models.TextField(blank=True)  # A `HomeReport` in which nothing is dismissed, as JSON.
    situations = models.TextField(blank=True)  # See `webapp.homes.situation_examples`.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["home", "report_fingerprint"], name="one_check_for_each_state")]

    def __str__(self) -> str:
        return f"Home check {self.pk}"

    @property
    def home_report(self) -> HomeReport:
        return _read_report(self.report)


class Learning(Work):
    """A job that learns rules from a person's judgements, and chooses what to ask them next."""

    TASK = "webapp.homes.tasks.learn_view"

    home = models.ForeignKey(StoredHome, models.CASCADE, related_name="learnings")

    def __str__(self) -> str:
        return f"Learning {self.pk}"
