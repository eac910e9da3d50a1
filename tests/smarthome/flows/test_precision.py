"""Findings about data that say no more, and change no more, than they should."""

import pytest

from smarthome.flows.data_kinds import MOTION, WHEREABOUTS, classify_state
from tests.smarthome.flows.samples import do, findings_about_data, home_with, leaving, report_of
from tests.smarthome.samples import AT_SEVEN, automation


def snapshot(camera):
    return do("camera.snapshot", entity_id=camera, filename="/config/www/a.jpg")


def calling_with_two_cameras(step):
    callers = [automation(AT_SEVEN, do("script.show", cam=cam), alias=cam) for cam in ("camera.hall", "camera.shed")]
    return home_with(automation=callers, script={"show": {"sequence": [step]}})


def test_moving_a_picture_changes_only_its_file():
    [finding] = findings_about_data(calling_with_two_cameras(snapshot("{{ cam }}")))
    assert finding.yaml == "filename: /media/your_file_name.jpg\n"


def test_one_file_that_an_automation_saves_twice_is_one_finding():
    script = {"save": {"sequence": [snapshot("camera.hall")]}}
    assert len(findings_about_data(home_with(snapshot("camera.hall"), do("script.save"), script=script))) == 1


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ({"url": "https://menus.example.com/?day={{ now().day }}"}, []),
        ({"url": "https://menus.example.com/?text=Hello"}, ["messages"]),
        ({"url": "https://menus.example.com/", "method": "POST", "payload": "Hello"}, ["messages"]),
    ],
)
def test_a_request_that_only_fetches_is_no_message(command, expected):
    home = home_with(do("rest_command.ask"), rest_command={"ask": command})
    assert [data for data, _destination, _recipient in leaving(home)] == expected


def test_a_geofencing_app_has_whereabouts():
    assert leaving(home_with(geofency={})) == [("whereabouts", "maker", "Geofency")]


def test_a_summary_of_motion_is_no_whereabouts():
    assert classify_state("input_boolean.motion_seen", "away_sign", "") == MOTION


def test_a_cars_position_is_whereabouts():
    assert classify_state("device_tracker.car", "car", "") == WHEREABOUTS


def test_a_part_of_an_id_is_not_named_as_a_source():
    message = "{{ states('sensor._level') }} {{ states('sensor.tank') }}"
    [line] = report_of(home_with(do("telegram_bot.send_message", message=message))).leaving
    assert line.sources == ["tank"]


def test_an_entity_that_only_an_integration_has_goes_by_its_own_name():
    entry = {"entity_id": "binary_sensor.zone_3", "platform": "abode", "name": "Hatch", "device_class": "door"}
    [line] = report_of(home_with(storage={"core.entity_registry": {"entities": [entry]}})).leaving
    assert line.sources == ["Hatch"]
