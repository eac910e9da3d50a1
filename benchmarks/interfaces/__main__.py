"""Print a table of every case. Run in a clone: python -m benchmarks.interfaces [WORD...]"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from signal import SIGKILL
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.interfaces.commands import CASES_WITHOUT_INPUT
from benchmarks.interfaces.measuring import COMPILING_CASE, collect_cases, start_django

ROOT = Path(__file__).resolve().parents[2]
RELEASED_COMMIT = "898fa09"
# Without the released benchmarks, so that both commits are measured by these.
PRODUCT_FOLDERS = ["recommender", "smarthome", "surveys", "webapp", "templates", "static"]
SCALES = {"small": 1, "usual": 10, "ten times": 100}
# As it is before this process loads Privet, which adds to it.
USERS_ENVIRONMENT = dict(os.environ)


class Measurement(NamedTuple):
    seconds: float = 0
    megabytes: float = 0
    problem: str = ""

    def describe(self) -> str:
        return self.problem or f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the cases whose names hold one of these")
    parser.add_argument("--against", default=RELEASED_COMMIT, metavar="COMMIT")
    parser.add_argument("--limit", type=float, default=180, metavar="SECONDS", help="for one case, with preparation")
    options = parser.parse_args()

    with TemporaryDirectory() as scratch:
        start_django(Path(scratch))
        names = [name for name in collect_cases() if not options.words or any(word in name for word in options.words)]
        released = _unpack_commit(options.against, Path(scratch) / "released")
        for code in (ROOT, released):
            _measure(code, COMPILING_CASE, scale=1, limit=600)

        print(f"| Case | Input | Today | {options.against} | Times as fast |\n|---|---|---|---|---|")
        for name in names:
            scales = {"none": 1} if name in CASES_WITHOUT_INPUT else SCALES
            for size, scale in scales.items():
                today = _measure(ROOT, name, scale, options.limit)
                before = _measure(released, name, scale, options.limit)
                ratio = "" if today.problem or before.problem else f"{before.seconds / today.seconds:.1f}"
                print(f"| {name} | {size} | {today.describe()} | {before.describe()} | {ratio} |", flush=True)


def _unpack_commit(commit: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit, *PRODUCT_FOLDERS], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def _measure(code: Path, name: str, scale: int, limit: float) -> Measurement:
    """Run one case in a fresh process, which takes the product from the folder `code`."""
    environment = USERS_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join([str(code), str(ROOT)])}
    for variable in ("DATABASE_URL", "REDIS_URL", "PRIVET_URL", "PRIVET_HA_URL", "PYTHONDONTWRITEBYTECODE"):
        environment.pop(variable, None)
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-m", "benchmarks.interfaces.measuring", name, str(scale), folder]
        process = subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
        )
        try:
            printed, errors = process.communicate(timeout=limit)
        except subprocess.TimeoutExpired:
            return Measurement(problem=f"over {limit:g} s")
        finally:
            # The whole group, since a case may have started a command or a server.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, SIGKILL)
            process.wait()
    if process.returncode == 0:
        return Measurement(**json.loads(printed.splitlines()[-1]))
    if code == ROOT:
        print(errors, file=sys.stderr)
    return Measurement(problem="cannot")


main()
