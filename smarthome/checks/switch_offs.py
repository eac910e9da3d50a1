"""Find the automations that another one switches off for good."""

from collections.abc import Mapping, Sequence

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item


def find_lasting_switch_offs(acts_by_entity: Mapping[str, Sequence[Act]]) -> dict[str, Act]:
    """Find the automations that are switched off unasked and never on again, each with the act that does so."""
    switch_offs = {}
    for entity, acts in acts_by_entity.items():
        if domain_of(entity) != "automation":
            continue
        changes = [act for act in spend_per_item(acts) if act.step.changes_state]
        if any(act.state != "off" for act in changes):
            if UNNAMED in entity:
                return {}
            continue
        for act in changes:
            if not act.world.asked and not act.world.unsure:
                switch_offs[entity] = act
    return switch_offs
