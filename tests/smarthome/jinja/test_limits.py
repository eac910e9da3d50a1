"""No template makes the interpreter fail or take long."""

import time
from random import Random

import pytest

from smarthome.automations.structure import UNKNOWN, walk_conditions
from smarthome.jinja.functions import COMPARISONS, HANDLERS
from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Scope
from smarthome.jinja.memory import get_memory
from smarthome.jinja.parsing import parse_template
from smarthome.jinja.plain_functions import FUNCTIONS
from smarthome.jinja.type_tests import TYPE_TESTS
from smarthome.work_budget import Budget
from tests.smarthome.jinja.worlds import TRIGGERS
from tests.smarthome.samples import configuration_of

TOO_HARD = {
    "syntax": "{{ is_state('lock.door', }}",
    "brackets": "{{ " + "(" * 3000 + "1" + ")" * 3000 + " }}",
    "chain": "{{ states('sensor.a')" + " | lower" * 3000 + " }}",
    "power": "{{ 9 ** 9 ** 9 ** 9 }}",
    "repeated text": "{{ 'a' * 10 ** 12 }}",
    "wide format": "{{ '%999999999d' % 1 }}",
    "doubled text": "{% set a = 'ab' %}" + "{% set a = a ~ a %}" * 60 + "{{ a }}",
    "doubled list": "{% set a = ['a' * 40000] %}" + "{% set a = [a, a] %}" * 60 + "{{ a | string }}",
    "range": "{{ range(10 ** 15) | sum }}",
    "loops": "{% for a in range(200) %}" * 5 + "x" + "{% endfor %}" * 5,
    "recursion": "{% macro f() %}" + "{{ f() }}" * 20 + "{% endmacro %}{{ f() }}",
    "import cycle": "{% from 'cycle.jinja' import f %}{{ f() }}",
    "backtracking": "{{ ('a' * 60 ~ '!') is match('(a+)+$') }}",
    "into Python": "{{ '{0.__class__}'.format(1) }}",
    "length": "{{ 1 }}" * 20_000,
}
ATOMS = [
    "0", "-1", "2.5", "1e999", "none", "true", "''", "'a.b'", "'%H'", "'07:00'", "'state'", "'eq'", "'{}'", "'\\x00%H'",
    "[]", "['lock.a', 1]", "{'a': 1}", "{}", "missing", "states", "states.person", "states.lock.a", "states('lock.a')",
    "states('sensor.a') | int(0)", "state_attr('sun.sun', 'elevation')", "now()", "now().hour", "now().weekday()",
    "today_at()", "timedelta(days=1)", "trigger", "trigger.to_state", "trigger.json.code", "wait.trigger", "this",
    "expand('group.a')", "namespace(a=1)", "('light.' ~ trigger.json.x)", "(states.light | list | count)", "f",
]  # fmt: skip
NAMES = sorted(name for name in [*HANDLERS, *FUNCTIONS, *TYPE_TESTS, *COMPARISONS, "get"] if name.isidentifier())
FORMS = [
    "(A | N)", "(A | N(A))", "(A | N(A, A))", "(A | N(attribute=A))", "N(A)", "N()", "N(A, A)", "(A).N(A)", "(A).N()",
    "(A).N", "(A is N)", "(A is N(A))", "(A)[A]", "(A)[A:A]", "(A O A)", "(A O A)", "(A O A)", "(A if A else A)",
    "[A, A]", "{A: A}", "(-A)", "f(A)", "(A | selectattr(A, 'N', A))", "(A | map('N'))",
]  # fmt: skip
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "~", "==", "<", ">=", "in", "not in", "and", "or"]
STATEMENTS = [
    "{{ A }}",
    "[{{ A }}, {{ A }}]",
    "{% if A %}{{ A }}{% endif %}",
    "{% set n = namespace(a=A) %}{% for x, y in A if A %}{% set n.a = A %}{{ x }},{% endfor %}{{ n.a }}",
]


@pytest.fixture(scope="module")
def scope():
    macros = {"custom_templates/cycle.jinja": "{% import 'cycle.jinja' as c %}{% macro f() %}{{ c.f() }}{% endmacro %}"}
    return Scope(configuration_of({"group": {"a": ["group.a", "lock.a"]}}, **macros), triggers=TRIGGERS)


@pytest.mark.parametrize("name", TOO_HARD)
def test_a_template_that_is_too_hard_is_quickly_unknown(name, scope):
    start = time.process_time()
    meaning = interpret(TOO_HARD[name], scope)
    assert time.process_time() - start < 2
    assert len(meaning.options) <= 2
    assert {part.kind for part in walk_conditions(meaning.condition)} <= {"unknown", "either"}


def test_a_template_that_is_given_up_still_names_its_sources(scope):
    meaning = interpret("{{ states('person.kim') }} {{ states.lock | list }} {{ trigger.to_state", scope)
    assert meaning.options[0].value == GAP
    assert meaning.sources == ("person.kim", f"lock.{GAP}", "lock.door", "binary_sensor.motion")


def test_a_hard_template_leaves_the_rest_of_a_mapping_and_of_the_budget(scope):
    with Budget(100_000) as budget:
        meaning = interpret({"entity_id": "{{ 'lock.a' }}", "note": TOO_HARD["loops"] + " "}, scope)
    assert meaning.options[0].value == {"entity_id": "lock.a", "note": GAP}
    assert budget.is_complete
    assert budget.spent > 1000


def test_a_condition_that_doubles_stays_small(scope):
    double = "{% set a = (a and is_state('light.N', 'on')) or (not a and is_state('fan.N', 'on')) %}"
    steps = [double.replace("N", str(number)) for number in range(40)]
    condition = interpret("{% set a = is_state('lock.a', 'locked') %}" + "".join(steps) + "{{ a }}", scope).condition
    assert UNKNOWN in walk_conditions(condition)
    assert len(list(walk_conditions(condition))) <= 300


def write_nonsense(form, random, depth):
    text = ""
    for letter in form:
        if letter == "A":
            is_last = depth == 0 or random.random() < 0.4
            text += random.choice(ATOMS) if is_last else write_nonsense(random.choice(FORMS), random, depth - 1)
        else:
            text += {"N": random.choice(NAMES), "O": random.choice(OPERATORS)}.get(letter, letter)
    return text


def test_any_mix_of_functions_and_values_is_followed_to_its_end(scope):
    random = Random(3)
    for _ in range(200):
        text = "{% macro f(x) %}{{ x }}{% endmacro %}" + write_nonsense(random.choice(STATEMENTS), random, 2)
        assert parse_template(text, scope.configuration), text
        assert interpret(text, scope).options, text
        assert not get_memory(scope.configuration).failures[text], text
