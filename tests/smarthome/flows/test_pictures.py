"""Pictures are followed from their camera, and icons are told from them."""

import random

import pytest

from smarthome.flows.picture_files import make_stand_in, may_be_same_file
from smarthome.jinja.meanings import GAP
from tests.smarthome.flows.samples import NO_SHARING, do, findings_about_data, home_with, leaving, report_of
from tests.smarthome.samples import AT_SEVEN, automation, call, home_of


def photo(**data):
    return do("telegram_bot.send_photo", **data)


def snapshot(camera, path):
    return call("camera.snapshot", camera, filename=path)


@pytest.mark.parametrize(
    ("step", "cameras"),
    [
        (photo(url="https://a.example/api/camera_proxy/camera.hall?token=1"), ["camera.hall"]),
        (photo(url="{{ 'https://a.example' ~ state_attr('camera.hall', 'entity_picture') }}"), ["camera.hall"]),
        (photo(url="http://10.0.0.9/ISAPI/Streaming/channels/101/picture"), []),
        (photo(url="http://camera.example/now.jpg"), []),
        (do("notify.slack", message="See https://a.example/api/frigate/notifications/{{ now() }}/clip.mp4"), []),
        (
            do("notify.pushover", message="Hi", data={"attachment": "/api/image_proxy/image.doorbell"}),
            ["image.doorbell"],
        ),
        (do("ifttt.trigger", value1="{{ states.camera.hall.attributes.entity_picture }}"), ["camera.hall"]),
        (do("llmvision.image_analyzer", model="gpt-4o", image_entity=["camera.hall"]), ["camera.hall"]),
        (do("google_photos.upload", filename="/media/doorbell/last.jpg"), []),
        (
            do(
                "ai_task.generate_data",
                entity_id="ai_task.claude",
                attachments=[{"media_content_id": "media-source://camera/camera.hall"}],
            ),
            ["camera.hall"],
        ),
    ],
)
def test_a_cameras_picture_to_an_outside_service_is_a_high_finding(step, cameras):
    (finding,) = findings_about_data(home_with(step))
    assert (finding.severity, finding.entities) == ("high", cameras)
    assert "camera pictures" in finding.explanation


@pytest.mark.parametrize(
    "step",
    [
        photo(file="/config/www/pictures/washer.jpg"),
        photo(file="/config/www/doorbell.png"),
        photo(file="/media/icons/camera.jpg"),
        photo(url="https://comics.example/today.jpg"),
        photo(url="{{ state_attr('camera.rain_radar', 'entity_picture') }}"),
        photo(url="{{ state_attr('person.kim', 'entity_picture') }}"),
        do("notify.telegram", message="{{ state_attr('camera.hall', 'friendly_name') }} is offline"),
        do("notify.telegram", message="Hi", data={"document": {"file": "/config/report.pdf"}}),
    ],
)
def test_an_icon_a_map_or_a_name_is_no_camera_picture(step):
    assert leaving(home_with(snapshot("camera.hall", "/config/www/hall.jpg"), step))[1:] == [
        ("messages", "chat", "Telegram")
    ]


def test_a_pictures_address_is_followed_through_a_variable_into_a_messages_text():
    remember = {"variables": {"address": "{{ state_attr('camera.hall', 'entity_picture') }}"}}
    (finding,) = findings_about_data(
        home_with(remember, do("notify.telegram", message="https://a.example{{ address }}"))
    )
    assert (finding.severity, finding.entities) == ("high", ["camera.hall"])


def test_a_picture_of_unknown_origin_is_reported_but_not_as_high():
    (finding,) = findings_about_data(home_with(photo(file="/share/latest.jpg")))
    assert finding.severity == "medium"
    assert "may be a camera’s" in finding.explanation


@pytest.mark.parametrize(
    ("saved", "sent"),
    [
        ("/media/a/one.jpg", "media-source://media_source/local/a/one.jpg"),
        ("/media/one_{{ now().timestamp() }}.jpg", "/media/one_{{ states('input_text.last') }}.jpg"),
        ("www/one.jpg", "https://a.example/local/one.jpg?v={{ now() }}"),
    ],
)
def test_a_file_leads_back_to_the_camera_that_another_automation_saved_it_from(saved, sent):
    home = home_of(
        automation(AT_SEVEN, snapshot("camera.hall", saved), snapshot("camera.shed", "/media/two.jpg"), alias="Save"),
        automation(AT_SEVEN, photo(url=sent), alias="Send"),
    )
    (line,) = [line for line in report_of(home).leaving if line.destination == "chat" and line.data == "pictures"]
    assert (line.sources, line.automations) == (["hall"], ["Send"])
    assert "jpg" not in home.to_json()


def test_a_path_is_recognised_whichever_part_a_template_hides():
    generator = random.Random(7)
    for _case in range(300):
        name = "".join(generator.choices("abc12_-/", k=12))
        start, end = sorted(generator.sample(range(len(name) + 1), 2))
        with_gap = make_stand_in(f"/media/x/{name[:start]}{GAP}{name[end:]}.jpg")
        assert may_be_same_file(make_stand_in(f"/media/x/{name}.jpg"), with_gap)
        assert not may_be_same_file(make_stand_in(f"/media/y/{name}.jpg"), with_gap)
        assert not may_be_same_file(with_gap, make_stand_in(f"/media/x/{name}.mp4"))


def test_one_finding_names_the_scripts_step_and_all_that_call_it():
    script = {"sequence": [photo(url="{{ state_attr(which, 'entity_picture') }}")]}
    automations = [
        automation(AT_SEVEN, do("script.show", which="camera.hall"), alias="First"),
        automation(AT_SEVEN, do("script.show", which="camera.shed"), alias="Second"),
    ]
    home = home_with(script={"show": script}, automation=automations)
    (finding,) = findings_about_data(home)
    assert (finding.automations, finding.entities) == (["First", "Second"], ["camera.hall", "camera.shed"])
    assert (finding.file, finding.line) == ("configuration.yaml", 4)
    assert finding.way[-1].label == "script “show”"
    assert "/api/camera_proxy/camera.your_camera" in finding.yaml
    assert report_of(home).leaving[0].findings == [finding.key]


@pytest.mark.parametrize("preferences", [None, NO_SHARING])
@pytest.mark.parametrize(
    ("step", "sections"),
    [
        (snapshot("camera.hall", "/config/www/{{ now().hour }}.jpg"), {}),
        (call("camera.record", "camera.hall", filename="www/clips/a.mp4"), {}),
        (call("blink.save_video", "camera.hall", filename="/homeassistant/www/a.mp4"), {}),
        (do("downloader.download_file", url="http://nvr.local/a.jpg"), {"downloader": {"download_dir": "www"}}),
        (do("shell_command.grab"), {"shell_command": {"grab": "ffmpeg -i rtsp://10.0.0.9/1 /config/www/a.jpg"}}),
    ],
)
def test_a_picture_saved_under_www_is_a_finding(step, sections, preferences):
    (finding,) = findings_about_data(home_with(step, **sections), preferences)
    assert (finding.policy, finding.severity) == ("public-pictures", "high")
    assert "/media" in finding.fix


@pytest.mark.parametrize(
    "step", [snapshot("camera.hall", "/media/www/a.jpg"), snapshot("camera.weather_map", "/config/www/a.jpg")]
)
def test_a_private_folder_or_a_map_is_not(step):
    assert leaving(home_with(step)) == []
