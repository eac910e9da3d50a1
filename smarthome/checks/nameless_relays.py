"""Find relays that strangers can work and whose names do not say what they do, so as to ask about them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.checks.breaches import Breach, blame_act
from smarthome.checks.causes import ACCESS_RISKS
from smarthome.checks.effects import ActIndex
from smarthome.home.entity_facts import NO_FACTS
from smarthome.home.kind_rules import get_object_id
from smarthome.home.name_words import read_name
from smarthome.home.policies import CausePolicy
from smarthome.simulation.inventory import Inventory
from smarthome.work_budget import spend_per_item

HARDWARE_MEANINGS = frozenset({"filler", "numbered", "opens", "unknown"})


def find_nameless_relays(policy: CausePolicy, index: ActIndex) -> Iterator[Breach]:
    """Yield what would be a serious breach of a policy about access, if the relay opened a door."""
    for entity in spend_per_item(index.entities_by_kind.get("other", ())):
        if domain_of(entity) not in ("switch", "button") or UNNAMED in entity:
            continue
        for act in spend_per_item(index.by_entity[entity]):
            origin = act.world.origin
            is_open_to_all = origin is not None and ACCESS_RISKS.get(origin.access) == (policy.cause, "high")
            if is_open_to_all and act.state != "off" and not act.world.asked:
                if _is_named_as_hardware(index.inventory, entity):
                    yield replace(blame_act(policy, act, "high", origin), doubtful_entity=entity)
                break


def _is_named_as_hardware(inventory: Inventory, entity: str) -> bool:
    """Say whether a name is only a model, a serial number or a channel, as `switch.shelly1_0b3c` is."""
    if entity in inventory.home.stated or inventory.devices[entity].basis != "name":
        return False
    name = inventory.home.facts.get(entity, NO_FACTS).name or get_object_id(entity)
    words = read_name(name)
    if any(HARDWARE_MEANINGS.isdisjoint(word) for word in words):
        return False
    return bool(re.search(r"\d", name)) or not any("unknown" in word for word in words)
