"""Make a home of a configuration, and add it to the home that a person already has."""

from smarthome.automations.automation_reader import read_automations
from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.flows.connection_reader import read_connections
from smarthome.home.document import Home
from smarthome.home.fact_reader import read_facts


def read_home(configuration: Configuration) -> Home:
    """Keep of a configuration only what the checks need, which is nothing secret."""
    automations = read_automations(configuration)
    home = Home(
        facts=read_facts(configuration, automations),
        connections=read_connections(configuration, automations),
        unread_files=tuple(configuration.unread),
        is_whole=configuration.is_whole,
    )
    return home.with_automations(automations)


def merge_homes(home: Home, read: Home) -> Home:
    """Add a home that was just read to a stored one. All that the person has said about theirs stays."""
    kept = [automation for automation in home.automations if not _is_replaced(automation, read)]
    if read.is_whole:
        home = home.with_changes(facts=read.facts, connections=read.connections, is_whole=True)
    else:
        home = home.with_changes(facts=home.facts | read.facts, connections=home.connections.merge(read.connections))
    home = home.with_changes(automations=kept, unread_files=read.unread_files)
    return home.with_automations(read.automations)


def _is_replaced(old: Automation, read: Home) -> bool:
    return any(new.file == old.file for new in read.automations)
