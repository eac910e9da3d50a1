"""Read a home's ways out from its configuration."""

from collections.abc import Sequence

from smarthome.automations.field_values import domain_of
from smarthome.automations.structure import ActionStep, Automation
from smarthome.configuration.contents import Configuration
from smarthome.flows.assistant_links import read_assistant_links
from smarthome.flows.channel_definitions import name_channel
from smarthome.flows.channels import get_channels
from smarthome.flows.connections import Connections, Recipient
from smarthome.flows.integration_links import read_integration_links
from smarthome.flows.recipients import find_channel_kind
from smarthome.flows.relays import read_copies, read_relays
from smarthome.flows.request_links import read_request_links


def read_connections(configuration: Configuration, automations: Sequence[Automation]) -> Connections:
    steps: list[ActionStep] = []
    for automation in automations:
        steps.extend(automation.all_steps)

    recipients: dict[str, Recipient] = {}
    channel_kinds = {}
    for step in steps:
        if step.kind == "send" and step.entity not in recipients:
            origin = _find_origin(step)
            recipients[step.entity] = get_channels(configuration).identify(origin)
            channel_kinds[step.entity] = find_channel_kind(recipients[step.entity], origin)

    links = read_integration_links(configuration, steps) + read_assistant_links(configuration, automations)
    shared: list[str] = []
    for step in steps:
        shared.extend(step.shares)
    for link in read_request_links(configuration):
        links.append(link)
        shared.extend(link.entities)
    return Connections(
        channel_kinds=channel_kinds,
        recipients=recipients,
        links=tuple(links),
        relays=read_relays(configuration, shared),
        copies=read_copies(configuration),
    )


def _find_origin(step: ActionStep) -> str:
    """Return the service or the entity after which a step's channel is named."""
    if step.entity == name_channel(step.service) and domain_of(step.service) != "notify":
        return step.service
    domain = domain_of(step.service)
    if domain in ("calendar", "todo"):
        return step.entity.replace(f"notify.{domain}_", f"{domain}.")
    return step.entity
