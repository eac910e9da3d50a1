"""Read a home's ways out from its configuration."""

from collections.abc import Sequence

from smarthome.automations.structure import Automation
from smarthome.configuration.contents import Configuration
from smarthome.flows.connections import Connections


def read_connections(configuration: Configuration, automations: Sequence[Automation]) -> Connections:
    return Connections()
