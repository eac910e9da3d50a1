"""Run a script that needs R's lavaan."""

import subprocess

from tests.needs import lacking, program


def run_lavaan_script(folder, script):
    (folder / "model.R").write_text(script)
    finished = subprocess.run([program("Rscript"), "model.R"], cwd=folder, capture_output=True, text=True)
    if "there is no package called" in finished.stderr:
        lacking("R's lavaan is not installed.")
    assert finished.returncode == 0, finished.stderr
