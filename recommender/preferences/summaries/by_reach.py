"""Sum up settings by how far each thing may go, in a domain that has an ordered factor.

A thing's *reach* is the position of the furthest level at which any of it is allowed. So "pictures stay at home" is
said only if no use of pictures at all is allowed further away.
"""

from collections import defaultdict
from collections.abc import Sequence

from recommender.base.language import gettext as _
from recommender.domain.factors import Factor
from recommender.domain.regions import Region
from recommender.preferences.summaries.by_level import THINGS_IN_A_HEADLINE, say_blocked_levels, say_blocked_things
from recommender.preferences.summaries.draft import MOST, Draft
from recommender.preferences.summaries.places import NEAREST, NOWHERE, Places
from recommender.preferences.summaries.rule_names import add_exceptions
from recommender.preferences.summaries.things import Subject, Thing, add_too, collect_levels, list_things, name_things


class ReachWriter:
    """Writes, in this order: the things that stand out, the uses that are blocked, the rest, and where nothing goes."""

    def __init__(self, draft: Draft, ordered: Factor) -> None:
        self.draft = draft
        self.ordered = ordered
        self.places = Places(ordered)
        self.row_factor = draft.domain.factor(draft.axes.rows.factor)
        self.things = list_things(draft.domain, draft.axes.rows)
        self.reach = self._find_reach()
        self.furthest = max(self.reach.values())
        self.mentioned_reaches: set[int] = set()

    def _find_reach(self) -> dict[Thing, int]:
        row_position = self.draft.domain.position(self.row_factor.key)
        ordered_position = self.draft.domain.position(self.ordered.key)
        distance = {key: number for number, key in enumerate(self.ordered.keys)}
        reach_of_level = dict.fromkeys(self.row_factor.keys, NOWHERE)
        for box in self.draft.allowed.boxes:
            furthest = max(distance[key] for key in box[ordered_position])
            for key in box[row_position]:
                reach_of_level[key] = max(reach_of_level[key], furthest)
        return {thing: max(reach_of_level[key] for key in thing.levels) for thing in self.things}

    def write(self) -> None:
        if self.furthest == NEAREST:
            self._write_when_all_stays()
        else:
            self._write_groups()

    def _write_when_all_stays(self) -> None:
        self.draft.say(self.places.say_all_stays(), can_lead=True)
        say_blocked_things(self.draft, self.row_factor, self.things)
        self._say_blocked_uses()
        self._say_gaps_at_the_nearest(staying=self.things, others=[])

    def _write_groups(self) -> None:
        leading = self._choose_leading_things()
        if leading:
            self._say_group(leading)
        groups = self._group_by_reach([thing for thing in self.things if thing not in leading])
        # Of groups that are equally large, the one that goes furthest is called "the rest".
        rest = max(reversed(groups), key=len)
        groups.remove(rest)
        is_most = len(rest) / len(self.things) >= MOST
        leads_with_most = is_most and not leading and self.reach[rest[0]] <= NEAREST
        if leads_with_most:
            self.draft.say(self._say_limit(Subject(_("most data")), rest), can_lead=True)
            self.mentioned_reaches.add(self.reach[rest[0]])

        for group in groups:
            self._say_group(group)
        self._say_blocked_uses()
        if not leads_with_most:
            self._say_the_rest(rest)
        staying = [thing for thing in self.things if self.reach[thing] == NEAREST]
        going = [thing for thing in self.things if self.reach[thing] > NEAREST]
        self._say_gaps_at_the_nearest(staying, going)
        if self.furthest < len(self.ordered.levels) - 1:
            self.draft.say(self.places.say_nothing_goes(self.furthest + 1), can_lead=True)
        elif len(self.draft.statements) == 1:
            self.draft.headlines = self.draft.statements

    def _say_blocked_uses(self) -> None:
        for factor in self.draft.domain.factors:
            if factor.key not in (self.row_factor.key, self.ordered.key):
                say_blocked_levels(self.draft, factor)

    def _choose_leading_things(self) -> list[Thing]:
        """Choose the sensitive things that are held back most, with their equals if a headline has room for them."""
        held_back = [thing for thing in self.things if self.reach[thing] < self.furthest]
        sensitive = [thing for thing in held_back if thing.is_sensitive]
        if not sensitive:
            return []
        leading = self._group_by_reach(sensitive)[0]
        equals = [thing for thing in held_back if self.reach[thing] == self.reach[leading[0]]]
        room = min(THINGS_IN_A_HEADLINE, self.draft.most_names)
        return equals if len(equals) <= room else leading[:room]

    def _group_by_reach(self, things: Sequence[Thing]) -> list[list[Thing]]:
        """Group things that go equally far, the nearest first."""
        groups = defaultdict(list)
        for thing in things:
            groups[self.reach[thing]].append(thing)
        return [groups[reach] for reach in sorted(groups)]

    def _say_group(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        is_first = not self.draft.statements
        is_named = len(things) <= self.draft.most_names
        unnamed = Subject(_("some data") if is_first else _("some other data"))
        subject = name_things(things) if is_named else unnamed

        is_whole = not is_named or self._up_to(self.draft.domain.existing, things, reach) <= self.draft.allowed
        may_go = self.places.say_may_go(subject, reach)
        if reach <= NEAREST:
            statement = self._say_limit(subject, things)
        elif reach == self.furthest:
            statement = may_go if is_whole else _("%(statement)s in some cases") % {"statement": may_go}
        elif is_whole:
            statement = _("%(statement)s, but no further") % {"statement": may_go}
        else:
            statement = self.places.say_may_not_go(subject, reach + 1)
        self.draft.say(statement, can_lead=is_first)
        self.mentioned_reaches.add(reach)

    def _say_limit(self, subject: Subject, things: list[Thing]) -> str:
        """Say that things are blocked, or that they stay at the nearest level."""
        reach = self.reach[things[0]]
        is_repeated = reach in self.mentioned_reaches
        if reach == NEAREST:
            statement = self.places.say_stays(subject)
            return add_too(statement) if is_repeated else statement
        statement = self.draft.word_blocked(subject, self.row_factor, things)
        # Where something is asked about, the earlier statement may have had other words.
        return add_too(statement) if is_repeated and not self.draft.asking else statement

    def _say_the_rest(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        is_first = not self.draft.statements
        if is_first:
            whole = _("your data")
        else:
            whole = _("that data") if self.draft.has_said_only and len(things) == len(self.things) else _("the rest")
        if reach <= NEAREST:
            self.draft.say(self._say_limit(Subject(whole), things))
            return

        statement = self.places.say_may_go(Subject(whole), reach)
        claimed = self._up_to(self.draft.rest, things, reach)
        if claimed <= self.draft.allowed:
            self.draft.say(statement)
        elif exceptions := self._name_exceptions(claimed, reach):
            self.draft.say(add_exceptions(statement, exceptions))
        else:
            that_far = self.draft.narrow(claimed, self.ordered, [self.ordered.keys[reach]])
            is_most = (that_far & self.draft.allowed).size >= MOST * that_far.size > 0
            part = _("most of %(whole)s") if is_most else _("some of %(whole)s")
            self.draft.say(self.places.say_may_go(Subject(part % {"whole": whole}), reach))

    def _name_exceptions(self, claimed: Region, reach: int) -> list[str]:
        """Name what may not go as far as the rest, if that is short."""
        furthest_key = self.ordered.keys[reach]
        rules = []
        for conditions in self.draft.find_exceptions(claimed):
            others = [condition for condition in conditions if not condition.factor.ordered]
            places = [condition.levels for condition in conditions if condition.factor.ordered]
            # Something that is blocked nearer, but allowed this far, is no exception to going this far.
            if not others or (places and places[0][-1].key != furthest_key):
                return []
            rules.append(others)
        return self.draft.name_rules(rules)

    def _say_gaps_at_the_nearest(self, staying: list[Thing], others: list[Thing]) -> None:
        """Say so if not every use is allowed of the things that stay. A rule that is named holds for the others too."""
        if self._up_to(self.draft.rest, staying, NEAREST) <= self.draft.allowed:
            return
        rules = self.draft.find_exceptions(self._up_to(self.draft.rest, staying + others, NEAREST))
        self.draft.say(self.places.say_blocked_even_at_the_nearest(self.draft.name_rules(rules)))

    def _up_to(self, region: Region, things: Sequence[Thing], reach: int) -> Region:
        of_these_things = self.draft.narrow(region, self.row_factor, collect_levels(things))
        return self.draft.narrow(of_these_things, self.ordered, self.ordered.keys[: reach + 1])
