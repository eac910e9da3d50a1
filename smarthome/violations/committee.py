"""Many simple views that fit a person's judgements, drawn by Gibbs sampling.

A view objects wherever one of a few rules does. A rule is the lattice, or names some levels of one or two factors.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from recommender.data.decisions import Flags
from smarthome.violations import lattice
from smarthome.violations.forests import splits
from smarthome.violations.situations import Concern, Situation, factors

SLIPS = 0.06  # The share of judgements that are taken to be slips.
RULES = 4
CHAINS, SWEEPS, WARM_UP = 60, 5, 2

# What is believed of a rule before any judgement.
CANDIDATES = 30_000
NO_RULE, THE_LATTICE = 1.0, 0.15  # Odds against all the candidates together.
ONE_FACTOR = 0.35
ANY_SET, IN_ANY_SET = 0.4, 0.35  # Otherwise its levels are one level or a known group,
TURNED_ROUND = 0.3  # or all but those.
SWEEPING, SWEEPING_KEPT = 0.4, 0.05  # Few rules object to more than this share of situations.


class Committee:
    def __init__(self, situations: Sequence[Situation], concern: Concern) -> None:
        levels = [list(factor.levels) for factor in factors().values()]
        self._levels = np.array([list(map(list.index, levels, one)) for one in situations]).T
        self._fixed: Flags = np.array([(False, lattice.objects(concern, one)) for one in situations]).T
        shares = np.prod(
            [
                sets @ np.bincount(theirs, minlength=sets.shape[1]) / len(situations)
                for sets, theirs in zip(_candidates(), self._levels, strict=True)
            ],
            axis=0,
        )
        is_spared = np.random.default_rng(0).random(CANDIDATES) < SWEEPING_KEPT
        self._kept = np.flatnonzero((shares > 0) & ((shares <= SWEEPING) | is_spared))

    def opinions(self, judged: Mapping[int, bool], seed: int = 0) -> Flags:
        """A row for each member, and a column for each situation. `judged` is by the situations' positions."""
        chance, asked = np.random.default_rng(seed), list(judged)
        # Candidates that agree on all that was judged are sampled as one, and only then told apart.
        covers = _covered(self._kept, self._levels[:, asked])
        order, starts, sizes = _alike(covers)
        odds = np.array([NO_RULE, THE_LATTICE, *(sizes / sizes.sum())])
        views = _sampled(np.vstack([self._fixed[:, asked], covers[order[starts]]]), odds, judged, chance)

        said, is_fixed = np.empty((*views.shape, self._levels.shape[1]), dtype=bool), views < len(self._fixed)
        groups = views[~is_fixed] - len(self._fixed)
        said[is_fixed] = self._fixed[views[is_fixed]]
        said[~is_fixed] = _covered(self._kept[order[starts[groups] + chance.integers(sizes[groups])]], self._levels)
        return np.asarray(said.any(axis=1))


@cache
def _candidates() -> list[Flags]:
    """For each factor, a row for each rule and a column for each level. Sets of levels are too many to list."""
    chance, found = np.random.default_rng(0), []

    def some(share: float, columns: int = 1) -> Flags:
        return chance.random((CANDIDATES, columns)) < share

    is_named = chance.random((CANDIDATES, len(factors()))).argsort(axis=1) < np.where(some(ONE_FACTOR), 1, 2)
    for position, factor in enumerate(factors().values()):
        known = np.array([[level in group for level in factor.levels] for at, group in splits() if at == position])
        usual = chance.choice(known, CANDIDATES) ^ some(TURNED_ROUND)
        found.append(np.where(some(ANY_SET), some(IN_ANY_SET, len(factor.levels)), usual) | ~is_named[:, [position]])
    return found


def _covered(rules: np.ndarray, levels: np.ndarray) -> Flags:
    covers = np.ones((len(rules), levels.shape[1]), dtype=bool)
    for sets, theirs in zip(_candidates(), levels, strict=True):
        covers &= sets[rules][:, theirs]
    return covers


def _alike(rows: Flags) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """An order that puts equal rows together, where in it each group starts, and the groups' sizes."""
    keys = np.array([row.tobytes() for row in np.packbits(rows, axis=1)])
    order = keys.argsort(kind="stable")
    _keys, starts, sizes = np.unique(keys[order], return_index=True, return_counts=True)
    return order, starts, sizes


def _sampled(covers: Flags, odds: np.ndarray, judged: Mapping[int, bool], chance: np.random.Generator) -> np.ndarray:
    """Views, as positions of their rules. The first rule covers nothing."""
    gains = np.where(list(judged.values()), 1, -1) * np.log((1 - SLIPS) / SLIPS)
    worth, priors = (covers * gains).T.astype(np.float32), np.log(odds, dtype=np.float32)
    views, drawn = np.zeros((CHAINS, RULES), dtype=int), []
    for _sweep in range(SWEEPS):
        for place in range(RULES):
            views[:, place] = 0
            scores = ~covers[views].any(axis=1) @ worth + priors
            summed = np.exp(scores - scores.max(axis=1, keepdims=True)).cumsum(axis=1)
            views[:, place] = (summed < summed[:, -1:] * chance.random((CHAINS, 1), np.float32)).sum(axis=1)
        drawn.append(views.copy())
    return np.concatenate(drawn[WARM_UP:])
