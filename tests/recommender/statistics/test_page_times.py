from types import SimpleNamespace

import lxml.html
import numpy as np
import pandas as pd
import pytest
from django.template.loader import render_to_string
from scipy import stats

from recommender.statistics.page_times import ALL_PAGES, analyse_page_times


def simulate_times(people=300, seed=0):
    """Level b takes twice as long on the settings. Only b and c see the picker."""
    random = np.random.default_rng(seed)
    arm = random.choice(["a", "b", "c"], people)
    seconds = pd.DataFrame(
        {
            "settings": random.lognormal(np.log(40), 0.6, people) * np.where(arm == "b", 2, 1),
            "picker": np.where(arm == "a", np.nan, random.lognormal(np.log(10), 0.6, people)),
            "never_shown": np.nan,
        }
    )
    return seconds, pd.DataFrame({"arm": arm})


SECONDS, CONDITIONS = simulate_times()


def by_terms(rows):
    return {row.terms: row for row in rows}


def test_a_planted_ratio_is_found_although_one_person_left_the_page_open_overnight():
    seconds = SECONDS.copy()
    seconds.loc[CONDITIONS.arm.eq("a").idxmax(), "settings"] = 40_000
    found = analyse_page_times(seconds, CONDITIONS)
    assert {test.terms[0]: test.is_significant for test in found.tests} == {
        "settings": True,
        "picker": False,
        ALL_PAGES: True,
    }
    ratios = by_terms(found.ratios)
    low, high = ratios["settings", "arm", "b", "a"].interval
    assert 1.3 < low < 2 < high
    assert not ratios["settings", "arm", "c", "a"].is_significant


def test_the_figures_are_those_of_the_logarithms():
    found = analyse_page_times(SECONDS, CONDITIONS)
    of_a = SECONDS.settings[CONDITIONS.arm == "a"]
    of_b = SECONDS.settings[CONDITIONS.arm == "b"]
    time = by_terms(found.times)["settings", "arm", "b"]
    assert (time.people, time.median, time.value) == pytest.approx((len(of_b), of_b.median(), stats.gmean(of_b)))
    assert time.interval == pytest.approx(np.exp(stats.ttest_1samp(np.log(of_b), 0).confidence_interval()))
    ratio = by_terms(found.ratios)["settings", "arm", "b", "a"]
    assert ratio.value == pytest.approx(stats.gmean(of_b) / stats.gmean(of_a))
    assert ratio.p == pytest.approx(stats.ttest_ind(np.log(of_b), np.log(of_a), equal_var=False).pvalue, abs=0)
    strongest = min((ratio for ratio in found.ratios if ratio.terms[0] == "settings"), key=lambda ratio: ratio.p)
    assert strongest.adjusted == pytest.approx(3 * strongest.p, abs=0)


def test_a_page_is_compared_between_the_levels_that_saw_it():
    found = analyse_page_times(SECONDS, CONDITIONS)
    assert [ratio.terms for ratio in found.ratios if ratio.terms[0] == "picker"] == [("picker", "arm", "c", "b")]
    total = by_terms(found.times)[ALL_PAGES, "arm", "a"]
    assert total.value == pytest.approx(by_terms(found.times)["settings", "arm", "a"].value)


def test_a_time_of_zero_leaves_the_figures_finite():
    seconds = SECONDS.copy()
    seconds.loc[0, "settings"] = 0
    assert all(np.isfinite(time.interval).all() for time in analyse_page_times(seconds, CONDITIONS).times)


def test_too_few_people_are_explained_and_no_method_is_claimed():
    found = analyse_page_times(SECONDS[:6], CONDITIONS[:6])
    assert "Not tested" in found.tests[0].note
    assert found.times == []
    assert found.methods == ""


def test_without_conditions_or_pages_there_is_nothing_to_compare():
    assert analyse_page_times(SECONDS, CONDITIONS[[]]).tests == []
    assert analyse_page_times(SECONDS[[]], CONDITIONS).tests == []


def test_the_section_has_a_chart_and_tables_with_names_escaped():
    found = analyse_page_times(SECONDS.rename(columns={"picker": "<b>x</b>"}), CONDITIONS)
    findings = SimpleNamespace(page_times=found, simulated=True)
    page = lxml.html.fromstring(render_to_string("reports/page_times.html", {"findings": findings}))
    [chart] = page.xpath("//svg")
    assert "arm (simulated data)" in chart.text_content()
    assert "arm: b ÷ a" in " ".join(page.text_content().split())
    assert not page.xpath("//b")
