"""A question of a study, as its definition describes it."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import join_words, quoted
from recommender.domain.factors import require_unique
from surveys.definitions.answer_ranges import EXAMPLES, read_range

SPSS_WORDS = ("all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with")
MAX_TEXT = 5000  # Characters in a written answer.
MAX_KEY_LENGTH = 32
MAX_ANSWERS_NAMED = 8
NOT_APPLICABLE = "n/a"  # How a form and a branch name the answer that opts out of a rating.
# The fields that only some kinds of question use.
KINDS_USING = {
    "options": ["likert", "single", "multiple"],
    "points": ["likert"],
    "first_point": ["likert"],
    "exclusive": ["multiple"],
    "low": ["likert"],
    "high": ["likert"],
    "not_applicable": ["likert"],
    "shuffle": ["single", "multiple"],
    "keep_last": ["single", "multiple"],
    "reverse": ["likert", "single", "number"],
    "minimum": ["number"],
    "maximum": ["number"],
    "correct": ["likert", "single", "multiple", "number"],
    "screens_out": ["likert", "single", "multiple", "number"],
}


def _require_column_name(key: str) -> str:
    has_allowed_characters = key.isascii() and key.isidentifier() and key.islower()
    if not has_allowed_characters or key.startswith("_") or key.endswith("_") or len(key) > MAX_KEY_LENGTH:
        raise InputError("A key has up to 32 small letters, digits and underscores, and begins with a letter.")
    if key in SPSS_WORDS:
        raise InputError(f"{quoted(key)} cannot name a column in SPSS.")
    return key


def _as_list(value: object) -> object:
    """Let one answer stand for a list of it."""
    if isinstance(value, str):
        return [value] if value else []
    return value


def _as_lists(value: object) -> object:
    if isinstance(value, dict):
        return {key: _as_list(inner) for key, inner in value.items()}
    return value


Answers = Annotated[tuple[str, ...], BeforeValidator(_as_list)]
# For each condition, factor or earlier question: the levels or answers of which it must have one.
Branch = Annotated[dict[str, list[str]], BeforeValidator(_as_lists)]
Key = Annotated[str, AfterValidator(_require_column_name)]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]


class SurveyQuestion(Document):
    key: Key
    text: Text = ""  # A decision without one is asked in the study's wording.
    kind: Literal["likert", "single", "multiple", "number", "text", "decision"] = "likert"
    options: tuple[str, ...] = ()  # For likert, a label for each point.
    points: int = Field(default=7, ge=2, le=11)
    first_point: int = Field(default=1, ge=-5, le=1)
    low: str = "Strongly disagree"
    high: str = "Strongly agree"
    not_applicable: Text = ""  # The words of a further answer, which is no point on the scale.
    shuffle: bool = False  # Each person gets the options in an order of their own.
    keep_last: int = Field(default=0, ge=0)  # So many options, such as "Other", stay at the end.
    exclusive: Answers = ()  # Options, such as "None of these", that cannot be ticked with another.
    reverse: bool = False  # It runs against the other items of its scale.
    minimum: float | None = None
    maximum: float | None = None
    required: bool = True
    correct: Answers = ()  # Makes it a check: of comprehension on such a page, and otherwise of attention.
    screens_out: Answers = ()
    every: int = Field(default=1, ge=1)  # Among scenarios, it is asked after each so many.
    when: Branch = {}

    @model_validator(mode="before")
    @classmethod
    def _point_to_rows(cls, given: Any) -> Any:
        if isinstance(given, dict) and (given.get("kind") in ("matrix", "grid") or "rows" in given):
            raise InputError("For a matrix, make its rows the levels of a factor, and give the page rows: FACTOR.")
        return given

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.text and self.kind != "decision":
            raise InputError("A question needs its text.")
        require_unique(self.options, "choice")
        if self.kind in ("single", "multiple") and len(self.options) < 2:
            raise InputError("A choice needs at least two options.")
        if self.kind == "multiple" and any(";" in option for option in self.options):
            raise InputError("Exports put “;” between the chosen options, so an option cannot hold one.")
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            raise InputError("The minimum is above the maximum.")
        self.require_possible_answers((*self.correct, *self.screens_out, *self.exclusive))
        return self

    def require_possible_answers(self, answers: Sequence[str]) -> None:
        """Require that somebody could give each of these answers, or a number in each of these ranges."""
        for answer in filter(None, answers):
            if not self._is_possible(answer):
                raise InputError(
                    f"{quoted(answer)} is not an answer to {quoted(self.key)}. {self._offer_answers(answer)}"
                )

    def _is_possible(self, answer: str) -> bool:
        if self.kind != "number":
            return any(self.matches(offered, [answer]) for offered in self._offered_answers)
        numbers = read_range(answer)
        if numbers is None:
            return False
        lowest = -math.inf if self.minimum is None else self.minimum
        highest = math.inf if self.maximum is None else self.maximum
        return max(numbers.low, lowest) <= min(numbers.high, highest)

    @property
    def _offered_answers(self) -> tuple[str, ...]:
        if self.kind == "decision":
            return ("allow", "deny")
        if self.kind == "multiple":
            return self.options
        return (*self.choices, NOT_APPLICABLE) if self.not_applicable else self.choices

    def _offer_answers(self, answer: str) -> str:
        if self.kind == "number" and read_range(answer):
            return "No number from its minimum to its maximum lies in that range. Widen those, or change the range."
        if self.kind == "number":
            return f"Write a number or a range, such as {EXAMPLES}."
        if self.kind == "text":
            return "Nothing can depend on a written answer."
        return f"Its answers are {join_words(self._offered_answers, 'and', MAX_ANSWERS_NAMED)}."

    def matches(self, answer: Any, wanted: Sequence[str]) -> bool:
        """Say whether an answer is one of these, or lies in one of these ranges. Of several ticks, one is enough."""
        if answer is None or answer == "":
            return False
        if isinstance(answer, list):
            return any(option in wanted for option in answer)
        if self.kind not in ("likert", "number") or answer == NOT_APPLICABLE:
            return answer in wanted
        ranges = [read_range(text) for text in wanted]
        return any(numbers.holds(float(answer)) for numbers in ranges if numbers)

    def is_correct(self, answer: Any) -> bool:
        """Say whether an answer passes this check. Where several can be ticked, exactly the right ones must be."""
        if self.kind == "multiple":
            return set(answer) == set(self.correct)
        return self.matches(answer, self.correct)

    def asks_the_same_as(self, other: "SurveyQuestion") -> bool:
        return self.with_changes(every=other.every, when=other.when) == other

    def label_answer(self, answer: Any) -> str:
        """Put an answer into the words that its participant read or typed."""
        if answer is None:
            return ""
        if isinstance(answer, list):
            return ", ".join(answer)
        if self.kind == "likert" and answer == NOT_APPLICABLE:
            return self.not_applicable
        if self.kind == "likert" and self.options:
            return self.point_labels.get(int(answer), str(answer))
        return f"{answer:.15g}" if self.kind == "number" else str(answer)

    @property
    def point_numbers(self) -> range:
        return range(self.first_point, self.first_point + self.points)

    @property
    def point_labels(self) -> dict[int, str]:
        # An unfinished draft, which is previewed too, may have too few labels or too many.
        return dict(zip(self.point_numbers, self.options, strict=False))

    @property
    def scale(self) -> object:
        """What two ratings must share to stand under the same headings."""
        return self.point_numbers, self.options, self.ends, self.not_applicable

    @property
    def is_rating(self) -> bool:
        return self.kind == "likert" and not self.correct

    @property
    def choices(self) -> tuple[str, ...]:
        """The answers of which exactly one is picked. Kinds of question that are answered otherwise have none."""
        if self.kind == "likert":
            return tuple(str(point) for point in self.point_numbers)
        return self.options if self.kind == "single" else ()

    @property
    def ends(self) -> dict[int, str]:
        """What a scale's lowest and highest point mean. The usual words give way to labels on the points."""
        ends = {}
        for point, name in ((self.point_numbers[0], "low"), (self.point_numbers[-1], "high")):
            words = getattr(self, name)
            is_usual = words == SurveyQuestion.model_fields[name].default
            if words and not (self.options and is_usual):
                ends[point] = words
        return ends


DECISION = SurveyQuestion(key="decision", kind="decision")  # It comes first with each scenario.
