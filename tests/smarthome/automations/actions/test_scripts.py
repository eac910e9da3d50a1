import pytest

from smarthome.automations.automation_reader import read_automations
from smarthome.home.configured import read_home
from smarthome.home.document import Home
from tests.smarthome.automations.actions.outlines import list_effects, outline, read_subject
from tests.smarthome.samples import AT_SEVEN, LIGHT, UNLOCK, automation, configuration_of

DOORS = """
script:
  door:
    fields: {which: {default: lock.shed}}
    variables: {how: lock}
    sequence:
      - action: "lock.{{ how }}"
        target: {entity_id: "{{ which | default('lock.front') }}"}
"""


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("action: script.door", "call script.door (lock.front=locked)"),
        (
            "{service: script.door, data_template: {which: lock.back, how: unlock}}",
            "call script.door (lock.back=unlocked)",
        ),
        ("{action: script.door, data: \"{{ {'how': 'open'} }}\"}", "call script.door (lock.front=unlocked)"),
        (
            "{action: script.turn_on, entity_id: script.door, data: {variables: {how: unlock}}}",
            "start script.door (lock.front=unlocked)",
        ),
        ("{action: homeassistant.turn_on, target: {entity_id: script.door}}", "start script.door (lock.front=locked)"),
        ("{action: script.toggle, entity_id: script.door}", "if either (start script.door (lock.front=locked))"),
        ("{action: script.turn_off, entity_id: script.door}", "use script.door"),
        ("[{variables: {how: unlock}}, {action: script.door}]", "call script.door (lock.front=locked)"),
    ],
)
def test_a_script_is_followed_with_what_it_is_passed_and_nothing_else(call, expected):
    assert outline(call, DOORS) == expected


def test_steps_know_their_service_and_their_place():
    script = "open:\n  sequence:\n    - delay: 1\n    - action: lock.open\n      entity_id: lock.front\n"
    call = read_subject("action: script.open", "script: !include scripts.yaml", **{"scripts.yaml": script}).steps[1]
    assert (call.service, call.place.file) == ("script.open", "configuration.yaml")
    assert (call.then[1].service, call.then[1].place.file, call.then[1].place.line) == ("lock.open", "scripts.yaml", 4)


def test_a_field_that_is_not_known_leaves_the_automation_unchecked():
    subject = read_subject("{action: script.door, data: {which: \"{{ states('input_text.door') }}\"}}", DOORS)
    assert subject.obstacles == ("template",)
    assert [step.reach for step in subject.all_steps if step.kind == "unknown"] == [("lock",)]


def test_each_caller_of_a_script_gets_its_obstacle():
    callers = [automation(AT_SEVEN, {"action": "script.a"}, alias=name) for name in "xy"]
    scripts = {"a": {"sequence": {"action": "shell_command.reboot"}}}
    read = read_automations(configuration_of({"automation": callers, "script": scripts}))
    assert [caller.obstacles for caller in read] == [("command",), ("command",)]


def test_the_trigger_is_seen_in_a_script_only_if_it_is_passed():
    script = """
script:
  a:
    sequence:
      - condition: "{{ trigger is defined }}"
      - {action: lock.unlock, entity_id: lock.front}
"""
    assert outline("action: script.a", script) == ""
    assert "lock.front=unlocked" in outline("{action: script.a, data: {trigger: '{{ trigger }}'}}", script)


def test_scripts_that_call_each_other_are_each_read_whole():
    scripts = {
        "a": {"sequence": [{"action": "lock.lock", "entity_id": "lock.a"}, {"action": "script.b"}]},
        "b": {"sequence": [{"action": "lock.lock", "entity_id": "lock.b"}, {"action": "script.a"}]},
    }
    callers = [automation(AT_SEVEN, {"action": f"script.{name}"}, alias=name) for name in scripts]
    for caller in read_automations(configuration_of({"automation": callers, "script": scripts})):
        assert list_effects(caller) == ["lock.a=locked", "lock.b=locked"]
        assert caller.obstacles == ()


def test_a_script_that_counts_itself_down_reaches_its_end():
    script = """
script:
  count:
    sequence:
      - if: "{{ left | int > 0 }}"
        then: {action: script.count, data: {left: "{{ left | int - 1 }}"}}
        else: {action: lock.unlock, entity_id: lock.front}
"""
    subject = read_subject("{action: script.count, data: {left: 50}}", script)
    assert list_effects(subject) == ["lock.front=unlocked"]
    assert subject.obstacles == ()


def build_chain(length, calls):
    scripts = {f"s{number}": {"sequence": [{"action": f"script.s{number + 1}"}] * calls} for number in range(length)}
    scripts[f"s{length}"] = {"sequence": UNLOCK}
    callers = [automation(AT_SEVEN, {"action": "script.s0"}), automation(AT_SEVEN, UNLOCK, alias="Plain")]
    return read_home(configuration_of({"automation": callers, "script": scripts}))


@pytest.mark.parametrize(("length", "calls", "obstacles"), [(35, 1, ()), (300, 1, ("size",)), (30, 2, ("size",))])
def test_scripts_that_nest_or_multiply_leave_a_home_that_can_be_stored(length, calls, obstacles):
    home = build_chain(length, calls)
    assert [read.obstacles for read in home.automations] == [obstacles, ()]
    assert Home.model_validate_json(home.to_json()).automations == home.automations


def test_a_script_that_is_too_large_hides_nothing_else():
    script = {"sequence": {"repeat": {"for_each": list(range(1600)), "sequence": LIGHT}}}
    subject = read_subject(f"[{{action: script.a}}, {UNLOCK}]", f"script: {{a: {script}}}")
    assert (subject.obstacles, list_effects(subject)) == (("size",), ["lock.front_door=unlocked"])


def test_a_large_script_that_all_call_does_not_make_the_home_too_large():
    scripts = {"large": {"sequence": [LIGHT] * 300}, "small": {"sequence": UNLOCK}}
    callers = [automation(AT_SEVEN, {"action": "script.large"}, {"action": "script.small"})] * 90
    for caller in read_automations(configuration_of({"automation": callers, "script": scripts})):
        assert (caller.obstacles, list_effects(caller)) == (("size",), ["lock.front_door=unlocked"])


OTHER = """
automation other:
  - alias: Open up
    triggers: []
    conditions: {condition: state, entity_id: person.kim, state: home}
    actions: {action: lock.unlock, entity_id: lock.front}
"""


@pytest.mark.parametrize(
    ("data", "inside"),
    [("{}", "lock.front=unlocked"), ("{skip_condition: false}", "check person.kim is home; lock.front=unlocked")],
)
def test_triggering_an_automation_skips_its_conditions_unless_told(data, inside):
    call = f"{{action: automation.trigger, entity_id: automation.open_up, data: {data}}}"
    assert outline(call, OTHER) == f"call automation.open_up ({inside})"


def test_a_response_carries_its_sources_through_a_script():
    script = """
script:
  agenda:
    sequence:
      - {action: calendar.get_events, target: {entity_id: calendar.kim}, response_variable: events}
      - {stop: done, response_variable: events}
"""
    actions = """
    - {action: script.agenda, response_variable: today}
    - {action: notify.chat, data: {message: "{{ today }}"}}
    """
    assert read_subject(actions, script).steps[-1].shares == ("calendar.kim",)
