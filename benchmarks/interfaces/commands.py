"""The command line, from the start of its process to its end."""

import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.interfaces.inputs import PEOPLE_PER_SCALE, write_automations, write_decisions
from benchmarks.interfaces.measuring import Action, Case

PRIVET = [sys.executable, "-P", "-m", "webapp"]
EXIT_FINDINGS = 1
SECONDS_TO_SETTLE = 10


def _make_environment(folder: Path) -> dict[str, str]:
    environment: dict[str, str] = json.loads(os.environ["USERS_ENVIRONMENT"])
    return environment | {"PRIVET_DATA_DIR": str(folder / "data")}


def prepare_file_command(arguments: list[str], scale: int, folder: Path) -> Action:
    command = [*PRIVET, *arguments, str(write_decisions(folder, PEOPLE_PER_SCALE * scale))]
    return partial(subprocess.check_output, command, env=_make_environment(folder))


def prepare_home_check(scale: int, folder: Path) -> Action:
    command = [*PRIVET, "home", "check", "--json", str(write_automations(folder, scale))]

    def check_home() -> None:
        result = subprocess.run(command, env=_make_environment(folder), capture_output=True)
        assert result.returncode in (0, EXIT_FINDINGS), result.stderr
        json.loads(result.stdout)

    return check_home


def prepare_idle_server(scale: int, folder: Path) -> Action:
    """Its time includes a fixed wait for any children to load. The scale has no part in it."""

    def serve_for_a_while() -> None:
        command = [*PRIVET, "serve", "--port=0"]
        with subprocess.Popen(command, env=_make_environment(folder), stdout=subprocess.PIPE) as server:
            assert server.stdout
            assert b"Privet is at" in server.stdout.readline()
            time.sleep(SECONDS_TO_SETTLE)
            server.terminate()

    return serve_for_a_while


def prepare_importing_pandas(scale: int, folder: Path) -> Action:
    """This is the floor under any command that reads a table."""
    return partial(subprocess.check_call, [sys.executable, "-c", "import pandas"], env=_make_environment(folder))


CASES: dict[str, Case] = {
    "Peer: import pandas": prepare_importing_pandas,
    "privet inspect": partial(prepare_file_command, ["inspect"]),
    "privet learn, fit": partial(prepare_file_command, ["learn", "--method=fit"]),
    "privet learn, personal": partial(prepare_file_command, ["learn", "--method=personal"]),
    "privet compare": partial(prepare_file_command, ["compare", "--workers=2"]),
    "privet report": partial(prepare_file_command, ["report"]),
    "privet home check": prepare_home_check,
    "privet serve, idle": prepare_idle_server,
}
# One size says all about these.
CASES_WITHOUT_INPUT = {"Peer: import pandas", "privet serve, idle"}
