"""Answers as Home Assistant does, for the devices in real/config. The same tests run against both."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from datetime import datetime

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

TOKEN = "stand-in-token-not-for-privet"
USER = "kim"
DESK = "input_boolean.desk_light"
NIGHT = "light.night_light"
UNATTACHED = {"device_id": None, "disabled_by": None}
STATES = {"turn_on": "on", "turn_off": "off", "lock": "locked", "unlock": "unlocked"}
# What a call to a group, a script or a scene changes, in order. None stands for the state that the service sets.
CHAINS = {
    "light.lamps": [(NIGHT, None)],
    "script.let_in": [("script.let_in", "on"), ("lock.front_door", "unlocked"), ("script.let_in", "off")],
    "scene.cosy": [("scene.cosy", "2026-01-01T00:00:00+00:00"), ("input_boolean.hall_light", "on")],
}
AUTOMATIONS = {
    "automation.night_light_follows": {
        "alias": "Night light follows",
        "triggers": {"trigger": "state", "entity_id": DESK, "to": "on"},
        "actions": [{"action": "light.turn_on", "target": {"area_id": "bedroom"}}],
    },
    "automation.share_picture": {
        "alias": "Share picture",
        "triggers": {"trigger": "event", "event_type": "never"},
        "actions": {
            "action": "notify.telegram",
            "data": {"message": "hunter2-not-for-privet", "data": {"image": "/api/camera_proxy/camera.lounge"}},
        },
    },
    "automation.lock_alert": {
        "alias": "Lock alert",
        "triggers": {"trigger": "state", "entity_id": "lock.front_door", "to": "jammed"},
        "actions": {"action": "notify.telegram", "data": {"message": "Jammed"}},
    },
}


class StandIn:
    def __init__(self):
        switches = ("hall_light", "desk_light", "camera_privacy")
        self.states = {f"input_boolean.{name}": "off" for name in switches} | dict.fromkeys(AUTOMATIONS, "on")
        self.states |= {"lock.front_door": "locked", "camera.lounge": "idle", "camera.stubborn": "idle"}
        self.states |= dict.fromkeys((NIGHT, "light.lamps", "script.let_in"), "off") | {"scene.cosy": "unknown"}
        self.attributes = {}
        for entity in self.states:
            _domain, _dot, name = entity.partition(".")
            self.attributes[entity] = {"friendly_name": name.replace("_", " ").capitalize()}
        for camera in ("camera.lounge", "camera.stubborn"):
            self.attributes[camera] |= {"supported_features": 1, "access_token": "camera-token-not-for-privet"}
        self.attributes["camera.lounge"]["motion_detection"] = True
        self.attributes["light.lamps"]["entity_id"] = [NIGHT]
        self.attributes["scene.cosy"]["entity_id"] = ["input_boolean.hall_light"]
        self.exposed = {"input_boolean.hall_light": {"cloud.alexa": True}}
        self.is_filming = True
        self.logbook = []
        self.followers = []

    def http(self, connection, request):
        if request.path.startswith("/api/config/"):
            return connection.respond(404, "")
        if request.path.startswith("/api/camera_proxy/"):
            return connection.respond(200 if self.is_filming or "stubborn" in request.path else 503, "")
        return None

    def talk(self, socket):
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"type": "auth_required"}))
            is_known = json.loads(socket.recv())["access_token"] == TOKEN
            socket.send(json.dumps({"type": "auth_ok" if is_known else "auth_invalid"}))
            if not is_known:
                return
            for received in socket:
                message = json.loads(received)
                reply = {"id": message["id"], "type": "result", "success": True, "result": self.answer(message)}
                socket.send(json.dumps(reply))
                if message["type"] == "logbook/event_stream":
                    since = datetime.fromisoformat(message["start_time"]).timestamp()
                    self.followers.append((socket, message["id"]))
                    self.tell(socket, message["id"], [entry for entry in self.logbook if entry["when"] > since])

    def answer(self, message):
        match message["type"]:
            case "get_states":
                return [
                    {"entity_id": entity, "state": state, "attributes": self.attributes[entity]}
                    for entity, state in self.states.items()
                ]
            case "automation/config":
                return {"config": AUTOMATIONS[message["entity_id"]]}
            case "script/config":
                return {"config": {"sequence": {"action": "lock.unlock", "target": {"entity_id": "lock.front_door"}}}}
            case "unsubscribe_events":
                self.followers = [follower for follower in self.followers if follower[1] != message["subscription"]]
            case "homeassistant/expose_entity":
                self.exposed[message["entity_ids"][0]] = dict.fromkeys(message["assistants"], message["should_expose"])
            case "call_service":
                self.call(message["domain"], message["service"], message["target"]["entity_id"])
        return {
            "get_config": {"time_zone": "Europe/Berlin"},
            "auth/current_user": {"id": USER},
            "config/area_registry/list": [{"area_id": "bedroom", "name": "Bedroom", "floor_id": None, "labels": []}],
            "config/device_registry/list": [],
            "config/entity_registry/list": [
                {"id": "1", "entity_id": NIGHT, "area_id": "bedroom", "platform": "pretend"} | UNATTACHED
            ],
            "homeassistant/expose_entity/list": {"exposed_entities": self.exposed},
        }.get(message["type"])

    def call(self, domain, service, entity):
        if "motion_detection" in service:
            self.attributes[entity]["motion_detection"] = service.startswith("enable")
        elif domain == "camera":
            if entity == "camera.lounge":  # The other camera takes the call and ignores it.
                self.is_filming = service == "turn_on"
        elif entity in CHAINS:
            for changed, state in CHAINS[entity]:
                self.change(changed, state or STATES[service], "call_service", domain)
        else:
            has_changed = self.change(entity, STATES[service], "call_service", domain)
            if has_changed and entity == DESK and service == "turn_on":
                self.change(NIGHT, "on", "automation_triggered", "automation")

    def change(self, entity, state, cause, domain):
        if self.states[entity] == state:
            return False
        self.states[entity] = state
        context = {"context_user_id": USER, "context_event_type": cause, "context_domain": domain}
        self.logbook.append({"entity_id": entity, "state": state, "when": time.time(), **context})
        for follower in self.followers:
            self.tell(*follower, self.logbook[-1:])
        return True

    def tell(self, socket, number, entries):
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"id": number, "type": "event", "event": {"events": entries}}))


@contextmanager
def running():
    home = StandIn()
    with serve(home.talk, "127.0.0.1", 0, process_request=home.http) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}", TOKEN
