"""Generated templates must mean what Jinja makes of them when it really renders them."""

import ast
import re
from itertools import product
from random import Random

import pytest
from jinja2 import UndefinedError

from smarthome.jinja.interpreter import interpret
from smarthome.jinja.meanings import GAP, Scope, SomeOf
from tests.smarthome.jinja.worlds import ENVIRONMENT, FAMILY, STATES, TRIGGERS, World
from tests.smarthome.samples import configuration_of

TEMPLATES = 100
WORLDS = 12
ORDERS = ["<", "<=", ">", ">=", "==", "!="]


def write_test(random, depth=2):
    if depth and random.random() < 0.65:
        form = random.choice(["({} and {})", "({} or {})", "(not {})", "iif({}, {}, {})", "({} if {} else {})"])
        return form.format(*(write_test(random, depth - 1) for _ in range(3)))
    entity = random.choice(list(STATES))
    state = random.choice(STATES[entity])
    some = random.sample(STATES[entity], 2)
    order = random.choice(ORDERS)
    time = f"{random.randrange(24):02}:{random.randrange(60):02}"
    tests = [
        f"is_state('{entity}', {random.choice([state, some])!r})",
        f"states('{entity}') {random.choice(['==', '!='])} '{state}'",
        f"states('{entity}') {random.choice(['in', 'not in'])} {some}",
        f"has_value('{entity}')",
        f"states('input_select.mode') | lower == '{random.choice(['away', 'Away'])}'",
        "'lock' in states('lock.door')",
        f"states('sensor.level') | {random.choice(['int', 'float'])}({random.choice([0, 5, 9])}) {order} "
        f"{random.choice([-5, -0.5, 0, 1, 5, 5.5])}",
        f"expand('group.family') | selectattr('state', 'eq', 'home') | list | count {order} {random.randrange(3)}",
        f"now().hour {order} {random.randrange(24)}",
        f"{random.randrange(12)} <= now().hour + now().minute / 60 < {random.randrange(24)}",
        f"now().isoweekday() {order} {random.randrange(8)}",
        f"now().strftime('%a') in {random.sample(['Mon', 'Fri', 'Sat', 'Sun'], 2)}",
        f"now().strftime('%H:%M') {order} '{time}'",
        f"now() + timedelta(minutes=45) {random.choice('<>')} today_at('{time}')",
        f"trigger.id == '{random.choice(TRIGGERS).id}'",
        "trigger.platform == 'time'",
        f"trigger.to_state.state == '{random.choice(['on', 'locked'])}'",
        "(trigger.from_state is defined and trigger.from_state.state not in ['unavailable', 'unknown'])",
    ]
    return f"({random.choice(tests)})"


def write_condition(random):
    forms = [
        "{{ A }}",
        "{% if A %} true {% elif B %} {{ C }} {% else %} False {% endif %}",
        "{% set a = A %}{% if B %}{% set a = not a %}{% endif %}{{ a or C }}",
        "{% macro check(x) %}{{ x and B }}{% endmacro %}{{ check(A) == 'True' }}",
        "{% set n = namespace(found=false) %}{% for test in [A, B] %}{% if test %}{% set n.found = C %}"
        "{% break %}{% endif %}{% endfor %}{{ n.found }}",
    ]
    return fill_in(random.choice(forms), random)


def write_text(random):
    forms = [
        "lock.{{ 'unlock' if A else 'lock' }}",
        "{% if A %} light.a {% elif B %} light.{{ iif(C, 'b', 'c') }} {% endif %}",
        "{{ 'scene.' ~ states('input_select.mode') | lower ~ ('_dim' if A) }}",
        "{{ {'Home': 'light.a', 'Away': 'light.b'}.get(states('input_select.mode'), 'light.c' if A else 'none') }}",
        "{{ trigger.to_state.entity_id.split('.')[1] | replace('o', '0') + ('_x' if A else '') }}",
        "{% for x in ['a', 'b', 'c'] %}{% if x == 'b' and A %}{% continue %}{% endif %}{{ x }}{% endfor %}",
        "{% for x in [A, B] if x %}yes{% else %}no{% endfor %}",
        "{{ expand('group.family') | rejectattr('state', 'eq', 'home') | map(attribute='entity_id') | list }}",
        "{% set n = namespace(all=[]) %}{% for x in [A, B, C] %}{% if x %}"
        "{% set n.all = n.all + ['light.' ~ loop.index] %}{% endif %}{% endfor %}{{ n.all }}",
        "{{ expand('group.family') | selectattr('state', 'eq', 'home') | map(attribute='entity_id') | first }}",
        "level_{{ states('sensor.level') }}_{{ 'high' if A else 'low' }}",
    ]
    return fill_in(random.choice(forms), random)


def fill_in(form, random):
    return re.sub(r"\b[ABC]\b", lambda _match: write_test(random), form)


@pytest.fixture(scope="module")
def scope():
    main = {"group": {"family": FAMILY}, "input_select": {"mode": {"options": STATES["input_select.mode"]}}}
    return Scope(configuration_of(main), triggers=TRIGGERS)


def render_in_worlds(text, random):
    template = ENVIRONMENT.from_string(text)
    for _ in range(WORLDS):
        world = World.draw(random)
        try:
            yield world, world.render(template)
        except UndefinedError:
            yield world, None


def test_a_condition_holds_exactly_when_jinja_prints_true(scope):
    random = Random(1)
    outcomes = []
    for _ in range(TEMPLATES):
        text = write_condition(random)
        condition = interpret(text, scope).condition
        for world, printed in render_in_worlds(text, random):
            outcomes.append(world.judge(condition))
            assert (str(printed).lower() == "true") in outcomes[-1], (text, world)
    # Only a condition that grows too large may be left open.
    assert outcomes.count({True, False}) < 0.03 * len(outcomes)
    assert min(outcomes.count({True}), outcomes.count({False})) > 0.25 * len(outcomes)


def test_a_comparison_with_a_number_is_exact_at_each_edge(scope):
    world = World.draw(Random(0))
    for cast, order, limit in product(["int(0)", "float(0)", "float(5)"], ORDERS, [-5, -0.5, 0, 5, 5.5]):
        text = f"{{{{ states('sensor.level') | {cast} {order} {limit} }}}}"
        condition = interpret(text, scope).condition
        template = ENVIRONMENT.from_string(text)
        for state in STATES["sensor.level"]:
            world.states["sensor.level"] = state
            assert world.judge(condition) == {world.render(template) == "True"}, (text, state)


def test_the_option_that_holds_is_what_jinja_prints(scope):
    random = Random(2)
    counts = []
    for _ in range(TEMPLATES):
        text = write_text(random)
        options = interpret(text, scope).options
        for world, printed in render_in_worlds(text, random):
            possible = [option.value for option in options if True in world.judge(option.when)]
            if printed is not None:
                assert any(fits(value, printed, world) for value in possible), (text, world)
                counts.append(len(possible))
    assert counts.count(1) > 0.97 * len(counts)


def fits(value, printed, world):
    if isinstance(value, SomeOf):
        items = ast.literal_eval(printed)
        pairs = zip(value, value.conditions, strict=True)
        return set(items) <= set(value) and all((item in items) in world.judge(when) for item, when in pairs)
    return re.fullmatch(".*".join(map(re.escape, str(value).split(GAP))), printed)
