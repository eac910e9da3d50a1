"""Every way out of a study says what to do on the panel."""

import pytest

from recommender.base.errors import InputError
from surveys import authoring
from surveys.definitions.studies import Definition
from tests.surveys.samples import SMALL
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, download_export, open_study

pytestmark = pytest.mark.usefixtures("site")

PAGES = [
    {
        "key": "age_page",
        "title": "Age",
        "questions": [{"key": "age", "kind": "number", "text": "Age?", "screens_out": "< 18"}],
    },
    {
        "key": "read",
        "kind": "comprehension",
        "title": "Read",
        "questions": [{"key": "sky", "text": "Two?", "correct": "2"}],
    },
]
PROLIFIC = {"preset": "prolific", "complete": "DONE"}
PANELS = [
    (PROLIFIC, "PROLIFIC_PID", "go back to Prolific and return your submission", "Return to Prolific"),
    (
        {"preset": "connect", "complete": "DONE"},
        "participantId",
        "go back to Connect and return",
        "go back to Connect and enter",
    ),
    ({"preset": "sona", "complete": "https://a.invalid/credit"}, "id", "go back to SONA and cancel", "Return to SONA"),
    ({"preset": "code"}, "workerId", "return or cancel the task", "enter it there"),
    ({"preset": "link"}, "unused", "You can close this page", "You can close this page"),
]


def withdraw(person):
    return person.send({}, f"{person.url}~withdraw/")


@pytest.mark.parametrize(
    ("panel", "parameter", "on_leaving", "on_finishing"), PANELS, ids=lambda value: str(value)[:22]
)
def test_each_exit_says_what_to_do(researcher, panel, parameter, on_leaving, on_finishing):
    study = open_study(researcher, pages=PAGES, panel=panel, quota=1)

    def arrive(number):
        return Person(study, f"{parameter}={number}")

    declining = arrive(11)
    exits = [
        declining.send(declining.fields() | {"consent": "no"}),
        arrive(12).consent().answer(age=17),
        arrive(13).consent().answer(age=30).answer(sky=1).answer(sky=1),
        withdraw(arrive(14).consent()),
    ]
    finished = arrive(15).consent().answer(age=30).answer(sky=2)
    exits.append(arrive(16))
    for state in ("paused", "closed"):
        authoring.change_state(study, state)
        exits.append(arrive(17))
    assert len({person.words("//h1/following-sibling::p")[0] for person in exits}) == 7
    for person in exits:
        assert on_leaving in person.text
    assert on_finishing in finished.text
    assert on_finishing in withdraw(finished).text


def test_a_prolific_id_that_looks_wrong_is_told_so(researcher):
    study = open_study(researcher, panel=PROLIFIC)
    assert "5f3a, which does not look like one from Prolific" in Person(study, "PROLIFIC_PID=5f3a").text
    assert "does not look like" not in Person(study, f"PROLIFIC_PID={'5f3a' * 6}").text
    assert "“5f 3a” is not a valid participant id" in Person(study, "PROLIFIC_PID=5f+3a").text


def test_named_parameters_are_exported_and_go_into_the_return_address_with_the_id(researcher):
    panel = {"id_parameter": "pid", "keep": ["source"], "complete": "https://a.invalid/done?pid={pid}&from={source}"}
    study = open_study(researcher, panel=panel)
    assert "lacks your participant id" in Person(study).text
    person = Person(study, "pid=a@b&source=%3Dradio%26tv%0A&other=secret").consent().finish()
    assert person.page.get_element_by_id("return").get("href") == "https://a.invalid/done?pid=a%40b&from=%3Dradio%26tv"
    assert download_export(researcher, study)[0]["url__source"] == "'=radio&tv"
    assert b"secret" not in download_export(researcher, study, "study.json")
    withdraw(person)
    assert study.participations.get().kept_parameters == {}


def test_a_preview_on_the_panel_says_to_accept_the_task_and_takes_no_place(researcher):
    study = open_study(researcher, panel={"preset": "code"})
    person = Person(study, "assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=3")
    assert "Please accept the task first" in person.text
    assert "Please accept the task first" in person.send({"consent": "yes", "version": 1}).text
    assert not study.participations.exists()


@pytest.mark.parametrize(
    ("panel", "message"),
    [
        (
            {"preset": "connect", "complete": "https://a.invalid/c", "screened_out": "https://a.invalid/c"},
            "as having finished",
        ),
        ({"id_parameter": "pid", "complete": "https://a.invalid/?p={uid}"}, "can have {id} and {pid}"),
        ({"complete": "https://a.invalid/?p={id}"}, "can have nothing"),
    ],
)
def test_an_ending_that_would_mislead_the_panel_is_refused(panel, message):
    with pytest.raises(InputError, match=message):
        Definition.read(SMALL | {"panel": panel})


@pytest.mark.parametrize(("quota", "is_warned"), [(2, True), (3, False)])
def test_a_quota_below_the_number_of_conditions_is_warned_of(researcher, quota, is_warned):
    study = open_study(researcher, quota=quota, conditions=[{"key": "default", "levels": ["allow", "deny", "none"]}])
    assert ("smaller than the 3 conditions" in text(researcher.get(f"/studies/{study.key}/"))) == is_warned
