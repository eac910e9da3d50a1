"""Fill a person's levels and earlier answers into a study's texts, and write their scenarios as HTML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from recommender.base.language import capitalise
from recommender.domain.domains import Scenario
from recommender.domain.factors import Level
from surveys.definitions.markdown import TextWriter
from surveys.definitions.studies import Cell, Definition
from surveys.participation.shuffling import draw_fillings
from surveys.participation.steps import StudyStep

MARKED_LEVEL = '<mark data-factor="{}" data-level="{}" title="{}">{}</mark>'
# It shows nothing, and tells a rehearsal's bots what the text is about.
UNWORDED_LEVEL = '<span data-factor="{}" data-level="{}"></span>'
GAP_FOR_ROWS = "…"
# Stands for the placeholder that begins a sentence, whose words get a capital.
FIRST_PLACEHOLDER = "first level"


@dataclass(frozen=True)
class Piping:
    """Writes the texts that one person reads on one step, or on a page outside the steps."""

    definition: Definition
    image_folder: str
    cell: Cell
    step: StudyStep | None = None
    seed: str = ""
    answers: Mapping[str, Any] | None = None

    @cached_property
    def writer(self) -> TextWriter:
        fillings = draw_fillings(self.step.page, self.seed) if self.step else {}
        levels = self.cell | (self.step.scenario if self.step else {})
        for name in self.definition.piped_names:
            if name in self.definition.single_questions:
                answer = (self.answers or {}).get(name)
                fillings[name] = self.definition.single_questions[name].label_answer(answer) or _("(no answer)")
            elif name in levels and name in self.definition.factor_keys:
                fillings[name] = self._level_writer.write_inline(self._find_level(name, levels).words)
            elif name in levels:
                fillings[name] = levels[name]
        return TextWriter(self.definition.plain_text, self.image_folder, fillings)

    def write_scenario(self) -> SafeString:
        """Write the vignette or the sentence, with each level marked. A matrix's rows fill its one gap."""
        step = self.step
        assert step
        scenario = step.scenario
        own_text = step.vignette.text if step.vignette else ""
        sentence = own_text or step.page.sentence or self.definition.sentence

        fillings: dict[str, str] = {step.page.rows: GAP_FOR_ROWS} if step.page.rows else {}
        unworded = ""
        for key in scenario:
            placeholder = f"{{{key}}}"
            level = self._find_level(key, scenario)
            if self._is_silent_baseline(key, level):
                sentence = re.sub(rf",? ?{re.escape(placeholder)}", "", sentence).lstrip(", ")
            if placeholder not in sentence:
                unworded += format_html(UNWORDED_LEVEL, key, level.key)
            fillings[key] = self._mark_level(key, level, level.words)
        if step.page.rows and sentence.endswith(f"{{{step.page.rows}}}."):
            # The gap's dots end the sentence.
            sentence = sentence.removesuffix(".")
        for key in scenario:
            if sentence.startswith(f"{{{key}}}"):
                level = self._find_level(key, scenario)
                fillings[FIRST_PLACEHOLDER] = self._mark_level(key, level, capitalise(level.words))
                sentence = sentence.replace(key, FIRST_PLACEHOLDER, 1)
        return self.writer.with_fillings(fillings).write_block(sentence) + SafeString(unworded)

    def write_row(self, scenario: Scenario) -> SafeString:
        assert self.step
        key = self.step.page.rows
        level = self._find_level(key, scenario)
        return self._mark_level(key, level, level.words)

    def list_meanings(self) -> list[tuple[Level, SafeString]]:
        """List the step's levels that have an explanation, each with that as HTML."""
        assert self.step
        meanings = []
        for factor in self.definition.factors:
            shown = dict.fromkeys(scenario[factor.key] for scenario in self.step.scenarios)
            levels = [factor.level(key) for key in shown]
            meanings += [(level, self._level_writer.write_inline(level.help)) for level in levels if level.help]
        return meanings

    @cached_property
    def _level_writer(self) -> TextWriter:
        return TextWriter(not self.definition.formats_levels, self.image_folder)

    def _find_level(self, key: str, levels: Mapping[str, str]) -> Level:
        return self.definition.required_domain.factor(key).level(levels[key])

    def _is_silent_baseline(self, key: str, level: Level) -> bool:
        """A baseline is the scenario without that part, unless it is given words for the sentence."""
        return self.definition.baseline.get(key) == level.key and not level.phrase

    def _mark_level(self, key: str, level: Level, words: str) -> SafeString:
        meaning = self._level_writer.strip(level.help)
        return format_html(MARKED_LEVEL, key, level.key, meaning, self._level_writer.write_inline(words))
