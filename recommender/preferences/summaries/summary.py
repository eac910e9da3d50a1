"""Choose how to sum settings up, and keep the result short."""

import re
from typing import NamedTuple

from recommender.base.language import capitalise
from recommender.base.language import gettext as _
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK
from recommender.domain.regions import Region
from recommender.preferences.maps.tables import Coverage, choose_axes
from recommender.preferences.summaries.by_column import has_sentences, write_columns
from recommender.preferences.summaries.by_reach import ReachWriter
from recommender.preferences.summaries.by_restriction import write_checklist, write_restrictions
from recommender.preferences.summaries.by_row import write_rows
from recommender.preferences.summaries.draft import FEW, MAX_HEADLINE_CHARACTERS, MOST, Draft
from recommender.preferences.summaries.places import Places
from recommender.preferences.summaries.things import Subject, is_table_of_nouns

MAX_WORDS = 55
MAX_CHARACTERS = 320
# Each attempt says less than the one before, until the summary is short enough. It gives the most things that a
# statement may list, and whether exact rules may be named.
ATTEMPTS = ((5, True), (5, False), (3, False), (2, False), (1, False), (0, False))
# A region of more boxes than this has no short rules, so none are looked for.
MAX_BOXES_TO_NAME = 60


class Summary(NamedTuple):
    headline: str  # One line with no full stop, such as "Pictures and sound stay at home".
    detail: str  # Whole sentences about the rest. It may be empty.

    @property
    def text(self) -> str:
        """The headline and the detail as one paragraph."""
        return f"{self.headline}. {self.detail}".strip()


def summarise(domain: Domain, coverage: Coverage, group: str = "") -> Summary:
    """Sum settings up in fewer than 60 words: all of them, or those of one group of a checklist."""
    scope = domain.scope(group)
    allowed = (coverage.allowed & scope).merged()
    closing = [_("for some things, Privet asks you first")] if coverage.asking & scope else []
    if not allowed:
        return _write_out(_("nothing is allowed yet") if closing else _("nothing is allowed"), closing)
    if allowed.size == scope.size:
        return _write_out(_("everything is allowed"), [])

    axes = choose_axes(domain)
    is_tangled = len(allowed.boxes) > MAX_BOXES_TO_NAME
    for most_names, names_rules in ATTEMPTS:
        can_name_rules = names_rules and not is_tangled
        draft = Draft(domain, axes, allowed, coverage.asking, scope, most_names, can_name_rules)
        _write_statements(draft, coverage.refused)
        short_headlines = [headline for headline in draft.headlines if len(headline) <= MAX_HEADLINE_CHARACTERS]
        headline = short_headlines[0] if short_headlines else _write_vague_headline(domain, allowed, scope)
        others = [statement for statement in draft.statements if statement != headline]
        summary = _write_out(headline, others if draft.has_said_asks else others + closing)
        if len(re.findall(r"\w+", summary.text)) <= MAX_WORDS and len(summary.text) <= MAX_CHARACTERS:
            return summary
    return _write_out(_write_vague_headline(domain, allowed, scope), closing)


def _write_statements(draft: Draft, refused: Region) -> None:
    domain = draft.domain
    ordered = domain.ordered_factor
    row_factor = domain.factor(draft.axes.rows.factor)
    if domain.checklist and has_sentences(draft.axes):
        write_columns(draft)
    elif domain.checklist:
        write_checklist(draft)
    elif ordered and not row_factor.ordered and len(ordered.keys) > 1 and BLANK not in ordered.keys + row_factor.keys:
        ReachWriter(draft, ordered).write()
    elif is_table_of_nouns(domain, draft.axes):
        write_rows(draft, (Region.union_of(refused.boxes) & draft.rest) - draft.allowed)
    else:
        write_restrictions(draft)


def _write_vague_headline(domain: Domain, allowed: Region, scope: Region) -> str:
    """Write a headline for settings that no short statement fits. It never hides that data may go all the way."""
    ordered = domain.ordered_factor
    if ordered and len(ordered.keys) > 1 and ordered.keys[-1] in allowed.levels(domain.position(ordered.key)):
        return Places(ordered).say_may_go(Subject(_("some of your data")), len(ordered.keys) - 1)
    return _say_how_much(allowed, scope)


def _say_how_much(allowed: Region, scope: Region) -> str:
    """Write a headline that is true of any settings which allow something, but not everything."""
    share = allowed.size / scope.size
    if share > 1 - FEW:
        return _("nearly everything is allowed")
    if share > 1 / 2:
        return _("most things are allowed")
    if share > 1 - MOST:
        return _("some things are allowed")
    if share >= FEW:
        return _("most things are blocked")
    return _("only a few things are allowed")


def _write_out(headline: str, statements: list[str]) -> Summary:
    sentences = [f"{capitalise(statement)}." for statement in statements]
    return Summary(capitalise(headline), " ".join(sentences))
