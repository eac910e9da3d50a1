"""A summary while it is being written: its statements so far, and what they leave open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from recommender.base.language import gettext as _
from recommender.base.language import join_words
from recommender.domain.descriptions import write_clause
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor
from recommender.domain.map_axes import MapAxes
from recommender.domain.regions import Box, Region, replace_levels
from recommender.domain.simplification import RuleCondition, find_covering_boxes, list_conditions, needs_more_rules
from recommender.preferences.summaries.rule_names import has_own_words, join_participles, write_participle_of
from recommender.preferences.summaries.things import Subject, collect_levels, list_things, name_things

MAX_HEADLINE_CHARACTERS = 70
MAX_RULES_NAMED = 2
MAX_CONDITIONS_NAMED = 3
CHARACTERS_IN_A_RULE = 72
# A summary says "most" from the first of these shares, and "few" below the second.
MOST = 0.6
FEW = 0.1


class ShortRule(NamedTuple):
    """A rule that fits in a sentence: as its subject or, if the domain lacks the words, as a clause."""

    box: Box
    subject: Subject | None  # Such as "pictures used by your TV".
    clause: str  # Such as "when recipient is “Doctor”".


@dataclass
class Draft:
    """Statements have no capital and no full stop yet. Each is true, given only those before it."""

    domain: Domain
    axes: MapAxes
    allowed: Region
    asking: Region
    rest: Region  # What no statement has ruled out so far.
    most_names: int  # No statement lists more things than this.
    can_name_rules: bool  # Otherwise exceptions are only hinted at.
    statements: list[str] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)  # The statements that make sense alone, the best first.
    has_said_only: bool = False  # After "only A is allowed", a reader would take "the rest" to mean all but A.
    has_said_asks: bool = False

    def say(self, statement: str, *, can_lead: bool = False) -> None:
        self.statements.append(statement)
        if can_lead:
            self.headlines.append(statement)

    def word_denial(self, denied: Region, statement: str, if_asked: str = "") -> str:
        """Fit a statement that a region is not allowed to any "ask me" that the map shows there."""
        asked = denied & self.asking
        if not asked:
            return statement
        if if_asked and self._is_asked_throughout(denied, asked):
            self.has_said_asks = True
            return if_asked
        return _("%(statement)s unless you agree") % {"statement": statement}

    def _is_asked_throughout(self, denied: Region, asked: Region) -> bool:
        """Tell whether Privet asks about all that a statement names, and about most of it or all across the map."""
        on_the_map = {axis.factor for axis in (self.axes.rows, self.axes.columns) if axis}
        is_most = asked.size > denied.size / 2
        for position, factor in enumerate(self.domain.factors):
            denied_keys = denied.levels(position)
            is_named = len(denied_keys) < len(self.rest.levels(position))
            must_match = is_named or (factor.key in on_the_map and not is_most)
            if must_match and asked.levels(position) != denied_keys:
                return False
        return True

    def word_only(self, others: Region, statement: str) -> str:
        """Fit a statement that only some things are allowed to any "ask me" among the others."""
        return _("%(statement)s without asking") % {"statement": statement} if others & self.asking else statement

    def word_blocked(self, subject: Subject, denied: Region) -> str:
        statement = subject.fill(_("%(subject)s is blocked"), _("%(subject)s are blocked"))
        return self.word_denial(denied, statement, _("Privet asks first about %(things)s") % {"things": subject.words})

    def word_blocked_when(self, clause: str, denied: Region) -> str:
        words = {"condition": clause}
        statement = _("nothing is allowed %(condition)s") % words
        return self.word_denial(denied, statement, _("Privet asks first %(condition)s") % words)

    def word_exception(self, rule: ShortRule) -> str:
        denied = self.rest.within(rule.box)
        return self.word_blocked(rule.subject, denied) if rule.subject else self.word_blocked_when(rule.clause, denied)

    def narrow(self, region: Region, factor: Factor, keys: Iterable[str]) -> Region:
        """Return the part of a region that has these levels of a factor."""
        position = self.domain.position(factor.key)
        return region.within(replace_levels(self.domain.full_box, position, keys))

    def rule_out(self, factor: Factor, keys: Iterable[str]) -> None:
        """Note that a statement has said that these levels are blocked."""
        self.rest = self.narrow(self.rest, factor, set(factor.keys).difference(keys))

    def rule_out_region(self, region: Region) -> None:
        """Note that a statement has dealt with a region."""
        self.rest -= region

    def find_short_rules(self, region: Region, among: Region) -> list[ShortRule]:
        """Find rules that tell a region from the other scenarios `among`, or none if any would be long."""
        if not self.can_name_rules:
            return []
        if needs_more_rules(region & among, among, MAX_RULES_NAMED):
            return []
        cover = find_covering_boxes(self.domain, region, among)
        if len(cover) > MAX_RULES_NAMED:
            return []
        rules = [list_conditions(self.domain, box, among) for box in cover]
        short_rules = [short for conditions in rules if (short := self._shorten(conditions))]
        return short_rules if len(short_rules) == len(rules) else []

    def find_exceptions(self, among: Region) -> list[ShortRule]:
        """Find short rules for what is blocked among some scenarios, or none."""
        return self.find_short_rules(among - self.allowed, among) if self.can_name_rules else []

    def _shorten(self, conditions: Sequence[RuleCondition]) -> ShortRule | None:
        # An exception to an exception is hard to follow.
        if not 0 < len(conditions) <= MAX_CONDITIONS_NAMED or any(condition.negated for condition in conditions):
            return None
        box = self.domain.box({each.factor.key: [level.key for level in each.levels] for each in conditions})
        if not has_own_words(self.axes.rows, conditions):
            has_a_long_list = any(len(condition.levels) > self.most_names for condition in conditions)
            return None if has_a_long_list else ShortRule(box, None, self.write_when(conditions))
        subject = self._name_subject(conditions)
        return ShortRule(box, subject, "") if subject and len(subject.words) <= CHARACTERS_IN_A_RULE else None

    def _name_subject(self, conditions: Sequence[RuleCondition]) -> Subject | None:
        """Name what meets some conditions. A part of one of the map's rows has no name that reads well."""
        data = Subject(_("data"))
        participles = []
        for condition in conditions:
            if condition.factor.ordered:
                return None
            if condition.factor.key != self.axes.rows.factor:
                participles.append(write_participle_of(condition.factor, condition.levels, self.axes.columns))
                continue
            keys = {level.key for level in condition.levels}
            things = [thing for thing in list_things(self.domain, self.axes.rows) if thing.levels <= keys]
            if collect_levels(things) != keys:
                return None
            data = name_things(things)
        return Subject(f"{data.words} {join_participles(participles)}", data.is_plural) if participles else data

    def write_when(self, conditions: Sequence[RuleCondition]) -> str:
        """Write conditions as a clause, such as "when recipient is “Doctor”"."""
        has_own_clauses = all(condition.factor.when for condition in conditions)
        lead = self.domain.lead if has_own_clauses and self.domain.lead else _("when")
        clauses = [write_clause(condition) for condition in conditions]
        return f"{lead} {join_words(clauses, _('and'))}"
