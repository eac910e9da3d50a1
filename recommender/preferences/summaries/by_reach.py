"""Sum up settings by how far each thing may go, in a domain that has an ordered factor.

A thing's *reach* is the position of the furthest level at which any of it is allowed. So "pictures stay at home" is
said only if no use of pictures at all is allowed further away.
"""

from collections import defaultdict
from collections.abc import Sequence

from recommender.base.language import gettext as _
from recommender.domain.factors import Factor
from recommender.domain.map_axes import Axis
from recommender.domain.regions import Region
from recommender.preferences.summaries.draft import Draft
from recommender.preferences.summaries.rule_names import has_places
from recommender.preferences.summaries.things import (
    Subject,
    Thing,
    collect_levels,
    list_things,
    name_things,
    say_blocked,
)

NOWHERE = -1
NEAREST = 0
THINGS_IN_A_HEADLINE = 3


class ReachWriter:
    """Writes, in this order: the things that stand out, the uses that are blocked, the rest, and where nothing goes."""

    def __init__(self, draft: Draft, rows: Axis, ordered: Factor) -> None:
        self.draft = draft
        self.ordered = ordered
        self.row_factor = draft.domain.factor(rows.factor)
        self.things = list_things(draft.domain, rows)
        self.reach = self._find_reach()
        self.furthest = max(self.reach.values())
        self.mentioned_reaches: set[int] = set()

    def _find_reach(self) -> dict[Thing, int]:
        domain = self.draft.domain
        row_position = domain.position(self.row_factor.key)
        reach = dict.fromkeys(self.things, NOWHERE)
        for position, key in enumerate(self.ordered.keys):
            going_there = self.draft.narrow(self.draft.allowed, self.ordered, [key]).levels(row_position)
            for thing in self.things:
                if thing.levels & going_there:
                    reach[thing] = position
        return reach

    def write(self) -> None:
        if self.furthest == NEAREST:
            self.draft.say(self._say_all_stays(), can_lead=True)
        leading = self._choose_leading_things()
        if leading:
            self._say_group(leading)
        groups = self._group_by_reach([thing for thing in self.things if thing not in leading])
        # Of groups that are equally large, the one that goes furthest is called "the rest".
        rest = max(reversed(groups), key=len)
        groups.remove(rest)
        is_most = 2 * len(rest) > len(self.things)
        leads_with_most = is_most and not leading and self.reach[rest[0]] <= NEAREST < self.furthest
        if leads_with_most:
            self.draft.say(self._say_limit(Subject(_("most data")), self.reach[rest[0]]), can_lead=True)

        for group in groups:
            self._say_group(group)
        for factor in self.draft.domain.factors:
            if factor not in (self.row_factor, self.ordered):
                self.draft.say_blocked_levels(factor)
        if not leads_with_most:
            self._say_the_rest(rest)
        self._say_gaps_at_the_nearest()
        if NEAREST < self.furthest < len(self.ordered.levels) - 1:
            self.draft.say(self._say_ceiling(), can_lead=True)

    def _choose_leading_things(self) -> list[Thing]:
        """Choose the sensitive things that are held back most, with their equals if a headline has room for them."""
        held_back = [thing for thing in self.things if self.reach[thing] < self.furthest]
        sensitive = [thing for thing in held_back if thing.is_sensitive]
        if not sensitive:
            return []
        leading = self._group_by_reach(sensitive)[0]
        equals = [thing for thing in held_back if self.reach[thing] == self.reach[leading[0]]]
        if len(equals) <= min(THINGS_IN_A_HEADLINE, self.draft.most_names):
            return equals
        return leading if len(leading) <= self.draft.most_names else []

    def _group_by_reach(self, things: Sequence[Thing]) -> list[list[Thing]]:
        """Group things that go equally far, the nearest first."""
        groups = defaultdict(list)
        for thing in things:
            groups[self.reach[thing]].append(thing)
        return [groups[reach] for reach in sorted(groups)]

    def _say_group(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        is_named = len(things) <= self.draft.most_names
        is_repeated = reach in self.mentioned_reaches
        subject = Subject(_("some other data") if self.mentioned_reaches else _("some data"))
        if is_named:
            subject = name_things(things)

        if reach <= NEAREST:
            statement = self._say_limit(subject, reach)
        elif not is_named or self.draft.is_all_allowed(self._up_to(self.draft.domain.existing, things, reach)):
            statement = self._say_may_go(subject, reach)
        else:
            statement = _("%(statement)s in some cases") % {"statement": self._say_may_go(subject, reach)}
        if is_repeated and reach <= NEAREST:
            statement = _("%(statement)s too") % {"statement": statement}
        self.draft.say(statement, can_lead=not self.mentioned_reaches and reach <= NEAREST)
        self.mentioned_reaches.add(reach)

    def _say_the_rest(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        if reach == self.furthest == NEAREST:
            return
        if reach <= NEAREST:
            statement = self._say_limit(Subject(_("the rest")), reach)
            if reach in self.mentioned_reaches:
                statement = _("%(statement)s too") % {"statement": statement}
            self.draft.say(statement)
            return

        is_first = not self.draft.statements
        statement = self._say_may_go(Subject(_("your data") if is_first else _("the rest")), reach)
        claimed = self._up_to(self.draft.rest, things, reach)
        if self.draft.is_all_allowed(claimed):
            self.draft.say(statement)
        elif exceptions := self._name_exceptions(claimed, reach):
            self.draft.say(
                _("%(statement)s, except %(exceptions)s") % {"statement": statement, "exceptions": exceptions}
            )
        else:
            subject = Subject(_("some of your data") if is_first else _("some of the rest"))
            self.draft.say(self._say_may_go(subject, reach))

    def _name_exceptions(self, claimed: Region, reach: int) -> str:
        """Name what may not go as far as the rest, if that is short."""
        furthest_key = self.ordered.keys[reach]
        rules = []
        for conditions in self.draft.find_short_rules(claimed, allowed=False):
            others = [condition for condition in conditions if condition.factor != self.ordered]
            places = [condition.levels for condition in conditions if condition.factor == self.ordered]
            # Something that is blocked nearer, but allowed this far, is no exception to going this far.
            if not others or (places and places[0][-1].key != furthest_key):
                return ""
            rules.append(others)
        return self.draft.name_rules(rules)

    def _say_gaps_at_the_nearest(self) -> None:
        """Say that not every use is allowed of the things that stay at the nearest level."""
        staying = [thing for thing in self.things if self.reach[thing] == NEAREST]
        if self.draft.is_all_allowed(self._up_to(self.draft.rest, staying, NEAREST)):
            return
        used = [thing for thing in self.things if self.reach[thing] != NOWHERE]
        rules = self.draft.find_short_rules(self._up_to(self.draft.rest, used, NEAREST), allowed=False)
        if rules and has_places(self.ordered):
            words = {"place": self._name_place(NEAREST), "rules": self.draft.name_rules(rules)}
            self.draft.say(_("blocked even %(place)s: %(rules)s") % words)
        elif has_places(self.ordered):
            self.draft.say(_("some uses are blocked even %(place)s") % {"place": self._name_place(NEAREST)})
        else:
            self.draft.say(_("some uses are blocked even for %(place)s") % {"place": self._name_place(NEAREST)})

    def _up_to(self, region: Region, things: Sequence[Thing], reach: int) -> Region:
        of_these_things = self.draft.narrow(region, self.row_factor, collect_levels(things))
        return self.draft.narrow(of_these_things, self.ordered, self.ordered.keys[: reach + 1])

    # Wording, with the domain's own words for places or else with labels

    def _name_place(self, reach: int) -> str:
        level = self.ordered.levels[reach]
        return level.place if has_places(self.ordered) else f"“{level.label}”"

    def _say_limit(self, subject: Subject, reach: int) -> str:
        if reach == NOWHERE:
            return say_blocked(subject)
        place = self._name_place(reach)
        if has_places(self.ordered):
            return subject.fill(_("%(subject)s stays %(place)s"), _("%(subject)s stay %(place)s"), place=place)
        singular = _("%(subject)s goes no further than %(place)s")
        return subject.fill(singular, _("%(subject)s go no further than %(place)s"), place=place)

    def _say_may_go(self, subject: Subject, reach: int) -> str:
        words = {"subject": subject.words, "place": self._name_place(reach)}
        if has_places(self.ordered):
            return _("%(subject)s may go %(place)s") % words
        return _("%(subject)s may go as far as %(place)s") % words

    def _say_all_stays(self) -> str:
        if has_places(self.ordered):
            return self._say_limit(Subject(_("everything")), NEAREST)
        return _("nothing goes further than %(place)s") % {"place": self._name_place(NEAREST)}

    def _say_ceiling(self) -> str:
        words = {"place": self._name_place(self.furthest + 1)}
        if has_places(self.ordered):
            return _("nothing goes %(place)s") % words
        return _("nothing goes as far as %(place)s") % words
