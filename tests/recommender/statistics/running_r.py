"""Run a report's R script, and hold its table of effects to the report's."""

import subprocess

import pandas as pd
import pytest

from tests.needs import lacking, program


def check_script_reproduces(folder, script, effects):
    """`effects` are the report's, as `--json` prints them."""
    (folder / "check.R").write_text(f'{script}\nwrite.csv(effects, "effects-of-r.csv")\n', encoding="utf-8")
    run = subprocess.run([program("Rscript"), "check.R"], cwd=folder, capture_output=True, text=True, errors="replace")
    if "there is no package called" in run.stderr:
        lacking("R's lme4 or ordinal is not installed.")
    assert run.returncode == 0, run.stderr
    assert "The report used" not in run.stderr

    of_r = pd.read_csv(folder / "effects-of-r.csv")
    measure = "odds_ratio" if "odds_ratio" in of_r else "difference"
    for column in (measure, "low", "high"):
        assert [effect[column] for effect in effects] == pytest.approx(of_r[column].tolist(), rel=0.02, abs=0.002)
    assert [effect["p"] for effect in effects] == pytest.approx(of_r["p"].tolist(), abs=0.01)
