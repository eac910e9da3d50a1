"""A summary while it is being written: its statements so far, and what they leave open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from recommender.base.language import gettext as _
from recommender.base.language import join_words
from recommender.domain.descriptions import write_clause
from recommender.domain.domains import Domain
from recommender.domain.factors import Factor
from recommender.domain.map_axes import MapAxes
from recommender.domain.regions import Region, replace_levels
from recommender.domain.simplification import RuleCondition, simplify
from recommender.preferences.summaries.rule_names import has_own_words, name_conditions
from recommender.preferences.summaries.things import Subject, Thing

MAX_RULES_NAMED = 2
MAX_CONDITIONS_NAMED = 3
# A summary says "most" from the first of these shares, and "few" below the second.
MOST = 0.6
FEW = 0.1


@dataclass
class Draft:
    """Statements have no capital and no full stop yet. Each is true, given only those before it."""

    domain: Domain
    axes: MapAxes
    allowed: Region
    asking: Region
    rest: Region  # What no statement has ruled out so far. It holds all that is allowed.
    most_names: int  # No statement lists more things than this.
    can_name_rules: bool  # Otherwise exceptions are only hinted at.
    statements: list[str] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)  # The statements that make sense alone, the best first.
    has_said_only: bool = False  # After "only A is allowed", a reader would take "the rest" to mean all but A.

    def say(self, statement: str, *, can_lead: bool = False) -> None:
        self.statements.append(statement)
        if can_lead:
            self.headlines.append(statement)

    def word_blocked(self, subject: Subject, factor: Factor, things: Sequence[Thing]) -> str:
        """Word that some things are blocked, in a way that agrees with any "ask me" that the map shows for them."""
        asked_keys = self.asking.levels(self.domain.position(factor.key))
        asked = [thing for thing in things if thing.levels & asked_keys]
        if len(asked) == len(things):
            return subject.fill(_("%(subject)s waits for your say"), _("%(subject)s wait for your say"))
        if asked:
            return subject.fill(_("%(subject)s is blocked for now"), _("%(subject)s are blocked for now"))
        return subject.fill(_("%(subject)s is blocked"), _("%(subject)s are blocked"))

    def narrow(self, region: Region, factor: Factor, keys: Iterable[str]) -> Region:
        """Return the part of a region that has these levels of a factor."""
        position = self.domain.position(factor.key)
        return region.within(replace_levels(self.domain.full_box, position, keys))

    def rule_out(self, factor: Factor, keys: Iterable[str]) -> None:
        """Note that a statement has said that these levels are blocked."""
        self.rest = self.narrow(self.rest, factor, set(factor.keys).difference(keys))

    def find_short_rules(self, region: Region, among: Region) -> list[list[RuleCondition]]:
        """Find rules that tell a region from the other scenarios `among`, or none if they would be long."""
        rules = simplify(self.domain, region, among)
        if len(rules) > MAX_RULES_NAMED:
            return []
        for conditions in rules:
            has_a_long_list = any(len(condition.levels) > self.most_names for condition in conditions)
            # An exception to an exception is hard to follow.
            has_a_negation = any(condition.negated for condition in conditions)
            if has_a_long_list or has_a_negation or len(conditions) > MAX_CONDITIONS_NAMED:
                return []
        return rules

    def find_exceptions(self, among: Region) -> list[list[RuleCondition]]:
        """Find short rules for what is blocked among some scenarios, or none."""
        if not self.can_name_rules:
            return []
        return self.find_short_rules(among - self.allowed, among)

    def name_rules(self, rules: Sequence[Sequence[RuleCondition]]) -> list[str]:
        """Name each rule so that it can follow "except": by a noun or, if the domain lacks the words, by a clause."""
        names = []
        for conditions in rules:
            if has_own_words(self.axes.rows, conditions):
                names.append(name_conditions(self.axes.rows, conditions))
            else:
                names.append(self.write_when(conditions))
        return names

    def write_when(self, conditions: Sequence[RuleCondition]) -> str:
        """Write conditions as a clause, such as "when recipient is “Doctor”"."""
        has_own_clauses = all(condition.factor.when for condition in conditions)
        lead = self.domain.lead if has_own_clauses and self.domain.lead else _("when")
        clauses = [write_clause(condition) for condition in conditions]
        return f"{lead} {join_words(clauses, _('and'))}"
