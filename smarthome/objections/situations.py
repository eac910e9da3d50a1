"""A situation is an automation in one context. This module defines situations and puts them into words.

The factors follow Table 2 of Saeidi et al., and their levels are in `tables/situations.yaml`.
"""

from collections.abc import Mapping, Sequence, Sized
from functools import cache
from typing import Literal, NamedTuple

from recommender.base.documents import Document
from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.automations.structure import Hours
from smarthome.tables import read_table

# Why a person may object: it reveals too much, or it gives others too much control.
Concern = Literal["secrecy", "integrity"]
Levels = Mapping[str, Sequence[str]]  # By factor. A factor that is not named may have any level.

CONCERNS: tuple[Concern, ...] = ("secrecy", "integrity")
TIMES = {
    "morning": Hours(start=6 * 60, end=12 * 60),
    "afternoon": Hours(start=12 * 60, end=20 * 60),
    "night": Hours(start=20 * 60, end=6 * 60),
}
CONTEXT_FACTORS = ("time", "visitor", "presence")  # The other factors describe the automation itself.
PLACELESS_TRIGGERS = ("time", "news", "message", "personal", "account")
LONGEST_PLAIN_LIST = 3  # Levels. More may be worded as "anything but" the rest.


class Situation(NamedTuple):
    """One level of each factor, in the order of `tables/situations.yaml`."""

    trigger: str
    trigger_place: str
    action: str
    action_place: str
    time: str
    visitor: str
    presence: str

    def is_in(self, levels: Levels) -> bool:
        return all(getattr(self, factor) in allowed for factor, allowed in levels.items())


class SituationFactor(Document):
    key: str
    label: str
    lead: str  # The words before a level's in a clause, as "it is" before "night".
    levels: dict[str, str]  # Each level's words, by its key.
    groups: tuple[tuple[str, ...], ...] = ()  # Sets of levels that people tend to judge alike.


class FactorTable(Document):
    factors: tuple[SituationFactor, ...]


@cache
def load_factors() -> dict[str, SituationFactor]:
    """Load the factors, by their keys."""
    table = FactorTable.from_yaml(read_table("situations"))
    return {factor.key: factor for factor in table.factors}


def describe_levels(levels: Levels) -> str:
    """Write a clause for each factor named, as in "it is night and you are away"."""
    clauses = [_write_clause(factor, levels[key]) for key, factor in load_factors().items() if key in levels]
    if not clauses:
        return _("it runs at all")
    has_commas = any("," in clause for clause in clauses)
    if has_commas:
        return f"; {_('and')} ".join(clauses)
    return join_words(clauses, _("and"))


def is_worded_as_exception(included: Sized, excluded: Sized) -> bool:
    """Say whether a clause names the levels that it leaves out, since those that it includes are too many."""
    return len(included) > LONGEST_PLAIN_LIST and len(excluded) < len(included)


def _write_clause(factor: SituationFactor, chosen: Sequence[str]) -> str:
    included = [_(text) for level, text in factor.levels.items() if level in chosen]
    excluded = [f"“{_(text)}”" for level, text in factor.levels.items() if level not in chosen]
    if is_worded_as_exception(included, excluded):
        words = {"label": _(factor.label).lower(), "others": join_words(excluded, _("or"))}
        return _("%(label)s is anything but %(others)s") % words
    return f"{_(factor.lead)} {join_words(included, _('or'))}"


def summarise_situation(situation: Situation) -> str:
    """Describe what sets the automation off and what it does, as a clause."""
    words = {key: _(load_factors()[key].levels[level]) for key, level in situation._asdict().items()}
    # The only outgoing thing that ends up in a room is speech.
    if situation.action == "outgoing" and situation.action_place == "living_room":
        words["action"] = _("has an outside service speak")
    if situation.trigger == "camera" and situation.action != "security":
        # Something else, such as a motion sensor, may well set it off.
        return _("it uses %(trigger)s %(trigger_place)s, and %(action)s %(action_place)s") % words
    if situation.action == "security":
        return _("it starts from %(trigger)s, and %(action)s") % words
    if situation.trigger in PLACELESS_TRIGGERS:
        return _("it starts from %(trigger)s, and %(action)s %(action_place)s") % words
    return _("it starts from %(trigger)s %(trigger_place)s, and %(action)s %(action_place)s") % words


def describe_context(situation: Situation) -> str:
    """Describe the time, the visitors and where the person is, as a sentence."""
    levels = {factor: [getattr(situation, factor)] for factor in CONTEXT_FACTORS}
    return capitalise(describe_levels(levels)) + "."


def describe_deciding_context(objected: Sequence[Situation], possible: Sequence[Situation]) -> str:
    """Say in a sentence which contexts set the objected situations apart from all possible ones. It may be empty."""
    deciding = {}
    for factor in CONTEXT_FACTORS:
        objected_levels = {getattr(situation, factor) for situation in objected}
        possible_levels = {getattr(situation, factor) for situation in possible}
        if objected_levels != possible_levels:
            deciding[factor] = sorted(objected_levels)
    if not deciding:
        return ""
    return _("That matters when %(context)s.") % {"context": describe_levels(deciding)}
