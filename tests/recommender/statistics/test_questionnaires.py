from types import SimpleNamespace

import lxml.html
import numpy as np
import pandas as pd
import pytest
from django.template.loader import render_to_string
from scipy import stats

from recommender.statistics.findings import Request
from recommender.statistics.lavaan import Dummy, write_lavaan_script
from recommender.statistics.questionnaire_findings import Questionnaire
from recommender.statistics.questionnaires import analyse_questionnaire
from recommender.statistics.reliability import compute_cronbach_alpha
from tests.recommender.samples import simulated_scales
from tests.recommender.statistics.running_lavaan import run_lavaan_script

ITEMS, CONDITIONS = simulated_scales()
PATHS = Request(reversed=["trust_3"], paths={"trust": ["arm"], "liking": ["trust", "worry"]})
FIT_MEASURES = ["chisq", "df", "cfi", "tli", "rmsea", "rmsea.ci.lower", "rmsea.ci.upper"]
FIGURES = ["est.std", "se", "ci.lower", "ci.upper", "pvalue"]
LIKING = ["liking_1", "liking_2", "liking_3"]
# The offered script runs as it is. Then its model is fitted by the same estimator as ours.
REFIT_BY_MAXIMUM_LIKELIHOOD = """
    fit <- sem(model, data, estimator = "ML")
    write.csv(standardizedSolution(fit), "solution.csv")
    write.csv(standardizedSolution(fit, type = "std.lv"), "effects.csv")
    write.csv(t(fitMeasures(fit)), "fit.csv")
"""


def test_scales_show_what_was_planted():
    found = analyse_questionnaire(ITEMS.assign(liking_5=4.0), CONDITIONS, PATHS)
    trust, worry, liking = found.scales
    assert trust.reversed == ["trust_3"]
    assert trust.trim == []
    assert worry.trim == ["worry_4"]
    assert "“liking_5” is left out" in liking.note
    assert trust.alpha > 0.8
    assert trust.is_distinct
    assert [test.is_significant for test in found.conditions] == [True, False, True]


def test_stating_that_items_are_reversed_undoes_their_reversal():
    plain = analyse_questionnaire(ITEMS, CONDITIONS, PATHS)
    reversed_items = ITEMS.assign(trust_1=8 - ITEMS.trust_1, trust_2=8 - ITEMS.trust_2)
    turned = analyse_questionnaire(
        reversed_items, CONDITIONS, PATHS.with_changes(reversed=["trust_1", "trust_2", "trust_3"])
    )
    assert [path.value for path in turned.paths] == pytest.approx([path.value for path in plain.paths], abs=0.001)


def test_the_callers_table_is_not_turned_round():
    items = ITEMS[:20].copy()
    analyse_questionnaire(items, CONDITIONS[:20], PATHS)
    assert items.equals(ITEMS[:20])


def test_cronbach_alpha_agrees_with_its_form_in_mean_covariances():
    covariances = ITEMS[LIKING].cov().to_numpy()
    mean_variance = np.diag(covariances).mean()
    mean_covariance = covariances[np.triu_indices(3, k=1)].mean()
    expected = 3 * mean_covariance / (mean_variance + 2 * mean_covariance)
    assert compute_cronbach_alpha(ITEMS[LIKING]) == pytest.approx(expected)


def test_three_items_have_the_loadings_that_their_correlations_fix():
    found = analyse_questionnaire(ITEMS[LIKING], CONDITIONS, Request())
    r12, r13, r23 = ITEMS[LIKING].corr().to_numpy()[np.triu_indices(3, k=1)]
    loadings = np.sqrt([r12 * r13 / r23, r12 * r23 / r13, r13 * r23 / r12])
    # Composite reliability is the share of the variance of the standardised items' sum that the factor explains.
    variance_of_sum = 3 + 2 * (r12 + r13 + r23)
    [scale] = found.scales
    assert list(scale.loadings.values()) == pytest.approx(loadings, abs=1e-3)
    assert scale.ave == pytest.approx(np.mean(loadings**2), abs=1e-3)
    assert scale.composite == pytest.approx(loadings.sum() ** 2 / variance_of_sum, abs=1e-3)
    assert found.fit.df == 0
    assert found.fit.cfi is None


def test_two_levels_are_compared_as_by_welchs_t_test():
    is_b = CONDITIONS["arm"] == "b"
    scores = ITEMS[LIKING].mean(axis=1)
    found = analyse_questionnaire(ITEMS[LIKING], pd.DataFrame({"arm": np.where(is_b, "b", "other")}), Request())
    assert found.conditions[0].p == pytest.approx(stats.ttest_ind(scores[is_b], scores[~is_b], equal_var=False).pvalue)
    assert found.means[0].terms == ("liking", "arm", "b")
    assert found.means[0].interval == pytest.approx(stats.ttest_1samp(scores[is_b], 0).confidence_interval())


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        (ITEMS[:20], "at least 36 people"),
        (ITEMS[LIKING[:2]], "A scale alone needs three items"),
        (ITEMS[LIKING].assign(liking_4=ITEMS.liking_1), "repeat each other exactly"),
        (ITEMS[LIKING].assign(liking_3=ITEMS.liking_1 + ITEMS.liking_2 + ITEMS.worry_4 / 4), "no proper solution"),
        (ITEMS[["trust_1", "worry_1"]], "There are no scales"),
    ],
)
def test_a_missing_factor_analysis_is_explained(items, reason):
    found = analyse_questionnaire(items, CONDITIONS[: len(items)], Request())
    assert found.fit is None
    assert reason in found.note


@pytest.mark.parametrize(
    ("paths", "reason"),
    [
        ({"liking": ["luck"]}, "“luck” is not a scale"),
        ({"arm": ["liking"]}, "“arm” is not a scale"),
        ({"liking": ["trust"]}, "which way “trust” runs"),
        ({"liking": ["site"]}, "has only one level"),
        ({"liking": ["arm"]}, "at least 30 people"),
    ],
)
def test_a_missing_path_model_is_explained(paths, reason):
    found = analyse_questionnaire(ITEMS[:25], CONDITIONS[:25].assign(site="here"), Request(paths=paths))
    assert found.paths == []
    assert reason in found.path_note


def test_a_scale_with_one_usable_item_is_explained():
    [scale] = analyse_questionnaire(ITEMS, CONDITIONS, Request(scales={"luck": ["trust_1", "luck_2"]})).scales
    assert scale.alpha is None
    assert "“luck_2” is left out: the data has no such item" in scale.note
    assert "It needs two items" in scale.note


def test_the_script_quotes_names_that_r_would_misread():
    dummies = {"arm: b": Dummy("arm", 'say "b"')}
    script = write_lavaan_script({"my trust": ["q 1", "q2"]}, {"my trust": ["arm: b"]}, dummies, {"q2"})
    assert 'v0 = number("q 1")' in script
    assert 'q2 = -number("q2")' in script
    assert r'v2 = as.numeric(text("arm") == "say \"b\"")' in script
    assert "v3 =~ v0 + q2\nv3 ~ direct.v2.v3*v2" in script


def test_the_script_keeps_clear_of_reserved_words_and_of_names_that_are_taken():
    script = write_lavaan_script({"if": ["arm_b", "v3"]}, {"if": ["arm: b"]}, {"arm: b": Dummy("arm", "b")}, ())
    assert "v3_ =~ arm_b + v3\nv3_ ~ direct.arm_b_.v3_*arm_b_" in script


def run_lavaan(folder, script, items=ITEMS):
    """Return lavaan's standardised solution, and its fit measures."""
    items.join(CONDITIONS).to_csv(folder / "participants.csv", index=False)
    run_lavaan_script(folder, script + REFIT_BY_MAXIMUM_LIKELIHOOD)
    measures = pd.read_csv(folder / "fit.csv").iloc[0]
    return pd.read_csv(folder / "solution.csv"), measures[FIT_MEASURES].tolist()


def list_measures(fit):
    return [fit.chi2, fit.df, fit.cfi, fit.tli, fit.rmsea, *fit.rmsea_interval]


def test_the_factor_analysis_agrees_with_lavaan_to_two_decimals(tmp_path):
    found = analyse_questionnaire(ITEMS, CONDITIONS, Request())
    solution, measures = run_lavaan(tmp_path, found.script)
    assert list_measures(found.fit) == pytest.approx(measures, abs=0.005)

    loadings = []
    for scale in found.scales:
        loadings.extend(scale.loadings.values())
    assert loadings == pytest.approx(solution.query("op == '=~'")["est.std"].tolist(), abs=0.005)

    scales = {scale.name: scale for scale in found.scales}
    for left, right, value in solution.query("op == '~~' and lhs != rhs")[["lhs", "rhs", "est.std"]].to_numpy():
        assert scales[left].correlations[right] == pytest.approx(value, abs=0.005)


def test_the_path_model_agrees_with_lavaan_to_two_decimals(tmp_path):
    found = analyse_questionnaire(ITEMS, CONDITIONS, PATHS)
    solution, measures = run_lavaan(tmp_path, found.script)
    assert list_measures(found.path_fit) == pytest.approx(measures, abs=0.005)
    coefficients = [path.value for path in found.paths]
    assert coefficients == pytest.approx(solution.query("op == '~'")["est.std"].tolist(), abs=0.005)
    for path, row in zip(found.paths, solution.query("op == '~'").to_dict("records"), strict=True):
        assert list_figures(path) == pytest.approx([row[name] for name in FIGURES], abs=0.001)


def list_figures(estimate):
    return [estimate.value, estimate.standard_error, *estimate.interval, estimate.p]


def test_effects_and_contrasts_agree_with_lavaan_to_three_decimals(tmp_path):
    # An item of two scales makes the model misfit, so that the RMSEA's interval has two ends. Another item has gaps.
    request = PATHS.with_changes(paths={"trust": ["arm", "worry"], "liking": ["trust", "arm"]})
    items = ITEMS.assign(liking_1=ITEMS.liking_1.mask(ITEMS.index < 40), liking_2=(ITEMS.liking_2 + ITEMS.worry_1) // 2)
    found = analyse_questionnaire(items, CONDITIONS, request)
    _solution, measures = run_lavaan(tmp_path, found.script, items)
    assert list_measures(found.path_fit) == pytest.approx(measures, abs=0.001)
    assert found.path_fit.rmsea_interval[0] > 0

    [mediated] = found.mediated
    assert mediated.direct is None
    ours = {"indirect.worry.liking": mediated.indirect, "total.worry.liking": mediated.total}
    labels = {("b", "a"): "arm_b", ("c", "a"): "arm_c", ("c", "b"): "arm_c.vs.arm_b"}
    for contrast in found.path_contrasts:
        outcome, _condition, level, baseline = contrast.total.terms
        for kind, estimate in contrast:
            if estimate:
                ours[f"{kind}.{labels[level, baseline]}.{outcome}"] = estimate
    assert len(ours) == 2 + 3 * 2 + 3 * 3
    theirs = pd.read_csv(tmp_path / "effects.csv", index_col="label")
    for label, estimate in ours.items():
        assert list_figures(estimate) == pytest.approx(theirs.loc[label, FIGURES].tolist(), abs=0.001), label


def test_contrasts_find_the_one_level_that_was_planted():
    found = analyse_questionnaire(ITEMS, CONDITIONS, PATHS)
    planted = {(scale, "arm", *pair) for scale in ("trust", "liking") for pair in ("ba", "cb")}
    for contrasts in (found.contrasts, [contrast.total for contrast in found.path_contrasts]):
        significant = {contrast.terms: contrast.value for contrast in contrasts if contrast.is_significant}
        assert planted <= set(significant)
        assert significant["trust", "arm", "b", "a"] > 0 > significant["trust", "arm", "c", "b"]
        assert ("trust", "arm", "c", "a") not in significant


def test_a_loop_has_paths_but_no_total_effects():
    request = PATHS.with_changes(paths={"trust": ["arm", "liking"], "liking": ["trust", "worry"]})
    found = analyse_questionnaire(ITEMS, CONDITIONS, request)
    assert len(found.paths) == 5
    assert found.path_contrasts == []
    assert "form a loop" in found.path_note


def test_paths_that_the_answers_cannot_tell_apart_are_refused():
    request = PATHS.with_changes(paths={"trust": ["liking"], "liking": ["trust"]})
    found = analyse_questionnaire(ITEMS, CONDITIONS, request)
    assert found.paths == []
    assert "cannot tell its paths apart" in found.path_note


def test_the_methods_name_only_what_was_run():
    whole = analyse_questionnaire(ITEMS, CONDITIONS, PATHS).methods
    for phrase in ("reverse-scored trust_3", "to the 400 people", "Discriminant", "Welch’s t test", "delta method"):
        assert phrase in whole
    few = analyse_questionnaire(ITEMS[LIKING][:8], CONDITIONS[:8], Request())
    assert few.methods == "The reliability of each scale was assessed by Cronbach’s alpha."
    assert analyse_questionnaire(ITEMS[["trust_1"]], CONDITIONS, Request()).methods == ""


def show(questionnaire):
    findings = SimpleNamespace(questionnaire=questionnaire, simulated=True)
    page = lxml.html.fromstring(render_to_string("reports/questionnaire.html", {"findings": findings}))
    return " ".join(page.text_content().split())


def test_the_page_shows_errors_intervals_and_a_chart_of_total_effects():
    found = analyse_questionnaire(ITEMS, CONDITIONS, PATHS)
    shown = show(found)
    assert f"{found.paths[0].value:.2f} {found.paths[0].standard_error:.3f}" in shown
    assert "90% CI [{:.3f}, {:.3f}]".format(*found.path_fit.rmsea_interval) in shown
    assert "arm: c − b" in shown
    assert "Against a." in shown


def test_a_path_model_that_was_stored_without_standard_errors_is_still_shown():
    fit = {"people": 90, "chi2": 9.0, "df": 8, "p": 0.3, "cfi": 0.99, "tli": 0.98, "rmsea": 0.04}
    path = {"terms": ["worry", "trust"], "value": -0.31, "interval": None, "p": 0.02}
    shown = show(Questionnaire.read({"paths": [path], "path_fit": fit}))
    assert "worry → trust -0.31 0.020" in shown
    assert "RMSEA 0.040." in shown
