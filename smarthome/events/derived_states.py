"""The states of groups, template sensors and the home zone, which Home Assistant works out from other entities."""

from collections import defaultdict

from smarthome.automations.field_values import domain_of
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.worlds import World
from smarthome.work_budget import spend, spend_per_item

HOME_ZONE = "zone.home"


def index_derived(inventory: Inventory) -> dict[str, list[str]]:
    """List for each entity those that are worked out from it. One that has a source which is not played is left out."""
    played = set(inventory.home.entities)
    derived = defaultdict(list)
    for entity in spend_per_item(inventory.home.entities):
        sources = set(_list_people(inventory)) if entity == HOME_ZONE else _get_facts(inventory, entity).sources
        for source in sources - {entity} if sources <= played else ():
            derived[source].append(entity)
    return derived


def derive_state(entity: str, world: World) -> str:
    """Work an entity's state out from its sources. Return "" if it cannot be known."""
    inventory = world.inventory
    if entity == HOME_ZONE:
        return str(sum(world.get_states(person) == {"home"} for person in spend_per_item(_list_people(inventory))))
    facts = _get_facts(inventory, entity)
    if facts.members:
        return _derive_group_state(entity, facts, world)
    conditions = {"on": facts.on_while} if facts.on_while else facts.states_while
    possible = [state for state, condition in conditions.items() if narrow_by_condition([world], condition)]
    if facts.on_while and narrow_by_condition([world], facts.on_while, holds=False):
        possible.append("off")
    return possible[0] if len(possible) == 1 else ""


def _derive_group_state(group: str, facts: EntityFacts, world: World) -> str:
    inventory = world.inventory
    spend(len(facts.members))
    are_on = [inventory.is_on(member, min(world.get_states(member))) for member in facts.members]
    states = inventory.states_that_are(group, all(are_on) if facts.needs_all else any(are_on))
    # A group of people is "home" and one of covers "open", as their members are.
    shared = states.intersection(min(world.get_states(member)) for member in facts.members)
    return inventory.pick_usual(group, shared or states) if states else ""


def _list_people(inventory: Inventory) -> list[str]:
    return [entity for entity in inventory.entities_of_kind("person") if domain_of(entity) == "person"]


def _get_facts(inventory: Inventory, entity: str) -> EntityFacts:
    return inventory.home.facts.get(entity, NO_FACTS)
