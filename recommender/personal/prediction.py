"""The model that gives one person a probability for every scenario, and chooses what to ask them next."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from recommender.base.arrays import Flags, Floats, Ints
from recommender.base.printing import Paragraph
from recommender.domain.domains import Domain
from recommender.domain.regions import Region
from recommender.models.advice import Advice, Doubt, give_advice
from recommender.models.interface import Answers, Model
from recommender.personal.parameters import Population
from recommender.personal.posterior import PersonPosterior, infer_posterior
from recommender.personal.prior import EncodedScenarios, Prior

# A question is judged by what it tells about this many of the typical scenarios.
MAX_TARGETS = 200
# This is added to the variance of an answer, which is 0 if the answer is certain.
VARIANCE_JITTER = 1e-3


@dataclass(frozen=True, eq=False, repr=False)
class PersonalModel(Model):
    """Predicts a person's decisions from a learned population and their own answers."""

    population: Population

    @classmethod
    def from_population(cls, population: Population) -> "PersonalModel":
        return cls(dict(population.factors), population)

    def probabilities(self, scenarios: pd.DataFrame, answers: pd.DataFrame | None = None) -> Floats:
        """Return the probability that the person who gave these answers would allow each scenario."""
        return self.compute_probabilities(self._read_scenarios(scenarios), self._read_answers(answers))

    def decide(self, codes: Ints, answers: Answers) -> Flags:
        return self.compute_probabilities(codes, answers) > 0.5

    def infer(self, answers: Answers) -> PersonPosterior:
        """Return what the answers say about the person."""
        return infer_posterior(self.prior, answers)

    def compute_probabilities(self, codes: Ints, answers: Answers) -> Floats:
        """Return the probability that the person allows each coded scenario: (n_scenarios,)."""
        posterior = self.infer(answers)
        return posterior.predict_probabilities(self.prior.encode(codes))

    def advise_by_guess(self, codes: Ints, answers: Answers, doubt: Doubt) -> Advice:
        # The best guess comes from the same probabilities, so there is no need to work it out and compare.
        return give_advice(self.compute_probabilities(codes, answers), doubt)

    def score_questions(self, codes: Ints, answers: Answers) -> Floats:
        """Return how much asking about each scenario is expected to lower the squared error on typical ones.

        Learning a yes-or-no answer A lowers the expected squared error for another, T, by Cov(A, T)^2 / Var(A).
        """
        posterior = self.infer(answers)
        moments = posterior.predict_answer_moments(self.prior.encode(codes), self._targets)
        variances = moments.candidate_probabilities * (1 - moments.candidate_probabilities)
        mean_squared_covariances = moments.covariance_with_targets**2 @ self._target_shares
        return np.asarray(mean_squared_covariances / (variances + VARIANCE_JITTER))

    def compute_typical_gains(self, answers: Answers) -> Floats:
        """Return the accuracy that is expected from allowing each typical scenario rather than denying it.

        Allowing is right with probability p and denying with 1 - p, so that is 2p - 1 times the scenario's share.
        """
        probabilities = self.infer(answers).predict_probabilities(self._typical_scenarios)
        return (2 * probabilities - 1) * self._typical_shares

    def build_region(self, domain: Domain, codes: Ints) -> Region:
        """Make a region of those coded scenarios that exist in a domain."""
        cells = []
        # In sorted order, neighbours merge into few boxes.
        for scenario_codes in sorted(codes.tolist()):
            scenario = {}
            for (key, levels), code in zip(self.factors.items(), scenario_codes, strict=True):
                scenario[key] = levels[code]
            if tuple(scenario[key] for key in domain.keys) in domain.existing:
                cells.append(domain.cell(scenario))
        return Region(tuple(cells)).merged()

    def list_paragraphs(self) -> list[Paragraph]:
        lines = [
            "It has no fixed profiles, and predicts each person from their own answers with .probabilities().",
            f"It expects people to refuse {self.refusal_share:.0%} of scenarios like those that it learned from.",
        ]
        return [*super().list_paragraphs(), lines]

    @cached_property
    def refusal_share(self) -> float:
        """The share of the typical scenarios that people refuse."""
        nothing_said = infer_posterior(self.prior, self._read_answers(None))
        return float(1 - nothing_said.predict_probabilities(self._typical_scenarios) @ self._typical_shares)

    @cached_property
    def prior(self) -> Prior:
        return Prior(self.population)

    @cached_property
    def typical_codes(self) -> Ints:
        """The scenarios that stand for those which people meet: (n_typical, n_factors)."""
        return np.array(self.population.typical, dtype=np.int32)

    @cached_property
    def _typical_scenarios(self) -> EncodedScenarios:
        return self.prior.encode(self.typical_codes)

    @cached_property
    def _typical_shares(self) -> Floats:
        times_asked = np.array(self.population.weights)
        return np.asarray(times_asked / times_asked.sum())

    @cached_property
    def _targets(self) -> EncodedScenarios:
        # The typical scenarios are stored in random order, so the first few are a sample.
        return self.prior.encode(self.typical_codes[:MAX_TARGETS])

    @cached_property
    def _target_shares(self) -> Floats:
        shares = self._typical_shares[:MAX_TARGETS]
        return np.asarray(shares / shares.sum())
