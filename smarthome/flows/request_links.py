"""Find what is sent with no automation by entities that make requests, and by a database or a broker elsewhere."""

from collections.abc import Iterator

from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_list, as_mapping, find_place, get_first
from smarthome.flows import data_kinds, shell_commands
from smarthome.flows.channels import get_channels, identify_server
from smarthome.flows.connections import Link, Recipient
from smarthome.flows.message_contents import list_texts, read_contents
from smarthome.flows.recipients import identify_address, identify_integration
from smarthome.jinja.meanings import Scope
from smarthome.work_budget import Budget, spend

REQUESTERS = ("rest", "command_line", "scrape", "multiscrape", "generic")
ENTITY_DOMAINS = ("sensor", "binary_sensor", "switch", "cover", "camera")
ADDRESS_KEYS = ("resource_template", "resource", "state_resource", "still_image_url")
SENT_KEYS = (*ADDRESS_KEYS, "payload", "payload_template", "params", "headers", "body_on", "body_off")
COMMAND_KEYS = (
    "command", "command_on", "command_off", "command_state", "command_open", "command_close", "command_stop",
)  # fmt: skip
# Each integration that passes on every change of state, with the section and the key that name its server.
STATE_STORES = (
    ("recorder", "recorder", "db_url"),
    ("ltss", "ltss", "db_url"),
    ("mqtt_statestream", "mqtt", "broker"),
    ("mqtt_eventstream", "mqtt", "broker"),
)
MAX_LINKS = 200
MAX_ENTITIES_KEPT = 20
STEPS_FOR_REQUESTS = 100_000


def read_request_links(configuration: Configuration) -> list[Link]:
    links = list(_read_state_stores(configuration))
    with Budget(STEPS_FOR_REQUESTS):
        for integration, entry in _list_requesters(configuration):
            spend()
            links.extend(_read_requests(integration, entry, configuration))
    return links[:MAX_LINKS]


def _read_state_stores(configuration: Configuration) -> Iterator[Link]:
    for integration, section, key in STATE_STORES:
        address = configuration.merge_entries(section).get(key)
        if integration not in configuration.sections or not isinstance(address, str):
            continue
        server = identify_address(address.rpartition("://")[2], configuration)
        if server.destination in ("home", "unknown"):
            continue
        name = server.name or identify_integration(integration, configuration, "web").name
        recipient = server.with_changes(name=name, integration=integration)
        place = find_place(next(iter(configuration.list_entries(section))))
        for data in (data_kinds.WHEREABOUTS, data_kinds.SECURITY):
            yield Link(recipient=recipient, data=data.kind, what=data.what, **place.plain())


def _list_requesters(configuration: Configuration) -> Iterator[tuple[str, Raw]]:
    """Yield each mapping that may describe a request, in the old syntax and in the new, with its integration."""
    for integration in REQUESTERS:
        for block in map(as_mapping, configuration.list_entries(integration)):
            yield integration, block
            for domain in ENTITY_DOMAINS:
                for entry in as_list(block.get(domain)):
                    yield integration, as_mapping(entry)
    for domain in ENTITY_DOMAINS:
        for entry in map(as_mapping, configuration.list_entries(domain)):
            if entry.get("platform") in REQUESTERS:
                yield entry["platform"], entry
                for inner in as_mapping(get_first(entry, "switches", "covers")).values():
                    yield entry["platform"], as_mapping(inner)


def _read_requests(integration: str, entry: Raw, configuration: Configuration) -> Iterator[Link]:
    scope = Scope(configuration)
    sent = [entry[key] for key in SENT_KEYS if key in entry]
    # The names of parameters and headers are the service's own, and say nothing of what they hold.
    values = [list(value.values()) if isinstance(value, dict) else value for value in sent]
    if sources := list(read_contents(values, scope).sources):
        address = get_first(entry, *ADDRESS_KEYS)
        if isinstance(address, str):
            address = next(iter(list_texts(address, scope)), "")
        recipient = identify_server({"url": address}, configuration)
        yield from _link(recipient, sources, integration, entry, configuration)

    for command in (str(entry[key]) for key in COMMAND_KEYS if key in entry):
        if shell_commands.is_transfer(command) and (sources := list(read_contents(command, scope).sources)):
            recipient = get_channels(configuration).identify_shell(command, name="")
            yield from _link(recipient, sources, integration, entry, configuration)


def _link(
    recipient: Recipient, sources: list[str], integration: str, entry: Raw, configuration: Configuration
) -> Iterator[Link]:
    if recipient.destination == "home":
        return
    if not recipient.name:  # The owner is asked about it, or can overrule it, by its integration.
        name = identify_integration(integration, configuration, "web").name
        recipient = recipient.with_changes(name=name, integration=integration)
    entities = tuple(sources[:MAX_ENTITIES_KEPT])
    yield Link(recipient=recipient, entities=entities, is_request=True, **find_place(entry).plain())
