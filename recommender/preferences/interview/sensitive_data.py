"""What no guess may allow, however likely it seems: sensitive data going further than the person has said it may.

A sensitive level may go as far as the person has allowed it to in some answer. Unless they have ever refused it,
it may also go as far as they have allowed its *like*: a sensitive level of the same factor, under the same heading. The
first level of the ordered factor needs no such answer. In a domain without that factor, everything does.

Where the person has refused a sensitive level a step that they never allowed it, Privet does not ask about that again.
"""

from collections.abc import Sequence

from recommender.domain.domains import Domain
from recommender.domain.factors import Factor
from recommender.domain.regions import Box
from recommender.preferences.saved import OwnDecision


def list_withheld(domain: Domain, answers: Sequence[OwnDecision]) -> list[Box]:
    """List the boxes of sensitive scenarios that these answers give no leave for. They may overlap."""
    ordered = domain.ordered_factor
    boxes = []
    for factor in domain.factors:
        for reach, keys in _group_by_reach(domain, factor, answers).items():
            box = domain.box({factor.key: keys})
            if ordered is None and reach == 0:
                boxes.append(box)
            elif ordered:
                too_far = domain.box({ordered.key: ordered.keys[max(reach, 1) :]})
                boxes.append(tuple(levels & far_levels for levels, far_levels in zip(box, too_far, strict=True)))
    return [box for box in boxes if all(box)]


def list_settled(domain: Domain, answers: Sequence[OwnDecision]) -> list[Box]:
    """List the boxes in which a sensitive level goes past the first step, and as far as the person refused it."""
    ordered = domain.ordered_factor
    if ordered is None:
        return []
    boxes = []
    for factor in domain.factors:
        if factor.ordered:
            continue
        for reach, keys in _group_by_reach(domain, factor, answers).items():
            for key in keys:
                about_it = [answer for answer in answers if answer.scenario[factor.key] == key]
                refused = [answer.scenario[ordered.key] for answer in about_it if answer.decision == "deny"]
                nearest_refusal = min(map(ordered.keys.index, refused), default=len(ordered.keys))
                if too_far := ordered.keys[max(nearest_refusal, reach, 1) :]:
                    boxes.append(domain.box({factor.key: [key], ordered.key: too_far}))
    return boxes


def _group_by_reach(domain: Domain, factor: Factor, answers: Sequence[OwnDecision]) -> dict[int, list[str]]:
    """Group a factor's sensitive levels by the number of steps that the person has given leave for."""
    reach_by_level: dict[str, int] = {}
    reach_by_heading: dict[str, int] = {}
    refused_levels = set()
    for answer in answers:
        level = factor.level(answer.scenario[factor.key])
        if not level.sensitive:
            continue
        if answer.decision == "deny":
            refused_levels.add(level.key)
            continue
        ordered = domain.ordered_factor
        reach = ordered.keys.index(answer.scenario[ordered.key]) + 1 if ordered else 1
        reach_by_level[level.key] = max(reach, reach_by_level.get(level.key, 0))
        reach_by_heading[level.heading] = max(reach, reach_by_heading.get(level.heading, 0))

    keys_by_reach: dict[int, list[str]] = {}
    for level in factor.levels:
        if not level.sensitive:
            continue
        if level.key in refused_levels:
            reach = reach_by_level.get(level.key, 0)
        else:
            reach = reach_by_heading.get(level.heading, 0)
        keys_by_reach.setdefault(reach, []).append(level.key)
    return keys_by_reach
