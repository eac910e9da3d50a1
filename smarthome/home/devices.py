"""Guess what kind of device each entity is and which room it is in, by the rules of `tables/devices.yaml`.

An entity is Home Assistant's id for one thing, such as `lock.front_door`. The part before the dot is its domain.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.tables import read_table

FALLBACK_KINDS = ("sensor", "other")  # What an entity gets when nothing is known about it.
NO_KINDS = frozenset[str]()


class DeviceKind(Document):
    """A kind of device that policies and routines can name, such as a door lock."""

    key: str
    label: str
    domain: str = ""  # Only kinds with a domain can be used in routines.
    # How its two states are worded.
    off: str = "off"
    on: str = "on"
    by_hand: bool = False  # It changes only through an automation or someone at home.
    category: str = "device"  # Its level as the trigger or the action of a situation.
    # Its levels in the household domain: as a source of data, as a user of data, and where its messages end up.
    what: str = ""
    who: str = ""
    storage: str = ""
    ask: str = ""  # A question for the person, if the kind is too vague to check.

    @property
    def is_message(self) -> bool:
        return self.category in ("notify", "outgoing")


class GuessingRule(Document):
    """Gives its kind to an entity whose domain and name match two regular expressions."""

    kind: str
    domains: str
    words: str = ".*"
    beside: str = ""  # A kind that the home must also have.

    def matches(self, entity: str, text: str) -> bool:
        return bool(re.fullmatch(self.domains, domain_of(entity))) and _contains_words(text, self.words)


class Room(Document):
    key: str
    label: str
    words: str  # A regular expression for the names that mean this room.


class Catalogue(Document):
    """The contents of `tables/devices.yaml`. In each list of rules the first match wins."""

    kinds: tuple[DeviceKind, ...]
    guesses: tuple[GuessingRule, ...]  # Matched against an entity's name.
    rooms: tuple[Room, ...]
    classes: tuple[GuessingRule, ...]  # Matched against Home Assistant's device class.

    @cached_property
    def kinds_by_key(self) -> dict[str, DeviceKind]:
        """The kinds by their keys."""
        return {kind.key: kind for kind in self.kinds}


class ChannelKinds(Document):
    """The contents of `tables/channel_kinds.yaml`."""

    kinds: tuple[DeviceKind, ...]
    guesses: tuple[GuessingRule, ...]


@cache
def load_catalogue() -> Catalogue:
    devices = Catalogue.from_yaml(read_table("devices"))
    channels = ChannelKinds.from_yaml(read_table("channel_kinds"))
    return devices.with_changes(kinds=devices.kinds + channels.kinds, guesses=channels.guesses + devices.guesses)


class HomeDevice(Document):
    """What one entity is and where, as the keys of a kind and a room."""

    kind: str
    room: str
    is_doubtful: bool = False  # The kind is a weak guess, so what rests on it is a question and no finding.


def guess_devices(entities: Iterable[str], stated: Mapping[str, HomeDevice]) -> dict[str, HomeDevice]:
    """Give each entity its stated kind and room, or else guess them from its name.

    It takes two passes, since some guesses depend on the rest of the home. A sprinkler is taken for a fire sprinkler
    only beside a smoke detector.
    """
    first_pass = {entity: stated.get(entity) or _guess_device(entity, NO_KINDS) for entity in entities}
    kinds_present = frozenset(device.kind for device in first_pass.values())
    kinds_that_matter = {rule.beside for rule in load_catalogue().guesses}
    other_kinds = kinds_present & kinds_that_matter
    return {entity: stated.get(entity) or _guess_device(entity, other_kinds) for entity in first_pass}


def format_name(entity: str) -> str:
    """Name an entity for use in a sentence: `lock.front_door` becomes “front door”."""
    domain, _dot, name = entity.partition(".")
    if name.startswith(UNNAMED):
        kind = _("thermostat") if domain == "climate" else domain.replace("_", " ")
        text = _("every %(kind)s") if name == f"{UNNAMED}all" else _("an unnamed %(kind)s")
        return text % {"kind": kind}
    if domain == "alarm_control_panel" and "alarm" not in name:
        name += " alarm"
    return f"“{name.replace('_', ' ')}”"


def classify_reported_device(entity: str, name: str, device_class: str, area: str) -> HomeDevice:
    """Work out a kind and a room from what a connected Home Assistant says of an entity.

    The device class counts most, then the entity's id, and then the name that its owner gave it.
    """
    guess_by_id = _guess_device(entity, NO_KINDS)
    kind = guess_by_id.kind
    if kind in FALLBACK_KINDS:
        slug = re.sub(r"[^a-z0-9]+", "_", name.lower())
        kind_by_name = _guess_device(f"{domain_of(entity)}.{slug}", NO_KINDS).kind
        if kind_by_name not in FALLBACK_KINDS:
            kind = kind_by_name

    kind_by_class = _find_kind_of_class(entity, device_class)
    # A door's class does not say where it leads, and its name may.
    name_says_more = kind_by_class == "some_door" and kind not in FALLBACK_KINDS
    if kind_by_class and not name_says_more:
        kind = kind_by_class

    room = guess_room(area.lower()) if area else guess_by_id.room
    if kind == "camera" and room == "outside":
        kind = "outdoor_camera"
    return HomeDevice(kind=kind, room=room)


def guess_room(name: str) -> str:
    return next(room.key for room in load_catalogue().rooms if _contains_words(name, room.words))


def _find_kind_of_class(entity: str, device_class: str) -> str | None:
    for rule in load_catalogue().classes:
        if rule.matches(entity, device_class.replace("_", " ")):
            return rule.kind
    return None


@lru_cache(maxsize=16_384)  # Each change to a home asks again. An entity has at most 255 characters.
def _guess_device(entity: str, other_kinds: frozenset[str]) -> HomeDevice:
    name = entity.partition(".")[2].replace("_", " ")
    applicable_rules = (rule for rule in load_catalogue().guesses if not rule.beside or rule.beside in other_kinds)
    # The last rule matches every entity.
    kind = next(rule.kind for rule in applicable_rules if rule.matches(entity, name))
    return HomeDevice(kind=kind, room=guess_room(name))


def _contains_words(text: str, pattern: str) -> bool:
    """Say whether the pattern matches whole words of the text. A digit ends a word too."""
    return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text))
