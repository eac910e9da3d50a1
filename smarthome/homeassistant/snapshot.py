"""Read what a Home Assistant has. Only named fields are taken, so that no token or secret comes along."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Literal

from recommender.base.documents import Document
from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import CONNECTED_FILE, Automation
from smarthome.configuration.contents import Configuration
from smarthome.configuration.registry import Registry
from smarthome.configuration.written_values import as_texts
from smarthome.flows.channels import get_channels
from smarthome.flows.connections import Connections
from smarthome.home.compact_documents import CompactDocument
from smarthome.home.configured import read_home
from smarthome.home.devices import HomeDevice, classify_reported_device
from smarthome.home.document import Home
from smarthome.home.entity_facts import EntityFacts
from smarthome.homeassistant.connection import Connection, Json
from smarthome.homeassistant.exposures import ASSIST, ASSISTANT_NAMES, Exposures
from smarthome.homeassistant.on_off_commands import SERVICES, action_of
from smarthome.homeassistant.running_configuration import fetch_configuration
from smarthome.work_budget import spend_per_item

CAMERA_POWER_FEATURE = 1  # A bit of `supported_features`.
MAX_NAME_LENGTH = 100
WARNING_CLASSES = ("gas", "heat", "cold", "safety", "tamper", "problem", "vibration", "carbon_dioxide")
# Helpers that Home Assistant works out from other entities. One that is set up in YAML is often in no registry.
COMPUTING_PLATFORMS = re.compile(
    "template|group|switch_as_x|universal|threshold|bayesian|min_max|trend|derivative|filter|statistics|history_stats"
    "|generic_.*"
)
CONTROLLING_PLATFORMS = ("generic_thermostat", "generic_hygrostat")
NEVER_COMPUTED_DOMAINS = ("person", "sun", "zone")
UNREMARKABLE_KINDS = ("sensor", "other", "phone", "weather")  # They join a home only if something uses them.


class EntityDetails(Document):
    """What is kept of one entity."""

    name: str
    device: HomeDevice
    state: str  # on, off, or empty.
    has_power_switch: bool = False
    detects_motion: bool = False
    assistants: tuple[str, ...] = ()  # Those that it is exposed to, and that take its data out of the home.
    members: tuple[str, ...] = ()  # If it is a group.
    is_computed: bool = False  # Its state may follow from others'.
    warns: bool = False  # Of gas, heat or the like.
    is_controller: bool = False  # It switches another entity by itself, as a thermostat does its heater.


class HomeSnapshot(CompactDocument):
    """A Home Assistant's entities and running automations, as they were when it was last read."""

    version: Literal[1] = 1
    zone: str = "UTC"
    user: str = ""  # Whose token Privet has.
    things: dict[str, EntityDetails] = {}  # By entity.
    automations: tuple[Automation, ...] = ()
    facts: dict[str, EntityFacts] = {}
    connections: Connections = Connections()
    filtered_assistants: tuple[str, ...] = ()  # A filter in the YAML decides what these see.
    assist_model: str = ""  # The outside service that answers for Assist, if any.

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
        """Return the home with these automations and devices. They replace uploaded ones of the same id or alias."""
        aliases = {automation.alias for automation in self.automations}
        unique_ids = {automation.unique_id for automation in self.automations if automation.unique_id}
        others = []
        for automation in home.automations:
            if automation.alias not in aliases and automation.unique_id not in unique_ids:
                others.append(automation)
        uploaded_links = [link for link in home.connections.links if link.file]
        home = home.with_changes(
            automations=others,
            facts=self._merge_facts(home.facts),
            # What only an upload can tell, such as who is behind a notify service, stays.
            connections=home.connections.with_changes(links=uploaded_links).merge(self.connections),
        )
        home = home.with_file(CONNECTED_FILE, self.automations)

        observed = set(home.observed)
        for entity, details in self.things.items():
            if details.device.kind not in UNREMARKABLE_KINDS or details.assistants:
                observed.add(entity)
        home = home.with_changes(observed=sorted(observed))

        reported = {entity: self.things[entity].device for entity in home.entities if entity in self.things}
        return home.with_changes(reported=reported)

    def _merge_facts(self, older: dict[str, EntityFacts]) -> dict[str, EntityFacts]:
        """Add these facts to older ones. A template's definition stays, since only an upload can tell it."""
        merged = dict(older)
        for entity, facts in self.facts.items():
            known = older.get(entity, facts)
            merged[entity] = facts.with_changes(on_while=known.on_while, states_while=known.states_while)
        return merged


def take_snapshot(connection: Connection) -> HomeSnapshot:
    states = connection.states()
    configuration = fetch_configuration(connection, states)
    read = read_home(configuration)
    exposures = Exposures(connection)
    # Assist itself runs at home. What it sees leaves only with a language model that does not.
    assist_model = _find_outside_model(configuration)
    assistants = [assistant for assistant in ASSISTANT_NAMES if assistant != ASSIST or assist_model]

    things = {}
    for entity, state in states.items():
        things[entity] = _extract_details(state, configuration.registry, exposures.list_assistants(entity, assistants))
    return HomeSnapshot(
        zone=connection.ask("get_config")["time_zone"],
        user=connection.ask("auth/current_user")["id"],
        things=things,
        automations=tuple(automation for automation in read.automations if not automation.is_switched_off),
        facts=read.facts,
        connections=read.connections,
        filtered_assistants=tuple(exposures.filters),
        assist_model=assist_model,
    )


def _find_outside_model(configuration: Configuration) -> str:
    """Name whoever answers for one of Assist's pipelines, unless all of them are answered at home."""
    channels = get_channels(configuration)
    for pipeline in channels.pipelines:
        engine = str(pipeline.get("conversation_engine") or "").lower()
        recipient = channels.identify_engine("conversation", engine)
        if engine and recipient.destination != "home":
            return recipient.name or engine
    return ""


def _extract_details(state: Json, registry: Registry, assistants: tuple[str, ...]) -> EntityDetails:
    entity = state["entity_id"]
    domain = domain_of(entity)
    attributes = state["attributes"]
    name = str(attributes.get("friendly_name") or entity)[:MAX_NAME_LENGTH]
    device_class = registry.find_device_class(entity)
    area = registry.areas.get(registry.find_area(entity), {}).get("name", "")
    entry = registry.entities[entity]
    may_be_computed = entry.get("is_made_up") or COMPUTING_PLATFORMS.fullmatch(entry["platform"])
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
        is_computed=bool(may_be_computed) and domain not in NEVER_COMPUTED_DOMAINS,
        warns=device_class in WARNING_CLASSES,
        is_controller=entry["platform"] in CONTROLLING_PLATFORMS,
    )
