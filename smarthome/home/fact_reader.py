"""Gather what a configuration and its registries say about entities."""

from collections.abc import Sequence

from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.home.entity_facts import EntityFacts


def read_facts(configuration: Configuration, automations: Sequence[Automation]) -> dict[str, EntityFacts]:
    """Gather facts about the entities that the automations use, and about any other that a policy can be about."""
    return {}
