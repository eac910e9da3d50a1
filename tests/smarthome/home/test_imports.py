"""An exported home loads again as it was. A damaged one is refused, or can be checked like any other."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings

from recommender import InputError
from smarthome.checks.inspection import Inspection
from smarthome.home.devices import HomeDevice
from smarthome.home.imports import import_history, import_home
from smarthome.home.policies import load_built_in_policies
from smarthome.objections.opinions import Judgement, Opinions, Rule
from smarthome.objections.situations import Situation, load_factors
from tests.damage import documents
from tests.smarthome.samples import AT_SEVEN, I_AM_HOME, LEAVES, LOCK, PICTURE, UNLOCK, automation, home_of

SITUATION = Situation(*(next(iter(factor.levels)) for factor in load_factors().values()))
WARM = {"trigger": "numeric_state", "entity_id": "sensor.hall_temperature", "above": 25, "for": "00:05:00"}
HOME = home_of(
    automation(AT_SEVEN, UNLOCK, only_if=[I_AM_HOME], alias="Morning"),
    automation(WARM, {"delay": 60}, {"wait_for_trigger": [LEAVES]}, UNLOCK, alias="Warm"),
    PICTURE,
).with_changes(
    stated={LOCK: HomeDevice(kind="lock", room="outside")},
    own_policies=[load_built_in_policies().policies[0].with_changes(key="own-1")],
    views=Opinions(
        judgements=[Judgement(situation=SITUATION, secrecy=True, integrity=False)],
        own=[Rule(concern="secrecy", levels={"time": ("night",)})],
    ),
)


def test_an_exported_home_loads_unchanged():
    assert import_home(HOME.plain()) == HOME


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"stated": {LOCK: {"kind": "lock", "room": "moon"}}}, "“moon”"),
        ({"own_policies": [HOME.own_policies[0].plain() | {"during": "lent"}]}, "“lent”"),
        ({"own_policies": [HOME.own_policies[0].plain()] * 51}, "limit of 50"),
        ({"views": {"own": [{"concern": "secrecy", "levels": {"mood": ["bad"]}}]}}, "“mood”"),
        (
            {"automations": [{"alias": "A", "triggers": [{"source": "time", "hours": {"days": [7]}}]}]},
            "cannot be right",
        ),
        ({"automations": [{"alias": "A", "steps": [{"kind": "set"}]}]}, "names no device"),
        ({"automations": [{"alias": "A"}] * 2001}, "up to 2000 automations"),
    ],
)
def test_what_privet_could_not_have_stored_is_refused(damage, cause):
    with pytest.raises(InputError, match=cause):
        import_home(HOME.plain() | damage)


@pytest.mark.parametrize("depth", [120, 400])
def test_steps_that_are_nested_too_deeply_to_store_are_refused(depth):
    step = {"kind": "stop"}
    for _level in range(depth):
        step = {"kind": "branch", "then": [step]}
    with pytest.raises(InputError):
        import_home({"automations": [{"alias": "Deep", "steps": [step]}]})


def test_a_history_with_an_impossible_time_is_refused():
    with pytest.raises(InputError, match="cannot be right"):
        import_history({"events": [[10**30, LOCK, "on"]]})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(documents(HOME.plain(), json.dumps))
def test_a_damaged_home_is_refused_or_can_be_checked(content):
    with suppress(InputError):
        home = import_home(json.loads(content))
        assert Inspection(home).report().automations == len(home.automations)
