"""A page of a study, as its definition describes it."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.domain.factors import require_unique
from surveys.definitions.panels import require_https
from surveys.definitions.questions import DECISION, Branch, Key, SurveyQuestion, Text

USUAL_COUNT = 12
MAX_COUNT = 100
MAX_VIGNETTES = 1000
KINDS_WITH_A_FORM = ["questions", "comprehension", "scenarios", "checklist"]
# The fields that only some kinds of page use.
KINDS_USING = {
    "video": KINDS_WITH_A_FORM,
    "transcript": KINDS_WITH_A_FORM,
    "fill": KINDS_WITH_A_FORM,
    "shuffle": ["questions", "comprehension", "scenarios"],
    "grid": ["questions", "scenarios"],
    "count": ["scenarios"],
    "same_as": ["scenarios"],
    "decision": ["scenarios"],
    "rows": ["scenarios"],
    "only": ["scenarios"],
    "sentence": ["scenarios"],
    "vignettes": ["scenarios"],
    "in_order": ["scenarios"],
    "profile_sets": ["settings"],
    "default_profile": ["settings"],
}


class Vignette(Document):
    """One scenario in a fixed list."""

    key: Key
    text: Text = ""  # In place of the sentence.
    levels: dict[str, str] = {}


class Page(Document):
    key: Key
    title: str = Field(min_length=1)
    kind: Literal["questions", "comprehension", "scenarios", "checklist", "settings"] = "questions"
    text: Text = ""
    video: str = ""
    transcript: Text = ""
    when: Branch = {}
    fill: dict[str, list[str]] = {}  # Each {name} in the text is one of these, different from the others.
    shuffle: bool = False  # Each person gets the questions in an order of their own.
    grid: bool = False  # Neighbouring ratings on one scale share their headings.
    swaps_with_previous: bool = False  # It and the page before come in an order of each person's own.
    # For scenarios. `Block` says what follows from these.
    count: int | None = Field(default=None, ge=1, le=MAX_COUNT)
    decision: bool = True  # Whether each must be allowed or denied.
    rows: str = ""  # The factor whose levels are the rows of a matrix.
    only: Branch = {}  # The levels that occur on this page.
    sentence: Text = ""  # In place of the domain's.
    vignettes: tuple[Vignette, ...] = Field(default=(), max_length=MAX_VIGNETTES)
    same_as: str = ""  # The key of an earlier block, whose scenarios each person gets again.
    in_order: bool = False  # Vignettes and rows are not shuffled.
    min_seconds: int = Field(default=0, ge=0, le=3600)
    # For settings: each layout's profile set, and the profile in it that serves as the default.
    profile_sets: dict[str, str] = {}
    default_profile: str = ""
    questions: tuple[SurveyQuestion, ...] = Field(default=(), max_length=100)

    @model_validator(mode="before")
    @classmethod
    def _drop_usual_count(cls, given: Any) -> Any:
        """Make a page that states the count that it has anyway equal to one that does not."""
        if not isinstance(given, dict) or given.get("vignettes") or given.get("rows"):
            return given
        return given | {"count": None} if given.get("count") in (USUAL_COUNT, str(USUAL_COUNT)) else given

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.video:
            require_https(self.video)
            if not self.transcript:
                raise InputError("A video needs a transcript.")
        has_only_checks = bool(self.questions) and all(question.correct for question in self.questions)
        if self.kind == "comprehension" and not has_only_checks:
            raise InputError("A comprehension page needs questions, each with its correct answer.")
        if self.kind in ("checklist", "settings") and self.questions:
            raise InputError(f"A {self.kind} page takes no questions. Put them on a page of their own.")
        if any(len(set(choices)) < len(self.fill) for choices in self.fill.values()):
            raise InputError("Each list under fill needs at least as many different choices as there are lists.")
        if self.is_block and not self.decision and not self.questions:
            raise InputError("Without the decision, nothing is asked about a scenario. Add a rating.")
        require_unique((vignette.key for vignette in self.vignettes), "vignette")
        return self

    def repeat_one_of(self, earlier_pages: list["Page"]) -> "Page":
        """Return the page with the design of the block that it repeats. Its vignettes may have other texts."""
        source = next((page for page in earlier_pages if page.key == self.same_as and page.is_block), None)
        if source is None:
            raise InputError(f"{quoted(self.same_as)} is not the key of an earlier page of scenarios.")
        design = {name: getattr(self, name) or getattr(source, name) for name in ("count", "rows", "only", "vignettes")}
        repeat = self.with_changes(**design)
        if repeat._design != source._design:
            raise InputError("Its count, rows, levels and vignettes must be those of that page, or be left out.")
        return repeat

    @property
    def _design(self) -> object:
        return self.count, self.rows, self.only, [(vignette.key, vignette.levels) for vignette in self.vignettes]

    @property
    def has_follow_ups(self) -> bool:
        """Whether a question depends on an answer on this same page."""
        own_keys = {question.key for question in self.all_questions}
        return any(own_keys & set(question.when) for question in self.questions)

    @property
    def is_block(self) -> bool:
        return self.kind == "scenarios"

    @property
    def all_questions(self) -> list[SurveyQuestion]:
        """Its questions, after the decision if it asks for one."""
        return [DECISION, *self.questions] if self.is_block and self.decision else list(self.questions)

    @property
    def outcome(self) -> SurveyQuestion | None:
        """What a block measures: the decision, or else the first rating that comes with every scenario."""
        for question in self.all_questions:
            if question == DECISION or (question.is_rating and question.every == 1):
                return question
        return None

    def is_shown_in(self, cell: dict[str, str]) -> bool:
        """Say whether people in these conditions can get the page. Their answers may still lead past it."""
        return all(cell[key] in levels for key, levels in self.when.items() if key in cell)

    def asks(self, question: SurveyQuestion, scenario_number: int) -> bool:
        """Say whether the question comes with that scenario, counted from 1. Other pages ask every question."""
        return scenario_number % question.every == 0 or not self.is_block

    def asks_in_each_row(self, question: SurveyQuestion) -> bool:
        """Say whether the question is a matrix's. Any other is asked once, below the rows."""
        return bool(self.rows) and (question.is_rating or question.kind == "decision")

    def shows_filling(self, name: str) -> bool:
        """Say whether the page has a placeholder for this list under `fill`."""
        texts = [self.title, self.text, self.sentence]
        texts += [part.text for part in self.questions]
        texts += [part.text for part in self.vignettes]
        return self.kind in KINDS_WITH_A_FORM and any(f"{{{name}}}" in text for text in texts)
