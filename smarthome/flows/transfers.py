"""Work out each piece of data that a home's automations and integrations hand to somebody."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.flows import data_kinds
from smarthome.flows.connections import Link, Recipient
from smarthome.flows.data_kinds import Data
from smarthome.flows.entity_data import EntityData
from smarthome.flows.picture_files import CAMERA_ADDRESS, COPIED_FILE, DOUBTFUL_CAMERA
from smarthome.flows.picture_signs import PICTURE_DOMAINS, is_decoration
from smarthome.flows.picture_trails import PictureTrails
from smarthome.flows.recipients import CHANNEL_KINDS, identify_name, load_recipients, may_be_local
from smarthome.flows.relays import name_event_relay
from smarthome.home.devices import load_catalogue
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item

PUBLIC_FOLDER = Recipient(destination="public")
# What is left of an id that a template builds from an empty part, or of a path to an attribute.
NO_REAL_ID = re.compile(r"\._|_$|^attributes\.")


@dataclass(frozen=True)
class Transfer:
    """One kind of data that one step, or one integration, hands to a recipient."""

    data: Data
    recipient: Recipient
    sources: tuple[str, ...] = ()
    is_held: bool = True  # The data is in what is sent, and does not merely show in when that is.
    is_certain: bool = True  # It is surely this kind of data.
    acts: Sequence[Act] = field(default=(), compare=False)  # Of one step in one automation.
    link: Link | None = None

    @property
    def channel(self) -> str:
        return self.acts[0].entity if self.acts and self.acts[0].step.kind == "send" else ""

    @property
    def is_into_www(self) -> bool:
        """Whether it is saved in the folder that Home Assistant serves without sign-in."""
        return self.recipient == PUBLIC_FOLDER and not self.channel

    @property
    def is_only_exposed(self) -> bool:
        """Whether an assistant is merely able to ask for it."""
        return self.link is not None and self.link.data is None and not self.link.is_request

    @property
    def storage(self) -> str:
        """Where the data ends up, as a level of the household domain. It is empty if that is not known."""
        return load_catalogue().kinds_by_key[CHANNEL_KINDS[self.recipient.destination]].storage


class TransferFinder:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._home = inventory.home
        self._trails = PictureTrails(self._home)
        self._data = EntityData(self._home)

    def follow_acts(self, acts: Sequence[Act]) -> Iterator[Transfer]:
        acts_by_step = defaultdict(list)
        for act in acts:
            if act.step.kind == "send" or act.step.is_public:
                acts_by_step[act.automation.alias, id(act.step)].append(act)
        for alike in spend_per_item(acts_by_step.values(), 5):
            if alike[0].step.kind == "send":
                yield from self._follow_message(alike)
            elif cameras := self._find_saved_cameras(alike[0]):
                is_certain = any(map(self._is_surely_camera, cameras))
                named = _drop_unnamed(cameras)
                yield Transfer(data_kinds.PICTURES, PUBLIC_FOLDER, named, is_certain=is_certain, acts=alike)

    def follow_links(self) -> Iterator[Transfer]:
        for link in spend_per_item(self._home.connections.links, 5):
            recipient = self._overrule(link.recipient)
            if recipient.destination == "home":
                continue
            if link.data:
                yield Transfer(Data(link.data, link.what), recipient, link.entities, link=link)
            elif link.is_request:
                for data, (entities, is_certain) in self._data.sort_held(link.entities).items():
                    yield Transfer(data, recipient, _drop_unnamed(entities), is_certain=is_certain, link=link)
            else:
                for data, entities in self._sort_exposed(link).items():
                    yield Transfer(data, recipient, tuple(entities), link=link)

    def find_recipient(self, channel: str) -> Recipient:
        """Tell who gets a channel's messages. What the owner says of it outranks what they say of its integration."""
        recipient = self._home.connections.recipients.get(channel)
        if recipient and channel not in self._home.stated:
            return self._overrule(recipient)
        recipient = recipient or identify_name(channel)
        kind = self._inventory.kind(channel)
        if CHANNEL_KINDS[recipient.destination] == kind.key:
            return recipient.with_changes(may_be_own=False) if channel in self._home.stated else recipient
        for destination, key in CHANNEL_KINDS.items():
            if key == kind.key:
                return Recipient(destination=destination)
        return Recipient(destination="home" if kind.storage == "local" else "unknown")

    def _overrule(self, recipient: Recipient) -> Recipient:
        uses_cloud = self._home.uses_cloud.get(recipient.integration)
        if uses_cloud is None:
            return recipient
        if not uses_cloud:
            can_be_true = recipient.destination == "unknown" or may_be_local(recipient.integration)
            return recipient.with_changes(destination="home") if can_be_true else recipient
        if recipient.destination in ("home", "unknown"):
            is_exporter = recipient.integration in load_recipients().exporters
            return recipient.with_changes(destination="web" if is_exporter else "maker")
        return recipient.with_changes(may_be_own=False)

    def _follow_message(self, acts: list[Act]) -> Iterator[Transfer]:
        step = acts[0].step
        recipient = self.find_recipient(step.entity)
        cameras = self._find_cameras(acts[0])
        is_certain = any(map(self._is_surely_camera, cameras)) or CAMERA_ADDRESS in step.files
        has_other_picture = not cameras and any(domain_of(entity) in PICTURE_DOMAINS for entity in step.shares)
        has_picture = bool(cameras) or is_certain or (self._may_have_picture(acts[0]) and not has_other_picture)
        if has_picture:
            yield Transfer(data_kinds.PICTURES, recipient, _drop_unnamed(cameras), is_certain=is_certain, acts=acts)

        shares = [entity for entity in step.shares if domain_of(entity) not in PICTURE_DOMAINS]
        held = self._data.sort_held(shares + (_list_event_relays(acts) if step.has_event_data else []))
        # Pictures say more than whatever set them off, and a maker is not told why it is asked.
        implied = {} if has_picture or recipient.destination == "maker" else self._find_implied(acts, recipient)
        for data, (entities, is_certain) in held.items():
            yield Transfer(data, recipient, _drop_unnamed(entities), is_certain=is_certain, acts=acts)
        for data, entities in implied.items():
            if data not in held:
                yield Transfer(data, recipient, _drop_unnamed(entities), is_held=False, acts=acts)
        has_no_text = recipient.destination == "maker" or (step.is_fetch and recipient.destination == "web")
        if not (has_picture or held or implied or has_no_text):
            yield Transfer(data_kinds.TEXT, recipient, acts=acts)

    def _may_have_picture(self, act: Act) -> bool:
        return act.step.has_picture or self._trails.may_mean_own_picture(act.step.files, act.automation)

    def _find_implied(self, acts: list[Act], recipient: Recipient) -> dict[Data, list[str]]:
        """Find what a message gives away by being sent: what set it off and, to others, that nobody is home."""
        triggers = [act.world.trigger for act in acts if act.world.trigger]
        implied = self._data.sort([trigger.entity for trigger in triggers if trigger.entity])
        for data, holding in self._data.sort_held(_list_event_relays(acts)).items():
            implied.setdefault(data, holding.entities)
        if any(trigger.access == "zone" for trigger in triggers):
            implied.setdefault(data_kinds.WHEREABOUTS, [])
        if any(trigger.source == "account" for trigger in triggers):
            implied.setdefault(data_kinds.CALENDAR, [])
        if recipient.destination != "phone" and all(act.world.presence == "away" for act in acts):
            implied.setdefault(data_kinds.WHEREABOUTS, [])
        return implied

    def _find_cameras(self, act: Act) -> list[str]:
        """Find the cameras whose pictures a message holds."""
        cameras = [entity for entity in act.step.shares if domain_of(entity) in PICTURE_DOMAINS]
        cameras = cameras or self._trails.find_held_cameras(act.step, act.automation)
        if act.step.files and not cameras:
            cameras = self._trails.find_cameras(act.step.files, act.automation)
        return [camera for camera in cameras if self._is_camera(camera)]

    def _find_saved_cameras(self, act: Act) -> list[str]:
        """Find the cameras whose pictures a step saves, or copies from where another step has saved them."""
        cameras = [] if act.entity == COPIED_FILE else [act.entity]
        if UNNAMED in act.entity and self._home.connections.copies:
            cameras += self._trails.find_cameras(act.step.files, act.automation)
        return [camera for camera in dict.fromkeys(cameras) if self._is_camera(camera)]

    def _is_camera(self, entity: str) -> bool:
        """Say whether an entity's pictures may show the home. An image's name alone does not rule that out."""
        is_guess = domain_of(entity) == "image" and self._data.find_device(entity).basis not in ("stated", "registry")
        return is_guess or self._is_surely_camera(entity)

    def _is_surely_camera(self, entity: str) -> bool:
        if UNNAMED in entity:
            return entity != DOUBTFUL_CAMERA
        return self._data.find_device(entity).kind != "picture"

    def _sort_exposed(self, link: Link) -> dict[Data, list[str]]:
        """Sort the entities that an assistant is given by their data. It can ask a camera for its pictures."""
        found = defaultdict(list)
        for entity in spend_per_item(link.entities):
            data = self._data.classify(entity)
            if domain_of(entity) == "camera" and link.recipient.destination == "assistant":
                data = None if is_decoration(entity) else data_kinds.PICTURES
            if data:
                found[data].append(entity)
        return found


def _list_event_relays(acts: Sequence[Act]) -> list[str]:
    triggers = [act.world.trigger for act in acts if act.world.trigger]
    return [name_event_relay(trigger.event) for trigger in triggers if trigger.event]


def _drop_unnamed(entities: Sequence[str]) -> tuple[str, ...]:
    return tuple(entity for entity in entities if UNNAMED not in entity and not NO_REAL_ID.search(entity))
