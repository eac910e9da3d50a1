"""The model that gives one person a probability for every scenario, from nothing but a set's profiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Flags, Floats, Ints
from recommender.domain.domains import Domain
from recommender.domain.profiles import Profile
from recommender.domain.sampling import list_level_keys, read_steps, sample_scenarios, set_step
from recommender.models.advice import Asking, Doubt
from recommender.models.interface import Answers, Model
from recommender.models.opinions.outlooks import Outlooks
from recommender.models.opinions.posterior import Evidence, People, draw_people
from recommender.models.opinions.topics import Topic, list_distance_topics, list_pair_topics, list_topics

# In a larger domain, only the topics that matter most to a person are drawn.
MAX_TOPICS = 120
# A question is judged by what it tells about this many scenarios.
MAX_TARGETS = 300
# Probabilities are worked out for this many situations at a time, which bounds the memory.
BATCH_SIZE = 2000
# Profiles that do not say how well they fit give people who hardly ever slip. Their probabilities are near 0 or 1
# unless a topic went unasked, and the bars that suit measured models would ask about every such topic.
DOUBT_WITHOUT_RATES: dict[Asking, Doubt] = {
    "less": Doubt(0.43, 0.57),
    "usual": Doubt(0.25, 0.6),
    "more": Doubt(0.1, 0.85),
}


class QuestionWorth(NamedTuple):
    how_far: Floats  # (n_situations,)
    yes_or_no: Floats  # (n_situations, K)


@dataclass(frozen=True, eq=False)
class OpinionModel(Model):
    """Predicts a person's decisions as a profile plus a few opinions of their own. Its codes are the domain's."""

    domain: Domain
    outlooks: Outlooks
    topics: list[Topic]

    @classmethod
    def from_profiles(cls, domain: Domain, profiles: Sequence[Profile]) -> "OpinionModel":
        rules = [rule for profile in profiles for rule in profile.rules]
        outlooks = Outlooks(domain, profiles)
        topics = list_topics(domain, rules)
        if domain.ordered_factor is None:
            topics += list_distance_topics(domain, *outlooks.find_leading_levels())
        return cls(list_level_keys(domain), domain, outlooks, topics)

    def decide(self, codes: Ints, answers: Answers) -> Flags:
        return self.compute_probabilities(codes, answers) > 0.5

    def choose_doubt(self, asking: Asking) -> Doubt:
        usual_doubt = super().choose_doubt(asking)  # Also raises for an unknown word.
        if any(profile.allow_rates for profile in self.outlooks.profiles):
            return usual_doubt
        return DOUBT_WITHOUT_RATES[asking]

    def compute_probabilities(self, codes: Ints, answers: Answers) -> Floats:
        """Return the probability that the person allows each scenario: (n_scenarios,)."""
        people = self._draw_people(answers)
        probabilities = np.empty(len(codes))
        for start in range(0, len(codes), BATCH_SIZE):
            batch = slice(start, start + BATCH_SIZE)
            is_wanted = self._find_wanted(people, codes[batch])
            probabilities[batch] = np.count_nonzero(is_wanted, axis=1) / is_wanted.shape[1]

        # Slips draw each probability towards the rate of random answers. The shape is (K + 1 true, K + 1 answered).
        answer_chances = self._average_answer_chances(people)
        steps = read_steps(self.domain, codes)
        chances_to_pass = 1 - answer_chances.cumsum(axis=1)
        return np.asarray(probabilities * chances_to_pass[-1, steps] + (1 - probabilities) * chances_to_pass[0, steps])

    def score_questions(self, codes: Ints, answers: Answers) -> Floats:
        """Return how much a yes or no to each scenario is expected to lower the squared error on the whole domain."""
        worth = self.score_situations(codes, answers)
        return np.asarray(worth.yes_or_no[np.arange(len(codes)), read_steps(self.domain, codes)])

    def score_situations(self, situations: Ints, answers: Answers) -> QuestionWorth:
        """Return the worth of asking how far each situation may go, and of asking about only one of its steps.

        Learning the answer A lowers the expected squared error for a target T by the variance of E[T | A], which is

            the sum over the answers a of Cov([A = a], T)^2 / P(A = a)

        That looks only one question ahead. An answer that is hard to foresee also leaves fewer kinds of people for the
        later questions to tell apart, so "how far" is multiplied by the square root of its entropy.
        """
        chances, covariances = self._predict_answers(situations, answers)
        error_reductions = ((covariances**2).mean(axis=2) / chances).sum(axis=1)
        entropies = -(chances * np.log(chances)).sum(axis=1)

        # A no to step k is any reach up to k. With two answers, the sum above is Cov(no, T)^2 / (P(no) P(yes)).
        no_chances = chances.cumsum(axis=1)[:, :-1]
        no_covariances = covariances.cumsum(axis=1)[:, :-1]
        yes_or_no = (no_covariances**2).mean(axis=2) / (no_chances * (1 - no_chances))
        return QuestionWorth(error_reductions * np.sqrt(entropies), yes_or_no)

    def _predict_answers(self, situations: Ints, answers: Answers) -> tuple[Floats, Floats]:
        """Return the chance of each answer, and its covariance with whether the person wants each target.

        The shapes are (n_situations, K + 1) and (n_situations, K + 1, n_targets).
        """
        people = self._draw_people(answers)
        # Single precision halves the time of the product below.
        targets: NDArray[np.float32] = self._find_wanted(people, self._targets).T.astype(np.float32)
        targets -= targets.mean(axis=0)
        reaches = people.compute_reaches(situations)
        chances = []
        covariances = []
        for reach in range(self.outlooks.step_count + 1):
            has_reach = (reaches == reach).astype(np.float32)
            chances.append(has_reach.mean(axis=1))
            covariances.append(has_reach @ targets / len(targets))

        # So far these are of the true reach, and an answer may be a slip.
        to_answered = self._average_answer_chances(people).T
        return np.stack(chances, axis=1) @ to_answered.T, to_answered @ np.stack(covariances, axis=1)

    def _find_wanted(self, people: People, codes: Ints) -> Flags:
        """Return whether each person's reach includes each scenario: (n_scenarios, n_people)."""
        steps = read_steps(self.domain, codes).astype(np.int8)
        return np.asarray(people.compute_reaches(codes) > steps[:, None])

    def _average_answer_chances(self, people: People) -> Floats:
        return np.asarray(self.outlooks.answer_chances[people.outlook_of_person].mean(axis=0))

    def _draw_people(self, answers: Answers) -> People:
        evidence = self._gather_evidence(answers)
        return draw_people(self.outlooks, self._choose_topics(evidence), evidence)

    def _gather_evidence(self, answers: Answers) -> Evidence:
        """Bring together the answers about each situation. Where they contradict each other, the refusal counts."""
        situations, row_of_answer = np.unique(set_step(self.domain, answers.codes, 0), axis=0, return_inverse=True)
        row_of_answer = row_of_answer.reshape(-1)
        steps = read_steps(self.domain, answers.codes)
        at_least = np.zeros(len(situations), dtype=np.int32)
        at_most = np.full(len(situations), self.outlooks.step_count, dtype=np.int32)
        np.maximum.at(at_least, row_of_answer[answers.allowed], steps[answers.allowed] + 1)
        np.minimum.at(at_most, row_of_answer[~answers.allowed], steps[~answers.allowed])
        return Evidence(situations, np.minimum(at_least, at_most), at_most)

    def _choose_topics(self, evidence: Evidence) -> list[Topic]:
        """Add the pairs that the refusals point to and, of too many topics, keep those that are likeliest to count."""
        is_refusal = evidence.at_most < evidence.at_least.max(initial=0)
        columns = [column for column, factor in enumerate(self.domain.factors) if not factor.ordered]
        pairs = list_pair_topics(columns, evidence.situations[is_refusal], evidence.situations[~is_refusal])
        if len(self.topics) <= MAX_TOPICS:
            return self.topics + pairs

        def rank(topic: Topic) -> tuple[int, float]:
            return int(topic.match(evidence.situations).sum()), topic.cap_chance

        return sorted(self.topics, key=rank, reverse=True)[:MAX_TOPICS] + pairs

    @cached_property
    def _targets(self) -> Ints:
        return sample_scenarios(self.domain, MAX_TARGETS, np.random.default_rng(0))
