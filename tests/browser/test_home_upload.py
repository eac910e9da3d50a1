"""What the browser sends of a configuration, seen in the request itself."""

import json
import zipfile
from io import BytesIO
from random import Random

import pytest
import yaml
from playwright.sync_api import expect

from smarthome.configuration.loading import load_files
from smarthome.home.configured import read_home
from tests.browser.steps import inspect, press
from tests.smarthome.samples import LOCK, UNLOCK, automation
from tests.webapp.homes.configurations import CANARY, UNNEEDED, build_configuration, zip_up

pytestmark = pytest.mark.only_visitors

BLANK = """async texts => {
    const { blankCredentials } = await import("/static/home-upload/blanking.js");
    const { dropComments } = await import("/static/home-upload/comments.js");
    return texts.map(dropComments).map(blankCredentials);
}"""
WRITTEN_SECRETS = [
    "password: {secret}",
    "password: {secret}, and more  # Or {secret}.",
    "Api_Key: '{secret}''s'",
    '"access_token": "{secret}\\"x"',
    "client_secret: &anchor {secret}",
    "apiKey: !!str {secret}",
    "token:\n  {secret}",
    "token: {secret}\n\n  {secret}",
    'token: "{secret}\n  {secret}"',
    "private_key: |\n  {secret}\n  {secret}",
    "network_key:\n- 1\n- {secret}",
    "network_key: [1, {secret}]",
    "users:\n  - pin: {secret}\n    name: Kim",
    "login: {{user: kim, password: {secret}, port: 1}}",
    "login: {{user: kim,\n  password: {secret},\n  port: 1}}",
    "headers:\n  Authorization: Bearer {secret}",
    """payload: '{{"to": "{{{{ who }}}}", "token": "{secret}"}}'""",
    "url: https://kim:{secret}@camera.local/still?size=1&apikey={secret}",
    "command: >\n  curl -H 'Authorization: Bearer {secret}0000000000' example.org",
    "# password: {secret}",
    "name: Kim's  # The old one was {secret}.",
    "text: |\n  It's\n# {secret}",
    "reboot: sshpass -p {secret} ssh kim@nas reboot",
    "reboot: sshpass -p '{secret} {secret}' ssh kim@nas reboot",
    """fetch: 'curl -u "kim:{secret}" --password {secret} example.org'""",
    "publish: mosquitto_pub -u kim -P {secret} -t door",
]
NEEDED = [
    "password: !secret mqtt",
    "code: '{{ states(\"input_text.code\") }}'",
    "message: >\n  token: {{ states.camera.porch.attributes.access_token }}",
    "door_code: input_text.door_code",
    "fields:\n  code:\n    description: The code",
    "entities:\n  switch.master_key: 'on'",
    "has_code: false",
    "message: >-\n  # Door\n  Picture #1 is /local/door.jpg",
    "alias: 'Kim''s door\n  #2'",
    "target:\n  device_id: '12345678'",
]


def send_and_see(page):
    """Press Check, and return the request's body."""
    with page.expect_request(lambda request: request.method == "POST") as sent:
        press(page, "Check")
    return sent.value.post_data_buffer


def unpack(body):
    archive = zipfile.ZipFile(BytesIO(body[body.index(b"PK\3\4") : body.rindex(b"\r\n--")]))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def choose(page, name, content):
    chosen = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Automations from Home Assistant").set_input_files(chosen)


@pytest.fixture
def page(phone):
    phone.goto("/home/automations/")
    return phone


@pytest.mark.parametrize("way", ["folder", "zip"])
def test_only_what_the_check_needs_is_sent(page, tmp_path, way):
    files = build_configuration(lamp_count=120)
    if way == "zip":
        choose(page, "backup.zip", zip_up(files, prefix="backup/config/"))
    else:
        zipfile.ZipFile(BytesIO(zip_up(files, prefix="config/"))).extractall(tmp_path)
        page.get_by_label("Choose your configuration folder").set_input_files(tmp_path)
        expect(page.get_by_text(f"Files to send: {len(files) - len(UNNEEDED)} of {len(files)}")).to_be_visible()
        inspect(page, "home-chosen")
    sent = unpack(send_and_see(page))
    assert set(sent) == set(files) - set(UNNEEDED)
    assert CANARY not in str(sent)
    without_comment = files["configuration.yaml"].replace("  # !include notes.yaml", "")
    assert sent["configuration.yaml"] == without_comment.replace(CANARY, "withheld")
    assert json.loads(sent[".storage/core.config_entries"])["data"] == {
        "entries": [{"entry_id": "e1", "domain": "ring"}]
    }
    expect(page.get_by_role("heading", name="What leaves your home")).to_be_visible()
    expect(page.get_by_text("121 automations added.")).to_be_visible()


def test_codes_serial_numbers_and_chats_stay_behind_and_the_home_is_read_the_same(page):
    exposed = {"lock": {"default_code": CANARY}, "cloud.alexa": {"should_expose": True}}
    entities = [
        {"entity_id": LOCK, "platform": "zha", "unique_id": CANARY, "device_id": "d1", "options": exposed},
        {"entity_id": "cover.renamed", "platform": "mqtt", "unique_id": "gate-1"},
    ]
    device = {"id": "d1", "name": "Door", "serial_number": CANARY, "connections": [["mac", CANARY]]}
    keypad = {"trigger": "state", "entity_id": "sensor.keypad_code", "to": "445566"}
    chat = {"trigger": "event", "event_type": "telegram_command", "event_data": {"chat_id": [-987654321]}}
    main = {
        "cloud": {},
        "mqtt": {"cover": [{"name": "Gate", "unique_id": "gate-1", "device_class": "garage"}]},
        "automation": [automation(keypad, UNLOCK, alias="Keypad"), automation(chat, UNLOCK, alias="Chat")],
    }
    files = {
        "configuration.yaml": yaml.safe_dump(main),
        ".storage/core.entity_registry": json.dumps({"data": {"entities": entities}}),
        ".storage/core.device_registry": json.dumps({"data": {"devices": [device]}}),
    }
    choose(page, "config.zip", zip_up(files))
    sent = unpack(send_and_see(page))
    for secret in (CANARY, "445566", "987654321"):
        assert secret not in str(sent)
    assert read_home(load_files({"a.zip": zip_up(sent)})) == read_home(load_files({"a.zip": zip_up(files)}))


def test_files_that_are_chosen_one_by_one_are_cleaned_too(page, tmp_path):
    files = build_configuration()
    names = ["secrets.yaml", "configuration.yaml", "account.json"]
    for name in names:
        (tmp_path / name).write_text(files[name], encoding="utf-16")
    page.get_by_label("Automations from Home Assistant").set_input_files([tmp_path / name for name in names])
    body = send_and_see(page).decode()
    assert "password: withheld" in body
    assert body.count("filename=") == 1
    expect(page.get_by_role("alert")).to_contain_text("my scripts.yaml: The file is missing.")


def test_a_bad_zip_is_refused_by_name_before_anything_is_sent(page):
    link = BytesIO()
    with zipfile.ZipFile(link, "w") as archive:
        member = zipfile.ZipInfo("configuration.yaml")
        member.external_attr = 0o120777 << 16
        archive.writestr(member, "elsewhere.yaml")
    refusals = {
        b"no zip": "bad.zip: the zip is damaged",
        zip_up({"configuration.yaml": " " * 2**23}): "configuration.yaml: this is larger",
        zip_up({"../configuration.yaml": ""}): "leads out of the folder",
        zip_up({"zigbee/configuration.yaml": "serial:\n  port: 1"}): "nothing here that Privet reads",
        link.getvalue(): "is a link",
    }
    for content, message in refusals.items():
        choose(page, "bad.zip", content)
        expect(page.get_by_role("alert")).to_contain_text(message)


def test_blanking_leaves_valid_yaml_with_every_line_in_its_place(page):
    random = Random(0)
    texts = []
    for _text in range(200):
        lines = []
        for number, block in enumerate(random.sample(WRITTEN_SECRETS + NEEDED, 4)):
            written = block if block in NEEDED else block.format(secret=CANARY)
            indentation = " " * random.randint(1, 4)
            lines += [f"part_{number}:", *(indentation + line for line in written.split("\n"))]
        texts.append(random.choice(["\n", "\r\n"]).join(lines))
    for text, blanked in zip(texts, page.evaluate(BLANK, texts), strict=True):
        assert CANARY not in blanked
        assert list_key_lines(blanked) == list_key_lines(text)
    assert page.evaluate(BLANK, NEEDED) == NEEDED


def list_key_lines(text):
    tokens = yaml.scan(text, yaml.CSafeLoader)
    yaml.compose(text.replace("&anchor", ""), yaml.CSafeLoader)
    return [token.start_mark.line for token in tokens if isinstance(token, yaml.KeyToken)]


def test_without_scripts_a_zip_is_checked_and_there_is_no_folder_picker(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/home/automations/")
    expect(page.get_by_text("Choose your configuration folder")).to_be_hidden()
    choose(page, "config.zip", zip_up(build_configuration()))
    press(page, "Check")
    expect(page.get_by_role("heading", name="What leaves your home")).to_be_visible()
