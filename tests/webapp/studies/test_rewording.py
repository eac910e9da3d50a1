"""A study's language, and its own words for the fixed phrases."""

import ast
import re

import pytest
from django.utils.translation.template import templatize

from recommender.base.errors import InputError
from surveys import authoring
from surveys.definitions.phrases import ENGLISH
from surveys.definitions.studies import Definition
from surveys.participation import bots
from surveys.participation.rewording import MESSAGE_BY_KEY, StudyTranslations
from tests.needs import ROOT
from tests.surveys.samples import SMALL
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, open_study
from webapp.studies.rehearsal import rehearse

pytestmark = pytest.mark.usefixtures("site")

# Each phrase becomes its key, and keeps its placeholders.
REWORDED = {key: " ".join([f"‹{key} 100%", *re.findall(r"\{\w+\}", english)]) for key, english in ENGLISH.items()}
# Only researchers see the first two, and the others are shown where no study is known.
NOT_REWORDABLE = {
    "This is a preview. Nothing here is counted.",
    "Back to the study",
    "It may be incomplete or replaced, or the study’s answers have been deleted.",
    "If you still need your code or want to go on, write to the researcher.",
    "That change does not fit this page.",
}
MESSAGE = re.compile(r"""(?:gettext|\b_)\(\s*u?("[^"\n]*"|'[^'\n]*')(?:, u?('[^'\n]*'))?""")


def find_messages(*patterns):
    messages = set()
    for pattern in patterns:
        for path in ROOT.glob(pattern):
            source = templatize(path.read_text()) if path.suffix == ".html" else path.read_text()
            messages |= {ast.literal_eval(plural or singular) for singular, plural in MESSAGE.findall(source)}
    return messages


def test_every_message_on_participants_pages_is_a_phrase_and_every_phrase_is_a_message():
    phrases = set(MESSAGE_BY_KEY.values())
    assert len(phrases) == len(ENGLISH)
    own = find_messages(
        "templates/studies/taking/**/*.html",
        "webapp/studies/participants/*.py",
        "surveys/definitions/*.py",
        "surveys/participation/step_form.py",
        "surveys/participation/answer_fields.py",
        "surveys/participation/piping.py",
    )
    assert own - phrases == NOT_REWORDABLE
    shared = find_messages(
        "templates/base.html",
        "templates/parts/*.html",
        "templates/preferences/parts/*.html",
        "recommender/base/language.py",
        "recommender/domain/descriptions.py",
        "webapp/preferences/actions/edits.py",
    )
    assert phrases - own - shared == set()


@pytest.mark.parametrize("template", ["flows", "household", "fitness", "interface"])
def test_a_study_that_rewords_every_phrase_shows_none_of_privets(researcher, monkeypatch, template):
    definition = authoring.read_template(template).with_changes(language="de", phrases=REWORDED)
    if template == "interface":
        starts = [{"key": "layout", "levels": definition.levels("layout")}, {"key": "start", "levels": ["profiles"]}]
        definition = definition.with_changes(
            conditions=starts, pages=[page for page in definition.pages if page.kind == "settings"]
        )
    translate = StudyTranslations.gettext

    def mark_what_is_not_reworded(self, message):
        is_punctuation = not any(character.isalpha() for character in message)
        return translate(self, message) if is_punctuation or message in self.own_words else f"§{message}"

    pages = []
    parse = bots.html.fromstring
    monkeypatch.setattr(StudyTranslations, "gettext", mark_what_is_not_reworded)
    monkeypatch.setattr(bots.html, "fromstring", lambda page: pages.append(page) or parse(page))
    study = open_study(researcher, definition)
    list(rehearse(study, 2 if template == "interface" else 1, 0))
    assert "‹finished" in pages[-1]
    assert re.findall("§.{,40}", "".join(pages)) == []


def test_the_language_and_the_phrases_reach_the_page_and_go_no_further(researcher, stranger):
    age = {"key": "age", "kind": "number", "text": "Age?", "minimum": 18}
    pages = [{"key": "first", "title": "First", "questions": [age]}]
    phrases = {key: REWORDED[key] for key in ("next", "page_number", "too_low", "skip_to_content")}
    study = open_study(researcher, language="ar", phrases=phrases, pages=pages)
    person = Person(study).consent().answer(age=3)
    assert (person.page.get("lang"), person.page.get("dir")) == ("ar", "rtl")
    for words in ("‹next 100%<", "‹page_number 100% 1 1", "‹too_low 100% 18"):
        assert words in person.text
    assert "Skip to the content" in text(stranger.get("/"))
    assert "may be shown in English" in text(researcher.get(f"/studies/{study.key}/"))


@pytest.mark.parametrize(
    ("phrases", "message"),
    [
        ({"next": "<script>"}, "cannot hold <"),
        ({"page_number": "Seite {number}"}, "needs {number} and {total}"),
        ({"next": "{on}"}, "takes no braces"),
        ({"nxt": "Weiter"}, "phrases.nxt"),
    ],
)
def test_a_phrase_that_cannot_be_shown_is_refused(phrases, message):
    with pytest.raises(InputError, match=message):
        Definition.read(SMALL | {"phrases": phrases})
