import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from recommender.data.importing.reading import read_tidy_table
from recommender.statistics import model_choice
from tests.recommender.samples import SIZES, simulated_decisions
from tests.recommender.statistics.analysing import analyse


def test_planted_effects_are_recovered():
    found = analyse(simulated_decisions(1, planted=1, people=500))
    assert [test.terms for test in found.factors if test.is_significant] == [("who",), ("why",), ("what",)]
    assert [set(test.terms) for test in found.interactions if test.is_significant] == [{"who", "what"}]
    assert found.layout == [["who", "what"], ["why"]]
    assert found.conditions[0].is_significant
    proportion_mediated = {test.terms[0]: test.size for test in found.mediation.direct}
    assert proportion_mediated["why"] > 0.75
    assert abs(proportion_mediated["who"]) < 0.1
    assert found.mediation.attitudes[0].interval[0] > 1


@threadpool_limits.wrap(limits=1)
def test_on_null_data_about_one_test_in_twenty_is_significant_and_intervals_cover():
    tests_by_table = {"decision": [], "ratings": []}
    intervals = []
    for seed in range(20):
        found = analyse(simulated_decisions(seed, planted=0))
        mediation = found.mediation
        tests_by_table["decision"] += found.factors + found.interactions + found.conditions
        tests_by_table["decision"] += found.conditions_by_factors + mediation.attitudes
        tests_by_table["ratings"] += mediation.to_attitudes + mediation.interactions + mediation.conditions_by_factors
        for rates in found.rates.values():
            intervals += [rate.interval for rate in rates]

    for table, tests in tests_by_table.items():
        significant_share = np.mean([test.p < 0.05 for test in tests])
        assert 0.025 < significant_share < 0.075, table
    coverage = np.mean([low < 0.5 < high for low, high in intervals])
    assert 0.92 < coverage < 0.98


def test_too_little_data_is_explained():
    found = analyse(simulated_decisions(0, planted=1, people=4))
    assert found.notes == ["Nothing is tested, since that takes at least 11 people."]
    assert found.term_tests == []
    assert found.level_effects == []
    assert found.rates["who"]


def test_separation_is_explained():
    table = simulated_decisions(0, planted=0).to_frame().astype(str).astype(object)
    table = table.assign(decision=table["why"], comfort=table["why"])
    found = analyse(read_tidy_table(table, list(SIZES), ["comfort"]))
    assert "separates the answers perfectly" in found.factors[-1].note
    assert found.level_effects == []
    assert found.notes == ["There are no estimates, since the model separates the answers perfectly."]
    assert "“comfort” is no mediator: it separates" in found.mediation.note


def test_of_too_many_decisions_the_tests_use_a_sample_and_the_rates_all(monkeypatch):
    monkeypatch.setattr(model_choice, "MAX_ANSWERS", 360)
    found = analyse(simulated_decisions(0, planted=1, people=90))
    assert 20 < found.people < 40
    assert found.notes == [f"The models use a random {found.people} of the people."]
    assert found.model.answers == 12 * found.people
    assert sum(rate.decisions for rate in found.rates["who"]) == 90 * 12


def test_with_too_many_levels_only_the_rates_are_given():
    table = simulated_decisions(0, planted=1, people=30).to_frame().assign(what=np.arange(360) % 320)
    found = analyse(read_tidy_table(table.astype(str).astype(object), ["what"]))
    assert found.notes == ["Nothing is tested, since there are more than 300 levels."]
    assert found.factors == []
    assert len(found.rates["what"]) == 320


@pytest.mark.parametrize("allowed", [True, False])
def test_when_every_decision_is_the_same_nothing_is_tested(allowed):
    data = simulated_decisions(0, planted=1, people=20)
    found = analyse(data.select_rows(data.allowed == allowed))
    assert found.notes == ["Nothing is tested, since every decision is the same."]
