"""Read `mqtt.publish`. What a topic does is known only if it is that of an entity which the configuration defines."""

from itertools import zip_longest

from smarthome.automations.actions.branches import build_alternatives
from smarthome.automations.actions.service_call import ServiceCall
from smarthome.automations.actions.services import load_services
from smarthome.automations.event_data import name_subscription, read_fired_data
from smarthome.automations.field_values import domain_of
from smarthome.automations.reading import Reading
from smarthome.automations.structure import ActionStep
from smarthome.configuration.written_values import Raw, get_first
from smarthome.jinja.interpreter import interpret
from smarthome.work_budget import spend_per_item

# For each state, the key under which an entity may name its payload, and the payload if it does not.
SWITCHING = (("on", "payload_on", "ON"), ("off", "payload_off", "OFF"))
OPENING = (("open", "payload_open", "OPEN"), ("closed", "payload_close", "CLOSE"))
PAYLOADS = {
    "alarm_control_panel": (
        ("disarmed", "payload_disarm", "DISARM"),
        ("armed_away", "payload_arm_away", "ARM_AWAY"),
        ("armed_home", "payload_arm_home", "ARM_HOME"),
        ("armed_night", "payload_arm_night", "ARM_NIGHT"),
    ),
    "binary_sensor": SWITCHING,
    "cover": OPENING,
    "device_tracker": (("home", "payload_home", "home"), ("not_home", "payload_not_home", "not_home")),
    "fan": SWITCHING,
    "light": SWITCHING,
    "lock": (
        ("locked", "payload_lock", "LOCK"),
        ("unlocked", "payload_unlock", "UNLOCK"),
        ("unlocked", "payload_open", "OPEN"),
    ),
    "siren": SWITCHING,
    "switch": SWITCHING,
    "valve": OPENING,
}


def read_publication(call: ServiceCall, reading: Reading) -> list[ActionStep]:
    alternatives = []
    for topic in spend_per_item(interpret(get_first(call.data, "topic", "topic_template"), reading.scope).options):
        steps = []
        listeners = reading.lookups.mqtt_topics.get(str(topic.value).strip(), ())
        for entity, key, settings in spend_per_item(listeners):
            steps += _read_payload(entity, key, settings, call, reading)
        steps = steps or call.note_unknown(reading, "command")
        alternatives.append((topic.when, steps + _tell_subscribers(str(topic.value).strip(), call, reading)))
    return build_alternatives(alternatives, reading)


def _tell_subscribers(topic: str, call: ServiceCall, reading: Reading) -> list[ActionStep]:
    """Return the steps by which a message sets off the home's own triggers."""
    steps = []
    for subscription in spend_per_item(reading.lookups.mqtt_subscriptions):
        if _covers_topic(subscription, topic):
            payload = get_first(call.data, "payload", "payload_template")
            data = read_fired_data({"event_data": {"payload": payload}}, reading)
            steps.append(call.build_step("fire", "", name_subscription(subscription)).with_changes(data=data))
    return steps


def _covers_topic(subscription: str, topic: str) -> bool:
    """Say whether a subscription gets a topic's messages. `+` stands for one level, and `#` for all the rest."""
    for wanted, level in zip_longest(subscription.split("/"), topic.split("/")):
        if wanted == "#":
            return True
        if level is None or wanted not in ("+", level):
            return False
    return True


def _read_payload(entity: str, key: str, settings: Raw, call: ServiceCall, reading: Reading) -> list[ActionStep]:
    domain = domain_of(entity)
    is_command = key.endswith("command_topic") or key.startswith("set_")
    is_sensed = key == "state_topic" and domain in ("binary_sensor", "device_tracker")
    if not is_command and not is_sensed:
        return [call.build_step("use", entity)]

    states = {}
    for state, payload_key, usual_payload in PAYLOADS.get(domain, ()):
        states[str(settings.get(payload_key, usual_payload))] = state
    alternatives = []
    for payload in interpret(get_first(call.data, "payload", "payload_template"), reading.scope).options:
        text = str(payload.value).strip()
        if text in states:
            steps = [call.build_step("set", entity, states[text])]
        elif domain in load_services().guarded and text != settings.get("payload_stop", "STOP"):
            steps = [call.build_step("use", entity), *call.note_unknown(reading, "command", (domain,))]
        else:
            steps = [call.build_step("use", entity)]
        alternatives.append((payload.when, steps))
    return build_alternatives(alternatives, reading)
