import pytest

from smarthome.automations.automation_reader import read_automations
from tests.smarthome.automations.actions.outlines import list_effects, write_steps
from tests.smarthome.samples import AT_SEVEN, UNLOCK, automation, call, configuration_of

PLAIN = automation(AT_SEVEN, UNLOCK, alias="Night lock")


def read(main, **files):
    return read_automations(configuration_of(main, **files))


def test_an_automation_has_its_entity_and_a_name_that_can_be_found():
    nameless = {"triggers": AT_SEVEN, "actions": UNLOCK}
    found = read({"automation": [PLAIN | {"mode": "restart"}, PLAIN, nameless | {"id": "porch_7"}, nameless]})
    assert [one.id for one in found] == ["automation.night_lock", "automation.night_lock_2", "", ""]
    assert [one.mode for one in found[:2]] == ["restart", "single"]
    assert found[2].alias == "Automation porch_7"
    assert found[3].alias == f"Automation in configuration.yaml, line {found[3].line}"


@pytest.mark.parametrize(("service", "is_off"), [("turn_off", True), ("turn_on", False), ("toggle", False)])
def test_an_automation_that_starts_off_stays_off_unless_a_step_switches_it_on(service, is_off):
    other = automation(AT_SEVEN, call(f"automation.{service}", "automation.night_lock"))
    found = read({"automation": [PLAIN | {"initial_state": False}, other]})
    assert [one.is_switched_off for one in found] == [is_off, False]
    assert found[1].obstacles == ()


def test_an_automation_that_is_disabled_in_the_registry_is_off():
    entry = {"entity_id": "automation.renamed", "platform": "automation", "unique_id": "7", "disabled_by": "user"}
    (found,) = read({"automation": PLAIN | {"id": "7"}}, **{".storage/core.entity_registry": {"entities": [entry]}})
    assert (found.id, found.is_switched_off) == ("automation.renamed", True)


def test_the_variables_of_an_automation_and_of_its_triggers_are_known():
    written = automation(AT_SEVEN | {"variables": {"how": "unlock"}}, call("lock.{{ how }}", "{{ door }}"))
    written |= {"trigger_variables": {"side": "back"}, "variables": {"how": "lock", "door": "lock.{{ side }}"}}
    (found,) = read({"automation": written})
    assert list_effects(found) == ["lock.back=unlocked"]


@pytest.mark.parametrize(
    ("inputs", "reach"),
    [
        ({"sensor": "binary_sensor.hall", "door": {"entity_id": "lock.a"}}, ("binary_sensor", "lock")),
        ({"sensor": "binary_sensor.hall", "where": {"area_id": "hall"}}, ()),
        ({"sensor": "binary_sensor.hall", "then": [{"action": "script.a"}]}, ()),
    ],
)
def test_a_missing_blueprint_reaches_what_its_inputs_name(inputs, reach):
    (found,) = read({"automation": {"use_blueprint": {"path": "a.yaml", "input": inputs}}})
    assert (found.obstacles, found.steps[0].reach) == (("blueprint",), reach)


def test_all_else_that_acts_by_itself_is_read_as_an_automation():
    intent, alert, block = read("""
script:
  never_called: {sequence: {action: lock.unlock, entity_id: lock.a}}
intent_script:
  OpenDoor: {action: {action: lock.unlock, entity_id: "{{ door | default('lock.a') }}"}}
  TellTime: {speech: {text: Late}}
alert:
  away:
    name: Kim is out
    entity_id: person.kim
    state: not_home
    message: "{{ states('person.kim') }}"
    notifiers: chat
template:
  - triggers: {trigger: time, at: "03:00"}
    actions: {action: lock.unlock, entity_id: lock.b}
    sensor: {name: Opened, state: x}
  - sensor: {name: Plain, state: x}
""")
    assert (intent.alias, intent.triggers[0].source, intent.obstacles) == ("Intent OpenDoor", "voice", ("template",))
    assert (alert.alias, alert.triggers[0].entity, alert.line) == ("Alert Kim is out", "person.kim", 9)
    assert (alert.steps[1].kind, alert.steps[1].shares) == ("send", ("person.kim",))
    assert (block.alias, write_steps(block.steps[1:])) == ("Template Opened", "lock.b=unlocked; use sensor.opened")
