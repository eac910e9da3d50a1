"""Sum up settings by what they rule out, in a domain that does not say how far data goes."""

from recommender.base.language import gettext as _
from recommender.domain.domains import GROUP_POSITION, ITEM_POSITION
from recommender.preferences.summaries.by_level import (
    say_blocked_levels,
    say_blocked_things,
    say_how_many_are_partly_allowed,
    say_partly_allowed,
    say_tendencies,
)
from recommender.preferences.summaries.draft import FEW, MOST, Draft
from recommender.preferences.summaries.things import list_things, make_thing, say_only_allowed

# More would read like a list of rules.
MAX_RESTRICTIONS = 3


def write_restrictions(draft: Draft) -> None:
    """Say what is blocked of the map's columns, its rows and the other factors, and then what becomes of the rest."""
    domain = draft.domain
    rows = draft.axes.rows
    row_factor = domain.factor(rows.factor)
    if draft.axes.columns:
        say_blocked_levels(draft, domain.factor(draft.axes.columns.factor))
    things = list_things(domain, rows)
    if rows.bands or any(thing.has_noun for thing in things):
        say_blocked_things(draft, row_factor, things)
    else:
        say_blocked_levels(draft, row_factor)
    for factor in domain.factors:
        if factor.key != rows.factor and len(draft.statements) < MAX_RESTRICTIONS:
            say_blocked_levels(draft, factor)

    _say_exceptions(draft)
    is_complete = draft.allowed.size == draft.rest.size
    if is_complete or not (_say_allowed_rules(draft) or say_partly_allowed(draft) or say_tendencies(draft)):
        _say_the_rest(draft)
    _drop_misleading_headlines(draft)


def _drop_misleading_headlines(draft: Draft) -> None:
    """Where most is allowed, or nearly all is blocked, a headline about one blocked thing would mislead."""
    share = draft.allowed.size / draft.domain.existing.size
    if not draft.has_said_only and not FEW <= share <= 1 / 2:
        draft.headlines.clear()


def write_checklist(draft: Draft) -> None:
    """Name the rows of the map and the groups that are blocked or, if there are none, some of the items that are."""
    domain = draft.domain
    rows = draft.axes.rows
    group_factor = domain.factors[GROUP_POSITION]
    item_factor = domain.factors[ITEM_POSITION]
    # A row of the map can reach across groups, so it says nothing true of one group alone.
    is_whole_checklist = draft.rest.size == domain.existing.size
    if is_whole_checklist:
        say_blocked_things(draft, domain.factor(rows.factor), list_things(domain, rows))
    if is_whole_checklist and not draft.has_said_only:
        say_blocked_things(draft, group_factor, [make_thing(level) for level in group_factor.levels])
    if not draft.statements:
        say_blocked_things(draft, item_factor, [make_thing(level) for level in item_factor.levels])
    _say_the_rest(draft)


def _say_exceptions(draft: Draft) -> None:
    """Say exactly what else is blocked, if one or two short rules do."""
    exceptions = draft.find_exceptions(draft.rest)
    for exception in exceptions:
        draft.say(draft.word_exception(exception))
    if exceptions:
        draft.rule_out_region(draft.rest - draft.allowed)


def _say_allowed_rules(draft: Draft) -> bool:
    """Say exactly what is allowed, if nothing has been said yet and short rules do. Tell whether they did."""
    rules = [] if draft.statements else draft.find_short_rules(draft.allowed, draft.rest)
    if len(rules) == 1 and rules[0].subject:
        statement = say_only_allowed(rules[0].subject)
    elif rules and all(rule.clause for rule in rules):
        statement = _("allowed only %(condition)s") % {"condition": f", {_('or')} ".join(rule.clause for rule in rules)}
    else:
        return False
    draft.say(draft.word_only(draft.rest - draft.allowed, statement))
    return True


def _say_the_rest(draft: Draft) -> None:
    """Say roughly how much is allowed of what no statement has ruled out. Without statements, the headline does."""
    if not draft.statements:
        return
    is_complete = draft.allowed.size == draft.rest.size
    share = draft.allowed.size / draft.rest.size
    if draft.has_said_only:
        if not is_complete:
            say_how_many_are_partly_allowed(draft)
    elif is_complete:
        draft.say(_("the rest is allowed"))
    elif share >= MOST:
        draft.say(_("most of the rest is allowed"))
    else:
        draft.say(_("some of the rest is allowed") if share >= FEW else _("little of the rest is allowed"))
