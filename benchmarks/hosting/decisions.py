"""The decision API against an empty view behind the same middleware, in the same gunicorn. It needs wrk."""

import json
import re
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.hosting.homes import KINDS, Home, create_homes
from benchmarks.hosting.stack import BIN, ROOT, Stack, answers, until

DECISIONS_PATH = "/api/v1/decisions/"
ROUNDS = 5
SECONDS = 3
SCRIPT = """
local asked, at = {%s}, 0
request = function()
  at = at %% #asked + 1
  local headers = {["Authorization"] = "Bearer " .. asked[at][1], ["X-Forwarded-Proto"] = "https"}
  headers["Content-Type"] = "application/json"
  return wrk.format("POST", nil, headers, asked[at][2])
end
"""


def measure(stack: Stack) -> None:
    homes = create_homes()
    mixed = _write_decisions_script(stack, "mixed", homes)
    # For each line of the result, the path that is asked and wrk's script.
    loads = {"an empty view": ("/empty/", mixed), "all homes": (DECISIONS_PATH, mixed)}
    for kind in KINDS:
        of_kind = [home for home in homes if home.kind == kind]
        loads[f"{kind} settings"] = (DECISIONS_PATH, _write_decisions_script(stack, kind, of_kind))

    stack.kill("web")
    options = ["-c", "python:webapp.hosting.gunicorn", f"--bind={stack.web}", f"--pythonpath={ROOT}"]
    stack.start("web", [BIN / "gunicorn", *options, "benchmarks.hosting.empty"])
    until(lambda: answers(f"http://{stack.web}/healthz"))

    rates: dict[str, list[float]] = {name: [] for name in loads}
    for _round in range(ROUNDS):
        for name, (path, script) in loads.items():
            rates[name].append(_measure_rate(stack, path, script))
    empty_rate = median(rates["an empty view"])
    for name, rounds in rates.items():
        listed = ", ".join(f"{rate:.0f}" for rate in rounds)
        print(f"{name}: {median(rounds):,.0f} a second, {median(rounds) / empty_rate:.2f} of an empty view ({listed}).")


def _measure_rate(stack: Stack, path: str, script: Path) -> float:
    command = ["wrk", "-t1", "-c32", f"-d{SECONDS}", f"-s{script}", f"http://{stack.web}{path}"]
    report = subprocess.check_output(command, text=True)
    assert "Non-2xx" not in report, report
    return float(re.findall(r"Requests/sec: +(\S+)", report)[0])


def _write_decisions_script(stack: Stack, name: str, homes: list[Home]) -> Path:
    return write_script(stack, name, [(home.token, json.dumps({"scenario": home.scenario})) for home in homes])


def write_script(stack: Stack, name: str, requests: list[tuple[str, str]]) -> Path:
    """Write a script that makes wrk send these requests in turn. Each is a token and a body."""
    rows = [f"{{'{token}', '{body}'}}" for token, body in requests]
    script = stack.folder / f"{name}.lua"
    script.write_text(SCRIPT % ",".join(rows))
    return script
