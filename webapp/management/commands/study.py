"""`privet study`: rehearse a study with bots, or export one."""

import json
import os
import subprocess
import sys
from argparse import SUPPRESS
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from surveys import authoring
from surveys.exports.files import PILOT_PREFIX, write_all
from surveys.exports.tables import StudyExport
from surveys.models import USABLE, Mode, State, Study
from webapp.management.base import PlainCommand
from webapp.management.progress_bars import progress_bar
from webapp.studies.rehearsal import read_effects, rehearse

MAX_BOTS = 100_000
# Whom a study's log names as having exported it.
EXPORTER = "the command line"


class Command(PlainCommand):
    help = "Rehearse a study with bots, or export one."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        bots = actions.add_parser("rehearse", help="send bots through a study in a throwaway database, and export it")
        bots.add_argument("key", metavar="KEY", help=f"{', '.join(authoring.TEMPLATES)}, a YAML file, or a study's key")
        bots.add_argument("--participants", type=int, default=50, metavar="N", help="how many arrive (default 50)")
        bots.add_argument("--drop-out", type=float, default=0, metavar="P", help="the share that leaves early")
        bots.add_argument("--seed", type=int, default=0, metavar="N", help="for the bots' answers")
        bots.add_argument(
            "--effect",
            action="append",
            default=[],
            metavar="FACTOR=LEVEL:RATIO",
            help="plant an odds ratio of allowing, or of a higher rating, for a level; can be repeated",
        )
        # Set by `_rehearse_in_child_process`, for the child.
        bots.add_argument("--here", action="store_true", help=SUPPRESS)
        export = actions.add_parser("export", help="write a study's answers")
        export.add_argument("key", metavar="KEY", help="the last part of the study's address")
        export.add_argument("--pilot", action="store_true", help="the pilot's participants, in files named pilot-*")
        export.add_argument("--payments", action="store_true", help="also the file with panel ids")
        for action in (bots, export):
            action.add_argument("--out", type=Path, required=True, metavar="DIR")
            action.add_argument("--json", action="store_true", help="print one JSON value")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "export":
            mode = Mode.PILOT if options["pilot"] else Mode.REAL
            self._export(StudyExport(authoring.find_study(options["key"]), mode), options)
        elif options["here"]:
            self._export(StudyExport(_rehearse_here(options)), options)
        else:
            _rehearse_in_child_process(options)

    def _export(self, export: StudyExport, options: dict[str, Any]) -> None:
        os.umask(0o077)  # Only this user may read people's answers.
        write_all(export, options["out"], EXPORTER, options.get("payments", False))

        people = export.study.participations.filter(mode=export.mode)
        report = {"participants": people.count(), "usable": people.filter(USABLE).count(), "out": str(options["out"])}
        summary = "{participants} participants, {usable} of them usable. The files are in {out}.".format(**report)
        if export.is_pilot:
            report["pilot"] = True
            summary = f"In the pilot: {summary} They are named {PILOT_PREFIX}*."
        self.stdout.write(json.dumps(report) if options["json"] else summary)


def _load_definition_json(options: dict[str, Any]) -> str:
    """Load the definition of a template, a file or a stored study. One that cannot be rehearsed is refused."""
    definition = authoring.load_definition(options["key"])
    read_effects(definition, options["effect"])
    is_stored = options["key"] not in authoring.TEMPLATES and not Path(options["key"]).is_file()
    # A draft from an earlier release is read by other rules, so it is passed on as it is.
    return authoring.find_study(options["key"]).draft if is_stored else definition.model_dump_json()


def _rehearse_in_child_process(options: dict[str, Any]) -> None:
    """Run this command again with a throwaway database, so that no bot can reach a real study."""
    if not 1 <= options["participants"] <= MAX_BOTS or not 0 <= options["drop_out"] <= 1:
        raise CommandError(f"--participants must be from 1 to {MAX_BOTS:,}, and --drop-out from 0 to 1.")
    definition_json = _load_definition_json(options)
    options["out"].mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as data_folder:
        definition_file = Path(data_folder) / "study.json"
        definition_file.write_text(definition_json, encoding="utf-8")

        command = [sys.executable, "-P", "-m", "webapp", "study", "rehearse", str(definition_file), "--here"]
        command.append(f"--participants={options['participants']}")
        command.append(f"--drop-out={options['drop_out']}")
        command.append(f"--seed={options['seed']}")
        command.append(f"--out={options['out']}")
        command += [f"--effect={effect}" for effect in options["effect"]]
        if options["json"]:
            command.append("--json")

        environment = os.environ.copy()
        environment["PRIVET_DATA_DIR"] = data_folder
        for variable in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PRIVET_URL"):
            environment[variable] = ""

        child = subprocess.run(command, env=environment)
        if child.returncode:
            sys.exit(child.returncode)


def _rehearse_here(options: dict[str, Any]) -> Study:
    """In the child process, create the study in the throwaway database and send the bots through it."""
    definition_file = Path(options["key"])
    if definition_file.parent.resolve() != settings.DATA_DIR:
        raise CommandError("A rehearsal runs only in a database of its own.")
    call_command("migrate", verbosity=0)
    draft = definition_file.read_text(encoding="utf-8")
    study = Study.objects.create(key="rehearsal", draft=draft, simulated=True)
    authoring.change_state(study, State.OPEN)
    study.refresh_from_db()

    effects = read_effects(authoring.read_drafted_definition(study), options["effect"])
    bots = rehearse(study, options["participants"], options["drop_out"], options["seed"], effects=effects)
    with progress_bar("Rehearsing") as progress:
        for finished, _bot in enumerate(bots, start=1):
            progress(finished / options["participants"])
    return study
