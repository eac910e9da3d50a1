"""What `privet power` prints."""

import json

import pytest
import yaml
from django.core.management import CommandError

from tests.surveys.samples import SMALL
from tests.webapp.management.test_learn_and_compare import run_command


@pytest.fixture
def arguments(tmp_path):
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(SMALL))
    return ["power", tmp_path / "study.yaml", "--factor=f0", "--level=l1", "--odds-ratio=6", "--runs=20"]


def test_the_table_the_json_and_the_chart_are_of_one_curve(arguments, tmp_path):
    curve = json.loads(run_command(*arguments, "--json", "--most-people=100"))
    printed = run_command(*arguments, "--most-people=100", "--chart", tmp_path / "power.svg")
    assert printed.startswith(f"About {curve['needed']['people']} people give 80% power.")
    assert curve["preregistration"] in " ".join(printed.split())
    last = curve["points"][-1]
    assert f"{last['people']} {last['power']:.0%}" in " ".join(printed.split())
    assert "Odds ratio 6 (simulated data)" in (tmp_path / "power.svg").read_text()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("--factor=colour", "“colour” is no factor or condition that varies. Choose f0 or f1"),
        ("--level=l0", "“l0” is no level to compare with “l0”. Choose l1"),
        ("--base-rate=50", "base_rate: Input should be less than or equal to 0.98"),
        ("--odds-ratio=nan", "odds_ratio: Input should be"),
    ],
)
def test_a_mistake_is_named(arguments, mistake, message):
    with pytest.raises(CommandError, match=message):
        run_command(*arguments, mistake)
