"""Compile the learners once after an installation, before anybody needs them, and never twice at the same time."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from recommender.c45.compiled.cache_folder import find_cache_folder
from recommender.learners.compiling import compile_learners, is_compiled
from webapp.hosting.child import Role, start_child

# Pages and jobs go first.
NICENESS = 5


def start_compiler() -> None:
    """Compile in a process of its own, which leaves the worker free and small."""
    if not is_compiled():
        compiler = start_child(Role.COMPILER)
        # Waiting for it keeps its pipe open, and takes it off the system's list of processes at the end.
        threading.Thread(target=compiler.wait, daemon=True).start()


def compile_in_background() -> None:
    os.nice(NICENESS)
    wait_until_compiled()
    # Imported here because it loads numba, as no web process should.
    from smarthome.objections.compiling import compile_committee

    compile_committee()


def wait_until_compiled() -> None:
    """Wait for the process that is compiling the learners, or compile them here if there is none."""
    with _hold_compiling_lock():
        if not is_compiled():
            compile_learners()


@contextmanager
def _hold_compiling_lock() -> Iterator[None]:
    folder = find_cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    # The system releases the lock when the file is closed, even if its holder was killed.
    with (folder / "lock").open("w") as lock_file:
        fcntl.flock(lock_file, fcntl.LOCK_EX)
        yield
