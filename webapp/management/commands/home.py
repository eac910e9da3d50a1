"""`privet home`: check automations, play them on Home Assistant, follow a live home, or measure the guard."""

import json
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from smarthome.guard.recordings import read_houses
from webapp.live.listener import Listener
from webapp.management import home_check, home_play
from webapp.management.base import PlainCommand
from webapp.management.progress_bars import progress_bar


class Command(PlainCommand):
    help = "Check a Home Assistant configuration, play it, follow a live home, or measure the guard."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        home_check.add_arguments(actions.add_parser("check", help=home_check.HELP))
        home_play.add_arguments(actions.add_parser("play", help=home_play.HELP))
        actions.add_parser("listen", help="follow the Home Assistant at PRIVET_HA_URL; `privet serve` does this too")
        evaluate = actions.add_parser("evaluate", help="measure the guard's detectors on recorded houses")
        evaluate.add_argument("folder", type=Path, metavar="DIR", help="with files named like houseA_events.csv")
        evaluate.add_argument("--activities", action="store_true", help="also read houseA_activities.csv and so on")
        evaluate.add_argument("--seed", type=int, default=0, metavar="N", help="for the replays")
        evaluate.add_argument("--json", action="store_true", help="print one JSON value")

    def handle(self, *args: Any, **options: Any) -> None:
        match options["action"]:
            case "check":
                self._check(options)
            case "play":
                self._play(options)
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
        if status := home_check.check_and_print(options, self.stdout, self.stderr):
            sys.exit(status)

    def _play(self, options: dict[str, Any]) -> None:
        if status := home_play.play_and_print(options, self.stdout, self.stderr):
            sys.exit(status)
