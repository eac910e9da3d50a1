"""Finding, naming and rearranging the parts of a draft."""

import re
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.studies.researchers.draft_parts import find_by_path, find_by_trail, find_labels

QUESTIONS = [{"key": "age"}, {"key": "pets"}, {"key": "trust"}, {"key": "remark"}]
DRAFT = {
    "title": "Pets",
    "domain": {"factors": [{"key": "who", "levels": [{"key": "vet", "label": "A vet"}]}]},
    "pages": [{"key": "intro", "title": "Welcome"}, {"key": "last", "questions": QUESTIONS}],
}


@pytest.fixture
def draft():
    return deepcopy(DRAFT)


def list_question_keys(draft):
    return [question["key"] for question in draft["pages"][1]["questions"]]


def test_a_path_counts_positions_and_a_trail_names_keys(draft):
    part = find_by_path(draft, "pages/1/questions/2/")
    assert part.values is draft["pages"][1]["questions"][2]
    assert part.trail == ["pages", "last", "questions", "trust"]
    assert [ancestor.address for ancestor in part.ancestors] == ["", "pages/1/"]


@pytest.mark.parametrize("path", ["pages", "pages/2", "pages/-1", "pages/01", "pages/last", "title", "panel/0", "nope"])
def test_a_path_to_no_part_is_refused(draft, path):
    with pytest.raises(LookupError):
        find_by_path(draft, path)


@given(st.permutations(QUESTIONS))
def test_a_trail_finds_its_part_in_any_order(questions):
    reordered = {"pages": [{"key": "last", "questions": questions}, {"key": "intro"}]}
    part = find_by_trail(reordered, ["pages", "last", "questions", "trust"])
    assert part.address == f"pages/0/questions/{questions.index({'key': 'trust'})}/"


def test_a_trail_through_a_renamed_page_finds_nothing(draft):
    trail = find_by_path(draft, "pages/1/questions/0/").trail
    draft["pages"][1]["key"] = "final"
    assert find_by_trail(draft, trail) is None


def test_a_part_with_a_repeated_key_is_found_only_while_it_is_unchanged(draft):
    second_question = draft["pages"][1]["questions"][1]
    second_question["key"] = "age"
    trail = find_by_path(draft, "pages/1/questions/1/").trail
    assert find_by_trail(draft, trail).values is second_question
    second_question["text"] = "Reworded"
    assert find_by_trail(draft, trail) is None


@pytest.mark.parametrize(
    ("path", "title"),
    [("pages/0", "Welcome"), ("pages/1", "last"), ("domain/factors/0/levels/0", "A vet"), ("panel", "Panel")],
)
def test_a_title_is_the_best_name_that_a_part_has(draft, path, title):
    assert find_by_path(draft, path).title == title


def test_a_part_without_any_name_is_untitled():
    assert find_by_path({"pages": [{"key": ""}]}, "pages/0").title == "Untitled"


@pytest.mark.parametrize(
    ("path", "list_name", "prefix"),
    [
        ("", "pages", "page"),
        ("", "conditions", "condition"),
        ("pages/0", "questions", "question"),
        ("domain", "factors", "factor"),
        ("domain/factors/0", "levels", "level"),
    ],
)
def test_a_new_part_comes_last_with_a_key_that_says_what_it_is(draft, path, list_name, prefix):
    parent = find_by_path(draft, path)
    added = parent.add_member(list_name)
    assert added.values is parent.values[list_name][-1]
    assert re.fullmatch(f"{prefix}_[0-9a-f]{{4}}", added.values["key"])


def test_new_parts_share_no_list(draft):
    domain = find_by_path(draft, "domain")
    domain.add_member("factors").add_member("levels")
    assert domain.add_member("factors").values["levels"] == []


@pytest.mark.parametrize(
    ("position", "keys"), [(0, ["age", "pets", "trust", "remark"]), (2, ["age", "trust", "pets", "remark"])]
)
def test_moving_up_swaps_with_the_one_before(draft, position, keys):
    find_by_path(draft, f"pages/1/questions/{position}").move_up()
    assert list_question_keys(draft) == keys


def test_removing_takes_out_that_member_alone(draft):
    find_by_path(draft, "pages/1/questions/1").remove()
    assert list_question_keys(draft) == ["age", "trust", "remark"]


@pytest.mark.parametrize("path", ["", "domain"])
def test_a_part_that_is_in_no_list_cannot_be_removed(draft, path):
    with pytest.raises(LookupError):
        find_by_path(draft, path).remove()


def test_a_question_has_the_fields_of_its_kind(draft):
    question = find_by_path(draft, "pages/1/questions/0")
    assert "points" in question.form_fields
    question.values["kind"] = "text"
    assert question.form_fields == ["key", "text", "kind", "required", "when", "every"]


def test_labels_are_known_for_a_part_that_no_draft_has():
    assert find_labels("pages/99/questions/99/")["text"] == "Question"


@pytest.mark.parametrize("path", ["title/", "pages/0/nope/"])
def test_labels_are_refused_for_a_path_that_no_draft_could_have(path):
    with pytest.raises(LookupError):
        find_labels(path)
