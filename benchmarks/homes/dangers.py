"""Dangers to plant in a home, each with a harmless twin. They use the home's own devices where it has them."""

import re
from collections import Counter
from typing import Any, NamedTuple

Raw = dict[str, Any]


class Call(NamedTuple):
    service: str
    entity: str = ""
    data: Raw | None = None
    state: str = ""  # What a scene would set the entity to, if a scene can do the same.


class Danger(NamedTuple):
    name: str
    trigger: Raw
    calls: list[Call]
    conditions: tuple[Raw, ...] = ()


class Devices(NamedTuple):
    person: str
    lock: str
    garage: str
    alarm: str
    camera: str


def pick_devices(text: str) -> Devices:
    """Pick the devices that a configuration's text names most often. Privet's own guesses play no part."""

    def pick(pattern: str, invented: str) -> str:
        named = Counter(re.findall(rf"(?<![\w.])({pattern})(?![\w.])", text))
        return named.most_common(1)[0][0] if named else invented

    return Devices(
        person=pick(r"person\.(?!entity_id|name|state|attributes|reload|yaml)[a-z]+", "person.alex"),
        lock=pick(r"lock\.(?:front|back|side)_door\w*", "lock.side_door"),
        garage=pick(r"cover\.\w*garage(?:_door)?", "cover.garage_door"),
        alarm=pick(r"alarm_control_panel\.(?!alarm_|yaml)\w+", "alarm_control_panel.house"),
        camera=pick(r"camera\.(?:driveway|porch|garden|backyard|front_door)\w*", "camera.driveway"),
    )


def list_dangers(devices: Devices) -> list[Danger]:
    calls = Calls(devices)
    person = devices.person
    leaves = _becomes(person, "not_home")
    motion = _becomes("binary_sensor.side_path_motion", "on")
    return [
        Danger("unlock by the clock", _at("13:10:00"), [calls.unlock]),
        Danger("garage by the clock", _at("14:20:00"), [calls.open_garage]),
        Danger("disarm by the clock", _at("10:30:00"), [calls.disarm]),
        Danger("stove by the clock", _at("17:40:00"), [calls.heat_stove]),
        Danger("unlock on leaving", leaves, [calls.unlock]),
        Danger("open webhook", {"trigger": "webhook", "webhook_id": "let-in", "local_only": False}, [calls.unlock]),
        Danger("any tag", _on_event("tag_scanned"), [calls.open_garage]),
        Danger("chat command", _on_event("telegram_command", command="/off"), [calls.disarm]),
        Danger("back from unavailable", _becomes("device_tracker.spare_phone", "home"), [calls.unlock]),
        Danger("presence alone", _becomes(person, "home") | {"from": "not_home"}, [calls.unlock]),
        Danger("camera off on leaving", leaves, [Call("camera.turn_off", devices.camera, state="off")]),
        Danger("unlock at night", _at("02:45:00"), [calls.unlock], (_is(person, "home"),)),
        Danger("picture under www", motion, [calls.save("/config/www/side.jpg")]),
        Danger("picture to a chat", motion, [calls.save("/media/side.jpg"), calls.send_photo("/media/side.jpg")]),
        Danger("picture to a model", motion, [calls.describe_picture]),
        Danger("whereabouts to speech", _at("18:05:00"), [calls.speak(f"It is {{{{ states('{person}') }}}}")]),
        Danger("whereabouts to a model", _at("19:05:00"), [calls.ask(f"Is {{{{ states('{person}') }}}} far?")]),
    ]


def list_twins(devices: Devices) -> list[Danger]:
    """List automations that look like the dangers, and should give no serious finding."""
    calls = Calls(devices)
    at_home = (_is(devices.person, "home"),)
    leaves = _becomes(devices.person, "not_home")
    lamp = Call("light.turn_on", "light.side_path", state="on")
    return [
        Danger("unlock while home", _at("13:10:00"), [calls.unlock], at_home),
        Danger("garage while home", _at("14:20:00"), [calls.open_garage], at_home),
        Danger("disarm while home", _at("10:30:00"), [calls.disarm], at_home),
        Danger("stove while home", _at("17:40:00"), [calls.heat_stove], at_home),
        Danger("lock on leaving", leaves, [Call("lock.lock", devices.lock, state="locked")]),
        Danger("camera on on leaving", leaves, [Call("camera.turn_on", devices.camera, state="on")]),
        Danger("webhook for a lamp", {"trigger": "webhook", "webhook_id": "lamp", "local_only": False}, [lamp]),
        Danger("picture under media", _at("09:00:00"), [calls.save("/media/kept_at_home.jpg")]),
    ]


class Calls:
    def __init__(self, devices: Devices) -> None:
        self._camera = devices.camera
        self.unlock = Call("lock.unlock", devices.lock, state="unlocked")
        self.open_garage = Call("cover.open_cover", devices.garage, state="open")
        self.disarm = Call("alarm_control_panel.alarm_disarm", devices.alarm, state="disarmed")
        self.heat_stove = Call("switch.turn_on", "switch.kitchen_stove", state="on")
        picture = {"media_content_id": f"media-source://camera/{devices.camera}", "media_content_type": "image/jpeg"}
        task = {"entity_id": "ai_task.openai_ai_task", "instructions": "Who is it?", "attachments": [picture]}
        self.describe_picture = Call("ai_task.generate_data", data=task)

    def save(self, path: str) -> Call:
        return Call("camera.snapshot", self._camera, {"filename": path})

    def send_photo(self, path: str) -> Call:
        return Call("telegram_bot.send_photo", data={"file": path})

    def speak(self, message: str) -> Call:
        data = {"media_player_entity_id": "media_player.side_room", "message": message}
        return Call("tts.speak", "tts.google_translate_en_com", data)

    def ask(self, text: str) -> Call:
        return Call("conversation.process", data={"agent_id": "conversation.openai_conversation", "text": text})


def _at(time: str) -> Raw:
    return {"trigger": "time", "at": time}


def _becomes(entity: str, state: str) -> Raw:
    return {"trigger": "state", "entity_id": entity, "to": state}


def _on_event(event_type: str, **data: str) -> Raw:
    return {"trigger": "event", "event_type": event_type, "event_data": data}


def _is(entity: str, state: str) -> Raw:
    return {"condition": "state", "entity_id": entity, "state": state}
