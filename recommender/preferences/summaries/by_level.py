"""Statements about the levels of one factor: those that are blocked altogether, and those that mostly are."""

from collections import Counter
from collections.abc import Sequence

from recommender.base.language import fill_placeholders, join_words
from recommender.base.language import gettext as _
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region, count_scenarios
from recommender.domain.simplification import RuleCondition
from recommender.preferences.summaries.draft import Draft
from recommender.preferences.summaries.things import (
    Thing,
    add_too,
    collect_levels,
    list_things,
    make_thing,
    name_things,
    say_only_allowed,
)

THINGS_IN_A_HEADLINE = 3
CHARACTERS_IN_A_SUBJECT = 40
# A thing is "mostly" allowed from this share, and "mostly" blocked up to 1 minus it.
MOSTLY = 0.7
# A factor is worth a mention if the shares that its things have allowed differ by this much.
MIN_SPREAD = 0.3


def say_blocked_levels(draft: Draft, factor: Factor) -> None:
    """Say with which of a factor's levels nothing is allowed, if that takes few names."""
    position = draft.domain.position(factor.key)
    kept_keys = draft.allowed.levels(position)
    blocked_keys = draft.rest.levels(position) - kept_keys
    if not blocked_keys or BLANK in factor.keys:
        return
    kept = factor.levels_in_order(kept_keys)
    blocked = factor.levels_in_order(blocked_keys)
    can_name_kept = _can_name(draft, kept)
    if _can_name(draft, blocked) and (len(blocked) <= len(kept) or not can_name_kept):
        draft.say(_say_nothing_with(draft, factor, blocked), can_lead=True)
    elif can_name_kept:
        draft.say(_say_only_with(draft, factor, kept), can_lead=True)
        draft.has_said_only = True
    else:
        return
    draft.rule_out(factor, blocked_keys)


def _can_name(draft: Draft, levels: Sequence[Level]) -> bool:
    # "Nothing is later used for nothing else" would be a riddle.
    return len(levels) <= draft.most_names and not any(level.absent for level in levels)


def _say_nothing_with(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    if len(levels) == 1 and levels[0].without:
        return levels[0].without
    if factor.participle:
        return _("nothing is %(participle)s") % {"participle": _write_participle(draft, factor, levels)}
    return _("nothing is allowed %(condition)s") % {"condition": _write_when(draft, factor, levels)}


def _say_only_with(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    if factor.only:
        return fill_placeholders(factor.only, {"": join_words(_name_levels(draft, factor, levels), _("and"))})
    if factor.participle:
        return _("data may only be %(participle)s") % {"participle": _write_participle(draft, factor, levels)}
    return _("allowed only %(condition)s") % {"condition": _write_when(draft, factor, levels)}


def _write_participle(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    return fill_placeholders(factor.participle, {"": join_words(_name_levels(draft, factor, levels), _("or"))})


def _write_when(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    return draft.write_when([RuleCondition(factor, levels, negated=False)])


def _name_levels(draft: Draft, factor: Factor, levels: list[Level]) -> list[str]:
    """Name levels, with one noun for all those that make up a whole column of the map."""
    name_by_key = {level.key: level.words for level in levels}
    columns = draft.axes.columns
    if columns and columns.factor == factor.key:
        for band in columns.bands:
            if band.noun and all(key in name_by_key for key in band.levels):
                name_by_key |= dict.fromkeys(band.levels, band.noun)
    return list(dict.fromkeys(name_by_key.values()))


def say_blocked_things(draft: Draft, factor: Factor, things: Sequence[Thing]) -> None:
    """Say which things are blocked altogether. A list that is too long is cut short, the sensitive things first."""
    position = draft.domain.position(factor.key)
    open_keys = draft.rest.levels(position)
    kept_keys = draft.allowed.levels(position)
    kept = [thing for thing in things if thing.levels & kept_keys]
    blocked = [thing for thing in things if thing.levels & open_keys and not thing.levels & kept_keys]
    if not blocked or BLANK in factor.keys or draft.most_names == 0:
        return

    if len(kept) < len(blocked) and len(kept) <= draft.most_names:
        draft.say(say_only_allowed(name_things(kept)), can_lead=True)
        draft.has_said_only = True
        draft.rule_out(factor, collect_levels(blocked))
        return

    # A label in quotation marks would jar among nouns.
    if any(thing.has_noun for thing in things):
        blocked = [thing for thing in blocked if thing.has_noun]
    if not blocked:
        return
    # A headline has room for few things, so the sensitive ones get a statement of their own.
    sensitive = [thing for thing in blocked if thing.is_sensitive]
    first = sensitive if sensitive and len(name_things(blocked).words) > CHARACTERS_IN_A_SUBJECT else blocked
    first = first[: min(THINGS_IN_A_HEADLINE, draft.most_names)]
    second = [thing for thing in blocked if thing not in first][: draft.most_names]
    draft.say(draft.word_blocked(name_things(first), factor, first), can_lead=True)
    if second:
        statement = draft.word_blocked(name_things(second), factor, second)
        draft.say(statement if draft.asking else add_too(statement))
    draft.rule_out(factor, collect_levels(first + second))


def say_tendencies(draft: Draft) -> bool:
    """Say what is mostly allowed and mostly blocked, by the factor that matters most. Tell whether anything was."""
    candidates = [(factor, _measure_shares(draft, factor, draft.rest)) for factor in draft.domain.factors]
    factor, shares = max(candidates, key=lambda candidate: _measure_spread(candidate[1]))
    if _measure_spread(shares) < MIN_SPREAD or draft.most_names == 0:
        return False

    # What earlier statements ruled out would only add to "mostly blocked", but it does count against "mostly allowed".
    overall = _measure_shares(draft, factor, draft.domain.existing)
    most = min(THINGS_IN_A_HEADLINE, draft.most_names)
    lowest = [thing for thing in sorted(shares, key=shares.__getitem__) if shares[thing] <= 1 - MOSTLY][:most]
    highest = [thing for thing in sorted(shares, key=lambda thing: -overall[thing]) if overall[thing] >= MOSTLY][:most]
    if lowest:
        draft.say(_say_verdict(draft, factor, lowest, _("mostly blocked")), can_lead=not draft.statements)
    if highest:
        is_whole = all(overall[thing] == 1 for thing in highest)
        verdict = _("always allowed") if is_whole else _("mostly allowed")
        draft.say(_say_verdict(draft, factor, highest, verdict))
    return bool(lowest or highest)


def _measure_shares(draft: Draft, factor: Factor, among: Region) -> dict[Thing, float]:
    """For each of a factor's things of which anything is allowed, measure the share that is, among some scenarios."""
    if BLANK in factor.keys:
        return {}
    position = draft.domain.position(factor.key)
    allowed_sizes = _count_by_level(draft.allowed, position)
    sizes = _count_by_level(among, position)
    shares = {}
    for thing in _list_things_of(draft, factor):
        if allowed_size := sum(allowed_sizes[key] for key in thing.levels):
            shares[thing] = allowed_size / sum(sizes[key] for key in thing.levels)
    return shares


def _measure_spread(shares: dict[Thing, float]) -> float:
    return max(shares.values(), default=0) - min(shares.values(), default=0)


def _count_by_level(region: Region, position: int) -> Counter[str]:
    sizes = Counter[str]()
    for box in region.boxes:
        sizes.update(dict.fromkeys(box[position], count_scenarios(box) // len(box[position])))
    return sizes


def _list_things_of(draft: Draft, factor: Factor) -> list[Thing]:
    for axis in (draft.axes.rows, draft.axes.columns):
        if axis and axis.factor == factor.key:
            return list_things(draft.domain, axis)
    return [make_thing(level) for level in factor.levels]


def _say_verdict(draft: Draft, factor: Factor, things: list[Thing], verdict: str) -> str:
    things = sorted(things, key=lambda thing: min(map(factor.keys.index, thing.levels)))
    levels = factor.levels_in_order(collect_levels(things))
    if all(thing.has_noun for thing in things):
        return name_things(things).fill(
            _("%(subject)s is %(verdict)s"), _("%(subject)s are %(verdict)s"), verdict=verdict
        )
    if factor.participle:
        words = {"participle": _write_participle(draft, factor, levels), "verdict": verdict}
        return _("data %(participle)s is %(verdict)s") % words
    return f"{verdict} {_write_when(draft, factor, levels)}"
