"""Learn a population's parameters by expectation maximisation (EM).

Each person's component, weights and own effects are unseen. The E step infers them under the present parameters,
and the M step improves the parameters to suit what was inferred. Both are approximate, so a round is not certain
to raise the likelihood. The loop runs a set number of rounds, with no test of convergence, and with momentum.
"""

import numpy as np

from recommender.base.progress import Progress
from recommender.data.decisions import Decisions
from recommender.personal.e_step import build_first_sites, run_e_step
from recommender.personal.estimate import build_first_estimate, build_population
from recommender.personal.m_step import run_m_step
from recommender.personal.momentum import extrapolate
from recommender.personal.parameters import Population
from recommender.personal.training_data import prepare_training_data

# Above this many decisions, a random sample of the people is used.
MAX_DECISIONS = 300_000
# The less each person has said, the shorter EM's steps are, and so the more rounds it takes.
ROUNDS_TIMES_ANSWERS = 500
MIN_ROUNDS = 10
MAX_ROUNDS = 27


def learn_population(data: Decisions, seed: int, progress: Progress) -> Population:
    """Fit the model. The result is kept with the data, so that recipes with the same seed share it."""
    return data.compute_once(("population", seed), lambda: _run_em(data, seed, progress))


def _run_em(data: Decisions, seed: int, progress: Progress) -> Population:
    random = np.random.default_rng(seed)
    if len(data) > MAX_DECISIONS:
        is_sampled = random.random(len(data.participants)) < MAX_DECISIONS / len(data)
        data = data.select_rows(is_sampled[data.person])

    training = prepare_training_data(data, random)
    estimate = build_first_estimate(training)
    sites = build_first_sites(training, estimate)
    look_ahead = estimate
    n_rounds = _choose_round_count(data)
    for round_number in range(1, n_rounds + 1):
        statistics, sites = run_e_step(training, look_ahead, sites)
        improved = run_m_step(training, look_ahead, statistics)
        # The first estimate is only a guess, so the step away from it shows no direction to go on in.
        look_ahead = improved if round_number == 1 else extrapolate(estimate, improved)
        estimate = improved
        progress(round_number / n_rounds)
    return build_population(training, estimate, random)


def _choose_round_count(data: Decisions) -> int:
    n_rounds = ROUNDS_TIMES_ANSWERS * len(data.participants) / len(data)
    return int(np.clip(n_rounds, MIN_ROUNDS, MAX_ROUNDS))
