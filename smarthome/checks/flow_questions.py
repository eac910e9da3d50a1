"""Ask where a channel or an integration leads, if nothing in the configuration says so."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from recommender.base.language import gettext as _
from smarthome.automations.field_values import domain_of
from smarthome.checks.flow_wording import Facts, describe_data, list_automations, name_channel, name_recipient
from smarthome.checks.home_report import Answer, Question
from smarthome.flows.outflows import DataKind
from smarthome.flows.transfers import Transfer
from smarthome.home.devices import load_catalogue


def ask_about_recipients(transfers: Sequence[Transfer], facts: Facts) -> list[Question]:
    """Ask once about each unknown recipient, first about the one that gets the most private data."""
    by_recipient = defaultdict(list)
    for transfer in sorted(transfers, key=lambda transfer: get_args(DataKind).index(transfer.data.kind)):
        if transfer.recipient.destination == "unknown":
            by_recipient[transfer.channel or transfer.recipient.integration].append(transfer)
    return [_build_question(alike, facts) for alike in by_recipient.values()]


def _build_question(alike: list[Transfer], facts: Facts) -> Question:
    worst = alike[0]
    sources: list[str] = []
    senders_of_worst = []
    senders = []
    for transfer in alike:
        aliases = [act.automation.alias for act in transfer.acts[:1]]
        senders.extend(aliases)
        if transfer.data.kind == worst.data.kind:
            sources.extend(transfer.sources)
            senders_of_worst.extend(aliases)
    words = {
        "name": name_recipient(worst),
        "data": describe_data(worst.data.kind, sources, worst.is_certain, facts),
        "automations": list_automations(list(dict.fromkeys(senders_of_worst))),
    }
    if worst.link:
        return Question(
            text=_("Does %(name)s run at home, or in a cloud?") % words,
            reason=_("It can get %(data)s.") % words,
            integration=worst.recipient.integration,
            answers=[Answer(label=_("At home"), value="local"), Answer(label=_("In a cloud"), value="cloud")],
        )
    kinds = load_catalogue().kinds_by_key
    return Question(
        text=_word_question(worst.channel),
        reason=_("%(automations)s can give it %(data)s.") % words,
        entity=worst.channel,
        answers=[Answer(label=_(kinds[key].label), value=key) for key in _list_possible_kinds(worst.channel)],
        automations=list(dict.fromkeys(senders)),
    )


def _word_question(channel: str) -> str:
    if channel == "ai_task.preferred":
        return _("Does your preferred AI for tasks run at home?")
    if channel.startswith("notify.assist_satellite_"):
        return _("Is the voice of your Assist satellites made at home?")
    if channel == "notify.any":
        return _("A template picks a notify service. Where do its messages go?")
    return _("Where does “%(name)s” send what it is given?") % {"name": name_channel(channel)}


def _list_possible_kinds(channel: str) -> list[str]:
    if domain_of(channel) == "tts" or channel.startswith(("notify.tts_", "notify.assist_satellite_")):
        return ["home_message", "speech"]
    if domain_of(channel) != "notify":
        return ["home_service", "ai_message"]
    if channel.startswith(("notify.rest_command_", "notify.shell_command_")):
        return ["home_service", "maker_message", "outside_message", "ai_message", "public_message"]
    return ["phone_message", "home_message", "outside_message", "public_message"]
