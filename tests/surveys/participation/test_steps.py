from hypothesis import given, settings
from hypothesis import strategies as st

from surveys.definitions.pages import Page
from surveys.definitions.studies import Definition
from surveys.participation.shuffling import draw_fillings
from surveys.participation.steps import build_steps
from tests.surveys.samples import SMALL, changed


def test_each_scenario_is_a_step_and_a_question_can_come_with_every_second():
    definition = Definition.read(changed(SMALL, "pages.0.questions", [{"key": "why", "text": "Why?", "every": 2}]))
    first, second, last = build_steps(definition, {}, [[0, 2], [1, 0]])
    assert first.scenario == {"f0": "l0", "f1": "l2"}
    assert [question.key for question in first.questions] == ["decision"]
    assert [question.key for question in second.questions] == ["decision", "why"]
    assert [question.key for question in last.questions] == ["remark"]


def test_a_page_is_a_step_only_in_its_conditions():
    study = changed(SMALL, "pages.1.when", {"arm": ["long"]})
    definition = Definition.read(study | {"conditions": [{"key": "arm", "levels": ["short", "long"]}]})
    assert [step.page.key for step in build_steps(definition, {"arm": "short"}, [[0, 0]])] == ["scenarios"]
    assert [step.page.key for step in build_steps(definition, {"arm": "long"}, [[0, 0]])] == ["scenarios", "last"]


@settings(max_examples=20)
@given(st.text("abc", max_size=12))
def test_a_person_always_gets_the_same_words_and_none_twice(name):
    pets = ["cat", "dog"]
    page = Page(key="story", title="Story", text="A {first} and a {second}.", fill={"first": pets, "second": pets})
    words = draw_fillings(page, name)
    assert sorted(words.values()) == pets
    assert draw_fillings(page, name) == words
