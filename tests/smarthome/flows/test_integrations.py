"""Integrations and voice assistants get data with no automation."""

import pytest

from tests.smarthome.flows.samples import allowing, findings_about_data, home_with, leaving, registry, report_of
from tests.smarthome.samples import LIGHT


def test_clouds_are_listed_with_what_they_have_and_the_owner_overrules():
    storage = registry(camera__porch="ring", camera__shed="reolink", climate__hall="tado", weather__here="met")
    home = home_with(LIGHT, storage=storage, device_tracker=[{"platform": "google_maps"}])
    others = [("whereabouts", "maker", "Google Maps"), ("devices", "maker", "Tado")]
    assert leaving(home) == [("pictures", "maker", "Ring"), *others]
    assert report_of(home).leaving[0].integration == "ring"
    assert findings_about_data(home) == []
    assert [finding.severity for finding in findings_about_data(home, allowing("local"))] == ["medium", "low", "low"]

    corrected = home.with_changes(uses_cloud={"ring": False, "reolink": True})
    assert leaving(corrected) == [("pictures", "maker", "Reolink"), *others]


def test_each_of_many_makers_has_a_line_by_which_it_can_be_overruled():
    makers = "tuya smartthings ecobee tado hive honeywell lyric sensibo melcloud evohome netatmo rachio hydrawise"
    makers += " home_connect miele whirlpool litterrobot spotify sense flo flume vesync"
    entries = [{"entry_id": domain, "domain": domain} for domain in makers.split()]
    lines = report_of(home_with(LIGHT, storage={"core.config_entries": {"entries": entries}})).leaving
    assert {line.integration for line in lines} == set(makers.split())
    assert {"tuya", "tado"} <= {line.integration for line in lines if line.may_be_local}


@pytest.mark.parametrize("integration", ["spotify", "google_assistant", "icloud"])
def test_a_service_that_needs_the_internet_cannot_be_called_local(integration):
    home = home_with(LIGHT, **{integration: {"name": "ours"}}).with_changes(uses_cloud={integration: False})
    assert {(line.integration, line.may_be_local) for line in report_of(home).leaving} == {(integration, False)}


@pytest.mark.parametrize(
    ("host", "destinations"),
    [("10.0.0.2", []), ("eu.metrics.example", ["web"] * 2), ("db.duckdns.org", ["unknown"] * 2)],
)
def test_a_server_that_may_be_the_owners_goes_by_its_address(host, destinations):
    report = report_of(home_with(LIGHT, influxdb={"host": host}))
    assert [line.destination for line in report.leaving] == destinations
    assert [question.integration for question in report.questions] == ["influxdb"] * ("unknown" in destinations)


def test_pictures_that_a_cloud_looks_at_are_a_high_finding():
    source = [{"entity_id": "camera.drive"}]
    home = home_with(
        LIGHT, image_processing=[{"platform": name, "source": source} for name in ("sighthound", "qrcode")]
    )
    (finding,) = findings_about_data(home)
    assert (finding.severity, finding.entities, finding.line) == ("high", ["camera.drive"], 2)


@pytest.mark.parametrize(
    ("entity_filter", "expected"),
    [
        ({}, {"lock"}),
        ({"include_entities": ["camera.hall"]}, {"camera"}),
        ({"include_domains": ["camera", "lock"], "exclude_entity_globs": ["lock.*_door"]}, {"camera"}),
        ({"exclude_domains": ["camera"]}, {"lock", "light"}),
        ({"exclude_entities": ["camera.hall"], "include_entities": ["light.hall"]}, {"light"}),
    ],
)
def test_a_filter_outranks_what_is_exposed_in_the_editor(entity_filter, expected):
    storage = registry(camera__hall="onvif", lock__front_door="zha", light__hall="zha")
    storage["core.entity_registry"]["entities"][1]["options"] = {"cloud.alexa": {"should_expose": True}}
    home = home_with(LIGHT, storage=storage, cloud={"alexa": {"filter": entity_filter}})
    data = {"camera": "pictures", "lock": "security", "light": "devices"}
    assert set(leaving(home)) == {(data[domain], "assistant", "Amazon Alexa") for domain in expected}


def test_google_is_given_no_camera_by_default():
    storage = registry(camera__hall="onvif", camera__shed="onvif")
    settings = {"exposed_domains": ["camera"], "entity_config": {"camera.shed": {"expose": False}}}
    assert [
        line.sources for line in report_of(home_with(LIGHT, storage=storage, google_assistant=settings)).leaving
    ] == [["hall"]]
    by_default = leaving(home_with(LIGHT, storage=storage, google_assistant={"project_id": "a"}))
    assert by_default == [("devices", "assistant", "Google Assistant")]


def test_pipelines_and_analytics_are_listed():
    pipelines = [
        {
            "stt_engine": "stt.faster_whisper",
            "conversation_engine": "conversation.home_assistant",
            "tts_engine": "tts.piper",
        },
        {"stt_engine": "stt.ears", "conversation_engine": "conversation.claude", "tts_engine": None},
    ]
    storage = registry(stt__ears="google_cloud")
    storage["assist_pipeline.pipelines"] = {"items": pipelines}
    storage["core.analytics"] = {"preferences": {"base": True}}
    assert leaving(home_with(LIGHT, storage=storage)) == [
        ("sound", "speech", "Google Cloud"),
        ("messages", "ai", "Anthropic"),
        ("usage", "analytics", "Home Assistant"),
    ]
