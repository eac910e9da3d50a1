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
from recommender.preferences.summaries.draft import FEW, MOST, Draft
from recommender.preferences.summaries.places import NEAREST, NOWHERE, Places
from recommender.preferences.summaries.things import Subject, Thing, collect_levels, list_things, name_things


class ReachWriter:
    """A reassuring statement leads only if nothing reaches the last level. Otherwise what goes furthest does."""

    def __init__(self, draft: Draft, ordered: Factor) -> None:
        self.draft = draft
        self.ordered = ordered
        self.places = Places(ordered)
        self.row_factor = draft.domain.factor(draft.axes.rows.factor)
        self.things = list_things(draft.domain, draft.axes.rows)
        self.reach = self._find_reach()
        self.furthest = max(self.reach.values())
        self.last = len(ordered.levels) - 1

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
        groups = self._group_by_reach()
        # Of groups that are equally large, the one that goes furthest is called "the rest".
        rest = max(reversed(groups), key=len)
        groups.remove(rest)
        if self.furthest == NEAREST:
            self._write_when_all_stays()
        elif self.reach[rest[0]] < self.furthest:
            self._write_when_few_go_furthest(groups, rest)
        elif self.furthest == self.last:
            self._write_when_many_go_all_the_way(groups, rest)
        else:
            self._write_when_many_go_part_of_the_way(groups, rest)

    def _group_by_reach(self) -> list[list[Thing]]:
        """Group things that go equally far, the nearest first."""
        groups = defaultdict(list)
        for thing in self.things:
            groups[self.reach[thing]].append(thing)
        return [groups[reach] for reach in sorted(groups)]

    def _write_when_all_stays(self) -> None:
        further = self._beyond(self.draft.rest, NEAREST)
        self.draft.say(self.draft.word_denial(further, self.places.say_all_stays()), can_lead=True)
        self.draft.rule_out(self.ordered, self.ordered.keys[NEAREST + 1 :])
        say_blocked_things(self.draft, self.row_factor, self.things)
        self._say_blocked_uses()
        self._say_gaps_at_the_nearest(self.things)

    def _write_when_few_go_furthest(self, groups: list[list[Thing]], rest: list[Thing]) -> None:
        for group in reversed(groups):
            self._say_group(group)
        if self.reach[rest[0]] <= NEAREST:
            self._say_the_rest(rest)
            self._say_blocked_uses()
        else:
            self._say_blocked_uses()
            self._say_the_rest(rest)
        self._say_where_nothing_goes()

    def _write_when_many_go_all_the_way(self, groups: list[list[Thing]], rest: list[Thing]) -> None:
        there = self.draft.narrow(self.draft.domain.existing, self.ordered, self.ordered.keys[-1:])
        share = (there & self.draft.allowed).size / there.size
        amount = _name_share_of_data(share, holds_some_back=bool(groups))
        self.draft.say(self.places.say_may_go(Subject(amount), self.last), can_lead=True)
        if sensitive := self._name_sensitive(rest):
            self.draft.say(_("that includes %(things)s") % {"things": sensitive})
        for group in _put_sensitive_first(groups):
            self._say_group(group)
        self._say_blocked_uses()
        self._say_exceptions(rest)

    def _write_when_many_go_part_of_the_way(self, groups: list[list[Thing]], rest: list[Thing]) -> None:
        for group in _put_sensitive_first(groups):
            self._say_group(group)
        held_back = list(self.draft.headlines)
        self._say_blocked_uses()
        self._say_exceptions(rest)
        self._say_the_rest(rest)

        # The headline says that all sensitive data is held back, or else has the domain's own words for a lost use.
        sensitive = [thing for thing in self.things if thing.is_sensitive]
        protects_all = sensitive and not any(thing in rest for thing in sensitive)
        lost_uses = {level.without for factor in self.draft.domain.factors for level in factor.levels}
        own_words = [headline for headline in self.draft.headlines if headline in lost_uses]
        self.draft.headlines = held_back if protects_all else own_words
        self._say_where_nothing_goes()

    def _say_blocked_uses(self) -> None:
        for factor in self.draft.domain.factors:
            if factor.key not in (self.row_factor.key, self.ordered.key):
                say_blocked_levels(self.draft, factor)

    def _say_where_nothing_goes(self) -> None:
        if self.furthest == self.last:
            return
        further = self._beyond(self.draft.domain.existing, self.furthest)
        statement = self.draft.word_denial(
            further, self.places.say_nothing_goes(self.furthest + 1), self.places.say_asks_before(self.furthest + 1)
        )
        self.draft.say(statement, can_lead=True)

    def _name_sensitive(self, things: list[Thing]) -> str:
        sensitive = [thing for thing in things if thing.is_sensitive]
        return name_things(sensitive).words if 0 < len(sensitive) <= self.draft.most_names else ""

    def _name_group(self, things: list[Thing]) -> Subject:
        """Name things that go equally far. A headline has less room than a sentence."""
        is_first = not self.draft.statements
        room = min(THINGS_IN_A_HEADLINE, self.draft.most_names) if is_first else self.draft.most_names
        if len(things) <= room:
            return name_things(things)
        if sensitive := [thing for thing in things if thing.is_sensitive][:room]:
            return name_things(sensitive, and_then=_("some other data"))
        return Subject(_("some data") if is_first else _("some other data"))

    def _say_group(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        if reach == self.furthest:
            is_whole = self._up_to(self.draft.domain.existing, things, reach) <= self.draft.allowed
            may_go = self.places.say_may_go(self._name_group(things), reach)
            statement = may_go if is_whole else _("%(statement)s in some cases") % {"statement": may_go}
            self.draft.say(statement, can_lead=not self.draft.statements)
            return

        # A firm block must not read as if Privet would ask about it.
        asked_keys = self._beyond(self.draft.asking, reach).levels(self.draft.domain.position(self.row_factor.key))
        refused = [thing for thing in things if not thing.levels & asked_keys]
        asked = [thing for thing in things if thing.levels & asked_keys]
        for part in _put_sensitive_first([part for part in (refused, asked) if part]):
            statement = self._word_limit(self._name_group(part), self._select(self.draft.domain.existing, part), reach)
            self.draft.say(statement, can_lead=not self.draft.statements)
        self.draft.rule_out_region(self._beyond(self._select(self.draft.rest, things), reach))

    def _word_limit(self, subject: Subject, region: Region, reach: int) -> str:
        """Word that a region is blocked, or goes no further than its reach."""
        if reach == NOWHERE:
            return self.draft.word_blocked(subject, region)
        further = self._beyond(region, reach)
        if reach == NEAREST:
            return self.draft.word_denial(further, self.places.say_stays(subject))
        return self.draft.word_denial(further, self.places.say_may_not_go(subject, reach + 1))

    def _say_the_rest(self, things: list[Thing]) -> None:
        reach = self.reach[things[0]]
        is_first = not self.draft.statements
        is_all_data = len(things) == len(self.things)
        if is_first:
            whole = _("your data")
        else:
            whole = _("that data") if self.draft.has_said_only and is_all_data else _("the rest")
        if reach <= NEAREST:
            self.draft.say(self._word_limit(Subject(whole), self._select(self.draft.rest, things), reach))
            return

        claimed = self._up_to(self.draft.rest, things, reach)
        if not claimed <= self.draft.allowed:
            that_far = self.draft.narrow(claimed, self.ordered, [self.ordered.keys[reach]])
            is_most = (that_far & self.draft.allowed).size >= MOST * that_far.size > 0
            part = _("most of %(whole)s") if is_most else _("some of %(whole)s")
            whole = part % {"whole": whole}
        # Beside other things that are held back, a reader could take the sensitive ones to be held back too.
        if not is_all_data and (sensitive := self._name_sensitive(things)):
            whole = _("%(whole)s, including %(things)s,") % {"whole": whole, "things": sensitive}
        self.draft.say(self.places.say_may_go(Subject(whole), reach))

    def _say_exceptions(self, things: list[Thing]) -> None:
        """Say which uses of some things do not go as far as the others, if that is short."""
        reach = self.reach[things[0]]
        that_far = self.draft.narrow(self._select(self.draft.rest, things), self.ordered, [self.ordered.keys[reach]])
        for exception in self.draft.find_exceptions(that_far):
            covered = self.draft.rest.within(exception.box)
            reached_keys = (covered & self.draft.allowed).levels(self.draft.domain.position(self.ordered.key))
            own_reach = max(map(self.ordered.keys.index, reached_keys), default=NOWHERE)
            # The rule can also cover things that go further, of which it says nothing true.
            if exception.subject and own_reach < reach:
                self.draft.say(self._word_limit(exception.subject, covered, own_reach))
                self.draft.rule_out_region(covered)

    def _say_gaps_at_the_nearest(self, things: list[Thing]) -> None:
        """Say so if not every use is allowed of the things that stay."""
        claimed = self._up_to(self.draft.rest, things, NEAREST)
        if claimed <= self.draft.allowed:
            return
        exceptions = self.draft.find_exceptions(claimed)
        for exception in exceptions:
            self.draft.say(self.draft.word_exception(exception))
        if not exceptions:
            self.draft.say(self.places.say_not_all_is_allowed_at_the_nearest())

    def _select(self, region: Region, things: Sequence[Thing]) -> Region:
        return self.draft.narrow(region, self.row_factor, collect_levels(things))

    def _up_to(self, region: Region, things: Sequence[Thing], reach: int) -> Region:
        return self.draft.narrow(self._select(region, things), self.ordered, self.ordered.keys[: reach + 1])

    def _beyond(self, region: Region, reach: int) -> Region:
        return self.draft.narrow(region, self.ordered, self.ordered.keys[reach + 1 :])


def _put_sensitive_first(groups: list[list[Thing]]) -> list[list[Thing]]:
    return sorted(groups, key=lambda things: not any(thing.is_sensitive for thing in things))


def _name_share_of_data(share: float, holds_some_back: bool) -> str:
    if share == 1:
        # Where only listed scenarios exist, a thing can be held back by having none that go this far.
        return _("most of your data") if holds_some_back else _("all your data")
    if share > 1 - FEW:
        return _("nearly all your data")
    return _("most of your data") if share > 1 / 2 else _("some of your data")
