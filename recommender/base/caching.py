"""Caches that are bounded by the size of what they hold, since one stored document can be a thousand times another."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from cachetools import LRUCache

Texts = TypeVarTuple("Texts")
Result = TypeVar("Result")

# What an entry counts for at least, so that many tiny ones are bounded too.
SMALLEST_ENTRY = 1000


class CacheEntry(NamedTuple):
    """A remembered result, and how much of the cache's capacity it takes."""

    result: Any
    size: int


class SizedCache(Generic[Result]):
    """Holds the latest results, while their lengths add up to at most `megabytes`. Threads may share it."""

    def __init__(self, megabytes: float) -> None:
        self._capacity = int(megabytes * 2**20)
        self._entries = LRUCache[Hashable, CacheEntry](self._capacity, getsizeof=lambda entry: entry.size)
        self._lock = Lock()

    def find(self, key: Hashable, compute: Callable[[], Result], measure: Callable[[Result], int]) -> Result:
        """Return the result for a key. If there is none, compute and keep it, with the length that `measure` gives."""
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            # The lock is not held meanwhile. Two threads may do the same work, but neither waits for the other.
            computed = compute()
            size = max(measure(computed), SMALLEST_ENTRY)
            # LRUCache refuses an entry that is larger than its capacity.
            entry = CacheEntry(computed, size=min(size, self._capacity))
            with self._lock:
                self._entries[key] = entry
        result: Result = entry.result
        return result


def total_length(*texts: object) -> int:
    """Add up the lengths of a call's arguments, written as text."""
    return sum(len(str(text)) for text in texts)


def cache_by_size(
    megabytes: float,
    length_of: Callable[..., int] = total_length,
    extra_length: Callable[[Any], int] = lambda result: 0,
) -> Callable[[Callable[[*Texts], Result]], Callable[[*Texts], Result]]:
    """Remember the latest results of a function of strings, while those strings add up to at most `megabytes`.

    What is parsed from a JSON document takes about twenty times the memory of its text. The latest result is
    kept even if it is larger than the whole cache, since one page asks for it many times. For a result that can
    be far larger than its text, `extra_length` gives the length of text that it also counts for.
    """

    def decorate(function: Callable[[*Texts], Result]) -> Callable[[*Texts], Result]:
        cache = SizedCache[Result](megabytes)

        @wraps(function)
        def cached(*texts: *Texts) -> Result:
            def measure(result: Result) -> int:
                return length_of(*texts) + extra_length(result)

            return cache.find(texts, lambda: function(*texts), measure)

        return cached

    return decorate
