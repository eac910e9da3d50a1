"""Draw people who could have given some answers.

The method is resample-move (Gilks and Berzuini, "Following a moving target", 2001), in a single round:

1. Draw many people from the prior, and weigh each by the likelihood of the answers.
2. Resample by those weights. After many answers, only a few distinct people are left.
3. Move each by Gibbs sampling: redraw their outlook, and then one opinion after another, given all the rest.

A topic that no answer is about keeps its prior, so its opinions are drawn last. The seed is fixed, so the same answers
always give the same people.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from recommender.base.arrays import Floats, Ints
from recommender.models.opinions.outlooks import Outlooks, Reaches
from recommender.models.opinions.topics import NO_OPINION, Topic

PEOPLE = 2000
PRIOR_DRAWS = 20_000
SWEEPS = 3
# With more answered situations than this, fewer people are drawn and moved, so that the work stays about the same.
FEW_SITUATIONS = 8
MIN_SHARE_OF_PEOPLE = 0.05

# For each topic and person, a position in `Topic.compute_chances`.
Opinions = NDArray[np.int8]


@dataclass(frozen=True)
class Evidence:
    """The situations that a person has answered about, and the bounds that they put on their reach in each."""

    situations: Ints  # (n_situations, n_factors)
    at_least: Ints  # (n_situations,)
    at_most: Ints  # (n_situations,)


@dataclass(frozen=True)
class People:
    """Equally likely people."""

    outlooks: Outlooks
    topics: Sequence[Topic]
    outlook_of_person: NDArray[np.intp]  # (n_people,)
    opinions: Opinions  # (n_topics, n_people)

    def compute_reaches(self, situations: Ints) -> Reaches:
        """Return each person's reach in each situation: (n_situations, n_people)."""
        floors, ceilings = _tabulate_bounds(self.outlooks.step_count)
        # A topic changes only the few people who have an opinion on it, so each person gets a row.
        reaches = self.outlooks.compute_reaches(situations).T.take(self.outlook_of_person, axis=0)
        step_count = self.outlooks.step_count
        matches = [topic.match(situations) for topic in self.topics]
        # Every lift comes before any cap, because a cap wins.
        for is_in_topic, opinions in zip(matches, self.opinions, strict=True):
            people = np.flatnonzero(opinions > step_count)
            lifts = floors[opinions[people], None] * is_in_topic
            reaches[people] = np.maximum(reaches[people], lifts)
        for is_in_topic, opinions in zip(matches, self.opinions, strict=True):
            people = np.flatnonzero((opinions != NO_OPINION) & (opinions <= step_count))
            caps = np.maximum(ceilings[opinions[people], None], ~is_in_topic * np.int8(step_count))
            reaches[people] = np.minimum(reaches[people], caps)
        return np.ascontiguousarray(reaches.T)


def draw_people(outlooks: Outlooks, topics: Sequence[Topic], evidence: Evidence) -> People:
    """Draw from the posterior."""
    random = np.random.default_rng(0)
    answered_topics = []
    other_topics = []
    for topic in topics:
        if topic.match(evidence.situations).any():
            answered_topics.append(topic)
        else:
            other_topics.append(topic)

    share = max(FEW_SITUATIONS / max(len(evidence.situations), FEW_SITUATIONS), MIN_SHARE_OF_PEOPLE)
    sampler = _Sampler(outlooks, answered_topics, evidence, random)
    sampler.resample(int(share * PRIOR_DRAWS), int(share * PEOPLE))
    for _ in range(SWEEPS):
        sampler.sweep()

    # If few were moved, each stands for several people, who differ on the other topics.
    copies = np.arange(PEOPLE) % len(sampler.outlook_of_person)
    other_opinions = _draw_opinions(other_topics, outlooks.step_count, PEOPLE, random)
    opinions = np.concatenate([sampler.opinions[:, copies], other_opinions])
    return People(outlooks, answered_topics + other_topics, sampler.outlook_of_person[copies], opinions)


class _Sampler:
    """Some people's outlooks, and their opinions on the topics that the answers are about."""

    outlook_of_person: NDArray[np.intp]
    opinions: Opinions

    def __init__(
        self, outlooks: Outlooks, topics: Sequence[Topic], evidence: Evidence, random: np.random.Generator
    ) -> None:
        self._outlooks = outlooks
        self._topics = topics
        self._situations = evidence.situations
        self._random = random
        self._floors, self._ceilings = _tabulate_bounds(outlooks.step_count)
        self._outlook_reaches = outlooks.compute_reaches(evidence.situations)
        self._every_row = np.arange(len(evidence.situations))
        self._rows_by_topic = [np.flatnonzero(topic.match(evidence.situations)) for topic in topics]

        reaches = np.arange(outlooks.step_count + 1)
        fits = (evidence.at_least[:, None] <= reaches) & (reaches <= evidence.at_most[:, None])
        # log P(what was answered | outlook, true reach): (n_situations, n_outlooks, K + 1)
        self._log_likelihoods = np.log(np.einsum("sa,ota->sot", fits, outlooks.answer_chances))

    def resample(self, draws: int, kept: int) -> None:
        """Draw people from the prior, and keep some in proportion to how well they explain the answers."""
        chances = self._outlooks.chances
        outlook_of_person = self._random.choice(len(chances), draws, p=chances)
        opinions = _draw_opinions(self._topics, self._outlooks.step_count, draws, self._random)
        reaches = People(self._outlooks, self._topics, outlook_of_person, opinions).compute_reaches(self._situations)
        log_weights = self._sum_log_likelihoods(self._every_row, outlook_of_person, reaches)

        # Evenly spaced points add less noise than independent ones.
        cumulative_weights = np.exp(log_weights - log_weights.max()).cumsum()
        points = (np.arange(kept) + 0.5) / kept * cumulative_weights[-1]
        chosen = np.searchsorted(cumulative_weights, points)
        self.outlook_of_person = outlook_of_person[chosen]
        self.opinions = opinions[:, chosen]

    def sweep(self) -> None:
        """Redraw everyone's outlook, and then each of their opinions."""
        steps = self._outlooks.step_count
        # For each situation and person, how many of their opinions set each bound: (n_situations, K + 1, n_people).
        shape = (len(self._situations), steps + 1, len(self.outlook_of_person))
        self._floor_counts = np.zeros(shape, dtype=np.int16)
        self._ceiling_counts = np.zeros(shape, dtype=np.int16)
        for number in range(len(self._topics)):
            self._count_opinions(number, 1)

        self._redraw_outlooks()
        for number in range(len(self._topics)):
            self._count_opinions(number, -1)
            self._redraw_opinions(number)
            self._count_opinions(number, 1)

    def _count_opinions(self, number: int, change: int) -> None:
        """Add everyone's opinions on one topic to the counts or, with -1, take them out."""
        people = np.flatnonzero(self.opinions[number] != NO_OPINION)
        opinions = self.opinions[number, people]
        rows = self._rows_by_topic[number][:, None]
        self._floor_counts[rows, self._floors[opinions], people] += change
        self._ceiling_counts[rows, self._ceilings[opinions], people] += change

    def _find_bounds(self, rows: NDArray[np.intp]) -> tuple[Reaches, Reaches]:
        """Return the highest lift and the lowest cap among the counted opinions. Both are (n_rows, n_people)."""
        steps = self._outlooks.step_count
        reaches = np.arange(steps + 1, dtype=np.int8)[:, None]
        floors = ((self._floor_counts[rows] > 0) * reaches).max(axis=1)
        ceilings = steps - ((self._ceiling_counts[rows] > 0) * (steps - reaches)).max(axis=1)
        return floors, ceilings

    def _redraw_outlooks(self) -> None:
        floors, ceilings = self._find_bounds(self._every_row)
        log_joint = []
        for outlook, chance in enumerate(self._outlooks.chances):
            reaches = np.minimum(np.maximum(self._outlook_reaches[:, [outlook]], floors), ceilings)
            log_joint.append(np.log(chance) + self._sum_log_likelihoods(self._every_row, outlook, reaches))
        self.outlook_of_person = _draw_rows(np.array(log_joint), self._random)

    def _redraw_opinions(self, number: int) -> None:
        rows = self._rows_by_topic[number]
        floors, ceilings = self._find_bounds(rows)
        floors = np.maximum(floors, self._outlook_reaches[rows].take(self.outlook_of_person, axis=1))
        log_joint = []
        for opinion, chance in enumerate(self._topics[number].compute_chances(self._outlooks.step_count)):
            lifted = np.maximum(floors, self._floors[opinion])
            reaches = np.minimum(lifted, np.minimum(ceilings, self._ceilings[opinion]))
            log_joint.append(np.log(chance) + self._sum_log_likelihoods(rows, self.outlook_of_person, reaches))
        self.opinions[number] = _draw_rows(np.array(log_joint), self._random)

    def _sum_log_likelihoods(self, rows: NDArray[np.intp], outlook: NDArray[np.intp] | int, reaches: Reaches) -> Floats:
        """Return each person's log-likelihood of the answers in some rows. `reaches` is (n_rows, n_people)."""
        return np.asarray(self._log_likelihoods[rows[:, None], outlook, reaches].sum(axis=0))


def _tabulate_bounds(step_count: int) -> tuple[Reaches, Reaches]:
    """Return the least and the most reach that each opinion leaves, in the order of `Topic.compute_chances`."""
    caps = list(range(step_count))
    lifts = list(range(1, step_count + 1))
    floors = [0] + [0] * len(caps) + lifts
    ceilings = [step_count] + caps + [step_count] * len(lifts)
    return np.array(floors, dtype=np.int8), np.array(ceilings, dtype=np.int8)


def _draw_opinions(topics: Sequence[Topic], step_count: int, people: int, random: np.random.Generator) -> Opinions:
    """Draw from the prior: (n_topics, n_people). Each opinion gets its share of the people, to the nearest one."""
    opinions = np.full((len(topics), people), NO_OPINION, dtype=np.int8)
    for row, topic in enumerate(topics):
        chances = topic.compute_chances(step_count)
        counts = np.diff(np.round(people * chances.cumsum()).astype(int))
        holders = random.choice(people, counts.sum(), replace=False)
        opinions[row, holders] = np.repeat(np.arange(1, len(chances)), counts)
    return opinions


def _draw_rows(log_weights: Floats, random: np.random.Generator) -> NDArray[np.intp]:
    """Draw one row for each column, in proportion to the weights."""
    cumulative_weights = np.exp(log_weights - log_weights.max(axis=0)).cumsum(axis=0)
    points = random.random(log_weights.shape[1]) * cumulative_weights[-1]
    return np.asarray((cumulative_weights < points).sum(axis=0))
