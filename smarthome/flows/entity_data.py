"""Sort a home's entities by the data that they give away, with that of others which is kept in them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from smarthome.automations.field_values import domain_of
from smarthome.flows import data_kinds
from smarthome.flows.data_kinds import Data
from smarthome.home.devices import HomeDevice, guess_device, load_catalogue
from smarthome.home.document import Home
from smarthome.home.entity_facts import NO_FACTS
from smarthome.work_budget import spend_per_item


class Holding(NamedTuple):
    entities: list[str]
    is_certain: bool  # It is surely this kind of data.


class EntityData:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._guessed: dict[str, HomeDevice] = {}

    def classify(self, entity: str) -> Data | None:
        if self._is_place_sensor(entity):
            return data_kinds.WHEREABOUTS
        kind = load_catalogue().kinds_by_key[self.find_device(entity).kind]
        return data_kinds.classify_state(entity, kind.key, kind.what)

    def find_device(self, entity: str) -> HomeDevice:
        """Find what an entity is, also if no automation names it."""
        if device := self._home.devices.get(entity) or self._home.stated.get(entity):
            return device
        if entity not in self._guessed:
            self._guessed[entity] = guess_device(entity)
        return self._guessed[entity]

    def sort(self, entities: Sequence[str]) -> dict[Data, list[str]]:
        """Sort entities by their own data."""
        found = defaultdict(list)
        for entity in spend_per_item(dict.fromkeys(entities)):
            if data := self.classify(entity):
                found[data].append(entity)
        return dict(found)

    def sort_held(self, holders: Sequence[str]) -> dict[Data, Holding]:
        """Sort the data in the values of these entities and events. A helper stands for what is private in it."""
        found: dict[Data, Holding] = {}
        for holder in spend_per_item(dict.fromkeys(holders)):
            for entity, is_verbatim in self._trace(holder).items():
                if data := self.classify(entity):
                    known = found.get(data, Holding([], is_certain=False))
                    is_certain = data != data_kinds.WHEREABOUTS or (is_verbatim and self._surely_locates(entity))
                    found[data] = Holding([*known.entities, entity], known.is_certain or is_certain)
        return found

    def _trace(self, holder: str) -> dict[str, bool]:
        """Return the entities whose data a holder has, each with whether its value may be there as it is."""
        relays = self._home.connections.relays
        is_entity = "." in holder and ":" not in holder
        reached = {holder: True}
        waiting = [] if holder in self._home.stated else [holder]
        while waiting:
            key = waiting.pop()
            for relay in relays.get(key, ()):
                is_verbatim = reached[key] and relay.is_verbatim
                for source in spend_per_item(relay.sources):
                    if source not in reached or (is_verbatim and not reached[source]):
                        reached[source] = is_verbatim
                        waiting.append(source)
        if not is_entity:
            del reached[holder]
        if len(reached) == 1 and is_entity:
            return reached
        private = {entity: is_verbatim for entity, is_verbatim in reached.items() if self._is_private(entity)}
        return private or ({holder: True} if is_entity else {})

    def _is_private(self, entity: str) -> bool:
        data = self.classify(entity)
        is_guess = self.find_device(entity).is_doubtful
        return data is not None and data.kind != "devices" and not is_guess

    def _surely_locates(self, entity: str) -> bool:
        """Say whether an entity itself tells where people are. A helper or a mode is only taken to follow them."""
        if self._is_place_sensor(entity):
            return True
        device = self.find_device(entity)
        is_tracked = domain_of(entity) in ("person", "device_tracker", "zone", "group")
        return device.basis == "stated" or (is_tracked and not device.is_doubtful and device.kind != "car")

    def _is_place_sensor(self, entity: str) -> bool:
        platform = self._home.facts.get(entity, NO_FACTS).platform
        return platform in data_kinds.PLACE_PLATFORMS or bool(data_kinds.PLACE_SENSOR.fullmatch(entity))
