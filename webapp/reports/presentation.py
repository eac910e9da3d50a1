"""What the templates need to show findings, on the page and in the file that the command writes too."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from recommender.evaluation import charts, effect_charts
from recommender.statistics.effect_findings import Effects, HeatMap
from recommender.statistics.findings import Findings


class ShownHeatMap(NamedTuple):
    """A heat map as a drawing, and as a table for those who cannot see it."""

    down: str
    across: str
    chart: SafeString
    across_levels: list[str]
    rows: list[tuple[str, list[float | None]]]  # Each level that goes down the page, with its means.


def prepare_findings(findings: Findings, query: Mapping[str, Any]) -> dict[str, Any]:
    """Draw the charts. `query` may name the heat map's two factors, as `down` and `across`."""
    effects = findings.effects
    context: dict[str, Any] = {"findings": findings}
    if effects is None:
        return context
    # Vega escapes the text that it draws.
    context["rate_charts"] = [
        mark_safe(charts.draw_rates(name, rates, findings.simulated, effects.rating_range))
        for name, rates in effects.rates.items()
    ]
    context["forest_plots"] = [mark_safe(plot) for plot in effect_charts.draw_forest_plots(effects, findings.simulated)]
    if effects.heat_maps:
        asked = (query.get("down"), query.get("across"))
        heat_map = _find_heat_map(effects, asked)
        context["has_no_such_heat_map"] = heat_map is None and any(asked)
        context["heat_map"] = _show_heat_map(effects, heat_map or effects.heat_maps[0], findings.simulated)
        context["heat_map_names"] = list(effects.rates)
    return context


def render_report_file(context: Mapping[str, Any]) -> str:
    """Write the report as one HTML file, with its styles and charts inside."""
    stylesheet = Path(settings.ASSETS, "static", "privet.css").read_text(encoding="utf-8")
    return render_to_string("reports/file.html", {**context, "style": mark_safe(stylesheet)})


def _find_heat_map(effects: Effects, names: tuple[object, object]) -> HeatMap | None:
    for heat_map in effects.heat_maps:
        if names == heat_map.names:
            return heat_map
        if names == heat_map.names[::-1]:
            cells = [(across, down, mean, count) for down, across, mean, count in heat_map.cells]
            return heat_map.with_changes(names=names, cells=cells)
    return None


def _show_heat_map(effects: Effects, heat_map: HeatMap, simulated: bool) -> ShownHeatMap:
    down, across = heat_map.names
    across_levels = effects.list_levels(across)
    means = {(row, column): mean for row, column, mean, _count in heat_map.cells}
    rows = []
    for row, level in enumerate(effects.list_levels(down)):
        rows.append((level, [means.get((row, column)) for column in range(len(across_levels))]))
    chart = mark_safe(effect_charts.draw_heat_map(effects, heat_map, simulated))
    return ShownHeatMap(down, across, chart, across_levels, rows)
