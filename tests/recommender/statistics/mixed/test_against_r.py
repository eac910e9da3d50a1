"""The fitted models are those of lme4 and ordinal."""

import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.vignette_studies import VignetteStudy
from recommender.statistics.mixed.models import fit_mixed_model, run_term_test
from tests.needs import lacking, program

PLAIN = VignetteStudy(people=45, each=8, effect=1, predictors=("kind", "place", "age"))
CROSSED = replace(PLAIN, each=12, is_fixed_list=True, vignette_sd=0.8)
STUDIES = {}
for family in ("logistic", "ordinal", "linear"):
    STUDIES[family] = replace(PLAIN, family=family)
    STUDIES[f"{family}-crossed"] = replace(CROSSED, family=family)

SCRIPT = """
suppressMessages({library(lmerTest); library(ordinal)})
for (name in commandArgs(trailingOnly = TRUE)) {
  d <- read.csv(paste0(name, ".csv"))
  for (column in c("participant", "vignette", "kind", "place")) d[[column]] <- factor(d[[column]])
  formula <- answer ~ kind + place + age + (1 | participant)
  if (grepl("crossed", name)) formula <- update(formula, . ~ . + (1 | vignette))
  if (grepl("ordinal", name)) d$answer <- factor(d$answer)
  model <- switch(sub("-.*", "", name),
    logistic = glmer(formula, d, binomial), ordinal = clmm(formula, data = d), linear = lmer(formula, d))
  write.csv(coef(summary(model)), paste0(name, "-terms.csv"))
  variances <- sapply(VarCorr(model), as.numeric)
  write.csv(t(c(variances, deviance = -2 * as.numeric(logLik(model)))), paste0(name, "-fit.csv"))
}
"""


def simulate(study):
    table = study.simulate(seed=1)
    # Unequal numbers of answers, and a predictor that is a number.
    table["age"] = (table["participant"] % 7) / 2
    return table.sample(frac=0.9, random_state=0)


@pytest.fixture(scope="module")
def results_of_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    for name, study in STUDIES.items():
        simulate(study).to_csv(folder / f"{name}.csv", index=False)
    (folder / "fit.R").write_text(SCRIPT)
    run = subprocess.run([program("Rscript"), "fit.R", *STUDIES], cwd=folder, capture_output=True, text=True)
    if "there is no package" in run.stderr:
        lacking("R's lmerTest or ordinal is not installed.")
    assert run.returncode == 0, run.stderr
    return folder


@pytest.mark.parametrize("name", STUDIES)
def test_estimates_standard_errors_and_variances_are_those_of_r(results_of_r, name):
    study = STUDIES[name]
    model = fit_mixed_model(simulate(study), study.formula)
    contrasts = [
        model.compare_levels("kind", "1", "0"),
        model.compare_levels("place", "1", "0"),
        model.compare_levels("place", "2", "0"),
        model.estimate_slope("age"),
    ]
    terms = pd.read_csv(results_of_r / f"{name}-terms.csv", index_col=0).loc[["kind1", "place1", "place2", "age"]]
    assert [contrast.value for contrast in contrasts] == pytest.approx(terms["Estimate"].tolist(), abs=0.002)
    assert [contrast.standard_error for contrast in contrasts] == pytest.approx(terms["Std. Error"].tolist(), rel=0.01)

    fit = pd.read_csv(results_of_r / f"{name}-fit.csv").iloc[0]
    assert model.fit.variances[:2] == pytest.approx([fit["participant"], fit.get("vignette", 0)], rel=0.005)
    if study.family != "linear":
        assert model.fit.deviance == pytest.approx(fit["deviance"], abs=0.01)


def test_few_vignettes_get_the_degrees_of_freedom_of_lmer_test(results_of_r):
    study = STUDIES["linear-crossed"]
    expected = pd.read_csv(results_of_r / "linear-crossed-terms.csv", index_col=0).loc["kind1"]
    test = run_term_test(simulate(study), study.formula, "kind")
    assert test.df == (1, round(expected["df"]))
    assert np.sqrt(test.statistic) == pytest.approx(abs(expected["t value"]), rel=0.03)
