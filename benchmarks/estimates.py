"""A comparison's estimated work beside the real processor time, by method. Run: python -m benchmarks.estimates

Give files of decisions as arguments to use those in place of simulated people. The costs are in `learners/methods.py`.
"""

import sys
import time
from collections import defaultdict

from benchmarks.people import PEOPLE, simulated
from recommender.data.decisions import Decisions
from recommender.data.importing.reading import read_decisions
from recommender.evaluation.assessment import assess_all
from recommender.evaluation.comparison_grid import plan_comparison_jobs
from recommender.evaluation.durations import estimate_work, measure_slowness, measure_workload


def compare_times(data: Decisions) -> list[str]:
    workload = measure_workload(data)
    estimated = defaultdict[str, float](float)
    real = defaultdict[str, float](float)
    for job in plan_comparison_jobs(data):
        began = time.process_time()
        assess_all(Decisions.from_bytes(data.to_bytes()), job)
        real[job[0].method] += time.process_time() - began
        estimated[job[0].method] += estimate_work(job, workload) * measure_slowness()
    return [f"  {method:<14} estimated {estimated[method]:5.1f} s, real {real[method]:5.1f} s" for method in real]


def main() -> None:
    compare_times(simulated(10))  # Loads the libraries.
    data_sets = [read_decisions(path) for path in sys.argv[1:]] or [simulated(40), simulated(PEOPLE)]
    for data in data_sets:
        print(f"{len(data.participants):,} people, {len(data):,} decisions", *compare_times(data), sep="\n")


if __name__ == "__main__":
    main()
