"""Whatever a definition accepts changes what a participant meets, or it is refused with the cause."""

import json
import re
from dataclasses import dataclass
from itertools import product
from typing import get_args

import numpy as np
import pytest

from recommender.base.documents import Document
from recommender.base.errors import InputError
from surveys import authoring
from surveys.definitions.pages import Page
from surveys.definitions.phrases import ENGLISH
from surveys.definitions.questions import SurveyQuestion
from surveys.definitions.studies import Definition
from surveys.models import Study
from surveys.participation import enrolment, steps
from tests.surveys.samples import changed
from tests.webapp.studies.helpers import Person, download_export, open_study
from webapp.studies.researchers.draft_problems import find_draft_problem

pytestmark = pytest.mark.usefixtures("site")

QUESTION_KINDS = get_args(SurveyQuestion.model_fields["kind"].annotation)
PAGE_KINDS = get_args(Page.model_fields["kind"].annotation)


def factor(key, *levels):
    return {"key": key, "label": key.title(), "levels": [{"key": level, "label": level.title()} for level in levels]}


def study_of(*pages, domain=None, **fields):
    return {"title": "Pets", "minutes": 5, "consent": "Agreed?", "domain": domain or DOMAIN, "pages": pages, **fields}


def question_of(kind, **fields):
    options = {"options": ["cat", "dog"]} if kind in ("single", "multiple") else {}
    return {"key": "pet", "kind": kind, "text": "Your pet", **options, **fields}


def page_of(kind, *questions):
    if kind == "comprehension" and not questions:
        questions = [question_of("single", correct="cat")]
    count = {"count": 2} if kind == "scenarios" else {}
    return {"key": "page", "kind": kind, "title": "Page", "text": "Read this.", "questions": questions, **count}


def condition(key, *levels):
    return {"key": key, "levels": levels}


DOMAIN = {"key": "pets", "name": "Pets", "factors": [factor("who", "vet", "shop"), factor("what", "diet", "age")]}
CHECKLIST_DOMAIN = changed(DOMAIN, "checklist", True)
LAST = {"key": "last", "title": "Last", "text": "Nearly done."}
SCENARIOS = study_of(page_of("scenarios") | {"count": 4})
CHECKLIST = study_of(page_of("checklist"), domain=CHECKLIST_DOMAIN)
WITH_OPTIONS = changed(CHECKLIST, "domain.factors", [*DOMAIN["factors"], factor("when", "once", "always")])
QUESTIONS = study_of(page_of("questions", question_of("single")), LAST)
FRAMED = SCENARIOS | {"conditions": [condition("framing", "positive", "negative")]}
SCREENED = changed(QUESTIONS, "pages.0.questions.0.screens_out", ["cat"])
FAILED = study_of(page_of("comprehension", question_of("single", correct="dog")))
NESTED = changed(
    SCENARIOS | {"pages": [page_of("scenarios")]},
    "domain.factors.1",
    {
        "key": "what",
        "label": "What",
        "nested_in": "who",
        "levels": [{"key": "diet", "label": "Diet", "within": "vet"}, {"key": "age", "label": "Age", "within": "shop"}],
    },
)
LAYOUTS = [
    {"key": "by_who", "label": "By who", "sections": [{"key": "all", "label": "All", "factors": ["who", "what"]}]},
    {"key": "by_what", "label": "By what", "sections": [{"key": "all", "label": "All", "factors": ["what", "who"]}]},
]
PROFILES = [
    {"key": "vet", "name": "The vet", "rules": [{"who": ["vet"], "what": ["diet", "age", "walks"]}]},
    {"key": "shop", "name": "The shop", "rules": [{"who": ["shop"], "what": ["diet"]}]},
]
SETTINGS = study_of(
    page_of("settings") | {"profile_sets": {"by_who": "ours"}, "default_profile": "vet"},
    domain=DOMAIN
    | {
        "factors": [factor("who", "vet", "shop"), factor("what", "diet", "age", "walks", "sleep")],
        "layouts": LAYOUTS,
        "features": [{"label": "Food offers", "needs": {"who": ["shop"]}}],
    },
    conditions=[condition("start", "default", "profiles")],
    profile_sets=[{"key": "ours", "profiles": PROFILES}, {"key": "others", "profiles": PROFILES[:1]}],
)


class Observer:
    """Takes a study as a participant would, always with the first answer."""

    def __init__(self, researcher):
        self.researcher = researcher

    def what_people_meet(self, values):
        """For each condition. Someone who declines, and one more arrival, see the other ways out."""
        definition = Definition.read(values)
        self.study = open_study(self.researcher, definition)
        parameter = "".join(definition.panel.parameters[:1])
        declining = Person(self.study, f"{parameter}=11")
        met = [self._seen(declining.send(declining.fields() | {"consent": "no"}))]
        walks = []
        for number in range(len(definition.cells)):
            walks.append(self._walk(Person(self.study, f"{parameter}=2{number}&source=radio")))
        met += sorted(walks)
        return [*met, self._seen(Person(self.study, "workerId=33&participantId=33"))]

    def what_is_recorded(self, values):
        self.study = open_study(self.researcher, Definition.read(values))
        return json.loads(download_export(self.researcher, self.study, "study.json"))

    def _walk(self, person):
        seen = [self._seen(person), self._seen(person.consent())]
        while person.page.xpath("//form[@id='step']") and len(set(seen)) == len(seen):
            seen.append(self._seen(self._answer(person)))
        return "\n".join([*seen, str(self.study.participations.last().flags)])

    def _answer(self, person):
        (form,) = person.page.xpath("//form[@id='step']")
        fields = person.fields()
        for field in reversed(form.xpath(".//input[@type!='hidden'] | .//textarea | .//button[@name]")):
            fields[field.get("name")] = field.get("value", "5")
        fields |= {"pasted": "q-pet", "left_tab": "1"}
        return person.send(fields, form.action)

    def _seen(self, person):
        (body,) = person.page.xpath("//body")
        shown = body.xpath(".//text() | .//input[@checked]/@value | .//video/@src | .//a/@href | .//svg//@* | ../@lang")
        return re.sub(r"[0-9a-f]{40}|\d+ s\.", "", " ".join(" ".join(shown).split()))


@pytest.fixture
def observer(researcher, monkeypatch):
    """Chance plays no part, so any difference comes from the definition."""
    seeded = np.random.default_rng
    monkeypatch.setattr(enrolment.np.random, "default_rng", lambda seed=0: seeded(seed))
    monkeypatch.setattr(enrolment, "CODE_LETTERS", "A")
    monkeypatch.setattr(steps, "shuffle", lambda items, seed, name=str: list(reversed(items)))
    monkeypatch.setattr(enrolment.secrets, "choice", lambda options: options[0])
    return Observer(researcher)


@pytest.mark.parametrize("study", [SCENARIOS, CHECKLIST, QUESTIONS, FRAMED, SETTINGS, FAILED])
def test_the_same_definition_is_met_in_the_same_way(observer, study):
    assert observer.what_people_meet(study) == observer.what_people_meet(study)


@dataclass(frozen=True)
class Reaches:
    """Giving this value changes what people meet in this study."""

    study: dict
    path: str
    value: object

    def check(self, observer):
        after = changed(self.study, self.path, self.value)
        assert observer.what_people_meet(after) != observer.what_people_meet(self.study)


class Describes(Reaches):
    """The field asks for nothing to be shown. It names or describes something, and the export keeps it."""

    def check(self, observer):
        after = changed(self.study, self.path, self.value)
        assert observer.what_is_recorded(after) != observer.what_is_recorded(self.study)


@dataclass(frozen=True)
class Refused(Reaches):
    message: str

    def check(self, observer):
        Definition.read(self.study)
        with pytest.raises(InputError, match=self.message):
            Definition.read(changed(self.study, self.path, self.value))


LEVEL = "domain.factors.1.levels.0"
LEVEL_WORDS = ("asked", "short", "noun", "choice", "meaning", "place", "without", "permits")
BAND_WORDS = ("label", "icon", "noun", "may", "may_not")
MAPPED = changed(
    SCENARIOS, "domain.map", {"rows": {"factor": "what", "bands": [{"label": "Food", "levels": ["diet"]}]}}
)
SECTION = "domain.layouts.0.sections.0"
PROFILE = "profile_sets.0.profiles.0"
CLAUSES = changed(changed(SETTINGS, "domain.factors.1.when", "is {}"), "domain.factors.1.unless", "is not {}")
CONNECT = {"preset": "connect", "complete": "DONE"}
OWN_DECISION = study_of(page_of("questions", question_of("decision")))
ARMS = changed(QUESTIONS | {"conditions": [condition("arm", "a", "b")]}, "pages.1.when", {"arm": ["a"]})

TWO_QUESTIONS = [question_of("likert"), question_of("text", key="why")]
MATRIX = study_of(page_of("scenarios", question_of("likert")) | {"rows": "what"})
VIGNETTES = [
    {"key": "first", "text": "A vet weighs it.", "levels": {"who": "vet", "what": "diet"}},
    {"key": "second", "levels": {"who": "shop", "what": "age"}},
]
LISTED = study_of(page_of("scenarios") | {"vignettes": VIGNETTES})
TWO_BLOCKS = study_of(page_of("scenarios"), page_of("scenarios") | {"key": "again", "title": "Again"})
SHUFFLED = changed(
    changed(QUESTIONS, "pages.0.questions.0.options", ["a", "b", "c"]), "pages.0.questions.0.shuffle", True
)
BRANCHED = study_of(page_of("questions", question_of("single")), LAST | {"questions": [question_of("text", key="why")]})

CASES = {
    "Definition.language": [
        Reaches(SCENARIOS, "language", "de"),
        Refused(SCENARIOS, "language", "German", "such as en"),
    ],
    "Definition.watch": [
        Reaches(BRANCHED, "watch", {"pasting": True}),
        Refused(SCENARIOS, "watch", {"pasting": True}, "asks for none"),
    ],
    **{
        f"Watch.{name}": [Reaches(BRANCHED, f"watch.{name}", True)] for name in ("pasting", "leaving_tab", "equal_text")
    },
    "Definition.baseline": [
        Reaches(changed(MATRIX, "pages.0.count", 1), "baseline", {"who": "vet"}),
        Refused(QUESTIONS, "baseline", {"who": "vet"}, "this study has none"),
        Refused(SCENARIOS, "baseline", {"who": "cat"}, "not a level"),
    ],
    "Definition.phrases": [Reaches(SCENARIOS, "phrases", {"next": "Onwards"})],
    "Definition.plain_text": [Reaches(SCENARIOS | {"consent": "**Sure?**"}, "plain_text", True)],
    "Panel.keep": [
        Reaches(
            SCENARIOS | {"panel": {"keep": ["source"], "complete": "https://a.invalid/"}},
            "panel.complete",
            "https://a.invalid/{source}",
        ),
        Describes(SCENARIOS, "panel.keep", ["source"]),
        Refused(SCENARIOS | {"panel": CONNECT}, "panel.keep", ["participantId"], "identifies the person"),
    ],
    "Page.shuffle": [
        Reaches(study_of(page_of("questions", *TWO_QUESTIONS)), "pages.0.shuffle", True),
        Refused(QUESTIONS, "pages.0.shuffle", True, "there are not two"),
    ],
    "Page.grid": [
        Reaches(
            study_of(page_of("questions", question_of("likert"), question_of("likert", key="more"))),
            "pages.0.grid",
            True,
        ),
        Refused(study_of(page_of("questions", *TWO_QUESTIONS)), "pages.0.grid", True, "two ratings in a row"),
    ],
    "Page.swaps_with_previous": [
        Reaches(QUESTIONS, "pages.1.swaps_with_previous", True),
        Refused(QUESTIONS, "pages.0.swaps_with_previous", True, "no page comes before"),
        Refused(
            changed(BRANCHED, "pages.1.when", {"pet": "cat"}), "pages.1.swaps_with_previous", True, "earlier pages"
        ),
        Refused(changed(BRANCHED, "pages.1.text", "A {pet}"), "pages.1.swaps_with_previous", True, "fill nothing in"),
    ],
    "Page.same_as": [
        Reaches(TWO_BLOCKS, "pages.1.same_as", "page"),
        Refused(TWO_BLOCKS, "pages.0.same_as", "again", "not the key of an earlier page"),
        Refused(changed(TWO_BLOCKS, "pages.1.count", 1), "pages.1.same_as", "page", "must be those of that page"),
    ],
    "SurveyQuestion.exclusive": [
        Describes(study_of(page_of("questions", question_of("multiple"))), "pages.0.questions.0.exclusive", ["cat"]),
        Refused(QUESTIONS, "pages.0.questions.0.exclusive", ["cat"], "does nothing"),
    ],
    "Page.decision": [
        Reaches(MATRIX, "pages.0.decision", False),
        Refused(QUESTIONS, "pages.0.decision", False, "does nothing"),
    ],
    "Page.rows": [Reaches(MATRIX, "pages.0.rows", "who"), Refused(MATRIX, "pages.0.rows", "why", "not a factor")],
    "Page.only": [
        Reaches(MATRIX, "pages.0.only", {"what": ["age"]}),
        Refused(MATRIX, "pages.0.only", {"what": []}, "no scenario"),
    ],
    "Page.sentence": [
        Reaches(SCENARIOS, "pages.0.sentence", "{who} asks about {what}."),
        Refused(SCENARIOS, "pages.0.sentence", "{who} asks.", "{what} is missing"),
    ],
    "Page.vignettes": [Reaches(study_of(page_of("scenarios")), "pages.0.vignettes", VIGNETTES)],
    "Page.in_order": [
        Reaches(MATRIX, "pages.0.in_order", True),
        Refused(SCENARIOS, "pages.0.in_order", True, "does nothing"),
    ],
    "Vignette.key": [
        Describes(LISTED, "pages.0.vignettes.0.key", "other"),
        Refused(LISTED, "pages.0.vignettes.0.key", "second", "twice"),
    ],
    "Vignette.text": [Reaches(LISTED, "pages.0.vignettes.1.text", "A shop asks.")],
    "Vignette.levels": [
        Reaches(LISTED, "pages.0.vignettes.1.levels.who", "vet"),
        Refused(LISTED, "pages.0.vignettes.1.levels", {"who": "vet"}, "which level of “what”"),
    ],
    "SurveyQuestion.keep_last": [
        Reaches(SHUFFLED, "pages.0.questions.0.keep_last", 1),
        Refused(SHUFFLED, "pages.0.questions.0.keep_last", 2, "fewer than two options may move"),
    ],
    "SurveyQuestion.when": [
        Reaches(BRANCHED, "pages.1.questions.0.when", {"pet": "dog"}),
        Refused(BRANCHED, "pages.0.questions.0.when", {"why": "dog"}, "earlier pages"),
        Refused(BRANCHED, "pages.1.questions.0.when", {"pet": "cow"}, "Its answers are cat and dog"),
    ],
    "Definition.version": [Refused(SCENARIOS, "version", 3, "version")],
    "Definition.title": [Reaches(SCENARIOS, "title", "Cats")],
    "Definition.minutes": [Reaches(SCENARIOS, "minutes", 6)],
    "Definition.quota": [Reaches(SCENARIOS, "quota", 1)],
    "Definition.retention_days": [Reaches(SCENARIOS, "retention_days", 30)],
    "Definition.consent": [Reaches(SCENARIOS, "consent", "Sure?")],
    "Definition.debriefing": [Reaches(study, "debriefing", "Why we asked.") for study in (SCENARIOS, SCREENED)],
    "Definition.panel": [Reaches(SCENARIOS, "panel", CONNECT)],
    "Definition.conditions": [
        Refused(CHECKLIST, "conditions", [condition("framing", "negative")], "A checklist .* framing"),
        Refused(CHECKLIST, "conditions", [condition("default", "allow", "none")], "A checklist .* default"),
        Refused(QUESTIONS, "conditions", [condition("framing", "negative")], "changes decisions, and none is asked"),
        Refused(QUESTIONS, "conditions", [condition("default", "deny")], "changes decisions, and none is asked"),
        Refused(SCENARIOS, "conditions", [condition("start", "all_on")], "needs a settings page"),
        Refused(SCENARIOS, "conditions", [condition("layout", "layers")], "needs a settings page"),
        Refused(SCENARIOS, "conditions", [condition("frame", "positive", "negative")], "would see the same study"),
        Refused(FRAMED, "pages", [page_of("questions", question_of("decision", text="Ok?"))], "supplies"),
    ],
    "Definition.wording": [
        Refused(study, "wording", {"allow": "Fine"}, "this study has neither") for study in (CHECKLIST, QUESTIONS)
    ],
    "Definition.impossible": [
        Reaches(study_of(page_of("scenarios")), "impossible", [{"who": ["vet"]}]),
        Reaches(CHECKLIST, "impossible", [{"what": ["age"]}]),
        Refused(SETTINGS, "impossible", [{"who": ["vet"]}], "A settings page shows every switch"),
        Refused(SCENARIOS, "impossible", [{"who": []}], "rules nothing out"),
        Refused(CHECKLIST, "impossible", [{"who": ["vet", "shop"]}], "rules everything out"),
    ],
    "Definition.pages": [Reaches(SCENARIOS, "pages", [LAST])],
    "Definition.domain": [Reaches(SCENARIOS, "domain", "household")],
    "Definition.profile_sets": [Reaches(SETTINGS, "profile_sets", [{"key": "ours", "profiles": PROFILES[:1]}])],
    "Panel.preset": [Reaches(SCENARIOS, "panel.preset", "code")],
    "Panel.id_parameter": [Reaches(SCENARIOS | {"panel": CONNECT}, "panel.id_parameter", "pid")],
    "Panel.complete": [
        Reaches(SCENARIOS, "panel.complete", "DONE"),
        Refused(SCENARIOS | {"panel": {"preset": "code"}}, "panel.complete", "DONE", "code of their own"),
    ],
    "Panel.no_consent": [Reaches(SCENARIOS, "panel.no_consent", "NOPE")],
    "Panel.screened_out": [Reaches(SCREENED, "panel.screened_out", "OUT")],
    "Panel.failed_checks": [Reaches(FAILED, "panel.failed_checks", "FAIL")],
    "Panel.full": [Reaches(SCENARIOS | {"quota": 1}, "panel.full", "FULL")],
    "Condition.key": [
        Refused(FRAMED, "conditions.0.key", "framin", "would see the same study"),
        Refused(SETTINGS, "conditions", [condition("start", "default"), condition("page", "a")], "record of changes"),
    ],
    "Condition.levels": [
        Reaches(FRAMED, "conditions.0.levels", ["positive", "neutral"]),
        Refused(ARMS, "pages.1.when", {"arm": ["a", "b"]}, "would see the same study"),
    ],
    "DecisionWording.neutral": [
        Reaches(SCENARIOS, "wording.neutral", "Well?"),
        Refused(FRAMED, "wording.neutral", "Well?", "Nobody would see what is given for neutral"),
        Refused(OWN_DECISION, "wording.neutral", "Well?", "Nobody would see what is given for neutral"),
    ],
    "DecisionWording.allow": [
        Reaches(SCENARIOS, "wording.allow", "Fine"),
        Reaches(OWN_DECISION, "wording.allow", "Fine"),
        Refused(FRAMED, "wording.allow", "Fine", "Nobody would see what is given for allow"),
    ],
    "DecisionWording.deny": [
        Reaches(SCENARIOS, "wording.deny", "Never"),
        Refused(SCENARIOS, "wording.deny", "Enable", "read the same"),
    ],
    "DecisionWording.positive": [
        Reaches(FRAMED, "wording.positive", "Allow it?"),
        Refused(SCENARIOS, "wording.positive", "Allow it?", "Nobody would see what is given for positive"),
    ],
    "DecisionWording.negative": [
        Reaches(FRAMED, "wording.negative", "Block it?"),
        Refused(FRAMED, "wording.negative", "Would you enable this feature?", "read the same"),
    ],
    # The other fields of pages and questions are tried with every kind, further down.
    "Page.key": [
        Describes(SCENARIOS, "pages.0.key", "other"),
        Refused(SCENARIOS, "pages.0.key", "s2", "share the column s2__seconds"),
    ],
    "Page.kind": [Reaches(study_of(page_of("questions")), "pages.0.kind", "settings")],
    "Page.transcript": [Refused(QUESTIONS, "pages.0.transcript", "Hello.", "there is no video")],
    "Page.when": [Reaches(ARMS, "pages.0.when", {"arm": ["b"]})],
    "Page.fill": [
        Refused(QUESTIONS, "pages.0.fill", {"animal": ["cat"]}, "not in the page’s text"),
        Refused(CHECKLIST, "pages.0", page_of("checklist") | {"text": "{age}", "fill": {"age": ["9"]}}, "both an item"),
    ],
    "Page.profile_sets": [
        Reaches(SETTINGS, "pages.0.profile_sets.by_who", "others"),
        Refused(SETTINGS, "pages.0.profile_sets.by_whom", "others", "no layout of the domain"),
    ],
    "Page.default_profile": [Reaches(SETTINGS, "pages.0.default_profile", "shop")],
    "SurveyQuestion.key": [Describes(QUESTIONS, "pages.0.questions.0.key", "other")],
    "SurveyQuestion.kind": [Reaches(OWN_DECISION, "pages.0.questions.0.kind", kind) for kind in ("likert", "number")],
    "SurveyQuestion.text": [
        Reaches(OWN_DECISION | {"conditions": FRAMED["conditions"]}, "pages.0.questions.0.text", "Your cat"),
        Refused(QUESTIONS, "pages.0.questions.0.text", "", "needs its text"),
    ],
    "SurveyQuestion.options": [
        Refused(QUESTIONS, "pages.0.questions.0", question_of("likert", options=["a", "b"]), "2 labels for 7 points"),
        Refused(QUESTIONS, "pages.0.questions.0", question_of("likert", points=2, options=["0", "1"]), "first_point"),
        Refused(QUESTIONS, "pages.0.questions.0.options", ["cat", ""], "empty or holds a line break"),
        Refused(QUESTIONS, "pages.0.questions.0.options", ["cat", "dog\n"], "empty or holds a line break"),
    ],
    "SurveyQuestion.reverse": [Describes(QUESTIONS, "pages.0.questions.0.reverse", True)],
    "SurveyQuestion.minimum": [
        Refused(QUESTIONS, "pages.0.questions.0", question_of("number", minimum="nan"), "must be numbers")
    ],
    "SurveyQuestion.screens_out": [
        Refused(QUESTIONS, "pages.0.questions.0.screens_out", ["cat", "dog"], "every answer would end"),
        Refused(SCREENED, "pages.0.questions.0.correct", "cat", "correct answer would end"),
    ],
    "SurveyQuestion.every": [
        Refused(SCENARIOS, "pages.0.questions", [question_of("likert", every=5)], "only 4 scenarios, so it is never")
    ],
    "Domain.version": [Refused(SCENARIOS, "domain.version", 2, "version")],
    "Domain.key": [Describes(SCENARIOS, "domain.key", "cats")],
    "Domain.name": [Describes(SCENARIOS, "domain.name", "Cats")],
    "Domain.summary": [Describes(SCENARIOS, "domain.summary", "About cats")],
    "Domain.credit": [Describes(SCENARIOS, "domain.credit", "By Ada")],
    "Domain.note": [Describes(SCENARIOS, "domain.note", "Grouped by Ada")],
    "Domain.icon": [Describes(SCENARIOS, "domain.icon", "home")],
    "Domain.lead": [Reaches(SETTINGS, "domain.lead", "whenever")],
    "Domain.sentence": [
        Reaches(SCENARIOS, "domain.sentence", "{who} learns {what}."),
        Refused(CHECKLIST, "domain.sentence", "{who} learns {what}.", "nobody would see the sentence"),
    ],
    "Domain.checklist": [Refused(SCENARIOS, "domain.checklist", True, "needs a checklist page")],
    "Domain.factors": [
        Reaches(CHECKLIST, "domain.factors", WITH_OPTIONS["domain"]["factors"]),
        Refused(
            WITH_OPTIONS,
            "domain.factors",
            [*WITH_OPTIONS["domain"]["factors"], factor("why", "care")],
            "nobody would see the factor “why”",
        ),
    ],
    "Domain.scenarios": [Reaches(CHECKLIST, "domain.scenarios", [["vet", "age"]])],
    "Domain.layouts": [Reaches(SETTINGS, "domain.layouts", [LAYOUTS[1] | {"key": "by_who"}])],
    "Domain.features": [
        Reaches(SETTINGS, "domain.features", []),
        Describes(study_of(page_of("settings")), "domain.features", SETTINGS["domain"]["features"]),
    ],
    "Factor.key": [Describes(SCENARIOS, "domain.factors.0.key", "whom")],
    "Factor.label": [Reaches(SCENARIOS, "domain.factors.0.label", "Recipient")],
    "Factor.levels": [Reaches(CHECKLIST, "domain.factors.1", factor("what", "diet"))],
    "Factor.when": [Reaches(SETTINGS, "domain.factors.0.when", "goes to {}")],
    "Factor.unless": [Reaches(CLAUSES, "domain.factors.1.unless", "is anything but {}")],
    "Factor.nested_in": [Refused(NESTED, "domain.factors.1.nested_in", "", "until the factor has nested_in")],
    "Factor.term": [Describes(SCENARIOS, "domain.factors.0.term", "hasRecipient")],
    "Level.key": [Describes(SCENARIOS, f"{LEVEL}.key", "food")],
    "Level.label": [Reaches(study, f"{LEVEL}.label", "Food") for study in (SCENARIOS, CHECKLIST, SETTINGS)],
    "Level.phrase": [Reaches(SCENARIOS, f"{LEVEL}.phrase", "its food")],
    "Level.help": [
        Reaches(SCENARIOS, f"{LEVEL}.help", "What it eats."),
        *(Reaches(WITH_OPTIONS, f"domain.factors.{factor}.levels.0.help", "In other words.") for factor in range(3)),
    ],
    # What follows is for visitors' questions, maps and summaries, and passes to the study's data sets.
    "Domain.question": [Describes(SCENARIOS, "domain.question", "May {who} know {what}?")],
    "Domain.everyday": [Describes(SCENARIOS, "domain.everyday", [{"who": ["vet"]}])],
    "Domain.map": [Describes(SCENARIOS, "domain.map", {"rows": {"factor": "who"}})],
    "MapAxes.rows": [Describes(MAPPED, "domain.map.rows", {"factor": "who"})],
    "MapAxes.columns": [Describes(MAPPED, "domain.map.columns", {"factor": "who"})],
    "Axis.factor": [Refused(MAPPED, "domain.map.rows.factor", "where", "not a factor")],
    "Axis.bands": [Describes(MAPPED, "domain.map.rows.bands", [])],
    "Band.levels": [Describes(MAPPED, "domain.map.rows.bands.0.levels", ["age"])],
    **{f"Band.{name}": [Describes(MAPPED, f"domain.map.rows.bands.0.{name}", "heart")] for name in BAND_WORDS},
    "Factor.ordered": [Describes(SCENARIOS, "domain.factors.0.ordered", True)],
    "Factor.participle": [Describes(SCENARIOS, "domain.factors.0.participle", "seen by {}")],
    "Factor.only": [Describes(SCENARIOS, "domain.factors.0.only", "Only {} may know")],
    "Level.sensitive": [Describes(SCENARIOS, f"{LEVEL}.sensitive", True)],
    **{f"Level.{name}": [Describes(SCENARIOS, f"{LEVEL}.{name}", "food")] for name in LEVEL_WORDS},
    "Level.also": [Describes(SCENARIOS, f"{LEVEL}.also", "food")],
    "Level.icon": [Reaches(SETTINGS, f"{LEVEL}.icon", "heart")],
    "Level.heading": [Reaches(SETTINGS, "domain.factors.0.levels.0.heading", "Carers")],
    "Level.within": [Reaches(NESTED, f"{LEVEL}.within", "shop")],
    "Level.warning": [
        Reaches(SETTINGS, f"{LEVEL}.warning", "That says a lot."),
        Refused(SETTINGS, f"{LEVEL}.warning", "**Mind**", "just as it is typed"),
    ],
    "Level.absent": [Reaches(CLAUSES, "domain.factors.1.levels.3.absent", True)],
    "Level.terms": [Describes(SCENARIOS, f"{LEVEL}.terms", {"hasPersonalData": "pd:Health"})],
    "Layout.key": [Refused(SETTINGS, "domain.layouts.0.key", "other", "needs a profile set")],
    "Layout.label": [Describes(SETTINGS, "domain.layouts.0.label", "Other")],
    "Layout.help": [Describes(SETTINGS, "domain.layouts.0.help", "For few settings.")],
    "Layout.sections": [Reaches(SETTINGS, "domain.layouts.0.sections", LAYOUTS[1]["sections"])],
    "Section.key": [Describes(SETTINGS, f"{SECTION}.key", "other")],
    "Section.label": [Reaches(SETTINGS, f"{SECTION}.label", "Other")],
    "Section.factors": [Reaches(SETTINGS, f"{SECTION}.factors", ["who"])],
    "Section.help": [
        Reaches(SETTINGS, f"{SECTION}.help", "Tap to switch."),
        Refused(SETTINGS, f"{SECTION}.help", "**Mind**", "just as it is typed"),
    ],
    "Section.ordered": [Reaches(SETTINGS, f"{SECTION}.ordered", True)],
    "Feature.label": [Reaches(SETTINGS, "domain.features.0.label", "Toy offers")],
    "Feature.needs": [Reaches(SETTINGS, "domain.features.0.needs", {"who": ["vet"]})],
    "ProfileSet.version": [Refused(SETTINGS, "profile_sets.0.version", 2, "version")],
    "ProfileSet.key": [Refused(SETTINGS, "profile_sets.0.key", "other", "needs a profile set")],
    "ProfileSet.profiles": [Reaches(SETTINGS, "profile_sets.0.profiles", PROFILES[:1])],
    "ProfileSet.default": [
        Reaches(
            changed(
                changed(SETTINGS, "profile_sets.0.default", PROFILES[0] | {"key": "usual"}),
                "pages.0.default_profile",
                "usual",
            ),
            "profile_sets.0.default.rules",
            [],
        )
    ],
    "Profile.key": [Refused(SETTINGS, f"{PROFILE}.key", "other", "holds the default profile")],
    "Profile.name": [
        Reaches(SETTINGS, f"{PROFILE}.name", "Other"),
        Refused(SETTINGS, f"{PROFILE}.name", "**Mind**", "just as it is typed"),
    ],
    "Profile.rules": [Reaches(SETTINGS, f"{PROFILE}.rules", [])],
    "Profile.group": [Refused(SETTINGS, "profile_sets.0.profiles.1.group", "shop", "covers one group")],
}
# A profile set is a copy of a published one. These fields tell how it was learned, and how visitors are led to it.
OF_A_PUBLISHED_SET = {
    *(f"ProfileSet.{name}" for name in ("name", "origin", "layout", "accuracy", "simulated", "population")),
    *(f"ProfileSet.{name}" for name in ("weak_spots", "direct", "indirect")),
    *(f"ProfileSet.{name}" for name in ("credit", "people", "decisions", "held_out", "loaded")),
    *(f"ProfileSet.{name}" for name in ("tailored", "interviewed")),
    *(f"Profile.{name}" for name in ("description", "people", "allow_rates")),
}

# For each field: what it needs beside it, and a value.
PAGE_FIELDS = {
    "title": ({}, {"title": "Other"}),
    "text": ({}, {"text": "Other words."}),
    "video": ({}, {"video": "https://example.invalid/a.mp4", "transcript": "Hello."}),
    "transcript": ({"video": "https://example.invalid/a.mp4", "transcript": "Hello."}, {"transcript": "Goodbye."}),
    "fill": ({"text": "A {animal}.", "fill": {"animal": ["cat"]}}, {"fill": {"animal": ["dog"]}}),
    "count": ({}, {"count": 3}),
    "min_seconds": ({}, {"min_seconds": 60}),
    "profile_sets": ({}, {"profile_sets": {"layers": "ours"}}),
    "default_profile": ({}, {"default_profile": "vet"}),
    "questions": ({}, {"questions": [question_of("single", text="Other", correct="cat")]}),
}
QUESTION_FIELDS = {
    "text": "Other",
    "options": ["cat", "dog", "a", "b", "c", "d", "e"],
    "points": 5,
    "first_point": 0,
    "low": "Awful",
    "high": "Lovely",
    "reverse": True,
    "minimum": 6,
    "maximum": 4,
    "required": False,
    "correct": {"single": "dog", "multiple": "dog", "otherwise": "2"},
    "screens_out": {"single": ["cat"], "number": ["> 4"], "multiple": ["cat"], "otherwise": ["1"]},
    "not_applicable": "Does not apply",
    "shuffle": True,
    "every": 2,
}


def fields_of(document):
    for name, field in document.model_fields.items():
        title = f"{document.__name__}.{name}"
        yield title
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and issubclass(inner, Document) and title not in OF_A_PUBLISHED_SET:
                yield from fields_of(inner)


def test_every_field_has_a_case():
    by_kind = {f"Page.{name}" for name in PAGE_FIELDS} | {f"SurveyQuestion.{name}" for name in QUESTION_FIELDS}
    # test_rewording.py tries each of these.
    phrases = {f"Phrases.{key}" for key in ENGLISH}
    assert set(fields_of(Definition)) == set(CASES) | by_kind | OF_A_PUBLISHED_SET | phrases


def list_cases():
    parameters = []
    for field_name, cases in CASES.items():
        parameters.extend(pytest.param(case, id=field_name) for case in cases)
    return parameters


@pytest.mark.parametrize("case", list_cases())
def test_a_field_acts_or_is_refused(observer, case):
    case.check(observer)


def test_the_editor_still_opens_the_part_that_is_refused(researcher):
    study = open_study(researcher)
    for case in [case for cases in CASES.values() for case in cases if isinstance(case, Refused)]:
        draft = changed(authoring.as_draft(Definition.read(case.study)), case.path, case.value)
        Study.objects.update(draft=json.dumps(draft))
        study.refresh_from_db()
        problem = find_draft_problem(study)
        if problem:
            assert researcher.get(f"/studies/{study.key}/edit/{problem.address}").status_code == 200, case.path


def acts_or_is_refused(before, after, observe, cause):
    try:
        Definition.read(after)
    except InputError as error:
        assert re.search(cause, str(error))
    else:
        assert observe(after) != observe(before)


@pytest.mark.parametrize(("name", "kind"), list(product(PAGE_FIELDS, PAGE_KINDS)))
def test_a_field_of_a_page_acts_or_is_refused_with_every_kind(observer, name, kind):
    beside, value = PAGE_FIELDS[name]
    domain = CHECKLIST_DOMAIN if kind == "checklist" else DOMAIN
    before = study_of(page_of(kind) | beside, domain=domain)
    after = study_of(page_of(kind) | beside | value, domain=domain)
    acts_or_is_refused(before, after, observer.what_people_meet, "does nothing|takes no questions|condition start")


@pytest.mark.parametrize(
    ("name", "kind", "page_kind"),
    [
        *product(QUESTION_FIELDS, QUESTION_KINDS, ["questions", "scenarios"]),
        *product(QUESTION_FIELDS, ["likert", "single"], ["comprehension"]),
    ],
)
def test_a_field_of_a_question_acts_or_is_refused_with_every_kind(observer, name, kind, page_kind):
    question = question_of(kind)
    if page_kind == "comprehension":
        question["correct"] = "cat" if kind == "single" else "1"
    value = QUESTION_FIELDS[name]
    if isinstance(value, dict):
        value = value.get(kind, value["otherwise"])
    before = study_of(page_of(page_kind, question), LAST)
    after = study_of(page_of(page_kind, question | {name: value}), LAST)
    # That an item is reversed is for the analysis, and participants must not notice it.
    observe = observer.what_is_recorded if name == "reverse" else observer.what_people_meet
    acts_or_is_refused(before, after, observe, f"{name} does nothing|not an answer|marked as optional")


@pytest.mark.parametrize(
    ("study", "varied"),
    [
        (SCENARIOS, condition("framing", "positive", "negative", "neutral")),
        (SCENARIOS, condition("default", "allow", "deny", "none")),
        (OWN_DECISION, condition("framing", "positive", "negative", "neutral")),
        (OWN_DECISION, condition("default", "allow", "deny", "none")),
        (SETTINGS, condition("start", "all_on", "all_off", "default", "profiles")),
        (SETTINGS | {"pages": [page_of("settings")]}, condition("layout", "by_who", "by_what")),
    ],
)
def test_each_level_of_a_condition_is_met_differently(observer, study, varied):
    met = {
        str(observer.what_people_meet(study | {"conditions": [varied | {"levels": [level]}]}))
        for level in varied["levels"]
    }
    assert len(met) == len(varied["levels"])
