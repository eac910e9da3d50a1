"""Give a slow request a thread of its own, so that the web server's usual threads stay free for everybody else."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

# In each process. Each may hold a connection to the database.
MAX_SPARE_THREADS = 8


class SpareThreads:
    """Counts the slow requests under way. A thread that was added for one stays, for the next."""

    def __init__(self) -> None:
        # The web server sets this to a function that makes its pool larger by the given number of threads in all.
        self.grow_pool: Callable[[int], None] = lambda spare_count: None
        self._lock = Lock()
        self._added = 0
        self._borrowed = 0

    @contextmanager
    def borrow(self) -> Iterator[bool]:
        """Make up for the present thread until the block ends. Yield False if no spare thread is left."""
        with self._lock:
            self._borrowed += 1
            has_spare = self._borrowed <= MAX_SPARE_THREADS
            if has_spare and self._borrowed > self._added:
                self._added = self._borrowed
                self.grow_pool(self._added)
        try:
            yield has_spare
        finally:
            with self._lock:
                self._borrowed -= 1


SPARE_THREADS = SpareThreads()
