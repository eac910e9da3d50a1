"""What common templates are understood to mean."""

import pytest

from smarthome.automations.structure import (
    ALWAYS,
    EITHER,
    NEVER,
    UNKNOWN,
    AutomationCondition,
    Hours,
    StateTest,
    Trigger,
)
from smarthome.configuration.written_values import Hidden
from smarthome.jinja.assumptions import assume_passed
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.logic import IDENTITY, has_state, negate
from smarthome.jinja.meanings import GAP, UNSET, Meaning, Option, Scope, SomeOf
from tests.smarthome.samples import configuration_of

KIM_IS_HOME = has_state("person.kim", "home")
SOMEBODY_IS_HOME = AutomationCondition(kind="state", entity="zone.home", test=StateTest(above=0))
ARRIVAL = Trigger(source="entity", id="0", entity="person.kim", platform="state", after=StateTest(states=("home",)))
MOTION = Trigger(source="entity", id="1", entity="binary_sensor.hall", platform="state")
EVENT = Trigger(source="device", id="0", platform="event")
CONFIGURATION = configuration_of(
    {"group": {"doors": ["lock.front", "lock.back"]}, "input_select": {"mood": {"options": ["Calm", "Film night"]}}},
    **{
        "custom_templates/who.jinja": "{% macro is_in(name) %}{{ is_state('person.' ~ name, 'home') }}{% endmacro %}",
        ".storage/core.area_registry": {"areas": [{"id": "hall_2", "name": "Hall"}]},
        ".storage/core.device_registry": {"devices": [{"id": "d1", "area_id": "hall_2"}]},
        ".storage/core.entity_registry": {
            "entities": [
                {"entity_id": "lock.front", "device_id": "d1", "platform": "zha", "labels": ["outer"]},
                {"entity_id": "light.hall", "area_id": "hall_2", "platform": "hue"},
            ]
        },
    },
)


def scope_of(*triggers, **variables):
    scope = Scope(CONFIGURATION, triggers=triggers)
    for name, written in variables.items():
        scope = scope.with_variables({name: interpret(written, scope)})
    return scope


def values_of(written, scope):
    return [option.value for option in interpret(written, scope).options]


def during(**hours):
    return AutomationCondition(kind="time", hours=Hours(**hours))


@pytest.mark.parametrize(
    ("expression", "condition"),
    [
        ("states.person.kim.state == 'home'", KIM_IS_HOME),
        ("'person.kim' is not is_state('home')", negate(KIM_IS_HOME)),
        ("states('zone.home') | int(0) > 0", SOMEBODY_IS_HOME),
        ("states.person | selectattr('state', 'eq', 'home') | list | count == 0", negate(SOMEBODY_IS_HOME)),
        ("is_state_attr('climate.loft', 'preset', 'eco')", has_state("attribute.loft_preset", "eco")),
        ("states('switch.fan') | bool", has_state("switch.fan", "on")),
        ("now().hour >= 22 or now().hour < 6", during(start=22 * 60, end=6 * 60)),
        ("now().weekday() > 4 and states('sensor.time') < '09:30'", during(end=570, days=(5, 6))),
        ("trigger.to_state.state == 'home' and trigger.platform == 'state'", ALWAYS),
        ("trigger.entity_id == 'person.lee'", NEVER),
        ("wait.trigger is not none", AutomationCondition(kind="wait_completed")),
        ("missing is defined", NEVER),
        ("missing | default(true)", ALWAYS),
        # What is not understood is unknown only if it could be a safeguard.
        ("states('sensor.inside') | float > states('sensor.outside') | float", EITHER),
        ("now() - states.person.kim.last_changed > timedelta(minutes=5)", EITHER),
        ("as_timestamp(now()) - as_timestamp(states('input_button.fed')) > 60", EITHER),
        ("now().month == 12", EITHER),
        ("distance('person.kim') < 1", UNKNOWN),
        ("now() > today_at(states('input_datetime.bedtime'))", UNKNOWN),
        ("a_custom_function()", UNKNOWN),
    ],
)
def test_conditions(expression, condition):
    assert interpret("{{ " + expression + " }}", scope_of(ARRIVAL)).condition == condition


def test_a_guard_against_a_return_from_unavailable():
    came_back = AutomationCondition(kind="came_from", entity="person.kim", test=StateTest(states=("unavailable",)))
    meaning = interpret("{{ trigger.from_state.state != 'unavailable' }}", scope_of(ARRIVAL))
    assert meaning.condition == negate(came_back)


def test_a_condition_needs_true_but_a_trigger_takes_on_too():
    meaning = interpret("{{ states('switch.fan') }}", scope_of())
    assert meaning.condition == NEVER
    assert meaning.on_condition == has_state("switch.fan", "on")


@pytest.mark.parametrize(
    ("expression", "condition"),
    [
        ("trigger.event.data.code | int == 4821", IDENTITY),
        ("trigger.event.data.tag_id in ['a1', 'b2']", IDENTITY),
        ("trigger.event.data.get('pin') == states('input_text.door')", IDENTITY),
        ("trigger.json.word == password", IDENTITY),
        ("trigger.payload == '4821'", IDENTITY),
        ("states('sensor.keypad') != '4821'", negate(IDENTITY)),
        ("trigger.event.data.code != ''", EITHER),
        ("trigger.json.code == trigger.json.expected", EITHER),
        ("trigger.event.data.key_code == 28", EITHER),
    ],
)
def test_only_a_comparison_with_the_owners_code_shows_who_asks(expression, condition):
    assert interpret("{{ " + expression + " }}", scope_of(EVENT, password=Hidden("word"))).condition == condition


@pytest.mark.parametrize(
    ("template", "values"),
    [
        ("light.turn_{{ trigger.to_state.state }}", ["light.turn_on", "light.turn_off"]),
        ("scene.{{ states('input_select.mood') | slugify }}", ["scene.calm", "scene.film_night"]),
        ("{{ trigger.entity_id | replace('binary_sensor.', 'light.') }}", ["light.hall"]),
        ("{{ {'a': 'lock.a', 'b': 'lock.b'}.get(states('sensor.which'), 'none') }}", ["lock.b", "lock.a", "none"]),
        ("{{ 'lock.{}_door'.format(states('sensor.which')) }}", [f"lock.{GAP}_door"]),
        ("{{ state_attr('group.doors', 'entity_id') }}", [["lock.front", "lock.back"]]),
        ("{{ area_entities('Hall') | select('match', 'lock') | list }}", [["lock.front"]]),
        ("{{ label_entities('outer') + integration_entities('hue') }}", [["lock.front", "light.hall"]]),
        ("{{ expand(area_entities('attic')) | selectattr('domain', 'eq', 'fan') | map(attribute='entity_id') | list }}",
         [[f"fan.{GAP}"]]),
        ("{% for s in states.light %}{{ s.entity_id }}{{ ',' if not loop.last }}{% endfor %}", [[f"light.{GAP}"]]),
        ("[{% for s in states.fan %} {'id': '{{ s.entity_id }}'}, {% endfor %}]", [[{"id": f"fan.{GAP}"}]]),
        ("{'id': 'fan.a', 'speed': {{ states('sensor.heat') }} }", [{"id": "fan.a", "speed": GAP}]),
        ("{{ state_attr('camera.yard', 'entity_picture') }}", [f"/api/camera_proxy/camera.yard?token={GAP}"]),
        (" {{ 2 * 3 }} ", [6]),
        ("{{ '007' }}", ["007"]),
    ],
)  # fmt: skip
def test_options(template, values):
    assert values_of(template, scope_of(MOTION)) == values


def test_each_trigger_gives_its_own_option():
    options = interpret("{{ trigger.entity_id }}", scope_of(ARRIVAL, MOTION)).options
    assert [(option.value, option.when.test.states) for option in options] == [
        ("person.kim", ("0",)),
        ("binary_sensor.hall", ("1",)),
    ]


def test_a_filtered_group_says_when_each_member_is_in_it():
    template = (
        "{{ expand('group.doors') | selectattr('state', 'eq', 'locked') | map(attribute='entity_id') | join(',') }}"
    )
    [some] = values_of(template, scope_of())
    assert isinstance(some, SomeOf)
    assert some == ["lock.front", "lock.back"]
    assert some.conditions == (has_state("lock.front", "locked"), has_state("lock.back", "locked"))


def test_many_templates_in_a_mapping_do_not_multiply_out():
    written = {str(number): f"light.{{{{ iif(is_state('fan.{number}', 'on'), 'a', 'b') }}}}" for number in range(20)}
    values = values_of(written, scope_of())
    assert len(values) <= 16
    assert values[0]["0"] == f"light.{GAP}"


def test_variables_and_macros_are_seen_through():
    scope = scope_of(name="kim", is_on="false", here="{% from 'who.jinja' import is_in %}{{ is_in(name) }}")
    meaning = interpret("{{ here and not is_on }}", scope)
    assert meaning.condition == KIM_IS_HOME
    assert meaning.sources == ("person.kim",)


def test_a_variable_that_one_branch_sets_is_defined_on_that_branch():
    sometimes = Meaning(options=(Option("a", KIM_IS_HOME), Option(UNSET, negate(KIM_IS_HOME))))
    assert interpret("{{ x is defined }}", scope_of().with_variables({"x": sometimes})).condition == KIM_IS_HOME


def test_the_same_template_follows_its_variables_and_triggers():
    assert values_of("{{ x }}", scope_of(x="a")) + values_of("{{ x }}", scope_of(x="b")) == ["a", "b"]
    assert values_of("{{ trigger.id }}", scope_of(ARRIVAL)) + values_of("{{ trigger.id }}", scope_of(MOTION)) == [0, 1]


def test_a_variable_says_nothing_of_a_state_that_has_changed_since():
    scope = scope_of(was="{{ states('switch.fan') }}")
    assert interpret("{{ was == 'on' }}", scope.forget_states(["light.a"])).condition == has_state("switch.fan", "on")
    assert interpret("{{ was == 'on' }}", scope.forget_states(["switch.fan"])).condition == EITHER
    assert values_of("switch.turn_{{ was }}", scope.forget_states()) == ["switch.turn_on", "switch.turn_off"]


def test_a_condition_that_has_passed_narrows_a_command():
    scope = scope_of(EVENT, command="{{ trigger.event.data.command }}")
    service = "alarm_control_panel.alarm_{{ command[1:] }}"
    assert values_of(service, scope) == [f"alarm_control_panel.alarm_{GAP}"]
    narrowed = assume_passed(["{{ command in ('/arm_home', '/arm_away') }}"], scope)
    assert values_of(service, narrowed) == ["alarm_control_panel.alarm_arm_home", "alarm_control_panel.alarm_arm_away"]
    assert assume_passed("{{ command == '/arm_home' or true }}", scope) is scope


@pytest.mark.parametrize(
    ("template", "sources"),
    [
        ("{{ trigger.to_state.name }} is back", ("person.kim",)),
        ("{{ 'Nobody is at home right now' if is_state('group.all', 'not_home') else 'Hello' }}", ("group.all",)),
        (
            "{% for p in states.person %}{{ p.name }} is now to be found at {{ p.state }}.{% endfor %}",
            (f"person.{GAP}",),
        ),
        ("{{ states.lock | groupby('state') }}", (f"lock.{GAP}",)),
        ("{% set unused = states('person.kim') %}{{ notes.heat }}", ("sensor.heat",)),
        ("{{ notes | tojson }}", ("sensor.heat", "person.lee")),
        ("It is {{ now().strftime('%H:%M') }} at example.org", ()),
    ],
)
def test_sources(template, sources):
    notes = {"heat": "{{ states('sensor.heat') }}", "place": "{{ state_attr('person.lee', 'latitude') }}"}
    assert interpret(template, scope_of(ARRIVAL, notes=notes)).sources == sources
