import pytest

from smarthome.automations.structure import Hints
from smarthome.checks.inspection import Inspection
from smarthome.home import routines
from smarthome.home.document import Home
from smarthome.home.routines import Routine
from tests.smarthome.samples import AT_SEVEN, LIGHT, automation, home_of


def home_with(**fields):
    defaults = {"name": "Subject", "when": "time", "actions": ["lock on"], "room": "kitchen"}
    return Routine(**defaults | fields).add_to_home(Home())


@pytest.mark.parametrize(
    ("fields", "is_found"),
    [
        ({"minute": 12 * 60}, True),
        ({"when": "away"}, True),
        ({"when": "window on"}, True),
        ({"when": "voice"}, False),
        ({"when": "home"}, False),
        ({"only_if": ["home"]}, False),
        ({"actions": ["lock off"]}, False),
    ],
)
def test_a_routine_is_checked_like_any_automation(fields, is_found):
    policies = [finding.policy for finding in Inspection(home_with(**fields)).report().findings]
    assert ("unlock-away" in policies) == is_found


def test_every_offered_action_gives_a_device_of_its_kind():
    choices = [value for value, _label in routines.list_action_choices() if value.endswith(" on")]
    kinds = {device.kind for device in home_with(actions=choices).devices.values()}
    assert kinds == {choice.removesuffix(" on") for choice in choices}


def test_rooms_have_their_own_lights_and_share_the_lock():
    routine = Routine(name="Other", when="time", actions=["light on", "lock on"], room="bedroom")
    home = routine.add_to_home(home_with(actions=["light on", "lock on"]))
    assert home.entities == ["light.bedroom_light", "light.kitchen_light", "lock.lock"]


@pytest.mark.parametrize(("room", "kind"), [("outside", "outdoor_camera"), ("bedroom", "camera")])
def test_a_picture_comes_from_the_rooms_camera(room, kind):
    home = home_with(actions=["picture"], room=room)
    (camera,) = home.automations[0].steps[-1].shares
    assert home.devices[camera].kind == kind


def test_hinted_days_move_a_routine_and_never_an_uploaded_automation():
    weekends = Hints(days="weekends")
    (routine,) = routines.with_hints(home_with(), "Subject", weekends).automations
    (uploaded,) = routines.with_hints(home_of(automation(AT_SEVEN, LIGHT)), "Subject", weekends).automations
    assert routine.triggers[0].hours.days == (5, 6)
    assert len(uploaded.triggers[0].hours.days) == 7
