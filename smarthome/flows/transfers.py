"""Work out each piece of data that a home's automations and integrations hand to somebody."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import ActionStep, Automation
from smarthome.flows import data_kinds
from smarthome.flows.connections import Link, Recipient
from smarthome.flows.data_kinds import Data
from smarthome.flows.picture_files import ANY_FILE, CAMERA_ADDRESS, may_be_same_file
from smarthome.flows.picture_signs import PICTURE_DOMAINS, is_decoration
from smarthome.flows.recipients import CHANNEL_KINDS, identify_name, may_be_local
from smarthome.home.devices import guess_devices, load_catalogue
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend, spend_per_item

PUBLIC_FOLDER = Recipient(destination="public")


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
    def storage(self) -> str:
        """Where the data ends up, as a level of the household domain. It is empty if that is not known."""
        return load_catalogue().kinds_by_key[CHANNEL_KINDS[self.recipient.destination]].storage


def list_saves(automation: Automation) -> list[ActionStep]:
    steps = automation.all_steps
    spend(len(steps) // 10)
    return [step for step in steps if step.kind == "save"]


def match_cameras(files: Sequence[str], saves: Sequence[ActionStep]) -> list[str]:
    """List the cameras that these steps may have saved into any of the files."""
    cameras = []
    for save in spend_per_item(saves, len(files)):
        for saved in save.files:
            if any(may_be_same_file(saved, file) for file in files if file != CAMERA_ADDRESS):
                cameras.append(save.entity)
    return list(dict.fromkeys(cameras))


class TransferFinder:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._home = inventory.home
        self._own_saves: dict[str, list[ActionStep]] = {}

    def follow_acts(self, acts: Sequence[Act]) -> Iterator[Transfer]:
        acts_by_step = defaultdict(list)
        for act in acts:
            if act.step.kind == "send" or act.step.is_public:
                acts_by_step[act.automation.alias, id(act.step)].append(act)
        for alike in spend_per_item(acts_by_step.values(), 5):
            if alike[0].step.kind == "send":
                yield from self._follow_message(alike)
            elif self._is_camera(alike[0].entity):
                cameras = _drop_unnamed([alike[0].entity])
                is_certain = self._is_surely_camera(alike[0].entity)
                yield Transfer(data_kinds.PICTURES, PUBLIC_FOLDER, cameras, is_certain=is_certain, acts=alike)

    def follow_links(self) -> Iterator[Transfer]:
        for link in spend_per_item(self._home.connections.links, 5):
            recipient = self._overrule(link.recipient)
            if recipient.destination == "home":
                continue
            if link.data:
                yield Transfer(Data(link.data, link.what), recipient, link.entities, link=link)
                continue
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
            return recipient.with_changes(destination="maker")
        return recipient.with_changes(may_be_own=False)

    def _follow_message(self, acts: list[Act]) -> Iterator[Transfer]:
        step = acts[0].step
        recipient = self.find_recipient(step.entity)
        cameras = self._find_cameras(acts[0])
        is_certain = any(map(self._is_surely_camera, cameras)) or CAMERA_ADDRESS in step.files
        has_other_picture = not cameras and any(domain_of(entity) in PICTURE_DOMAINS for entity in step.shares)
        has_picture = bool(cameras) or is_certain or (step.has_picture and not has_other_picture)
        if has_picture:
            yield Transfer(data_kinds.PICTURES, recipient, _drop_unnamed(cameras), is_certain=is_certain, acts=acts)

        held = self._sort_by_data([entity for entity in step.shares if domain_of(entity) not in PICTURE_DOMAINS])
        # Pictures say more than whatever set them off, and a maker is not told why it is asked.
        implied = {} if has_picture or recipient.destination == "maker" else self._find_implied(acts, recipient)
        for data, entities in held.items():
            is_certain = data != data_kinds.WHEREABOUTS or any(map(self._surely_locates, entities))
            yield Transfer(data, recipient, _drop_unnamed(entities), is_certain=is_certain, acts=acts)
        for data, entities in implied.items():
            if data not in held:
                yield Transfer(data, recipient, _drop_unnamed(entities), is_held=False, acts=acts)
        if not (has_picture or held or implied or recipient.destination == "maker"):
            yield Transfer(data_kinds.TEXT, recipient, acts=acts)

    def _surely_locates(self, entity: str) -> bool:
        """Say whether an entity itself tells where people are. A helper or a mode is only taken to follow them."""
        if data_kinds.PLACE_SENSOR.fullmatch(entity):
            return True
        device = self._home.devices[entity]
        is_tracked = domain_of(entity) in ("person", "device_tracker", "zone", "group")
        return device.basis == "stated" or (is_tracked and not device.is_doubtful)

    def _find_implied(self, acts: list[Act], recipient: Recipient) -> dict[Data, list[str]]:
        """Find what a message gives away by being sent: what set it off and, to the public, that nobody is home."""
        triggers = [act.world.trigger for act in acts if act.world.trigger]
        implied = self._sort_by_data([trigger.entity for trigger in triggers if trigger.entity])
        if any(trigger.access == "zone" for trigger in triggers):
            implied.setdefault(data_kinds.WHEREABOUTS, [])
        if any(trigger.source == "account" for trigger in triggers):
            implied.setdefault(data_kinds.CALENDAR, [])
        if recipient.destination == "public" and all(act.world.presence == "away" for act in acts):
            implied.setdefault(data_kinds.WHEREABOUTS, [])
        return implied

    def _find_cameras(self, act: Act) -> list[str]:
        """Find the cameras whose pictures a message holds. A file is first looked for in its own automation."""
        step = act.step
        cameras = [entity for entity in step.shares if domain_of(entity) in PICTURE_DOMAINS]
        if step.files and not cameras:
            alias = act.automation.alias
            if alias not in self._own_saves:
                self._own_saves[alias] = list_saves(act.automation)
            named_files = [file for file in step.files if file != ANY_FILE]
            cameras = match_cameras(step.files, self._own_saves[alias]) or match_cameras(named_files, self._all_saves)
        return [camera for camera in cameras if self._is_camera(camera)]

    @cached_property
    def _all_saves(self) -> list[ActionStep]:
        saves: list[ActionStep] = []
        for automation in self._home.automations:
            saves.extend(save for save in list_saves(automation) if save.files != (ANY_FILE,))
        return saves

    def _is_camera(self, entity: str) -> bool:
        """Say whether an entity's pictures may show the home. An image's name alone does not rule that out."""
        is_guess = domain_of(entity) == "image" and self._home.devices[entity].basis not in ("stated", "registry")
        return is_guess or self._is_surely_camera(entity)

    def _is_surely_camera(self, entity: str) -> bool:
        return UNNAMED in entity or self._inventory.kind(entity).key != "picture"

    def _sort_by_data(self, entities: Sequence[str]) -> dict[Data, list[str]]:
        found = defaultdict(list)
        for entity in spend_per_item(dict.fromkeys(entities)):
            kind = self._inventory.kind(entity)
            if data := data_kinds.classify_state(entity, kind.key, kind.what):
                found[data].append(entity)
        return dict(found)

    def _sort_exposed(self, link: Link) -> dict[Data, list[str]]:
        """Sort the entities that an assistant is given by their data. It can ask a camera for its pictures."""
        unused = [entity for entity in link.entities if entity not in self._home.devices]
        guessed = guess_devices(unused, self._home.stated)
        found = defaultdict(list)
        for entity in spend_per_item(link.entities):
            kind = load_catalogue().kinds_by_key[(guessed.get(entity) or self._home.devices[entity]).kind]
            data = data_kinds.classify_state(entity, kind.key, kind.what)
            if domain_of(entity) == "camera" and link.recipient.destination == "assistant":
                data = None if is_decoration(entity) else data_kinds.PICTURES
            if data:
                found[data].append(entity)
        return found


def _drop_unnamed(entities: Sequence[str]) -> tuple[str, ...]:
    return tuple(entity for entity in entities if UNNAMED not in entity)
