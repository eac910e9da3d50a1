"""Each way to send a message is followed to whoever gets it."""

import pytest

from smarthome.home.configured import merge_homes
from smarthome.home.devices import HomeDevice
from tests.smarthome.flows.samples import WHERE, do, findings_about_data, home_with, leaving, registry, report_of
from tests.smarthome.samples import AT_SEVEN, automation, call, home_of

CHAT = {"platform": "discord", "name": "Our Club"}


@pytest.mark.parametrize(
    ("step", "sections", "expected"),
    [
        (do("notify.mobile_app_kim", message=WHERE), {}, ("phone", "Your phone")),
        ({"domain": "mobile_app", "type": "notify", "device_id": "a1", "message": WHERE}, {}, ("phone", "Your phone")),
        (do("notify.mobile_app_{{ states('sensor.who') }}", message=WHERE), {}, ("phone", "Your phone")),
        (do("notify.our_club", message=WHERE), {"notify": [CHAT]}, ("chat", "Discord")),
        (do("notify.notify", message=WHERE), {"notify": [{"platform": "prowl"}]}, ("chat", "Prowl")),
        (do("notify.telegram_tv", message=WHERE), {"notify": [{"platform": "kodi", "name": "telegram_tv"}]}, None),
        (do("telegram_bot.edit_message", message=WHERE), {}, ("chat", "Telegram")),
        (
            do("telegram_bot.send_location", latitude="{{ state_attr('person.kim', 'latitude') }}"),
            {},
            ("chat", "Telegram"),
        ),
        (do("telegram_bot.delete_message", message_id=WHERE), {}, None),
        (do("mastodon.post", status=WHERE), {}, ("public", "Mastodon")),
        (do("mastodon.post", status=WHERE, visibility="direct"), {}, ("chat", "Mastodon")),
        (do("ifttt.trigger", event="seen", value1=WHERE), {}, ("web", "IFTTT")),
        (do("google_sheets.append_sheet", data={"Place": WHERE}), {}, ("web", "Google Sheets")),
        (do("persistent_notification.create", message=WHERE), {}, None),
        (
            do("tts.talk", message=WHERE),
            {"tts": [{"platform": "voicerss", "service_name": "talk"}]},
            ("speech", "VoiceRSS"),
        ),
        (do("tts.picotts_say", message=WHERE), {}, None),
        (call("tts.speak", "tts.piper", message=WHERE), {}, None),
        (
            call("tts.speak", "tts.butler", message=WHERE),
            {"storage": registry(tts__butler="elevenlabs")},
            ("speech", "ElevenLabs"),
        ),
        (call("tts.speak", "tts.google_like", message=WHERE), {"storage": registry(tts__google_like="wyoming")}, None),
        (
            call(
                "media_player.play_media",
                "media_player.hall",
                media_content_id=f"media-source://tts/cloud?message={WHERE}",
            ),
            {},
            ("speech", "Home Assistant Cloud"),
        ),
        (do("notify.alexa_media_hall", message=WHERE), {}, ("assistant", "Amazon Alexa")),
        (
            call("notify.send_message", "notify.kim", message=WHERE),
            {"storage": registry(notify__kim="telegram_bot")},
            ("chat", "Telegram"),
        ),
        (do("conversation.process", text=WHERE), {}, None),
        (
            do("conversation.process", text=WHERE, agent_id="01ABC"),
            {"storage": {"core.config_entries": {"entries": [{"entry_id": "01ABC", "domain": "anthropic"}]}}},
            ("ai", "Anthropic"),
        ),
        (do("ai_task.generate_data", instructions=WHERE, entity_id="ai_task.ollama_ai_task"), {}, None),
        (
            do("ai_task.generate_data", instructions=WHERE, entity_id="ai_task.google_ai_task"),
            {},
            ("ai", "Google Gemini"),
        ),
        (
            do("abrp.send_telemetry", lat="{{ state_attr('person.kim', 'latitude') }}"),
            {},
            ("maker", "A Better Routeplanner"),
        ),
    ],
)
def test_whereabouts_are_followed_to_their_recipient(step, sections, expected):
    lines = [line for line in leaving(home_with(step, **sections)) if line[0] != "devices"]
    assert lines == ([("whereabouts", *expected)] if expected else [])


def test_a_group_reaches_each_member_with_its_own_data_even_if_it_holds_itself():
    members = [
        {"service": "mobile_app_kim"},
        {"action": "our_club", "data": {"data": {"images": ["/api/camera_proxy/camera.hall"]}}},
        {"service": "everyone"},
    ]
    home = home_with(
        do("notify.everyone", message="Hi"),
        notify=[CHAT, {"platform": "group", "name": "Everyone", "services": members}],
    )
    assert leaving(home) == [("pictures", "chat", "Discord"), ("messages", "phone", "Your phone")]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://192.168.4.4:81/say", None),
        ("http://printer.local/say", None),
        ("http://[fd00::1]/say", None),
        ("https://hooks.slack.com/services/T0KEN", ("chat", "Slack")),
        ("https://user:T0KEN@api.tracker.co.uk/T0KEN", ("web", "tracker.co.uk")),
        ("https://T0KEN.duckdns.org/say", ("unknown", "rest_command.tell")),
        ("https://T0KEN.my-own.net/say", ("unknown", "rest_command.tell")),
        ("https://{{ states('input_text.host') }}/say", ("unknown", "rest_command.tell")),
        ("https://api.{{ region }}.example.com/say", ("unknown", "rest_command.tell")),
    ],
)
def test_a_commands_address_decides_and_is_not_kept(url, expected):
    home = home_with(
        do("rest_command.tell", message=WHERE, unused="{{ states('lock.front_door') }}"),
        rest_command={"tell": {"url": url, "payload": '{"text": "{{ message }}"}'}},
        homeassistant={"external_url": "https://house.my-own.net"},
    )
    lines = [line for line in leaving(home) if line[0] != "devices"]
    assert lines == ([("whereabouts", *expected)] if expected else [])
    assert home.automations[0].obstacles == ()
    for secret in ("t0ken", "192.168", "my-own", "kim is at"):
        assert secret not in home.to_json().lower()


def test_a_commands_own_templates_show_whose_data_it_sends():
    home = home_with(do("rest_command.log"), rest_command={"log": {"url": f"https://example.org/?at={WHERE}"}})
    assert leaving(home) == [("whereabouts", "web", "example.org")]


def test_a_command_to_a_device_at_home_has_an_unknown_effect():
    home = home_with(do("rest_command.relay"), rest_command={"relay": {"url": "http://10.0.0.7/relay/0?turn=on"}})
    assert home.automations[0].obstacles == ("command",)
    assert leaving(home) == []


@pytest.mark.parametrize(("rest", "obstacles"), [("", ()), (" && /config/other.sh", ("command",))])
def test_curl_uploads_a_saved_picture(rest, obstacles):
    home = home_with(
        call("camera.snapshot", "camera.hall", filename="/tmp/now.jpg"),
        do("shell_command.upload", name="now"),
        shell_command={
            "upload": f"curl -F 'photo=@/tmp/{{{{ name }}}}.jpg' 'https://api.telegram.org/bot?a=1&&b'{rest}"
        },
    )
    (line,) = report_of(home).leaving
    assert (line.data, line.recipient, line.sources) == ("pictures", "Telegram", ["hall"])
    assert home.automations[0].obstacles == obstacles


def test_an_unknown_channel_is_a_question_whose_answer_decides():
    home = home_with(do("notify.the_others", message=WHERE))
    report = report_of(home)
    (question,) = report.questions
    assert question.automations == ["Subject"]
    assert [line.verdict for line in report.leaving] == ["unknown"]
    assert not report.is_complete

    severities = {}
    for answer in question.answers:
        answered = home.with_changes(stated={question.entity: HomeDevice(kind=answer.value, room="other_room")})
        assert report_of(answered).questions == []
        severities[answer.value] = [finding.severity for finding in findings_about_data(answered)]
    assert severities == {
        "phone_message": [],
        "home_message": [],
        "outside_message": ["high"],
        "public_message": ["high"],
    }


def test_a_later_file_that_only_uses_a_channel_does_not_make_it_unknown():
    step = do("notify.our_club", message=WHERE)
    merged = merge_homes(home_with(step, notify=[CHAT]), home_of(automation(AT_SEVEN, step, alias="Later")))
    assert leaving(merged) == [("whereabouts", "chat", "Discord")]
