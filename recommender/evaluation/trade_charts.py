"""Charts of the trade between how often Privet asks, how often it is right otherwise, and the refusals it allows."""

from recommender.evaluation.chart_parts import (
    Row,
    Spec,
    build_method_points,
    build_percent_axis,
    encode_colours,
    render_chart,
)
from recommender.evaluation.selection import Comparison

FROM_ZERO = {"scale": {"zero": True}}


def draw_refusals_allowed(comparison: Comparison, simulated: bool) -> str:
    """Draw the share of people's refusals that Privet allows by itself, against how often it asks."""
    axis = build_percent_axis("refusals_allowed", "Refusals allowed") | FROM_ZERO
    return _draw_against_asking(comparison, axis, "Refusals allowed against asking", simulated)


def draw_right_unasked(comparison: Comparison, simulated: bool) -> str:
    """Draw how often Privet is right when it does not ask, against how often it asks."""
    axis = build_percent_axis("right", "Right when it does not ask")
    return _draw_against_asking(comparison, axis, "Being right against asking", simulated)


def _draw_against_asking(comparison: Comparison, y_axis: Spec, title: str, simulated: bool) -> str:
    rows = [row for row in _list_trades(comparison) if row[y_axis["field"]] is not None]
    line = {"mark": {"type": "line", "strokeWidth": 1.5}, "encoding": {"color": encode_colours(rows)}}
    default_points = build_method_points(rows, size=150) | {"transform": [{"filter": "datum.asking == 'usual'"}]}
    spec = {
        "encoding": {"x": build_percent_axis("asks", "Decisions that Privet asks about") | FROM_ZERO, "y": y_axis},
        "layer": [line, build_method_points(rows, size=30), default_points],
    }
    subtitle = "New people, after five questions.\nLarge: the default. Small: asking less, or more."
    return render_chart(spec, rows, title, subtitle if rows else "Not measured for this run.", simulated)


def _list_trades(comparison: Comparison) -> list[Row]:
    rows = []
    for position in comparison.representatives:
        summary = comparison.summaries[position]
        if summary.in_use:
            for asking, trade in summary.in_use.trades.items():
                rows.append({"method": summary.recipe.method, "asking": asking, **trade.plain()})
    return rows
