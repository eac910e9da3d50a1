"""Let the candidates that are built on one population share what it says about each person.

`personal` and every `compact` candidate choose the same questions and draw the same conclusions from the answers.
Working those out is most of the cost of measuring them.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from recommender.base.arrays import Floats, Ints
from recommender.base.caching import CacheEntry
from recommender.models.interface import Answers
from recommender.personal.posterior import PersonPosterior
from recommender.personal.prediction import PersonalModel

Value = TypeVar("Value")

CAPACITY_BYTES = 48 * 2**20
FLOAT_BYTES = 8
# Roughly what an entry takes beside its largest array.
ENTRY_BYTES = 2000


def _make_cache() -> LRUCache[Any, CacheEntry]:
    return LRUCache(CAPACITY_BYTES, getsizeof=lambda entry: entry.size)


@dataclass(frozen=True, eq=False, repr=False)
class RememberingModel(PersonalModel):
    """A personal model that keeps its latest results."""

    cache: LRUCache[Any, CacheEntry] = field(default_factory=_make_cache)

    def infer(self, answers: Answers) -> PersonPosterior:
        infer = super().infer
        # Each component has a matrix over the answers.
        floats = len(self.population.kinds) * len(answers.allowed) ** 2
        return self._recall(("posterior", _digest(answers)), lambda: infer(answers), floats)

    def compute_typical_gains(self, answers: Answers) -> Floats:
        compute = super().compute_typical_gains
        return self._recall(("gains", _digest(answers)), lambda: compute(answers), len(self.typical_codes))

    def score_questions(self, codes: Ints, answers: Answers) -> Floats:
        score = super().score_questions
        key = ("questions", _digest(answers), hashlib.sha256(codes.tobytes()).digest())
        return self._recall(key, lambda: score(codes, answers), len(codes))

    def _recall(self, key: tuple[object, ...], compute: Callable[[], Value], floats: int) -> Value:
        entry = self.cache.get(key)
        if entry is None:
            # LRUCache refuses an entry that is larger than its capacity.
            entry = CacheEntry(compute(), size=min(ENTRY_BYTES + floats * FLOAT_BYTES, CAPACITY_BYTES))
            self.cache[key] = entry
        return cast(Value, entry.result)


def _digest(answers: Answers) -> bytes:
    return hashlib.sha256(answers.codes.tobytes() + answers.allowed.tobytes()).digest()
