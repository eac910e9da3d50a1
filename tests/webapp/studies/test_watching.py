"""The flags that a study must disclose, and the page on which its team judges a person."""

import pytest

from surveys.models import TextDigest
from tests.webapp.people import Researcher, text
from tests.webapp.studies.helpers import Person, download_export, open_study

pytestmark = pytest.mark.usefixtures("site")

EVERYTHING = {"pasting": True, "leaving_tab": True, "equal_text": True}
ESSAY = "Privacy is a multifaceted concern in today’s world."


def finish(study, remark, query="", **reported):
    person = Person(study, query).consent().answer(decision="first").answer(decision="second")
    return person.send(person.fields(remark=remark) | reported)


def list_flags(study):
    return [[flag for flag in person.flags if flag != "speeding"] for person in study.participations.all()]


def test_what_is_watched_is_disclosed_flagged_and_exported(researcher):
    study = open_study(researcher, watch=EVERYTHING)
    assert len(Person(study).words("//*[@class='step']//li")) == 3
    finish(study, "Mine", pasted=" q-remark", left_tab="2")
    finish(study, "Mine", pasted="-", left_tab="0")
    finish(study, "Mine")
    assert list_flags(study) == [["pasted text", "left the tab"], [], []]
    rows = download_export(researcher, study)
    assert [(row["remark__pasted"], row["watch__left_tab"]) for row in rows] == [("yes", "2"), ("no", "0"), ("", "")]


def test_what_is_not_disclosed_is_not_recorded(researcher):
    study = open_study(researcher)
    assert "also notes" not in Person(study).text
    for _person in range(2):
        finish(study, ESSAY, pasted="q-remark", left_tab="2")
    assert list_flags(study) == [[], []]
    assert study.participations.first().answers.last().values == {"remark": ESSAY}
    assert not TextDigest.objects.exists()


def test_all_who_wrote_the_same_are_flagged_unless_one_had_withdrawn_it(researcher):
    study = open_study(researcher, watch=EVERYTHING)
    finish(open_study(researcher, watch=EVERYTHING), ESSAY)
    leaving = finish(study, ESSAY)
    leaving.send({}, f"{leaving.url}~withdraw/")
    finish(study, ESSAY)
    finish(study, "Something else entirely, in my own words.")
    assert list_flags(study) == [[], [], []]
    finish(study, f"  {ESSAY.upper()} ")
    same = ["same text as another person"]
    assert list_flags(study) == [[], same, [], same]


def test_an_editor_finds_a_person_by_panel_id_and_reads_their_answers(researcher):
    study = open_study(researcher, panel={"preset": "code"}, watch=EVERYTHING)
    finish(study, "Not me", "workerId=A1")
    finish(study, "<i>Me</i>", "workerId=B2", pasted="q-remark")
    address = f"/studies/{study.key}/people/"
    reply = researcher.post(address, {"sought": " b2 "}, follow=True)
    assert "&lt;i&gt;Me&lt;/i&gt;" in reply.content.decode()
    assert all(words in text(reply) for words in ("Pasted", "allow", "deny", "Any remark?"))
    assert "Not me" not in text(reply)
    assert "Nobody in this study" in text(researcher.post(address, {"sought": "B"}, follow=True))

    viewer = Researcher("vic")
    researcher.post(f"/studies/{study.key}/team/", {"name": "vic", "role": "viewer"})
    assert viewer.post(address, {"sought": "B2"}).status_code == 403
