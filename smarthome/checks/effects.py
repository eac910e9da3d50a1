"""What acts do to devices, and which acts belong together."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.automations.structure import walk_conditions
from smarthome.checks.switch_offs import find_lasting_switch_offs
from smarthome.checks.trigger_signs import is_known_to_be_on
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend, spend_per_item

# What a device of a vague kind is checked as, to learn whether a question about it is worth asking.
SUPPOSED_KINDS = {"some_door": "door"}
SUPPOSED_KINDS_OF_UNNAMED = {"switch": "stove", "cover": "garage"}
BARE_ID = re.compile(rf"\.{UNNAMED}[0-9a-f]{{6,}}$")  # One device, known only by its id in a registry.
HELPER_DOMAINS = ("input_boolean", "input_select", "timer")


def find_supposed_kind(inventory: Inventory, entity: str) -> str:
    """Return the kind that an entity is checked as: its own or, if that is vague, the one that would matter most."""
    kind = inventory.kind(entity).key
    is_nameless = BARE_ID.search(entity) and entity not in inventory.home.stated
    if is_nameless and kind in ("other", "blinds"):
        return SUPPOSED_KINDS_OF_UNNAMED.get(domain_of(entity), kind)
    if entity in inventory.home.stated:
        return kind
    return SUPPOSED_KINDS.get(kind, kind)


def is_kind_in_doubt(inventory: Inventory, entity: str) -> bool:
    device = inventory.devices[entity]
    return device.is_doubtful or find_supposed_kind(inventory, entity) != device.kind


def find_new_state(act: Act) -> bool | None:
    """Say whether an act leaves its device on (open, unlocked, armed) or off. None means that it does neither."""
    inventory = act.world.inventory
    if inventory.is_opener(act.entity):
        is_pulse = act.step.kind == "use" or (act.step.changes_state and inventory.is_on(act.entity, act.state))
        # A template cover pulses its relay to close too, and its own step tells which it is.
        is_inside_device = any(domain_of(call.entity) in ("cover", "lock") for call in act.calls)
        if not is_pulse or is_inside_device:
            return None
        # One button both opens and closes.
        return not any(is_known_to_be_on(act.world, sensor) for sensor in inventory.position_sensors(act.entity))
    if not act.step.changes_state or not act.state:
        return None
    return inventory.is_on(act.entity, act.state)


def _group_by_route(acts: Sequence[Act]) -> list[list[Act]]:
    """Group the acts in which the same trigger leads to the same step."""
    spend(len(acts) // 2)
    routes = defaultdict(list)
    for act in acts:
        routes[act.automation.alias, id(act.step), id(act.world.origin)].append(act)
    return list(routes.values())


class ActIndex:
    """A home's acts, ready to be looked up."""

    def __init__(self, inventory: Inventory, acts: Iterable[Act]) -> None:
        self.inventory = inventory
        self.entities_by_kind: dict[str, list[str]] = defaultdict(list)
        self.by_entity: dict[str, list[Act]] = defaultdict(list)
        self._routes: dict[str, list[list[Act]]] = {}
        self._helper_outcomes: dict[tuple[str, str], set[str]] = defaultdict(set)
        for entity in inventory.devices:
            self.entities_by_kind[find_supposed_kind(inventory, entity)].append(entity)
        self.kinds = set(self.entities_by_kind)
        for act in acts:
            self.by_entity[act.entity].append(act)
            if act.step.changes_state and domain_of(act.entity) in HELPER_DOMAINS:
                self._helper_outcomes[act.entity, act.state].add(act.world.presence)

    @cached_property
    def indirect_entities(self) -> list[str]:
        """The entities that stand for others: openers, and those that have no name."""
        return [entity for entity in self.inventory.devices if UNNAMED in entity or self.inventory.is_opener(entity)]

    @cached_property
    def lasting_switch_offs(self) -> dict[str, Act]:
        return find_lasting_switch_offs(self.by_entity)

    @cached_property
    def watched_entities(self) -> set[str]:
        """The entities about whose lasting state some automation sends a reminder."""
        watched: set[str] = set()
        for automation in spend_per_item(self.inventory.home.automations):
            steps = automation.all_steps
            spend(len(steps) // 10)
            if automation.is_switched_off or not any(step.kind == "send" for step in steps):
                continue
            tested = {trigger.entity for trigger in automation.triggers if trigger.minutes}
            for step in steps:
                tested.update(part.entity for part in walk_conditions(step.condition))
            watched.update(tested - {step.entity for step in steps})
        return watched

    def find_routes(self, *kinds: str) -> Iterator[list[Act]]:
        """Yield the acts on these kinds of device, grouped by their trigger and step.

        The devices with the fewest acts come first, so that one with very many cannot use up a policy's budget.
        """
        entities = [entity for kind in kinds for entity in self.entities_by_kind[kind]]
        spend(len(entities))
        by_size = sorted(entities, key=lambda entity: len(self.by_entity[entity]))
        for entity in by_size:
            if entity not in self._routes:
                self._routes[entity] = _group_by_route(self.by_entity[entity])
            yield from self._routes[entity]

    def depends_on_helper(self, act: Act) -> bool:
        """Say whether an act needs a helper's state that automations never set while people are as in its world.

        Such a helper, like “just arrived”, may well be the safeguard.
        """
        for moment in act.world.timeline:
            presences = self._helper_outcomes.get((moment.entity, moment.state))
            is_at_odds = moment.role == "given" and presences and act.world.presence not in presences
            if is_at_odds and not self.inventory.devices[moment.entity].may_be_stale:
                return True
        return False
