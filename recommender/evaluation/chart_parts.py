"""The axes, marks and frame that the charts share."""

import json
from typing import Any

from recommender.evaluation.svg_conversion import convert_to_svg
from recommender.learners.methods import METHODS, Method

Spec = dict[str, Any]  # A part of a Vega-Lite specification.
Row = dict[str, Any]  # One record of a chart's data.

LOG_TICKS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)


def build_percent_axis(field: str, title: str) -> Spec:
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        "scale": {"zero": False},
        "axis": {"format": ".1~%"},
    }


def build_log_axis(rows: list[Row], field: str, title: str) -> Spec:
    """Build an axis that is logarithmic but has a zero, and some room beyond the largest value."""
    largest = max((row[field] for row in rows), default=1)
    end = 1.3 * largest + 1
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        "scale": {"type": "symlog", "domain": [0, end], "nice": False},
        "axis": {"values": [tick for tick in LOG_TICKS if tick <= end]},
    }


def build_method_points(rows: list[Row], size: int = 75) -> Spec:
    """Build a layer with a point for each row, in its method's colour and shape."""
    return {
        "mark": {"type": "point", "filled": True, "size": size, "opacity": 0.85},
        "encoding": {"color": encode_colours(rows), "shape": _encode_shapes(rows)},
    }


def encode_colours(rows: list[Row]) -> Spec:
    return _encode_by_method({method.key: method.colour for method in _find_methods(rows)})


def _encode_shapes(rows: list[Row]) -> Spec:
    return _encode_by_method({method.key: method.shape for method in _find_methods(rows)})


def _encode_by_method(look_by_method: dict[str, str]) -> Spec:
    scale = {"domain": list(look_by_method), "range": list(look_by_method.values())}
    return {"field": "method", "title": None, "scale": scale}


def _find_methods(rows: list[Row]) -> list[Method]:
    """Find the methods that occur in the rows, in the order that the legend lists them."""
    keys = {row["method"] for row in rows}
    return [method for method in METHODS.values() if method.key in keys]


def render_chart(spec: Spec, rows: list[Row], title: str, subtitle: str, simulated: bool) -> str:
    """Render a specification in the frame that all charts share. Its own keys override the frame's."""
    if simulated:
        title += " (simulated data)"
    fonts = {"labelFontSize": 13, "titleFontSize": 13}
    legend = {
        "orient": "bottom",
        "columns": 3,
        "columnPadding": 26,  # A reader's font may be wider than ours.
        "layout": {"bottom": {"direction": "vertical"}},
    }
    frame = {
        "width": 360,
        "height": 270,
        "padding": 14,
        "title": {"text": title, "subtitle": subtitle.splitlines(), "anchor": "start"},
        "data": {"values": rows},
        "config": {
            "axis": {**fonts, "gridColor": "#eee"},
            "legend": {**fonts, **legend},
            "title": {"fontSize": 16, "subtitleFontSize": 13},
        },
    }
    return convert_to_svg(json.dumps(frame | spec))
