"""How long learning will take: the work that the data calls for, times how slow this computer is.

Work is counted in seconds on one core of a reference computer, from the costs in the table of methods.
`python -m benchmarks.estimates` sets the estimates beside real times.
"""

import time
from collections.abc import Sequence
from functools import cache
from math import prod
from statistics import median

import numpy as np

from recommender.data.decisions import Decisions
from recommender.learners.methods import Workload
from recommender.learners.recipes import Recipe
from recommender.learners.sample_sizes import MAX_INTERVIEWED, MAX_MERGED_PEOPLE, MAX_MERGED_ROWS

# On the reference computer.
PROBE_SECONDS = 0.005
START_SECONDS = 3  # For a process to load the libraries.

PROBE_REPEATS = 7
# Someone with fewer decisions on one side seldom has a tree with a test, and so takes no part in merging.
MIN_DECISIONS_ON_EACH_SIDE = 4
# Of the others, about this share has one.
MIXED_SHARE = 0.6
# A person's further decisions mostly fall on scenarios that a merged group already has.
MAX_COSTLY_DECISIONS = 30
# Rules for one person are fitted to at most about so many scenarios.
MAX_SEARCHED_SCENARIOS = 20_000

# For weighing jobs against each other where the data is not at hand.
TYPICAL_WORKLOAD = Workload(fixed=1, decisions=10, scenarios=20, merging=4, interviews=5000, rule_searches=1500)


def measure_workload(data: Decisions) -> Workload:
    """Measure what the costs of the methods grow with."""
    people = len(data.participants)
    each = len(data) / people
    # A hash of each row tells the scenarios apart many times faster than `data.distinct`.
    multipliers = np.random.default_rng(0).integers(2**63, size=len(data.factors))
    scenarios = len(np.unique(data.codes @ multipliers))
    combinations = prod(len(levels) for levels in data.factors.values())

    allowances = np.bincount(data.person, weights=data.allowed)
    smaller_side = np.minimum(allowances, np.diff(data.bounds) - allowances)
    mixed = MIXED_SHARE * int((smaller_side >= MIN_DECISIONS_ON_EACH_SIDE).sum())
    merged = min(mixed, MAX_MERGED_PEOPLE, MAX_MERGED_ROWS / each)

    interviewed = min(people, MAX_INTERVIEWED)
    return Workload(
        fixed=1,
        decisions=len(data) / 1000,
        scenarios=scenarios * len(data.factors) / 1000,
        merging=merged**2 * min(each, MAX_COSTLY_DECISIONS) * len(data.factors) / 1e6,
        interviews=interviewed * min(each, MAX_COSTLY_DECISIONS),
        rule_searches=interviewed * min(combinations, MAX_SEARCHED_SCENARIOS) / 1000,
    )


def estimate_work(job: Sequence[Recipe], workload: Workload) -> float:
    """Estimate the seconds that a job takes on one core of the reference computer."""
    seconds = np.dot(job[0].definition.cost.per_job, workload)
    for recipe in job:
        cost = recipe.definition.cost
        seconds += np.dot(cost.per_recipe, workload) + recipe.starts * np.dot(cost.per_start, workload)
    return float(seconds)


def estimate_seconds(
    jobs: Sequence[Sequence[Recipe]], workload: Workload, workers: int, tasks_per_job: int = 1
) -> float:
    """Estimate how long this computer takes over some jobs, if it has nothing else to do."""
    # Imported here because only this function needs it. It heeds a container's limits, which `os.cpu_count` does not.
    from joblib import cpu_count

    work_of_jobs = [estimate_work(job, workload) for job in jobs]
    evenly_shared = sum(work_of_jobs) / min(workers, cpu_count())
    longest_task = max(work_of_jobs) / tasks_per_job
    return float(START_SECONDS + max(evenly_shared, longest_task)) * measure_slowness()


@cache
def measure_slowness() -> float:
    """Time a little work of the kind that learners do, and return that as a multiple of the reference's time."""
    matrices = np.eye(10) + np.full((8, 10, 10), 0.1)
    numbers = np.linspace(0, 1, 5000)
    seconds = []
    for _repeat in range(PROBE_REPEATS):
        # Only this thread's time on a processor counts, so that a passing load does not skew every later estimate.
        began = time.thread_time()
        for _step in range(100):
            np.linalg.cholesky(matrices @ matrices).sum()
            np.exp(numbers).argmax()
            sorted(range(300), key=str)
        seconds.append(time.thread_time() - began)
    # Some systems count processor time in ticks that are longer than the probe.
    return median(seconds) / PROBE_SECONDS or 1
