"""Sum up settings by what they rule out altogether, in a domain that does not say how far data goes."""

from recommender.base.language import gettext as _
from recommender.domain.domains import ITEM_POSITION
from recommender.domain.factors import BLANK, Factor
from recommender.domain.map_axes import MapAxes
from recommender.preferences.summaries.draft import Draft
from recommender.preferences.summaries.things import (
    Subject,
    Thing,
    collect_levels,
    list_things,
    make_thing,
    name_things,
    say_allowed,
    say_blocked,
)


def write_restrictions(draft: Draft, axes: MapAxes) -> None:
    """Say what is blocked of the map's columns, its rows and the other factors, and then what becomes of the rest."""
    domain = draft.domain
    row_factor = domain.factor(axes.rows.factor)
    column_factors = [domain.factor(axes.columns.factor)] if axes.columns else []
    for factor in column_factors:
        draft.say_blocked_levels(factor)
    things = list_things(domain, axes.rows)
    if any(thing.has_noun for thing in things) or axes.rows.bands:
        _say_blocked_things(draft, row_factor, things)
    else:
        draft.say_blocked_levels(row_factor)
    for factor in domain.factors:
        if factor != row_factor and factor not in column_factors:
            draft.say_blocked_levels(factor)

    if draft.is_all_allowed(draft.rest):
        _say_the_rest(draft)
    elif rules := draft.find_short_rules(draft.rest, allowed=False):
        statement = say_allowed(Subject(_("the rest") if draft.statements else _("everything")))
        draft.say(
            _("%(statement)s, except %(exceptions)s") % {"statement": statement, "exceptions": draft.name_rules(rules)}
        )
    else:
        _say_the_rest(draft)


def write_checklist(draft: Draft, axes: MapAxes) -> None:
    """Name the few items that are blocked or allowed or, if there are many, the rows of the map."""
    domain = draft.domain
    item_factor = domain.factors[ITEM_POSITION]
    items = [make_thing(level) for level in item_factor.levels_in_order(draft.rest.levels(ITEM_POSITION))]
    if not _say_blocked_things(draft, item_factor, items, in_part=False):
        _say_blocked_things(draft, domain.factor(axes.rows.factor), list_things(domain, axes.rows), in_part=True)
    _say_the_rest(draft)


def _say_blocked_things(draft: Draft, factor: Factor, things: list[Thing], in_part: bool = False) -> bool:
    """Say which things are blocked altogether, and tell whether that was said.

    With `in_part`, a list that is too long is cut to its first things, the sensitive ones before the others.
    """
    position = draft.domain.position(factor.key)
    present = [thing for thing in things if thing.levels & draft.rest.levels(position)]
    kept = [thing for thing in present if thing.levels & draft.allowed.levels(position)]
    blocked = [thing for thing in present if thing not in kept]
    if not blocked or BLANK in factor.keys:
        return False

    if len(kept) < len(blocked) and len(kept) <= draft.most_names:
        statement = say_allowed(name_things(kept))
        draft.say(_("only %(statement)s") % {"statement": statement}, can_lead=True)
        draft.rule_out(factor, collect_levels(blocked))
        return True

    sensitive = [thing for thing in blocked if thing.is_sensitive]
    others = [thing for thing in blocked if not thing.is_sensitive]
    if len(blocked) > draft.most_names and not (in_part or sensitive):
        return False
    # A headline has room for few things, so the sensitive ones get a statement of their own.
    parts = [sensitive, others] if sensitive and len(blocked) > 2 else [blocked]
    said = 0
    for part in parts:
        named = part[: draft.most_names]
        if not named:
            continue
        statement = say_blocked(name_things(named))
        if said:
            statement = _("%(statement)s too") % {"statement": statement}
        draft.say(statement, can_lead=not said)
        draft.rule_out(factor, collect_levels(named))
        said += 1
    return said > 0


def _say_the_rest(draft: Draft) -> None:
    """Say roughly how much is allowed of what no statement has ruled out. Without statements, the headline does."""
    if not draft.statements:
        return
    if draft.is_all_allowed(draft.rest):
        draft.say(_("there are no other limits"))
    elif 2 * draft.allowed.size > draft.rest.size:
        draft.say(_("some other things are blocked too"))
    else:
        draft.say(_("much else is blocked too"))
