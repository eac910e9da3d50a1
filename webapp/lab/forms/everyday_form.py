"""Add, change or remove one of the combinations that make everyday sense."""

import hashlib
import json
from typing import Any

from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.domain.domains import Domain, Rule
from recommender.domain.regions import Region
from webapp.lab.forms.annotation_form import AnnotationForm, build_levels_field

MAX_COMBINATIONS = 100
# Combinations that overlap are cut into pieces that do not, and each further one can multiply their number.
MAX_PIECES = 500
ID_DIGITS = 12


def identify_combination(rule: Rule) -> str:
    """Name a combination by its content, so that a link still means the same one after another is removed."""
    content = json.dumps({factor: sorted(levels) for factor, levels in rule.items()}, sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:ID_DIGITS]


def remove_combination(domain: Domain, combination_id: str) -> Domain:
    kept = [rule for rule in domain.everyday if identify_combination(rule) != combination_id]
    return domain.with_changes(everyday=kept)


def require_few_pieces(domain: Domain) -> None:
    """Raise InputError, as early as it can, if drawing questions from the combinations would be slow."""
    region = Region()
    for rule in domain.everyday:
        region |= domain.region([rule])
        if len(region.boxes) > MAX_PIECES:
            raise InputError(
                _("The combinations overlap in too many ways. Use fewer, or tick the same factors in each of them.")
            )


class EverydayForm(AnnotationForm):
    """Has a list of checkboxes for each factor, which is named by its position, as in "levels-2".

    The ticks make a new combination, or replace the one that has `combination_id`.
    """

    def __init__(self, data: Any, domain: Domain, combination_id: str = "") -> None:
        super().__init__(data, domain)
        self.rule_by_id = {identify_combination(rule): rule for rule in domain.everyday}
        self.combination_id = combination_id if combination_id in self.rule_by_id else ""
        rule = self.rule_by_id.get(combination_id, {})
        for position, factor in enumerate(domain.factors):
            # A question covers every step of the ordered factor.
            if factor.key in rule or not factor.ordered:
                self.fields[f"levels-{position}"] = build_levels_field(factor, rule.get(factor.key, ()))

    def combinations(self) -> list[dict[str, Any]]:
        """List the present combinations, for the template."""
        return [{"id": combination_id, "rule": rule} for combination_id, rule in self.rule_by_id.items()]

    def build_domain(self) -> Domain:
        rule = self._read_rule()
        if not rule:
            raise InputError(_("Tick the levels that go together."))
        if not self.domain.existing.within(self.domain.box(rule)):
            raise InputError(_("No scenario in your data has these levels together, so none could be asked about."))

        rule_by_id = dict(self.rule_by_id)
        rule_by_id[self.combination_id or identify_combination(rule)] = rule
        if len(rule_by_id) > max(MAX_COMBINATIONS, len(self.rule_by_id)):
            message = _("A domain has at most %(limit)d combinations. Tick several levels in one to join some.")
            raise InputError(message % {"limit": MAX_COMBINATIONS})
        domain = self.domain.with_changes(everyday=list(rule_by_id.values()))
        require_few_pieces(domain)
        return domain

    def _read_rule(self) -> Rule:
        rule = {}
        for factor_position, factor in enumerate(self.domain.factors):
            ticked = set(self.cleaned_data.get(f"levels-{factor_position}", ()))
            if ticked:
                rule[factor.key] = [factor.keys[position] for position in sorted(ticked)]
        return rule
