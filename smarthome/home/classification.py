"""Work out the kind and the room of each of a home's entities.

The owner's word counts most. Then come the registries, the device class and how an entity is used, and last its name.
"""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from smarthome.automations.field_values import domain_of
from smarthome.home.devices import HomeDevice, guess_device, load_catalogue
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.entity_use import EntityUse
from smarthome.home.kind_rules import FALLBACK_KINDS, Evidence, get_object_id
from smarthome.home.name_words import UNKNOWN_WORD, find_meanings, read_name
from smarthome.home.people import find_given_names, find_person, find_residents
from smarthome.home.presence_learning import PresenceLearner

if TYPE_CHECKING:
    from smarthome.home.document import Home

DOMAINS_WITH_OPTIONS = ("input_select", "select", "sensor")
DOMAINS_THAT_USE_TELLS_OF = ("switch", "valve", "cover", "group", "input_button", "binary_sensor")
MAX_OPTIONS = 50  # That are read for their meaning.


def classify_devices(home: "Home") -> dict[str, HomeDevice]:
    entities = _list_entities(home)
    given_names = find_given_names(entities)
    names = frozenset(given_names)
    settled = _list_settled(home)

    devices = {}
    for entity in entities:
        devices[entity] = settled.get(entity) or guess_device(
            entity, Evidence(_get_facts(home, entity), given_names=names)
        )

    # The first guesses tell what sets each automation off, and so what the entities are used for.
    use = EntityUse(home.automations, devices)
    surroundings = Surroundings(devices)
    for entity in entities:
        facts = _get_facts(home, entity)
        hints = _list_hints(entity, facts, use) | surroundings.list_hints(entity)
        if hints and entity not in settled:
            devices[entity] = guess_device(entity, Evidence(facts, frozenset(hints), names))

    for entity in entities:
        if devices[entity].kind == "person" and not _get_facts(home, entity).members:
            person = find_person(entity, _get_facts(home, entity), given_names)
            devices[entity] = devices[entity].with_changes(people=[person])
    for entity in entities:
        if _get_facts(home, entity).members:
            devices[entity] = _classify_group(devices[entity], home.facts[entity], devices, entity in settled)

    residents = find_residents(devices, [*use.states, *home.observed], home.facts)
    for entity in entities:
        is_a_group_of_all = len(devices[entity].people) > 1 and residents <= set(devices[entity].people)
        if is_a_group_of_all and entity not in settled:
            devices[entity] = devices[entity].with_changes(kind="somebody_home")
    PresenceLearner(devices, home.facts, use.states, settled).learn(home.automations, residents)
    return {entity: devices[entity] for entity in home.entities}


class Surroundings:
    """What the rest of a home says about an entity where there is no registry: ids that begin alike share a device."""

    def __init__(self, devices: Mapping[str, HomeDevice]) -> None:
        self._has_smoke_detector = any(device.kind == "smoke" for device in devices.values())
        self._car_names: set[str] = set()
        self._camera_names: set[str] = set()
        for entity in devices:
            name = get_object_id(entity)
            first_word = name.partition("_")[0]
            if domain_of(entity) == "camera" and devices[entity].kind != "picture":
                self._camera_names.add(name)
            elif "car_part" in find_meanings(name) and read_name(first_word) == (UNKNOWN_WORD,):
                self._car_names.add(first_word)
        # A car may be named after its driver.
        self._car_names -= find_given_names(devices).keys()

    def list_hints(self, entity: str) -> set[str]:
        hints = set()
        name = get_object_id(entity)
        words = name.split("_")
        if self._has_smoke_detector and "sprinkler" in find_meanings(name):
            hints.add("beside:smoke")
        if words[0] in self._car_names:
            hints.add("like:car")
        if domain_of(entity) in ("switch", "image"):
            beginnings = ["_".join(words[:length]) for length in range(1, len(words))]
            if self._camera_names.intersection(beginnings):
                hints.add("like:camera")
        return hints


def _list_entities(home: "Home") -> list[str]:
    """List the home's entities, and those that its groups and templates are built on."""
    entities = {*home.entities, *home.facts}
    for facts in home.facts.values():
        entities.update(facts.sources)
    return sorted(entities)


def _get_facts(home: "Home", entity: str) -> EntityFacts:
    return home.facts.get(entity, NO_FACTS)


def _list_settled(home: "Home") -> dict[str, HomeDevice]:
    """Collect the devices whose kinds are not guessed here."""
    settled = {}
    for entity, device in home.reported.items():
        # A connected home reports each entity by itself, so how a helper is used can still say more.
        if device.kind not in FALLBACK_KINDS and not device.is_doubtful and entity not in home.facts:
            settled[entity] = device
    for channel, kind in home.connections.channel_kinds.items():
        if kind in load_catalogue().kinds_by_key:
            settled[channel] = HomeDevice(kind=kind, room="other_room", basis="registry")
    for entity, device in home.stated.items():
        settled[entity] = HomeDevice(kind=device.kind, room=device.room, basis="stated")
    return settled


def _list_hints(entity: str, facts: EntityFacts, use: EntityUse) -> set[str]:
    hints: set[str] = set()
    if domain_of(entity) in DOMAINS_THAT_USE_TELLS_OF:
        hints.update(use.uses.get(entity, ()))
    if domain_of(entity) in DOMAINS_WITH_OPTIONS:
        options = sorted({*facts.options, *facts.states_while, *use.states.get(entity, ())})
        for option in options[:MAX_OPTIONS]:
            hints.update(f"option:{meaning}" for meaning in find_meanings(option))
    return hints


def _classify_group(
    named: HomeDevice, facts: EntityFacts, devices: Mapping[str, HomeDevice], is_settled: bool
) -> HomeDevice:
    """Give a group the kind that its members share. A group of people is the whole household only if it has them all."""
    members = [devices[member] for member in facts.members]
    kinds = {member.kind for member in members}
    people: Collection[str] = ()
    if not facts.needs_all:
        people = sorted({person for member in members for person in member.people})

    if is_settled:
        return named.with_changes(people=people) if named.kind == "person" else named
    if "person" in kinds and kinds <= {"person", "visitor", "phone", "car", *FALLBACK_KINDS}:
        is_named_as_all = named.kind == "somebody_home" and not facts.needs_all
        return HomeDevice(
            kind="somebody_home" if is_named_as_all else "person", room=named.room, basis="use", people=people
        )
    if len(kinds) == 1 and kinds.isdisjoint(FALLBACK_KINDS) and named.kind != "somebody_home":
        is_doubtful = all(member.is_doubtful for member in members)
        if not is_doubtful or named.kind in FALLBACK_KINDS:
            return HomeDevice(kind=kinds.pop(), room=named.room, basis="use", is_doubtful=is_doubtful)
    return named
