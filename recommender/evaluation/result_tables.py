"""A comparison as a table, and tables as CSV that is safe to open in a spreadsheet."""

from typing import Any

import pandas as pd

from recommender.base.spreadsheets import escape_formula
from recommender.evaluation.results import InUse, LayoutFit, Trade
from recommender.evaluation.selection import Comparison
from recommender.models.advice import Asking

IN_USE_PREFIXES: dict[Asking, str] = {"usual": "in_use", "less": "in_use_less", "more": "in_use_more"}


def tabulate_candidates(comparison: Comparison) -> list[dict[str, Any]]:
    """Return a row for each candidate, the simplest first.

    `accuracy`, `low` and `high` are corrected for choosing among the candidates. No other figure is.
    """
    frontier = comparison.frontier
    rows = []
    for position in comparison.simplest_first:
        row = _collect_figures(comparison, position)
        row["frontier"] = position in frontier
        row["suggested"] = position == comparison.suggested
        rows.append(row)
    return rows


def _collect_figures(comparison: Comparison, position: int) -> dict[str, Any]:
    summary = comparison.summaries[position]
    scores = comparison.scores(position)
    low, high = scores.interval
    (rightly_denied, wrongly_allowed), (wrongly_denied, rightly_allowed) = scores.confusion
    row = {
        "method": summary.recipe.method,
        "parameters": summary.recipe.parameters,
        "starts": summary.recipe.starts,
        "seed": summary.recipe.seed,
        "profiles": summary.profiles,
        "rules": summary.rules,
        "nodes_per_profile": summary.nodes,
        "accuracy": scores.accuracy,
        "low": low,
        "high": high,
        "measured": summary.scores.accuracy,
        "as_published": summary.published,
        "refusals_allowed": scores.refusals_allowed,
        "wrongly_allowed": scores.wrongly_allowed,
        "wrongly_denied": scores.wrongly_denied,
        "worst_tenth": scores.worst_tenth,
        "unasked": scores.unasked,
        "rightly_denied_count": rightly_denied,
        "wrongly_allowed_count": wrongly_allowed,
        "wrongly_denied_count": wrongly_denied,
        "rightly_allowed_count": rightly_allowed,
        "optimistic": summary.optimistic,
        "settings_accuracy": summary.settings_accuracy,
    }
    row |= _collect_in_use_figures(summary.in_use)
    for fit in summary.fits:
        if not fit.is_plain:
            row[_name_layout_column(fit)] = fit.accuracy
    return row


def _collect_in_use_figures(in_use: InUse | None) -> dict[str, float | None]:
    """Name each figure as in `in_use_asks` or `in_use_more_asks`. It is None if it was not measured."""
    figures = {}
    for asking, prefix in IN_USE_PREFIXES.items():
        for name in Trade.model_fields:
            figures[f"{prefix}_{name}"] = getattr(in_use.trades[asking], name) if in_use else None
    return figures


def _name_layout_column(fit: LayoutFit) -> str:
    return f"accuracy_in_{fit.domain}_{fit.layout}" if fit.domain else "accuracy_in_own_layout"


def format_results_csv(comparison: Comparison, simulated: bool, digest: str, version: str) -> str:
    """Write the table of candidates. Every row also says which data and which version of Privet it came from."""
    table = pd.DataFrame(tabulate_candidates(comparison))
    table = table.assign(simulated=simulated, data_sha256=digest, version=version)
    # A run's file is a record that people keep and cite, so it stays as the release that made the run wrote it.
    later_columns = ["refusals_allowed", *_collect_in_use_figures(None)]
    columns = [column for column in table.columns if column not in later_columns]
    if any(summary.in_use for summary in comparison.summaries):
        columns += later_columns
    return format_csv(table[columns])


def format_csv(table: pd.DataFrame) -> str:
    """Write a table in which no cell or heading can run as a formula."""
    escaped = table.map(escape_formula).rename(columns=escape_formula)
    return escaped.to_csv(index=False, lineterminator="\n")
