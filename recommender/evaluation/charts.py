"""Charts as SVG, drawn by Vega-Lite. Each function builds a Vega-Lite specification and renders it."""

from collections.abc import Sequence
from textwrap import wrap

from recommender.evaluation.chart_parts import (
    Row,
    build_log_axis,
    build_method_points,
    build_percent_axis,
    encode_colours,
    render_chart,
)
from recommender.evaluation.result_tables import tabulate_candidates
from recommender.evaluation.results import Calibration, Curves
from recommender.evaluation.selection import Comparison
from recommender.evaluation.trade_charts import draw_refusals_allowed, draw_right_unasked
from recommender.statistics.effect_findings import Rate

BLUE = "#0062a2"
GREEN = "#00845f"
ORANGE = "#c84a00"
DASHED = [4, 3]
SOLID = [1, 0]

# The labels of levels, in a chart of rates.
LABEL_CHARACTERS = 26
LABEL_MAX_LINES = 7
LABEL_LINE_HEIGHT = 12
ONE_LINE_ROW_HEIGHT = 22


def draw_frontier(comparison: Comparison, simulated: bool) -> str:
    """Draw each candidate's accuracy against its number of rules."""
    rows = tabulate_candidates(comparison)
    line = {"type": "line", "interpolate": "step-after", "color": "#555", "strokeDash": DASHED, "strokeWidth": 1}
    ring = {"type": "point", "size": 420, "color": "#000", "strokeWidth": 1.5}
    spec = {
        "encoding": {
            "x": build_log_axis(rows, "rules", "Rules in all profiles"),
            "y": build_percent_axis("accuracy", "Accuracy for new people"),
        },
        "layer": [
            {"transform": [{"filter": "datum.frontier"}], "mark": line},
            build_method_points(rows),
            {"transform": [{"filter": "datum.suggested"}], "mark": ring},
        ],
    }
    subtitle = "Corrected for choosing among these candidates.\nDashed: the frontier. Ringed: suggested."
    return render_chart(spec, rows, "Accuracy against size", subtitle, simulated)


def draw_optimistic(comparison: Comparison, simulated: bool) -> str:
    """Draw the dissertation's measure against the size of the trees, for the candidates that have trees."""
    rows = [row for row in tabulate_candidates(comparison) if row["optimistic"] is not None]
    spec = {
        "encoding": {
            "x": build_log_axis(rows, "nodes_per_profile", "Nodes in a profile"),
            "y": build_percent_axis("optimistic", "Optimistic accuracy"),
        },
        "layer": [build_method_points(rows)],
    }
    return render_chart(spec, rows, "The dissertation’s measure", "Optimistic: not accuracy for new people.", simulated)


def draw_question_curves(comparison: Comparison, simulated: bool) -> str:
    """Draw accuracy against the number of questions, for the most accurate candidate of each method with curves."""
    rows = []
    for method, curves in _find_best_curves(comparison).items():
        for way, accuracies in {"chosen": curves.chosen, "random": curves.random}.items():
            for count, accuracy in enumerate(accuracies):
                rows.append({"method": method, "way": way, "questions": count, "accuracy": accuracy})

    question_axis = {
        "field": "questions",
        "type": "quantitative",
        "title": "Questions answered",
        "axis": {"tickMinStep": 1},
    }
    dashes = {"field": "way", "title": None, "scale": {"range": [SOLID, DASHED]}}
    spec = {
        "encoding": {"x": question_axis, "y": build_percent_axis("accuracy", "Accuracy, uncorrected")},
        "layer": [
            {"mark": "line", "encoding": {"color": encode_colours(rows), "strokeDash": dashes}},
            build_method_points(rows, size=40),
        ],
    }
    subtitle = "Chosen by the model, or at random.\nEach method’s most accurate candidate."
    return render_chart(spec, rows, "Accuracy against questions", subtitle, simulated)


# By the name that each has in its address and its file.
COMPARISON_CHARTS = {
    "frontier": draw_frontier,
    "questions": draw_question_curves,
    "optimistic": draw_optimistic,
    "asking-right": draw_right_unasked,
    "asking-refusals": draw_refusals_allowed,
}


def draw_calibration(measured: Calibration, simulated: bool) -> str:
    """Draw how often people allowed against how likely the model said that was."""
    diagonal = {
        "data": {"values": [{"predicted": 0, "observed": 0}, {"predicted": 1, "observed": 1}]},
        "mark": {"type": "line", "color": "#999", "strokeDash": DASHED},
    }
    points = {"mark": {"type": "point", "filled": True, "size": 70, "color": ORANGE, "opacity": 1}}
    spec = {
        "encoding": {
            "x": build_percent_axis("predicted", "Predicted chance of allow"),
            "y": build_percent_axis("observed", "Share that was allow"),
        },
        "layer": [diagonal, points],
    }
    rows = [band.plain() for band in measured.bands]
    return render_chart(spec, rows, "Calibration", "Dashed: perfect.", simulated)


def draw_rates(
    title: str, level_rates: Sequence[Rate], simulated: bool, rating_range: tuple[float, float] | None = None
) -> str:
    """Draw how often each level of a factor was allowed, or its mean rating, with its interval, the highest first."""
    rows: list[Row] = []
    for rate in level_rates:
        label = "\n".join(wrap(rate.level, LABEL_CHARACTERS, max_lines=LABEL_MAX_LINES))
        low, high = rate.interval or (None, None)
        rows.append({"level": label, "rate": rate.rate, "low": low, "high": high})
    highest_first = sorted(rows, key=lambda row: -row["rate"])
    line_breaks = max(row["level"].count("\n") for row in rows)

    level_axis = {
        "field": "level",
        "type": "nominal",
        "title": None,
        "sort": [row["level"] for row in highest_first],
        "axis": {
            "labelExpr": "split(datum.label, '\\n')",
            "labelLimit": 0,
            "labelLineHeight": LABEL_LINE_HEIGHT,
            "labelBaseline": "middle",
            # Moving a label up by half a line for each break centres it on its row.
            "labelOffset": {"expr": f"-{LABEL_LINE_HEIGHT // 2} * (length(split(datum.label, '\\n')) - 1)"},
        },
    }
    rate_axis = {
        "type": "quantitative",
        "title": "Allowed",
        "scale": {"domain": [0, 1]},
        "axis": {"format": "%", "tickCount": 5},
    }
    if rating_range:
        scale = {"domain": rating_range, "clamp": True}
        rate_axis |= {"title": "Mean rating", "scale": scale, "axis": {"tickCount": 5}}
    intervals = {
        "mark": {"type": "rule", "color": GREEN, "strokeWidth": 2},
        "encoding": {"x": {"field": "low", **rate_axis}, "x2": {"field": "high"}},
    }
    points = {
        "mark": {"type": "circle", "color": GREEN, "size": 70, "opacity": 1},
        "encoding": {"x": {"field": "rate", **rate_axis}},
    }
    spec = {
        "width": 220,
        "height": {"step": ONE_LINE_ROW_HEIGHT + LABEL_LINE_HEIGHT * line_breaks},
        # The left has room to spare, because a browser's letters can be wider than those measured here.
        "padding": {"left": 28, "top": 8, "right": 12, "bottom": 8},
        "encoding": {"y": level_axis},
        "layer": [intervals, points],
    }
    return render_chart(spec, rows, title, "With 95% intervals.", simulated)


def draw_over_time(values: list[Row], title: str, subtitle: str, limit: float) -> str:
    """Draw up to two series of scores over time, with a dashed line at a limit.

    Each record has a `time`, a `value` up to 100, the name of its `series`, and whether it is `marked` with a dot.
    """
    whole_days = {"type": "utc", "nice": "day"}
    encoding = {
        "x": {"field": "time", "type": "temporal", "title": None, "scale": whole_days, "axis": {"tickCount": 4}},
        "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"domain": [limit - 10, 100]}},
        "color": {"field": "series", "type": "nominal", "title": None, "scale": {"range": [BLUE, GREEN]}},
    }
    steps = {"mark": {"type": "line", "interpolate": "step-after"}, "encoding": encoding}
    dots = {
        "mark": {"type": "circle", "size": 60, "opacity": 1},
        "encoding": encoding,
        "transform": [{"filter": "datum.marked"}],
    }
    limit_line = {"mark": {"type": "rule", "strokeDash": [5, 4], "color": ORANGE}, "encoding": {"y": {"datum": limit}}}
    spec = {"width": 440, "height": 180, "layer": [steps, dots, limit_line]}
    return render_chart(spec, values, title, subtitle, simulated=False)


def _find_best_curves(comparison: Comparison) -> dict[str, Curves]:
    curves_by_method = {}
    # A more accurate candidate comes later, and replaces its method's entry.
    for summary in sorted(comparison.summaries, key=lambda summary: summary.scores.accuracy):
        if summary.curves:
            curves_by_method[summary.recipe.method] = summary.curves
    return curves_by_method
