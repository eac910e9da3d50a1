"""Sum up settings by what they rule out, in a domain that does not say how far data goes."""

from recommender.base.language import gettext as _
from recommender.domain.domains import GROUP_POSITION, ITEM_POSITION
from recommender.domain.simplification import RuleCondition
from recommender.preferences.summaries.by_level import say_blocked_levels, say_blocked_things, say_tendencies
from recommender.preferences.summaries.draft import FEW, MOST, Draft
from recommender.preferences.summaries.rule_names import add_exceptions, has_own_words
from recommender.preferences.summaries.things import list_things, make_thing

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

    is_complete = draft.allowed.size == draft.rest.size
    if is_complete or not (_say_exact_rules(draft) or say_tendencies(draft)):
        _say_the_rest(draft)
    # Where nearly all is blocked, a headline about one blocked thing would mislead.
    if draft.allowed.size < FEW * domain.existing.size and not draft.has_said_only:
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


def _say_exact_rules(draft: Draft) -> bool:
    """Say exactly what else is blocked or allowed, if one or two short rules do. Tell whether they did."""
    exceptions = draft.find_exceptions(draft.rest)
    if exceptions and draft.statements and not draft.has_said_only:
        draft.say(add_exceptions(_("the rest is allowed"), draft.name_rules(exceptions)))
        return True
    if exceptions:
        is_first = not draft.statements
        draft.say(_list_rules(draft, _("blocked") if is_first else _("also blocked"), exceptions))
        if is_first:
            draft.say(_("the rest is allowed"))
        return True
    if draft.statements or not draft.can_name_rules:
        return False
    rules = draft.find_short_rules(draft.allowed, draft.rest)
    if rules:
        draft.say(_list_rules(draft, _("allowed"), rules))
        draft.say(_("the rest is blocked"))
    return bool(rules)


def _list_rules(draft: Draft, verdict: str, rules: list[list[RuleCondition]]) -> str:
    names = f", {_('and')} ".join(draft.name_rules(rules))
    begins_with_a_noun = has_own_words(draft.axes.rows, rules[0])
    return f"{verdict}: {names}" if begins_with_a_noun else f"{verdict} {names}"


def _say_the_rest(draft: Draft) -> None:
    """Say roughly how much is allowed of what no statement has ruled out. Without statements, the headline does."""
    if not draft.statements:
        return
    is_complete = draft.allowed.size == draft.rest.size
    share = draft.allowed.size / draft.rest.size
    if is_complete:
        draft.say(_("there are no other limits") if draft.has_said_only else _("the rest is allowed"))
    elif draft.has_said_only:
        draft.say(_("even then, some things are blocked") if share > 1 - MOST else _("even then, most is blocked"))
    elif share >= MOST:
        draft.say(_("most of the rest is allowed"))
    else:
        draft.say(_("some of the rest is allowed") if share >= FEW else _("most of the rest is blocked too"))
