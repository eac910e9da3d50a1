"""What the templates of questions need."""

from math import ceil
from typing import NamedTuple

from django import template

from recommender.domain.domains import Domain, Scenario
from recommender.domain.factors import BLANK, Factor, Level
from recommender.preferences.interview.question_wording import END_OF_A_SENTENCE
from webapp.preferences.questionnaires.base import Step
from webapp.templatetags.icons import SVG_PATHS

register = template.Library()

# What fits side by side on a phone.
MAX_TILES = 3
MAX_SEGMENTS = 20
ICONS_BY_ANSWER = {"allow": "on", "yes": "on", "deny": "off", "no": "off"}


class FlowPart(NamedTuple):
    factor: Factor
    level: Level


class Prompt(NamedTuple):
    scene: str
    question: str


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


@register.filter
def split_prompt(text: str) -> Prompt:
    """Split a question's last sentence from those before it."""
    *scene, question = END_OF_A_SENTENCE.split(text.strip())
    # A full stop that no capital follows ends an abbreviation, such as "e.g.".
    if not question[:1].isupper() or not question.endswith("?"):
        return Prompt("", text)
    return Prompt(" ".join(scene), question)


@register.filter
def progress_segments(step: Step) -> list[bool]:
    """Tell for each segment of the progress bar whether it is reached. With many steps, one stands for several."""
    segment_count = min(step.total, MAX_SEGMENTS)
    reached_count = ceil(step.number * segment_count / step.total)
    return [position < reached_count for position in range(segment_count)]


@register.filter
def answer_icon(answer: str) -> str:
    """Name the icon for an answer to a checklist's question. Only a plain yes or no has one."""
    return ICONS_BY_ANSWER.get(answer.lower(), "")
