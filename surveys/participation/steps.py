"""One person's way through a study: a step for each page, and for each scenario, matrix or group of a checklist.

The steps follow from the person's condition and draws alone, so a step's position never changes. Their answers only
decide which steps are skipped, and which questions a step shows.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from recommender.domain.domains import Scenario
from recommender.domain.factors import BLANK, Level
from surveys.definitions.blocks import Block
from surveys.definitions.pages import Page, Vignette
from surveys.definitions.questions import Branch, SurveyQuestion
from surveys.definitions.studies import Cell, Definition
from surveys.participation.scenario_design import EVERY_LEVEL, Draw, name_vignette
from surveys.participation.shuffling import shuffle

# The positions of a checklist's factors in its domain. It need not have options.
GROUPS = 0
ITEMS = 1
OPTIONS = 2


class StudyStep(NamedTuple):
    """What a participant sees on one screen, and answers with one form."""

    page: Page
    questions: tuple[SurveyQuestion, ...] = ()  # They and their options are in the person's order.
    number: int = 1  # Within its page.
    scenarios: tuple[Scenario, ...] = ()  # Only in a block: one, or one for each row of a matrix.
    vignette: Vignette | None = None
    group: Level | None = None  # Only on a checklist.
    is_skipped: bool = False
    is_one_of_several: bool = False  # Its page has other steps, so its title is numbered.

    @property
    def scenario(self) -> Scenario:
        """The levels that all of its scenarios share."""
        if not self.scenarios:
            return {}
        return {key: level for key, level in self.scenarios[0].items() if key != self.page.rows}


class Screen(NamedTuple):
    scenarios: list[Scenario]
    vignette: Vignette | None = None


def build_steps(
    definition: Definition, cell: Cell, draws: list[Draw], seed: str = "", answers: Mapping[str, Any] | None = None
) -> list[StudyStep]:
    """List the steps of a person in this cell. What depends on an answer that is still to come counts as shown."""
    return StepBuilder(definition, cell, draws, seed, answers or {}).build()


def find_next_position(steps: list[StudyStep], position: int) -> int:
    """Find the first step from this position on that is not skipped. Past the last, that is the number of steps."""
    while position < len(steps) and steps[position].is_skipped:
        position += 1
    return position


class StepBuilder:
    """Goes through the pages in order, since what a page shows depends on those before it."""

    def __init__(
        self, definition: Definition, cell: Cell, draws: list[Draw], seed: str, answers: Mapping[str, Any]
    ) -> None:
        self.definition = definition
        self.level_keys = {factor.key: factor.keys for factor in definition.factors}
        self.cell = cell
        self.draws_by_page: dict[str, list[Draw]] = {}
        remaining_draws = iter(draws)
        for page in definition.blocks:
            if page.is_shown_in(cell):
                self.draws_by_page[page.key] = list(islice(remaining_draws, definition.find_block(page, cell).count))
        self.seed = seed
        self.answers = dict(answers)
        # Each scenario that the person is sure to have judged, after the key of the outcome that they judged it on.
        self.judged: set[tuple[str, ...]] = set()

    def build(self) -> list[StudyStep]:
        steps = []
        for page in self._order_pages():
            page_steps = list(self._build_page(page)) if page.is_shown_in(self.cell) else []
            steps += page_steps
            if not page.is_block:
                self._note_unasked(page, page_steps)
        return steps

    def _order_pages(self) -> Iterator[Page]:
        for group in self.definition.page_groups:
            yield from shuffle(group, f"{self.seed}/pages", name=lambda page: page.key) if len(group) > 1 else group

    def _note_unasked(self, page: Page, steps: list[StudyStep]) -> None:
        """A question that the person does not get has no answer, so no branch on it is taken."""
        is_shown = bool(steps) and not steps[0].is_skipped
        asked_keys = [question.key for question in steps[0].questions] if is_shown else []
        for question in page.questions:
            if question.key not in asked_keys:
                self.answers[question.key] = None

    def _build_page(self, page: Page) -> Iterator[StudyStep]:
        is_skipped = not self._takes_branch(page.when, self.cell)
        questions = self._order_questions(page)
        if page.is_block:
            screens = self._list_screens(self.definition.find_block(page, self.cell))
            for number, (scenarios, vignette) in enumerate(screens, start=1):
                asked = [question for question in questions if page.asks(question, number)]
                shown = self._keep_shown(asked, self.cell | scenarios[0])
                yield StudyStep(
                    page,
                    shown,
                    number,
                    tuple(scenarios),
                    vignette,
                    is_skipped=is_skipped,
                    is_one_of_several=len(screens) > 1,
                )
        elif page.kind == "checklist":
            for number, group in enumerate(list_checklist_groups(self.definition), start=1):
                yield StudyStep(page, number=number, group=group, is_skipped=is_skipped, is_one_of_several=True)
        else:
            shown = self._keep_shown(questions, self.cell)
            is_left_empty = bool(questions) and not (shown or page.text or page.video)
            yield StudyStep(page, shown, is_skipped=is_skipped or is_left_empty)

    def _keep_shown(self, questions: list[SurveyQuestion], levels: dict[str, str]) -> tuple[SurveyQuestion, ...]:
        return tuple([asked for asked in questions if not asked.when or self._takes_branch(asked.when, levels)])

    def _takes_branch(self, branch: Branch, levels: dict[str, str]) -> bool:
        for key, wanted in branch.items():
            if key in levels and levels[key] not in wanted:
                return False
            if key in self.answers and not self.definition.single_questions[key].matches(self.answers[key], wanted):
                return False
        return True

    def _order_questions(self, page: Page) -> list[SurveyQuestion]:
        questions = [self._order_options(question) for question in page.all_questions]
        if not page.shuffle:
            return questions
        return shuffle(questions, f"{self.seed}/{page.key}", name=lambda question: question.key)

    def _order_options(self, question: SurveyQuestion) -> SurveyQuestion:
        if not question.shuffle:
            return question
        moving_count = len(question.options) - question.keep_last
        moved = shuffle(question.options[:moving_count], f"{self.seed}/{question.key}")
        return question.model_copy(update={"options": (*moved, *question.options[moving_count:])})

    def _list_screens(self, block: Block) -> list[Screen]:
        """Make a screen of each of the block's draws, with the baselines that the person still lacks before it."""
        page = block.page
        drawn = [self._read_draw(block, draw) for draw in self.draws_by_page[page.key]]
        if not self.definition.baseline:
            return drawn
        outcome_key = page.outcome.key if page.outcome else page.key
        judged = set() if page.same_as else set(self.judged)
        screens = []
        for rows, vignette in drawn:
            baselines = [twin for twin in block.list_baselines(rows) if (outcome_key, *twin.values()) not in judged]
            judged |= {(outcome_key, *scenario.values()) for scenario in (*baselines, *rows)}
            if page.rows in block.baseline:
                rows = [*baselines, *rows]
            elif baselines:
                screens.append(Screen(baselines))
            screens.append(Screen(rows, vignette))

        may_be_skipped = any(key not in self.cell for key in page.when)
        if not may_be_skipped:
            self.judged |= judged
        return screens

    def _read_draw(self, block: Block, draw: Draw) -> Screen:
        page = block.page
        vignette = None
        if isinstance(draw, str):
            vignette = next(listed for listed in page.vignettes if name_vignette(page, listed) == draw)
            levels = block.between | vignette.levels
        else:
            codes = zip(self.level_keys, draw, strict=True)
            levels = {key: self.level_keys[key][code] for key, code in codes if code != EVERY_LEVEL}
        rows = block.list_rows(levels)
        if page.rows and not page.in_order:
            rows = shuffle(rows, f"{self.seed}/{page.key}/rows", name=lambda scenario: scenario[page.rows])
        return Screen(rows, vignette)


def list_checklist_groups(definition: Definition) -> list[Level]:
    return definition.factors[GROUPS].levels_in_order(definition.possible.levels(GROUPS))


def list_checklist_items(definition: Definition, group: str) -> list[tuple[Level, list[Level]]]:
    """List a group's items, each with its options. An item without options is simply allowed or denied."""
    domain = definition.required_domain
    has_options = len(domain.factors) > OPTIONS
    group_region = definition.possible & domain.scope(group)
    items = []
    for item in domain.factors[ITEMS].levels_in_order(group_region.levels(ITEMS)):
        options = []
        if has_options:
            item_region = group_region.within(domain.cell({domain.keys[ITEMS]: item.key}))
            options = domain.factors[OPTIONS].levels_in_order(item_region.levels(OPTIONS) - {BLANK})
        items.append((item, options))
    return items
