"""A summary while it is being written, with the statements that every kind of domain can make."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from recommender.base.language import fill_placeholders, join_words
from recommender.base.language import gettext as _
from recommender.domain.descriptions import write_clause
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor, Level
from recommender.domain.regions import Region, replace_levels
from recommender.domain.simplification import RuleCondition, simplify
from recommender.preferences.maps import choose_axes
from recommender.preferences.summaries.rule_names import has_own_words, name_conditions

# A region of more boxes than this has no short description, so none is looked for.
MAX_BOXES_TO_NAME = 40
MAX_RULES_NAMED = 2
MAX_CONDITIONS_NAMED = 3


@dataclass
class Draft:
    """Statements have no capital and no full stop yet. Each is true, given only those before it."""

    domain: Domain
    allowed: Region
    rest: Region  # What no statement has ruled out so far. It holds all that is allowed.
    most_names: int  # No statement lists more things than this.
    statements: list[str] = field(default_factory=list)
    headlines: list[str] = field(default_factory=list)  # The statements that make sense alone, the best first.

    def say(self, statement: str, *, can_lead: bool = False) -> None:
        self.statements.append(statement)
        if can_lead:
            self.headlines.append(statement)

    def narrow(self, region: Region, factor: Factor, keys: Iterable[str]) -> Region:
        """Return the part of a region that has these levels of a factor."""
        position = self.domain.position(factor.key)
        return region.within(replace_levels(self.domain.full_box, position, keys))

    def rule_out(self, factor: Factor, keys: Iterable[str]) -> None:
        """Note that a statement has said that these levels are blocked."""
        self.rest = self.narrow(self.rest, factor, set(factor.keys).difference(keys))

    def say_blocked_levels(self, factor: Factor) -> None:
        """Say with which of a factor's levels nothing is allowed, if that takes few names."""
        position = self.domain.position(factor.key)
        kept_keys = self.allowed.levels(position)
        blocked_keys = self.rest.levels(position) - kept_keys
        if not blocked_keys or BLANK in factor.keys:
            return
        kept = factor.levels_in_order(kept_keys)
        blocked = factor.levels_in_order(blocked_keys)
        # "Nothing is used for nothing else" would be a riddle.
        can_name_blocked = len(blocked) <= self.most_names and not any(level.absent for level in blocked)
        if can_name_blocked and len(blocked) <= len(kept):
            self.say(self._say_nothing_with(factor, blocked), can_lead=True)
        elif len(kept) <= self.most_names:
            self.say(self._say_only_with(factor, kept), can_lead=True)
        else:
            return
        self.rule_out(factor, blocked_keys)

    def _say_nothing_with(self, factor: Factor, levels: list[Level]) -> str:
        if factor.participle:
            participle = fill_placeholders(factor.participle, {"": self._name_levels(factor, levels, _("or"))})
            return _("nothing is %(participle)s") % {"participle": participle}
        return _("nothing is allowed %(condition)s") % {"condition": self._write_when(factor, levels)}

    def _say_only_with(self, factor: Factor, levels: list[Level]) -> str:
        if factor.only:
            return fill_placeholders(factor.only, {"": self._name_levels(factor, levels, _("and"))})
        if factor.participle:
            participle = fill_placeholders(factor.participle, {"": self._name_levels(factor, levels, _("or"))})
            return _("data is only %(participle)s") % {"participle": participle}
        return _("allowed only %(condition)s") % {"condition": self._write_when(factor, levels)}

    def _write_when(self, factor: Factor, levels: list[Level]) -> str:
        lead = (factor.when and self.domain.lead) or _("when")
        return f"{lead} {write_clause(RuleCondition(factor, levels, negated=False))}"

    def _name_levels(self, factor: Factor, levels: list[Level], conjunction: str) -> str:
        """Name levels, with one noun for all those that make up a whole column of the map."""
        name_by_key = {level.key: level.words for level in levels}
        columns = choose_axes(self.domain).columns
        if columns and columns.factor == factor.key:
            for band in columns.bands:
                if band.noun and all(key in name_by_key for key in band.levels):
                    name_by_key |= dict.fromkeys(band.levels, band.noun)
        return join_words(list(dict.fromkeys(name_by_key.values())), conjunction)

    def find_short_rules(self, among: Region, *, allowed: bool) -> list[list[RuleCondition]]:
        """Find rules that tell what is allowed, or else what is not, among some scenarios. Long ones give none."""
        if len(self.allowed.boxes) > MAX_BOXES_TO_NAME or self.most_names < MAX_RULES_NAMED:
            return []
        region = among & self.allowed if allowed else among - self.allowed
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

    def name_rules(self, rules: list[list[RuleCondition]]) -> str:
        """Name one or two rules, to follow a word such as "except"."""
        names = []
        for conditions in rules:
            if has_own_words(self.domain, conditions):
                names.append(name_conditions(self.domain, conditions))
            else:
                clauses = [write_clause(condition) for condition in conditions]
                names.append(f"{self.domain.lead or _('when')} {join_words(clauses, _('and'))}")
        return f", {_('and')} ".join(names)

    def is_all_allowed(self, region: Region) -> bool:
        return sum(self.allowed.within(box).size for box in region.boxes) == region.size
