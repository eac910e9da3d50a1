"""Choose the question whose answer is expected to tell most about a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain, Scenario
from recommender.domain.factors import Factor
from recommender.domain.sampling import decode_scenario, encode_in_domain, recode_for_model, set_step
from recommender.models.interface import Answers, Model
from recommender.models.opinions.model import OpinionModel
from recommender.preferences.question_pool import sample_situations
from recommender.preferences.questions import Said, list_steps

# A question is worth this share as much for each level that it has in common with one that the person skipped.
SHARE_AFTER_A_SKIP = 0.8
# Sensitive data goes nowhere without an answer, so this many of the sensitive levels are sure of a question.
SENSITIVE_QUESTIONS = 2
# Questions whose worth differs by less than this are equally good.
TIE_TOLERANCE = 1e-9


@dataclass(frozen=True)
class QuestionChooser:
    domain: Domain
    model: Model

    def choose(self, said: Sequence[Said], answers: Answers, questions_left: int) -> Scenario | None:
        """Return the most telling step of the best new question, or None if none is left."""
        domain = self.domain
        asked = [domain.scenario(reply.scenario) for reply in said]
        shared_levels = self._count_shared_levels(asked)
        is_new = (shared_levels < len(domain.keys)).all(axis=1)
        if not is_new.any():
            return None
        is_due = is_new & self._flag_due(said, questions_left)
        may_be_asked = is_due if is_due.any() else is_new
        if not said and self.domain.ordered_factor:
            # The first question is as short as can be, since the person has yet to learn how the answers work.
            may_be_asked &= self._absent_counts == self._absent_counts[may_be_asked].max()

        is_skip = np.array([reply.decision == "skip" for reply in said], dtype=bool)
        worth = self._score_situations(answers)
        worth *= SHARE_AFTER_A_SKIP ** shared_levels[:, is_skip].max(axis=1, initial=0)
        # Of equally good questions, the one least like those already asked.
        is_best = may_be_asked & (worth >= worth[may_be_asked].max() - TIE_TOLERANCE)
        similarity = (shared_levels**2).sum(axis=1)
        best = np.where(is_best, similarity, np.inf).argmin()
        return self._choose_step(decode_scenario(domain, self._situations[best]), answers)

    @cached_property
    def _situations(self) -> Ints:
        return sample_situations(self.domain)

    @cached_property
    def _absent_counts(self) -> Ints:
        """For each situation, how many of its levels mean "none"."""
        counts = np.zeros(len(self._situations), dtype=np.int32)
        for factor, column in zip(self.domain.factors, self._situations.T, strict=True):
            counts += np.array([level.absent for level in factor.levels])[column]
        return counts

    def _flag_due(self, said: Sequence[Said], questions_left: int) -> Flags:
        """Flag the situations with a sensitive level whose question cannot wait.

        The first such level opens the interview. The next is due at the last chance, if the person lets anything leave.
        """
        is_due = np.zeros(len(self._situations), dtype=bool)
        ordered = self.domain.ordered_factor
        if ordered is None:
            return is_due
        unasked = []
        for factor, level in self._sensitive_levels[:SENSITIVE_QUESTIONS]:
            if all(reply.scenario.get(factor.key) != level for reply in said):
                unasked.append((factor, level))
        allowed_steps = {reply.scenario.get(ordered.key) for reply in said if reply.decision == "allow"}
        lets_data_leave = bool(allowed_steps - {ordered.keys[0]})

        if not said:
            unasked = unasked[:1]
        elif not lets_data_leave or len(unasked) < questions_left:
            return is_due
        for factor, level in unasked:
            is_due |= self._situations[:, self.domain.position(factor.key)] == factor.keys.index(level)
        return is_due

    @cached_property
    def _sensitive_levels(self) -> list[tuple[Factor, str]]:
        levels = []
        for factor in self.domain.factors:
            if not factor.ordered:
                levels += [(factor, level.key) for level in factor.levels if level.sensitive]
        return levels

    def _count_shared_levels(self, asked: Sequence[Scenario]) -> Ints:
        """Count the levels that each situation shares with each asked one, the step included: (situations, asked)."""
        asked_codes = set_step(self.domain, encode_in_domain(self.domain, asked), 0)
        return np.asarray((self._situations[:, None] == asked_codes).sum(axis=2))

    def _score_situations(self, answers: Answers) -> Floats:
        if isinstance(self.model, OpinionModel):
            return self.model.score_situations(self._situations, answers)
        # A learned model knows only yes or no, so a question is worth the sum of its steps.
        step_count = len(self.domain.ordered_factor.keys) if self.domain.ordered_factor else 1
        steps = np.concatenate([set_step(self.domain, self._situations, step) for step in range(step_count)])
        return np.asarray(self._score_scenarios(steps, answers).reshape(step_count, -1).sum(axis=0))

    def _choose_step(self, situation: Scenario, answers: Answers) -> Scenario:
        steps = list_steps(self.domain, situation)
        if not steps:
            return situation
        return steps[self._score_scenarios(encode_in_domain(self.domain, steps), answers).argmax()]

    def _score_scenarios(self, codes: Ints, answers: Answers) -> Floats:
        return self.model.score_questions(recode_for_model(self.domain, codes, self.model.factors), answers)
