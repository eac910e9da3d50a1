import pytest

from tests.smarthome.automations.actions.outlines import list_effects, outline, read_subject

UNLOCK = "{action: lock.unlock, entity_id: lock.a}"
LOCK = "{action: lock.lock, entity_id: lock.a}"
UNLOCK_IT = "{action: lock.unlock, entity_id: '{{ door }}'}"
IS_HOME = "{condition: state, entity_id: person.kim, state: home}"
HOME = "is_state('person.kim', 'home')"


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (f"{{if: '{{{{ 1 > 2 }}}}', then: {UNLOCK}, else: {LOCK}}}", "lock.a=locked"),
        (f"{{if: [{IS_HOME}], then: {{action: logbook.log}}}}", ""),
        (
            f"[{{sequence: [{IS_HOME}, {UNLOCK}]}}, {LOCK}]",
            "(check person.kim is home; lock.a=unlocked); lock.a=locked",
        ),
        (f"[{{stop: enough}}, {UNLOCK}]", "stop"),
        (f"parallel: [{UNLOCK}, {{sequence: [{{delay: 60}}, {LOCK}]}}]", "lock.a=unlocked & (wait 1; lock.a=locked)"),
        ("{action: lock.unlock, entity_id: lock.a, enabled: false}", ""),
        ("{action: lock.unlock, entity_id: lock.a, continue_on_error: true}", "lock.a=unlocked"),
        (
            f'{{action: lock.unlock, entity_id: lock.a, enabled: "{{{{ {HOME} }}}}"}}',
            "if person.kim is home (lock.a=unlocked)",
        ),
        ("event: door_wanted", "fire door_wanted"),
        ("[{variables: {hours: 2}}, {delay: {hours: '{{ hours }}'}}]", "wait 120"),
        (
            "repeat: {count: 2, sequence: {action: switch.toggle, entity_id: switch.a}}",
            "toggle switch.a; toggle switch.a",
        ),
        (f"repeat: {{count: 0, sequence: {UNLOCK}}}", ""),
        (f"[{{repeat: {{count: 60, sequence: {{delay: 60}}}}}}, {LOCK}]", "wait 1; wait 59; lock.a=locked"),
        (
            f"[{{repeat: {{until: [{IS_HOME}], sequence: {{delay: 60}}}}}}, {UNLOCK}]",
            "wait 1; wait for person.kim is home; lock.a=unlocked",
        ),
        (
            f"repeat: {{while: [{IS_HOME}], sequence: {UNLOCK}}}",
            "if person.kim is home (lock.a=unlocked; wait for none[person.kim is home])",
        ),
        (
            "repeat: {for_each: [a, b], sequence: {action: lock.lock, entity_id: 'lock.{{ repeat.item }}'}}",
            "lock.a=locked; lock.b=locked",
        ),
    ],
)
def test_steps_run_as_home_assistant_runs_them(actions, expected):
    assert outline(actions) == expected


@pytest.mark.parametrize(
    ("more", "minutes", "goes_on"),
    [("", 0, False), ("timeout: '00:05:00'", 5, True), ("timeout: 10, continue_on_timeout: false", 1, False)],
)
@pytest.mark.parametrize(
    "wait", [f'wait_template: "{{{{ {HOME} }}}}"', "wait_for_trigger: {trigger: sun, event: sunset}"]
)
def test_a_wait_goes_on_after_its_timeout_unless_told(wait, more, minutes, goes_on):
    step = read_subject(f"{{{wait}, {more}}}").steps[1]
    assert (step.kind, step.minutes, step.may_time_out) == ("wait", minutes, goes_on)


def test_a_templated_service_branches_on_its_condition():
    actions = f"{{action: \"lock.{{{{ 'unlock' if {HOME} else 'lock' }}}}\", entity_id: lock.a}}"
    assert outline(actions) == "if person.kim is home (lock.a=unlocked) else (lock.a=locked)"


def test_a_variable_keeps_what_a_branch_gave_it():
    actions = f"""
    - variables: {{door: lock.a}}
    - {{if: [{IS_HOME}], then: {{variables: {{door: lock.b}}}}}}
    - {UNLOCK_IT}
    """
    assert outline(actions) == "if person.kim is home (lock.b=unlocked) else (lock.a=unlocked)"


def test_a_variable_that_a_failed_condition_skips_keeps_its_value():
    actions = f"""
    - variables: {{door: lock.a}}
    - sequence: [{IS_HOME}, {{variables: {{door: lock.b}}}}]
    - {UNLOCK_IT}
    """
    assert list_effects(read_subject(actions)) == ["lock.a=unlocked", "lock.b=unlocked"]


def test_a_variable_that_a_loop_changes_is_not_taken_for_its_first_value():
    actions = f"""
    - variables: {{door: lock.a}}
    - repeat: {{count: 10, sequence: [{UNLOCK_IT}, {{variables: {{door: "{{{{ door }}}}a"}}}}]}}
    """
    assert read_subject(actions).obstacles == ("template",)


def test_a_variable_does_not_follow_the_state_that_it_was_taken_from():
    actions = f"""
    - variables: {{was_home: "{{{{ {HOME} }}}}"}}
    - {{if: "{{{{ was_home }}}}", then: {LOCK}}}
    - delay: {{hours: 8}}
    - {{if: "{{{{ was_home }}}}", then: {UNLOCK}}}
    """
    before, _wait, after = outline(actions).split("; ")
    assert "person.kim" in before
    assert "person.kim" not in after


def test_a_variable_remembers_a_branch_whose_condition_no_longer_holds():
    actions = f"""
    - variables: {{relock: false}}
    - if: {{condition: state, entity_id: lock.a, state: locked}}
      then: [{UNLOCK}, {{variables: {{relock: true}}}}]
    - {{if: "{{{{ relock }}}}", then: {LOCK}}}
    """
    relocking = outline(actions).split("; ")[-1]
    assert relocking.endswith("(lock.a=locked)")
    assert "lock.a is" not in relocking


def test_a_list_that_is_not_known_is_an_obstacle_only_where_its_items_are_acted_on():
    loop = "repeat: {for_each: \"{{ state_attr('sensor.x', 'doors') }}\", sequence: %s}"
    assert read_subject(loop % UNLOCK).obstacles == ()
    assert read_subject(loop % UNLOCK_IT.replace("door", "repeat.item")).obstacles == ("template",)
