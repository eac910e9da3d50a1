from datetime import UTC, datetime

import pytest

from smarthome.checks.inspection import Inspection
from smarthome.home.document import Home
from smarthome.homeassistant import logbook
from smarthome.homeassistant.changes import HomeChange
from smarthome.homeassistant.connection import Connection, Refused
from smarthome.homeassistant.plans import Planner
from smarthome.homeassistant.snapshot import take_snapshot
from tests.smarthome.homeassistant.test_plans import LOCAL_ONLY
from tests.smarthome.samples import AT_SEVEN, LOCK, UNLOCK, automation, call

LIGHT = "light.hall"


class Replies(Connection):
    """Answers each request from a table, and refuses any other, as a home without that integration does."""

    def __init__(self, states, **replies):
        super().__init__(socket=None, url="", token="")
        self.asked = []
        self.events = []
        self.replies = {
            "get_states": [
                {"entity_id": entity, "state": "on", "attributes": {}} | states[entity] for entity in states
            ],
            "get_config": {"time_zone": "UTC"},
            "auth/current_user": {"id": "kim"},
            "config/entity_registry/list": [],
            "config/device_registry/list": [],
            "config/area_registry/list": [],
            "homeassistant/expose_entity/list": {"exposed_entities": {}},
            "logbook/event_stream": None,
        } | replies

    def ask(self, kind, **fields):
        self.asked.append((kind, fields))
        if kind not in self.replies:
            raise Refused(kind)
        return self.replies[kind]

    def next_event(self, seconds):
        return self.events.pop(0) if self.events else None


def plan_for(connection):
    snapshot = take_snapshot(connection)
    return Planner(snapshot, Inspection(snapshot.merge_into_home(Home())), LOCAL_ONLY, {}).plan()


def report_on_running(action, states, **replies):
    config = {"automation/config": {"config": automation(AT_SEVEN, action)}}
    connection = Replies({"automation.subject": {}, "person.kim": {}, LOCK: {}} | states, **config, **replies)
    return Inspection(take_snapshot(connection).merge_into_home(Home())).report()


def test_a_running_script_is_followed():
    script = {"script/config": {"config": {"sequence": [{"delay": 5}, UNLOCK]}}}
    report = report_on_running({"action": "script.let_in"}, {"script.let_in": {}}, **script)
    assert [finding.policy for finding in report.findings] == ["unlock-away"]
    assert report.unchecked == []


def test_a_scene_whose_states_are_not_told_may_set_any():
    report = report_on_running(call("scene.turn_on", "scene.a"), {"scene.a": {"attributes": {"entity_id": [LOCK]}}})
    assert [finding.policy for finding in report.findings] == ["unlock-away"]


def test_a_template_switch_whose_actions_are_not_told_is_not_called_checked():
    source = {"entity/source": {"switch.a": {"domain": "template"}}}
    report = report_on_running(call("switch.turn_on", "switch.a"), {"switch.a": {}}, **source)
    assert [entry.automation for entry in report.unchecked] == ["Subject"]


def test_what_a_filter_exposes_is_left_to_the_owner_and_never_called_hidden():
    status = {"alexa_entities": {"include_domains": ["light"]}, "email": "kim@example.org"}
    connection = Replies({LIGHT: {}, LOCK: {}}, **{"cloud/status": status})
    plan = plan_for(connection)
    assert plan.changes == []
    (instruction,) = plan.by_hand
    assert "exclude_entities" in instruction
    assert instruction.endswith(f"{LIGHT}.")
    assert "kim@" not in take_snapshot(connection).to_json()

    change = HomeChange(control="exposure", entity=LIGHT, assistant="cloud.alexa", text="", reason="")
    assert change.read_state(connection) == "on"
    with pytest.raises(Refused, match="filter"):
        change.switch(connection, "off")


@pytest.mark.parametrize(("engine", "texts"), [("home_assistant", []), ("openai", [f"Hide “{LIGHT}” from Assist"])])
def test_exposure_to_assist_counts_once_an_outside_model_answers(engine, texts):
    replies = {
        "homeassistant/expose_entity/list": {"exposed_entities": {LIGHT: {"conversation": True}}},
        "assist_pipeline/pipeline/list": {"pipelines": [{"conversation_engine": f"conversation.{engine}"}]},
        "entity/source": {"conversation.openai": {"domain": "openai_conversation"}},
    }
    plan = plan_for(Replies({LIGHT: {}, "conversation.openai": {}}, **replies))
    assert [change.text for change in plan.changes] == texts


def follow(connection):
    return logbook.LogbookStream(connection, take_snapshot(connection), datetime.fromtimestamp(0, UTC))


def test_a_silent_stream_is_renewed_from_where_it_was_complete(monkeypatch):
    monkeypatch.setattr(logbook, "RENEWAL_SECONDS", 0)
    connection = Replies({LIGHT: {}})
    stream = follow(connection)
    connection.events = [{"events": [], "partial": True, "end_time": 90}, {"events": [], "end_time": 60}]
    stream.wait_for_commands(0)
    assert stream.is_catching_up
    stream.wait_for_commands(0)
    assert not stream.is_catching_up
    stream.wait_for_commands(0)
    starts = [fields["start_time"] for kind, fields in connection.asked if kind == "logbook/event_stream"]
    assert starts == ["1970-01-01T00:00:00+00:00", "1970-01-01T00:01:00+00:00"]


@pytest.mark.parametrize(("own_user", "count"), [(None, 0), ("kim", 1)])
def test_a_heater_that_a_thermostat_switches_is_no_command(own_user, count):
    heater = {"last_changed": "1970-01-01T00:01:00+00:00", "context": {"user_id": own_user}}
    source = {"entity/source": {"climate.den": {"domain": "generic_thermostat"}}}
    connection = Replies({"switch.heater": heater, "climate.den": {}}, **source)
    entry = {"entity_id": "switch.heater", "state": "on", "when": 60, "context_user_id": "kim"}
    connection.events = [{"events": [entry | {"context_domain": "homeassistant"}]}]
    assert len(follow(connection).wait_for_commands(0)) == count
