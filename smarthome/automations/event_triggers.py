"""Read the triggers that no state sets off, such as events, webhooks and tags, and say who can fire them."""

import re
from collections.abc import Iterator
from functools import cache

from recommender.base.documents import Document
from smarthome.automations.actions.lookups import walk_texts
from smarthome.automations.event_data import name_subscription, read_wanted_data
from smarthome.automations.field_values import ENTITY, is_false, is_template, name_event
from smarthome.automations.reading import Reading
from smarthome.automations.structure import Access, Source, Trigger, parse_number
from smarthome.configuration.written_values import Hidden, Raw, as_list, as_mapping, as_texts
from smarthome.jinja.identities import NAMES_NO_SECRET, names_a_proof, tells_of_refusal
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP
from smarthome.tables import read_table
from smarthome.work_budget import spend, spend_per_item

MAX_WORD_LENGTH = 100
READS_TRIGGER_DATA = re.compile(r"\btrigger\b(?!\.(id|idx|platform)\b)")
TIMER_FINISHED = "timer.finished"
LOOKS_LIKE_A_CODE = re.compile(r"(?=.*\d)[\w#*:-]{4,40}")
NOT_UNDERSTOOD = Trigger(source="device", is_unknown=True)  # It may fire at any time.


class Sender(Document):
    words: str
    source: Source
    access: Access = ""


class EventWords(Document):
    """The contents of `tables/events.yaml`, which explains each field."""

    senders: tuple[Sender, ...]
    identifying_fields: str
    identifying_values: str
    chat_platforms: tuple[str, ...]
    chat_entities: str
    button_entities: str
    button_topics: str
    detections: str


@cache
def load_event_words() -> EventWords:
    return EventWords.from_yaml(read_table("events"))


def read_event_triggers(raw: Raw, reading: Reading) -> list[Trigger]:
    data = as_mapping(raw.get("event_data")) | as_mapping(raw.get("context"))
    wanted = read_wanted_data(raw.get("event_data"), reading)
    entity = str(data.get("entity_id"))
    triggers = []
    for option in interpret(raw.get("event_type"), reading.scope).options:
        for event_type in spend_per_item(as_texts(option.value)):
            timer = entity if event_type == TIMER_FINISHED and ENTITY.fullmatch(entity) else ""
            trigger = build_event_trigger(event_type, data)
            trigger = trigger.with_changes(event=name_event(event_type), data=wanted, timer=timer)
            triggers.append(NOT_UNDERSTOOD if GAP in event_type else trigger)
    return triggers or [NOT_UNDERSTOOD]


def build_event_trigger(event_type: str, data: Raw) -> Trigger:
    """Build the trigger for an event whose data must have these values."""
    sender = _find_sender(event_type)
    fields = dict(_list_fields(data))
    access = sender.access
    if _identifies(fields) and access != "any_mail":  # A mail's `username` is that of the mailbox.
        access = "identified"
    elif access == "any_tag" and fields.keys() & {"tag_id", "uid", "tag"}:
        access = "named_tag"
    elif access == "any_mail" and "sender" in fields:
        access = "named_mail"
    elif access == "any_chat":
        access = _read_chat_access(fields)
    if access == "identified" and sender.access != "any_chat" and _is_refusal(event_type, fields):
        return Trigger(source="device", is_refusal=True)
    return Trigger(source=sender.source, access=access, is_detection=_is_detection(event_type))


def mark_any_taps(triggers: list[Trigger], automation: Raw) -> list[Trigger]:
    """Mark the triggers for a tap on a notification, where neither they nor a template ask what was tapped."""
    marked = []
    for trigger in triggers:
        is_tap = trigger.source == "person" and bool(trigger.event) and not trigger.access
        marked.append(trigger.with_changes(is_any_tap=True) if is_tap and not trigger.data else trigger)
    if not any(trigger.is_any_tap for trigger in marked):
        return triggers
    for text in spend_per_item(walk_texts(automation)):
        if is_template(text) and READS_TRIGGER_DATA.search(text):
            return triggers
    return marked


def read_webhook_trigger(raw: Raw) -> Trigger:
    local_only = raw.get("local_only")
    if is_false(local_only) or is_template(local_only):
        return Trigger(source="internet", access="open_webhook", is_unknown=is_template(local_only))
    return Trigger(source="device", access="local_webhook")


def read_tag_trigger(raw: Raw) -> Trigger:
    return Trigger(source="person", access="named_tag" if raw.get("tag_id") else "any_tag")


def read_mqtt_trigger(raw: Raw, reading: Reading) -> Trigger:
    has_plain_payload = "payload" in raw and "value_template" not in raw
    wanted = read_wanted_data({"payload": raw["payload"]}, reading) if has_plain_payload else ()
    return _find_publisher(raw).with_changes(event=name_subscription(str(raw.get("topic"))), data=wanted)


def _find_publisher(raw: Raw) -> Trigger:
    topic = str(raw.get("topic")).lower()[-MAX_WORD_LENGTH:]
    payload = raw.get("payload")
    is_keypad = re.search(load_event_words().identifying_values, topic) and payload is not None
    if is_keypad and tells_of_refusal(f"{topic} {payload}"):
        return Trigger(source="device", is_refusal=True)
    is_code = names_a_proof("." + re.sub(r"\W", "_", topic)) and LOOKS_LIKE_A_CODE.fullmatch(str(payload))
    if is_keypad or is_code or isinstance(payload, Hidden):
        return Trigger(source="person", access="identified")
    is_button = re.search(load_event_words().button_topics, topic) and "bell" not in topic
    return Trigger(source="button" if is_button else "device", is_detection=_is_detection(topic))


def _is_detection(topic_or_event: str) -> bool:
    return bool(re.search(load_event_words().detections, topic_or_event.lower()[:MAX_WORD_LENGTH]))


def find_entity_sender(entity: str, reading: Reading) -> Trigger | None:
    """Return the trigger that a change of an entity stands for, if the entity is a tag or reports a chat."""
    if entity.startswith("tag."):
        return Trigger(source="person", access="named_tag")
    if not entity.startswith("event."):
        return None
    words = load_event_words()
    platform = reading.configuration.registry.entities.get(entity, {}).get("platform")
    is_chat = platform in words.chat_platforms if platform else re.search(words.chat_entities, entity)
    return Trigger(source="person", access="any_chat") if is_chat else None


def is_button(entity: str) -> bool:
    """Say whether an entity reports a button that only somebody at home can press, which a doorbell is not."""
    return bool(re.search(load_event_words().button_entities, entity)) and "bell" not in entity


def _find_sender(event_type: str) -> Sender:
    name = event_type.lower()[:MAX_WORD_LENGTH]
    for sender in load_event_words().senders:
        if re.search(sender.words, name):
            return sender
    return Sender(words="", source="device")


def _list_fields(data: Raw) -> Iterator[tuple[str, list[str]]]:
    """Yield the name and the values of each field that has a value, at any depth."""
    for name, value in data.items():
        spend()
        for item in as_list(value):
            yield from _list_fields(as_mapping(item))
        if texts := [text for text in as_texts(value) if text]:
            yield str(name).lower()[:MAX_WORD_LENGTH], texts


def _identifies(fields: dict[str, list[str]]) -> bool:
    words = load_event_words()
    for name, values in fields.items():
        if re.fullmatch(words.identifying_fields, name) and not NAMES_NO_SECRET.search(name):
            return True
        if all(re.search(words.identifying_values, value.lower()) for value in values):
            return True
    return False


def _is_refusal(event_type: str, fields: dict[str, list[str]]) -> bool:
    return tells_of_refusal(event_type) or any(any(map(tells_of_refusal, values)) for values in fields.values())


def _read_chat_access(fields: dict[str, list[str]]) -> Access:
    if any(is_template(word) or re.search(r"\d{4}", word) for word in fields.get("args", ())):
        return "identified"  # The command must come with a code.
    chats = fields.get("chat_id")
    if not chats:
        return "any_chat"
    # Telegram gives a group a negative id. A positive one is a chat with one user.
    return "identified" if all((parse_number(chat) or 0) > 0 for chat in chats) else "named_chat"
