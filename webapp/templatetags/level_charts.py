"""Template tags that draw a report's charts of conditions, one for each condition."""

from collections import defaultdict

from django import template
from django.utils.safestring import SafeString, mark_safe

from recommender.evaluation import level_charts
from recommender.statistics.page_times import PageTimes

register = template.Library()


@register.simple_tag
def page_time_charts(page_times: PageTimes, simulated: bool) -> list[SafeString]:
    times_by_condition = defaultdict(list)
    for time in page_times.times:
        _page, condition, _level = time.terms
        times_by_condition[condition].append(time)
    charts = []
    for condition, times in times_by_condition.items():
        # Vega escapes the text that it draws.
        charts.append(mark_safe(level_charts.draw_page_times(condition, times, simulated)))
    return charts
