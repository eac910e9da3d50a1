import pytest

from smarthome.simulation import clock, simulator
from smarthome.simulation.inventory import Inventory
from smarthome.simulation.simulator import Simulator
from smarthome.simulation.worlds import World
from smarthome.work_budget import Budget
from tests.smarthome.samples import (
    AT_SEVEN,
    I_AM_HOME,
    LEAVES,
    LIGHT,
    LOCK,
    ME,
    SLEEP,
    SLEEPS,
    UNLOCK,
    automation,
    becomes,
    call,
    home_of,
    mentions,
    state,
)

A = "switch.a"
B = "switch.b"
C = "switch.c"
VOICE = {"trigger": "conversation", "command": "Open up"}
TEMPLATE = {"condition": "template", "value_template": "{{ is_state('person.kim', 'home') | mystery }}"}


def turn_on(entity):
    return call("switch.turn_on", entity)


def turn_off(entity):
    return call("switch.turn_off", entity)


def run_everywhere(*automations, people_move=True, from_afar=False):
    """Return the acts that follow from every way to set off the first automation."""
    home = home_of(*automations)
    subject = Simulator(Inventory(home), people_move)
    return list(subject.run(subject.find_starts(home.automations[0], from_afar)))


def run_once(*automations, states=None):
    """Return the acts that follow from one run of the first automation, with somebody home and these states known."""
    home = home_of(*automations)
    inventory = Inventory(home)
    known = {entity: frozenset({value}) for entity, value in (states or {}).items()}
    return list(Simulator(inventory).run([(home.automations[0], World(inventory, "home", known))]))


def list_entities(acts):
    return [act.entity for act in acts]


def find_presences(acts):
    return {act.world.presence for act in acts}


@pytest.mark.parametrize(
    ("trigger", "presences"),
    [
        (AT_SEVEN, {"home", "asleep", "away"}),
        ({"trigger": "time", "at": "12:00"}, {"home", "away"}),
        (VOICE, {"home"}),
        (becomes("binary_sensor.hall_motion", "on"), {"home", "asleep", "away"}),
        (becomes(A, "on"), {"home"}),
        (becomes(A, "on") | {"for": "00:29:00"}, {"home"}),
        (becomes(A, "on") | {"for": "00:30:00"}, {"home", "asleep", "away"}),
        (becomes(A, "unavailable"), {"home", "asleep", "away"}),
        (LEAVES, {"away"}),
        (becomes(ME, "home"), {"home"}),
        (SLEEPS, {"asleep"}),
    ],
)
def test_a_trigger_fires_only_where_people_can_then_be(trigger, presences):
    assert find_presences(run_everywhere(automation(trigger, UNLOCK), mentions(SLEEP))) == presences


def test_from_afar_a_switch_needs_nobody_at_hand():
    assert find_presences(run_everywhere(automation(becomes(A, "on"), UNLOCK), from_afar=True)) == {"home", "away"}


def test_one_of_two_people_can_leave_while_the_other_stays():
    acts = run_everywhere(automation(LEAVES, UNLOCK), mentions("person.lee"))
    assert find_presences(acts) == {"home", "away"}


def test_a_run_knows_the_minutes_at_which_it_can_begin():
    acts = run_everywhere(automation(AT_SEVEN | {"weekday": "tue"}, UNLOCK))
    assert {act.world.minutes for act in acts} == {clock.from_minute(31 * 60)}


@pytest.mark.parametrize(("condition", "presences"), [(I_AM_HOME, {"home"}), ({"not": [I_AM_HOME]}, {"away"})])
def test_a_condition_rules_out_the_runs_in_which_it_fails(condition, presences):
    assert find_presences(run_everywhere(automation(AT_SEVEN, UNLOCK, only_if=[condition]))) == presences


def test_conditions_that_contradict_each_other_let_nothing_through():
    assert run_everywhere(automation(AT_SEVEN, UNLOCK, only_if=[state(A, "on"), state(A, "off")])) == []


def test_a_condition_sees_what_earlier_steps_did():
    acts = run_once(automation(AT_SEVEN, turn_off(A), state(A, "on"), UNLOCK), states={A: "on"})
    assert list_entities(acts) == [A]


CHOOSE = {
    "choose": [
        {"conditions": [state(A, "on")], "sequence": [UNLOCK]},
        {"conditions": [state(B, "on")], "sequence": [LIGHT]},
    ],
    "default": [turn_on(C)],
}


@pytest.mark.parametrize(
    ("states", "entities"),
    [
        ({A: "on", B: "on"}, [LOCK]),
        ({A: "off", B: "on"}, ["light.hall"]),
        ({A: "off", B: "off"}, [C]),
        ({A: "off"}, ["light.hall", C]),
        ({}, [LOCK, "light.hall", C]),
    ],
)
def test_each_state_takes_the_first_branch_that_holds_and_an_unknown_state_takes_all(states, entities):
    assert list_entities(run_once(automation(AT_SEVEN, CHOOSE), states=states)) == entities


def test_a_later_branch_knows_that_the_earlier_ones_failed():
    _first, second, _default = run_once(automation(AT_SEVEN, CHOOSE))
    assert second.world.states == {A: {"off"}, B: {"on"}}


@pytest.mark.parametrize(("ending", "entities"), [(state(A, "on"), [B]), ({"stop": "Enough"}, [])])
def test_a_failed_check_ends_its_own_sequence_and_a_stop_ends_the_run(ending, entities):
    subject = automation(AT_SEVEN, {"sequence": [ending, UNLOCK]}, turn_on(B))
    assert list_entities(run_once(subject, states={A: "off"})) == entities


@pytest.mark.parametrize(("states", "outcomes"), [({A: "on"}, ["off"]), ({A: "off"}, ["on"]), ({}, ["on", "off"])])
def test_a_toggle_reverses_a_known_state_and_goes_both_ways_from_an_unknown_one(states, outcomes):
    acts = run_once(automation(AT_SEVEN, call("switch.toggle", A)), states=states)
    assert [act.state for act in acts] == outcomes


def test_what_follows_an_unreadable_condition_is_unsure_down_the_whole_chain():
    first = automation(AT_SEVEN, LIGHT, TEMPLATE, turn_on(A))
    acts = run_once(first, automation(becomes(A, "on"), UNLOCK, alias="Next"))
    assert {act.entity: act.world.unsure for act in acts} == {"light.hall": False, A: True, LOCK: True}


def test_chains_are_followed_shortest_first_and_told_in_order():
    acts = run_once(
        automation(AT_SEVEN, turn_on(A), turn_on(B), alias="First"),
        automation(becomes(A, "on"), turn_on(C), alias="Second"),
        automation(becomes(C, "on"), UNLOCK, alias="Third"),
        automation(becomes(B, "on"), LIGHT, alias="Beside"),
    )
    assert list_entities(acts) == [A, B, C, "light.hall", LOCK]
    assert [moment.automation for moment in acts[-1].world.timeline] == ["First", "Second", "Third"]


@pytest.mark.parametrize(
    ("trigger", "before", "is_set_off"),
    [
        (becomes(A, "on"), "off", True),
        (becomes(A, "on"), "on", False),
        (becomes(A, "off"), "off", False),
        (becomes(A, "on") | {"from": "unavailable"}, "off", False),
        ({"trigger": "state", "entity_id": A}, "off", True),
    ],
)
def test_an_act_sets_off_only_the_triggers_of_a_real_change(trigger, before, is_set_off):
    acts = run_once(automation(AT_SEVEN, turn_on(A)), automation(trigger, UNLOCK, alias="Next"), states={A: before})
    assert (LOCK in list_entities(acts)) == is_set_off


@pytest.mark.parametrize(
    ("before", "after", "count"), [("9", "15", 1), ("9", "21", 2), ("15", "21", 1), ("21", "15", 0)]
)
def test_a_number_sets_off_the_triggers_whose_limit_it_crosses(before, after, count):
    power = "sensor.power"
    triggers = [{"trigger": "numeric_state", "entity_id": power, "above": limit} for limit in (10, 20)]
    inventory = Inventory(home_of(automation(AT_SEVEN, LIGHT) | {"triggers": triggers}))
    world = World(inventory, "home", {power: frozenset({after})})
    assert len(list(Simulator(inventory).find_triggered(power, frozenset({before}), world))) == count


def test_a_loop_ends_once_it_brings_nothing_new():
    blinker = automation({"trigger": "state", "entity_id": A}, call("switch.toggle", A))
    assert [act.state for act in run_once(blinker, states={A: "off"})] == ["on", "off", "on"]


def test_the_limit_on_loops_does_not_drop_an_automations_own_starts():
    times = [f"{hour}:00" for hour in range(20)]
    acts = run_everywhere(automation({"trigger": "time", "at": times}, UNLOCK))
    assert len({act.world.minutes for act in acts}) == len(times)


@pytest.mark.parametrize(
    ("minutes", "people_move", "presences"), [(29, True, {"home"}), (30, True, {"home", "away"}), (30, False, {"home"})]
)
def test_people_can_leave_during_a_long_wait(minutes, people_move, presences):
    subject = automation(VOICE, {"delay": {"minutes": minutes}}, UNLOCK)
    assert find_presences(run_everywhere(subject, people_move=people_move)) == presences


def test_a_request_lapses_when_its_maker_leaves():
    acts = run_everywhere(
        automation({"trigger": "tag", "tag_id": "a1"}, {"delay": "01:00:00"}, UNLOCK, only_if=[I_AM_HOME])
    )
    assert {act.world.presence: act.world.asked for act in acts} == {"home": True, "away": False}


@pytest.mark.parametrize(
    ("options", "presences"),
    [({}, {"away"}), ({"timeout": 60}, {"home", "away"}), ({"timeout": 60, "continue_on_timeout": False}, {"away"})],
)
def test_a_wait_for_a_trigger_ends_by_that_trigger_or_by_its_timeout(options, presences):
    subject = automation(VOICE, {"wait_for_trigger": [LEAVES]} | options, UNLOCK)
    assert find_presences(run_everywhere(subject)) == presences


def test_a_run_that_is_cut_short_keeps_its_first_acts_and_their_chains(monkeypatch):
    monkeypatch.setattr(simulator, "STEPS_FOR_A_RUN", 100)
    too_long = automation(AT_SEVEN, turn_on(A), *[LIGHT] * 50, turn_on(B))
    with Budget(10_000) as budget:
        entities = list_entities(run_once(too_long, automation(becomes(A, "on"), UNLOCK, alias="Next")))
    assert not budget.is_complete
    assert entities[0] == A
    assert B not in entities
    assert entities[-1] == LOCK


def test_a_chain_stops_when_the_budget_around_it_runs_out():
    links = [automation(becomes(f"switch.s{link}", "on"), turn_on(f"switch.s{link + 1}")) for link in range(20)]
    home = home_of(*links)
    inventory = Inventory(home)
    acts = []
    with Budget(100) as budget:
        acts.extend(Simulator(inventory).run([(home.automations[0], World(inventory, "home"))]))
    assert not budget.is_complete
    assert 0 < len(acts) < len(links)


def test_a_blueprint_may_or_may_not_react_to_what_it_is_given():
    blueprint = {"alias": "Blueprint", "use_blueprint": {"path": "a.yaml", "input": {"switch": A}}}
    _turning_on, reaction = run_once(automation(AT_SEVEN, turn_on(A)), blueprint)
    assert reaction.automation.alias == "Blueprint"
    assert reaction.world.unsure


def test_the_last_person_cannot_leave_while_somebody_stays_home():
    subject = automation(VOICE, {"wait_for_trigger": [LEAVES]}, UNLOCK, only_if=[state("person.lee", "not_home")])
    assert find_presences(run_everywhere(subject)) == {"away"}
