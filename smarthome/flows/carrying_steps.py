"""Read the service calls that carry data: those that send a message, and those that save a picture."""

import re
from typing import Any
from urllib.parse import unquote

from smarthome.automations.field_values import ENTITY, domain_of, is_template
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep
from smarthome.automations.targets import list_entities, read_targets
from smarthome.configuration.written_values import Raw, as_list, as_mapping, get_first
from smarthome.flows.channel_definitions import name_channel
from smarthome.flows.channels import get_channels
from smarthome.flows.command_steps import read_rest_command, read_shell_command
from smarthome.flows.message_contents import Contents, list_texts, read_contents
from smarthome.flows.recipients import identify_name
from smarthome.flows.relays import note_kept_data
from smarthome.flows.saving_steps import read_saving_steps
from smarthome.jinja.meanings import GAP
from smarthome.work_budget import spend_per_item

# Services that do nothing but hand over their data.
SENDERS = re.compile(
    r"telegram_(bot|client)\.(send_(?!chat_action)|edit_(message|caption)|answer_callback)"
    r"|persistent_notification\.create|assist_satellite\.(announce|start_conversation|ask_question)"
    r"|(ifttt\.trigger|mastodon\.post|google_sheets\.append_sheet|ntfy\.publish|html5\.send_message)$"
    r"|(matrix|whatsapp|bluesky|discord|slack|threema|smtp)\.(send|post)"
    r"|(google_photos|google_drive|onedrive|dropbox|immich|webdav|nextcloud)\.upload"
    r"|(openai_conversation|extended_openai_conversation|google_generative_ai_conversation|anthropic|ollama\w*)\."
)
# These tell the app on a phone to do something, and show no message.
APP_COMMANDS = re.compile(r"clear_(notification|badge)|command_\w+|request_location_update|remove_channel|update_\w+")
STEP_KEYS = ("action", "service", "service_template", "alias", "enabled", "response_variable", "metadata", "data")
PICTURE_SERVICE = re.compile(r"photo|video|animation|media|immich")
SPEECH_SOURCE = re.compile(r"media-source://tts/([a-z0-9_.]{1,190})?")
# What these hold says nothing about anybody.
IMPERSONAL_DOMAINS = ("sun", "weather", "input_number", "input_datetime", "number", "timer", "counter", "script")


def read_carrying_steps(service: str, data: Raw, raw: Raw, reading: Reading) -> list[ActionStep] | None:
    """Read a call that sends or saves data, and does nothing else. Return None for any other call."""
    domain, _dot, name = service.partition(".")
    if name in ("reload", "clear_cache", "clear_images"):
        return []
    given = _drop_step_keys(data, raw)
    if _is_direct_post(service, given, reading):
        return _send(["notify.direct_post"], read_contents(given, reading.scope))
    if domain == "notify":
        return _read_notification(service, given, raw, reading)
    if domain == "tts" or service == "chime_tts.say":
        return _read_speech(service, given, raw, reading)
    if GAP in service and domain != "telegram_bot":
        return None
    if domain == "rest_command":
        return read_rest_command(service, given, reading)
    if domain == "shell_command":
        return read_shell_command(service, given, reading)
    if service == "conversation.process":
        agents = _name_engines("conversation", given.get("agent_id") or "home_assistant", reading)
        return _send(agents, read_contents(given, reading.scope))
    if domain == "ai_task":
        models = _list_targets(raw, reading, domain) or ["ai_task.preferred"]
        return _send(models, read_contents(given, reading.scope))
    if domain in ("llmvision", "gpt4vision") and "analyzer" in name:
        return _read_vision_request(given, reading)
    if service == "image_processing.scan":
        return _read_scan(raw, reading)
    if SENDERS.match(service) or GAP in service:
        return _send([name_channel(service)], read_contents(_name_attachments(service, given), reading.scope))
    return read_saving_steps(service, given, raw, reading)


def read_handed_data(service: str, data: Raw, raw: Raw, reading: Reading) -> list[ActionStep]:
    """Read what a call sends beside its own effect: text to be spoken, or somebody's data for a cloud."""
    domain = domain_of(service)
    if service in ("media_player.play_media", "music_assistant.play_announcement"):
        return _read_spoken_media(_drop_step_keys(data, raw), reading)
    if GAP in service:
        return []
    note_kept_data(service, _drop_step_keys(data, raw), raw, reading)
    is_entry = service in ("calendar.create_event", "todo.add_item", "todo.update_item")
    origins = _list_targets(raw, reading, domain) if is_entry else [service]
    channels = get_channels(reading.configuration)
    outside = [origin for origin in origins if channels.identify(origin).destination not in ("home", "unknown")]
    if not outside:
        return []
    contents = read_contents(_drop_step_keys(data, raw), reading.scope)
    personal = [entity for entity in contents.sources if domain_of(entity) not in IMPERSONAL_DOMAINS]
    if not (personal or contents.has_picture or contents.files):
        return []
    return _send([name_channel(origin) for origin in outside], contents)


def _drop_step_keys(data: Raw, raw: Raw) -> Raw:
    """Leave out of a call's data the keys that belong to the step itself."""
    given = {}
    for key, value in data.items():
        is_of_step = key in STEP_KEYS or (key == "data_template" and isinstance(value, dict))
        is_whole_template = key == "data" and is_template(value)
        # A device's action has its message beside the step's keys, and `data` for what is attached.
        is_attached = key == "data" and "message" in raw
        if not (is_of_step and value is raw.get(key)) or is_whole_template or is_attached:
            given[key] = value
    return given


def _is_direct_post(service: str, given: Raw, reading: Reading) -> bool:
    """Say whether a call posts to Mastodon for only some to read. Its old notify service calls that `target`."""
    visibility = given.get("visibility") or as_mapping(given.get("data")).get("target")
    if visibility not in ("direct", "private"):
        return False
    return get_channels(reading.configuration).identify(service).integration == "mastodon"


def _send(channels: list[str], contents: Contents) -> list[ActionStep]:
    return [contents.send_through(channel) for channel in dict.fromkeys(channels)]


def _list_targets(raw: Raw, reading: Reading, domain: str) -> list[str]:
    """List the channels that a call targets. One that is not known becomes a question, and so is no obstacle."""
    targets = read_targets(raw, reading, [domain])
    entities = [entity for entity in list_entities(targets) if domain_of(entity) == domain]
    if not entities and any(target.is_given for target in targets):
        return [f"{domain}.unnamed_target"]
    return entities


def _name_engines(domain: str, written: Any, reading: Reading) -> list[str]:
    """Name as entities the engines that a field gives by their entity, their integration or their entry's id."""
    engines = []
    for text in list_texts(written, reading.scope):
        engine = f"{domain}.{text.strip().lower().removeprefix(f'{domain}.')}"
        engines.append(engine if ENTITY.fullmatch(engine) else f"{domain}.unnamed_engine")
    return engines or [f"{domain}.unnamed_engine"]


def _name_attachments(service: str, given: Raw) -> Raw:
    """Put what a service sends under a key that says what it is, since `url` and `file` alone do not."""
    if PICTURE_SERVICE.search(service):
        role = "photo"
    elif "document" in service:
        role = "document"
    else:
        return given
    attached = {key: given[key] for key in ("url", "file", "filename", "media") if key in given}
    others = {key: value for key, value in given.items() if key not in attached}
    return others | {role: attached}


def _read_notification(service: str, given: Raw, raw: Raw, reading: Reading) -> list[ActionStep]:
    if APP_COMMANDS.fullmatch(str(given.get("message"))):
        return []
    if service == "notify.send_message":
        entities = _list_targets(raw, reading, "notify") or [service]
        return _send(entities, read_contents(given, reading.scope))
    steps = []
    contents = read_contents(given, reading.scope)
    for member, added in get_channels(reading.configuration).expand(name_channel(service)):
        own_contents = read_contents([given, *added], reading.scope) if added else contents
        steps.append(own_contents.send_through(member))
    return steps


def _read_speech(service: str, given: Raw, raw: Raw, reading: Reading) -> list[ActionStep]:
    if service == "tts.speak":
        engines = _list_targets(raw, reading, "tts") or ["tts.unnamed_engine"]
    elif service == "chime_tts.say":
        engines = _name_engines("tts", given.get("tts_platform"), reading)
    else:
        engines = [name_channel(service)]
    return _send(engines, read_contents(given.get("message") or given.get("data_template"), reading.scope))


def _read_spoken_media(given: Raw, reading: Reading) -> list[ActionStep]:
    written = get_first(as_mapping(given.get("media")) | given, "media_content_id", "url")
    engines = []
    for text in list_texts(written, reading.scope):
        if source := SPEECH_SOURCE.match(unquote(text).strip()):
            engines.extend(_name_engines("tts", source[1], reading))
    return _send(engines, read_contents(written, reading.scope)) if engines else []


def _read_vision_request(given: Raw, reading: Reading) -> list[ActionStep]:
    """Read a call of LLM Vision, whose provider shows at most in the name of the model."""
    named = list_texts(given.get("provider"), reading.scope) + list_texts(given.get("model"), reading.scope)
    provider = identify_name(" ".join(named))
    contents = read_contents(given | {"sensor_entity": None}, reading.scope)
    if not contents.cameras:
        contents.add_cameras([])  # It is given nothing but pictures.
    is_named = provider.destination in ("ai", "home")
    return _send([name_channel(f"llmvision.{provider.name.lower()}" if is_named else "llmvision.provider")], contents)


def _list_only_camera(processors: dict[str, tuple[Raw, str]]) -> list[str]:
    """Return the camera that is scanned whichever entity is meant, if all of them look at the same."""
    cameras = {camera for _entry, camera in spend_per_item(processors.values())}
    return list(cameras) if len(cameras) == 1 else []


def _read_scan(raw: Raw, reading: Reading) -> list[ActionStep]:
    processors = get_channels(reading.configuration).image_processors
    steps = []
    for entity in spend_per_item(_list_targets(raw, reading, "image_processing")):
        contents = Contents()
        cameras = as_list(processors[entity][1]) if entity in processors else _list_only_camera(processors)
        contents.add_cameras([camera for camera in cameras if ENTITY.fullmatch(camera)])
        steps.append(contents.send_through(entity))
    return steps
