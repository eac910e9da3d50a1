"""Factors, which are the dimensions of a domain, and their levels, with the words that people read for them.

The OpenAPI schema prints the docstrings of these classes, so notes for maintainers are comments.
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted

# The level of an optional factor in a scenario that does not use it, such as the option of an item that has none.
BLANK = ""


# One value of a factor, such as "camera".
class Level(Document):
    key: str
    label: str
    phrase: str = ""  # As it reads inside a sentence; the label if empty.
    asked: str = ""  # As it reads in the domain's `question`; the phrase if empty.
    short: str = ""  # As a map has room for it; the label if empty.
    noun: str = ""  # The data that it yields, as a question or a summary names it, such as "pictures".
    choice: str = ""  # In an ordered factor, the answer that allows up to this level, such as "To the maker".
    meaning: str = ""  # One short line under that answer; the help if empty.
    place: str = ""  # In an ordered factor, where data stays ("at home") or, past the first level, goes ("to a shop").
    without: str = ""  # A headline for settings that allow nothing with this level, such as "You get no alerts".
    permits: str = ""  # In a checklist, what an item or a group's items let happen, such as "sharing with {}".
    help: str = ""  # What it means, in a sentence for visitors.
    also: str = ""  # Other words that people search for it by.
    icon: str = ""
    heading: str = ""  # Neighbouring levels that have the same heading are shown together under it.
    within: str = ""  # In a nested factor, the level of the parent factor that this one belongs to.
    warning: str = ""  # A person must agree to it before an edit allows anything new with this level.
    sensitive: bool = False  # Privet never guesses that it may go past the first level of the ordered factor.
    absent: bool = False  # It means "none", so it is never put in a negative clause.
    terms: dict[str, str] = {}  # What it implies, as properties and concepts of the W3C Data Privacy Vocabulary.

    @property
    def words(self) -> str:
        """The level as it reads inside a sentence."""
        return self.phrase or self.label


# One dimension of a domain, such as "what is collected".
class Factor(Document):
    key: str = Field(min_length=1)
    label: str
    levels: tuple[Level, ...] = Field(min_length=1)
    when: str = ""  # A clause with {} for some of the levels, such as "is used for {}".
    unless: str = ""  # The clause for all but some of the levels, such as "is not used for {}".
    participle: str = ""  # What follows "Nothing is" or the name of some data, such as "used for {}".
    only: str = ""  # A headline for settings that allow few of the levels, such as "Only {} may record you".
    ordered: bool = False  # Its levels say how far data goes, nearest first. A domain has at most one such factor.
    nested_in: str = ""  # The key of a parent factor. Each level then occurs only with the parent's level `within`.
    term: str = "hasContext"  # The property of the Data Privacy Vocabulary whose values its levels are.

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        require_unique((level.key for level in self.levels), f"level of {self.key}")
        return self

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """The keys of the levels, in order."""
        return tuple(level.key for level in self.levels)

    @cached_property
    def absent_keys(self) -> frozenset[str]:
        """The keys of the levels that mean "none"."""
        return frozenset(level.key for level in self.levels if level.absent)

    @cached_property
    def warned_keys(self) -> frozenset[str]:
        """The keys of the levels that have a warning."""
        return frozenset(level.key for level in self.levels if level.warning)

    @cached_property
    def key_set(self) -> frozenset[str]:
        """The keys of all levels. Every box that does not restrict this factor shares this one set."""
        return frozenset(self.keys)

    @cached_property
    def codes(self) -> dict[str, int]:
        """The position of each level, by its key."""
        return {key: code for code, key in enumerate(self.keys)}

    def level(self, key: object) -> Level:
        """Look up a level. The key may be anything that a user sent, and an unknown one raises InputError."""
        if not isinstance(key, str) or key not in self.codes:
            message = _("%(level)s is not a level of %(factor)s.")
            raise InputError(message % {"level": quoted(key), "factor": quoted(self.key)})
        return self.levels[self.codes[key]]

    def read_keys(self, keys: Collection[str]) -> frozenset[str]:
        """Make a set of these keys. An unknown one raises InputError."""
        given = frozenset(keys)
        if not given <= self.key_set:
            for key in keys:
                self.level(key)
        return self.key_set if len(given) == len(self.keys) else given

    def sort_keys(self, keys: frozenset[str]) -> list[str]:
        """List some of the factor's keys in its own order."""
        if len(keys) == len(self.keys):
            return list(self.keys)
        return [key for key in self.keys if key in keys]

    def levels_in_order(self, keys: Iterable[str]) -> list[Level]:
        """List the levels that have these keys, in the factor's own order. Unknown keys are ignored."""
        known_keys = self.key_set.intersection(keys)
        return [self.levels[code] for code in sorted(self.codes[key] for key in known_keys)]


def require_unique(keys: Iterable[str], what: str) -> None:
    """Raise InputError for the first key that repeats. `what` names the kind of key in the message."""
    seen = set()
    for key in keys:
        if key in seen:
            raise InputError(f"{quoted(key)} is used twice as a {what}.")
        seen.add(key)
