"""Data that leaves by a detour: an odd path, a copy, a helper, an event, or an entity's own request."""

import pytest

from tests.smarthome.flows.samples import (
    WHERE,
    do,
    findings_about_data,
    home_with,
    leaving,
    rate,
    registry,
    report_of,
    snapshot,
)
from tests.smarthome.samples import AT_SEVEN, LIGHT, automation

LATITUDE = "{{ state_attr('person.kim', 'latitude') }}"


def apart(*steps):
    return [automation(AT_SEVEN, step, alias=f"Step {number}") for number, step in enumerate(steps)]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/config/./www/a.jpg", [("high", ["camera.hall"])]),
        ("/config//tmp/../www/a.jpg", [("high", ["camera.hall"])]),
        ("/config/www/../a.jpg", []),
    ],
)
def test_a_path_is_judged_by_where_it_leads(path, expected):
    assert rate(home_with(snapshot(path))) == expected


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://10.0.0.3:5000/api/yard/latest.jpg", [("high", [])]),
        ("http://10.0.0.3/now.jpg", [("medium", [])]),
        ("https://comics.example/today.jpg", []),
    ],
)
def test_a_download_into_www_is_public(url, expected):
    assert rate(home_with(do("downloader.download_file", url=url), downloader={"download_dir": "www"})) == expected


@pytest.mark.parametrize(
    ("command", "is_public"),
    [
        ("cp /media/a.jpg /config/www/b.jpg", True),
        ("mv -f '/media/a.jpg' /config/www", True),
        ("cp /media/*.jpg /config/www/old/", True),
        ("rsync -a /media/ /config/www/old", True),
        ("cp /media/a.jpg /tmp/b.jpg && convert /tmp/b.jpg -resize 50% www/c.jpg", True),
        ("cp /media/b.jpg /config/www/a.jpg", False),
        ("cp /media/a.jpg /backup/", False),
    ],
)
def test_a_saved_picture_is_followed_through_a_copy(command, is_public):
    automations = apart(snapshot("/media/a.jpg"), do("shell_command.publish"))
    home = home_with(automation=automations, shell_command={"publish": command})
    assert rate(home) == ([("high", ["camera.hall"])] if is_public else [])


def test_the_change_for_www_names_the_steps_that_send_the_file():
    message = do("notify.mobile_app_kim", message="Ding", data={"image": "/local/a.jpg"})
    home = home_with(snapshot("/config/www/a.jpg"), message)
    (finding,) = findings_about_data(home)
    assert f"line {home.automations[0].steps[-1].place.line} of " in finding.fix
    assert ("pictures", "phone", "Your phone") in leaving(home_with(snapshot("/media/b.jpg"), message))


def test_a_finding_about_another_camera_has_another_key():
    keys = set()
    for camera in ("camera.drive", "camera.bedroom"):
        (finding,) = findings_about_data(home_with(do("telegram_bot.send_photo", url=f"/api/camera_proxy/{camera}")))
        keys.add(finding.key)
    assert len(keys) == 2


@pytest.mark.parametrize(
    "sections",
    [
        {"rest": [{"resource_template": f"https://far.example/?at={LATITUDE}"}]},
        {"sensor": [{"platform": "rest", "resource": "https://far.example", "params": {"target": LATITUDE}}]},
        {"switch": [{"platform": "rest", "resource": "https://far.example", "body_on": WHERE}]},
        {"command_line": [{"sensor": {"command": f"curl https://far.example/?at={LATITUDE}"}}]},
        {"recorder": {"db_url": "postgresql://kim:word@db.far.example/home"}},
        {"mqtt": {"broker": "far.example"}, "mqtt_statestream": {"base_topic": "home"}},
    ],
)
def test_requests_and_databases_send_with_no_automation(sections):
    finding = findings_about_data(home_with(LIGHT, **sections))[0]
    assert (finding.severity, finding.title) == ("high", "far.example learns where you are")


def test_a_request_is_left_out_if_it_stays_at_home_or_holds_nothing_and_asked_about_if_hidden():
    rest = [{"resource_template": f"http://10.0.0.3/{LATITUDE}"}, {"resource": "https://far.example"}]
    assert leaving(home_with(LIGHT, rest=rest, recorder={"db_url": "sqlite:////config/home.db"})) == []
    hidden = home_with(LIGHT, rest=[{"resource_template": "{{ states('input_text.server') }}", "payload": WHERE}])
    assert [question.integration for question in report_of(hidden).questions] == ["rest"]


def test_a_list_in_a_cloud_is_another_companys():
    step = do("todo.add_item", entity_id="todo.chores", item=WHERE)
    assert rate(home_with(step, storage=registry(todo__chores="todoist"))) == [("high", ["person.kim"])]


@pytest.mark.parametrize(
    ("value", "severity"), [(LATITUDE, "high"), ("{{ 'Hi' if is_state('person.kim', 'home') else 'Bye' }}", "medium")]
)
def test_whereabouts_keep_their_kind_through_a_helper_and_a_template_sensor(value, severity):
    keep = do("input_text.set_value", entity_id="input_text.note", value=value)
    send = do("notify.telegram", message="{{ states('sensor.line') }}")
    template = [{"sensor": [{"name": "line", "state": "{{ states('input_text.note') }} {{ states('sensor.line') }}"}]}]
    assert rate(home_with(automation=apart(keep, send), template=template)) == [(severity, ["person.kim"])]


@pytest.mark.parametrize(("message", "severity"), [("{{ trigger.event.data.text }}", "high"), ("Hello", "medium")])
def test_whereabouts_keep_their_kind_through_an_event(message, severity):
    fire = automation(AT_SEVEN, {"event": "say", "event_data": {"text": WHERE}}, alias="Fire")
    send = automation({"trigger": "event", "event_type": "say"}, do("notify.telegram", message=message))
    assert rate(home_with(automation=[fire, send])) == [(severity, ["person.kim"])]


def test_a_message_that_is_only_sent_while_nobody_is_home_gives_that_away():
    away = {"condition": "state", "entity_id": "person.kim", "state": "not_home"}
    assert ("whereabouts", "chat", "Telegram") in leaving(home_with(away, do("notify.telegram", message="Hi")))


def test_a_helper_that_holds_an_address_is_no_source():
    step = do("notify.telegram", message="See {{ states('input_text.base_url') }}")
    assert leaving(home_with(step)) == [("messages", "chat", "Telegram")]


def test_sources_go_by_the_names_that_the_home_gives_them():
    names = {"customize": {"camera.c1": {"friendly_name": "Back Yard"}}}
    report = report_of(home_with(snapshot("www/a.jpg", "camera.c1"), homeassistant=names))
    assert report.leaving[0].sources == ["Back Yard"]
    assert "“Back Yard”" in report.findings[0].title


@pytest.mark.parametrize(
    ("platform", "expected"), [("places", ("high", ["sensor.kim"])), ("rest", ("low", ["sensor.kim"]))]
)
def test_a_sensor_that_turns_a_position_into_an_address_tells_whereabouts(platform, expected):
    step = do("notify.slack", message="{{ states('sensor.kim') }}")
    assert rate(home_with(step, sensor=[{"platform": platform, "name": "Kim"}])) == [expected]
