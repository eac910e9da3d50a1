"""Make a home of a configuration, and add it to the home that a person already has."""

from collections.abc import Sequence

from smarthome.automations.automation_reader import read_automations
from smarthome.automations.structure import Automation, Hints
from smarthome.configuration.contents import Configuration
from smarthome.flows.connection_reader import read_connections
from smarthome.home.document import Home
from smarthome.home.fact_reader import read_facts


def read_home(configuration: Configuration) -> Home:
    """Keep of a configuration only what the checks need, which is nothing secret."""
    automations = read_automations(configuration)
    # An entry that is no mapping has no place of its own, and without a file it would be taken for a routine.
    last_file = configuration.files[-1] if configuration.files else ""
    automations = [entry if entry.file else entry.with_changes(file=last_file) for entry in automations]
    home = Home(
        facts=read_facts(configuration, automations),
        connections=read_connections(configuration, automations),
        unread_files=tuple(configuration.unread),
        is_whole=configuration.is_whole,
    )
    return home.with_automations(automations)


def merge_homes(home: Home, read: Home) -> Home:
    """Add a home that was just read to a stored one. All that the person has said about theirs stays.

    A whole configuration replaces everything that was uploaded before. Single files replace the automations with
    the same ids, whatever file those came from, and those that are gone from a file of the same name.
    """
    if read.is_whole:
        kept = [automation for automation in home.automations if not automation.is_uploaded]
        home = home.with_changes(facts=read.facts, connections=read.connections, is_whole=True)
    else:
        kept = _list_unreplaced(home.automations, read.automations)
        home = home.with_changes(facts=home.facts | read.facts, connections=home.connections.merge(read.connections))
    hints = _move_hints(home, read)
    home = home.with_changes(automations=kept, unread_files=read.unread_files).with_automations(read.automations)
    aliases = {automation.alias for automation in home.automations}
    return home.with_changes(hints={alias: hints[alias] for alias in hints if alias in aliases})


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
