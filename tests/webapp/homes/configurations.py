"""Invented configurations to upload. Whatever must stay secret has CANARY in it."""

import json
import zipfile
from io import BytesIO

import yaml
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.smarthome.samples import AT_SEVEN, LIGHT, UNLOCK, automation

CANARY = "c4n4ry"


def build_configuration(lamp_count=1):
    entry = {"entry_id": "e1", "domain": "ring", "title": f"{CANARY}@mail", "data": {"token": CANARY}}
    files = {
        "configuration.yaml": (
            "automation: !include_dir_merge_list automations/\n"
            "script: !include 'my scripts.yaml'  # !include notes.yaml\n"
            "frontend:\n  themes: !include_dir_merge_named themes\n"
            "google_assistant:\n  service_account: !include account.json\n"
            f"mqtt:\n  password: {CANARY}\n  username: !secret user\n"
        ),
        "my scripts.yaml": yaml.safe_dump({"let_in": {"sequence": [UNLOCK]}}),
        "automations/door.yaml": yaml.safe_dump([automation(AT_SEVEN, UNLOCK, alias="Cleaner") | {"id": "door"}]),
        "blueprints/automation/motion.yaml": "blueprint: {name: Motion, domain: automation}\n",
        "custom_templates/doors.jinja": "{% macro is_open() %}{% endmacro %}",
        "custom_components/gate/manifest.json": json.dumps({"domain": "gate", "iot_class": "local_push"}),
        ".storage/core.config_entries": json.dumps({"data": {"entries": [entry]}}),
    }
    for number in range(lamp_count):
        files[f"automations/lamps/{number}.yaml"] = yaml.safe_dump(
            [automation(AT_SEVEN, LIGHT, alias=f"Lamp {number}")]
        )
    return files | dict.fromkeys(UNNEEDED, f"value: {CANARY}\n")


UNNEEDED = (
    "secrets.yaml",
    "automations/secrets.yaml",
    "notes.yaml",
    "account.json",
    "themes/dark.yaml",
    ".storage/auth",
    ".storage/core.restore_state",
    ".cloud/production_auth.json",
    "home-assistant_v2.db",
    "home-assistant.log",
    "esphome/porch.yaml",
    "zigbee2mqtt/configuration.yaml",
    "custom_components/gate/const.py",
)


def zip_up(files, prefix="", compression=zipfile.ZIP_DEFLATED):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for path, content in files.items():
            archive.writestr(prefix + path, content)
    return packed.getvalue()


def send_zip(client, files, **options):
    packed = SimpleUploadedFile("config.zip", zip_up(files, **options))
    return client.post("/home/automations/", {"automations": packed}, follow=True)
