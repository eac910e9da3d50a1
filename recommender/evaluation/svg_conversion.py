"""Turn a Vega-Lite specification into SVG, here or in a process of its own.

The converter is a JavaScript engine. It keeps 60 MB or more, and holds Python's lock while it draws, so that no other
thread runs. A web server therefore calls `convert_in_own_process`, and this module is also that process's program.
"""

import json
import subprocess
import sys
import threading

from recommender.base.caching import cache_by_size

IDLE_SECONDS = 60


class ConverterProcess:
    """Starts for the first chart, draws one at a time, and is ended a while after the last.

    Each request and each reply is one line of JSON.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._idle_timer: threading.Timer | None = None

    def convert(self, spec: str) -> str:
        with self._lock:
            self._restart_idle_timer()
            if self._process is None or self._process.poll() is not None:
                self._process = _start_process()
            print(json.dumps(spec), file=self._process.stdin, flush=True)
            assert self._process.stdout
            reply = self._process.stdout.readline()
            if not reply:
                self._process.wait()
                raise RuntimeError("The process that draws charts has stopped.")
        return str(json.loads(reply))

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.communicate()  # This closes its input, which ends it.
                self._process = None

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = threading.Timer(IDLE_SECONDS, self.stop)
        self._idle_timer.daemon = True
        self._idle_timer.start()


_own_process: ConverterProcess | None = None


def convert_in_own_process() -> None:
    """Leave every later chart to another process."""
    global _own_process
    _own_process = ConverterProcess()


# A report's page has many charts, and is opened again for each heat map that a reader picks.
@cache_by_size(megabytes=8, extra_length=len)
def convert_to_svg(spec: str) -> str:
    if _own_process:
        return _own_process.convert(spec)
    return _convert_here(spec)


def _convert_here(spec: str) -> str:
    # Imported here so that only a process that draws holds it.
    import vl_convert

    # With no base URL allowed, the renderer fetches nothing.
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def _start_process() -> "subprocess.Popen[str]":
    # With -P, nothing is imported from the current folder. Its own session keeps Ctrl-C for the parent.
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True)


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(_convert_here(json.loads(request))), flush=True)
