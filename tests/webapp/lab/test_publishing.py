"""What a researcher types or chooses reaches visitors."""

import pytest
from lxml import html

from tests.samples import FACTORS, as_csv, every, planted_checklist
from tests.webapp.people import Visitor, api, text
from webapp.lab.models import DataSet

pytestmark = pytest.mark.usefixtures("site")

WORDING = {
    "question-0-text": "How far do you trust us?",
    "question-0-low-label": "Not at all",
    "question-0-high-label": "Fully",
    "question-1-text": "Your hobby?",
}


def checklist_candidate(researcher, **columns):
    rows, people = planted_checklist()
    files = {"questionnaire": as_csv(people)}
    data_set = researcher.data_set(rows, ["group", "item"], files, items=["attitude_trust", "life_hobby"], **columns)
    return researcher.learned(data_set, method="kmodes")


def offered_points(candidate):
    page = Visitor.of(candidate.run.data_set.domain.key).page("indirect/")
    return page.context["question"].scale.points


def in_own_layout(researcher):
    data_set = researcher.data_set()
    researcher.post(f"{data_set.get_absolute_url()}report/", {"sections": "time\nrecipient | data"})
    researcher.publish(researcher.learned(data_set), offer=1, **{"profile-1": "Mine"})
    return data_set.domain


def rename_time(researcher, stored):
    address = f"/lab/domains/{stored}/labels/{stored.domain.position('time')}/"
    researcher.post(address, {"label": "Hour", "label-0": "In daylight", "label-1": "After dark", "help-1": "Late"})


def test_the_ends_of_a_question_are_asked_for_and_not_taken_from_the_answers(researcher):
    candidate = checklist_candidate(researcher)
    assert set(researcher.publish(candidate, **WORDING).context["form"].errors) == {"question-0-low", "question-0-high"}
    too_short = researcher.publish(candidate, **WORDING, **{"question-0-low": 1, "question-0-high": 5})
    assert set(too_short.context["form"].errors) == {"question-0-high"}
    researcher.publish(candidate, **WORDING, **{"question-0-low": 0, "question-0-high": 10})
    assert offered_points(candidate) == list(range(11))


def test_ends_that_came_with_the_data_are_offered_to_visitors(researcher):
    candidate = checklist_candidate(researcher, scale_ends="attitude_trust: 1 to 9")
    assert "What 9 means there" in text(researcher.get(candidate.get_absolute_url()))
    researcher.publish(candidate, **WORDING)
    assert offered_points(candidate) == list(range(1, 10))


def test_a_checklists_sentence_words_its_questions(researcher):
    candidate = checklist_candidate(researcher, scale_ends="attitude_trust: 1 to 7")
    researcher.publish(candidate, **WORDING)
    key = candidate.run.data_set.domain.key
    researcher.post(f"/lab/domains/{key}/labels/", {"name": "App", "sentence": "It reads your {group}’s {item}."})
    question = Visitor.of(key).page("direct/")
    assert f"It reads your body’s {question.context['question'].item}.</span> Do you allow this?" in text(question)


def test_going_back_from_the_preview_keeps_what_was_typed(researcher):
    candidate = researcher.learned(researcher.data_set())
    preview = researcher.get(researcher.publish(candidate, **{"profile-1": "Guarded", "preview": ""}).url)
    assert "Guarded" in text(preview)
    assert not candidate.run.data_set.domain.sets.exists()
    back = html.fromstring(preview.content).xpath("//a[text()='Back']/@href")[0]
    assert researcher.get(back).context["form"]["profile-1"].value() == "Guarded"


def test_put_first_reaches_visitors_in_the_researchers_layout(researcher):
    stored = in_own_layout(researcher)
    earlier = Visitor.choosing(stored.key, "mine")
    decisions = [earlier.decision(scenario) for scenario in every(FACTORS)]
    assert researcher.get(f"/lab/domains/{stored}/").context["order"] == ["time", "recipient", "data"]
    researcher.post(f"/lab/domains/{stored}/first/{stored.domain.position('data')}/")
    assert researcher.get(f"/lab/domains/{stored}/").context["order"] == ["data", "recipient", "time"]
    for visitor in (earlier, Visitor.choosing(stored.key, "mine")):
        layers = visitor.page("details/").context["layers"]
        assert [(layer.factor.key, layer.section.label) for layer in layers] == [("data", "Data"), ("time", "Time")]
        assert [visitor.decision(scenario) for scenario in every(FACTORS)] == decisions


def test_an_edited_label_reaches_the_headings_of_the_researchers_layout(researcher):
    stored = in_own_layout(researcher)
    rename_time(researcher, stored)
    assert Visitor.choosing(stored.key, "mine").page("details/").context["layers"][0].section.label == "Hour"


def test_a_data_set_of_visitors_answers_keeps_the_edited_words(researcher):
    data_set = researcher.data_set()
    researcher.publish(researcher.learned(data_set))
    stored = data_set.domain
    rename_time(researcher, stored)
    words = {"name": "Sharing", "summary": "Who gets what.", "sentence": "{recipient} gets {data} {time}."}
    researcher.post(f"/lab/domains/{stored}/labels/", words)
    for scenario in every(FACTORS)[:10]:
        begin = {"kind": "interview", "answers": [{"scenario": scenario, "decision": "allow"}], "contribute": True}
        api("POST", "preferences", {"domain": stored.key, "begin": begin})
    researcher.post(f"/lab/domains/{stored}/answers/")
    stored.refresh_from_db()
    domain = DataSet.objects.latest("created").domain.domain
    assert domain.factor("time") == stored.domain.factor("time")
    assert domain.factor("time").label == "Hour"
    assert (domain.summary, domain.sentence) == (words["summary"], words["sentence"])
