"""Work out the kind and the room of each of a home's entities.

The owner's word counts most. Then come the registries, the device class and how an entity is used, and last its name.
"""

from typing import TYPE_CHECKING

from smarthome.automations.field_values import ENTITY, UNNAMED, domain_of
from smarthome.automations.structure import AutomationCondition, walk_conditions
from smarthome.home.devices import HomeDevice, guess_device, load_catalogue
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.entity_use import EntityUse
from smarthome.home.helper_definitions import DETECTOR_KINDS
from smarthome.home.kind_rules import FALLBACK_KINDS, Evidence
from smarthome.home.name_words import find_meanings
from smarthome.home.people import find_given_names, find_person, find_residents
from smarthome.home.presence_learning import PresenceLearner
from smarthome.home.surroundings import Surroundings

if TYPE_CHECKING:
    from smarthome.home.document import Home

DOMAINS_WITH_OPTIONS = ("input_select", "select", "sensor")
DOMAINS_KNOWN_BY_USE = ("switch", "valve", "cover", "group", "button", "input_button")
KINDS_IN_A_GROUP_OF_PEOPLE = frozenset({"person", "visitor", "phone", "car", *FALLBACK_KINDS})
MAX_OPTIONS = 50  # That are read for their meaning.


def classify_devices(home: "Home") -> dict[str, HomeDevice]:
    devices = Classifier(home).classify()
    return {entity: devices[entity] for entity in home.entities}


class Classifier:
    """Classifies a home's entities, and those that its groups and templates are built on."""

    def __init__(self, home: "Home") -> None:
        self._home = home
        entities = {*home.entities, *home.facts}
        for facts in home.facts.values():
            entities.update(facts.sources)
        self._entities = sorted(entities)
        self._people_by_name = find_given_names(self._entities)
        self._given_names = frozenset(self._people_by_name)
        self._settled = _collect_settled(home)
        self._devices: dict[str, HomeDevice] = {}

    def classify(self) -> dict[str, HomeDevice]:
        for entity in self._entities:
            self._devices[entity] = self._guess(entity, set())

        # The first guesses tell what sets each automation off, and so what the entities are used for.
        use = EntityUse(self._home.automations, self._devices)
        surroundings = Surroundings(self._devices)
        for entity in self._entities:
            hints = self._list_hints(entity, use) | surroundings.list_hints(entity)
            if hints and UNNAMED not in entity:
                self._devices[entity] = self._guess(entity, hints)

        self._link_people()
        self._find_joint_detectors()
        tested = {entity for entity, states in use.states.items() if states}
        residents = find_residents(self._devices, tested.union(self._home.observed))
        self._find_groups_of_everybody(residents)
        learner = PresenceLearner(self._devices, self._home.facts, use.states, self._settled, residents)
        return learner.learn(self._home.automations)

    def _get_facts(self, entity: str) -> EntityFacts:
        return self._home.facts.get(entity, NO_FACTS)

    def _guess(self, entity: str, hints: set[str]) -> HomeDevice:
        if entity in self._settled:
            return self._settled[entity]
        guess = guess_device(entity, Evidence(self._get_facts(entity), frozenset(hints), self._given_names))
        reported = self._home.reported.get(entity)
        if reported is None or entity in self._home.facts:
            return guess
        by_id = guess_device(entity)
        tells_more_than_the_id = reported.kind != by_id.kind or (by_id.is_doubtful and not reported.is_doubtful)
        return reported if tells_more_than_the_id else guess.with_changes(room=reported.room)

    def _list_hints(self, entity: str, use: EntityUse) -> set[str]:
        facts = self._get_facts(entity)
        hints: set[str] = set()
        if domain_of(entity) in DOMAINS_KNOWN_BY_USE:
            hints.update(use.uses.get(entity, ()))
        if domain_of(entity) in DOMAINS_WITH_OPTIONS:
            options = sorted({*facts.options, *facts.states_while, *use.states.get(entity, ())})
            for option in options[:MAX_OPTIONS]:
                hints.update(f"option:{meaning}" for meaning in find_meanings(option))
        return hints

    def _link_people(self) -> None:
        for entity, device in self._devices.items():
            if device.kind == "person" and ENTITY.fullmatch(entity) and UNNAMED not in entity:
                person = find_person(entity, self._get_facts(entity), self._people_by_name)
                self._devices[entity] = device.with_changes(people=[person])
        for entity, facts in self._home.facts.items():
            if facts.members:
                self._devices[entity] = self._classify_group(entity, facts)

    def _find_joint_detectors(self) -> None:
        """Give the kind of some detectors to a template that is on while any of them is."""
        for entity, facts in self._home.facts.items():
            named = self._devices[entity]
            if facts.on_while is None or named.kind not in FALLBACK_KINDS or entity in self._settled:
                continue
            kinds = {self._devices[source].kind for source in facts.sources}
            if len(kinds) == 1 and kinds <= DETECTOR_KINDS and _holds_only_while_one_is_on(facts.on_while):
                self._devices[entity] = HomeDevice(kind=kinds.pop(), room=named.room, basis="use")

    def _classify_group(self, entity: str, facts: EntityFacts) -> HomeDevice:
        """Give a group the kind that its members share."""
        named = self._devices[entity]
        members = [self._devices[member] for member in facts.members]
        kinds = {member.kind for member in members}
        people: set[str] = set()
        # One that needs all its members to be on can be off while any of them is in.
        if not facts.needs_all:
            for member in members:
                people.update(member.people)

        if entity in self._settled:
            return named.with_changes(people=sorted(people))
        if "person" in kinds and kinds <= KINDS_IN_A_GROUP_OF_PEOPLE:
            kind = "somebody_home" if named.kind == "somebody_home" and people else "person"
            return HomeDevice(kind=kind, room=named.room, basis="use", people=tuple(sorted(people)))
        if len(kinds) > 1 or named.kind == "somebody_home":
            return named
        is_doubtful = all(member.is_doubtful for member in members)
        if (is_doubtful or members[0].kind in FALLBACK_KINDS) and named.kind != "person":
            return named
        return HomeDevice(kind=members[0].kind, room=named.room, basis="use", is_doubtful=is_doubtful)

    def _find_groups_of_everybody(self, residents: frozenset[str]) -> None:
        for entity, device in self._devices.items():
            has_everybody = len(device.people) > 1 and residents.issubset(device.people)
            if has_everybody and entity not in self._settled:
                self._devices[entity] = device.with_changes(kind="somebody_home")


def _holds_only_while_one_is_on(condition: AutomationCondition) -> bool:
    for part in walk_conditions(condition):
        is_test_for_on = part.kind == "state" and part.test.states == ("on",)
        if not is_test_for_on and part.kind not in ("any", "all"):
            return False
    return True


def _collect_settled(home: "Home") -> dict[str, HomeDevice]:
    """Collect the devices whose kinds need no guess."""
    settled = {}
    for channel, kind in home.connections.channel_kinds.items():
        if kind in load_catalogue().kinds_by_key:
            is_registered = home.facts.get(channel, NO_FACTS).is_registered
            settled[channel] = HomeDevice(kind=kind, room="other_room", basis="registry" if is_registered else "use")
    for entity, device in home.stated.items():
        settled[entity] = HomeDevice(kind=device.kind, room=device.room, basis="stated")
    return settled
