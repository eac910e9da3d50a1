"""`privet home check`. It needs neither Django nor a database, so it starts quickly and can run in anybody's CI."""

import json
from argparse import ArgumentParser
from io import TextIOBase
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from recommender import builtin
from recommender.base import yaml_files
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.preferences import imports
from recommender.preferences.preferences import Preferences
from smarthome.checks.home_report import HomeReport
from smarthome.checks.inspection import Inspection
from smarthome.configuration.includes import naming_file
from smarthome.configuration.loading import load_paths
from smarthome.events.history import EventHistory
from smarthome.home.configured import read_home
from smarthome.home.corrections import Corrections, apply_corrections, read_corrections
from smarthome.home.document import Home
from webapp.management.home_report_text import format_report, remove_control_characters

HELP = "exits 1 on findings, 2 on an unreadable file, 3 if only some was checked"
EXIT_FINDINGS = 1
EXIT_UNREADABLE = 2
EXIT_INCOMPLETE = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FOLDER", help="a configuration folder, a zip of one, or YAML files"
    )
    parser.add_argument("--settings-file", type=Path, metavar="FILE", help="exported smart home settings")
    parser.add_argument("--corrections", type=Path, metavar="FILE", help="YAML with your answers and dismissals")
    parser.add_argument("--history", type=Path, metavar="FILE", help="Home Assistant's history, as CSV")
    parser.add_argument(
        "--time-zone", metavar="NAME", help="the home's; without it, a history's times stand as written"
    )
    parser.add_argument("--all", action="store_true", help="print minor findings and long lists in full")
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def check_and_print(options: dict[str, Any], output: TextIOBase, errors: TextIOBase) -> int:
    """Check what the options name, print the report, and return the exit status."""
    try:
        preferences = read_preferences(options["settings_file"])
        corrections = read_corrections_file(options["corrections"])
        home = read_home(load_paths(options["files"]))
        with naming_file(str(options["corrections"])):
            home = apply_corrections(home, corrections)
        home, history = _add_history(home, options["history"], options["time_zone"])
    except InputError as error:
        errors.write(f"{remove_control_characters(str(error))}\n")
        return EXIT_UNREADABLE
    except OSError as error:
        errors.write(f"Cannot use {error.filename}: {error.strerror}.\n")
        return EXIT_UNREADABLE

    report = Inspection(home).report(preferences, history)
    if options["json"]:
        lines = [json.dumps(report.plain(), indent=2)]
    else:
        lines = format_report(report, home, in_full=options["all"])
    output.write("\n".join(lines) + "\n")
    if history and history.odd_rows:
        errors.write(f"{history.describe_odd_rows()}\n")
    for warning in _list_idle_corrections(corrections, home, report):
        errors.write(f"{warning}\n")
    return _choose_status(report, corrections)


def _choose_status(report: HomeReport, corrections: Corrections) -> int:
    if report.findings:
        return EXIT_FINDINGS
    reviewed = set(corrections.reviewed)
    unreviewed = report.with_changes(
        unchecked=[entry for entry in report.unchecked if entry.automation not in reviewed],
        unread_files=[entry for entry in report.unread_files if entry.file not in reviewed],
    )
    return 0 if unreviewed.is_complete else EXIT_INCOMPLETE


def _list_idle_corrections(corrections: Corrections, home: Home, report: HomeReport) -> list[str]:
    """Warn of corrections that match nothing. They are no error, since mending a finding leaves its dismissal."""
    known_by_section = {
        "devices": set(home.entities),
        "dismissed": {finding.key for finding in report.dismissed},
        "reviewed": {entry.automation for entry in report.unchecked} | {entry.file for entry in report.unread_files},
    }
    warnings = []
    for section, known in known_by_section.items():
        for name in getattr(corrections, section):
            if name not in known:
                warnings.append(f"The corrections name {quoted(name)} under {section}, which matches nothing here.")
    return warnings


def read_preferences(path: Path | None) -> Preferences | None:
    if path is None:
        return None
    with naming_file(str(path)):
        saved = imports.read_saved(_read_up_to(path, imports.MAX_BYTES))
        return imports.import_preferences(builtin.load_bundle("household").domain, saved)


def read_corrections_file(path: Path | None) -> Corrections:
    if path is None:
        return Corrections()
    with naming_file(str(path)):
        return read_corrections(_read_up_to(path, yaml_files.MAX_BYTES))


def _add_history(home: Home, path: Path | None, zone_name: str | None) -> tuple[Home, EventHistory | None]:
    if path is None:
        return home, None
    # Imported here so that a check without a history does not wait for pandas.
    from smarthome.events.history_reader import MAX_BYTES, read_history

    zone = _find_time_zone(zone_name)
    with naming_file(str(path)):
        return read_history(_read_up_to(path, MAX_BYTES), home, zone)


def _find_time_zone(name: str | None) -> ZoneInfo | None:
    if name is None:
        return None
    if name not in available_timezones():
        raise InputError(f"{quoted(name)} is not a time zone such as Europe/Berlin.")
    return ZoneInfo(name)


def _read_up_to(path: Path, limit: int) -> bytes:
    """Read at most one byte more than the limit, which is enough for the file's reader to refuse it."""
    with path.open("rb") as file:
        return file.read(limit + 1)
