"""`privet report`: the statistical report on a file, as text, as JSON or as files for a paper."""

import json
import os
from pathlib import Path
from typing import Any

import django
from django.apps import apps
from django.core.management.base import CommandParser
from django.utils import timezone

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.data.scales import read_ends
from recommender.statistics.reports import SUFFIXES, Report, report, require_known_suffix
from webapp import VERSION
from webapp.management.base import PlainCommand, names
from webapp.management.home_report_text import remove_control_characters
from webapp.management.progress_bars import progress_bar

PAGE_SUFFIXES = (".html", ".htm")


class Command(PlainCommand):
    help = "Analyse people's decisions or ratings with mixed models, and their questionnaire."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a row for each judgement, such as a study's decisions.csv")
        parser.add_argument("--json", action="store_true", help="print one JSON value")
        parser.add_argument(
            "--out",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="write the report (.html), its tables (.doc, .tex, .csv), its R script (.R) or .json; can be repeated",
        )

        columns = parser.add_argument_group("the columns, which a study's export knows by itself")
        columns.add_argument("--factors", type=names, metavar="a,b", help="default: every column without another role")
        columns.add_argument("--ratings", type=names, metavar="a,b", help="columns of numbers that rate a scenario")
        columns.add_argument("--conditions", type=names, metavar="a,b", help="columns that are set once for a person")
        columns.add_argument("--participants", metavar="FILE", help="a questionnaire, with a row for each participant")
        columns.add_argument("--mapping", metavar="FILE", help="YAML that says what each column is for")
        columns.add_argument("--design", metavar="FILE", help="a table with the levels of each block or item")

        model = parser.add_argument_group("the model")
        model.add_argument("--outcome", metavar="COLUMN", help="default: the decision, or the only rating")
        model.add_argument("--model", choices=["ordinal", "linear"], help="for a rating; default: by its points")
        model.add_argument(
            "--items", metavar="COLUMN", help="names shared vignettes, or is combinations or none; default: recognised"
        )
        model.add_argument("--covariates", type=names, default=[], metavar="a,b", help="columns of either file")
        _add_repeatable(model, "--reference", "recipient: family", "the level that a factor's others are compared to")
        model.add_argument("--heat-map", type=names, metavar="a,b", help="its two factors; default: the most telling")

        scales = parser.add_argument_group("the questionnaire")
        _add_repeatable(scales, "--scale", "trust: q1,q2,q3", "a scale's items, unless they are named alike")
        scales.add_argument("--reversed", type=names, default=[], metavar="a,b", help="items worded against a scale")
        _add_repeatable(scales, "--scale-ends", "trust: 1 to 7", "the lowest and highest answer on offer")
        _add_repeatable(scales, "--path", "liking: trust,framing", "an outcome of the path model, and its causes")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["heat_map"] and all(path.suffix.lower() != ".html" for path in options["out"]):
            raise InputError("--heat-map chooses what the HTML file shows. Add --out with a name that ends in .html.")
        for path in options["out"]:
            require_known_suffix(path, [*PAGE_SUFFIXES, *SUFFIXES])
            _refuse_to_overwrite_input(path, options)
            if not path.parent.is_dir():
                raise InputError(f"Cannot write {path}. --out needs a file in a folder that exists.")
        with progress_bar("Fitting") as progress:
            result = report(
                options["file"],
                factors=options["factors"],
                items=options["items"],
                outcome=options["outcome"],
                model=options["model"],
                covariates=options["covariates"],
                references=_read_pairs(options["reference"]),
                ratings=options["ratings"],
                conditions=options["conditions"],
                participants=options["participants"],
                mapping=options["mapping"],
                design=options["design"],
                scales=_read_lists(options["scale"]),
                reversed_items=options["reversed"],
                scale_ends=read_ends(options["scale_ends"]),
                paths=_read_lists(options["path"]),
                progress=progress,
            )

        written = []
        for path in options["out"]:
            if path.suffix.lower() in PAGE_SUFFIXES:
                path.write_text(_render_page(result, options), encoding="utf-8")
                written.append(path)
            else:
                written += result.save(path)
        if options["json"]:
            self.stdout.write(json.dumps(result.summary(), indent=2))
        else:
            lines = [result.to_text()] + [f"Wrote {path}." for path in written]
            self.stdout.write(remove_control_characters("\n".join(lines)))


def _add_repeatable(group: Any, option: str, example: str, description: str) -> None:
    group.add_argument(option, action="append", default=[], metavar=f'"{example}"', help=f"{description}; repeatable")


def _read_pairs(entries: list[str]) -> dict[str, str]:
    pairs = {}
    for entry in entries:
        name, colon, value = entry.partition(":")
        if not colon:
            raise InputError(f"{quoted(entry)} needs a colon after its name.")
        pairs[name.strip()] = value.strip()
    return pairs


def _read_lists(entries: list[str]) -> dict[str, list[str]]:
    return {name: names(members) for name, members in _read_pairs(entries).items()}


def _refuse_to_overwrite_input(path: Path, options: dict[str, Any]) -> None:
    for option in ("file", "participants", "design"):
        if options[option] and Path(options[option]).resolve() == path.resolve():
            raise InputError(f"{quoted(path.name)} is one of the files to read. Give --out another name.")


def _render_page(result: Report, options: dict[str, Any]) -> str:
    # Only this file needs the templates, so only it waits for Django to start.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
    if not apps.ready:
        django.setup()
    from webapp.reports.presentation import prepare_findings, render_report_file

    context = prepare_findings(result.findings, dict(zip(("down", "across"), options["heat_map"] or (), strict=False)))
    if context.get("has_no_such_heat_map"):
        raise InputError("--heat-map takes two different factors or conditions, with at most 1,000 combinations.")
    stamp = {"created": timezone.now(), "version": VERSION}
    return render_report_file(context | {"subject": Path(options["file"]).name, "report": stamp})
