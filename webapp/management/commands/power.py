"""`privet power`: simulate how many people a study needs."""

import json
from pathlib import Path
from textwrap import fill
from typing import Any

from django.core.management.base import CommandParser

from recommender.evaluation.power_chart import draw_power
from recommender.statistics.power_findings import Assumptions, PowerCurve
from surveys import authoring
from webapp.management.base import PlainCommand
from webapp.power.study_power import count_most_people, estimate_power

PARAGRAPH_WIDTH = 100
# The options that have a default: each one's type, placeholder and help.
FURTHER_OPTIONS = {
    "most_people": (int, "N", "where the curve ends at the latest"),
    "base_rate": (float, "P", "a typical person's chance to allow at the reference level, or to rate above the middle"),
    "person_sd": (float, "SD", "how much people differ, in log odds"),
    "slope_sd": (float, "SD", "how much the effect differs between people"),
    "vignette_sd": (float, "SD", "how much shared vignettes differ"),
    "runs": (int, "N", "simulated studies of each size; large sizes get fewer"),
    "seed": (int, "N", "the same seed gives the same curve"),
}


class Command(PlainCommand):
    help = "Simulate a study with a stated effect, and say how often its report would find it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", help=f"{', '.join(authoring.TEMPLATES)}, a YAML file, or a study's key")
        parser.add_argument("--factor", required=True, metavar="KEY", help="a factor or a condition")
        parser.add_argument("--level", required=True, metavar="KEY", help="it is compared with the reference level")
        parser.add_argument("--odds-ratio", required=True, type=float, metavar="X")
        for name, (kind, metavar, description) in FURTHER_OPTIONS.items():
            default = Assumptions.model_fields[name].default
            option = "--" + name.replace("_", "-")
            parser.add_argument(option, type=kind, metavar=metavar, help=f"{description} (default {default})")
        parser.add_argument("--chart", type=Path, metavar="FILE", help="write the curve as SVG")
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def handle(self, *args: Any, **options: Any) -> None:
        definition = authoring.load_definition(options["study"])
        given = {name: options[name] for name in Assumptions.model_fields if options[name] is not None}
        usual_people = min(Assumptions.model_fields["most_people"].default, count_most_people(definition))
        curve = estimate_power(definition, Assumptions.read({"most_people": usual_people} | given))
        if options["json"]:
            self.stdout.write(json.dumps(curve.plain() | {"preregistration": curve.preregistration}, indent=2))
        else:
            self.stdout.write("\n".join(_write_lines(curve)))
        if options["chart"]:
            options["chart"].write_text(draw_power(curve), encoding="utf-8")


def _write_lines(curve: PowerCurve) -> list[str]:
    lines = [curve.headline, *curve.notes, "", "People   Power   95% interval   Simulated studies"]
    for point in curve.points:
        low, high = point.interval
        untested = f" ({point.untested} gave no estimate)" if point.untested else ""
        lines.append(f"{point.people:6,} {point.power:7.0%} {low:6.0%} to {high:4.0%} {point.runs:19,}{untested}")
    return [*lines, "", fill(curve.preregistration, PARAGRAPH_WIDTH, break_on_hyphens=False)]
