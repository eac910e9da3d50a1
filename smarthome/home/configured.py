"""Make a home of a configuration, and add it to the home that a person already has."""

from collections.abc import Sequence

from smarthome.automations.automation_reader import read_automations
from smarthome.automations.structure import Automation, Hints
from smarthome.configuration.contents import Configuration
from smarthome.flows.channel_definitions import name_channel
from smarthome.flows.connection_reader import read_connections
from smarthome.flows.connections import Connections
from smarthome.home.document import Home
from smarthome.home.entity_facts import EntityFacts
from smarthome.home.fact_reader import read_facts
from smarthome.home.partial_uploads import list_defined, require_nothing_lost


def read_home(configuration: Configuration) -> Home:
    """Keep of a configuration only what the checks need, which is nothing secret."""
    automations = read_automations(configuration)
    # An entry that is no mapping has no place of its own, and without a file it would be taken for a routine.
    last_file = configuration.files[-1] if configuration.files else ""
    automations = [entry if entry.file else entry.with_changes(file=last_file) for entry in automations]
    connections = read_connections(configuration, automations)
    shared: list[str] = []
    for link in connections.links:
        shared.extend(link.entities)
    home = Home(
        facts=read_facts(configuration, automations, shared),
        connections=connections,
        unread_files=tuple(configuration.unread),
        is_whole=configuration.is_whole,
        defined=list_defined(configuration),
    )
    return home.with_automations(automations)


def merge_homes(home: Home, read: Home) -> Home:
    """Add a home that was just read to a stored one. All that the person has said about theirs stays.

    A whole configuration replaces everything that was uploaded before. Single files replace the automations with
    the same ids, whatever file those came from, and those that are gone from a file of the same name. They are refused
    with an InputError if they lean on something that only other files have.
    """
    if read.is_whole:
        kept = [automation for automation in home.automations if not automation.is_uploaded]
        home = home.with_changes(facts=read.facts, connections=read.connections, defined=read.defined, is_whole=True)
        unread_files = read.unread_files
    else:
        kept = _list_unreplaced(home.automations, read.automations)
        require_nothing_lost(home, read, kept)
        home = home.with_changes(
            facts=_merge_facts(home, read),
            connections=_merge_connections(home, read),
            defined=sorted({*home.defined, *read.defined}),
        )
        # What a whole configuration lacked is still lacking.
        unread_files = (
            tuple(dict.fromkeys(home.unread_files + read.unread_files)) if home.is_whole else read.unread_files
        )
    hints = _move_hints(home, read)
    home = home.with_changes(automations=kept, unread_files=unread_files).with_automations(read.automations)
    aliases = {automation.alias for automation in home.automations}
    return home.with_changes(hints={alias: hints[alias] for alias in hints if alias in aliases})


def _merge_facts(home: Home, read: Home) -> dict[str, EntityFacts]:
    """Single files come without registries, so of a whole configuration's entities they renew only the definitions."""
    facts = home.facts | read.facts
    if not home.is_whole:
        return facts
    for entity in home.facts.keys() & read.facts.keys():
        new = read.facts[entity]
        facts[entity] = home.facts[entity]
        if entity in read.defined:
            facts[entity] = facts[entity].with_changes(
                members=new.members, needs_all=new.needs_all, on_while=new.on_while, states_while=new.states_while
            )
    return facts


def _merge_connections(home: Home, read: Home) -> Connections:
    """A guess from a channel's name does not replace what a whole configuration said of it."""
    recipients = dict(read.connections.recipients)
    if home.is_whole:
        redefined = {name_channel(service) for service in read.defined}
        for channel in home.connections.recipients.keys() - redefined:
            recipients.pop(channel, None)
    return home.connections.merge(read.connections.with_changes(recipients=recipients))


def _list_unreplaced(old: Sequence[Automation], new: Sequence[Automation]) -> list[Automation]:
    new_ids = {automation.unique_id for automation in new if automation.unique_id}
    new_aliases = {automation.alias for automation in new}
    replaced_files = {automation.file for automation in new}

    kept = []
    for automation in old:
        has_same_id = automation.unique_id in new_ids
        has_same_alias = not automation.unique_id and automation.alias in new_aliases
        is_replaced = has_same_id or has_same_alias or automation.file in replaced_files
        if not (automation.is_uploaded and is_replaced):
            kept.append(automation)
    return kept


def _move_hints(home: Home, read: Home) -> dict[str, Hints]:
    """Return the home's hints, each also under the new alias of an automation that has been renamed."""
    new_aliases = {automation.unique_id: automation.alias for automation in read.automations if automation.unique_id}
    hints = dict(home.hints)
    for automation in home.automations:
        if automation.alias in home.hints and automation.unique_id in new_aliases:
            hints[new_aliases[automation.unique_id]] = home.hints[automation.alias]
    return hints
