"""`privet home`: check automations, follow a live home, or measure the guard."""

import json
import sys
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

import pandas as pd
from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from recommender import builtin
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.preferences import imports
from smarthome.checks.home_report import HomeReport
from smarthome.checks.inspection import Inspection
from smarthome.configuration.loading import load_paths
from smarthome.events import history
from smarthome.guard.recordings import read_houses
from smarthome.home.configured import read_home
from smarthome.home.document import Home
from webapp.live.listener import Listener
from webapp.management.base import PlainCommand
from webapp.management.home_report_text import format_guesses, format_report
from webapp.management.progress_bars import progress_bar

EXIT_FINDINGS = 1
EXIT_UNREADABLE = 2
EXIT_INCOMPLETE = 3


class Command(PlainCommand):
    help = "Check Home Assistant automations, follow a live home, or measure the guard."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser(
            "check", help="exits 1 on findings, 2 on an unreadable file, 3 if only some was checked"
        )
        check.add_argument("files", nargs="+", type=Path, metavar="FILE", help="automations, as YAML")
        check.add_argument("--settings-file", type=Path, metavar="FILE", help="exported smart home settings")
        check.add_argument("--history", type=Path, metavar="FILE", help="Home Assistant's history, as CSV")
        check.add_argument(
            "--time-zone", metavar="NAME", help="the home's; without it, a history's times stand as written"
        )
        actions.add_parser("listen", help="follow the Home Assistant at PRIVET_HA_URL; `privet serve` does this too")
        evaluate = actions.add_parser("evaluate", help="measure the guard's detectors on recorded houses")
        evaluate.add_argument("folder", type=Path, metavar="DIR", help="with files named like houseA_events.csv")
        evaluate.add_argument("--activities", action="store_true", help="also read houseA_activities.csv and so on")
        evaluate.add_argument("--seed", type=int, default=0, metavar="N", help="for the replays")
        for action in (check, evaluate):
            action.add_argument("--json", action="store_true", help="print one JSON value")

    def handle(self, *args: Any, **options: Any) -> None:
        match options["action"]:
            case "check":
                self._check(options)
            case "listen":
                self._listen()
            case "evaluate":
                self._evaluate(options)

    def _listen(self) -> None:
        if not settings.HOME_ASSISTANT_URL:
            raise CommandError("Set PRIVET_HA_URL and PRIVET_HA_TOKEN.")
        Listener().run()

    def _evaluate(self, options: dict[str, Any]) -> None:
        # Imported here so that a check does not wait for scikit-learn.
        from smarthome.guard.detector_evaluation import evaluate

        with progress_bar("Measuring") as progress:
            houses = read_houses(options["folder"], options["activities"])
            figures = evaluate(houses, options["seed"], progress)
        if options["json"]:
            self.stdout.write(json.dumps(figures, indent=2))
            return
        detectors = {"default": figures, "Duenna": figures["paper_detector"], "device by hour": figures["baseline"]}
        measures = [key for key in figures["baseline"] if key != "houses"]
        tables = {
            "All houses": pd.DataFrame(detectors, index=measures, dtype=float),
            "The default detector in each house": pd.DataFrame(figures["houses"]),
        }
        for title, table in tables.items():
            self.stdout.write(f"{title}\n{table.round(3).to_string()}\n\n")

    def _check(self, options: dict[str, Any]) -> None:
        try:
            home, report = _check_files(options)
        except InputError as error:
            raise CommandError(str(error), returncode=EXIT_UNREADABLE) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}.", returncode=EXIT_UNREADABLE) from None
        if options["json"]:
            self.stdout.write(json.dumps(report.plain(), indent=2))
        else:
            lines = format_report(report) + format_guesses(home)
            self.stdout.write("\n".join(lines))
        if report.findings:
            sys.exit(EXIT_FINDINGS)
        if not report.is_complete:
            sys.exit(EXIT_INCOMPLETE)


def _check_files(options: dict[str, Any]) -> tuple[Home, HomeReport]:
    home = read_home(load_paths(options["files"]))

    past_events = None
    if options["history"]:
        content = _read_up_to(options["history"], history.MAX_BYTES)
        home, past_events = history.read_history(content, home, _find_time_zone(options["time_zone"]))

    preferences = None
    if options["settings_file"]:
        content = _read_up_to(options["settings_file"], imports.MAX_BYTES)
        household = builtin.load_bundle("household").domain
        preferences = imports.import_preferences(household, imports.read_saved(content))

    return home, Inspection(home).report(preferences, past_events)


def _find_time_zone(name: str | None) -> ZoneInfo | None:
    if name is None:
        return None
    if name not in available_timezones():
        raise InputError(f"{quoted(name)} is not a time zone such as Europe/Berlin.")
    return ZoneInfo(name)


def _read_up_to(path: Path, limit: int) -> bytes:
    """Read at most one byte more than the limit, which is enough for the file's reader to refuse it."""
    with path.open("rb") as file:
        return file.read(limit + 1)
