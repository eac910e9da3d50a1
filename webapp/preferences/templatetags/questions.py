"""What the templates of questions need."""

from typing import NamedTuple

from django import template

from recommender.domain.domains import Domain, Scenario
from recommender.domain.factors import BLANK, Factor, Level
from webapp.templatetags.icons import SVG_PATHS

register = template.Library()

# What fits side by side on a phone.
MAX_TILES = 3


class FlowPart(NamedTuple):
    factor: Factor
    level: Level


@register.inclusion_tag("preferences/parts/flow_picture.html")
def flow_picture(
    domain: Domain, scenario: Scenario, with_reach: bool = False, small: bool = False
) -> dict[str, object]:
    """Picture a scenario as a row of icons with its details below, or as a list if it lacks the icons.

    How far the data goes is left out unless `with_reach` is set, since a question's answers say that.
    """
    parts = []
    reach = []
    for factor in domain.factors:
        part = FlowPart(factor, factor.level(scenario.get(factor.key, BLANK)))
        if factor.ordered:
            reach.append(part)
        elif part.level.key != BLANK:
            parts.append(part)
    if not with_reach:
        reach = []

    tiles = parts[:MAX_TILES]
    if not all(part.level.icon in SVG_PATHS for part in tiles):
        return {"facts": parts + reach}
    details = [part for part in parts[MAX_TILES:] if not part.level.absent]
    return {"tiles": tiles, "details": details + reach, "small": small}
