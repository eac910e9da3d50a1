"""Branching, piping, shuffling, screening and checks."""

import pytest

from surveys.definitions.studies import Definition
from tests.surveys.samples import RATING, block, flow_study
from tests.webapp.studies.helpers import Person, download_export, open_study
from webapp.studies.rehearsal import rehearse

pytestmark = pytest.mark.usefixtures("site")

OWNS = {"key": "owns", "kind": "single", "text": "Own one?", "options": ["Yes", "No"]}
NAME = {"key": "name", "kind": "text", "text": "Its name?"}
AGE = {"key": "age", "kind": "number", "text": "Age?"}
PETS = {"key": "pets", "kind": "multiple", "text": "Which?", "options": ["Cat", "Dog", "Eel", "Fox", "Other"]}


def page(key, *questions, **fields):
    return {"key": key, "title": key.title(), "questions": questions, **fields}


def open_pages(researcher, *pages, domain=None, **fields):
    return open_study(researcher, Definition.read(flow_study(*pages, **fields) | {"domain": domain}))


@pytest.fixture
def branched(researcher):
    return open_pages(
        researcher,
        page("first", OWNS),
        page("owner", NAME, when={"owns": "Yes"}),
        page("later", AGE | {"text": "How old is *{name}*?", "when": {"owns": "Yes"}}),
        page("senior", text="An old one, at {age}.", when={"age": ">= 10"}),
    )


def test_an_answer_opens_pages_and_is_piped_in_as_text(branched):
    person = Person(branched).consent().answer(owns="Yes").answer(name="<b>**Rex**")
    assert person.words("//label/em") == ["<b>**Rex**"]
    assert "Page 4 of 4" in person.answer(age="12").text
    assert "An old one, at 12." in person.text
    assert "You have finished" in person.answer().text


def test_an_answer_leads_past_pages_and_past_all_that_depends_on_theirs(researcher, branched):
    assert "You have finished" in Person(branched).consent().answer(owns="No").text
    (row,) = download_export(researcher, branched)
    assert (row["usable"], row["owns"], row["name"], row["owner__seconds"]) == ("yes", "No", "", "")


def test_a_skipped_page_is_not_counted_and_cannot_be_answered(researcher):
    study = open_pages(researcher, page("first", OWNS), page("owner", NAME, when={"owns": "Yes"}), page("last", AGE))
    person = Person(study).consent()
    assert "Page 1 of 3" in person.text
    assert "Page 2 of 2" in person.answer(owns="No").text
    person.send({"position": 1, "attempt": 1, "q-name": "Rex"})
    assert download_export(researcher, study)[0]["name"] == ""


def test_a_block_can_depend_on_an_answer_and_a_question_on_a_level(researcher):
    why = NAME | {"when": {"sender": "oven"}}
    only = {"recipient": ["vet"], "principle": ["paid"]}
    flows = block(count=2, only=only, when={"owns": "Yes"}, questions=[RATING, why])
    study = open_study(researcher, Definition.read(flow_study(page("first", OWNS), flows)))
    assert "You have finished" in Person(study).consent().answer(owns="No").text
    Person(study).consent().answer(owns="Yes").answer(fine=1, name="Hot").answer(fine=1, name="Hot")
    rows = download_export(researcher, study, "decisions.csv")
    assert sorted((row["sender"], row["name"]) for row in rows) == [("lamp", ""), ("oven", "Hot")]


def test_a_condition_can_be_piped(researcher):
    conditions = [{"key": "maker", "levels": ["a start-up", "a bank"]}]
    study = open_pages(researcher, page("first", text="It is made by {maker}."), conditions=conditions)
    seen = {Person(study).consent().words("//*[@class='written']")[0] for _person in range(2)}
    assert seen == {"It is made by a start-up.", "It is made by a bank."}


def test_the_order_that_each_person_got_is_the_one_recorded(researcher):
    study = open_pages(researcher, page("first", OWNS, AGE, PETS | {"shuffle": True, "keep_last": 1}, shuffle=True))
    shown = []
    for _person in range(8):
        person = Person(study).consent()
        names = dict.fromkeys(person.page.xpath("//input[starts-with(@name, 'q-')]/@name"))
        options = person.page.xpath("//input[@name='q-pets']/@value")
        assert person.answer().page.xpath("//input[@name='q-pets']/@value") == options
        shown.append(("; ".join(name[2:] for name in names), "; ".join(options)))
        person.answer(owns="No", age=3, pets=["Fox", "Cat"])
    rows = download_export(researcher, study)
    assert [(row["first__questions"], row["pets__order"]) for row in rows] == shown
    assert {row["pets"] for row in rows} == {"Cat; Fox"}
    assert all(options.endswith("Other") for _questions, options in shown)
    assert all(len(set(orders)) > 1 for orders in zip(*shown, strict=True))


@pytest.mark.parametrize(
    ("age", "status"), [("17", "screened_out"), ("17,5", "screened_out"), ("18", "complete"), ("70", "screened_out")]
)
def test_a_number_screens_people_out(researcher, age, status):
    study = open_pages(researcher, page("first", AGE | {"screens_out": ["< 18", "> 65"]}))
    Person(study).consent().answer(age=age)
    assert study.participations.get().status == status


@pytest.mark.parametrize(
    ("moon", "pets", "failures"), [(1, ["Eel", "Cat"], 0), (2, ["Cat"], 1), (3, ["Cat", "Eel", "Dog"], 2)]
)
def test_a_check_can_have_several_right_answers(researcher, moon, pets, failures):
    lunch = {"key": "moon", "text": "I have lunch on the moon.", "points": 4, "correct": ["1", "2"]}
    study = open_pages(researcher, page("first", lunch, PETS | {"correct": ["Cat", "Eel"]}))
    Person(study).consent().answer(moon=moon, pets=pets)
    assert study.participations.get().flags.count("failed attention check") == failures


def test_bots_pass_screens_and_checks_of_every_kind(researcher):
    questions = [
        AGE | {"screens_out": ["< 90"]},
        PETS | {"screens_out": ["Eel"]},
        AGE | {"key": "sum", "correct": "123.5"},
    ]
    study = open_pages(researcher, page("first", *questions))
    list(rehearse(study, 4, 0))
    assert {(person.status, *person.flags) for person in study.participations.all()} == {("complete", "speeding")}


@pytest.mark.parametrize(
    ("answers", "stored", "error"),
    [
        ({"pets": ["Cat", "Other"], "name": "Newt"}, "Newt", None),
        ({"pets": ["Cat"], "name": "Newt"}, "", None),
        ({"pets": ["Other"]}, "", "Its name? Please answer this."),
        ({"pets": ["Fox", "Cat"]}, "", "Which? “Fox” cannot go with another answer."),
    ],
)
def test_a_follow_up_on_the_same_page_counts_only_after_its_answer(researcher, answers, stored, error):
    study = open_pages(researcher, page("first", PETS | {"exclusive": "Fox"}, NAME | {"when": {"pets": "Other"}}))
    person = Person(study).consent()
    assert "Only if you chose: Other" in person.text
    assert person.answer(**answers).words("//*[@class='errors']//li") == ([error] if error else [])
    (row,) = download_export(researcher, study)
    assert row["name"] == stored
    assert (row["pets__has_cat"], row["pets__has_dog"]) == (("", "") if error else ("1", "0"))


def test_a_decision_can_be_followed_up_under_any_framing(researcher):
    flows = block(count=2, decision=True, questions=[NAME | {"when": {"decision": "deny"}}])
    values = flow_study(flows, conditions=[{"key": "framing", "levels": ["negative"]}])
    study = open_study(researcher, Definition.read(values))
    person = Person(study).consent()
    assert "Only if you chose: Yes" in person.text
    person.answer(decision="first", name="Too much").answer(decision="second")
    rows = download_export(researcher, study, "decisions.csv")
    assert [(row["decision"], row["name"]) for row in rows] == [("deny", "Too much"), ("allow", "")]


def test_pages_that_swap_places_come_in_the_recorded_order(researcher):
    pages = [
        page("first"),
        page("second", swaps_with_previous=True),
        page("third", swaps_with_previous=True),
        page("last"),
    ]
    study = open_pages(researcher, *pages)
    shown = []
    for _person in range(8):
        person = Person(study).consent()
        titles = person.words("//h1") + [person.answer().words("//h1")[0] for _page in range(3)]
        person.answer()
        shown.append("; ".join(titles).lower())
    assert [row["pages__order"] for row in download_export(researcher, study)] == shown
    assert len(set(shown)) > 1
    assert all(order.endswith("last") for order in shown)


def test_a_grid_joins_ratings_on_one_scale_which_can_begin_at_zero(researcher):
    items = [{"key": f"trust_{number}", "text": f"Item {number}", "points": 3, "first_point": 0} for number in (1, 2)]
    study = open_pages(researcher, page("first", *items, {"key": "other", "text": "Other"}, grid=True))
    person = Person(study).consent()
    assert person.words("//*[@class='headings']/*") == ["0", "1", "2"]
    assert person.words("//fieldset/fieldset/legend") == ["Item 1", "Item 2"]
    assert "0 = Strongly disagree, 2 = Strongly agree" in person.text
    person.answer(trust_1=0, trust_2=2, other=7)
    (row,) = download_export(researcher, study)
    assert (row["trust_1"], row["trust_2"], row["other"]) == ("0", "2", "7")
