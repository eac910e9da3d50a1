"""`privet home play`. It plays a finding or a scenario on a throwaway Home Assistant, beside the simulator."""

from argparse import ArgumentParser
from io import TextIOBase
from pathlib import Path
from typing import Any, get_args

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.preferences.preferences import Preferences
from smarthome.checks.home_report import Finding
from smarthome.checks.inspection import Inspection
from smarthome.configuration.contents import Configuration
from smarthome.configuration.includes import naming_file
from smarthome.configuration.loading import load_paths
from smarthome.events.event_scenarios import Flavour
from smarthome.execution.comparison import compare
from smarthome.execution.findings import find_danger
from smarthome.execution.process import HomeAssistantProcess, start_home_assistant
from smarthome.execution.timelines import draw_timeline
from smarthome.home.configured import read_home
from smarthome.home.corrections import apply_corrections
from smarthome.simulation.inventory import Inventory
from webapp.management import home_check
from webapp.management.home_play_text import format_comparison
from webapp.management.home_report_text import remove_control_characters

HELP = "play a finding or a run of events on a throwaway Home Assistant, beside Privet's simulator"
STATUSES = "It exits 0 if the two agree and the finding comes about, 1 if not, and 2 if nothing could be played."
EXIT_DIFFERENT = 1
EXIT_UNPLAYABLE = 2


def add_arguments(parser: ArgumentParser) -> None:
    parser.description = f"Every device is a pretend one, and yours are never touched. {STATUSES}"
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FOLDER", help="a configuration folder, a zip of one, or YAML files"
    )
    parser.add_argument(
        "--home-assistant", type=Path, required=True, metavar="PYTHON", help="a Python that has Home Assistant 2026.12"
    )
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--finding", metavar="KEY", help="as `privet home check` prints it")
    subject.add_argument(
        "--flavour", choices=get_args(Flavour), default="up", help="of the events: up is likely, and down is unlikely"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="another number draws other events")
    parser.add_argument("--settings-file", type=Path, metavar="FILE", help="as for the check that gave the finding")
    parser.add_argument("--corrections", type=Path, metavar="FILE", help="as for the check that gave the finding")


def play_and_print(options: dict[str, Any], output: TextIOBase, errors: TextIOBase) -> int:
    """Play what the options name, print how it went, and return the exit status."""
    try:
        preferences = home_check.read_preferences(options["settings_file"])
        corrections = home_check.read_corrections_file(options["corrections"])
        configuration = load_paths(options["files"])
        home = read_home(configuration)
        with naming_file(str(options["corrections"])):
            home = apply_corrections(home, corrections)
        with start_home_assistant(options["home_assistant"]) as home_assistant:
            if options["finding"] is not None:
                inspection = Inspection(home)
                finding = _find_finding(inspection, preferences, options["finding"])
                lines, is_confirmed = _play_finding(home_assistant, configuration, inspection, finding)
            else:
                lines, is_confirmed = _play_scenario(home_assistant, configuration, Inventory(home), options)
    except InputError as error:
        errors.write(f"{remove_control_characters(str(error))}\n")
        return EXIT_UNPLAYABLE
    except OSError as error:
        errors.write(f"Cannot use {error.filename}: {error.strerror}.\n")
        return EXIT_UNPLAYABLE
    heading = f"Home Assistant {home_assistant.version}, with pretend devices and a clock of its own."
    output.write(remove_control_characters("\n".join([heading, *lines])) + "\n")
    return 0 if is_confirmed else EXIT_DIFFERENT


def _find_finding(inspection: Inspection, preferences: Preferences | None, key: str) -> Finding:
    report = inspection.report(preferences)
    for finding in (*report.findings, *report.suggestions, *report.dismissed):
        if finding.key == key:
            return finding
    raise InputError(
        f"No finding has the key {quoted(key)}. Give the same --settings-file and --corrections as for the check."
    )


def _play_finding(
    home_assistant: HomeAssistantProcess, configuration: Configuration, inspection: Inspection, finding: Finding
) -> tuple[list[str], bool]:
    danger = find_danger(inspection, finding)
    comparison = compare(home_assistant, configuration, inspection.inventory, danger.timeline)
    lines = ["", finding.title, finding.explanation, *format_comparison(comparison, finding.entities)]
    if danger.is_reached(comparison.recording.readings):
        return [*lines, "Home Assistant reached the finding’s unsafe state."], comparison.agrees
    lines.append("Home Assistant did not reach the finding’s unsafe state.")
    lines.append("That does not rule it out: it may take a value or an integration that a pretend home lacks.")
    return lines, False


def _play_scenario(
    home_assistant: HomeAssistantProcess, configuration: Configuration, inventory: Inventory, options: dict[str, Any]
) -> tuple[list[str], bool]:
    timeline = draw_timeline(inventory, options["flavour"], options["seed"])
    comparison = compare(home_assistant, configuration, inventory, timeline)
    heading = f"Simulated events of the flavour {options['flavour']}, with the seed {options['seed']}."
    return [heading, *format_comparison(comparison)], comparison.agrees
