"""Seeded random automations, played on a real Home Assistant."""

import pytest
import yaml

from smarthome.checks.inspection import Inspection
from smarthome.execution.comparison import compare
from smarthome.execution.findings import is_deed_of
from smarthome.home.configured import read_home
from tests.smarthome.execution.random_homes import RandomHome
from webapp.management.home_play_text import format_comparison


@pytest.mark.parametrize("seed", range(200))
def test_the_simulator_does_what_home_assistant_does_and_the_report_foresees_it(home_assistant, seed):
    random_home = RandomHome(seed)
    configuration = random_home.configuration
    home = read_home(configuration)
    inspection = Inspection(home)
    comparison = compare(home_assistant, configuration, inspection.inventory, random_home.draw_timeline(home))

    story = "\n".join([yaml.safe_dump(random_home.main, sort_keys=False), *format_comparison(comparison)])
    assert not comparison.recording.refused, story
    assert not comparison.recording.complaints, story
    assert comparison.agrees, story
    for reading in comparison.recording.readings:
        for deed in reading.deeds:
            assert not deed.state or any(is_deed_of(act, deed) for act in inspection.acts), f"{deed}\n{story}"
