import json
import os
import shutil
import stat
import subprocess
import sys
from urllib.request import urlopen

import psutil
import pytest
import yaml

from tests.needs import ROOT, shared
from tests.samples import FACTORS, as_csv, grid_domain, worried_people
from tests.server import privet, serving
from tests.webapp.management.test_learn_and_compare import run_command


def test_inspect_says_how_a_file_is_read(planted_file):
    allowed = planted_file.read_text().count("allow")
    expected = {"participants": 90, "decisions": 1800, "allowed": allowed, "factors": FACTORS}
    assert json.loads(privet("inspect", planted_file, "--json").stdout).items() >= expected.items()


@pytest.mark.parametrize("arguments", [["inspect"], ["learn", "--method=one-rule"], ["report"]])
def test_a_command_on_a_file_starts_no_django_and_makes_no_data_folder(planted_file, tmp_path, arguments):
    code = "import sys, webapp.cli; webapp.cli.main(); print('webapp.settings' in sys.modules, 'semopy' in sys.modules)"
    environment = os.environ | {"PRIVET_DATA_DIR": str(tmp_path / "data")}
    printed = subprocess.check_output(
        [sys.executable, "-c", code, *arguments, planted_file], env=environment, text=True
    )
    assert printed.endswith("False False\n")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("entry", ["webapp.cli", "webapp.celery", "webapp.hosting.gunicorn"])
def test_numeric_libraries_start_no_threads_in_any_kind_of_process(entry):
    code = f"import {entry}, scipy.linalg, threadpoolctl; "
    code += "print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()})"
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "{1}\n"


def test_a_plain_locale_gets_utf_8(tmp_path, monkeypatch):
    (decisions := tmp_path / "decisions.csv").write_bytes("participant,place,decision\n1,café,no\n2,home,yes".encode())
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "café" in privet("inspect", decisions).stdout


def test_the_ends_of_a_scale_can_be_stated(planted_file, tmp_path):
    (people := tmp_path / "people.csv").write_text(as_csv(worried_people()))
    result = privet("inspect", planted_file, "--participants", people, "--scale-ends", "worry: 1 to 7")
    assert "worry_3: 1 to 7" in result.stdout


def test_learn_reports_accuracy_and_profiles(planted_file):
    report = json.loads(privet("learn", planted_file, "--method=fit", "--profiles=3", "--json").stdout)
    assert 0.93 < report["accuracy"] < 1
    assert report["profiles"][1]["rules"] == [{"time": ["day"]}]
    assert report["profiles"][1]["description"] == "Allowed when time is “day”. Everything else is blocked."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--factors=colour"], "no column “colour”"), (["--profiles=0"], "profiles: Input should be greater")],
)
def test_a_mistake_is_a_message_without_a_traceback(planted_file, arguments, message):
    result = privet("learn", planted_file, "--method=fit", "--json", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("domain", ["household", "public", "fitness"])
def test_simulated_people_read_back_marked_as_simulated(tmp_path, domain):
    run_command("simulate", domain, "--people=30", "--out", tmp_path / "people.csv")
    report = json.loads(run_command("inspect", tmp_path / "people.csv", "--json"))
    assert (report["participants"], report["simulated"]) == (30, True)


def test_a_comparison_is_the_same_on_any_number_of_workers(tmp_path):
    (tmp_path / "pets.yaml").write_text(
        yaml.safe_dump(grid_domain([3, 4]).model_dump(mode="json", exclude_defaults=True))
    )
    run_command(
        "simulate",
        tmp_path / "pets.yaml",
        "--people=40",
        "--profiles=2",
        "--noise=0.05",
        "--out",
        tmp_path / "people.csv",
    )
    alone, together = (
        privet("compare", tmp_path / "people.csv", f"--workers={count}", "--out", tmp_path / str(count)).stdout
        for count in (1, 2)
    )
    assert alone == together
    assert "This data is simulated" in alone
    assert ", 2 profiles" in alone.split("Suggested")[1]
    assert (tmp_path / "1/results.csv").read_text() == (tmp_path / "2/results.csv").read_text()


def test_the_guard_is_measured_in_each_house():
    printed = privet("home", "evaluate", shared("homes", "ordonez")).stdout
    by_house = printed.partition("in each house")[2]
    header, *rows = map(str.split, by_house.strip().splitlines())
    figures = {name: list(map(float, values)) for name, *values in rows}
    assert header == ["houseA", "houseB"]
    assert figures["far"] == pytest.approx([0.325, 0.333], abs=0.005)


def test_serving_pages_never_loads_the_compiler():
    code = "import sys, django; django.setup(); import webapp.urls; "
    code += "print({'numba', 'sklearn', 'statsmodels', 'scipy.optimize', 'vl_convert'} & set(sys.modules))"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "webapp.settings"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "set()\n"


def test_a_user_who_can_write_only_to_the_data_folder_can_load_the_compiler(tmp_path):
    installed = tmp_path / "installed"
    for package in ("recommender", "smarthome", "surveys", "webapp"):
        shutil.copytree(ROOT / package, installed / package, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run(["chmod", "-R", "a-w", installed], check=True)
    # Root too must then keep to the permissions.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    code = "import numba, recommender.c45.compiled.pruning; print(numba.config.CACHE_DIR)"
    command = [*unprivileged, sys.executable, "-m", "webapp", "shell", "-v0", "-c", code]
    environment = {"PATH": os.environ["PATH"], "HOME": str(installed), "PRIVET_DATA_DIR": str(tmp_path / "data")}
    printed = subprocess.check_output(command, cwd=installed, env=environment, text=True)
    assert printed.strip() == str(tmp_path / "data/compiled")


def test_serve_is_safe_by_default_and_ctrl_c_stops_everything(tmp_path):
    with serving(tmp_path) as server:
        assert json.load(urlopen(f"{server.url}/healthz")) == {"status": "ok"}
        process = psutil.Process(server.process.pid)
        assert {one.laddr.ip for one in process.net_connections() if one.status == "LISTEN"} == {"127.0.0.1"}
        assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
        assert b"Create the administrator" in urlopen(server.join_link).read()
        children = process.children()
        assert server.stop() == 0
        assert not any(child.is_running() for child in children)
        assert "Traceback" not in server.log.read_text()
