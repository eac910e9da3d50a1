"""The chart of a power analysis."""

from recommender.evaluation.chart_parts import render_chart
from recommender.evaluation.charts import BLUE, DASHED, ORANGE
from recommender.statistics.power_findings import TARGET_POWER, PowerCurve


def draw_power(curve: PowerCurve) -> str:
    """Draw power against people, with each size's Monte Carlo interval and a line at the target."""
    rows = []
    for point in curve.points:
        low, high = point.interval
        rows.append({"people": point.people, "power": point.power, "low": low, "high": high})
    people_axis = {"field": "people", "type": "quantitative", "title": "Usable participants", "axis": {"tickCount": 6}}
    power_axis = {
        "type": "quantitative",
        "title": "Power",
        "scale": {"domain": [0, 1]},
        "axis": {"format": "%", "tickCount": 5},
    }
    target = {
        "mark": {"type": "rule", "color": ORANGE, "strokeDash": DASHED},
        "encoding": {"y": {"datum": TARGET_POWER}},
    }
    intervals = {
        "mark": {"type": "rule", "color": BLUE, "strokeWidth": 2},
        "encoding": {"x": people_axis, "y": {"field": "low", **power_axis}, "y2": {"field": "high"}},
    }
    line = {
        "mark": {"type": "line", "color": BLUE, "strokeWidth": 1.5, "point": {"color": BLUE, "size": 55}},
        "encoding": {"x": people_axis, "y": {"field": "power", **power_axis}},
    }
    spec = {"width": 340, "height": 250, "layer": [target, intervals, line]}
    title = f"Odds ratio {curve.assumptions.odds_ratio:g}"
    subtitle = f"With 95% Monte Carlo intervals. Dashed: {TARGET_POWER:.0%}."
    return render_chart(spec, rows, title, subtitle, simulated=True)
