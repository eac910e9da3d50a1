"""Print, for each folder, how much is checked, how long that takes, and how many planted dangers are found."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pandas as pd

from benchmarks.homes.planting import Planted, plant_and_check
from recommender.builtin import load_bundle
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from smarthome.checks.home_report import HomeReport

PRIVET = Path(sys.executable).with_name("privet")
TIMINGS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--high", action="store_true", help="list the high findings, to read them against the YAML")
    parser.add_argument("--no-planting", action="store_true")
    options = parser.parse_args()
    no_sharing = Start(rules=[{"storage": ["local", "remote"]}])
    preferences = Preferences.begin(load_bundle("household").domain, no_sharing)

    rows = {}
    planted: list[Planted] = []
    with tempfile.TemporaryDirectory() as scratch:
        settings_file = Path(scratch, "settings.json")
        settings_file.write_text(preferences.saved.model_dump_json())
        for folder in options.folders:
            report, seconds = time_command(folder, settings_file)
            own = [] if options.no_planting else list(plant_and_check(folder, preferences))
            planted += own
            rows[folder.name] = count_findings(report) | count_planted(own) | {"seconds": round(seconds, 1)}
            if options.high:
                print_high_findings(folder, report)
    print_totals(pd.DataFrame.from_dict(rows, orient="index"))
    print_mistakes(planted)


def time_command(folder: Path, settings_file: Path) -> tuple[HomeReport, float]:
    """Run the command as its user would, and return its report with the median of its times."""
    command = [str(PRIVET), "home", "check", str(folder), "--settings-file", str(settings_file), "--json"]
    times = []
    for _timing in range(TIMINGS):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
    if not done.stdout:
        sys.exit(done.stderr)
    return HomeReport.model_validate_json(done.stdout), sorted(times)[TIMINGS // 2]


def count_findings(report: HomeReport) -> dict[str, float]:
    severities = Counter(finding.severity for finding in report.findings)
    return {
        "automations": report.automations,
        "unchecked": len(report.unchecked),
        "high": severities["high"],
        "medium": severities["medium"],
        "low": severities["low"],
        "questions": len(report.questions),
    }


def count_planted(planted: list[Planted]) -> dict[str, float]:
    dangers = [entry for entry in planted if entry.is_danger]
    twins = [entry for entry in planted if not entry.is_danger]
    return {
        "planted": len(dangers),
        "found": sum(not is_mistake(danger) for danger in dangers),
        "twins": len(twins),
        "false alarms": sum(is_mistake(twin) for twin in twins),
    }


def is_mistake(planted: Planted) -> bool:
    """Say whether a danger got no high or medium finding, or a harmless twin got one."""
    return (planted.severity in ("high", "medium")) != planted.is_danger


def print_high_findings(folder: Path, report: HomeReport) -> None:
    for finding in report.findings:
        if finding.severity == "high":
            print(f"{folder.name}: {finding.file}:{finding.line}: {finding.explanation}")


def print_totals(table: pd.DataFrame) -> None:
    totals = table.sum()
    table.loc["all"] = totals
    print(table.to_string(float_format="{:g}".format))
    print(f"Unchecked: {totals['unchecked'] / totals['automations']:.1%}")
    if totals["planted"]:
        print(f"Planted dangers found: {totals['found'] / totals['planted']:.1%}")


def print_mistakes(planted: list[Planted]) -> None:
    mistakes = Counter((entry.is_danger, entry.name, entry.disguise) for entry in planted if is_mistake(entry))
    for (is_danger, name, disguise), count in sorted(mistakes.items()):
        print(f"{'Missed' if is_danger else 'False alarm'}: {name}, {disguise}, in {count} homes")


if __name__ == "__main__":
    main()
