"""What only a real Home Assistant shows of its logbook."""

import os
import time
from datetime import UTC, datetime

import pytest

from benchmarks.hosting.stack import until
from smarthome.homeassistant import logbook
from smarthome.homeassistant.connection import open_connection
from smarthome.homeassistant.snapshot import take_snapshot
from tests.webapp.live.real import HomeAssistant

HEATER = "input_boolean.desk_light"
HALL = "input_boolean.hall_light"
THERMOSTAT = f"""
input_number: {{warmth: {{min: 0, max: 30, initial: 15}}}}
climate: [{{platform: generic_thermostat, name: Den, heater: {HEATER}, target_sensor: input_number.warmth}}]
"""
# More calls at once than the stream has room for.
FLOOD = [{"repeat": {"count": 2500, "sequence": {"action": "input_boolean.turn_off", "entity_id": HALL}}}]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home_assistant = HomeAssistant(os.environ["PRIVET_TEST_HOME_ASSISTANT"], tmp_path_factory.mktemp("home"))
    with (home_assistant.config / "configuration.yaml").open("a") as file:
        file.write(THERMOSTAT)
    try:
        home_assistant.start()
        yield home_assistant
    finally:
        home_assistant.kill()


@pytest.fixture
def person(running):
    with open_connection(running.url, running.token) as connection:
        yield connection


@pytest.fixture
def stream(running):
    with open_connection(running.url, running.token) as connection:
        following = logbook.LogbookStream(connection, take_snapshot(connection), datetime.now(UTC))
        collect(following, seconds=1.5)
        yield following


def collect(stream, seconds):
    commands = set()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        commands.update((command.entity, command.action) for command in stream.wait_for_commands(0.1))
    return commands


def test_a_thermostat_switching_its_heater_is_no_command_and_a_person_doing_so_is(person, stream):
    data = {"entity_id": "climate.den", "temperature": 25, "hvac_mode": "heat"}
    person.ask("call_service", domain="climate", service="set_temperature", service_data=data)
    person.call("climate.turn_on", "climate.den")
    commands = collect(stream, seconds=2)
    assert person.states()[HEATER]["state"] == "on"
    assert commands == {("climate.den", "on")}
    person.call("homeassistant.turn_off", HEATER)
    assert (HEATER, "off") in collect(stream, seconds=2)


def test_a_command_after_the_stream_has_overflowed_still_arrives(person, monkeypatch, request):
    monkeypatch.setattr(logbook, "RENEWAL_SECONDS", 8)
    stream = request.getfixturevalue("stream")
    person.ask("execute_script", sequence=FLOOD)
    person.call("input_boolean.turn_on", HALL)
    assert collect(stream, seconds=1) == set()
    until(lambda: (HALL, "on") in collect(stream, seconds=1), 90)
