"""What the settings make of the data that leaves."""

import pytest
import yaml

from smarthome.checks.home_report import make_short_key
from smarthome.home.document import Home
from tests.smarthome.flows.samples import NO_SHARING, WHERE, allowing, do, findings_about_data, home_with, report_of
from tests.smarthome.samples import AT_SEVEN, LEAVES, LIGHT, PICTURE, automation, becomes, home_of

EVERYTHING = allowing("local", "remote", "third_party")


@pytest.mark.parametrize(
    ("trigger", "service", "message", "preferences", "expected"),
    [
        (AT_SEVEN, "notify.telegram", WHERE, NO_SHARING, ["high"]),
        (LEAVES, "notify.telegram", "Bye", NO_SHARING, ["medium"]),
        (AT_SEVEN, "notify.telegram", "{{ states('input_boolean.away_mode') }}", NO_SHARING, ["medium"]),
        (AT_SEVEN, "notify.telegram", "{{ states('lock.front_door') }}", NO_SHARING, ["medium"]),
        (AT_SEVEN, "notify.telegram", "Good morning", NO_SHARING, ["low"]),
        (AT_SEVEN, "notify.ntfy", WHERE, NO_SHARING, ["medium"]),
        (AT_SEVEN, "notify.telegram", WHERE, EVERYTHING, []),
        (AT_SEVEN, "notify.telegram", WHERE, None, []),
        (AT_SEVEN, "notify.mobile_app_kim", WHERE, NO_SHARING, []),
        (AT_SEVEN, "notify.mobile_app_kim", WHERE, allowing("local"), ["low"]),
        (LEAVES, "notify.twitter", "Bye", None, ["high"]),
        (LEAVES, "notify.twitter", "Bye", EVERYTHING, ["high"]),
        (AT_SEVEN, "notify.twitter", "Good morning", None, []),
    ],
)
def test_severity_follows_the_data_the_recipient_and_the_settings(trigger, service, message, preferences, expected):
    home = home_with(do(service, message=message), trigger=trigger)
    assert [finding.severity for finding in findings_about_data(home, preferences)] == expected


@pytest.mark.parametrize(
    ("preferences", "verdict", "policies"),
    [(None, "no_settings", ["pictures-outside"]), (NO_SHARING, "denied", ["preferences"]), (EVERYTHING, "allowed", [])],
)
def test_pictures_to_an_outside_service_are_a_finding_unless_settings_allow_them(preferences, verdict, policies):
    home = home_of(PICTURE)
    assert [line.verdict for line in report_of(home, preferences).leaving] == [verdict]
    assert [finding.policy for finding in findings_about_data(home, preferences)] == policies


@pytest.mark.parametrize("preferences", [NO_SHARING, allowing("local")])
@pytest.mark.parametrize(
    "step",
    [
        do("telegram_bot.send_photo", url="/api/camera_proxy/camera.hall"),
        do("tts.cloud_say", message=WHERE),
        do("conversation.process", agent_id="conversation.chatgpt", text=WHERE),
        do("ai_task.generate_data", entity_id="ai_task.openai", instructions=WHERE),
        {"action": "camera.snapshot", "target": {"entity_id": "camera.hall"}, "data": {"filename": "www/a.jpg"}},
    ],
)
def test_the_change_that_a_finding_gives_ends_it(step, preferences):
    (finding,) = findings_about_data(home_with(step), preferences)
    report = report_of(home_with(yaml.safe_load(finding.yaml)), preferences)
    assert (report.findings, report.questions) == ([], [])


def test_like_steps_are_one_finding_whose_key_outlasts_an_edit_above_it():
    steps = [do("notify.telegram", message=WHERE), do("notify.telegram", message=f"{WHERE}!")]
    (finding,) = findings_about_data(home_with(*steps))
    assert f"See line {finding.line + 3}." in finding.fix
    assert [moved.key for moved in findings_about_data(home_with(LIGHT, *steps))] == [finding.key]


def test_minor_messages_and_uses_at_home_are_one_finding_each():
    motion = becomes("binary_sensor.hall_motion", "on")
    automations = [automation(motion, LIGHT, do("notify.telegram", message=name), alias=name) for name in "ABC"]
    findings = findings_about_data(home_of(*automations), allowing("remote"))
    assert [(finding.severity, finding.automations) for finding in findings] == [("low", ["A", "B", "C"])] * 2


def test_a_home_stored_with_only_channels_and_shares_is_checked_and_keeps_what_was_put_aside():
    steps = [{"kind": "send", "entity": "notify.telegram_bot_send_photo", "shares": ["camera.porch"]}]
    home = Home.read({"automations": [{"alias": "Old", "triggers": [{"source": "time"}], "steps": steps}]})
    (finding,) = findings_about_data(home)
    assert (finding.severity, finding.title) == ("high", "Pictures from “porch” go to Telegram")

    stored_key = make_short_key(("third_party", "camera", "", "alerts"), ["Old"])
    report = report_of(home.with_changes(dismissed=[stored_key]))
    assert report.findings == []
    assert [finding.key for finding in report.dismissed] == [stored_key]
