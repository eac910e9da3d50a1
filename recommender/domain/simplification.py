"""Restate a region in few, short conditions, for people to read.

The boxes of a region must not overlap, so there are often many, each with needless conditions. Rules may overlap,
and may fall either way on scenarios that do not exist. The search is greedy: the result is exact, but another may be
shorter.
"""

from dataclasses import dataclass
from operator import or_

from recommender.domain.box_index import BoxIndex, list_numbers
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor, Level
from recommender.domain.regions import Box, Region, count_scenarios, replace_levels

# Expanding compares each allowed box with each denied one, level by level. Past this many comparisons, or this many
# boxes, the boxes stay as they are.
MAX_COMPARISONS = 2_000_000
MAX_BOXES_TO_EXPAND = 300
# Subtracting boxes that overlap can take exponential time, so only a cover this short is made shorter still.
MAX_BOXES_TO_TRIM = 24


@dataclass(frozen=True)
class RuleCondition:
    """The condition that a factor has one of these levels or, if it is negated, none of them."""

    factor: Factor
    levels: list[Level]
    negated: bool


def simplify(domain: Domain, region: Region, among: Region | None = None) -> list[list[RuleCondition]]:
    """List alternatives, widest first. A scenario is in the region if it meets every condition of one of them.

    That holds for the scenarios `among`, which are by default all that exist.
    """
    return [list_conditions(domain, box, among) for box in find_covering_boxes(domain, region, among)]


def find_covering_boxes(domain: Domain, region: Region, among: Region | None = None) -> list[Box]:
    """Find few boxes, which may overlap, that cover the same existing scenarios as a region. The widest is first."""
    among = domain.existing if among is None else among
    wanted = (region & among).merged()
    largest_first = sorted(wanted.boxes, key=count_scenarios, reverse=True)
    if len(wanted.boxes) > MAX_BOXES_TO_EXPAND:
        return largest_first
    unwanted = (among - wanted).merged()
    level_count = sum(map(len, domain.full_box))
    if len(wanted.boxes) * len(unwanted.boxes) * level_count > MAX_COMPARISONS:
        return largest_first

    cover: list[Box] = []
    index = BoxIndex(largest_first)
    uncovered = index.all_boxes
    while uncovered:
        largest = largest_first[next(list_numbers(uncovered))]
        expanded = _expand(domain, largest, unwanted)
        cover.append(expanded)
        uncovered -= index.select_inside(expanded, uncovered)
    cover.sort(key=lambda box: wanted.within(box).size, reverse=True)
    if len(cover) > MAX_BOXES_TO_TRIM:
        return cover
    cover = _drop_redundant(cover, wanted)

    # The first box stays whole. Each later one, narrowest first, gives up what the others already say.
    for number in reversed(range(1, len(cover))):
        others = Region((*cover[:number], *cover[number + 1 :]))
        only_here = wanted.within(cover[number]) - others
        cover[number] = _shrink(domain, cover[number], only_here)
    return cover


def needs_more_rules(wanted: Region, among: Region, count: int) -> bool:
    """Tell whether a quick search proves that `count` rules cannot tell a part of `among` from the rest.

    A rule that covers two scenarios also covers every mix of their levels. So if one of those mixes is unwanted, the
    two need a rule each. The search looks for more than `count` wanted scenarios of which that holds for every pair.
    """
    apart: list[Box] = []
    for box in wanted.boxes:
        scenario = tuple(frozenset([min(levels)]) for levels in box)
        mixes = [tuple(map(or_, scenario, other)) for other in apart]
        if all(wanted.within(mix).size < among.within(mix).size for mix in mixes):
            apart.append(scenario)
        if len(apart) > count:
            return True
    return False


def _expand(domain: Domain, box: Box, unwanted: Region) -> Box:
    """Add as many levels to a box as it can take without covering an unwanted scenario."""
    restricted = [position for position, levels in enumerate(box) if len(levels) < len(domain.full_box[position])]
    most_levels_first = sorted(restricted, key=lambda position: -len(domain.full_box[position]))
    # Dropping a whole condition shortens a sentence most, so that is tried before adding single levels.
    for position in most_levels_first:
        unrestricted = replace_levels(box, position, domain.full_box[position])
        if not unwanted.overlaps(unrestricted):
            box = unrestricted
    for position in most_levels_first:
        barred = _find_barred_levels(domain, box, position, unwanted)
        if barred:
            box = replace_levels(box, position, domain.full_box[position] - barred)
    return box


def _find_barred_levels(domain: Domain, box: Box, position: int, unwanted: Region) -> frozenset[str]:
    """Find the levels of one factor that would bring an unwanted scenario into a box."""
    unrestricted = replace_levels(box, position, domain.full_box[position])
    return unwanted.within(unrestricted).levels(position)


def _drop_redundant(cover: list[Box], wanted: Region) -> list[Box]:
    """Drop, from the last to the first, each box whose wanted scenarios the remaining boxes cover."""
    kept = list(cover)
    for box in reversed(cover):
        others = Region(tuple(other for other in kept if other is not box))
        only_here = wanted.within(box) - others
        if not only_here:
            kept.remove(box)
    return kept


def _shrink(domain: Domain, box: Box, only_here: Region) -> Box:
    """Leave out levels that other boxes cover, where the sentence then names fewer."""
    for position, all_levels in enumerate(domain.full_box):
        needed = only_here.levels(position)
        # A sentence can name either the levels inside a box or those outside it.
        named_now = min(len(box[position]), len(all_levels) - len(box[position]))
        if len(needed) < named_now:
            box = replace_levels(box, position, needed)
    return box


def list_conditions(domain: Domain, box: Box, among: Region | None = None) -> list[RuleCondition]:
    """Turn a box into conditions, which name no level that cannot occur beside the box's other levels."""
    among = domain.existing if among is None else among
    conditions = []
    for position, factor in enumerate(domain.factors):
        all_levels = domain.full_box[position]
        if len(box[position]) == len(all_levels):
            continue
        unrestricted = replace_levels(box, position, all_levels)
        possible = among.within(unrestricted).levels(position)
        included = possible & box[position]
        excluded = possible - box[position]

        # A condition can cover more levels than the box had, or fewer, among those that are not possible. The box
        # follows suit, so that later conditions are worded against what this one really says.
        if not excluded:
            box = unrestricted
        elif _is_clearer_negated(factor, included, excluded):
            conditions.append(RuleCondition(factor, factor.levels_in_order(excluded), negated=True))
            box = replace_levels(box, position, all_levels - excluded)
        else:
            conditions.append(RuleCondition(factor, factor.levels_in_order(included), negated=False))
            box = replace_levels(box, position, included)
    return conditions


def _is_clearer_negated(factor: Factor, included: frozenset[str], excluded: frozenset[str]) -> bool:
    """Tell whether to name the excluded levels. A negation is harder to read, so it must halve the list."""
    lacks_a_negative_clause = factor.when and not factor.unless
    would_be_a_double_negative = not factor.absent_keys.isdisjoint(excluded)
    if factor.ordered or lacks_a_negative_clause or would_be_a_double_negative:
        return False
    return 2 * len(excluded) <= len(included)
