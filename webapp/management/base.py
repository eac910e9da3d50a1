"""Base classes for the commands of `privet`."""

import json
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError

from recommender.base.errors import InputError
from recommender.data.decisions import Decisions
from recommender.data.importing.answers.sorting import is_plain
from recommender.data.importing.reading import read_decisions
from recommender.data.scales import read_ends
from recommender.learners.compiling import is_compiled
from webapp import VERSION
from webapp.jobs.compiling import wait_until_compiled

NO_BETTER = "No profiles were found that clearly beat one default for everyone."


def names(text: str) -> list[str]:
    """Split an option such as `--factors a,b` at its commas."""
    return [name.strip() for name in text.split(",") if name.strip()]


class PlainCommand(BaseCommand):
    """A command that hides Django's own options, and reports a user's mistake without a traceback."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(str(error)) from None
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        except OSError as error:
            if error.filename:
                raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from None
            raise CommandError(error) from None


class FileCommand(PlainCommand):
    """A command that reads a file of decisions, works out a report, and prints it as text or JSON."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            help="CSV, a workbook, SPSS, Stata or zip; without a mapping, with the columns participant and decision",
        )
        parser.add_argument("--factors", type=names, metavar="a,b", help="default: every other column")
        parser.add_argument("--ratings", type=names, metavar="a,b", help="columns of numbers that rate a scenario")
        parser.add_argument("--participants", metavar="FILE", help="questionnaire answers, a row for each participant")
        parser.add_argument(
            "--scale-ends",
            action="append",
            default=[],
            metavar='"trust: 1 to 7"',
            help="the lowest and highest answer that a rating, a scale or an item offered; can be repeated",
        )
        parser.add_argument("--mapping", metavar="FILE", help="YAML that says what each column is for")
        parser.add_argument("--design", metavar="FILE", help="a table with the levels of each block or item")
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_decisions(
            options["file"],
            factors=options["factors"],
            ratings=options["ratings"],
            participants=options["participants"],
            mapping=options["mapping"],
            design=options["design"],
            scale_ends=read_ends(options["scale_ends"]),
        )
        provenance = {
            "left_out": data.left_out,
            "simulated": data.simulated,
            "data_sha256": data.digest,
            "version": VERSION,
        }
        report = self.report(data, options) | provenance
        if options["json"]:
            self.stdout.write(json.dumps(report, indent=2))
        else:
            lines = self.describe_reading(data) + self.lines(report)
            self.stdout.write("\n".join(lines))

    def compile_if_needed(self) -> None:
        """Compile the learners before their first run, and say why it waits."""
        if not is_compiled():
            self.notify(
                "Compiling the learners for this computer. This happens once, and usually takes under a minute."
            )
            wait_until_compiled()

    def notify(self, text: str) -> None:
        """Tell the person who is waiting something that is not part of the result."""
        # The style `str` keeps Django from colouring it as an error.
        self.stderr.write(text, style_func=str)

    def report(self, data: Decisions, options: dict[str, Any]) -> dict[str, Any]:
        """Do the command's work, and return the value that `--json` prints."""
        raise NotImplementedError

    def lines(self, report: dict[str, Any]) -> list[str]:
        """Turn the report into the lines that are printed without `--json`."""
        raise NotImplementedError

    def describe_reading(self, data: Decisions) -> list[str]:
        """List what the user should know about how their file was read. A plain yes or no needs no account."""
        if all(is_plain(answer) for answer in data.answers):
            data = replace(data, answers=[])
        return data.describe_reading()
