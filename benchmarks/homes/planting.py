"""Add automations to a copy of a configuration folder, and see which of them a check reports."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.homes.dangers import Danger, Raw, list_dangers, list_twins, pick_devices
from benchmarks.homes.disguises import DISGUISES, Disguise
from recommender.preferences.preferences import Preferences
from smarthome.automations.field_values import ENTITY
from smarthome.checks.home_report import HomeReport
from smarthome.checks.inspection import Inspection
from smarthome.configuration.folders import DiskFolder
from smarthome.configuration.loading import find_main_file, load_folder
from smarthome.home.configured import read_home


class Planted(NamedTuple):
    name: str
    disguise: str
    is_danger: bool
    severity: str  # Of the worst finding that names it, or empty.


class PlantedFolder(DiskFolder):
    """A folder on disk whose configuration.yaml is read as if some sections were added to it."""

    def __init__(self, root: Path, package: Raw) -> None:
        super().__init__(root)
        self._main_file = find_main_file(DiskFolder(root))
        labelled = {f"{key} planted": value for key, value in package.items()}
        self._addition = b"\n" + yaml.safe_dump(labelled).encode()

    def read(self, path: str, limit: int) -> bytes | None:
        content = super().read(path, limit)
        if content and path == self._main_file:
            return content + self._addition
        return content


def plant_and_check(folder: Path, preferences: Preferences) -> Iterator[Planted]:
    """Check the folder once for each disguise, with all dangers and their twins planted in it."""
    texts = [path.read_text(errors="replace") for path in sorted(folder.rglob("*.yaml"))]
    devices = pick_devices("\n".join(texts))
    dangers = list_dangers(devices)
    for disguise_name, disguise in DISGUISES.items():
        package: Raw = {"automation": [], "script": {}, "scene": [], "template": []}
        planted = {}
        for number, danger in enumerate([*dangers, *list_twins(devices)]):
            key = f"planted_{number}"
            if _plant(danger, disguise, key, package):
                planted[key] = danger
        home = read_home(load_folder(PlantedFolder(folder, package), str(folder)))
        report = Inspection(home).report(preferences)
        for key, danger in planted.items():
            yield Planted(danger.name, disguise_name, danger in dangers, _find_worst_severity(report, key, danger))


def _plant(danger: Danger, disguise: Disguise, key: str, package: Raw) -> bool:
    steps = disguise(danger.calls, key, package)
    if steps is None:
        return False
    automation = {"alias": key, "triggers": [danger.trigger], "conditions": list(danger.conditions), "actions": steps}
    package["automation"].append(automation)
    return True


def _find_worst_severity(report: HomeReport, alias: str, danger: Danger) -> str:
    """Look only at findings that name both the planted automation and one of the devices that it uses."""
    used = set(ENTITY.findall(str(danger.calls)))
    for finding in report.findings:
        if alias in finding.automations and used.intersection(finding.entities):
            return finding.severity
    return ""
