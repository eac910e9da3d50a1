"""The kinds of device and the rooms of `tables/devices.yaml`, and which of them one entity has.

An entity is Home Assistant's id for one thing, such as `lock.front_door`. The part before the dot is its domain.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from recommender.base.documents import Document
from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.kind_rules import Basis, Evidence, get_object_id, guess_kind
from smarthome.home.name_words import find_meanings
from smarthome.home.policies import Presence
from smarthome.tables import read_table

NO_EVIDENCE = Evidence()
# For these kinds of switch, the state that says that somebody is home.
STATES_WHILE_IN = {"somebody_home": "on", "person": "on", "nobody_home": "off"}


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


class ChannelRule(Document):
    """Gives its kind to a channel whose domain and name match two regular expressions."""

    kind: str
    domains: str
    words: str = ".*"

    def matches(self, entity: str) -> bool:
        """Say whether the domain fits, and `words` matches whole words of the name. A digit ends a word too."""
        if not re.fullmatch(self.domains, domain_of(entity)):
            return False
        name = entity.partition(".")[2].replace("_", " ")
        return bool(re.search(rf"(?<![a-z])(?:{self.words})(?![a-z])", name))


class Room(Document):
    key: str
    label: str
    meanings: tuple[str, ...] = ()  # A name with one of these is in this room.


class QuestionWording(Document):
    kind: str
    text: str  # With a place for the device's name.
    answers: tuple[str, ...]


class Catalogue(Document):
    """The contents of `tables/devices.yaml`, and those of `tables/channel_kinds.yaml`."""

    MAY_BE_LARGE = True  # This picks the faster parser.

    kinds: tuple[DeviceKind, ...]
    questions: tuple[QuestionWording, ...]
    rooms: tuple[Room, ...]
    guesses: tuple[ChannelRule, ...] = ()

    @cached_property
    def kinds_by_key(self) -> dict[str, DeviceKind]:
        """The kinds by their keys."""
        return {kind.key: kind for kind in self.kinds}

    @cached_property
    def channel_domains(self) -> re.Pattern[str]:
        return re.compile("|".join(rule.domains for rule in self.guesses))


class ChannelKinds(Document):
    """The contents of `tables/channel_kinds.yaml`."""

    kinds: tuple[DeviceKind, ...]
    guesses: tuple[ChannelRule, ...]


@cache
def load_catalogue() -> Catalogue:
    devices = Catalogue.from_yaml(read_table("devices"))
    channels = ChannelKinds.from_yaml(read_table("channel_kinds"))
    return devices.with_changes(kinds=devices.kinds + channels.kinds, guesses=channels.guesses)


class HomeDevice(Document):
    """What one entity is and where, as the keys of a kind and a room."""

    kind: str
    room: str
    is_doubtful: bool = False  # The kind is a weak guess, so what rests on it is a question and no finding.
    basis: Basis = "name"  # What the kind rests on.
    people: tuple[str, ...] = ()  # Those who are all away while it is off.
    presences: dict[str, tuple[Presence, ...]] = {}  # When it can have a state, where its kind does not tell that.

    @property
    def may_be_stale(self) -> bool:
        """Whether it is named for who is home, but may go on saying that somebody is after they have left."""
        return self.kind in STATES_WHILE_IN and bool(self.presences)


class KindQuestion(NamedTuple):
    text: str
    answers: list[DeviceKind]  # The guess comes first, unless it is too vague to be an answer.


def guess_device(entity: str, evidence: Evidence = NO_EVIDENCE) -> HomeDevice:
    """Work out one entity's kind and room."""
    room = _guess_room(evidence.facts.area, evidence.facts.name, get_object_id(entity))
    if load_catalogue().channel_domains.fullmatch(domain_of(entity)):
        for rule in load_catalogue().guesses:
            if rule.matches(entity):
                return HomeDevice(kind=rule.kind, room=room)
    guess = guess_kind(entity, evidence)
    if guess.kind == "outdoor_camera":
        room = "outside"
    return HomeDevice(kind=guess.kind, room=room, is_doubtful=guess.is_doubtful, basis=guess.basis)


def guess_devices(entities: Iterable[str], stated: Mapping[str, HomeDevice]) -> dict[str, HomeDevice]:
    """Give each entity its stated kind and room, or else guess them from its id alone."""
    return {entity: stated.get(entity) or guess_device(entity) for entity in entities}


def classify_reported_device(entity: str, name: str, device_class: str, area: str) -> HomeDevice:
    """Work out a kind and a room from what a connected Home Assistant says of an entity."""
    facts = EntityFacts(name=name, device_class=device_class, area=area, is_registered=True)
    return guess_device(entity, Evidence(facts))


def ask_about_kind(entity: str, device: HomeDevice, facts: Mapping[str, EntityFacts] | None = None) -> KindQuestion:
    """Word a short question that settles a device's kind, and list the likely answers."""
    text = _("What is %(name)s?")
    other_keys: tuple[str, ...] = ("sensor", "other")
    for wording in load_catalogue().questions:
        if wording.kind == device.kind:
            text = _(wording.text)
            other_keys = wording.answers
    kinds = [load_catalogue().kinds_by_key[key] for key in dict.fromkeys((device.kind, *other_keys))]
    return KindQuestion(text % {"name": format_name(entity, facts)}, [kind for kind in kinds if not kind.ask])


def describe_basis(device: HomeDevice) -> str:
    """Say in a few words what a device's kind rests on."""
    wordings = {
        "stated": _("You said so"),
        "registry": _("From Home Assistant’s records"),
        "class": _("From its device class"),
        "use": _("From how it is set up and used"),
        "domain": _("From its type in Home Assistant"),
        "name": _("From its name"),
    }
    return wordings[device.basis]


def format_name(entity: str, facts: Mapping[str, EntityFacts] | None = None) -> str:
    """Name an entity for use in a sentence. Without a name in `facts`, `lock.front_door` becomes “front door”."""
    if facts and (own_name := facts.get(entity, NO_FACTS).name):
        return f"“{own_name}”"
    domain, _dot, name = entity.partition(".")
    if name.startswith(UNNAMED):
        kind = _("thermostat") if domain == "climate" else domain.replace("_", " ")
        text = _("every %(kind)s") if name == f"{UNNAMED}all" else _("an unnamed %(kind)s")
        return text % {"kind": kind}
    if domain == "alarm_control_panel" and "alarm" not in name:
        name += " alarm"
    return f"“{name.replace('_', ' ')}”"


def _guess_room(area: str, *names: str) -> str:
    """Pick the room of the area or, without one, of the first name that tells."""
    *rooms, any_other_room = load_catalogue().rooms
    for name in [area] if area else names:
        meanings = find_meanings(name)
        for room in rooms:
            if not meanings.isdisjoint(room.meanings):
                return room.key
    return any_other_room.key
