import json

import pytest
from django.test import Client

from surveys import authoring
from surveys.models import Answer, Participation
from tests.webapp.studies.helpers import SMALL, Person, download_export, launch_changes, open_study, time_out
from webapp.studies import data_deletion

pytestmark = pytest.mark.usefixtures("site")

PROLIFIC = {"preset": "prolific", "complete": "DONE1", "no_consent": "NOPE1", "full": "FULL1", "failed_checks": "FAIL1"}
FRAMINGS = {"key": "framing", "levels": ["positive", "negative"]}
CHECK = {"key": "colour", "kind": "single", "text": "Which colour?", "options": ["red", "blue"], "correct": "red"}


def test_looking_or_declining_takes_no_place(researcher):
    study = open_study(researcher, panel=PROLIFIC)
    person = Person(study, "PROLIFIC_PID=abc")
    assert "cc=NOPE1" in person.send(person.fields() | {"consent": "no"}).text
    assert not Participation.objects.exists()
    assert "is not a valid participant id" in Person(study, "PROLIFIC_PID={{%PROLIFIC_PID%}}").text
    assert "lacks your participant id" in Person(study).text


def test_repeated_and_stale_posts_are_harmless(researcher):
    study = open_study(researcher)
    person = Person(study)
    arrival = person.url
    consent = person.fields() | {"consent": "yes"}
    first = person.send(consent).fields(decision="first")
    person.send(consent, arrival).send(first).send(first | {"q-decision": "second"})
    assert Participation.objects.count() == 1
    assert [row["decision"] for row in download_export(researcher, study, "decisions.csv")] == ["allow"]


def test_a_panel_id_has_one_participation_and_alone_opens_nothing(researcher):
    study = open_study(researcher, panel=PROLIFIC)
    early = Person(study, "PROLIFIC_PID=abc")
    person = Person(study, "PROLIFIC_PID=abc").consent().finish()
    assert "https://app.prolific.com/submissions/complete?cc=DONE1" in person.text
    for again in (Person(study, "PROLIFIC_PID=abc"), early.consent()):
        assert "started this study already" in again.text
        assert "DONE1" not in again.text
    assert Participation.objects.count() == 1


def test_a_browser_that_keeps_its_cookie_goes_on_but_not_for_another_id(researcher):
    study = open_study(researcher, panel=PROLIFIC)
    browser = Client()
    link = f"/s/{study.key}/?PROLIFIC_PID=abc"
    browser.get(link)
    personal = browser.post(link, {"consent": "yes", "version": 1}).url
    assert browser.get(link).url == personal
    assert b"I agree" in browser.get(f"{link}d").content


@pytest.mark.parametrize(
    ("panel", "query", "ending"),
    [
        (
            {"preset": "connect", "complete": "https://example.invalid/done"},
            "participantId=A1",
            'href="https://example.invalid/done"',
        ),
        ({"preset": "connect", "complete": "FIXED"}, "participantId=A1", ">FIXED<"),
        (
            {"preset": "sona", "complete": "https://example.invalid/c.aspx?experiment_id=7&survey_code=XXXX"},
            "id=1234",
            "experiment_id=7&survey_code=1234",
        ),
    ],
)
def test_each_panel_ends_in_its_own_way(researcher, panel, query, ending):
    assert ending in Person(open_study(researcher, panel=panel), query).consent().finish().text


def test_own_codes_are_given_at_the_end_and_can_be_checked(researcher):
    study = open_study(researcher, panel={"preset": "code"})
    done = Person(study, "workerId=W1").consent().finish()
    unfinished = Person(study).consent()
    code, early = Participation.objects.values_list("code", flat=True)
    assert code in done.text
    assert early not in unfinished.text
    pasted = f"W19,{code}\nW1,{code.lower()}\n{code}\n{early}\nguess"
    verdicts = researcher.post(f"/studies/{study.key}/codes/", {"pasted": pasted}).context["verdicts"]
    assert [is_good for _line, is_good, _why in verdicts] == [False, True, False, False, False]


@pytest.mark.parametrize(
    ("framing", "label", "decision"),
    [
        ("positive", "Yes", "allow"),
        ("positive", "No", "deny"),
        ("negative", "Yes", "deny"),
        ("negative", "No", "allow"),
        ("neutral", "Disable", "deny"),
    ],
)
@pytest.mark.parametrize("default", ["allow", "deny", "none"])
def test_framing_and_defaults_are_recoded(researcher, framing, label, decision, default):
    study = open_study(
        researcher, conditions=[{"key": "framing", "levels": [framing]}, {"key": "default", "levels": [default]}]
    )
    person = Person(study).consent()
    person.answer(decision=person.page.xpath(f"//label[normalize-space()='{label}']/input/@value")[0]).answer()
    chosen, *untouched = download_export(researcher, study, "decisions.csv")
    assert chosen["decision"] == decision
    assert chosen["default_kept"] == {decision: "yes", "none": ""}.get(default, "no")
    assert [(row["decision"], row["touched"]) for row in untouched] == (
        [] if default == "none" else [(default, "unknown")]
    )


@pytest.mark.parametrize(("second", "status"), [("red", "started"), ("blue", "failed_checks")])
def test_a_comprehension_check_has_a_second_try_that_a_double_click_does_not_use(researcher, second, status):
    check = {"key": "check", "kind": "comprehension", "title": "Check", "text": "It is red.", "questions": [CHECK]}
    study = open_study(researcher, panel=PROLIFIC, pages=[check, *SMALL["pages"]])
    person = Person(study, "PROLIFIC_PID=abc").consent()
    wrong = person.fields(colour="blue")
    assert "one more try" in person.send(wrong).send(wrong).text
    assert "It is red." in person.text
    assert ("FAIL1" in person.answer(colour=second).text) == (status == "failed_checks")
    (row,) = download_export(researcher, study)
    assert row["status"] == status
    assert row["colour__first"] == "blue"
    assert row["colour"] == second


def test_careless_answers_are_flagged_and_still_count(researcher):
    questions = [CHECK, *({"key": f"item_{number}", "text": "Agree?"} for number in range(6))]
    study = open_study(researcher, pages=[{"key": "only", "title": "Only", "questions": questions}])
    Person(study).consent().answer(colour="blue", **{f"item_{number}": 4 for number in range(6)})
    (row,) = download_export(researcher, study)
    assert row["flags"] == "failed attention check; speeding; straight-lining"
    assert row["usable"] == "yes"


def test_a_missing_answer_keeps_what_was_typed_and_an_answer_can_screen_out(researcher):
    questions = [
        CHECK | {"correct": "", "screens_out": ["blue"]},
        {"key": "height", "kind": "number", "text": "Height?"},
    ]
    study = open_study(researcher, pages=[{"key": "only", "title": "Only", "questions": questions}, *SMALL["pages"]])
    person = Person(study).consent().answer(height="1,85")
    assert "Please answer this" in person.text
    assert 'value="1,85"' in person.text
    assert not Answer.objects.exists()
    person.answer(colour="blue", height="1,85")
    assert [(row["status"], row["height"]) for row in download_export(researcher, study)] == [("screened_out", "1.85")]


def test_a_quota_closes_politely_and_a_freed_place_is_given_once(researcher):
    study = open_study(researcher, quota=2, conditions=[FRAMINGS], panel=PROLIFIC)
    Person(study, "PROLIFIC_PID=1").consent().finish()
    slow = Person(study, "PROLIFIC_PID=2").consent()
    assert "cc=FULL1" in Person(study, "PROLIFIC_PID=3").text
    time_out()
    Person(study, "PROLIFIC_PID=3").consent().finish()
    assert "DONE1" in slow.finish().text
    rows = download_export(researcher, study)
    assert [row["usable"] for row in rows] == ["yes", "no", "yes"]
    assert {rows[0]["framing"], rows[2]["framing"]} == {"positive", "negative"}

    address = f"/studies/{study.key}/people/{rows[0]['participant']}/"
    researcher.post(address, {"reason": "Nonsense", "exclude": ""})
    assert "I agree" in Person(study, "PROLIFIC_PID=4").text
    assert Answer.objects.count() == 9
    researcher.post(address, {"reason": "My mistake", "restore": ""})
    assert download_export(researcher, study) == rows


def test_a_launched_version_is_frozen_and_answers_name_theirs(researcher):
    study = open_study(researcher)
    early = Person(study).consent()
    reading = Person(study)
    last = SMALL["pages"][1] | {"questions": [{"key": "remark", "kind": "text", "text": "Something else?"}]}
    launch_changes(study, consent="New terms", pages=[SMALL["pages"][0], last])
    assert "New terms" in reading.consent().text
    assert Participation.objects.count() == 1
    for person, question in ((early, "Any remark?"), (reading.consent(), "Something else?")):
        assert question in person.answer(decision="first").answer(decision="first").text
    assert [row["version"] for row in download_export(researcher, study)] == ["1", "2"]


def test_pilots_and_previews_never_count_and_a_pause_lets_people_finish(researcher):
    study = open_study(researcher, state="pilot", quota=1)
    Person(study).consent().finish()
    assert b"This is a preview" in researcher.post(f"/studies/{study.key}/preview/", {"cell": 0}, follow=True).content
    researcher.post(f"/studies/{study.key}/state/", {"state": "open"})
    real = Person(study).consent()
    researcher.post(f"/studies/{study.key}/state/", {"state": "paused"})
    assert "is paused" in Person(study).text
    assert "You have finished" in real.finish().text
    assert len(download_export(researcher, study)) == len(download_export(researcher, study, people="pilot")) == 1


def test_no_address_is_stored(researcher):
    study = open_study(researcher)
    Client(REMOTE_ADDR="192.0.2.7").post(f"/s/{study.key}/", {"consent": "yes", "version": 1})
    assert "192.0.2.7" not in str(Participation.objects.values().get())


def test_restoring_never_overfills_and_an_exclusion_lets_the_next_count(researcher):
    study = open_study(researcher, quota=1)
    Person(study).consent().finish()
    address = f"/studies/{study.key}/people/{Participation.objects.get().name}/"
    researcher.post(address, {"reason": "Wrote Fine", "exclude": ""})
    Person(study).consent().finish()
    for button, usable in (("restore", ["yes", "no"]), ("exclude", ["no", "yes"])):
        researcher.post(address, {"reason": "Wrote Fine", button: ""})
        assert [row["usable"] for row in download_export(researcher, study)] == usable
    data_deletion.withdraw(Participation.objects.first())
    assert not study.log.filter(what__contains="Fine").exists()


def test_new_conditions_do_not_renew_the_quota(researcher):
    study = open_study(researcher, quota=1)
    Person(study).consent().finish()
    launch_changes(study, conditions=[FRAMINGS])
    assert "All places in this study are taken" in Person(study).text


def test_opening_after_a_pilot_takes_the_draft_and_lets_its_people_begin_afresh(researcher):
    study = open_study(researcher, state="pilot", panel=PROLIFIC)
    Person(study, "PROLIFIC_PID=abc").consent().finish()
    authoring.save_draft(study, json.loads(study.draft) | {"consent": "Better terms"}, study.revision)
    authoring.change_state(study, "open")
    again = Person(study, "PROLIFIC_PID=abc")
    assert "Better terms" in again.text
    again.consent()
    assert [row["flags"] for row in download_export(researcher, study, "payments.csv")] == ["took the pilot"]
    authoring.change_state(study, "paused")
    assert "FULL1" not in Person(study, "PROLIFIC_PID=new").text


def test_the_next_person_at_a_shared_computer_gets_a_participation_of_their_own(researcher):
    link = f"/s/{open_study(researcher).key}/"
    browser = Client()
    first = browser.post(link, {"consent": "yes", "version": 1}).url
    assert first.encode() in browser.get(link).content
    Participation.objects.update(status="complete")
    assert first.encode() not in browser.get(link).content
    token = browser.get(link, {"afresh": 1}).context["token"]
    assert browser.post(link, {"consent": "yes", "version": 1, "token": token}).url != first


@pytest.mark.parametrize(("typed", "stored"), [("45.000", ""), ("45,000", ""), ("1.725", "1.725"), ("1,5", "1.5")])
def test_a_number_is_stored_only_if_it_is_clear(researcher, typed, stored):
    questions = [{"key": "amount", "kind": "number", "text": "How much?"}]
    study = open_study(researcher, pages=[{"key": "only", "title": "Only", "questions": questions}])
    person = Person(study).consent().answer(amount=typed)
    assert ("Write thousands without a mark" in person.text) == (not stored)
    assert download_export(researcher, study)[0]["amount"] == stored


def test_options_with_a_sign_are_exported_as_numbers(researcher):
    questions = [{"key": "lean", "kind": "single", "text": "Which way?", "options": ["-1", "0", "+1"]}]
    study = open_study(researcher, pages=[{"key": "only", "title": "Only", "questions": questions}])
    Person(study).consent().answer(lean="+1")
    assert float(download_export(researcher, study)[0]["lean"]) == 1
