import csv
import json
import subprocess

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from recommender.base.errors import InputError
from smarthome.checks.inspection import Inspection
from smarthome.events.event_scenarios import ScenarioGenerator
from smarthome.events.history import EventHistory
from smarthome.home.document import Home
from tests.needs import shared
from tests.samples import BOMB
from tests.server import PRIVET
from tests.smarthome.samples import AT_SEVEN, LIGHT, UNLOCK, automation, home_of, read_file

OLD = """\
alias: Subject
trigger: {platform: state, entity_id: binary_sensor.hall_motion, to: on}
action: {service: lock.unlock, entity_id: lock.front_door}
"""
NEW = automation({"trigger": "state", "entity_id": ["binary_sensor.hall_motion"], "to": "on"}, UNLOCK)
INDENTED = "".join(f"    {line}\n" for line in OLD.splitlines())
FOUND = {"01_large_new_keys.yaml": ["pictures-outside"]}


def drop_lines(value):
    if isinstance(value, dict):
        return {key: drop_lines(inner) for key, inner in value.items() if key != "line"}
    return list(map(drop_lines, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    "content",
    [
        OLD.encode(),
        OLD.replace("\n", "\r\n").encode("utf-16"),
        f"# Caf\xe9\n---\n{OLD}".encode("cp1252"),
        f"sensor: []\nautomation old:\n  -\n{INDENTED}".encode("utf-8-sig"),
        f"homeassistant:\n packages:\n  doors:\n   automation:\n{INDENTED}".encode(),
        f"- <<: &base\n{INDENTED}  mode: queued\n  mode: single".encode(),
    ],
)
def test_every_shape_of_file_reads_alike(content):
    assert [drop_lines(read.plain()) for read in read_file(content)] == [
        drop_lines(home_of(NEW).automations[0].plain())
    ]


def test_each_real_file_is_read_whole_and_says_only_what_matters():
    for row in csv.DictReader(shared("homes", "automations", "SOURCES.csv").open()):
        home = Home().with_file("a", read_file(shared("homes", "automations", row["file"]).read_bytes()))
        report = Inspection(home).report()
        assert report.automations == int(row["automations"])
        assert [finding.policy for finding in report.findings] == FOUND.get(row["file"], [])
        assert not any("form" in read.obstacles for read in home.automations)


@pytest.mark.parametrize(
    ("part", "obstacle"),
    [
        ("action: {service_template: '{{ trigger.event.data.what }}'}", "template"),
        ("action: {service: lock.unlock, entity_id: '{{ states(\"input_text.which\") }}'}", "template"),
        ("action: !include actions.yaml", "placeholder"),
        ("action: {service: script.open_up}", "script"),
        ("action: {service: homeassistant.turn_on, entity_id: scene.party}", "script"),
        ("action: {service: switch.turn_on, target: {area_id: kitchen}}", "ids"),
        ("action: {service: homemade.wiggle, entity_id: lock.front}", "command"),
        ("action: {service: shell_command.open}", "command"),
        ("action: {dance: true}", "form"),
        ("use_blueprint: {path: a.yaml}", "blueprint"),
    ],
)
def test_what_cannot_be_followed_is_named(part, obstacle):
    assert read_file(f"trigger: {{platform: sun, event: sunset}}\n{part}".encode())[0].obstacles == (obstacle,)


def test_no_secret_is_kept():
    text = """
    - trigger:
        - {platform: webhook, webhook_id: SECRET1}
        - {platform: state, entity_id: sensor.keypad, to: SECRET2}
        - {platform: state, entity_id: sensor.last, to: '918273'}
        - {platform: mqtt, topic: SECRET3, payload: SECRET4}
      condition: {condition: state, entity_id: input_text.word, state: SECRET5}
      description: SECRET6
      action:
        - {service: alarm_control_panel.alarm_disarm, entity_id: alarm_control_panel.a, data: {code: SECRET7}}
        - {service: notify.me, data: {message: SECRET8, target: !secret SECRET9, url: 'https://SECRET.example'}}
    """
    kept = read_file(text.encode())[0].model_dump_json()
    assert "secret" not in kept.lower()
    assert "918273" not in kept
    assert "alarm_control_panel.a" in kept


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BOMB.encode(), "aliases written out"),
        (b"#" * 2**23, "limit of 4 MB"),
        (b"- alias: [", "not valid YAML"),
        (b"light:\n  - platform: hue", "holds no automations"),
        (b"- !!python/object/apply:os.getcwd []", "not valid YAML"),
        (b"[" * 5000, "nested too deeply|nesting depth"),
        (b"\x89PNG\0\0\0", "not text"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_file(content)


KEYS = """
    trigger triggers platform condition conditions action actions service entity_id target data to from above below
    at after before weekday state zone id if then else choose sequence default repeat while parallel delay
    wait_for_trigger type domain device_id option position and not use_blueprint input attribute alias enabled
    event_type variables for_each count until wait_template timeout scene event stop response_variable entities
"""
WORDS = """
    state numeric_state time sun zone device event trigger on off home 5 nan 07:00 all lock.unlock lock.a person.b
    sensor.c zone.home cover.toggle cover.d notify.e input_select.mode camera.snapshot {{x}} lock unlock
    scene.apply scene.create script.turn_on automation.trigger automation.f mqtt.publish device_tracker.see
"""
VALUES = st.recursive(
    st.none() | st.sampled_from(WORDS.split()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
    max_leaves=25,
)


@given(VALUES, VALUES, VALUES)
def test_any_jumble_of_the_right_words_is_checked_without_a_crash(trigger, condition, action):
    inspection = Inspection(
        home_of({"trigger": [trigger, AT_SEVEN], "condition": condition, "action": [action, LIGHT]})
    )
    assert inspection.report().automations == 1
    assert ScenarioGenerator(inspection.inventory, EventHistory()).draw("down")


@pytest.mark.parametrize(
    ("content", "status"),
    [("# nothing yet", 0), (yaml.safe_dump([NEW]), 1), ("- [", 2), ("- use_blueprint: {path: a}", 3)],
    ids=range(4),
)
def test_the_command_says_by_its_status_what_it_found(tmp_path, content, status):
    (tmp_path / "a.yaml").write_text(content)
    done = subprocess.run([PRIVET, "home", "check", tmp_path / "a.yaml", "--json"], capture_output=True, text=True)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    if status == 1:
        assert [(finding["policy"], finding["automations"]) for finding in json.loads(done.stdout)["findings"]] == [
            ("open-on-presence", ["Subject"])
        ]
