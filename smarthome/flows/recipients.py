"""Tell who is behind an integration, a channel's name or an address, by `tables/recipients.yaml`."""

import ipaddress
import re
from functools import cache, cached_property, lru_cache

from recommender.base.documents import Document
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import as_mapping
from smarthome.flows.connections import Recipient, Whereto
from smarthome.tables import read_table
from smarthome.tables.generated import load_integrations

UNKNOWN_RECIPIENT = Recipient()
AT_HOME = Recipient(destination="home")

# The key of the kind of channel that leads to each destination.
CHANNEL_KINDS: dict[Whereto, str] = {
    "home": "home_message",
    "phone": "phone_message",
    "maker": "maker_message",
    "analytics": "maker_message",
    "ai": "ai_message",
    "speech": "speech",
    "assistant": "speech",
    "chat": "outside_message",
    "web": "outside_message",
    "public": "public_message",
    "unknown": "some_message",
}
# At home, these work on what they are given, and show it to nobody.
SERVICE_DOMAINS = ("conversation", "ai_task", "image_processing", "rest_command", "shell_command")

MAX_NAME_LENGTH = 60
MAX_ADDRESS_LENGTH = 2000
INTEGRATION_DOMAIN = re.compile(r"[a-z0-9_]{1,60}")
HOST = re.compile(r"\s*(?:[a-z]{3,6}://)?(?:[^/\s@]*@)?(\[[0-9a-f:]+\]|[a-z0-9_.-]{1,253})(?:[:/?#\s]|$)")
PRIVATE_NAME = re.compile(r"[^.]+|.*\.(local|lan|home|internal|localdomain|localhost|home\.arpa|fritz\.box|ts\.net)")
# These give each customer a name, so a host under one is somebody's own, and may be the owner's.
DYNAMIC_NAMES = re.compile(r"duckdns|nabu\.casa|ddns|dyndns|no-ip|dynu|dynv6|hopto|myfritz|synology\.me|myds\.me")
# Under a country's ending, as in `example.co.uk`, these are not yet anybody's name.
SECOND_LEVELS = ("co", "com", "org", "net", "ac", "gov", "edu")


class KnownRecipient(Document):
    name: str
    destination: Whereto
    integrations: tuple[str, ...] = ()
    words: str = ""
    hosts: tuple[str, ...] = ()
    may_be_own: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![a-z])(?:{self.words})(?![a-z])")

    def as_recipient(self, integration: str = "") -> Recipient:
        integration = integration or next(iter(self.integrations), "")
        return Recipient(
            destination=self.destination, name=self.name, integration=integration, may_be_own=self.may_be_own
        )


class RecipientTable(Document):
    """The contents of `tables/recipients.yaml`, which explains each field."""

    recipients: tuple[KnownRecipient, ...]
    local: tuple[str, ...]
    self_hosted: tuple[str, ...]
    exporters: tuple[str, ...]
    redirectable: tuple[str, ...]
    online: tuple[str, ...]
    fetchers: str
    holdings: dict[str, tuple[str, ...]]
    sleep_trackers: tuple[str, ...]

    @cached_property
    def by_integration(self) -> dict[str, KnownRecipient]:
        found = {}
        for known in self.recipients:
            found.update(dict.fromkeys(known.integrations, known))
        return found


@cache
def load_recipients() -> RecipientTable:
    return RecipientTable.from_yaml(read_table("recipients"))


def find_channel_kind(recipient: Recipient, origin: str) -> str:
    """Return the key of the kind of a channel, which is named after the service or the entity `origin`."""
    if recipient.destination == "home" and origin.partition(".")[0] in SERVICE_DOMAINS:
        return "home_service"
    return CHANNEL_KINDS[recipient.destination]


def identify_integration(domain: str, configuration: Configuration, if_cloud: Whereto) -> Recipient:
    """Tell who gets what an integration is given. `if_cloud` is the destination of a cloud that the table lacks."""
    table = load_recipients()
    if known := table.by_integration.get(domain):
        return known.as_recipient(domain)
    if not INTEGRATION_DOMAIN.fullmatch(domain):
        return UNKNOWN_RECIPIENT

    name, iot_class = _read_manifest(domain, configuration)
    is_listed = domain in table.sleep_trackers or any(domain in listed for listed in table.holdings.values())
    destination: Whereto = "unknown"
    if domain in table.self_hosted:
        destination = "unknown"
    elif iot_class.startswith("cloud") or (is_listed and not iot_class):
        destination = if_cloud
    elif iot_class or domain in table.local or domain in load_integrations():
        destination = "home"
    return Recipient(destination=destination, name=name, integration=domain)


def may_be_local(integration: str) -> bool:
    """Say whether it can be true that an integration works without the internet."""
    table = load_recipients()
    if integration in table.self_hosted or integration in table.redirectable:
        return True
    if known := table.by_integration.get(integration):
        return known.may_be_own or known.destination == "home"
    built_in = load_integrations().get(integration)
    is_online_service = built_in and built_in.integration_type == "service" and built_in.iot_class.startswith("cloud")
    return bool(integration) and not is_online_service and integration not in table.online


def _read_manifest(domain: str, configuration: Configuration) -> tuple[str, str]:
    """Return an integration's name and its `iot_class`. A custom one takes the place of Home Assistant's own."""
    custom = configuration.manifests.get(domain, {})
    built_in = load_integrations().get(domain)
    name = custom.get("name") or (built_in.name if built_in else domain.replace("_", " ").capitalize())
    iot_class = custom.get("iot_class") or (built_in.iot_class if built_in else "")
    printable = "".join(filter(str.isprintable, str(name)[:MAX_NAME_LENGTH]))
    return printable, str(iot_class)


@lru_cache(maxsize=4096)
def identify_name(name: str) -> Recipient:
    """Tell a recipient from the words in a name, such as `notify.telegram_family`."""
    words = re.sub(r"[^a-z0-9]+", " ", name[:MAX_ADDRESS_LENGTH].lower())
    for known in load_recipients().recipients:
        if known.words and known.pattern.search(words):
            return known.as_recipient()
    return UNKNOWN_RECIPIENT


def identify_address(address: str, configuration: Configuration) -> Recipient:
    """Tell who is at a URL or a host. Of the address, at most a stranger's registrable name is kept."""
    host = find_host(address)
    if not host:
        return UNKNOWN_RECIPIENT
    if is_private(host):
        return AT_HOME
    if _parse_ip_address(host):
        return Recipient(destination="web", may_be_own=True)
    name = _find_registrable_name(host)
    for known in load_recipients().recipients:
        if name in known.hosts:
            return known.as_recipient().with_changes(may_be_own=False)
    if DYNAMIC_NAMES.search(host) or name in _get_own_names(configuration):
        return UNKNOWN_RECIPIENT
    return Recipient(destination="web", name=name[:MAX_NAME_LENGTH])


def find_host(address: str) -> str:
    """Return the host of a URL, or "" if a template or a secret hides any of it."""
    match = HOST.match(address[:MAX_ADDRESS_LENGTH].lower())
    if not match or address[match.end(1) :].startswith("://"):
        return ""
    return match[1].strip("[].")


def is_private(host: str) -> bool:
    """Say whether a host is on the home's own network."""
    if address := _parse_ip_address(host):
        return not address.is_global
    return bool(PRIVATE_NAME.fullmatch(host))


def _parse_ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _find_registrable_name(host: str) -> str:
    labels = host.split(".")
    has_second_level = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in SECOND_LEVELS
    return ".".join(labels[-3:] if has_second_level else labels[-2:])


def _get_own_names(configuration: Configuration) -> set[str]:
    return configuration.compute_once("own names", lambda: _collect_own_names(configuration))


def _collect_own_names(configuration: Configuration) -> set[str]:
    """Collect the registrable names under which Home Assistant itself is reached."""
    names = set()
    for section in ("homeassistant", "http"):
        for block in map(as_mapping, configuration.sections.get(section, ())):
            for key in ("external_url", "internal_url", "base_url"):
                if host := find_host(str(block.get(key, ""))):
                    names.add(_find_registrable_name(host))
    return names
