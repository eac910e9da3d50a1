"""Words for the data that leaves a home, and for who gets it."""

from collections.abc import Mapping, Sequence

from recommender.base.language import capitalise, join_words
from recommender.base.language import gettext as _
from smarthome.checks.sentences import list_names, quote_title
from smarthome.flows.outflows import DataKind
from smarthome.flows.transfers import Transfer
from smarthome.home.devices import format_name
from smarthome.home.entity_facts import EntityFacts

MAX_NAMED_AUTOMATIONS = 2
MAX_NAME_IN_A_TITLE = 40

Facts = Mapping[str, EntityFacts]  # They have the names that the home gives its entities.


def list_automations(aliases: Sequence[str]) -> str:
    return join_words([quote_title(alias) for alias in aliases], _("and"), MAX_NAMED_AUTOMATIONS)


def name_recipient(transfer: Transfer) -> str:
    """Name who gets the data or, where nothing more is known, the channel."""
    if transfer.recipient.name:
        return transfer.recipient.name
    if transfer.channel:
        return name_channel(transfer.channel)
    return _("Your www folder") if transfer.is_into_www else _("An integration")


def name_channel(channel: str) -> str:
    """Name a channel as its owner wrote it, where it is a command."""
    for domain in ("rest_command", "shell_command"):
        if channel.startswith(f"notify.{domain}_"):
            return channel.replace(f"notify.{domain}_", f"{domain}.", 1)
    special_names = {
        "ai_task.preferred": _("Your preferred AI"),
        "notify.assist_satellite_announce": _("Assist’s voice"),
        "notify.assist_satellite_ask_question": _("Assist’s voice"),
        "notify.assist_satellite_start_conversation": _("Assist’s voice"),
        "notify.any": _("A service that a template picks"),
    }
    return special_names.get(channel, channel)


def name_source(entity: str, facts: Facts) -> str:
    return format_name(entity, facts).strip("“”")


def describe_data(data: DataKind, sources: Sequence[str], is_certain: bool, facts: Facts) -> str:
    """Describe data for use in a sentence, as in: camera pictures (“porch”)."""
    phrase = {
        "pictures": _("camera pictures") if is_certain else _("pictures that may be a camera’s"),
        "sound": _("the sound of your voice"),
        "whereabouts": _("your whereabouts"),
        "security": _("the state of doors, locks or motion sensors"),
        "sleep": _("your times of sleep"),
        "calendar": _("entries of your calendar or lists"),
        "devices": _("data from your devices"),
        "messages": _("the text of messages"),
        "usage": _("usage statistics"),
    }[data]
    return f"{phrase} ({list_names(sources, facts=facts)})" if sources else phrase


def describe_destination(transfer: Transfer) -> str:
    """Describe a recipient for use in a sentence, as in: an outside service (Telegram)."""
    if transfer.recipient.destination == "phone":
        return _("your phone, by way of its maker’s server")
    phrases = {
        "public": _("the public (%(name)s)"),
        "ai": _("an outside AI service (%(name)s)"),
        "speech": _("an outside speech service (%(name)s)"),
        "assistant": _("a voice assistant’s company (%(name)s)"),
        "maker": _("a maker’s server (%(name)s)"),
        "analytics": _("a maker’s server (%(name)s)"),
    }
    phrase = phrases.get(transfer.recipient.destination, _("an outside service (%(name)s)"))
    return phrase % {"name": name_recipient(transfer)}


def write_title(transfer: Transfer, sources: Sequence[str], facts: Facts) -> str:
    """Say in a few words what goes where."""
    is_phone = transfer.recipient.destination == "phone"
    words = {
        "recipient": _("your phone") if is_phone else name_recipient(transfer),
        "pictures": _name_pictures(sources, transfer.is_certain, facts),
    }
    if transfer.is_into_www:
        return _("%(pictures)s can be seen without signing in") % words
    if transfer.is_only_exposed and transfer.data.kind != "pictures":
        return _write_exposure_title(transfer.data.kind) % words
    titles = {
        "pictures": _("%(pictures)s go to %(recipient)s"),
        "sound": _("Your voice goes to %(recipient)s"),
        "whereabouts": _("%(recipient)s learns where you are"),
        "security": _("%(recipient)s learns about your doors, locks or movements"),
        "sleep": _("%(recipient)s learns when you sleep"),
        "calendar": _("Your calendar or lists go to %(recipient)s"),
        "devices": _("Data from your devices goes to %(recipient)s"),
        "messages": _("The text of messages goes to %(recipient)s"),
        "usage": _("Usage statistics go to %(recipient)s"),
    }
    title = titles[transfer.data.kind] % words
    return capitalise(title) if is_phone else title


def _write_exposure_title(data: DataKind) -> str:
    titles = {
        "whereabouts": _("%(recipient)s can look up where you are"),
        "security": _("%(recipient)s can look up your doors, locks or movements"),
        "sleep": _("%(recipient)s can look up when you sleep"),
        "calendar": _("%(recipient)s can look up your calendar or lists"),
    }
    return titles.get(data, _("%(recipient)s can look up data from your devices"))


def _name_pictures(cameras: Sequence[str], is_certain: bool, facts: Facts) -> str:
    if len(cameras) > 1:
        return _("Pictures from %(count)d cameras") % {"count": len(cameras)}
    if cameras:
        name = name_source(cameras[0], facts)
        if len(name) > MAX_NAME_IN_A_TITLE:
            name = f"{name[:MAX_NAME_IN_A_TITLE].rstrip()}…"
        return _("Pictures from %(camera)s") % {"camera": f"“{name}”"}
    return _("Camera pictures") if is_certain else _("Pictures")
