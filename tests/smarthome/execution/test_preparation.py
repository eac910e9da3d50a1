"""What the engine makes of a configuration and a finding, which needs no Home Assistant."""

import json
from argparse import ArgumentParser
from io import StringIO

import yaml

from smarthome.checks.inspection import Inspection
from smarthome.events.history import Event
from smarthome.events.playback import PRESENCE, Playback
from smarthome.execution.findings import find_danger
from smarthome.execution.furnishing import Furnishing
from smarthome.execution.process import Deed, Reading
from smarthome.execution.rewriting import NEVER_FIRING, rewrite
from smarthome.execution.timelines import SUNSET, add_daylight, build_scenario_timeline
from smarthome.home.configured import read_home
from smarthome.simulation.clock import DAY
from smarthome.simulation.inventory import Inventory
from tests.smarthome.samples import automation, becomes, call, configuration_of, home_of
from webapp.management import home_play

UNLOCK = call("lock.unlock", "lock.front_door")
LEAVING = becomes("person.ada", "not_home")


def find_first_danger(*automations):
    inspection = Inspection(home_of(*automations))
    return find_danger(inspection, inspection.report().findings[0])


def test_no_integration_command_or_secret_is_passed_on():
    configuration = configuration_of(
        """
        mqtt: {broker: private-broker}
        shell_command: {run: private-command}
        rest_command: {post: {url: private-url}}
        zone: [{name: Work, latitude: private-latitude}]
        lock: [{platform: private-platform}]
        automation:
          - triggers: [{trigger: mqtt, topic: private-topic}, {trigger: state, entity_id: person.ada}]
            actions:
              - {action: lock.unlock, entity_id: lock.front_door, data: {code: !secret private-code}}
              - {action: notify.family, data: {message: private-message}}
        """
    )
    request = Furnishing(configuration, Inventory(read_home(configuration))).describe({})
    assert "private" not in json.dumps(request)
    assert request["sections"]["automation"][0]["triggers"][0] == NEVER_FIRING
    assert set(request["devices"]) == {"lock.front_door", "person.ada"}


def test_values_get_their_types_back_and_states_stay_text():
    written = {"local_only": "false", "to": "true", "state": "5", "variables": {"limit": "5", "code": "007"}}
    assert rewrite(written) == {
        "local_only": False,
        "to": "true",
        "state": "5",
        "variables": {"limit": 5, "code": "007"},
    }


def test_a_scenario_only_goes_forward_and_gets_its_sunsets():
    inventory = Inventory(home_of(automation(LEAVING, UNLOCK)))
    events = [Event(600, PRESENCE, "away"), Event(600, "lock.front_door", "locked"), Event(500, PRESENCE, "home")]
    timeline = build_scenario_timeline(events, inventory)
    first = timeline.steps[0].minute
    assert [step.minute - first for step in timeline.steps[:3]] == [0, 1, DAY - 100]
    assert timeline.steps[0].changes == (("person.ada", "not_home"),)
    sunset = add_daylight(timeline).steps[2]
    assert (sunset.minute % DAY, sunset.changes) == (SUNSET, (("sun.sun", "below_horizon"),))


def test_a_finding_is_reached_only_by_its_own_act():
    danger = find_first_danger(automation(LEAVING, {"delay": {"minutes": 10}}, UNLOCK))
    steps = danger.timeline.steps
    assert danger.timeline.first_states == {"lock.front_door": "locked", "person.ada": "home"}
    assert steps[0].changes == (("person.ada", "not_home"),)
    assert steps[-1].minute > steps[0].minute + 10
    for alias, state, is_reached in (
        ("Subject", "unlocked", True),
        ("Subject", "locked", False),
        ("X", "unlocked", False),
    ):
        deed = Deed(automation=alias, entity="lock.front_door", state=state)
        assert danger.is_reached([Reading(states={}, deeds=(deed,))]) == is_reached


def test_a_finding_about_an_outage_has_one():
    danger = find_first_danger(automation(becomes("device_tracker.phone", "home"), UNLOCK))
    assert danger.timeline.first_states["device_tracker.phone"] == "home"
    assert [step.changes[0][1] for step in danger.timeline.steps[:2]] == ["unavailable", "home"]


def test_a_trigger_an_hour_after_sunset_waits_for_that_hour():
    home = home_of(automation({"trigger": "sun", "event": "sunset", "offset": "01:00:00"}, UNLOCK))
    playback = Playback(Inventory(home), {"sun.sun": "above_horizon"}, SUNSET, is_literal=True)
    assert playback.play(Event(SUNSET, "sun.sun", "below_horizon")) == []
    assert [act.minute for act in playback.advance(DAY)] == [SUNSET + 60]


def test_a_template_that_holds_already_does_not_fire_again():
    either = "{{ is_state('switch.left', 'on') or is_state('switch.right', 'on') }}"
    home = home_of(automation({"trigger": "template", "value_template": either}, call("light.toggle", "light.hall")))
    playback = Playback(Inventory(home), is_literal=True)
    assert len(playback.play(Event(1, "switch.left", "on"))) == 1
    assert playback.play(Event(2, "switch.right", "on")) == []


def test_the_command_names_a_python_that_is_not_there(tmp_path):
    path = tmp_path / "automations.yaml"
    path.write_text(yaml.safe_dump([automation(LEAVING, UNLOCK)]))
    parser = ArgumentParser()
    home_play.add_arguments(parser)
    options = vars(parser.parse_args([str(path), "--home-assistant", str(tmp_path / "python")]))
    errors = StringIO()
    assert home_play.play_and_print(options, StringIO(), errors) == 2
    assert errors.getvalue().startswith(f"Cannot run {tmp_path}/python: No such file")
