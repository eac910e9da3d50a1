"""Ratings without a decision, matrices and fixed lists, from the page to the export and the data set."""

import json

import pytest

from surveys import authoring
from surveys.definitions.studies import Definition
from tests.surveys.samples import RATING, block, flow_study
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, download_export, open_study
from webapp.lab.models import DataSet
from webapp.studies.rehearsal import rehearse

pytestmark = pytest.mark.usefixtures("site")

WHY = {"key": "why", "kind": "text", "text": "Why {recipient}?"}
MATRIX = flow_study(
    block(rows="principle", count=1, only={"recipient": ["vet"]}, questions=[RATING, WHY]),
    conditions=[{"key": "sender", "levels": ["oven"]}],
    baseline={"principle": "none"},
)
ANSWERS = {"none": 1, "asked": 3, "paid": "n/a"}


def open_flows(researcher, values=MATRIX):
    return open_study(researcher, Definition.read(values))


def rate_rows(person):
    levels = person.page.xpath("//form//legend/mark/@data-level")
    return {f"fine-{row}": ANSWERS[level] for row, level in enumerate(levels, start=1)}


def test_a_matrix_has_its_baseline_first_and_exports_a_row_for_each_of_its_rows(researcher):
    study = open_flows(researcher)
    person = Person(study).consent()
    assert person.words("//*[@id='scenario']") == ["The oven tells the vet …"]
    legends = person.words("//legend | //label[@for='id_q-why']")
    assert legends[:2] + legends[-1:] == ["Fine?", "the none", "Why the vet?"]
    assert person.words("//*[@class='headings']/*") == ["No", "Maybe", "Yes", "Absurd"]
    shown_order = person.page.xpath("//form//legend/mark/@data-level")
    assert "You have finished" in person.answer(**rate_rows(person), why="Because").text

    rows = download_export(researcher, study, "decisions.csv")
    assert [(row["principle"], row["row"]) for row in rows] == list(zip(shown_order, "123", strict=True))
    assert {row["principle"]: (row["fine"], row["fine__not_applicable"]) for row in rows} == {
        "none": ("1", "no"),
        "asked": ("3", "no"),
        "paid": ("", "yes"),
    }
    assert {(row["sender"], row["fine__baseline"], row["why"]) for row in rows} == {("oven", "1", "Because")}
    assert "decision" not in rows[0]
    (wide,) = download_export(researcher, study, "wide.csv")
    assert [wide[f"s{number}__principle"] for number in (1, 2, 3)] == shown_order

    codebook = {
        row["column"]: row for row in download_export(researcher, study, "codebook.csv") if row["table"] == "decisions"
    }
    assert [codebook[name]["role"] for name in ("sender", "principle", "fine")] == ["factor", "factor", "outcome"]
    assert json.loads(codebook["principle"]["levels"]) == ["none", "asked", "paid"]


def test_a_row_that_was_missed_is_named_and_the_others_keep_their_answers(researcher):
    person = Person(open_flows(researcher)).consent()
    person.answer(**{"fine-2": 2, "fine-3": "n/a"}, why="Because")
    assert person.words("//*[@class='errors']//li") == ["the none: Please answer this."]
    assert person.page.xpath("//input[@checked]/@value") == ["2", "n/a"]


def test_a_baseline_without_a_phrase_is_left_out_of_the_sentence(researcher):
    only = {"sender": ["lamp"], "recipient": ["shop"], "principle": ["paid"]}
    person = Person(
        open_flows(researcher, flow_study(block(count=1, only=only), baseline=MATRIX["baseline"]))
    ).consent()
    assert person.words("//*[@id='scenario']") == ["The lamp tells the shop."]
    assert person.answer(fine=2).words("//*[@id='scenario']") == ["The lamp tells the shop the paid."]


def test_a_matrix_of_baselines_ends_its_sentence_with_the_gap(researcher):
    page = block(rows="recipient", only={"sender": ["lamp"], "principle": ["none"]})
    person = Person(open_flows(researcher, flow_study(page, baseline=MATRIX["baseline"]))).consent()
    assert person.words("//*[@id='scenario']") == ["The lamp tells …"]


def test_decisions_in_a_matrix_are_stored_as_allow_or_deny_under_any_framing(researcher):
    conditions = [{"key": "framing", "levels": ["negative"]}, {"key": "default", "levels": ["deny"]}]
    page = block(rows="sender", count=1, decision=True, questions=[], in_order=True)
    study = open_flows(researcher, flow_study(page, conditions=conditions))
    Person(study).consent().answer(**{"decision-2": "second"})
    rows = download_export(researcher, study, "decisions.csv")
    assert [(row["sender"], row["decision"], row["default_kept"]) for row in rows] == [
        ("lamp", "deny", "yes"),
        ("oven", "allow", "no"),
    ]


@pytest.mark.parametrize(("threshold", "allowed"), [("fine:3-3", "asked"), ("fine:1-2", "none")])
def test_for_learning_the_researcher_chooses_what_counts_as_allow(researcher, threshold, allowed):
    study = open_flows(researcher)
    for _person in range(2):
        person = Person(study).consent()
        person.answer(**rate_rows(person), why="Because")
    address = f"/studies/{study.key}/data-set/"
    assert "Choose which ratings count as allow" in text(researcher.post(address, follow=True))
    assert not DataSet.objects.exists()

    researcher.post(address, {"allow": threshold})
    data_set = DataSet.objects.get()
    table = data_set.decisions.to_frame()
    assert set(table["principle"]) == {"none", "asked"}
    assert set(table.query("decision == 'allow'")["principle"]) == {allowed}
    assert not data_set.decisions.ratings
    assert "count as allow" in data_set.reading[0]


def test_a_fixed_list_needs_no_factors(researcher):
    vignettes = [{"key": "cat", "text": "A **cat** calls."}, {"key": "dog", "text": "A dog barks."}]
    study = open_flows(researcher, flow_study(block(vignettes=vignettes, in_order=True), domain=None))
    for _person in range(2):
        person = Person(study).consent()
        assert person.words("//*[@id='scenario']//strong") == ["cat"]
        person.answer(fine=3).answer(fine=1)
    researcher.post(f"/studies/{study.key}/data-set/", {"allow": "fine:2-3"})
    table = DataSet.objects.get().decisions.to_frame()
    assert set(zip(table["vignette"], table["decision"], strict=True)) == {("cat", "allow"), ("dog", "deny")}


@pytest.mark.parametrize("template", ["blank", "flows", "automations", "routines"])
def test_bots_get_through_a_template_and_every_file_has_their_answers(researcher, template):
    study = open_study(researcher, authoring.read_template(template))
    list(rehearse(study, 2, 0))
    people = download_export(researcher, study, "wide.csv")
    assert [person["usable"] for person in people] == ["yes", "yes"]
    assert "attention" not in people[0]["flags"]
    judged = json.loads(download_export(researcher, study, "study.json"))["decisions"]
    assert len(judged) == 2 * {"blank": 0, "flows": 48, "automations": 16, "routines": 18}[template]
    for tab in ("", "progress/", "exports/", "report/", f"people/{people[0]['participant']}/"):
        assert researcher.get(f"/studies/{study.key}/{tab}").status_code == 200
