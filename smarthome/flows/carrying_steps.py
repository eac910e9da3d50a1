"""Read the service calls that carry data: those that send a message, and those that save a picture."""

import re

from smarthome.automations import field_values
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep
from smarthome.automations.targets import read_entities
from smarthome.automations.vocabulary import load_vocabulary
from smarthome.configuration.written_values import Raw
from smarthome.work_budget import spend, spend_per_item

PICTURE_KEYS = re.compile(r"'(image|images|photo|video|attachments?|image_entity|image_file|camera_entity)'")


def read_carrying_steps(service: str, data: Raw, raw: Raw, reading: Reading) -> list[ActionStep] | None:
    """Read a call that sends or saves data. Return None for any other call."""
    if load_vocabulary().is_sender(service):
        return _read_message(service, data, raw, reading)
    return None


def _read_message(service: str, data: Raw, raw: Raw, reading: Reading) -> list[ActionStep]:
    if data.get("message") in ("clear_notification", "clear_badge"):
        return []
    text = str(data)
    mentioned = field_values.find_entities(text.replace("states.", ""))
    shares = [entity for entity in mentioned if domain_of(entity) in load_vocabulary().states]
    if PICTURE_KEYS.search(text) or re.search("photo|video|image", service):
        shares += spend_per_item(reading.cameras)
    if service == "notify.send_message":
        channels = [entity for entity in read_entities(raw, reading, "notify") if domain_of(entity) == "notify"]
        channels = channels or [service]
    else:
        channels = [service if domain_of(service) == "notify" else f"notify.{service.replace('.', '_')}"]
    kept = tuple(entity for entity in dict.fromkeys(shares) if domain_of(entity) != "media_player")
    spend(len(channels) * (1 + len(kept)))
    sent = [ActionStep(kind="send", entity=channel, shares=kept) for channel in channels]
    if domain_of(service) == "rest_command":
        reading.obstacles.add("command")
        sent.append(ActionStep(kind="unknown"))
    return sent
