"""Small homes, written as Home Assistant would have them."""

import json

import yaml

from smarthome.checks.inspection import Inspection
from smarthome.configuration.folders import MemoryFolder
from smarthome.configuration.loading import load_files, load_folder
from smarthome.home.configured import read_home

ME = "person.kim"
SLEEP = "input_boolean.sleep_mode"
LOCK = "lock.front_door"
AT_SEVEN = {"trigger": "time", "at": "07:00:00"}
TELL = {"action": "notify.mobile_app_kim", "data": {"message": "Look"}}


def becomes(entity, state):
    return {"trigger": "state", "entity_id": entity, "to": state}


def state(entity, value):
    return {"condition": "state", "entity_id": entity, "state": value}


def call(service, entity, **data):
    return {"action": service, "target": {"entity_id": entity}, "data": data}


def automation(trigger, *actions, only_if=(), alias="Subject"):
    return {"alias": alias, "triggers": [trigger], "conditions": list(only_if), "actions": list(actions)}


def mentions(*entities):
    """Return an automation that only names these entities, so that the home is known to have them."""
    return automation(AT_SEVEN, LIGHT, only_if=[state(entity, "on") for entity in entities], alias="Other")


def read_file(content, name="automations.yaml"):
    return list(read_home(load_files({name: content})).automations)


def home_of(*automations):
    return read_home(load_files({"automations.yaml": yaml.safe_dump(list(automations)).encode()}))


def configuration_of(main, **others):
    """Load a folder from the text or the value of its configuration.yaml. A file in `.storage` is given as its data."""
    contents = {}
    for path, value in {"configuration.yaml": main, **others}.items():
        if path.startswith(".storage/"):
            contents[path] = json.dumps({"data": value}).encode()
        else:
            contents[path] = (value if isinstance(value, str) else yaml.safe_dump(value, sort_keys=False)).encode()
    return load_folder(MemoryFolder(contents), "config")


def report_on(*automations, **options):
    return Inspection(home_of(*automations)).report(**options)


def broken(*automations):
    return [finding.policy for finding in report_on(*automations).findings]


LIGHT = call("light.turn_on", "light.hall")
UNLOCK = call("lock.unlock", LOCK)
I_AM_HOME = state(ME, "home")
LEAVES = becomes(ME, "not_home")
SLEEPS = becomes(SLEEP, "on")
PICTURE = automation(
    becomes("binary_sensor.doorbell", "on"),
    call("camera.snapshot", "camera.porch", filename="/media/a.jpg"),
    {"action": "telegram_bot.send_photo", "data": {"file": "/media/a.jpg"}},
    alias="Doorbell picture",
)


HISTORY = f"""entity_id,state,last_changed
{LOCK},locked,2026-03-02T05:00:00.000Z
{LOCK},unlocked,2026-03-02T09:00:00.000Z,21,heat
{LOCK},unavailable,2026-03-02T09:30:00.000Z
{LOCK},locked,2026-03-03T08:00:00.000Z
{ME},not_home,2026-03-02T08:00:00.000Z
{ME},Clinic,2026-03-02T08:30:00.000Z
input_text.code,4321,2026-03-02T08:00:00.000Z
"""
