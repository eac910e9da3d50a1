"""Read what a Home Assistant has. Only named fields are taken, so that no token or secret comes along."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any, Literal, NamedTuple

from recommender.base.documents import Document
from smarthome.automations.automation_reader import read_automations
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import as_texts
from smarthome.home.devices import HomeDevice, classify_reported_device
from smarthome.home.document import Home
from smarthome.homeassistant.connection import Connection, Json, Refused
from smarthome.homeassistant.on_off_commands import SERVICES, action_of
from smarthome.work_budget import spend_per_item

FILE = "Home Assistant"  # A home lists these automations as if from a file of this name.
CLOUD_ASSISTANTS = {"cloud.alexa": "Alexa", "cloud.google_assistant": "Google Assistant"}
CAMERA_POWER_FEATURE = 1  # A bit of `supported_features`.
MAX_NAME_LENGTH = 100
WARNING_CLASSES = ("gas", "heat", "cold", "safety", "tamper", "problem", "vibration", "carbon_dioxide")
# Helpers that Home Assistant works out from other entities. One that is set up in YAML is often in no registry.
COMPUTING_PLATFORMS = re.compile(
    "template|group|switch_as_x|universal|threshold|bayesian|min_max|trend|derivative|filter|statistics|history_stats"
    "|generic_.*"
)
NEVER_COMPUTED_DOMAINS = ("person", "sun", "zone")
UNREMARKABLE_KINDS = ("sensor", "other", "phone", "weather")  # They join a home only if something uses them.


class EntityDetails(Document):
    """What is kept of one entity."""

    name: str
    device: HomeDevice
    state: str  # on, off, or empty.
    has_power_switch: bool = False
    detects_motion: bool = False
    assistants: tuple[str, ...] = ()  # The cloud assistants that it is exposed to.
    members: tuple[str, ...] = ()  # If it is a group.
    is_computed: bool = False  # Its state may follow from others'.
    warns: bool = False  # Of gas, heat or the like.


class HomeSnapshot(Document):
    """A Home Assistant's entities and running automations, as they were when it was last read."""

    version: Literal[1] = 1
    zone: str = "UTC"
    user: str = ""  # Whose token Privet has.
    things: dict[str, EntityDetails] = {}  # By entity.
    automations: tuple[Automation, ...] = ()

    def find_groups(self, entity: str) -> set[str]:
        """Find the groups that hold an entity, however deeply."""
        groups: set[str] = set()
        stack = [entity]
        while stack:
            member = stack.pop()
            for group in spend_per_item(self._groups_by_member.get(member, ())):
                if group not in groups:
                    groups.add(group)
                    stack.append(group)
        return groups

    @cached_property
    def _groups_by_member(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for group, details in self.things.items():
            for member in details.members:
                groups[member].append(group)
        return groups

    def merge_into_home(self, home: Home) -> Home:
        """Return the home with these automations and devices. They replace uploaded automations of the same alias."""
        aliases = {automation.alias for automation in self.automations}
        others = [automation for automation in home.automations if automation.alias not in aliases]
        home = home.with_changes(automations=others).with_file(FILE, self.automations)

        observed = set(home.observed)
        for entity, details in self.things.items():
            if details.device.kind not in UNREMARKABLE_KINDS or details.assistants:
                observed.add(entity)
        home = home.with_changes(observed=sorted(observed))

        reported = {entity: self.things[entity].device for entity in home.entities if entity in self.things}
        return home.with_changes(reported=reported)


class Registries(NamedTuple):
    """What Home Assistant's entity, device and area registries say."""

    entities_by_id: dict[str, list[str]]  # For the id of each entity, device, area, floor and label.
    area_names: dict[str, str]  # By entity.
    uncomputed: set[str]  # The entities that are known not to be worked out from others.


def take_snapshot(connection: Connection) -> HomeSnapshot:
    states = connection.states()
    registries = _read_registries(connection)
    exposures = read_exposures(connection)
    entities = {}
    for entity, state in states.items():
        entities[entity] = _extract_details(state, registries, assistants=exposures.get(entity, ()))
    automations = _read_running_automations(connection, entities, registries)
    return HomeSnapshot(
        zone=connection.ask("get_config")["time_zone"],
        user=connection.ask("auth/current_user")["id"],
        things=entities,
        automations=automations,
    )


def read_exposures(connection: Connection) -> dict[str, tuple[str, ...]]:
    """Return the cloud assistants that each entity is exposed to."""
    reply = connection.ask("homeassistant/expose_entity/list")
    exposures = {}
    for entity, flags in reply["exposed_entities"].items():
        exposures[entity] = tuple(assistant for assistant in CLOUD_ASSISTANTS if flags.get(assistant))
    return exposures


def _extract_details(state: Json, registries: Registries, assistants: tuple[str, ...]) -> EntityDetails:
    entity = state["entity_id"]
    domain = domain_of(entity)
    attributes = state["attributes"]
    name = str(attributes.get("friendly_name") or entity)[:MAX_NAME_LENGTH]
    device_class = str(attributes.get("device_class") or "")
    area = registries.area_names.get(entity, "")
    is_camera = domain == "camera"
    # A scene lists entities as a group does, but its state does not follow theirs.
    members = [] if domain == "scene" else as_texts(attributes.get("entity_id"))
    return EntityDetails(
        name=name,
        device=classify_reported_device(entity, name, device_class, area),
        state=action_of(state["state"]) if domain in SERVICES else "",
        has_power_switch=is_camera and bool(attributes.get("supported_features", 0) & CAMERA_POWER_FEATURE),
        detects_motion=is_camera and bool(attributes.get("motion_detection")),
        assistants=assistants,
        members=tuple(members),
        is_computed=entity not in registries.uncomputed and domain not in NEVER_COMPUTED_DOMAINS,
        warns=device_class in WARNING_CLASSES,
    )


def _read_registries(connection: Connection) -> Registries:
    areas = {area["area_id"]: area for area in connection.ask("config/area_registry/list")}
    devices = {device["id"]: device for device in connection.ask("config/device_registry/list")}
    entities_by_id = defaultdict(list)
    area_names = {}
    uncomputed = set()
    for entry in connection.ask("config/entity_registry/list"):
        if entry["disabled_by"]:
            continue
        entity = entry["entity_id"]
        device = devices.get(entry["device_id"], {})
        area = areas.get(entry["area_id"] or device.get("area_id"), {})
        for target_id in _list_target_ids(entry, device, area):
            entities_by_id[target_id].append(entity)
        area_names[entity] = area.get("name", "")
        if not COMPUTING_PLATFORMS.fullmatch(entry["platform"]):
            uncomputed.add(entity)
    return Registries(dict(entities_by_id), area_names, uncomputed)


def _list_target_ids(entry: Json, device: Json, area: Json) -> set[str]:
    """Return every id by which an automation can reach this entity."""
    target_ids = [entry["id"], entry["device_id"], area.get("area_id"), area.get("floor_id")]
    for labelled in (entry, device, area):
        target_ids.extend(labelled.get("labels", ()))
    return {target_id for target_id in target_ids if target_id}


def _read_running_automations(
    connection: Connection, entities: dict[str, EntityDetails], registries: Registries
) -> tuple[Automation, ...]:
    entities_by_id = dict(registries.entities_by_id)
    running = []
    for entity, details in entities.items():
        if domain_of(entity) == "group":
            entities_by_id[entity] = list(details.members)
        elif domain_of(entity) == "automation" and details.state == "on":
            running.append(entity)

    written = [{"alias": entities[entity].name, **(_fetch_config(connection, entity) or {})} for entity in running]
    automations = read_automations(Configuration(sections={"automation": written}))
    return tuple(automation.with_changes(id=entity) for entity, automation in zip(running, automations, strict=True))


def _fetch_config(connection: Connection, entity: str) -> Any:
    """Fetch an automation as it is written, or None if that is refused. It has its secrets in clear: never store it."""
    try:
        return connection.ask("automation/config", entity_id=entity)["config"]
    except Refused:
        return None
