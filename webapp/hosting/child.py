"""Start a process that ends with its parent, and that process's entry point."""

import os
import subprocess
import sys
import threading
import warnings
from enum import StrEnum


class Role(StrEnum):
    WORKER = "worker"
    COMPILER = "compiler"


def start_child(role: Role) -> "subprocess.Popen[bytes]":
    # With -P, nothing is imported from the folder in which the server happens to be started.
    command = [sys.executable, "-P", "-m", "webapp.hosting.child", role]
    # The child ends when this pipe closes. Its own session keeps the terminal's Ctrl-C for the parent.
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)


def main(role: Role) -> None:
    # The watch begins before the slow imports, so that a child that is still starting ends with its parent too.
    threading.Thread(target=_exit_when_parent_ends, daemon=True).start()
    if role == Role.COMPILER:
        from webapp.jobs.compiling import compile_in_background

        compile_in_background()
        return

    from celery.exceptions import SecurityWarning

    from webapp.celery import app
    from webapp.hosting.idle_worker import IdleWatch

    # Under root, Celery would repeat its advice against that for each worker that a job starts.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    IdleWatch().start()
    app.start(
        ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    )


def _exit_when_parent_ends() -> None:
    """Wait on the pipe from the parent. Nothing is ever written to it, and it closes even if the parent is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(Role(sys.argv[1]))
