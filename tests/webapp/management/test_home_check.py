"""What `privet home check` prints, and the status that an owner's CI goes by."""

import json
import subprocess
import sys
from io import StringIO
from typing import NamedTuple

import pytest
import yaml
from django.core.management import call_command

from recommender.base.errors import InputError
from smarthome.home.corrections import Corrections, apply_corrections, read_corrections, write_corrections
from smarthome.home.devices import HomeDevice
from smarthome.home.policies import load_built_in_policies
from tests.smarthome.samples import AT_SEVEN, LEAVES, LIGHT, LOCK, PICTURE, UNLOCK, automation, call, home_of

KNOWS_WHO_IS_HOME = automation(LEAVES, LIGHT, alias="Leaving")
MYSTERY = automation(AT_SEVEN, {"action": "shell_command.mystery"}, alias="Mystery")


class Printed(NamedTuple):
    output: str
    errors: str
    status: int


def check(folder, *automations, corrections=None, options=()):
    (folder / "configuration.yaml").write_text("automation: !include automations.yaml\nscript: !include scripts.yaml")
    (folder / "automations.yaml").write_text(yaml.safe_dump(list(automations)))
    (folder / "scripts.yaml").write_text(yaml.safe_dump({"let_in": {"sequence": [UNLOCK]}}))
    if corrections is not None:
        (folder / "mine.yaml").write_text(corrections)
        options = (*options, "--corrections", folder / "mine.yaml")
    return run(folder, *options)


def run(*arguments):
    output = StringIO()
    errors = StringIO()
    status = 0
    try:
        call_command("home", "check", *map(str, arguments), stdout=output, stderr=errors)
    except SystemExit as stopped:
        status = stopped.code
    return Printed(output.getvalue(), errors.getvalue(), status)


def test_a_finding_is_printed_with_its_way_its_place_its_fix_and_the_guesses_behind_it(tmp_path):
    printed = check(tmp_path, automation(AT_SEVEN, {"action": "script.let_in"}, alias="Cleaner"), KNOWS_WHO_IS_HOME)
    lines = printed.output.splitlines()
    assert printed.status == 1
    assert "  1. Nobody is home." in lines
    assert "  Way: automation “Cleaner” > script “let_in”" in lines
    assert "  Where: scripts.yaml:3" in lines
    assert any(line.strip() == "- condition: state" for line in lines)
    assert "  - Door lock (lock): lock.front_door" in lines


def test_what_leaves_the_home_comes_first(tmp_path):
    lines = check(tmp_path, PICTURE).output.splitlines()
    assert lines[2] == "What leaves your home"
    assert "Camera pictures -> " in lines[3]
    assert "Telegram" in lines[3]


def test_what_could_not_be_checked_has_its_own_status_until_the_owner_has_reviewed_it(tmp_path):
    printed = check(tmp_path, MYSTERY)
    assert printed.status == 3
    assert "\nCould not check\n  - Mystery (automations.yaml:1): " in printed.output
    reviewed = check(tmp_path, MYSTERY, corrections="reviewed: [Mystery]")
    assert reviewed.status == 0
    assert "Mystery" in reviewed.output


def test_an_answer_turns_a_question_into_a_finding_and_a_dismissal_ends_it(tmp_path):
    home = (automation(AT_SEVEN, call("switch.turn_on", "switch.range")), automation(LEAVES, LIGHT, alias="Leaving"))
    asked = check(tmp_path, *home)
    assert asked.status == 3
    assert "devices: switch.range" in " ".join(asked.output.split())
    assert check(tmp_path, *home, corrections="devices: {switch.range: other}").status == 0

    answer = "devices:\n  switch.range: stove\ndismissed:\n"
    findings = json.loads(check(tmp_path, *home, corrections=answer, options=["--json"]).output)["findings"]
    assert "stove-away" in [finding["policy"] for finding in findings]
    dismissals = "".join(f"  - {finding['key']}\n" for finding in findings)
    assert check(tmp_path, *home, corrections=answer + dismissals)[1:] == ("", 0)


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ("devices: {switch.a: oven}", "switch.a: “oven” is none of lock, "),
        ("policies_off: [lock]", "“lock” is none of "),
        ("integrations: {hue: maybe}", "Line 1"),
        ("dismiss: [a]", "only these sections: version, devices, "),
    ],
)
def test_a_mistake_in_the_corrections_is_refused_with_its_file(tmp_path, corrections, cause):
    printed = check(tmp_path, KNOWS_WHO_IS_HOME, corrections=corrections)
    assert printed.status == 2
    assert "mine.yaml: " in printed.errors
    assert cause in printed.errors


def test_a_correction_that_matches_nothing_is_pointed_out(tmp_path):
    printed = check(tmp_path, KNOWS_WHO_IS_HOME, corrections="devices: {switch.gone: stove}")
    assert printed.status == 0
    assert "“switch.gone” under devices" in printed.errors


def test_what_a_person_said_in_the_browser_is_the_same_from_its_file():
    home = home_of(automation(AT_SEVEN, UNLOCK))
    corrected = home.with_changes(
        stated={LOCK: HomeDevice(kind="garage", room="outside")},
        uses_cloud={"hue": True},
        switched_off=["stove-away"],
        own_policies=[load_built_in_policies().policies[0].with_changes(key="own-1")],
        dismissed=["012345678901"],
    )
    assert apply_corrections(home, read_corrections(write_corrections(corrected).encode())) == corrected
    assert read_corrections(b"# Nothing yet\n") == Corrections()


def test_a_service_that_always_needs_the_internet_cannot_be_called_local():
    home = home_of(automation(AT_SEVEN, UNLOCK))
    assert apply_corrections(home, Corrections(integrations={"influxdb": "local"})).uses_cloud == {"influxdb": False}
    with pytest.raises(InputError, match="always works through a cloud"):
        apply_corrections(home, Corrections(integrations={"google_assistant": "local"}))


def test_a_home_that_cannot_be_read_has_status_two(tmp_path):
    printed = run(tmp_path / "missing.yaml")
    assert printed.status == 2
    assert "missing.yaml" in printed.errors


def test_a_name_cannot_steer_the_terminal(tmp_path):
    path = tmp_path / "a\x1b[2J.yaml"
    path.write_text(yaml.safe_dump([automation(AT_SEVEN, UNLOCK)]))
    printed = run(path)
    assert "a [2J.yaml" in printed.output
    assert "\x1b" not in printed.output


def test_the_command_waits_neither_for_django_nor_for_pandas(tmp_path):
    (tmp_path / "a.yaml").write_text(yaml.safe_dump([PICTURE]))
    code = "import atexit, sys; from webapp.cli import main;"
    code += "atexit.register(lambda: print({'django', 'pandas', 'scipy'} & set(sys.modules))); main()"
    done = subprocess.run([sys.executable, "-c", code, "home", "check", tmp_path], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.endswith("set()\n")
