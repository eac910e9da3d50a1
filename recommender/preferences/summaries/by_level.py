"""Statements about the levels of one factor: those that are blocked altogether, and those that partly are."""

from collections.abc import Sequence

from recommender.base.language import fill_placeholders, join_words
from recommender.base.language import gettext as _
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region
from recommender.domain.simplification import RuleCondition
from recommender.preferences.maps.tables import list_bands
from recommender.preferences.summaries.draft import Draft
from recommender.preferences.summaries.rule_names import name_levels, write_participle_of
from recommender.preferences.summaries.things import (
    Subject,
    Thing,
    collect_levels,
    list_things,
    make_thing,
    name_things,
    say_only_allowed,
)

THINGS_IN_A_HEADLINE = 3
# A thing is "mostly" allowed from this share, and "rarely" up to 1 minus it.
MOSTLY = 0.7


def say_blocked_levels(draft: Draft, factor: Factor) -> None:
    """Say with which of a factor's levels nothing is allowed, if that takes few names."""
    position = draft.domain.position(factor.key)
    kept_keys = draft.allowed.levels(position)
    blocked_keys = draft.rest.levels(position) - kept_keys
    if not blocked_keys or BLANK in factor.keys:
        return
    kept = factor.levels_in_order(kept_keys)
    blocked = factor.levels_in_order(blocked_keys)
    denied = draft.narrow(draft.rest, factor, blocked_keys)
    kept_count = len(name_levels(factor, kept, draft.axes.columns))
    blocked_count = len(name_levels(factor, blocked, draft.axes.columns))
    # The domain's own sentence tells who may, which matters more than who may not.
    prefers_only = kept_count < blocked_count or (factor.only and kept_count <= THINGS_IN_A_HEADLINE)
    is_either_or = len(factor.levels) == 2 and factor.participle
    if kept_count <= draft.most_names and (prefers_only or is_either_or or blocked_count > draft.most_names):
        draft.say(draft.word_only(denied, _say_only_with(draft, factor, kept)), can_lead=True)
        draft.has_said_only = True
    elif blocked_count <= draft.most_names:
        draft.say(say_nothing_with(draft, factor, blocked, denied), can_lead=True)
    else:
        return
    draft.rule_out(factor, blocked_keys)


def say_nothing_with(draft: Draft, factor: Factor, levels: list[Level], denied: Region) -> str:
    if not factor.participle:
        return draft.word_blocked_when(_write_when(draft, factor, levels), denied)
    # "Nothing is with no later use" would be a riddle.
    if any(level.absent for level in levels):
        return draft.word_blocked(_name_data_with(draft, factor, levels), denied)
    words = {"participle": write_participle_of(factor, levels, draft.axes.columns)}
    statement = levels[0].without if len(levels) == 1 else ""
    return draft.word_denial(
        denied,
        statement or _("nothing is %(participle)s") % words,
        if_asked=_("Privet asks before anything is %(participle)s") % words,
    )


def _say_only_with(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    if factor.only:
        names = name_levels(factor, levels, draft.axes.columns)
        return fill_placeholders(factor.only, {"": join_words(names, _("and"))})
    if factor.participle:
        return say_only_allowed(_name_data_with(draft, factor, levels))
    return _("allowed only %(condition)s") % {"condition": _write_when(draft, factor, levels)}


def _name_data_with(draft: Draft, factor: Factor, levels: list[Level]) -> Subject:
    return Subject(_("data %(participle)s") % {"participle": write_participle_of(factor, levels, draft.axes.columns)})


def _write_when(draft: Draft, factor: Factor, levels: list[Level]) -> str:
    return draft.write_when([RuleCondition(factor, levels, negated=False)])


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
        denied = draft.narrow(draft.rest, factor, collect_levels(blocked))
        draft.say(draft.word_only(denied, say_only_allowed(name_things(kept))), can_lead=True)
        draft.has_said_only = True
        draft.rule_out(factor, collect_levels(blocked))
        return

    # A label in quotation marks would jar among nouns.
    if any(thing.has_noun for thing in things):
        blocked = [thing for thing in blocked if thing.has_noun]
    named = sorted(blocked, key=lambda thing: not thing.is_sensitive)[: draft.most_names]
    asked_keys = (draft.asking & draft.rest).levels(position)
    refused = [thing for thing in named if not thing.levels & asked_keys]
    asked = [thing for thing in named if thing.levels & asked_keys]
    for group in (refused, asked):
        if group:
            denied = draft.narrow(draft.rest, factor, collect_levels(group))
            draft.say(draft.word_blocked(name_things(group), denied), can_lead=True)
            draft.rule_out(factor, collect_levels(group))


def say_partly_allowed(draft: Draft) -> bool:
    """Name the few things of one factor in which all that is still blocked lies. Tell whether there were such."""
    candidates = []
    for factor in _list_telling_factors(draft):
        shares = [share for share in _list_shares(draft, factor, draft.rest) if share is not None]
        partial_count = sum(share < 1 for share in shares)
        if 0 < partial_count <= min(THINGS_IN_A_HEADLINE, draft.most_names, len(shares) - 1):
            # The map shows its rows, so they come first. Of other factors, the narrowest list says most.
            rank = 0 if factor.key == draft.axes.rows.factor else partial_count / len(shares)
            candidates.append((rank, factor))
    if not candidates:
        return False
    _rank, factor = min(candidates, key=lambda candidate: candidate[0])
    partial = [thing for thing, share in measure_shares(draft, factor, draft.rest).items() if share < 1]
    draft.say(say_verdict(draft, factor, partial, _("allowed only in some cases")))
    return True


def say_how_many_are_partly_allowed(draft: Draft) -> None:
    """Say how many of the map's rows are allowed only in some cases, given that at least one is."""
    factor = draft.domain.factor(draft.axes.rows.factor)
    shares = measure_shares(draft, factor, draft.rest)
    partial = [thing for thing, share in shares.items() if share < 1]
    if 0 < len(partial) <= min(THINGS_IN_A_HEADLINE, draft.most_names):
        draft.say(say_verdict(draft, factor, partial, _("allowed only in some cases")))
    elif len(partial) > len(shares) / 2:
        draft.say(_("most kinds of data are allowed only in some cases"))
    else:
        draft.say(_("some kinds of data are allowed only in some cases"))


def say_tendencies(draft: Draft) -> bool:
    """Say what is mostly allowed and what rarely, by the factor that matters most. Tell whether anything was."""
    candidates = _list_telling_factors(draft)
    if not candidates:
        return False
    factor = max(candidates, key=lambda candidate: _measure_spread(draft, candidate))
    shares = measure_shares(draft, factor, draft.rest)
    most = min(THINGS_IN_A_HEADLINE, draft.most_names)
    lowest = [thing for thing, share in shares.items() if share <= 1 - MOSTLY]
    others = [thing for thing in shares if thing not in lowest]
    if not lowest or not others:
        return False

    # A list that left out some of its kind would suggest that those are different.
    # What earlier statements ruled out would only add to "rarely allowed", but it does count against "mostly allowed".
    overall = measure_shares(draft, factor, draft.domain.existing)
    if len(others) <= min(most, len(lowest)) and all(overall[thing] >= MOSTLY for thing in others):
        is_whole = all(overall[thing] == 1 for thing in others)
        draft.say(say_verdict(draft, factor, others, _("always allowed") if is_whole else _("mostly allowed")))
        draft.say(_("the rest is rarely allowed"))
        return True
    if len(lowest) <= most:
        draft.say(say_verdict(draft, factor, lowest, _("rarely allowed")))
    return len(lowest) <= most


def _list_telling_factors(draft: Draft) -> list[Factor]:
    """List the factors that some box restricts. The things of any other all have the same share."""
    boxes = draft.allowed.boxes + draft.rest.boxes
    telling = []
    for position, factor in enumerate(draft.domain.factors):
        if any(len(box[position]) < len(factor.levels) for box in boxes):
            telling.append(factor)
    return telling


def measure_shares(draft: Draft, factor: Factor, among: Region) -> dict[Thing, float]:
    """For each of a factor's things of which anything is allowed, measure the share that is, among some scenarios."""
    shares = {}
    for thing, share in zip(_list_things_of(draft, factor), _list_shares(draft, factor, among), strict=False):
        if share is not None:
            shares[thing] = share
    return shares


def _list_shares(draft: Draft, factor: Factor, among: Region) -> list[float | None]:
    """List the share of each of a factor's things, or None where nothing is allowed. An optional factor has none.

    It leaves the things unnamed, which would take longer than measuring them.
    """
    if BLANK in factor.keys:
        return []
    position = draft.domain.position(factor.key)
    allowed_sizes = draft.allowed.count_by_level(position)
    sizes = among.count_by_level(position)
    shares = []
    for keys in _group_keys(draft, factor):
        allowed_size = 0
        size = 0
        for key in keys:
            allowed_size += allowed_sizes.get(key, 0)
            size += sizes.get(key, 0)
        shares.append(allowed_size / size if allowed_size else None)
    return shares


def _measure_spread(draft: Draft, factor: Factor) -> float:
    shares = [share for share in _list_shares(draft, factor, draft.rest) if share is not None]
    return max(shares, default=0) - min(shares, default=0)


def _group_keys(draft: Draft, factor: Factor) -> list[tuple[str, ...]]:
    """List the levels of each thing of `_list_things_of`."""
    if factor.key == draft.axes.rows.factor:
        return [band.levels for band in list_bands(draft.domain, draft.axes.rows, draft.domain.existing)]
    return [(key,) for key in factor.keys]


def _list_things_of(draft: Draft, factor: Factor) -> list[Thing]:
    if factor.key == draft.axes.rows.factor:
        return list_things(draft.domain, draft.axes.rows)
    return [make_thing(level) for level in factor.levels]


def say_verdict(draft: Draft, factor: Factor, things: list[Thing], verdict: str) -> str:
    levels = factor.levels_in_order(collect_levels(things))
    if all(thing.has_noun for thing in things):
        subject = name_things(things)
    elif factor.participle:
        subject = _name_data_with(draft, factor, levels)
    else:
        return _("%(condition)s, data is %(verdict)s") % {
            "condition": _write_when(draft, factor, levels),
            "verdict": verdict,
        }
    return subject.fill(_("%(subject)s is %(verdict)s"), _("%(subject)s are %(verdict)s"), verdict=verdict)
