"""Charts that set the levels of a condition side by side, with a group of rows for each page or scale."""

from collections.abc import Sequence
from textwrap import wrap

from recommender.evaluation.chart_parts import Row, Spec, render_chart
from recommender.statistics.estimates import Estimate

# With more levels than colours, they repeat in other shapes.
LEVEL_COLOURS = ["#0062a2", "#c84a00", "#00845f", "#a8497f", "#8a6d00", "#333333"]
LEVEL_SHAPES = ["circle", "square", "diamond", "triangle-up", "cross"]
LEVEL_ROW_HEIGHT = 13
LABEL_CHARACTERS = 14
LABEL_MAX_LINES = 2
SECONDS_TICKS = [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000]
# On an axis of seconds, the ends lie this factor beyond the intervals.
SECONDS_MARGIN = 1.3


def draw_page_times(condition: str, times: Sequence[Estimate], simulated: bool) -> str:
    """Draw the typical time on each page, at each level of the condition."""
    rows = _tabulate(times)
    shortest = min(row["low"] for row in rows) / SECONDS_MARGIN
    longest = max(row["high"] for row in rows) * SECONDS_MARGIN
    ticks = [tick for tick in SECONDS_TICKS if shortest <= tick <= longest]
    axis = {
        "title": "Seconds",
        "scale": {"type": "log", "domain": [shortest, longest], "nice": False},
        # Over a short range, Vega's own ticks are not crowded.
        "axis": {"values": ticks, "format": "~f"} if len(ticks) > 2 else {"tickCount": 4, "format": "~f"},
    }
    return render_chart(_build_spec(rows, axis), rows, condition, "Geometric means, with 95% intervals.", simulated)


def draw_total_effects(condition: str, baseline: str, effects: Sequence[Estimate], simulated: bool) -> str:
    """Draw how far each level moves each scale from the baseline level, as the dissertation's figures 7.7 to 7.11."""
    rows = _tabulate(effects)
    spec = _build_spec(rows, {"title": "Standard deviations", "axis": {"tickCount": 5}})
    no_effect = {"mark": {"type": "rule", "color": "#555", "strokeDash": [4, 3]}, "encoding": {"x": {"datum": 0}}}
    spec["layer"].insert(0, no_effect)
    subtitle = f"Total effects, with 95% intervals.\nAgainst {baseline}."
    return render_chart(spec, rows, condition, subtitle, simulated)


def _tabulate(estimates: Sequence[Estimate]) -> list[Row]:
    """Make a row of each estimate. Its terms begin with a page or a scale, the condition and a level."""
    rows = []
    for estimate in estimates:
        assert estimate.interval
        group, _condition, level = estimate.terms[:3]
        low, high = estimate.interval
        label = "\n".join(wrap(group, LABEL_CHARACTERS, max_lines=LABEL_MAX_LINES, placeholder="…"))
        # The group stays in the name of its row, since two long names can be shortened to one label.
        rows.append({"group": f"{label}\t{group}", "level": level, "value": estimate.value, "low": low, "high": high})
    return rows


def _build_spec(rows: list[Row], axis: Spec) -> Spec:
    levels = list(dict.fromkeys(row["level"] for row in rows))
    by_level = {"field": "level", "type": "nominal", "title": None, "sort": levels}
    # Colours and shapes share one legend only if their scales have the very same domain.
    colours = {"domain": levels, "range": LEVEL_COLOURS}
    shapes = {"domain": levels, "range": LEVEL_SHAPES}
    legend = {"columns": 2, "labelLimit": 110}
    placing = {
        "y": {
            "field": "group",
            "type": "nominal",
            "title": None,
            "sort": None,
            "axis": {"labelExpr": "split(split(datum.label, '\\t')[0], '\\n')", "labelLimit": 0},
            "scale": {"paddingInner": 0.35, "paddingOuter": 0.15},
        },
        "yOffset": by_level,
        "color": by_level | {"scale": colours, "legend": legend},
    }
    intervals = {
        "mark": {"type": "rule", "strokeWidth": 2},
        "encoding": placing | {"x": {"field": "low", "type": "quantitative", **axis}, "x2": {"field": "high"}},
    }
    points = {
        "mark": {"type": "point", "filled": True, "size": 70, "opacity": 1},
        "encoding": {
            **placing,
            "x": {"field": "value", "type": "quantitative", **axis},
            "shape": by_level | {"scale": shapes, "legend": legend},
        },
    }
    return {
        "width": 230,
        # A group needs the height of two levels for its label.
        "height": {"step": LEVEL_ROW_HEIGHT * max(1, 2 / len(levels)), "for": "offset"},
        "padding": {"left": 20, "top": 8, "right": 12, "bottom": 8},
        "layer": [intervals, points],
    }
