"""The Gaussian process over a person's leans before they have answered anything: m_k(x) and K(x, x').

The package's docstring gives both formulas.

Each stored component becomes one component for each spread g, whose covariance is g K. Only the sign of lean plus noise
is ever seen, so both can be divided by sqrt(g). That gives the mean m_k / sqrt(g), the noise noise_k / g and the
covariance K, which all components can then share.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from recommender.base.arrays import Floats, Ints
from recommender.personal.design import (
    CellKeys,
    build_design_matrix,
    build_place_values,
    hash_cells,
    tabulate_positions,
)
from recommender.personal.own_effects import OwnEffects
from recommender.personal.parameters import Population, Term


@dataclass(frozen=True)
class EncodedScenarios:
    """Scenarios with all that can be worked out about them in advance, for any person."""

    design: Floats  # z(x): (n_scenarios, n_weights)
    design_times_covariance: Floats  # z(x) Sigma: (n_scenarios, n_weights)
    part_keys: CellKeys  # What `OwnEffects` compares: (n_parts, n_scenarios)
    prior_means: Floats  # m_k(x): (n_components, n_scenarios)
    prior_variances: Floats  # K(x, x): (n_scenarios,)


class EffectTable:
    """The shared effects of all terms, to be looked up by the keys of their cells."""

    def __init__(self, terms: list[Term]) -> None:
        # Cells of different terms can have the same key, so the term is added to it as a last digit.
        self._term_digits = np.arange(len(terms), dtype=np.uint64)
        self._base = np.uint64(2 * len(terms) + 1)  # With an odd base, keys that wrap around stay distinct.
        keys_by_term = []
        effects = []
        for term, digit in zip(terms, self._term_digits, strict=True):
            levels = np.array(term.cells, dtype=np.int32).reshape(-1, len(term.factors))
            place_values = build_place_values([range(len(term.factors))], len(term.factors))
            keys_by_term.append(hash_cells(levels, place_values).ravel() * self._base + digit)
            effects += term.effects
        keys = np.concatenate(keys_by_term)
        order = np.argsort(keys)
        # A search for a key above all of these ends one past the last, so a spare entry is put there.
        self._keys = np.append(keys[order], np.uint64(0))
        self._effects = np.append(np.array(effects)[order], 0)

    def look_up(self, cell_keys: CellKeys) -> Floats:
        """Return the effect in each cell, which is 0 for a cell that was not stored: (n_scenarios, n_terms)."""
        keys = cell_keys * self._base + self._term_digits
        positions = np.searchsorted(self._keys[:-1], keys)
        is_stored = self._keys[positions] == keys
        return np.where(is_stored, self._effects[positions], 0)


class Prior:
    """A stored population as arrays, with its mean and covariance functions."""

    def __init__(self, population: Population) -> None:
        pairs = list(product(population.kinds, population.spreads))
        self.mixing_proportions = np.array([kind.share for kind, _spread in pairs]) / len(population.spreads)
        # These two are columns, so that they broadcast over scenarios: (n_components, 1).
        self.noise_variances = np.array([[kind.noise / spread] for kind, spread in pairs])
        self._root_spreads = np.sqrt([[spread] for _kind, spread in pairs])
        self._component_means = np.array([kind.mean for kind, _spread in pairs])
        loadings = np.array(population.directions)
        self._weight_covariance = loadings.T @ loadings + np.diag(population.variances)
        self._position_table = tabulate_positions(population.features)
        self._place_values = build_place_values([term.factors for term in population.terms], len(population.factors))
        self._shared_effects = EffectTable(population.terms)
        self._own_effects = OwnEffects(population.terms, len(population.factors))

    def encode(self, codes: Ints) -> EncodedScenarios:
        """Evaluate the prior at the scenarios with these level codes: (n_scenarios, n_factors)."""
        design = build_design_matrix(codes, self._position_table, n_weights=len(self._weight_covariance))
        cell_keys = hash_cells(codes, self._place_values)
        shared_lean = self._shared_effects.look_up(cell_keys).sum(axis=1)
        design_times_covariance = design @ self._weight_covariance
        return EncodedScenarios(
            design=design,
            design_times_covariance=design_times_covariance,
            part_keys=self._own_effects.encode(codes),
            prior_means=(shared_lean + self._component_means @ design.T) / self._root_spreads,
            prior_variances=np.vecdot(design_times_covariance, design) + self._own_effects.total_variance,
        )

    def compute_covariance(self, rows: EncodedScenarios, columns: EncodedScenarios) -> Floats:
        """Return K(x, x') between two lists of scenarios: (n_rows, n_columns). All components have the same.

        It is quickest with the longer list as the columns.
        """
        covariance = rows.design_times_covariance @ columns.design.T
        self._own_effects.add_covariance(covariance, rows.part_keys, columns.part_keys)
        return np.asarray(covariance)
