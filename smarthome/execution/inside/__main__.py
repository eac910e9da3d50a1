"""Play each request that comes as a line of JSON on a new Home Assistant, and answer with a line of JSON.

The files of this folder run under Home Assistant's own Python, so they import nothing else of Privet's.
"""

import asyncio
import json
import sys
import tempfile

import loopback  # noqa: F401
import virtual_clock

# Home Assistant's modules keep the functions that tell the time, so those are replaced first.
virtual_clock.install()

from homeassistant.const import __version__  # noqa: E402
from house import House  # noqa: E402


def answer_requests() -> None:
    answers = sys.stdout
    sys.stdout = sys.stderr
    print(json.dumps({"version": __version__}), file=answers, flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        runner = asyncio.Runner(loop_factory=virtual_clock.VirtualLoop)
        with tempfile.TemporaryDirectory(dir=".") as folder, runner:
            answer = runner.run(House(request, folder).play())
        print(json.dumps(answer), file=answers, flush=True)


answer_requests()
