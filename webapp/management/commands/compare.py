"""`privet compare`: run every method on a file, and print a table of the candidates."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from recommender.data.decisions import Decisions
from recommender.evaluation import charts
from recommender.evaluation.comparison_grid import explain_skipped_methods, plan_comparison_jobs
from recommender.evaluation.parallel_comparison import estimate_comparison_seconds, summarise_jobs
from recommender.evaluation.result_tables import format_results_csv, tabulate_candidates
from recommender.evaluation.results import Summary
from recommender.evaluation.selection import Comparison, compare
from recommender.learners.recipes import Recipe
from webapp import VERSION
from webapp.management.base import NO_BETTER, FileCommand
from webapp.management.progress_bars import progress_bar

MAX_DEFAULT_WORKERS = 4
# The headings of the printed figures, by their key in a candidate's row.
FIGURE_HEADINGS = {
    "accuracy": "accuracy",
    "refusals_allowed": "refusals",
    "wrongly_allowed": "too open",
    "wrongly_denied": "too shut",
    "optimistic": "optimistic",
    "in_use_asks": "in use: asks",
    "in_use_right": "right",
    "in_use_refusals_allowed": "refusals",
}
LEGEND = [
    "* is the frontier. Accuracy is for new people, corrected for choosing among these.",
    "Refusals is the share of what people refused that is allowed.",
    "In use, Privet asks about what is doubtful. Right is a share of what it does not ask about.",
]


class Command(FileCommand):
    help = "Run every method on a file of decisions, and compare them on people held out from learning."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        default_workers = min(os.cpu_count() or 1, MAX_DEFAULT_WORKERS)
        parser.add_argument("--full", action="store_true", help="25 confidence factors in place of 3, and more starts")
        parser.add_argument("--workers", type=int, default=default_workers, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument("--out", type=Path, metavar="DIR", help="write results.csv and the charts there")

    def report(self, data: Decisions, options: dict[str, Any]) -> dict[str, Any]:
        if options["workers"] < 1:
            raise CommandError("There must be at least one worker.")
        folder = options["out"]
        if folder:
            # A folder that cannot be made should stop the command before the long part.
            folder.mkdir(parents=True, exist_ok=True)

        self.compile_if_needed()
        jobs = plan_comparison_jobs(data, full=options["full"], seed=options["seed"])
        comparison = compare(self._run_jobs(data, jobs, options["workers"]))
        if folder:
            _write_files(comparison, data, folder)

        return {
            "candidates": tabulate_candidates(comparison),
            "suggested": _get_label(comparison, comparison.suggested),
            "better_personal": _get_label(comparison, comparison.better_personal),
            **_collect_suggested_figures(comparison),
            "beats_default": comparison.beats_default,
            "skipped": explain_skipped_methods(data),
        }

    def _run_jobs(self, data: Decisions, jobs: list[list[Recipe]], workers: int) -> list[Summary]:
        """Return a summary for each recipe, in the order of the jobs, whichever worker finishes first."""
        count = sum(len(job) for job in jobs)
        minutes = max(estimate_comparison_seconds(data, jobs, workers) / 60, 0.1)
        self.notify(f"{count} candidates, in roughly {minutes:.1f} minutes.")
        with progress_bar("Comparing") as progress:
            return summarise_jobs(data, jobs, workers, progress)

    def lines(self, report: dict[str, Any]) -> list[str]:
        lines = [_format_line(" ", "", "", "rules", list(FIGURE_HEADINGS.values()))]
        lines += [_format_candidate(row) for row in report["candidates"]]
        lines += ["", *LEGEND]
        lines.append(report["skipped"])
        if report["beats_default"] is False:
            lines.append(NO_BETTER)
        if report["suggested"]:
            figures = f"{report['accuracy']:.1%} accurate"
            if report["refusals_allowed"] is not None:
                figures += f", {report['refusals_allowed']:.1%} of refusals allowed"
            lines.append(f"Suggested: {report['suggested']} ({figures})")
        if report["better_personal"]:
            lines.append("More accurate still: personal, which makes settings for each person.")
        return lines


def _collect_suggested_figures(comparison: Comparison) -> dict[str, Any]:
    if comparison.suggested is None:
        return {"accuracy": None, "refusals_allowed": None, "in_use": None}
    scores = comparison.scores(comparison.suggested)
    return {
        "accuracy": scores.accuracy,
        "refusals_allowed": scores.refusals_allowed,
        **comparison.summaries[comparison.suggested].model_dump(include={"in_use"}),
    }


def _get_label(comparison: Comparison, position: int | None) -> str | None:
    if position is None:
        return None
    return comparison.summaries[position].recipe.label


def _format_candidate(row: dict[str, Any]) -> str:
    figures = []
    for name in FIGURE_HEADINGS:
        figures.append("" if row[name] is None else f"{row[name]:.1%}")
    mark = "*" if row["frontier"] else " "
    return _format_line(mark, row["method"], row["parameters"], str(row["rules"]), figures)


def _format_line(mark: str, method: str, parameters: str, rules: str, figures: list[str]) -> str:
    figure_columns = ""
    for figure, heading in zip(figures, FIGURE_HEADINGS.values(), strict=True):
        figure_columns += "  " + figure.rjust(max(len(heading), len("100.0%")))
    return f"{mark} {method:<14}{parameters:<36}{rules:>6}{figure_columns}"


def _write_files(comparison: Comparison, data: Decisions, folder: Path) -> None:
    texts = {"results.csv": format_results_csv(comparison, data.simulated, data.digest, VERSION)}
    for name, draw in charts.COMPARISON_CHARTS.items():
        texts[f"{name}.svg"] = draw(comparison, data.simulated)
    for file_name, text in texts.items():
        (folder / file_name).write_text(text, encoding="utf-8")
