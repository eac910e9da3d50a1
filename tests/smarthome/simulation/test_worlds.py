from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smarthome.automations.structure import AutomationCondition, Hours, StateTest, Trigger
from smarthome.home.document import Home
from smarthome.simulation import clock
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.merging import MAX_WORLDS, limit_worlds
from smarthome.simulation.narrowing import narrow_by_condition
from smarthome.simulation.worlds import MAX_MOMENTS, Moment, World
from tests.smarthome.samples import LOCK, ME

FLAGS = ["switch.a", "switch.b", "switch.c"]
LEE = "person.lee"
INVENTORY = Inventory(Home(observed=[*FLAGS, LOCK, ME, LEE]))
AT_HOME = World(INVENTORY, "home")
ON = frozenset({"on"})
OFF = frozenset({"off"})
NOT_HOME = frozenset({"not_home"})


def has_state(entity, state):
    return AutomationCondition(kind="state", entity=entity, test=StateTest(states=(state,)))


def join_conditions(parts):
    kinds = st.sampled_from(["all", "any", "none"])
    return st.builds(AutomationCondition, kind=kinds, parts=st.lists(parts, max_size=3))


def conditions_with(most_leaves):
    leaves = st.builds(has_state, st.sampled_from(FLAGS), st.sampled_from(["on", "off"]))
    return st.recursive(leaves, join_conditions, max_leaves=most_leaves)


def evaluate(condition, states):
    """Evaluate a condition in one concrete home."""
    if condition.kind == "state":
        return states[FLAGS.index(condition.entity)] in condition.test.states
    outcomes = [evaluate(part, states) for part in condition.parts]
    return {"all": all(outcomes), "any": any(outcomes), "none": not any(outcomes)}[condition.kind]


def find_by_brute_force(condition, holds):
    return {states for states in product(["on", "off"], repeat=len(FLAGS)) if evaluate(condition, states) == holds}


def list_concrete_states(worlds):
    concrete = set()
    for world in worlds:
        concrete.update(product(*map(world.get_states, FLAGS)))
    return concrete


@given(conditions_with(most_leaves=6), st.booleans())
def test_a_small_condition_leaves_exactly_the_states_in_which_it_has_that_outcome(condition, holds):
    worlds = narrow_by_condition([AT_HOME], condition, holds)
    assert list_concrete_states(worlds) == find_by_brute_force(condition, holds)


@given(st.lists(conditions_with(most_leaves=2), min_size=1, max_size=3))
def test_a_condition_with_too_many_ways_loses_no_state(parts):
    many_ways = AutomationCondition(kind="any", parts=parts * (MAX_WORLDS + 1))
    worlds = narrow_by_condition([AT_HOME], many_ways)
    assert len(worlds) <= MAX_WORLDS
    assert list_concrete_states(worlds) >= find_by_brute_force(many_ways, holds=True)


def test_narrowing_notes_what_it_assumes_and_only_once():
    (world,) = AT_HOME.narrow_to_states("switch.a", ON)
    assert world.timeline == (Moment("given", "switch.a", "on"),)
    assert world.narrow_to_states("switch.a", ON) == [world]
    assert world.narrow_to_states("switch.a", OFF) == []


def test_not_everybody_can_be_out_while_somebody_is_home():
    (without_me,) = AT_HOME.narrow_to_states(ME, NOT_HOME)
    assert without_me.narrow_to_states(LEE, NOT_HOME) == []


def test_leaving_changes_the_people_and_keeps_the_devices():
    world = AT_HOME.with_states(ME, frozenset({"home"})).with_states("switch.a", ON).with_presence("away")
    assert world.get_states(ME) == NOT_HOME
    assert world.get_states("switch.a") == ON


@pytest.mark.parametrize(("waited", "is_morning"), [(0, False), (59, False), (60, True), (179, True), (180, False)])
def test_a_time_condition_counts_the_time_waited(waited, is_morning):
    started_at_seven = World(INVENTORY, "home", minutes=clock.from_minute(7 * 60), waited=waited)
    eight_to_ten = AutomationCondition(kind="time", hours=Hours(start=8 * 60, end=10 * 60))
    assert bool(narrow_by_condition([started_at_seven], eight_to_ten)) == is_morning
    assert bool(narrow_by_condition([started_at_seven], eight_to_ten, holds=False)) != is_morning


@pytest.mark.parametrize(("trigger_id", "holds"), [("door", True), ("window", False)])
def test_a_trigger_condition_asks_what_set_the_run_off(trigger_id, holds):
    world = World(INVENTORY, "home", trigger=Trigger(source="button", id=trigger_id))
    by_the_door = AutomationCondition(kind="trigger", test=StateTest(states=("door",)))
    assert narrow_by_condition([world], by_the_door, holds) == [world]
    assert narrow_by_condition([world], by_the_door, not holds) == []


@pytest.mark.parametrize("holds", [True, False])
@pytest.mark.parametrize(("kind", "is_unsure"), [("either", False), ("unknown", True)])
def test_an_open_condition_goes_both_ways_and_only_an_unreadable_one_leaves_doubt(kind, is_unsure, holds):
    (world,) = narrow_by_condition([AT_HOME], AutomationCondition(kind=kind), holds)
    assert world.unsure == is_unsure


def test_merged_worlds_allow_the_states_and_the_present_times_of_all():
    first = World(INVENTORY, "home", {"switch.a": ON, "switch.b": ON, "switch.c": ON}, clock.from_minute(100))
    second = World(INVENTORY, "home", {"switch.a": ON, "switch.b": OFF}, clock.from_minute(200), waited=30)
    (merged,) = limit_worlds([first] * MAX_WORLDS + [second])
    assert merged.states == {"switch.a": ON, "switch.b": ON | OFF}
    assert merged.waited == 0
    assert merged.minutes == 2**100 + 2**230


@pytest.mark.parametrize(
    "other", [World(INVENTORY, "away"), World(INVENTORY, "home", unsure=True), World(INVENTORY, "home", asked=True)]
)
def test_merging_keeps_presence_doubt_and_requests_apart(other):
    assert limit_worlds([AT_HOME] * MAX_WORLDS + [other]) == [AT_HOME, other]


def test_a_long_timeline_keeps_its_start_and_its_last_line():
    world = AT_HOME
    for minutes in range(100):
        world = world.with_moment(Moment("wait", state=str(minutes)))
    assert [int(moment.state) for moment in world.timeline] == [*range(MAX_MOMENTS), 99]
