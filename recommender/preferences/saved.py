"""The stored and exported form of one person's preferences.

What they allow is found in steps, each of which outranks those before it:

1. `switches`, and then each of the `edits` in order.
2. `allowances` add what the person chose to allow, where no switch can show it.
3. `blocks` take away what the person refused.
4. `exceptions` decide single scenarios.
5. `never` takes away whatever the rest says.

`asks` allows and denies nothing. It marks what is denied only until the person says.

The OpenAPI schema prints the docstrings of these classes, so notes for maintainers are comments.
"""

from typing import Any, Literal

from pydantic import Field

from recommender.base.documents import Document
from recommender.domain.domains import Rule, Scenario
from recommender.domain.profiles import Spot
from recommender.models.advice import Asking

Decision = Literal["allow", "deny"]


MAX_RULES = 3000  # In each list of a file that is loaded.
MAX_EDITS = 2000
MAX_EXCEPTIONS = 500
MAX_BLOCKS = 500
MAX_NEVER = 500
MAX_ANSWERS = 300

FIELDS_SINCE_VERSION_2 = ("allowances", "asks", "blocks", "never", "answers", "asking")
START_FIELDS_SINCE_VERSION_2 = ("assumed", "guessed")


class Start(Document):
    """The profile a person began from. Its rules are a copy, so later publishing cannot reach them."""

    profile: str | dict[str, str] | None = None  # Its key or, in a checklist, a subprofile's key for each group.
    profile_set: str = ""
    name: str = ""
    rules: list[Rule] = []
    simulated: bool = False  # It was learned from simulated people.
    assumed: bool = False  # It rests on assumptions about how people differ, which were not measured on real people.
    guessed: bool = False  # The rules are Privet's guess from the person's answers, so further answers refine them.
    reasons: list[str] = []  # The answers that led here, in words.
    unsure: tuple[Spot, ...] = ()  # The settings most worth a second look.


# One tap: it sets every switch of a section that has these levels.
class Edit(Document):
    section: str
    levels: Rule
    on: bool


# A person's decision for exactly one scenario, which outranks the switches.
class OwnDecision(Document):
    """An exception."""

    scenario: Scenario
    decision: Decision


# Something that the person refused. A broader switch leaves it blocked.
class Block(Document):
    levels: Rule  # A factor that is left out may have any level, even one that is added to the domain later.
    lifted: list[Rule] = []  # The parts of it that the person has allowed again since.
    ask: bool = False  # They chose "ask me", so it is no refusal, although it denies too.


class Saved(Document):
    # Version 1 has no field after `exceptions`. It is read as it is, and upgraded when the person next changes it.
    version: Literal[1, 2] = 2
    domain: str
    layout: str
    start: Start
    # For each section, rules for the switches that were on before the edits. They do not overlap, and they spell out
    # every level of the section's factors, so that a level added to the domain later begins switched off.
    switches: dict[str, list[Rule]]
    edits: list[Edit] = Field(default=[], max_length=MAX_EDITS)
    exceptions: list[OwnDecision] = Field(default=[], max_length=MAX_EXCEPTIONS)
    # These two are spelled out and do not overlap, like the switches.
    allowances: list[Rule] = []
    asks: list[Rule] = []
    blocks: list[Block] = Field(default=[], max_length=MAX_BLOCKS)
    never: list[Rule] = Field(default=[], max_length=MAX_NEVER)
    # What the person has told Privet, in the interview and since. Its guesses are made from these.
    answers: list[OwnDecision] = Field(default=[], max_length=MAX_ANSWERS)
    asking: Asking = "usual"

    # These take the place of a `model_serializer`, which would copy every rule into Python objects first.
    def model_dump(self, **options: Any) -> dict[str, Any]:
        return super().model_dump(exclude=self._list_unwritten_fields(), **options)

    def model_dump_json(self, **options: Any) -> str:
        return super().model_dump_json(exclude=self._list_unwritten_fields(), **options)

    def _list_unwritten_fields(self) -> dict[str, Any]:
        """List the later fields that settings of version 1 do not use, so that those are written as they were."""
        if self.version > 1:
            return {}
        start_fields = _list_defaults(self.start, START_FIELDS_SINCE_VERSION_2)
        return _list_defaults(self, FIELDS_SINCE_VERSION_2) | {"start": start_fields}


def _list_defaults(document: Document, names: tuple[str, ...]) -> dict[str, Any]:
    """Name the fields that have their default values, in the form that pydantic's `exclude` takes."""
    fields = type(document).model_fields
    return {name: True for name in names if getattr(document, name) == fields[name].default}
