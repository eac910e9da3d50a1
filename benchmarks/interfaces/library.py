"""The Python API, in a process that has already loaded it."""

from functools import partial
from pathlib import Path

import recommender
from benchmarks.interfaces.inputs import PEOPLE_PER_SCALE, write_decisions
from benchmarks.interfaces.measuring import Action, Case

METHODS = ["tree", "fit", "agglomerative", "compact", "personal"]
PEOPLE_TO_WARM_UP = 20
# Reading is so much quicker than learning that it needs more people to show.
READ_PEOPLE_PER_SCALE = 600


def prepare_reading(scale: int, folder: Path) -> Action:
    return partial(recommender.read_decisions, write_decisions(folder, READ_PEOPLE_PER_SCALE * scale))


def prepare_learning(method: str, scale: int, folder: Path) -> Action:
    recommender.learn(recommender.read_decisions(write_decisions(folder, PEOPLE_TO_WARM_UP)), method)
    data = recommender.read_decisions(write_decisions(folder, PEOPLE_PER_SCALE * scale))
    return partial(recommender.learn, data, method)


CASES: dict[str, Case] = {"Python: read_decisions": prepare_reading}
for _method in METHODS:
    CASES[f"Python: learn {_method}"] = partial(prepare_learning, _method)
