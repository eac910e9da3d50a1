"""The engine and its command, on a real Home Assistant."""

from argparse import ArgumentParser
from io import StringIO

import yaml

from smarthome.checks.inspection import Inspection
from smarthome.configuration.loading import load_paths
from smarthome.execution.comparison import compare
from smarthome.execution.findings import find_danger
from smarthome.execution.timelines import FIRST_MINUTE, Step, Timeline
from smarthome.home.configured import read_home
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import automation, becomes, call, configuration_of
from webapp.management import home_play

LEAVING = becomes("person.ada", "not_home")
UNLOCK = call("lock.unlock", "lock.front_door")
LEAVE = Timeline([Step(FIRST_MINUTE, (("person.ada", "not_home"),)), Step(FIRST_MINUTE + 4), Step(FIRST_MINUTE + 5)])


def configure(*actions, trigger=LEAVING, **sections):
    return configuration_of({"automation": [automation(trigger, *actions)], **sections})


def play(home_assistant, configuration, timeline=LEAVE):
    return compare(home_assistant, configuration, Inventory(read_home(configuration)), timeline)


def find_first_danger(configuration):
    inspection = Inspection(read_home(configuration))
    return inspection.inventory, find_danger(inspection, inspection.report().findings[0])


def test_a_simulator_that_is_a_minute_early_is_caught_at_that_minute(home_assistant):
    misread = Inventory(read_home(configure({"delay": {"minutes": 4}}, UNLOCK)))
    comparison = compare(home_assistant, configure({"delay": {"minutes": 5}}, UNLOCK), misread, LEAVE)
    assert [outcome.differences for outcome in comparison.outcomes] == [[], ["lock.front_door"], []]
    assert not comparison.agrees


def test_a_finding_is_not_reached_once_it_is_mended(home_assistant):
    inventory, danger = find_first_danger(configure(UNLOCK))
    for actions, is_reached in (([UNLOCK], True), ([{"stop": "Mended"}, UNLOCK], False)):
        comparison = compare(home_assistant, configure(*actions), inventory, danger.timeline)
        assert danger.is_reached(comparison.recording.readings) == is_reached


def test_a_chat_is_sent_the_command_that_leads_to_the_finding(home_assistant):
    options = []
    for command, action in (("/lamp", call("light.turn_on", "light.hall")), ("/open", UNLOCK), ("/nothing", [])):
        options.append({"conditions": f"{{{{ trigger.event.data.command == '{command}' }}}}", "sequence": action})
    configuration = configure({"choose": options}, trigger={"trigger": "event", "event_type": "telegram_command"})
    inventory, danger = find_first_danger(configuration)
    comparison = compare(home_assistant, configuration, inventory, danger.timeline)
    assert danger.is_reached(comparison.recording.readings)


def test_services_that_reach_outside_are_noted_and_not_run(home_assistant, tmp_path):
    outside = [
        {"action": "shell_command.mark"},
        call("camera.snapshot", "camera.porch", filename=str(tmp_path / "picture.jpg")),
        {"action": "homeassistant.stop"},
        {"action": "automation.reload"},
    ]
    configuration = configure(*outside, UNLOCK, shell_command={"mark": f"touch {tmp_path}/mark"})
    readings = play(home_assistant, configuration).recording.readings
    assert {"shell_command.mark", "camera.snapshot"} <= {deed.service for deed in readings[0].deeds}
    assert readings[-1].states["lock.front_door"] == "unlocked"
    assert list(tmp_path.iterdir()) == []


def test_groups_and_template_entities_are_worked_out_by_home_assistant(home_assistant):
    configuration = configure(
        call("light.turn_on", "light.all_lamps"),
        call("switch.turn_on", "switch.opener"),
        trigger=becomes("binary_sensor.empty", "on"),
        group={"family": {"entities": ["person.ada"]}},
        light=[{"platform": "group", "name": "All lamps", "entities": ["light.hall", "light.den"]}],
        template=[
            {"binary_sensor": [{"name": "Empty", "state": "{{ is_state('group.family', 'not_home') }}"}]},
            {"switch": [{"name": "Opener", "turn_on": [UNLOCK], "turn_off": []}]},
        ],
    )
    comparison = play(home_assistant, configuration)
    commands = {deed.entity: deed.state for deed in comparison.outcomes[0].real.deeds if deed.state}
    assert commands == {"light.hall": "on", "light.den": "on", "switch.opener": "on", "lock.front_door": "unlocked"}
    assert comparison.agrees


def test_an_endless_loop_is_stopped_and_an_invalid_automation_is_named(home_assistant):
    flicker = {"repeat": {"while": "{{ true }}", "sequence": [call("light.toggle", "light.hall")]}}
    assert play(home_assistant, configure(flicker)).recording.is_endless
    assert play(home_assistant, configure(UNLOCK, {"delay": "soon"})).left_out == ["Subject"]


def test_the_command_prints_the_timeline_and_says_how_it_went(python, tmp_path):
    path = tmp_path / "automations.yaml"
    parser = ArgumentParser()
    home_play.add_arguments(parser)

    def run(*arguments):
        output = StringIO()
        options = vars(parser.parse_args([str(path), "--home-assistant", str(python), *arguments]))
        return home_play.play_and_print(options, output, output), output.getvalue()

    path.write_text(yaml.safe_dump([automation(LEAVING, UNLOCK)]))
    key = Inspection(read_home(load_paths([path]))).report().findings[0].key
    status, text = run("--finding", key)
    assert status == 0
    assert "person.ada becomes not_home\n    Home Assistant called lock.unlock.\n" in text
    assert "lock.front_door: unlocked in both" in text
    assert text.endswith("Home Assistant reached the finding’s unsafe state.\n")
    assert run("--flavour", "down", "--seed", "3")[0] == 0
    assert run("--finding", "other")[0] == 2

    # Privet takes this test to go either way, and with pretend devices it fails.
    only_if = ["{{ state_attr('sensor.rain', 'level') is number }}"]
    path.write_text(yaml.safe_dump([automation(LEAVING, UNLOCK, only_if=only_if)]))
    key = Inspection(read_home(load_paths([path]))).report().findings[0].key
    status, text = run("--finding", key)
    assert status == 1
    assert "did not reach" in text
