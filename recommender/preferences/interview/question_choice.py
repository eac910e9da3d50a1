"""Choose the question whose answer is expected to tell most about a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain, Scenario
from recommender.domain.factors import Factor
from recommender.domain.sampling import (
    count_steps,
    decode_scenario,
    encode_in_domain,
    flag_in_region,
    flag_sensitive,
    read_steps,
    recode_for_model,
    set_step,
)
from recommender.models.interface import Answers, Model
from recommender.models.opinions.model import OpinionModel, QuestionWorth
from recommender.preferences.interview.question_pool import sample_situations
from recommender.preferences.interview.questions import Said, list_steps

# A question is worth this share as much for each level that it has in common with one that the person skipped.
SHARE_AFTER_A_SKIP = 0.8
# A question is worth this many times as much for each level that means "none", since those make it shorter.
BONUS_FOR_BREVITY = 1.03
# And this share as much for each level that an earlier question had, so that an interview has some variety.
SHARE_FOR_A_REPEAT = 0.97
# At most this many sensitive levels get a question whatever it is worth.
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
        # Which levels each situation shares with each asked one, the step included: (situations, asked, factors).
        is_shared = self._situations[:, None] == set_step(domain, encode_in_domain(domain, asked), 0)
        shared_levels = is_shared.sum(axis=2)
        is_new = (shared_levels < len(domain.keys)).all(axis=1)
        if not is_new.any():
            return None
        may_be_asked = _prefer(is_new, self._flag_due(said, questions_left))
        if not said and domain.everyday:
            is_an_opening = flag_in_region(domain, self._situations, domain.region(domain.everyday[:1]))
            may_be_asked = _prefer(may_be_asked, is_an_opening)

        is_skip = np.array([reply.decision == "skip" for reply in said], dtype=bool)
        scores = self._score_situations(answers)
        worth = scores.how_far * SHARE_AFTER_A_SKIP ** shared_levels[:, is_skip].max(axis=1, initial=0)
        worth *= BONUS_FOR_BREVITY**self._absent_counts
        worth *= SHARE_FOR_A_REPEAT ** is_shared.any(axis=1).sum(axis=1)
        # Of equally good questions, the one least like those already asked.
        is_best = may_be_asked & (worth >= worth[may_be_asked].max() - TIE_TOLERANCE)
        similarity = (shared_levels**2).sum(axis=1)
        best = np.where(is_best, similarity, np.inf).argmin()
        return self._choose_step(decode_scenario(domain, self._situations[best]), scores.yes_or_no[best])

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

        The first such level opens the interview. If the person lets it leave, its like could follow unasked, so the
        next level is due before the questions run out.
        """
        is_due = np.zeros(len(self._situations), dtype=bool)
        if self.domain.ordered_factor is None:
            return is_due
        unasked = []
        for factor, level in self._sensitive_levels[:SENSITIVE_QUESTIONS]:
            if all(reply.scenario.get(factor.key) != level for reply in said):
                unasked.append((factor, level))
        allowed = [self.domain.scenario(reply.scenario) for reply in said if reply.decision == "allow"]
        lets_it_leave = flag_sensitive(self.domain, encode_in_domain(self.domain, allowed)).any()

        if not said:
            unasked = unasked[:1]
        elif not lets_it_leave or len(unasked) < questions_left:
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

    def _score_situations(self, answers: Answers) -> QuestionWorth:
        if isinstance(self.model, OpinionModel):
            return self.model.score_situations(self._situations, answers)
        # A learned model knows only yes or no, so asking how far is worth the sum of the steps.
        step_count = count_steps(self.domain)
        steps = np.concatenate([set_step(self.domain, self._situations, step) for step in range(step_count)])
        scores = self.model.score_questions(recode_for_model(self.domain, steps, self.model.factors), answers)
        yes_or_no = scores.reshape(step_count, -1).T
        return QuestionWorth(yes_or_no.sum(axis=1), yes_or_no)

    def _choose_step(self, situation: Scenario, worth_by_step: Floats) -> Scenario:
        steps = list_steps(self.domain, situation)
        if not steps:
            return situation
        existing_steps = read_steps(self.domain, encode_in_domain(self.domain, steps))
        return steps[worth_by_step[existing_steps].argmax()]


def _prefer(possible: Flags, preferred: Flags) -> Flags:
    """Narrow what is possible to what is preferred, unless that would leave nothing."""
    both = possible & preferred
    return both if both.any() else possible
