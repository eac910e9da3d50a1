"""The shared cases, played on a real Home Assistant."""

from smarthome.checks.inspection import Inspection
from smarthome.configuration.loading import load_paths
from smarthome.execution.comparison import compare
from smarthome.execution.findings import find_danger
from smarthome.execution.timelines import draw_timeline
from smarthome.home.configured import read_home
from tests.needs import shared
from webapp.management.home_check import read_preferences
from webapp.management.home_play_text import format_comparison


def load_cases():
    """Yield each case but the one without automations and those that are only about size."""
    for path in sorted(shared("..", "cases", "homes").glob("[0-5]*.yaml")):
        if not path.name.startswith("02"):
            configuration = load_paths([path])
            yield path.name, configuration, Inspection(read_home(configuration))


def test_each_finding_of_each_case_really_comes_about(home_assistant):
    preferences = read_preferences(shared("..", "cases", "homes", "nosharing.json"))
    played = 0
    for name, configuration, inspection in load_cases():
        report = inspection.report(preferences)
        for finding in (*report.findings, *report.suggestions):
            danger = find_danger(inspection, finding)
            comparison = compare(home_assistant, configuration, inspection.inventory, danger.timeline)
            story = "\n".join([name, finding.explanation, *format_comparison(comparison)])
            assert not comparison.left_out, story
            assert comparison.agrees, story
            assert danger.is_reached(comparison.recording.readings), story
            played += 1
    assert played >= 50


def test_scenarios_of_each_case_agree(home_assistant):
    for name, configuration, inspection in load_cases():
        for seed, flavour in enumerate(("up", "down")):
            timeline = draw_timeline(inspection.inventory, flavour, seed)
            comparison = compare(home_assistant, configuration, inspection.inventory, timeline)
            story = "\n".join([name, *format_comparison(comparison)])
            assert not comparison.left_out, story
            assert comparison.agrees, story
