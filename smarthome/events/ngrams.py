"""An n-gram model of sequences of events, with interpolated Kneser-Ney smoothing.

Helion (Manandhar et al., section 3.3) treats a home's events as the words of a language, and predicts the next with
an interpolated n-gram model. Here the probability of an event w after a context h of k - 1 events is

                 max(c(h w) - D_k, 0) + D_k * N(h) * P_{k-1}(w | h')
    P_k(w | h) = ---------------------------------------------------
                                        c(h)

    h'      h without its oldest event
    c(h w)  the count of the k-gram. Below the highest order it is the continuation count: the number of
            different events that were seen before the k-gram
    c(h)    the sum of c(h w) over all w
    N(h)    the number of different events that followed h
    D_k     the discount of order k

P_0 is uniform over the vocabulary, and P_k = P_{k-1} where h was never seen.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Self

import numpy as np

from recommender.base.arrays import Floats

Ngram = tuple[Hashable, ...]
Line = Sequence[Hashable]  # One sequence of events, such as a day's.

BEGIN = "<begin>"
END = "<end>"
DEFAULT_DISCOUNT = 0.75
DISCOUNT_BOUNDS = (0.02, 0.98)
HOLD_OUT_EVERY = 5  # One line in so many is held out to tune the discounts.


class KneserNey:
    """Predicts an event from the `order` - 1 events before it.

    `discounts` are D_1 to D_order. Without them, `fit` tunes them on held-out lines. After `fit`, `discounts_` holds
    those in use, and `events_` the vocabulary, which includes END.
    """

    def __init__(self, order: int = 3, discounts: Sequence[float] | None = None) -> None:
        self.order = order
        self.discounts = discounts

    def fit(self, lines: Sequence[Line]) -> Self:
        discounts = self._tune_discounts(lines) if self.discounts is None else self.discounts
        self.discounts_ = np.array(discounts)

        # c(h w) for each order, unigrams first.
        self._counts = [self._count_ngrams(lines)]
        while len(self._counts) < self.order:
            self._counts.insert(0, _count_continuations(self._counts[0]))

        self._context_totals: dict[Ngram, int] = {}  # c(h)
        self._follower_counts: dict[Ngram, int] = {}  # N(h)
        for counts in self._counts:
            for ngram, count in counts.items():
                context = ngram[:-1]
                self._context_totals[context] = self._context_totals.get(context, 0) + count
                self._follower_counts[context] = self._follower_counts.get(context, 0) + 1

        self.events_ = [unigram[0] for unigram in self._counts[0]]
        return self

    def predict_next(self, history: Line) -> Floats:
        """Return the probability that each of `events_` comes next. Shape: (len(events_),)."""
        padded = self._pad_start(history)
        context = padded[len(history) :]  # The last `order` - 1 events.
        candidates = [(*context, event) for event in self.events_]
        return self._interpolate(self._look_up(candidates), self.discounts_)

    def cross_entropy(self, lines: Sequence[Line]) -> float:
        """Return the mean of -log2 P over the events and the lines' ends. Events that were never seen are skipped."""
        statistics, occurrences = self._look_up_lines(lines)
        return self._average_bits(statistics, occurrences, self.discounts_)

    def _pad_start(self, line: Line) -> list[Hashable]:
        padding = [BEGIN] * (self.order - 1)
        return [*padding, *line]

    def _iterate_ngrams(self, line: Line) -> Iterator[Ngram]:
        padded = [*self._pad_start(line), END]
        shifted_copies = [padded[start:] for start in range(self.order)]
        return zip(*shifted_copies, strict=False)

    def _count_ngrams(self, lines: Sequence[Line]) -> Counter[Ngram]:
        counts = Counter[Ngram]()
        for line in lines:
            counts.update(self._iterate_ngrams(line))
        return counts

    def _look_up(self, ngrams: Sequence[Ngram]) -> Floats:
        """Return c(h w), c(h) and N(h) for the n-grams' endings of each length. Shape: (order, 3, len(ngrams))."""
        statistics = []
        for length, counts in enumerate(self._counts, start=1):
            contexts = [ngram[-length:-1] for ngram in ngrams]
            ngram_counts = [counts.get(ngram[-length:], 0) for ngram in ngrams]
            context_totals = [self._context_totals.get(context, 0) for context in contexts]
            follower_counts = [self._follower_counts.get(context, 0) for context in contexts]
            statistics.append([ngram_counts, context_totals, follower_counts])
        return np.array(statistics, dtype=float)

    def _look_up_lines(self, lines: Sequence[Line]) -> tuple[Floats, Floats]:
        """Return the statistics of the lines' distinct n-grams that end in a known event, and how often each occurs."""
        unigrams = self._counts[0]
        known = {ngram: count for ngram, count in self._count_ngrams(lines).items() if ngram[-1:] in unigrams}
        return self._look_up(list(known)), np.array(list(known.values()))

    def _interpolate(self, statistics: Floats, discounts: Floats) -> Floats:
        """Apply the module's equation from the lowest order to the highest, to all n-grams at once."""
        ngram_count = statistics.shape[2]
        probabilities = np.full(ngram_count, 1 / len(self.events_))
        for (counts, context_totals, follower_counts), discount in zip(statistics, discounts, strict=True):
            discounted = np.maximum(counts - discount, 0)
            from_lower_order = discount * follower_counts * probabilities
            interpolated = (discounted + from_lower_order) / np.maximum(context_totals, 1)
            probabilities = np.where(context_totals > 0, interpolated, probabilities)
        return probabilities

    def _average_bits(self, statistics: Floats, occurrences: Floats, discounts: Floats) -> float:
        probabilities = self._interpolate(statistics, discounts)
        return float(-np.average(np.log2(probabilities), weights=occurrences))

    def _tune_discounts(self, lines: Sequence[Line]) -> Sequence[float]:
        """Find the discounts that minimise the cross-entropy of held-out lines."""
        defaults = [DEFAULT_DISCOUNT] * self.order
        if len(lines) < HOLD_OUT_EVERY:
            return defaults
        held_out = lines[::HOLD_OUT_EVERY]
        training = [line for position, line in enumerate(lines) if position % HOLD_OUT_EVERY != 0]
        trial = KneserNey(self.order, defaults).fit(training)
        # The counts do not depend on the discounts, so they are looked up once.
        statistics, occurrences = trial._look_up_lines(held_out)
        # It is imported here so that no process waits for it at its start.
        from scipy.optimize import minimize

        result = minimize(
            lambda discounts: trial._average_bits(statistics, occurrences, discounts),
            defaults,
            bounds=[DISCOUNT_BOUNDS] * self.order,
        )
        return list(result.x)


def _count_continuations(longer_counts: Counter[Ngram]) -> Counter[Ngram]:
    """Count each n-gram of the next lower order once for each different event that was seen before it."""
    counts = Counter[Ngram]()
    for longer, count in longer_counts.items():
        shorter = longer[1:]
        if shorter[0] == BEGIN:
            counts[shorter] += count  # Only padding can come before it, so it keeps its plain count.
        else:
            counts[shorter] += 1
    return counts
