"""Tell where a channel leads, from the configuration, the registry or, last of all, its name."""

from functools import cached_property

from smarthome.automations.field_values import domain_of
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Hidden, Raw, as_mapping, as_texts, get_first
from smarthome.flows.channel_definitions import ChannelDefinitions
from smarthome.flows.connections import Recipient, Whereto
from smarthome.flows.recipients import (
    AT_HOME,
    UNKNOWN_RECIPIENT,
    identify_address,
    identify_integration,
    identify_name,
    load_recipients,
)
from smarthome.flows.shell_commands import list_remote_addresses
from smarthome.work_budget import spend_per_item

ENGINE_DESTINATIONS: dict[str, Whereto] = {
    "tts": "speech",
    "stt": "speech",
    "conversation": "ai",
    "ai_task": "ai",
    "image_processing": "ai",
}
# The keys under which an integration is told the address of its server.
ADDRESS_KEYS = ("resource", "url", "homeserver", "server", "host", "base_url")
AI_TASK_PROVIDERS = ("ollama", "openai_conversation", "google_generative_ai_conversation", "anthropic", "open_router")


def identify_server(settings: Raw, configuration: Configuration) -> Recipient:
    """Tell who is at the address in an integration's settings. A secret tells only what its name does."""
    address = get_first(settings, *ADDRESS_KEYS)
    if isinstance(address, Hidden):
        return _identify_outside_name(address.name)
    if not isinstance(address, str):
        return UNKNOWN_RECIPIENT
    return identify_address(address, configuration)


def _identify_outside_name(name: str) -> Recipient:
    """Tell an outside service from a name. Words such as "phone" or "tv" say nothing of where a request goes."""
    recipient = identify_name(name)
    return UNKNOWN_RECIPIENT if recipient.destination in ("home", "phone") else recipient


class Channels(ChannelDefinitions):
    """Tells who is behind each channel of one configuration."""

    def __init__(self, configuration: Configuration) -> None:
        super().__init__(configuration)
        self._identified: dict[str, Recipient] = {}

    def identify(self, origin: str) -> Recipient:
        """Tell who gets what is sent through a service or an entity."""
        if origin not in self._identified:
            self._identified[origin] = self._look_up(origin)
        return self._identified[origin]

    def identify_engine(self, domain: str, engine: str) -> Recipient:
        """Tell who is behind an engine, which is named by its entity, its integration or its entry's id."""
        if domain_of(engine) == domain != engine:
            return self.identify(engine)
        integration = self.entries.get(engine, engine)
        recipient = identify_integration(integration, self._configuration, ENGINE_DESTINATIONS[domain])
        return recipient if recipient.destination != "unknown" else identify_name(engine)

    def _look_up(self, origin: str) -> Recipient:
        domain, _dot, name = origin.partition(".")
        if origin in self.notifiers:
            return self._identify_notifier(self.notifiers[origin])
        if domain in ("rest_command", "shell_command"):
            return self._identify_command(origin)
        if domain == "assist_satellite":
            return self._identify_pipelines()
        if domain == "image_processing" and self.image_processors:
            return self._identify_scanner(origin)
        if domain != "notify" and domain not in ENGINE_DESTINATIONS:
            return self._identify_service(origin)

        if_cloud = ENGINE_DESTINATIONS.get(domain, "chat")
        if integration := self._find_integration(origin):
            recipient = identify_integration(integration, self._configuration, if_cloud)
            if recipient.destination != "unknown":
                return recipient
        recipient = identify_name(origin)
        if recipient.destination == "unknown" and name in self.platforms:
            return identify_integration(name, self._configuration, if_cloud)
        return recipient

    def _find_integration(self, origin: str) -> str:
        """Find the integration that provides an entity or a service, or return "" if nothing says so."""
        domain, _dot, name = origin.partition(".")
        if entry := self._configuration.registry.entities.get(origin):
            return str(entry.get("platform"))
        if domain == "tts":
            return self.speech_services.get(origin) or name.removesuffix("_say")
        if domain == "conversation" and name != "process":
            return self.entries.get(name, name)
        if origin == "notify.notify" and "mobile_app" in self.platforms:
            return "mobile_app"
        if domain == "ai_task" and origin not in self._configuration.registry.entities:
            providers = self.platforms.intersection(AI_TASK_PROVIDERS)
            return providers.pop() if len(providers) == 1 else ""
        return ""

    def _identify_service(self, origin: str) -> Recipient:
        """Tell who is behind an integration's own service, or behind an entity such as a calendar."""
        entry = self._configuration.registry.entities.get(origin, {})
        integration = str(entry.get("platform") or domain_of(origin))
        # Whoever keeps a calendar or a list has made no device of the home's.
        keepers = load_recipients().holdings["calendar"]
        keeps_entries = domain_of(origin) in ("calendar", "todo") or integration in keepers
        recipient = identify_integration(integration, self._configuration, "web" if keeps_entries else "maker")
        return self._refine_by_server(recipient, {})

    def _identify_notifier(self, entry: Raw) -> Recipient:
        platform = str(entry["platform"])
        if platform == "rest":
            recipient = identify_server(entry, self._configuration)
            by_name = _identify_outside_name(str(entry.get("name")))
            # A bridge at home, such as Signal's, passes messages on.
            is_bridge = recipient.destination == "home" and by_name.destination != "unknown" and not by_name.may_be_own
            return by_name if recipient.destination == "unknown" or is_bridge else recipient
        if platform == "command_line":
            return self.identify_shell(str(entry.get("command")), str(entry.get("name")))
        if platform == "tts":
            engine = str(get_first(entry, "entity_id", "tts_service")).lower()
            return self.identify(f"tts.{engine.removeprefix('tts.')}")
        if platform == "group":
            return UNKNOWN_RECIPIENT
        recipient = identify_integration(platform, self._configuration, "chat")
        return self._refine_by_server(recipient, entry)

    def identify_processor(self, entry: Raw) -> Recipient:
        """Tell who looks at the pictures of an entry under `image_processing:`."""
        if identify_server(entry, self._configuration).destination == "home" or "ip_address" in entry:
            return AT_HOME
        return identify_integration(str(entry.get("platform")), self._configuration, "ai")

    def _identify_scanner(self, entity: str) -> Recipient:
        """Tell who is behind an entity of `image_processing`. Each platform names its entities in its own way."""
        if entity in self.image_processors:
            return self.identify_processor(self.image_processors[entity][0])
        return self._scanners[0] if len(self._scanners) == 1 else identify_name(entity)

    @cached_property
    def _scanners(self) -> list[Recipient]:
        return list({self.identify_processor(entry) for entry, _camera in self.image_processors.values()})

    def _refine_by_server(self, recipient: Recipient, entry: Raw) -> Recipient:
        """Settle by its address where a service is that people can run themselves."""
        if not (recipient.may_be_own or recipient.integration in load_recipients().self_hosted):
            return recipient
        has_address = get_first(entry, *ADDRESS_KEYS) is not None
        settings = entry if has_address else self.get_settings(recipient.integration)
        server = identify_server(settings, self._configuration)
        return recipient if server.destination == "unknown" else server

    def _identify_command(self, service: str) -> Recipient:
        command = self.commands.get(service)
        name = service.partition(".")[2]
        if domain_of(service) == "shell_command":
            return self.identify_shell(str(command), name)
        recipient = identify_server(as_mapping(command), self._configuration)
        return _identify_outside_name(name) if recipient.destination == "unknown" else recipient

    def identify_shell(self, command: str, name: str) -> Recipient:
        recipients = [identify_address(address, self._configuration) for address in list_remote_addresses(command)]
        recipient = _pick_farthest(recipients)
        return _identify_outside_name(name) if recipient.destination == "unknown" else recipient

    def _identify_pipelines(self) -> Recipient:
        """Tell who makes the speech of a satellite, which may use any of Assist's pipelines."""
        engines = []
        for pipeline in spend_per_item(self.pipelines):
            engines.extend(as_texts(pipeline.get("tts_engine")))
        return _pick_farthest([self.identify_engine("tts", engine) for engine in engines])


def get_channels(configuration: Configuration) -> Channels:
    return configuration.compute_once("channels", lambda: Channels(configuration))


def _pick_farthest(recipients: list[Recipient]) -> Recipient:
    """Pick an outside recipient before an unknown one, and that before one at home."""
    ranks = {"unknown": 1, "home": 2}
    return min(recipients, key=lambda recipient: ranks.get(recipient.destination, 0), default=UNKNOWN_RECIPIENT)
