"""Tell an indoor camera that is meant to watch while people sleep from one that is on by mistake."""

from smarthome.home.name_words import find_meanings
from smarthome.home.policies import Policy
from smarthome.home.presence_signs import AWAY, find_presences, interpret_option
from smarthome.simulation.inventory import SLEEP_KINDS, Inventory
from smarthome.simulation.simulator import Act
from smarthome.work_budget import spend_per_item


def is_night_watch(policy: Policy, act: Act) -> bool:
    """Say whether an indoor camera is switched on because people have gone to bed."""
    if policy.key != "camera-home":
        return False
    world = act.world
    for moment in world.timeline:
        is_tested = moment.role in ("given", "event")
        if is_tested and _means_sleep(world.inventory, moment.entity, moment.state):
            return True
    # A test that sleep is sure to pass leaves no line in the timeline.
    return world.presence == "asleep" and _tests_for_sleep(act)


def is_watching_empty_home(policy: Policy, act: Act) -> bool:
    """Say whether an automation that watches at night also does so until the house mode says that people are in."""
    if policy.key != "camera-home" or not _tests_for_sleep(act):
        return False
    inventory = act.world.inventory
    for moment in reversed(act.world.timeline):
        if moment.role in ("given", "event", "act") and moment.entity in inventory.entities_of_kind("mode"):
            is_arriving = bool(find_meanings(moment.state) & {"arrived", "near"})
            return is_arriving or find_presences(moment.entity, inventory.devices[moment.entity], moment.state) == AWAY
    return False


def _tests_for_sleep(act: Act) -> bool:
    for entity, test in spend_per_item(list(act.automation.find_state_tests())):
        if any(_means_sleep(act.world.inventory, entity, state) for state in test.states):
            return True
    return False


def _means_sleep(inventory: Inventory, entity: str, state: str) -> bool:
    kind = inventory.kind(entity).key
    if kind == "mode":
        return interpret_option(state) == "asleep"
    return kind in SLEEP_KINDS and inventory.is_on(entity, state)
