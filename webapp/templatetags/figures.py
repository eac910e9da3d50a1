"""Template filters for numbers and tables."""

from django import template

from recommender.statistics.effect_findings import Effects
from recommender.statistics.writing.paper_tables import format_number

register = template.Library()

SMALLEST_P_SHOWN = 0.001


@register.filter
def percent(share: float | None, decimals: int = 0) -> str:
    """Format a share as a percentage. Only exactly none and exactly all are shown as 0% and 100%."""
    if share is None:
        return ""
    percentage = 100 * share
    if 0 < share < 1:
        smallest_step = 10**-decimals
        percentage = max(percentage, smallest_step)
        percentage = min(percentage, 100 - smallest_step)
    return f"{percentage:.{decimals}f}%"


@register.filter
def p_value(p: float | None) -> str:
    if p is None:
        return ""
    if p < SMALLEST_P_SHOWN:
        return f"< {SMALLEST_P_SHOWN}"
    return f"{p:.3f}"


@register.filter
def estimate(value: float | None) -> str:
    """Format an odds ratio or a difference as the tables for a paper do."""
    return format_number(value)


@register.filter
def interval(ends: tuple[float, float]) -> str:
    """Format an estimate's interval. A dash between the ends could be taken for a minus."""
    return f"{format_number(ends[0])} to {format_number(ends[1])}"


@register.filter
def mean_outcome(mean: float, effects: Effects) -> str:
    """Format a mean rating, or the share that was allowed."""
    return f"{mean:.2f}" if effects.rating_range else percent(mean, 1)


@register.filter
def pairs(mapping: dict[str, object]) -> list[tuple[str, object]]:
    """Return a map's items. In a template, `mapping.items` would find a user's key that is named "items"."""
    return list(mapping.items())
