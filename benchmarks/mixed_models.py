"""The time to fit a mixed model with its standard errors, beside R's, and how far the estimates differ.

Run it as `python -m benchmarks.mixed_models`. It needs R with lme4 and ordinal. Times are processor seconds.
"""

import statistics
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.vignette_studies import VignetteStudy
from recommender.statistics.mixed.models import Contrast, Formula, fit_mixed_model

REPEATS = 5
SMALL = VignetteStudy(effect=0.5)
LARGE = replace(SMALL, people=500, each=40, predictors=("kind", "place", "topic", "framing"))
SHARED = replace(SMALL, is_fixed_list=True, vignette_sd=0.6)
STUDIES = [
    SMALL,
    SHARED,
    LARGE,
    replace(SMALL, family="ordinal"),
    replace(SHARED, family="ordinal"),
    # On all of it, clmm takes minutes.
    replace(LARGE, family="ordinal", people=100),
    replace(SMALL, family="linear"),
    replace(SHARED, family="linear"),
    replace(LARGE, family="linear"),
]
# R's first fit in a session is slower, so a quick one is repeated.
SCRIPT = """
suppressMessages({library(lme4); library(ordinal)})
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv("answers.csv")
for (name in setdiff(names(data), "answer")) data[[name]] <- factor(data[[name]])
if (arguments[1] == "ordinal") data$answer <- factor(data$answer)
formula <- as.formula(arguments[2])
times <- c()
while (length(times) < 5 && sum(times) < 5) {
  times <- c(times, system.time({
    model <- switch(arguments[1],
      logistic = glmer(formula, data, binomial), ordinal = clmm(formula, data = data), linear = lmer(formula, data))
    terms <- coef(summary(model))
  })[["user.self"]])
}
cat(median(times), terms["kind1", 1:2])
"""


def time_privet(table: pd.DataFrame, formula: Formula) -> tuple[float, Contrast]:
    times = []
    for _repeat in range(REPEATS):
        began = time.process_time()
        contrast = fit_mixed_model(table, formula).compare_levels("kind", "1", "0")
        times.append(time.process_time() - began)
    assert contrast
    return statistics.median(times), contrast


def time_r(table: pd.DataFrame, formula: Formula) -> list[float]:
    """Return the seconds, and the estimate for `kind` with its standard error."""
    terms = [*formula.predictors, "(1 | participant)"]
    if formula.vignette:
        terms.append("(1 | vignette)")
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(Path(folder, "answers.csv"), index=False)
        Path(folder, "fit.R").write_text(SCRIPT)
        command = ["Rscript", "fit.R", formula.family, f"answer ~ {' + '.join(terms)}"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return [float(word) for word in run.stdout.split()]


@threadpool_limits.wrap(limits=1)
def compare(study: VignetteStudy) -> str:
    """Return a row of the table."""
    table = study.simulate(seed=0)
    seconds, contrast = time_privet(table, study.formula)
    r_seconds, r_estimate, r_error = time_r(table, study.formula)
    size = f"{len(table):,}, of {study.each} shared vignettes" if study.is_fixed_list else f"{len(table):,}"
    return (
        f"| {study.family} | {size} | {seconds:.3f} s | {r_seconds:.3f} s | {r_seconds / seconds:.1f} "
        f"| {abs(contrast.value - r_estimate):.4f} | {abs(contrast.standard_error / r_error - 1):.1%} |"
    )


def main() -> None:
    print("| Model | Answers | Privet | R | Times as fast | Gap in the estimate | Gap in its standard error |")
    print("|---|---|---|---|---|---|---|")
    for study in STUDIES:
        print(compare(study), flush=True)


if __name__ == "__main__":
    main()
