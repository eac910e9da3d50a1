"""The Home Assistant package and its conditions. tests/webapp/live/real/ runs it in a real Home Assistant."""

import json

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.builtin import load_bundle
from recommender.preferences.choices import choose, set_never
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import Start
from recommender.preferences.verdicts import decide
from smarthome.homeassistant.config_yaml import escape_template, write_yaml
from smarthome.homeassistant.package import PrivetAccess, write_package
from smarthome.homeassistant.package_conditions import evaluate_conditions, list_conditions
from smarthome.homeassistant.package_examples import write_condition_example
from tests.samples import rules_in
from tests.smarthome.samples import read_file

HOUSEHOLD = load_bundle("household").domain
ACCESS = PrivetAccess("http://privet.test/conditions", "http://privet.test/decisions", "the-token")
EXCEPTION = {"storage": "remote", "what": "camera", "who": "tv", "purpose": "alerts", "action": "none"}


def read_package(domain=HOUSEHOLD):
    return yaml.safe_load(write_package(domain, list_conditions(domain)[:2], ACCESS))


@settings(max_examples=6)
@given(st.lists(rules_in(HOUSEHOLD), max_size=3), st.sampled_from(["allow", "deny"]))
def test_a_condition_says_for_each_device_what_a_decision_says(rules, exception):
    preferences = Preferences.begin(HOUSEHOLD, Start(rules=[*rules, {"storage": ["local"]}]))
    preferences = choose(preferences, {"what": ["tv"], "who": ["hvac"]}, "ask")
    preferences = set_never(preferences, {"what": ["microphone"], "purpose": ["location"]}, on=True)
    preferences = preferences.with_exception(EXCEPTION, exception)
    devices = list(HOUSEHOLD.factor("who").levels)
    for state in evaluate_conditions(preferences):
        condition = state.condition
        use = {"what": condition.what.key, "purpose": condition.purpose.key, "storage": condition.storage.key}
        allowed = []
        for device in devices:
            if decide(preferences, use | {"who": device.key, "action": "none"}).decision == "allow":
                allowed.append(device)
        assert state.allowed_devices == allowed
        assert state.is_on == (allowed == devices)


def test_each_condition_has_an_id_and_a_name_of_its_own():
    conditions = list_conditions(HOUSEHOLD)
    assert len({condition.entity_id for condition in conditions}) == len(conditions)
    assert len({condition.name for condition in conditions}) == len(conditions)
    assert conditions[0].entity_id == "binary_sensor.privet_camera_presence_local"


def test_only_the_commands_hold_the_token():
    package = read_package()
    assert ACCESS.token in str(package.pop("rest_command"))
    assert ACCESS.token not in str(package)


def test_a_translated_label_stays_text_and_changes_no_id():
    definition = HOUSEHOLD.model_dump_json().replace('"Camera"', json.dumps('{{ 7 }}: "a" #'))
    sensor = read_package(HOUSEHOLD.model_validate_json(definition))["template"][1]["binary_sensor"][0]
    assert sensor["name"] == '{{ "Privet: {{ 7 }}: \\"a\\" # › Are you home › At home" }}'
    assert sensor["default_entity_id"] == "binary_sensor.privet_camera_presence_local"


@given(st.text("{}%#\"'\\\n :!&*<-é1"))
def test_any_text_comes_back_from_the_file(text):
    written = yaml.safe_load(write_yaml({"name": escape_template(text)}))["name"]
    if "{" in written:
        written = json.loads(written.removeprefix("{{").removesuffix("}}"))
    assert written == text


def test_check_my_home_reads_the_whole_of_an_automation_with_a_condition():
    [automation] = read_file(write_condition_example().encode())
    assert automation.obstacles == ()
