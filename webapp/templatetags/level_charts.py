"""Template tags that draw a report's charts of conditions, one for each condition."""

from collections import defaultdict

from django import template
from django.utils.safestring import SafeString, mark_safe

from recommender.evaluation import level_charts
from recommender.statistics.page_times import PageTimes
from recommender.statistics.questionnaire_findings import Questionnaire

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


@register.simple_tag
def total_effect_charts(questionnaire: Questionnaire, simulated: bool) -> list[SafeString]:
    """Draw each level's total effects against the condition's first level, with which its contrasts begin."""
    first_levels: dict[str, str] = {}
    effects_by_condition = defaultdict(list)
    for contrast in questionnaire.path_contrasts:
        _outcome, condition, _level, baseline = contrast.total.terms
        first_levels.setdefault(condition, baseline)
        if baseline == first_levels[condition]:
            effects_by_condition[condition].append(contrast.total)
    charts = []
    for condition, effects in effects_by_condition.items():
        chart = level_charts.draw_total_effects(condition, first_levels[condition], effects, simulated)
        charts.append(mark_safe(chart))
    return charts
