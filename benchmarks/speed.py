"""Time and memory of each method, on simulated people. Run: python -m benchmarks.speed"""

import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.people import PEOPLE, simulated
from recommender import builtin, learn
from recommender.data.domain_inference import infer_domain
from recommender.domain.profiles import ProfileSet
from recommender.personal.prediction import PersonalModel
from recommender.preferences.interview.interviews import Interview
from recommender.preferences.interview.questions import Said

METHODS = ("tree", "attitude", "agglomerative", "fit", "compact", "personal")


def measured(method: str, people: int) -> tuple[float, float]:
    """Seconds and peak megabytes, with the default parameters."""
    learn(simulated(30), method)  # Loads the compiled code.
    data = simulated(people)
    began = time.perf_counter()
    learn(data, method)
    return time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def comparison() -> float:
    with tempfile.TemporaryDirectory() as folder:
        simulated().to_frame().to_csv(path := Path(folder) / "people.csv", index=False)
        command = [Path(sys.executable).with_name("privet"), "compare", path, "--ratings=comfort,risk", "--workers=2"]
        began = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return time.perf_counter() - began


def slowest_question(interview: Interview) -> float:
    said: list[Said] = []
    times = []
    for number in range(20):
        began = time.perf_counter()
        question = interview.next_question(said, at_least=20)
        times.append(time.perf_counter() - began)
        assert question
        for rank, step in enumerate(question.steps or [question.scenario]):
            said.append(Said(scenario=step, decision="allow" if rank < number % 3 else "deny"))
    return max(times)


def main() -> None:
    for method in METHODS:
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
            (small, _), (large, memory) = fresh.map(measured, [method] * 2, [PEOPLE, 10 * PEOPLE])
        print(
            f"{method}: {small:.2f} s; ten times the people {large:.2f} s ({large / small:.1f} x), {memory:.0f} MB",
            flush=True,
        )
    print(f"default comparison on two workers: {comparison():.0f} s")
    data = simulated()
    bundle = builtin.load_bundle("household")
    model = learn(data, "personal")
    assert isinstance(model, PersonalModel)
    interviews = {
        "built-in": Interview(bundle.domain, bundle.profile_sets[0]),
        "personal": Interview(infer_domain(data), ProfileSet(population=model.population)),
    }
    for name, interview in interviews.items():
        print(f"slowest of 20 questions, {name}: {1000 * slowest_question(interview):.0f} ms")


if __name__ == "__main__":
    main()
