"""What stays fixed while a population is learned: the model's terms and weights, and the answers."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from recommender.base.arrays import Flags, Floats, Ints
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import information_gain
from recommender.domain.profiles import MIN_PEOPLE
from recommender.personal.batches import Batch, build_batches
from recommender.personal.design import (
    INTERCEPT,
    build_design_matrix,
    build_place_values,
    hash_cells,
    tabulate_positions,
)

MAX_WEIGHTED_LEVELS = 150
MAX_PAIRED_FACTORS = 7


@dataclass(frozen=True)
class TermCells:
    """A term, with those of its cells that occur in the data."""

    factors: list[int]
    levels: Ints  # The level codes of each cell: (n_cells, len(factors))
    cell_of_scenario: Ints  # (n_scenarios,)
    # The effect of a cell that few people met would give their answers away, so it stays 0 and is not stored.
    is_publishable: Flags  # (n_cells,)


@dataclass(frozen=True)
class TrainingData:
    """Decisions, arranged for the E and M steps. A scenario is a position among the distinct ones in the data."""

    decisions: Decisions
    terms: list[TermCells]
    weight_positions: list[list[int]]  # For each factor and level, the position of its weight, or INTERCEPT for none.
    # Weights of one group have one unique variance. The intercept is group 0, and each factor's levels are a group.
    weight_groups: Ints  # (n_weights,)
    design: Floats  # z(x): (n_scenarios, n_weights)
    batches: list[Batch]

    @property
    def is_level_weight(self) -> Flags:
        """This is false for the intercept and true for every other weight: (n_weights,)."""
        return np.asarray(self.weight_groups > 0)


def prepare_training_data(data: Decisions, random: np.random.Generator) -> TrainingData:
    scenarios, _scenario_of_row = data.distinct
    terms = [_find_cells(data, factors) for factors in choose_terms(data)]
    weight_positions = choose_weighted_levels(data)
    weight_groups = _group_weights(weight_positions)
    n_weights = len(weight_groups)
    return TrainingData(
        decisions=data,
        terms=terms,
        weight_positions=weight_positions,
        weight_groups=weight_groups,
        design=build_design_matrix(scenarios, tabulate_positions(weight_positions), n_weights),
        batches=build_batches(data, [term.cell_of_scenario for term in terms], n_weights, random),
    )


def choose_terms(data: Decisions) -> list[list[int]]:
    """Return the factors of each term: each factor alone, each pair of the most influential, and all together."""
    gains = [information_gain(data, name) for name in data.factors]
    all_factors = list(range(len(data.factors)))
    by_influence = sorted(all_factors, key=lambda factor: -gains[factor])
    paired_factors = sorted(by_influence[:MAX_PAIRED_FACTORS])

    terms = [[factor] for factor in all_factors]
    terms += [list(pair) for pair in combinations(paired_factors, 2)]
    if all_factors not in terms:
        terms.append(all_factors)
    return terms


def choose_weighted_levels(data: Decisions) -> list[list[int]]:
    """Give a weight to each of the levels that were asked about most, and return every level's position."""
    counts_by_factor = []
    for factor, levels in enumerate(data.factors.values()):
        counts_by_factor.append(np.bincount(data.codes[:, factor], minlength=len(levels)))
    counts = np.concatenate(counts_by_factor)
    commonest = np.argsort(-counts, kind="stable")[:MAX_WEIGHTED_LEVELS]

    positions = np.full(len(counts), INTERCEPT)
    positions[np.sort(commonest)] = np.arange(1, len(commonest) + 1)
    factor_ends = np.cumsum([len(levels) for levels in data.factors.values()])
    return [of_factor.tolist() for of_factor in np.split(positions, factor_ends[:-1])]


def _group_weights(weight_positions: list[list[int]]) -> Ints:
    groups = [0]
    for group, positions in enumerate(weight_positions, start=1):
        for position in positions:
            if position != INTERCEPT:
                groups.append(group)
    return np.array(groups, dtype=np.int32)


def _find_cells(data: Decisions, factors: list[int]) -> TermCells:
    scenarios, scenario_of_row = data.distinct
    levels = scenarios[:, factors]
    keys = hash_cells(scenarios, build_place_values([factors], len(data.factors))).ravel()
    _keys, first_scenarios, cell_of_scenario = np.unique(keys, return_index=True, return_inverse=True)
    people_per_cell = _count_people_per_cell(data, cell_of_scenario[scenario_of_row])
    return TermCells(
        factors=factors,
        levels=levels[first_scenarios],
        cell_of_scenario=cell_of_scenario.astype(np.int32),
        is_publishable=people_per_cell >= MIN_PEOPLE,
    )


def _count_people_per_cell(data: Decisions, cell_of_row: np.ndarray) -> np.ndarray:
    """Count each person once in a cell, however often they were asked about it."""
    n_people = len(data.participants)
    cell_person_pairs = np.sort(cell_of_row.astype(np.int64) * n_people + data.person)
    is_first = np.diff(cell_person_pairs, prepend=-1) > 0
    return np.bincount(cell_person_pairs[is_first] // n_people)
