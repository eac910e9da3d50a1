"""Choose among candidates without flattering the one chosen.

The best of many candidates owes part of its score to luck. Bootstrap bias correction measures what is left without it:
in each resample of people the choice is made on those drawn, and scored on those left out. The mean of those scores is
a ceiling, and no candidate is reported above it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Flags, Floats
from recommender.evaluation.results import Summary
from recommender.evaluation.scores import Scores, Tally, draw_resamples

# One side surely beats another if it does so in this share of the resamples.
SURE_SHARE = 0.975
# Below any real accuracy. It keeps a candidate from being the best.
EXCLUDED = -1


@dataclass(frozen=True)
class Bootstrap:
    """Each candidate's accuracy in each resample of people. Masks of candidates have the shape (candidates,)."""

    in_bag: Floats  # (resamples, candidates): on the people drawn.
    out_of_bag: Floats  # (resamples, candidates): on the people left out.

    @classmethod
    def of(cls, tallies: Sequence[Tally]) -> "Bootstrap":
        """The tallies must come from the same folds, so that each person has the same scored decisions in all."""
        hits = np.array([tally.hits for tally in tallies], dtype=float).T  # (people, candidates)
        counts = np.array(tallies[0].counts)  # (people,)
        in_bag = []
        out_of_bag = []
        for block in draw_resamples(len(counts)):
            # With few people, a resample can draw them all and leave nobody to score on.
            times_drawn = block[(block == 0).any(axis=1)]
            is_left_out = times_drawn == 0
            in_bag.append(times_drawn @ hits / (times_drawn @ counts)[:, None])
            out_of_bag.append(is_left_out @ hits / (is_left_out @ counts)[:, None])
        return cls(np.concatenate(in_bag), np.concatenate(out_of_bag))

    def score_choice(self, among: Flags, margin: float = 0) -> Floats:
        """In each resample, choose the first candidate within a margin of the best, and score it on those left out."""
        accuracy = np.where(among, self.in_bag, EXCLUDED)
        is_near_best = accuracy >= accuracy.max(axis=1, keepdims=True) - margin
        chosen = is_near_best.argmax(axis=1)
        return np.asarray(self.out_of_bag[np.arange(len(chosen)), chosen])

    def surely_beats(self, challengers: Flags, rivals: Flags) -> bool:
        """Tell whether the best of the challengers surely does better than the best of the rivals."""
        wins = self.score_choice(challengers) > self.score_choice(rivals)
        return bool(wins.mean() >= SURE_SHARE)


@dataclass(frozen=True)
class Comparison:
    """Candidates side by side. A candidate is known by its position in `summaries`."""

    summaries: Sequence[Summary]
    simplest_first: list[int]
    suggested: int | None  # The simplest publishable set of profiles within one standard error of the best.
    better_personal: int | None  # Settings made for each person, if they beat that by more than a standard error.
    beats_default: bool | None  # Whether several profiles surely beat one. None unless both kinds took part.
    ceilings: list[float]  # For each candidate, the highest accuracy that may be reported.

    def scores(self, position: int) -> Scores:
        """Return a candidate's scores, with the accuracy corrected for choosing among the candidates."""
        return self.summaries[position].scores.at_most(self.ceilings[position])

    @property
    def representatives(self) -> list[int]:
        """One candidate of each method: the suggested one, or else its most accurate. The simplest comes first.

        A baseline is the same for everyone, so it stands for nothing unless there are only baselines.
        """
        by_method: dict[str, int] = {}
        for position in self.simplest_first:
            summary = self.summaries[position]
            best = by_method.setdefault(summary.recipe.method, position)
            if summary.published > self.summaries[best].published:
                by_method[summary.recipe.method] = position
        if self.suggested is not None:
            by_method[self.summaries[self.suggested].recipe.method] = self.suggested
        chosen = [position for position in self.simplest_first if position in by_method.values()]
        adaptive = [position for position in chosen if not self.summaries[position].recipe.definition.is_baseline]
        return adaptive or chosen

    @property
    def frontier(self) -> list[int]:
        """The candidates that are more accurate than every simpler one."""
        frontier = []
        best_accuracy = -np.inf
        for position in self.simplest_first:
            accuracy = self.summaries[position].published
            if accuracy > best_accuracy:
                frontier.append(position)
                best_accuracy = accuracy
        return frontier


class _Suggestion(NamedTuple):
    rank: int  # Its place among the candidates, the simplest first.
    standard_error: float  # Of the most accurate candidate.
    ceiling: float


def compare(summaries: Sequence[Summary]) -> Comparison:
    """Rank the candidates, suggest one, and work out how high an accuracy may be reported for each."""
    simplest_first = sorted(range(len(summaries)), key=lambda position: _get_complexity(summaries[position]))
    # The arrays below are in this order, so the first of several good candidates is the simplest.
    ranked = [summaries[position] for position in simplest_first]
    bootstrap = Bootstrap.of([summary.tally for summary in ranked])
    profile_counts = np.array([summary.profiles for summary in ranked])
    is_profile_set = profile_counts > 0
    is_default = profile_counts == 1
    has_several_profiles = profile_counts > 1

    beats_default = None
    if has_several_profiles.any() and is_default.any():
        beats_default = bootstrap.surely_beats(has_several_profiles, is_default)
    default_is_enough = beats_default is False

    is_publishable = np.array([bool(summary.fits) for summary in ranked])
    is_eligible = is_publishable & (is_default if default_is_enough else is_profile_set)
    ranked_ceilings = _compute_ceilings(bootstrap, is_profile_set)
    suggested = None
    better_personal = None
    if is_eligible.any():
        suggestion = _suggest(ranked, bootstrap, is_eligible)
        suggested = simplest_first[suggestion.rank]
        ranked_ceilings[suggestion.rank] = min(ranked_ceilings[suggestion.rank], suggestion.ceiling)
        if not default_is_enough:
            to_beat = summaries[suggested].published + suggestion.standard_error
            better_personal = _find_personal_above(summaries, to_beat)

    rank_of_position = np.argsort(simplest_first)
    ceilings = ranked_ceilings[rank_of_position].tolist()
    return Comparison(summaries, simplest_first, suggested, better_personal, beats_default, ceilings)


def _get_complexity(summary: Summary) -> tuple[int, int, bool, float]:
    """Order by rules, then by profiles, then with single leaves first, and among equals the more accurate first."""
    is_more_than_a_leaf = summary.nodes != 1
    return summary.rules, summary.profiles, is_more_than_a_leaf, -summary.published


def _compute_ceilings(bootstrap: Bootstrap, is_profile_set: Flags) -> Floats:
    """Profile sets are chosen among themselves, and a personal model among everything. One alone needs no ceiling."""
    ceilings = np.ones(len(is_profile_set))
    if is_profile_set.sum() > 1:
        ceilings[is_profile_set] = bootstrap.score_choice(is_profile_set).mean()
    if len(is_profile_set) > 1:
        everything = np.ones_like(is_profile_set)
        ceilings[~is_profile_set] = bootstrap.score_choice(everything).mean()
    return ceilings


def _suggest(ranked: Sequence[Summary], bootstrap: Bootstrap, is_eligible: Flags) -> _Suggestion:
    """Apply the one-standard-error rule: take the simplest eligible candidate that is so close to the best."""
    accuracy = np.array([summary.published for summary in ranked])
    best = np.where(is_eligible, accuracy, EXCLUDED).argmax()
    standard_error = float(bootstrap.in_bag[:, best].std())
    is_good_enough = is_eligible & (accuracy >= accuracy[best] - standard_error)

    # This rule is a choice too, so it gets a ceiling of its own.
    ceiling = 1.0
    if is_eligible.sum() > 1:
        ceiling = bootstrap.score_choice(is_eligible, margin=standard_error).mean()
    return _Suggestion(int(is_good_enough.argmax()), standard_error, ceiling)


def _find_personal_above(summaries: Sequence[Summary], accuracy: float) -> int | None:
    """Find the first publishable personal model whose rules and exceptions are more accurate than this."""
    for position, summary in enumerate(summaries):
        if summary.fits and (summary.settings_accuracy or 0) > accuracy:
            return position
    return None
