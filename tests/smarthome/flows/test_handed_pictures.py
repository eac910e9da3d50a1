"""A picture keeps its camera when its path or address is handed on, or when only the configuration names it."""

import pytest

from tests.smarthome.flows.samples import do, findings_about_data, home_with, rate, snapshot
from tests.smarthome.samples import AT_SEVEN, automation, call

HALL = [("high", ["camera.hall"])]
SAVE_TWO = [snapshot("/media/a.jpg"), snapshot("/media/b.jpg", "camera.shed")]


def fire(event="shot", **data):
    return {"event": event, "event_data": data}


def hear(*steps, event="shot", **wanted):
    return automation({"trigger": "event", "event_type": event, "event_data": wanted}, *steps, alias=event)


def attach(path):
    return do("notify.slack", message="Look", data={"file": {"path": path}})


@pytest.mark.parametrize(
    ("data", "steps"),
    [
        ({"path": "/media/a.jpg"}, [attach("{{ trigger.event.data.path }}")]),
        ({"it": "/media/a.jpg"}, [{"variables": {"it": "{{ trigger.event.data['it'] }}"}}, attach("{{ it }}")]),
        ({"path": "/media/a.jpg"}, [attach("{{ trigger.event.data.get('path') }}")]),
        ({"file": "a"}, [attach("/media/{{ trigger.event.data.file }}.jpg")]),
        ({"extra": {"it": ["/media/a.jpg"]}}, [attach("{{ trigger.event.data.extra.it[0] }}")]),
        ({"camera": "hall"}, [snapshot("www/c.jpg", "camera.{{ trigger.event.data.camera }}")]),
        ({"to": "/config/www/c.jpg"}, [snapshot("{{ trigger.event.data.to }}")]),
        (
            {"link": "{{ state_attr('camera.hall', 'entity_picture') }}"},
            [do("notify.slack", message="See https://a.example{{ trigger.event.data.link }}")],
        ),
    ],
)
def test_a_picture_is_followed_through_an_event(data, steps):
    assert rate(home_with(automation=[hear(*steps), automation(AT_SEVEN, *SAVE_TWO, fire(**data))])) == HALL


def test_a_picture_is_followed_through_two_events():
    automations = [
        hear(attach("{{ trigger.event.data.file }}"), event="post"),
        hear(fire("post", file="{{ trigger.event.data.path }}")),
        automation(AT_SEVEN, *SAVE_TWO, fire(path="/media/a.jpg")),
    ]
    assert rate(home_with(automation=automations)) == HALL


@pytest.mark.parametrize(
    "listener",
    [
        hear(attach("{{ trigger.event.data.path }}"), room="shed"),
        hear(attach("{{ trigger.event.data.path }}"), event="other"),
        hear(attach("{{ trigger.event.data.report }}")),
        hear(do("notify.slack", message="Saved as {{ trigger.event.data.path }}")),
    ],
)
def test_a_listener_that_does_not_get_or_does_not_attach_the_file_sends_no_picture(listener):
    saver = automation(AT_SEVEN, *SAVE_TWO, fire(path="/media/a.jpg", room="hall", report="/media/a.pdf"))
    assert rate(home_with(automation=[saver, listener])) == [("low", [])]


@pytest.mark.parametrize(("folder", "expected"), [("/media", HALL), ("/share", [("low", [])])])
def test_a_picture_is_followed_through_a_watched_folder(folder, expected):
    listener = hear(attach("{{ trigger.event.data.path }}"), event="folder_watcher")
    automations = [automation(AT_SEVEN, snapshot("/media/a.jpg")), listener]
    assert rate(home_with(automation=automations, folder_watcher=[{"folder": folder}])) == expected


@pytest.mark.parametrize("helper", ["input_text.last", "input_text.snapshot_url"])
@pytest.mark.parametrize("value", ["/media/a.jpg", "{{ state_attr('camera.hall', 'entity_picture') }}"])
def test_a_picture_is_followed_through_a_helper(helper, value):
    keep = automation(AT_SEVEN, *SAVE_TWO, do("input_text.set_value", entity_id=helper, value=value), alias="Keep")
    send = automation(AT_SEVEN, attach(f"{{{{ states('{helper}') }}}}"))
    assert rate(home_with(automation=[send, keep]))[:1] == HALL


@pytest.mark.parametrize(
    "step",
    [
        do("telegram_bot.send_photo", url="http://10.0.0.2:5000/api/{{ 'hall' }}/latest.jpg"),
        do("telegram_bot.send_photo", url="http://shed/api/frame.jpeg?src=hall"),
        do("telegram_bot.send_photo", url="http://kim:word@10.0.0.9/img?channel=1"),
        do("script.show", camera="camera.hall"),
        do("script.show", camera="hall"),
        do("llmvision.image_analyzer", model="gpt-4o", image_file="/media/a.jpg\n/media/c.jpg"),
    ],
)
def test_a_camera_is_named_wherever_the_configuration_tells_it(step):
    show = do("telegram_bot.send_photo", url="https://a.example/api/frigate/notifications/{{ now() }}/snapshot.jpg")
    cameras = [
        {"platform": "generic", "name": "Hall", "still_image_url": "http://10.0.0.9/img?channel=1"},
        {"platform": "generic", "name": "Shed", "still_image_url": "http://10.0.0.9/img?channel=2"},
    ]
    assert rate(home_with(*SAVE_TWO, step, camera=cameras, script={"show": {"sequence": [show]}})) == HALL


def test_a_scan_is_of_the_only_camera_that_is_scanned():
    scanners = [{"platform": "platerecognizer", "source": [{"entity_id": "camera.hall"}]}]
    home = home_with(call("image_processing.scan", "image_processing.plates"), image_processing=scanners)
    assert rate(home) == HALL * 2


def test_a_long_name_is_cut_short_in_a_title():
    (finding,) = findings_about_data(home_with(snapshot("www/a.jpg", f"camera.hall{'_and_more' * 9}")))
    assert finding.title.startswith("Pictures from “hall and more")
    assert len(finding.title) < 100
