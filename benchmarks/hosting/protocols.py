"""AuthZEN, single and in batches, against /api/v1/decisions/, in turns on the same gunicorn. It needs wrk."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.hosting.decisions import write_script
from benchmarks.hosting.homes import create_homes
from benchmarks.hosting.stack import Stack
from recommender.domain.domains import Scenario

ROUNDS = 7
SECONDS = 3
BATCH_SIZE = 100
ASKER = {"subject": {"type": "device", "id": "hub"}, "action": {"name": "use"}}


@dataclass
class Protocol:
    path: str
    script: Path
    decisions_per_request: int = 1
    # One entry for each round.
    rates: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)


def measure(stack: Stack) -> None:
    homes = create_homes()
    batch = ASKER | {"evaluations": [_name_resource(scenario) for _kind, _token, scenario in homes[:BATCH_SIZE]]}
    plain_requests = [(token, json.dumps({"scenario": scenario})) for _kind, token, scenario in homes]
    single_requests = [(token, json.dumps(ASKER | _name_resource(scenario))) for _kind, token, scenario in homes]
    batch_requests = [(token, json.dumps(batch)) for _kind, token, _scenario in homes]
    protocols = [
        Protocol("/api/v1/decisions/", write_script(stack, "plain", plain_requests)),
        Protocol("/access/v1/evaluation", write_script(stack, "single", single_requests)),
        Protocol("/access/v1/evaluations", write_script(stack, "batch", batch_requests), BATCH_SIZE),
    ]
    for _round in range(ROUNDS):
        for protocol in protocols:
            _run_round(stack, protocol)
    for protocol in protocols:
        rate = median(protocol.rates)
        microseconds = median(protocol.cpu_seconds) * 1e6
        print(f"{protocol.path}: {rate:,.0f} decisions a second, and {microseconds:,.0f} µs of gunicorn's CPU each.")


def _name_resource(scenario: Scenario) -> dict[str, object]:
    return {"resource": {"type": "scenario", "id": "1", "properties": scenario}}


def _run_round(stack: Stack, protocol: Protocol) -> None:
    """Note the rate, and the CPU time of a decision, which other work on the machine disturbs less."""
    command = ["wrk", "-t1", "-c8", f"-d{SECONDS}", f"-s{protocol.script}", f"http://{stack.web}{protocol.path}"]
    cpu_before = _read_cpu_seconds(stack)
    report = subprocess.check_output(command, text=True)
    cpu_used = _read_cpu_seconds(stack) - cpu_before
    assert "Non-2xx" not in report, report
    decisions = int(re.findall(r"(\d+) requests in", report)[0]) * protocol.decisions_per_request
    protocol.rates.append(decisions / SECONDS)
    protocol.cpu_seconds.append(cpu_used / decisions)


def _read_cpu_seconds(stack: Stack) -> float:
    seconds = 0.0
    for process in stack.processes["web"].children():
        times = process.cpu_times()
        seconds += times.user + times.system
    return seconds
