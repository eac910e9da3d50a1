"""The definition of a study: its conditions, its wording, its pages and its domain, checked as a whole."""

import re
from collections import Counter
from functools import cached_property
from itertools import product
from math import prod, sqrt
from typing import Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import Field, ValidationInfo, field_validator, model_validator

from recommender.base.documents import Document
from recommender.base.errors import InputError, PlacedError, place_errors_at
from recommender.base.language import quoted
from recommender.domain.domains import Domain, Rule
from recommender.domain.factors import Factor, require_unique
from recommender.domain.profiles import ProfileSet
from recommender.domain.regions import Region
from surveys.definitions import design_checks
from surveys.definitions.blocks import Block
from surveys.definitions.domain_shorthand import expand_domain
from surveys.definitions.pages import Page
from surveys.definitions.panels import Panel
from surveys.definitions.phrases import Phrases
from surveys.definitions.questions import Key, SurveyQuestion, Text
from surveys.definitions.shown_texts import list_piped_names
from surveys.definitions.unseen_content import require_everything_shown

Cell = dict[str, str]  # One level of each condition, by the condition's key.

# Conditions with these keys act by themselves. So does one with a factor's key. Any other chooses pages or is piped.
LEVELS_OF_ACTING_CONDITIONS = {
    "framing": ("positive", "negative", "neutral"),
    "default": ("allow", "deny", "none"),
    "start": ("all_on", "all_off", "default", "profiles"),
}
ACTING_CONDITIONS = (*LEVELS_OF_ACTING_CONDITIONS, "layout")
MAX_CELLS = 200
FORMAT = 2  # The value of a definition's field `version`.
ACCEPTED_EARLIER = "accepted earlier"  # The context in which a stored definition is validated.
LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}")


class Condition(Document):
    """Something that is varied between people. Each person gets one of its levels."""

    key: Key
    levels: tuple[str, ...] = ()  # For a factor, all of its levels if none are listed.

    @model_validator(mode="after")
    def _check(self) -> Self:
        require_unique(self.levels, "level")
        if not set(self.levels) <= set(LEVELS_OF_ACTING_CONDITIONS.get(self.key, self.levels)):
            raise InputError(f"The levels of {self.key} can be: {', '.join(LEVELS_OF_ACTING_CONDITIONS[self.key])}.")
        return self


class DecisionWording(Document):
    """How a decision is asked for, under each framing."""

    neutral: Text = Field(default="What would you do with this feature?", min_length=1)
    allow: Text = Field(default="Enable", min_length=1)
    deny: Text = Field(default="Disable", min_length=1)
    positive: Text = Field(default="Would you enable this feature?", min_length=1)
    negative: Text = Field(default="Would you disable this feature?", min_length=1)

    def answers(self, framing: str) -> dict[str, str]:
        """Return the words for allow and for deny, in the order in which they are offered."""
        if framing == "positive":
            return {"allow": _("Yes"), "deny": _("No")}
        if framing == "negative":
            return {"deny": _("Yes"), "allow": _("No")}
        return {"allow": self.allow, "deny": self.deny}


class Watch(Document):
    """Which further signs of careless or copied answers are recorded. The consent page discloses each."""

    pasting: bool = False
    leaving_tab: bool = False
    equal_text: bool = False


class Definition(Document):
    """All that a study shows and asks. It is what a study's YAML file, its draft and each of its versions hold."""

    version: Literal[1, 2] = 2
    title: str = Field(min_length=1, max_length=100)
    language: str = ""  # If empty, the browser chooses among those that the site is translated into.
    minutes: float = Field(gt=0, le=600)
    quota: int | None = Field(default=None, ge=1)  # Usable completions, in all conditions together.
    retention_days: int = Field(default=730, ge=1, le=36_500)
    consent: Text = Field(min_length=1)
    debriefing: Text = ""
    panel: Panel = Panel()
    watch: Watch = Watch()
    conditions: tuple[Condition, ...] = ()
    baseline: dict[str, str] = {}  # A factor's level at which each person judges their scenarios too.
    wording: DecisionWording = DecisionWording()
    phrases: Phrases = Phrases()
    plain_text: bool = False  # Texts are shown as they were typed, without Markdown or piping.
    impossible: tuple[Rule, ...] = ()
    pages: tuple[Page, ...] = Field(min_length=1, max_length=100)
    domain: Domain | None = None
    profile_sets: tuple[ProfileSet, ...] = ()

    @field_validator("version")
    @classmethod
    def _upgrade_format(cls, version: int) -> int:
        """Accept either format, since they are written alike. `read_stored` sees to what a launched version shows."""
        return FORMAT

    @field_validator("language")
    @classmethod
    def _check_language(cls, language: str) -> str:
        if language and not LANGUAGE_TAG.fullmatch(language):
            raise InputError(f"{quoted(language)} is no code of a language. Write one such as en, de or pt-BR.")
        return language

    @model_validator(mode="before")
    @classmethod
    def _expand_domain(cls, given: Any) -> Any:
        return expand_domain(given) if isinstance(given, dict) else given

    @field_validator("pages")
    @classmethod
    def _fill_in_repeated_blocks(cls, pages: tuple[Page, ...]) -> tuple[Page, ...]:
        filled: list[Page] = []
        for position, page in enumerate(pages):
            with place_errors_at(position, "same_as"):
                filled.append(page.repeat_one_of(filled) if page.same_as and page.is_block else page)
        return tuple(filled)

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        design_checks.check_names(self)
        design_checks.check_conditions(self)
        if prod(len(self.levels(condition.key)) for condition in self.conditions) > MAX_CELLS:
            raise PlacedError(f"There are more than {MAX_CELLS} combinations.", "conditions")
        if self.domain:
            design_checks.check_sentence(self.domain)
        design_checks.check_impossible(self, is_new=info.context != ACCEPTED_EARLIER)
        design_checks.check_baseline(self)
        design_checks.check_pages(self)
        if info.context != ACCEPTED_EARLIER:
            require_everything_shown(self)
        return self

    # Factors and conditions

    @property
    def required_domain(self) -> Domain:
        """The domain, for code that only a study with one can reach."""
        assert self.domain
        return self.domain

    @property
    def factors(self) -> tuple[Factor, ...]:
        return self.domain.factors if self.domain else ()

    @property
    def factor_keys(self) -> tuple[str, ...]:
        return self.domain.keys if self.domain else ()

    @cached_property
    def between_keys(self) -> tuple[str, ...]:
        """The keys of the factors that vary between people."""
        keys = [condition.key for condition in self.conditions if condition.key not in ACTING_CONDITIONS]
        return tuple(key for key in keys if key in self.factor_keys)

    def levels(self, condition: str) -> tuple[str, ...]:
        """Return the levels of the condition with this key, or none if the study does not have it."""
        for candidate in self.conditions:
            if candidate.key != condition:
                continue
            if not candidate.levels and condition in self.between_keys:
                return self.required_domain.factor(condition).keys
            return candidate.levels
        return ()

    def order_levels(self, key: str) -> tuple[str, ...]:
        """List the levels of a factor or condition, beginning with the one that the others are compared to."""
        levels = self.levels(key) or self.required_domain.factor(key).keys
        return tuple(dict.fromkeys([self.baseline.get(key, levels[0]), *levels]))

    @cached_property
    def cells(self) -> list[Cell]:
        """Every possible combination of the conditions' levels. A study without conditions has one, which is empty."""
        keys = [condition.key for condition in self.conditions]
        cells = [dict(zip(keys, levels, strict=True)) for levels in product(*map(self.levels, keys))]
        if not self.between_keys:
            return cells
        return [cell for cell in cells if self.possible.within(self.required_domain.cell(self.between_levels(cell)))]

    @property
    def design_keys(self) -> tuple[set[str], set[str]]:
        """The keys of the factors and of the conditions. Only versions that share both are pooled."""
        return set(self.factor_keys), {condition.key for condition in self.conditions}

    def between_levels(self, cell: Cell) -> dict[str, str]:
        return {key: cell[key] for key in self.between_keys}

    @cached_property
    def possible(self) -> Region:
        """The scenarios that exist in the domain, and that `impossible` does not rule out."""
        if not self.domain:
            return Region()
        return (self.domain.existing - self.domain.region(self.impossible)).merged()

    # Pages

    def has_page(self, kind: str) -> bool:
        return any(page.kind == kind for page in self.pages)

    def find_page(self, key: str) -> Page:
        return next(page for page in self.pages if page.key == key)

    @cached_property
    def blocks(self) -> list[Page]:
        """The pages of scenarios."""
        return [page for page in self.pages if page.is_block]

    def find_block(self, page: Page, cell: Cell) -> Block:
        """Find what a page of scenarios can show to the people in this cell."""
        between = self.between_levels(cell)
        cache_key = (page.key, *between.values())
        if cache_key not in self._blocks_by_page_and_levels:
            block = Block(page, self.domain, self.possible, between, self.baseline)
            self._blocks_by_page_and_levels[cache_key] = block
        return self._blocks_by_page_and_levels[cache_key]

    @cached_property
    def _blocks_by_page_and_levels(self) -> dict[tuple[str, ...], Block]:
        return {}

    def list_variants(self, page: Page) -> list[Block]:
        """List the block for each cell in which the page is shown."""
        return [self.find_block(page, cell) for cell in self.cells if page.is_shown_in(cell)]

    def count_draws(self, page: Page) -> int:
        """Count the most scenarios or matrices that are drawn for one person on this page."""
        return max((block.count for block in self.list_variants(page)), default=0)

    def ever_asks(self, page: Page, question: SurveyQuestion) -> bool:
        return not page.is_block or question.every <= self.count_draws(page)

    @cached_property
    def scenario_count(self) -> int:
        """The most scenarios that one person can judge, counting each row of a matrix."""
        counts = []
        for cell in self.cells:
            shown = [page for page in self.blocks if page.is_shown_in(cell)]
            counts.append(sum(self.find_block(page, cell).most_scenarios for page in shown))
        return max(counts)

    @property
    def outcome(self) -> SurveyQuestion | None:
        """What the study measures about scenarios: the first block's decision or rating."""
        outcomes = [page.outcome for page in self.blocks if page.outcome]
        return outcomes[0] if outcomes else None

    @cached_property
    def scenario_ratings(self) -> list[SurveyQuestion]:
        """The ratings that any block asks for, each once."""
        ratings: dict[str, SurveyQuestion] = {}
        for page in self.blocks:
            ratings |= {question.key: question for question in page.questions if question.is_rating}
        return list(ratings.values())

    @property
    def asks_for_decisions(self) -> bool:
        """Whether its table of decisions has allow and deny. A study of ratings alone has neither."""
        return not self.blocks or any(page.decision for page in self.blocks)

    @property
    def design_columns(self) -> list[str]:
        """The columns that say where in the design a judgement was made, as far as this study needs them."""
        columns = []
        if len(self.blocks) > 1:
            columns.append("block")
        if any(page.vignettes for page in self.blocks):
            columns.append("vignette")
        if any(page.rows for page in self.blocks):
            columns.append("row")
        return columns

    @cached_property
    def page_groups(self) -> list[list[Page]]:
        """The pages in runs, within which each person gets them in an order of their own."""
        groups: list[list[Page]] = []
        for page in self.pages:
            if not groups or not page.swaps_with_previous:
                groups.append([])
            groups[-1].append(page)
        return groups

    @cached_property
    def questions_by_key(self) -> dict[str, SurveyQuestion]:
        questions: dict[str, SurveyQuestion] = {}
        for page in self.pages:
            questions |= {question.key: question for question in page.questions}
        return questions

    @cached_property
    def single_questions(self) -> dict[str, SurveyQuestion]:
        """The questions that a person answers once, by their keys. Branching and piping can use these."""
        questions: dict[str, SurveyQuestion] = {}
        for page in self.pages:
            if not page.is_block:
                questions |= {question.key: question for question in page.questions}
        return questions

    @cached_property
    def piped_names(self) -> set[str]:
        return set() if self.plain_text else list_piped_names(self)

    @cached_property
    def branches(self) -> list[dict[str, list[str]]]:
        """The `when` of every page and question."""
        branches = []
        for page in self.pages:
            branches.append(page.when)
            branches += [question.when for question in page.questions]
        return branches

    @cached_property
    def depends_on_answers(self) -> bool:
        """Whether what a person sees depends on what they answered before."""
        names = self.piped_names.union(*self.branches)
        return not names.isdisjoint(self.single_questions)

    # Wording

    @property
    def formats_levels(self) -> bool:
        """Whether levels take Markdown. The screens of settings and checklists show them as they are."""
        return not (self.plain_text or self.has_page("settings") or self.has_page("checklist"))

    @property
    def framings(self) -> tuple[str, ...]:
        return self.levels("framing") or ("neutral",)

    def framings_on(self, page: Page) -> list[str]:
        """List the framings under which the page is shown."""
        return [framing for framing in self.framings if framing in page.when.get("framing", self.framings)]

    @property
    def is_framed(self) -> bool:
        return self.framings != ("neutral",)

    @property
    def decision_questions(self) -> list[SurveyQuestion]:
        questions = []
        for page in self.pages:
            questions += [question for question in page.all_questions if question.kind == "decision"]
        return questions

    def decision_text(self, question: SurveyQuestion, framing: str) -> str:
        """Word a decision. Its own text is the question, or in a study of framing leads up to the framed one."""
        framed: str = getattr(self.wording, framing)
        if not question.text:
            return framed
        if not self.is_framed:
            return question.text
        full_stop = "." if question.text[-1].isalnum() else ""
        return f"{question.text}{full_stop} {framed}"

    @property
    def sentence(self) -> str:
        """How a scenario is shown, with each factor's key in braces."""
        if self.domain and self.domain.sentence:
            return self.domain.sentence
        return " ".join(f"{factor.label.replace('{', '(')}: {{{factor.key}}}." for factor in self.factors)

    @cached_property
    def repeated_items(self) -> set[str]:
        """The items that a checklist asks about in more than one group."""
        domain = self.required_domain
        item = domain.keys[1]
        groups = Counter(path[item] for path in domain.paths(self.possible, domain.keys[:2]))
        return {key for key, count in groups.items() if count > 1}

    @property
    def idle_minutes(self) -> float:
        """After this long without a page, a place is freed. It is Prolific's shortest time-out."""
        return 2 + 2 * self.minutes + 2 * sqrt(self.minutes)
