import numpy as np
import pytest

from recommender.personal.own_effects import OwnEffects
from recommender.personal.parameters import Term


@pytest.mark.parametrize("n_factors", [1, 3, 8, 9, 20])
def test_the_covariance_is_the_sum_over_the_terms_whose_cell_is_shared(n_factors):
    random = np.random.default_rng(n_factors)
    terms = []
    for size in [*random.integers(1, min(n_factors, 3) + 1, size=25), n_factors]:
        factors = random.permutation(n_factors)[:size].tolist()
        terms.append(Term(factors=factors, variance=random.choice([0, 0.1, 0.7]), cells=[], effects=[]))
    terms.append(terms[-1].with_changes(variance=2))
    codes = random.integers(-1, 2, size=(30, n_factors), dtype=np.int32)
    expected = np.zeros((5, 30))
    for term in terms:
        expected += term.variance * (codes[:5, None, term.factors] == codes[None, :, term.factors]).all(axis=2)

    effects = OwnEffects(terms, n_factors)
    covariance = np.zeros((5, 30))
    effects.add_covariance(covariance, effects.encode(codes[:5]), effects.encode(codes))
    assert covariance == pytest.approx(expected)
    assert effects.total_variance == pytest.approx(expected[0, 0])
