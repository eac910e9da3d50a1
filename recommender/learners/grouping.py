"""What the methods that sort people into groups have in common: their result, and their data as arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.c45.compiled.flat_arrays import Indices, Longs, TrainingSet, pack_weights, prepare_training_set
from recommender.c45.nodes import Node
from recommender.data.decisions import Decisions

# The group of a person who is in none yet.
NO_GROUP = -1


@dataclass(frozen=True)
class RatingClusters:
    """Where each group lies among people's mean ratings."""

    spreads: Floats  # (ratings,): the standard deviation of people's means.
    centres: Floats  # (groups, ratings), in units of the spreads.


@dataclass(frozen=True)
class Grouping:
    """What a method's grouper returns."""

    group_of_person: Ints  # (people,). The numbers of the groups need not be consecutive.
    # Builds a group's tree in place of C4.5, from a mask of the group's rows in the data.
    build_tree: Callable[[Flags], Node] | None = None
    # Whether the groups' trees are the parts of one tree that has the group as an attribute.
    has_joint_tree: bool = False
    # If given, a new person is placed by their ratings rather than by their decisions.
    rating_clusters: RatingClusters | None = None


class PersonRows(NamedTuple):
    """Each person's decisions, as arrays that compiled code can take."""

    bounds: Indices  # (people + 1,): person p has the rows from bounds[p] up to bounds[p + 1].
    cells: Indices  # (rows,): the row's scenario, as a cell of the C4.5 builder.
    weights: Longs  # (rows,): the row's decision, as a weight for that builder.

    @classmethod
    def of(cls, data: Decisions) -> "PersonRows":
        _scenarios, scenario_of_row = data.distinct
        return cls(data.bounds.astype(np.uint32), scenario_of_row.astype(np.uint32), pack_weights(data.allowed))


def put_in_one_group(data: Decisions) -> Ints:
    """Return group 0 for every person."""
    return np.zeros(len(data.participants), dtype=np.int32)


def prepare_for_c45(data: Decisions, confidence: float) -> TrainingSet:
    """Lay out the data for the compiled C4.5 builder. Each distinct scenario is one of its cells."""
    scenarios, _scenario_of_row = data.distinct
    level_counts = [len(levels) for levels in data.factors.values()]
    return prepare_training_set(scenarios, level_counts, len(data), confidence)
