import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import recommender
from recommender.learners.compiling import compile_learners, is_compiled

LIBRARY = Path(recommender.__file__).parent
ASK = "from recommender.learners.compiling import *; print(is_compiled())"
MARK = "from recommender.learners.compiling import *; folder = find_cache_folder(); folder.mkdir(parents=True); "
MARK += "(folder / FINISHED_MARK).touch()"
LEARN_EVERYTHING = """
from numba.core import event
import pandas as pd
import recommender
from recommender.data.decisions import Decisions
from recommender.evaluation.assessment import assess
from recommender.learners.compiling import compile_learners
from recommender.learners.methods import METHODS
from recommender.learners.recipes import Recipe
from tests.samples import FACTORS, as_data, planted_rows, with_ratings

compile_learners()
rows = with_ratings(planted_rows(people=10, each=12))
data = as_data(rows, list(FACTORS), ratings=["worry"])
with event.install_recorder("numba:compiler_lock") as recorder:
    for method in METHODS:
        recipe = Recipe(method=method, profiles=2, starts=1)
        if not recipe.find_problem(data):
            recommender.learn(data, method, profiles=2, starts=1)
    assess(Decisions.from_bytes(data.to_bytes()), Recipe(method="agglomerative", profiles=2, starts=1))
    table = pd.DataFrame(rows)
    recommender.C45Classifier().fit(table[list(FACTORS)], table["decision"])
    recommender.C45Classifier().fit(table[["worry"]], table["decision"])
print(len(recorder.buffer))
"""


def run(code, folder=LIBRARY.parent, **variables):
    environment = os.environ | variables
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, env=environment, text=True).strip()


def test_after_compiling_no_method_needs_the_compiler():
    compile_learners()
    assert is_compiled()
    assert run(LEARN_EVERYTHING) == "0"


def test_asking_loads_no_numerical_library():
    assert run(f"{ASK}; import sys; print({{'numba', 'numpy'}} & set(sys.modules))").endswith("set()")


def test_another_cache_folder_starts_empty(tmp_path):
    compile_learners()
    assert run(ASK, NUMBA_CACHE_DIR=str(tmp_path)) == "False"


@pytest.mark.parametrize(
    ("changed", "stays_compiled"),
    [("c45/compiled/constants.py", False), ("learners/grouping.py", False), ("domain/regions.py", True)],
)
def test_a_change_to_any_file_that_is_built_in_outdates_the_cache(changed, stays_compiled, tmp_path):
    copy = shutil.copytree(LIBRARY, tmp_path / "recommender", ignore=shutil.ignore_patterns("__pycache__"))
    assert run(f"{MARK}; {ASK}", tmp_path) == "True"
    with (copy / changed).open("a") as source:
        source.write("# Changed.\n")
    assert run(ASK, tmp_path) == str(stays_compiled)
