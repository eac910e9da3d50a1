"""Find what voice assistants are told: the entities that are exposed to them, and what Assist's pipelines hear."""

import fnmatch
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from smarthome.automations.field_values import ENTITY, domain_of, is_false
from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.configuration.written_values import Raw, as_mapping, as_texts, find_place, get_first
from smarthome.flows import data_kinds
from smarthome.flows.channels import get_channels
from smarthome.flows.connections import Link, Recipient
from smarthome.flows.recipients import load_recipients

MAX_ENTITIES_KEPT = 40  # Of each domain.
MAX_GLOBS = 200
MAX_GLOB_LENGTH = 255
MAX_PIPELINES = 20
# The domains that Alexa and Google Assistant can be given. People and trackers are not among them.
EXPOSABLE_DOMAINS = (
    "alarm_control_panel", "binary_sensor", "camera", "climate", "cover", "fan", "group", "humidifier",
    "input_boolean", "input_select", "light", "lock", "media_player", "select", "sensor", "switch", "vacuum", "valve",
    "water_heater",
)  # fmt: skip
# Google Assistant, when it is set up by hand, is given these only if they are named.
NOT_BY_DEFAULT = ("camera",)
# Each assistant's key under `cloud:` in the YAML, by its name among an entity's options.
YAML_KEYS = {"cloud.alexa": "alexa", "cloud.google_assistant": "google_actions"}


class EntityFilter:
    """A `filter:` with entities, globs and domains to include and to exclude, as Home Assistant applies it."""

    def __init__(self, written: Raw) -> None:
        self._included = set(as_texts(written.get("include_entities")))
        self._excluded = set(as_texts(written.get("exclude_entities")))
        self._included_domains = set(as_texts(written.get("include_domains")))
        self._excluded_domains = set(as_texts(written.get("exclude_domains")))
        self._included_globs = _compile_globs(written.get("include_entity_globs"))
        self._excluded_globs = _compile_globs(written.get("exclude_entity_globs"))
        self.is_empty = not any(written.values())
        self.named = sorted(self._included)

    def passes(self, entity: str) -> bool:
        if entity in self._included:
            return True
        if entity in self._excluded:
            return False
        if self._included_globs and self._included_globs.match(entity):
            return True
        if self._excluded_globs and self._excluded_globs.match(entity):
            return False
        if self._included_domains or self._included_globs:
            return domain_of(entity) in self._included_domains
        if self._excluded_domains or self._excluded_globs:
            return domain_of(entity) not in self._excluded_domains
        return not self._included


def _compile_globs(written: object) -> re.Pattern[str] | None:
    patterns = [fnmatch.translate(glob[:MAX_GLOB_LENGTH]) for glob in as_texts(written)[:MAX_GLOBS]]
    return re.compile("|".join(patterns)) if patterns else None


def read_assistant_links(configuration: Configuration, automations: Sequence[Automation]) -> list[Link]:
    known = {}
    for automation in automations:
        known.update(dict.fromkeys(automation.entities))
    for entity, entry in configuration.registry.entities.items():
        if not get_first(entry, "disabled_by", "hidden_by") and not entry.get("entity_category"):
            known[entity] = None
    entities = list(known)
    return [*_read_exposures(configuration, entities), *_read_pipelines(configuration)]


def _read_exposures(configuration: Configuration, entities: list[str]) -> Iterator[Link]:
    cloud = configuration.merge_entries("cloud")
    has_cloud = "cloud" in configuration.sections or "cloud" in get_channels(configuration).platforms
    for assistant, key in YAML_KEYS.items():
        integration = assistant.removeprefix("cloud.")
        settings = as_mapping(cloud.get(key))
        entity_filter = EntityFilter(as_mapping(settings.get("filter")))
        if not entity_filter.is_empty:  # A filter outranks what is set in the editor.
            yield from _link(integration, _apply(entity_filter, entities), settings)
        elif has_cloud:
            yield from _link(integration, _list_exposed(configuration, assistant), settings)

    alexa = configuration.merge_entries("alexa")
    if "smart_home" in alexa:
        settings = as_mapping(alexa["smart_home"])
        yield from _link("alexa", _apply(EntityFilter(as_mapping(settings.get("filter"))), entities), settings or alexa)
    for settings in map(as_mapping, configuration.list_entries("google_assistant")[:1]):
        yield from _link("google_assistant", _list_exposed_to_google(settings, entities), settings)


def _apply(entity_filter: EntityFilter, entities: list[str]) -> list[str]:
    return [entity for entity in (*entity_filter.named, *entities) if entity_filter.passes(entity)]


def _list_exposed(configuration: Configuration, assistant: str) -> list[str]:
    """List the entities that were exposed to an assistant in the editor."""
    options_by_entity = {}
    stored = configuration.storage.get("homeassistant.exposed_entities", {})
    for entity, entry in as_mapping(stored.get("exposed_entities")).items():
        options_by_entity[entity] = as_mapping(entry).get("assistants")
    for entity, entry in configuration.registry.entities.items():
        if not entry.get("disabled_by"):
            options_by_entity[entity] = entry.get("options")
    exposed = []
    for entity, options in options_by_entity.items():
        if as_mapping(as_mapping(options).get(assistant)).get("should_expose") is True:
            exposed.append(entity)
    return exposed


def _list_exposed_to_google(settings: Raw, entities: list[str]) -> list[str]:
    domains = set(as_texts(settings.get("exposed_domains"))) or set(EXPOSABLE_DOMAINS).difference(NOT_BY_DEFAULT)
    if is_false(settings.get("expose_by_default")):
        domains = set()
    stated = as_mapping(settings.get("entity_config"))
    exposed = []
    for entity in (*stated, *entities):
        expose = as_mapping(stated.get(entity)).get("expose")
        if domain_of(entity) in domains if expose is None else not is_false(expose):
            exposed.append(entity)
    return exposed


def _link(integration: str, exposed: list[str], written: Raw) -> Iterator[Link]:
    kept = _keep_some([entity for entity in exposed if domain_of(entity) in EXPOSABLE_DOMAINS])
    # An assistant that is set up in the YAML is given something, even if no entity of it is known.
    if kept or written:
        recipient = load_recipients().by_integration[integration].as_recipient(integration)
        yield Link(recipient=recipient, data=None if kept else "devices", entities=kept, **find_place(written).plain())


def _keep_some(entities: list[str]) -> tuple[str, ...]:
    kept = []
    counts = Counter[str]()
    for entity in dict.fromkeys(entities):
        counts[domain_of(entity)] += 1
        if ENTITY.fullmatch(entity) and counts[domain_of(entity)] <= MAX_ENTITIES_KEPT:
            kept.append(entity)
    return tuple(kept)


def _read_pipelines(configuration: Configuration) -> Iterator[Link]:
    """Yield who hears what is said to Assist, who answers it, and who speaks the answer."""
    channels = get_channels(configuration)
    exposed = _keep_some(_list_exposed(configuration, "conversation"))
    links = []
    for pipeline in channels.pipelines[:MAX_PIPELINES]:
        if listener := _identify_engine(configuration, pipeline, "stt"):
            links.append(Link(recipient=listener, data="sound", what=data_kinds.SOUND.what))
        if model := _identify_engine(configuration, pipeline, "conversation"):
            links.append(Link(recipient=model, data="messages", what="assistant"))
            # A model that controls the home is told the state of all that is exposed to Assist.
            links.append(Link(recipient=model.with_changes(may_be_own=True), entities=exposed))
        if speaker := _identify_engine(configuration, pipeline, "tts"):
            links.append(Link(recipient=speaker, data="messages", what="assistant"))
    yield from dict.fromkeys(links)


def _identify_engine(configuration: Configuration, pipeline: Raw, domain: str) -> Recipient | None:
    """Tell who is behind one of a pipeline's engines. Return None if it has none, or one at home."""
    engine = str(pipeline.get(f"{domain}_engine") or "").lower()
    if not engine:
        return None
    recipient = get_channels(configuration).identify_engine(domain, engine)
    if recipient.destination == "home":
        return None
    if recipient.destination == "unknown" and not recipient.integration:
        return Recipient(name="Assist", integration="assist_pipeline")
    return recipient
