"""What is kept of a home's ways out: its channels and integrations. No address is among it."""

from typing import Literal

from recommender.base.documents import Document
from smarthome.flows.outflows import DataKind, Destination

Whereto = Destination | Literal["home"]


class Recipient(Document):
    """Whoever is at the other end of a channel or an integration."""

    destination: Whereto = "unknown"
    name: str = ""  # As in "Telegram". It is empty where nothing is known but the destination.
    integration: str = ""  # The domain by which the owner can overrule the destination.
    may_be_own: bool = False  # It may well run on the owner's own server.


class Link(Document):
    """Data that an integration has by itself, with no automation."""

    recipient: Recipient
    data: DataKind | None = None  # It is None where each entity's kind tells it.
    what: str = ""  # The level of the household domain that goes with `data`.
    entities: tuple[str, ...] = ()
    is_request: bool = False  # The entities' values are sent in a request, and are not merely exposed.
    file: str = ""
    line: int = 0


class Relay(Document):
    """Data that is put into a helper, a template sensor or an event."""

    sources: tuple[str, ...] = ()
    is_verbatim: bool = False  # It may hold their values, and not only one of a few fixed texts that they choose.
    cameras: tuple[str, ...] = ()  # It holds the address of their pictures.
    files: tuple[str, ...] = ()  # Stand-ins for the paths of pictures that it holds.


class Connections(Document):
    """The channels, integrations and voice assistants that a configuration sets up."""

    channel_kinds: dict[str, str] = {}  # The key of each channel's kind.
    recipients: dict[str, Recipient] = {}  # By the channel.
    links: tuple[Link, ...] = ()
    relays: dict[str, tuple[Relay, ...]] = {}  # By the entity or the event.
    copies: dict[str, tuple[str, ...]] = {}  # The stand-ins of the files that a command copies, by that of the copy.

    def merge(self, newer: "Connections") -> "Connections":
        """Add what some more files of the same configuration say. A file that only uses a channel says little."""
        channel_kinds = dict(self.channel_kinds)
        recipients = dict(self.recipients)
        for channel, recipient in newer.recipients.items():
            if recipient.destination != "unknown" or channel not in recipients:
                recipients[channel] = recipient
                channel_kinds[channel] = newer.channel_kinds[channel]
        links: dict[tuple[object, ...], Link] = {}
        for link in (*newer.links, *self.links):
            key = (link.recipient.integration, link.recipient.name, link.data, link.what, link.is_request)
            if key not in links or (link.entities and not links[key].entities):
                links[key] = link
        return Connections(
            channel_kinds=channel_kinds,
            recipients=recipients,
            links=tuple(links.values()),
            relays=self.relays | newer.relays,
            copies=self.copies | newer.copies,
        )
