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
from recommender.personal.design import CellKeys, build_design_matrix, hash_cells
from recommender.personal.parameters import Population, Term


@dataclass(frozen=True)
class EncodedScenarios:
    """Scenarios with all that can be worked out about them in advance, for any person."""

    design: Floats  # z(x): (n_scenarios, n_weights)
    design_times_covariance: Floats  # z(x) Sigma: (n_scenarios, n_weights)
    cell_keys: CellKeys  # c_t(x): (n_scenarios, n_terms)
    prior_means: Floats  # m_k(x): (n_components, n_scenarios)
    prior_variances: Floats  # K(x, x): (n_scenarios,)


class EffectTable:
    """One term's shared effects, to be looked up by the keys of their cells."""

    def __init__(self, term: Term) -> None:
        levels = np.array(term.cells, dtype=np.int32).reshape(-1, len(term.factors))
        keys = hash_cells(levels)
        order = np.argsort(keys)
        # A search for a key above all of these ends one past the last, so a spare entry is put there.
        self._keys = np.append(keys[order], np.uint64(0))
        self._effects = np.append(np.array(term.effects)[order], 0)

    def look_up(self, keys: CellKeys) -> Floats:
        """Return the effect in each cell, which is 0 for a cell that was not stored."""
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
        self._weight_positions = population.features
        self._terms = population.terms
        self._effect_tables = [EffectTable(term) for term in population.terms]

    def encode(self, codes: Ints) -> EncodedScenarios:
        """Evaluate the prior at the scenarios with these level codes: (n_scenarios, n_factors)."""
        design = build_design_matrix(codes, self._weight_positions, n_weights=len(self._weight_covariance))
        cell_keys = np.column_stack([hash_cells(codes[:, term.factors]) for term in self._terms])

        shared_lean = np.zeros(len(codes))
        for table, keys in zip(self._effect_tables, cell_keys.T, strict=True):
            shared_lean += table.look_up(keys)

        design_times_covariance = design @ self._weight_covariance
        variance_from_weights = (design_times_covariance * design).sum(axis=-1)
        variance_from_own_effects = sum(term.variance for term in self._terms)
        return EncodedScenarios(
            design=design,
            design_times_covariance=design_times_covariance,
            cell_keys=cell_keys,
            prior_means=(shared_lean + self._component_means @ design.T) / self._root_spreads,
            prior_variances=variance_from_weights + variance_from_own_effects,
        )

    def compute_covariance(self, rows: EncodedScenarios, columns: EncodedScenarios) -> Floats:
        """Return K(x, x') between two lists of scenarios: (n_rows, n_columns). All components have the same."""
        from_weights = rows.design_times_covariance @ columns.design.T
        from_own_effects = np.zeros(from_weights.shape)
        for position, term in enumerate(self._terms):
            if term.variance:
                shares_cell = rows.cell_keys[:, position, None] == columns.cell_keys[:, position]
                from_own_effects += term.variance * shares_cell
        return np.asarray(from_weights + from_own_effects)
