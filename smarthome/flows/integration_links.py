"""Find a configuration's integrations, and the data that each has without any automation."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from smarthome.automations.field_values import ENTITY, domain_of
from smarthome.automations.structure import ActionStep
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Place, Raw, as_mapping, find_place, get_first
from smarthome.flows import data_kinds
from smarthome.flows.channels import ENGINE_DESTINATIONS, get_channels, identify_server
from smarthome.flows.connections import Link, Recipient
from smarthome.flows.data_kinds import Data
from smarthome.flows.outflows import DataKind
from smarthome.flows.picture_files import is_public_path
from smarthome.flows.picture_signs import is_camera
from smarthome.flows.recipients import identify_integration, load_recipients
from smarthome.tables.generated import load_integrations

MAX_INTEGRATIONS = 2000  # More than Home Assistant has.
MAX_ENTITIES_KEPT = 12  # Of each kind of data.
# An integration with entities of only these domains is a channel, or knows nothing of the home.
CHANNEL_DOMAINS = ("notify", "weather", "update", *ENGINE_DESTINATIONS)
OWN_TYPES = ("system", "entity", "helper", "virtual", "hardware")


def read_integration_links(configuration: Configuration, steps: Sequence[ActionStep]) -> list[Link]:
    """List what each integration has. Those at home are listed too, since the owner may say otherwise."""
    survey = _Survey(configuration)
    survey.add_sections()
    survey.add_registries()
    for step in steps:
        if step.service and step.kind != "send":
            survey.add(domain_of(step.service))
    for domain in configuration.manifests:
        survey.add(domain)

    links = _read_image_processing(configuration) + _read_analytics(configuration)
    for domain in list(survey.holdings)[:MAX_INTEGRATIONS]:
        links.extend(survey.list_links(domain))
    return links


class _Survey:
    """Gathers integrations from every place that can name one."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self.holdings: dict[str, dict[Data, list[str]]] = {}  # The entities that have each kind of data.
        self._places: dict[str, Place] = {}
        self._channels: set[str] = set()  # Those that were seen as a channel.

    def add(self, domain: str, written: object = None) -> None:
        self.holdings.setdefault(domain, defaultdict(list))
        if find_place(written).line:
            self._places.setdefault(domain, find_place(written))

    def add_sections(self) -> None:
        for section in self._configuration.sections:
            entries = self._configuration.list_entries(section)
            self.add(section, next(iter(entries), None))
            for entry in map(as_mapping, entries):
                if isinstance(platform := entry.get("platform"), str) and section in load_integrations():
                    self.add(platform, entry)
                    self._add_entity(platform, f"{section}.", entry)

    def add_registries(self) -> None:
        for domain in get_channels(self._configuration).entries.values():
            self.add(domain)
        for entity, entry in self._configuration.registry.entities.items():
            if not entry.get("disabled_by"):
                self.add(str(entry.get("platform")))
                self._add_entity(str(entry.get("platform")), entity, entry)

    def _add_entity(self, integration: str, entity: str, entry: Raw) -> None:
        """Note an entity's data. Of one that is set up in YAML, only the domain is known."""
        if domain_of(entity) in CHANNEL_DOMAINS:
            self._channels.add(integration)
            return
        data = data_kinds.classify_entry(entity, str(get_first(entry, "device_class", "original_device_class")))
        if data == data_kinds.PICTURES and not is_camera(f"{entity} {integration}", self._configuration):
            data = data_kinds.OTHER_DEVICES
        entities = self.holdings[integration][data]
        if ENTITY.fullmatch(entity) and len(entities) < MAX_ENTITIES_KEPT:
            entities.append(entity)

    def list_links(self, domain: str) -> list[Link]:
        recipient = self._identify(domain)
        if recipient is None:
            return []
        holdings = self.holdings[domain]
        table = load_recipients()
        if not any(holdings.values()):
            for entity_domain, integrations in table.holdings.items():
                if domain in integrations:
                    holdings.setdefault(data_kinds.BY_DOMAIN[entity_domain], [])
        if domain in table.sleep_trackers:
            holdings.setdefault(data_kinds.SLEEP, [])
        if domain in table.exporters:
            holdings = {data_kinds.WHEREABOUTS: [], data_kinds.SECURITY: []}

        telling = [data for data in holdings if data.kind != "devices"]
        # One line is enough for all its ordinary devices.
        ordinary = sorted(holdings, key=lambda data: not data.what)[:1] or [data_kinds.OTHER_DEVICES]
        place = self._places.get(domain, Place())
        links = []
        for data in sorted(telling, key=lambda data: get_args(DataKind).index(data.kind)) or ordinary:
            entities = tuple(holdings.get(data, ()))
            links.append(Link(recipient=recipient, data=data.kind, what=data.what, entities=entities, **place.plain()))
        return links

    def _identify(self, domain: str) -> Recipient | None:
        """Tell who is behind an integration. Return None if it has no data of its own, or nothing is known of it."""
        table = load_recipients()
        built_in = load_integrations().get(domain)
        is_only_channel = domain in self._channels and not self.holdings[domain]
        if domain in table.by_integration or is_only_channel or re.search(table.fetchers, domain):
            return None
        if built_in and built_in.integration_type in OWN_TYPES:
            return None

        recipient = identify_integration(domain, self._configuration, "maker")
        settings = self._configuration.merge_entries(domain)
        if domain in table.exporters:
            return self._identify_exporter(recipient, settings)
        if domain in table.self_hosted:
            server = identify_server(settings, self._configuration)
            return recipient.with_changes(destination=server.destination)
        # Any key of a configuration may be a custom integration, of which the registry knows at least entities.
        is_in_use = any(data.kind != "devices" for data in self.holdings[domain])
        if recipient.destination == "unknown" and not (is_in_use and recipient.integration):
            return None
        return recipient

    def _identify_exporter(self, recipient: Recipient, settings: Raw) -> Recipient:
        if recipient.destination == "maker":
            return recipient.with_changes(destination="web")
        if get_first(settings, "host", "url") is None and "api_version" not in settings:
            return recipient  # It writes to the same machine.
        return recipient.with_changes(destination=identify_server(settings, self._configuration).destination)


def _read_image_processing(configuration: Configuration) -> list[Link]:
    """List who looks at cameras' pictures, and who saves them where they are served without sign-in."""
    channels = get_channels(configuration)
    links = []
    for entry, camera in list(channels.image_processors.values())[:MAX_INTEGRATIONS]:
        entities = (camera,) if ENTITY.fullmatch(camera) else ()
        recipient = channels.identify_processor(entry)
        link = Link(recipient=recipient, data="pictures", what="camera", entities=entities, **find_place(entry).plain())
        if recipient.integration:
            links.append(link)
        if is_public_path(f"{get_first(entry, 'save_file_folder', 'file_out')}/".strip("['")):
            links.append(link.with_changes(recipient=Recipient(destination="public")))
    return links


def _read_analytics(configuration: Configuration) -> list[Link]:
    preferences = as_mapping(configuration.storage.get("core.analytics", {}).get("preferences"))
    if not any(value is True for value in preferences.values()):
        return []
    recipient = Recipient(destination="analytics", name="Home Assistant", integration="analytics")
    return [Link(recipient=recipient, data="usage")]
