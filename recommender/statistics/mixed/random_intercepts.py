"""The linear algebra of two crossed random intercepts, for G people and m vignettes.

Row i adds s_p u[person i] + s_v w[vignette i] to its linear predictor, where u and w are standard normal. Call that
A b, with b = (u, w). Given a weight for each row, the precision of b is

    H = I + A' W A = | D   C |      D and E are diagonal,
                     | C'  E |      and C is (G, m).

People are eliminated first, so that only the Schur complement S = E - C' D^-1 C is ever inverted. It is (m, m).
A model without vignettes has one vignette, and s_v = 0.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from recommender.base.arrays import Floats, Ints


class Intercepts(NamedTuple):
    """A number for each person, and one for each vignette."""

    of_people: Floats  # (G,)
    of_vignettes: Floats  # (m,)


@dataclass(frozen=True)
class Groups:
    """Whose each row is, and which vignette it is about. Both are numbered from 0, without gaps."""

    person: Ints  # (n_rows,)
    vignette: Ints  # (n_rows,)

    @cached_property
    def n_people(self) -> int:
        return int(self.person.max()) + 1

    @cached_property
    def n_vignettes(self) -> int:
        return int(self.vignette.max()) + 1

    @property
    def has_vignettes(self) -> bool:
        return self.n_vignettes > 1

    @property
    def has_repeats(self) -> bool:
        """Whether anyone has several rows. If not, people's variance cannot be told from the rest, and is zero."""
        return self.n_people < len(self.person)

    @cached_property
    def cell(self) -> np.ndarray:
        """Each row's position in a flattened table of people by vignettes: (n_rows,)."""
        return self.person.astype(np.intp) * self.n_vignettes + self.vignette

    def sum_by_cell(self, values: Floats) -> Floats:
        """Add up the rows' values for each person and vignette: (G, m)."""
        sums = np.bincount(self.cell, weights=values, minlength=self.n_people * self.n_vignettes)
        return np.asarray(sums, dtype=float).reshape(self.n_people, self.n_vignettes)

    def spread_over_rows(self, by_cell: Floats) -> Floats:
        """Give each row the value of its person and vignette: from (G, m) to (n_rows,)."""
        return np.asarray(by_cell.ravel()[self.cell])

    def sum_by_person(self, columns: sparse.csr_array, weights: Floats) -> Floats:
        """Add up each person's weighted rows: from (n_rows, n_columns) to (G, n_columns)."""
        n_rows = len(weights)
        adder = sparse.csc_array((weights, self.person, np.arange(n_rows + 1)), shape=(self.n_people, n_rows))
        return np.asarray((adder.tocsr() @ columns).toarray())


class Precision:
    """The matrix H, in the form in which it can be solved."""

    def __init__(self, cell_weights: Floats, person_sd: float, vignette_sd: float) -> None:
        self.person_diagonal = 1 + person_sd**2 * cell_weights.sum(axis=1)  # D: (G,)
        crossed = person_sd * vignette_sd * cell_weights  # C: (G, m)
        self.eliminated = crossed / self.person_diagonal[:, None]  # D^-1 C: (G, m)
        vignette_diagonal = 1 + vignette_sd**2 * cell_weights.sum(axis=0)  # E: (m,)
        self.schur = np.diag(vignette_diagonal) - crossed.T @ self.eliminated

    def solve(self, right: Intercepts) -> Intercepts:
        """Return H^-1 times a vector."""
        of_vignettes = np.linalg.solve(self.schur, right.of_vignettes - right.of_people @ self.eliminated)
        of_people = right.of_people / self.person_diagonal - self.eliminated @ of_vignettes
        return Intercepts(of_people, np.asarray(of_vignettes, dtype=float))

    def compute_log_determinant(self) -> float:
        return float(np.log(self.person_diagonal).sum() + np.linalg.slogdet(self.schur)[1])

    def invert(self) -> tuple[Intercepts, Floats]:
        """Return the diagonal of H^-1, and its block of people by vignettes, which is (G, m)."""
        schur_inverse = np.asarray(np.linalg.inv(self.schur), dtype=float)
        covariances = -self.eliminated @ schur_inverse
        of_people = 1 / self.person_diagonal - (covariances * self.eliminated).sum(axis=1)
        return Intercepts(of_people, schur_inverse.diagonal()), covariances


def compute_information(columns: sparse.csr_array, weights: Floats, groups: Groups, person_sd: float) -> Floats:
    """Return X' V^-1 X for the columns X, where V = W^-1 + s_p^2 Z Z' and Z has a dummy for each person.

    By Woodbury's identity, V^-1 = W - W Z diag(s_p^2 / (1 + s_p^2 w_g)) Z' W, where w_g is a person's summed weight.
    """
    weighted = columns.copy()
    weighted.data *= np.repeat(weights, np.diff(columns.indptr))
    person_sums = groups.sum_by_person(columns, weights)
    shrinkage = person_sd**2 / (1 + person_sd**2 * np.bincount(groups.person, weights=weights))
    return np.asarray((columns.T @ weighted).toarray() - person_sums.T @ (person_sums * shrinkage[:, None]))
