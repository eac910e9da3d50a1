"""A report's forest plots and heat maps."""

import json
import math
from collections.abc import Sequence
from itertools import groupby

from recommender.evaluation.chart_parts import Row, Spec, render_chart
from recommender.evaluation.charts import BLUE, DASHED
from recommender.statistics.effect_findings import Effects, HeatMap, LevelEffect

ROWS_IN_A_PLOT = 20
ROW_HEIGHT = 20
LABEL_CHARACTERS = 24
# An axis of odds ratios reaches no further than this, or its inverse. Longer intervals run off its ends.
MAX_ODDS_RATIO = 1000
AXIS_MARGIN = 1.15
MAX_TICKS = 6
# From the finest to the coarsest. Each also gives its inverses.
ODDS_RATIO_TICKS = ((1, 1.25, 2), (1, 2, 5, 10), (1, 4, 20), (1, 10, 100), (1, 10, 100, 1000), (1, 100))
CELL_WIDTH = 46
CELL_HEIGHT = 28
# Black figures can be read on both.
HEAT_COLOURS = ["#f7fbff", "#4a9bd1"]


def draw_forest_plots(effects: Effects, simulated: bool) -> list[str]:
    """Draw each level's effect under its factor. Many levels are spread over several plots, which share their axis."""
    estimated = [effect for effect in effects.level_effects if effect.interval]
    if not estimated or effects.model is None:
        return []
    has_odds_ratios = effects.model.has_odds_ratios
    axis = _build_odds_ratio_axis(estimated) if has_odds_ratios else _build_difference_axis(estimated)
    title = "Odds ratios" if has_odds_ratios else "Differences"
    plots = []
    for rows in _split_into_plots(estimated):
        subtitle = "With 95% intervals."
        if any(row.get("cautious_low") is not None for row in rows):
            subtitle += "\nThin lines are the cautious ones."
        spec = _build_forest(rows, axis, no_effect=1 if has_odds_ratios else 0)
        plots.append(_render(spec, rows, title, subtitle, simulated))
    return plots


def _split_into_plots(effects: Sequence[LevelEffect]) -> list[list[Row]]:
    """Make the rows of each plot. A factor is split only if it does not fit into one."""
    plots: list[list[Row]] = [[]]
    for factor, members in groupby(effects, key=lambda effect: effect.factor):
        of_factor = list(members)
        n_parts = math.ceil(len(of_factor) / ROWS_IN_A_PLOT)
        part_size = math.ceil(len(of_factor) / n_parts)
        for start in range(0, len(of_factor), part_size):
            remark = f"against {of_factor[0].reference}" if of_factor[0].reference else ""
            rows: list[Row] = [{"label": _shorten(factor), "is_heading": True, "remark": _shorten(remark)}]
            rows += [_build_forest_row(effect) for effect in of_factor[start : start + part_size]]
            if plots[-1] and len(plots[-1]) + len(rows) > ROWS_IN_A_PLOT:
                plots.append([])
            plots[-1] += rows
    # Rows are placed by number, since two factors can have a level of the same name.
    return [[row | {"place": place} for place, row in enumerate(rows)] for rows in plots]


def _build_forest_row(effect: LevelEffect) -> Row:
    assert effect.interval
    row: Row = {"label": _shorten(effect.level or "per unit"), "value": effect.value}
    row["low"], row["high"] = effect.interval
    if effect.needs_caution and effect.cautious_interval:
        row["cautious_low"], row["cautious_high"] = effect.cautious_interval
    return row


def _build_forest(rows: list[Row], axis: Spec, no_effect: float) -> Spec:
    headings = [row["place"] for row in rows if row.get("is_heading")]
    y_axis = _label_by_position([row["label"] for row in rows]) | {"ticks": False, "domain": False, "labelPadding": 6}
    y_axis["labelFontWeight"] = {"expr": f"indexof({headings}, datum.value) < 0 ? 'normal' : 'bold'"}
    y = {"field": "place", "type": "ordinal", "title": None, "axis": y_axis}

    def build_lines(low: str, high: str, width: int) -> Spec:
        encoding = {"y": y, "x": {"field": low, "type": "quantitative", **axis}, "x2": {"field": high}}
        return {"mark": {"type": "rule", "color": BLUE, "strokeWidth": width}, "encoding": encoding}

    baseline = {
        "data": {"values": [{"value": no_effect}]},
        "mark": {"type": "rule", "color": "#555", "strokeDash": DASHED},
        "encoding": {"x": {"field": "value", "type": "quantitative", **axis}},
    }
    points = {
        "mark": {"type": "square", "color": BLUE, "size": 70, "opacity": 1},
        "encoding": {"y": y, "x": {"field": "value", "type": "quantitative", **axis}},
    }
    remarks = {
        "transform": [{"filter": "datum.is_heading"}],
        "mark": {"type": "text", "align": "left", "x": 2, "color": "#555", "fontSize": 12},
        "encoding": {"y": y, "text": {"field": "remark"}},
    }
    return {
        "width": 190,
        "height": {"step": ROW_HEIGHT},
        # The left has room to spare, because a browser's letters can be wider than those measured here.
        "padding": {"left": 24, "top": 8, "right": 14, "bottom": 8},
        "layer": [
            baseline,
            build_lines("cautious_low", "cautious_high", 1),
            build_lines("low", "high", 3),
            points,
            remarks,
        ],
    }


def _list_ends(effects: Sequence[LevelEffect]) -> list[float]:
    ends: list[float] = []
    for effect in effects:
        ends += (effect.cautious_interval if effect.needs_caution else effect.interval) or ()
    return ends


def _build_odds_ratio_axis(effects: Sequence[LevelEffect]) -> Spec:
    ends = [1, *_list_ends(effects)]
    lowest = max(min(ends) / AXIS_MARGIN, 1 / MAX_ODDS_RATIO)
    highest = min(max(ends) * AXIS_MARGIN, MAX_ODDS_RATIO)
    for steps in ODDS_RATIO_TICKS:
        ticks = sorted(tick for tick in {*steps, *(1 / step for step in steps)} if lowest <= tick <= highest)
        reaches_the_ends = max(highest, 1 / lowest) < 2.5 * steps[-1]
        if reaches_the_ends and len(ticks) <= MAX_TICKS:
            break
    return {
        "title": "Odds ratio",
        "scale": {"type": "log", "domain": [lowest, highest], "nice": False, "clamp": True},
        "axis": {"values": ticks, "labelExpr": "format(datum.value, '~g')", "labelOverlap": False},
    }


def _build_difference_axis(effects: Sequence[LevelEffect]) -> Spec:
    ends = [0, *_list_ends(effects)]
    return {"title": "Difference", "scale": {"domain": [min(ends), max(ends)], "nice": True}, "axis": {"tickCount": 4}}


def draw_heat_map(effects: Effects, heat_map: HeatMap, simulated: bool) -> str:
    """Draw the mean outcome of each combination. One that nobody judged stays blank."""
    down, across = heat_map.names
    rows = [{"down": row, "across": column, "mean": mean} for row, column, mean, _count in heat_map.cells]
    across_axis = _label_by_position(effects.list_levels(across)) | {"labelAngle": -45, "labelOverlap": False}
    down_axis = _label_by_position(effects.list_levels(down))
    colours = {"domain": effects.rating_range or (0, 1), "range": HEAT_COLOURS, "interpolate": "rgb"}
    cells = {
        "mark": {"type": "rect", "stroke": "#fff"},
        "encoding": {"color": {"field": "mean", "type": "quantitative", "scale": colours, "legend": None}},
    }
    figures = {
        "mark": {"type": "text", "fontSize": 12, "color": "#000"},
        "encoding": {"text": {"field": "mean", "format": ".1f" if effects.rating_range else ".0%"}},
    }
    spec = {
        "width": {"step": CELL_WIDTH},
        "height": {"step": CELL_HEIGHT},
        "padding": {"left": 28, "top": 8, "right": 32, "bottom": 20},
        "encoding": {
            "x": {"field": "across", "type": "ordinal", "title": None, "axis": across_axis},
            "y": {"field": "down", "type": "ordinal", "title": None, "axis": down_axis},
        },
        "layer": [cells, figures],
    }
    subtitle = f"Down: {_shorten(down)}\nAcross: {_shorten(across)}"
    return _render(spec, rows, "Mean rating" if effects.rating_range else "Allowed", subtitle, simulated)


def _render(spec: Spec, rows: list[Row], title: str, subtitle: str, simulated: bool) -> str:
    # These charts can be narrower than a title that says so.
    if simulated:
        subtitle += "\nSimulated data."
    return render_chart(spec, rows, title, subtitle, simulated=False)


def _label_by_position(labels: Sequence[str]) -> Spec:
    """Build an axis whose values are positions in a list of labels. In JSON, a user's text is only ever a string."""
    return {"labelExpr": f"{json.dumps([_shorten(label) for label in labels])}[datum.value]", "labelLimit": 0}


def _shorten(label: str) -> str:
    return label if len(label) <= LABEL_CHARACTERS else f"{label[: LABEL_CHARACTERS - 1]}…"
