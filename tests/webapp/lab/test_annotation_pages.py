"""A researcher orders a factor, marks what is sensitive, lists what makes everyday sense, and lays out the map."""

import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from lxml import html

from recommender.base.errors import InputError
from recommender.preferences.interview.interviews import Interview
from recommender.preferences.interview.questions import Said
from tests.samples import FACTORS, HOUSEHOLD, every, grid_domain, planted_checklist, planted_rows
from tests.webapp.people import Researcher, Visitor, api, text
from tests.webapp.studies.helpers import Person, open_study
from webapp.lab import annotating
from webapp.lab.forms.everyday_form import EverydayForm
from webapp.lab.models import DataSet
from webapp.preferences.models import StoredDomain

pytestmark = pytest.mark.usefixtures("site")

NEAR_TO_FAR = ("family", "doctor", "advertiser")
PAGES = ("labels/", "labels/0/", "how-far/", "sensitive/", "everyday/", "question/", "map/")


class Editor:
    """Fills in a domain's forms as a browser does: it sends back whatever the page holds."""

    def __init__(self, researcher, data_set):
        self.researcher = researcher
        self.key = data_set.domain.key
        self.address = f"/lab/domains/{self.key}/"

    @property
    def domain(self):
        return StoredDomain.objects.get(key=self.key).domain

    def read_form(self, page):
        form = html.fromstring(self.researcher.get(self.address + page).content).xpath("//form[@novalidate]")[0]
        values = {}
        for name, value in form.form_values():
            # A browser drops the line break that opens a text area.
            values.setdefault(name, []).append(value.removeprefix("\n"))
        return values

    def send(self, page, fields):
        return self.researcher.post(self.address + page, self.read_form(page) | fields, follow=True)

    def name(self, part, factor, level):
        domain = self.domain
        return f"{part}-{domain.position(factor)}-{domain.factor(factor).keys.index(level)}"

    def tick(self, **levels_by_factor):
        domain = self.domain
        fields = {}
        for factor, levels in levels_by_factor.items():
            fields[f"levels-{domain.position(factor)}"] = [domain.factor(factor).keys.index(key) for key in levels]
        return fields

    def order(self, levels, factor="recipient", **fields):
        steps = {self.name("step", factor, level): step for step, level in enumerate(levels, start=1)}
        return self.send("how-far/", {"factor": self.domain.position(factor), **steps, **fields})

    def lay_out(self, rows, columns, groups=(), **fields):
        sides = {"rows": self.domain.position(rows), "columns": self.domain.position(columns) if columns else ""}
        typed = {self.name("group", factor, level): group for factor, level, group in groups}
        return self.send("map/", sides | typed | fields)

    def annotate_fully(self):
        self.order(NEAR_TO_FAR, **{self.name("choice", "recipient", "family"): "Only my family"})
        self.send("sensitive/", self.tick(data=["photos"]))
        self.send("everyday/", self.tick(data=["photos", "voice", "health"], time=["day"]))
        self.send("question/", {"question": "Your {data}, by {time}. How far?"})
        self.lay_out("data", "recipient", [("data", "photos", "Media"), ("data", "voice", "media ")])


@pytest.fixture
def data_set(researcher):
    return researcher.data_set(planted_rows(36, 16))


@pytest.fixture
def editor(researcher, data_set):
    return Editor(researcher, data_set)


def assert_fully_annotated(domain):
    assert domain.ordered_factor.keys == NEAR_TO_FAR
    assert domain.ordered_factor.levels[0].choice == "Only my family"
    assert [level.key for level in domain.factor("data").levels if level.sensitive] == ["photos"]
    assert domain.everyday == ({"data": ["health", "photos", "voice"], "time": ["day"]},)
    assert domain.question == "Your {data}, by {time}. How far?"
    assert [(band.label, band.levels) for band in domain.map.rows.bands] == [("Media", ("photos", "voice"))]
    assert domain.map.columns.factor == "recipient"


def test_all_of_it_survives_relabelling_layouts_and_publishing_again(researcher, data_set, editor):
    editor.annotate_fully()
    position = editor.domain.position("recipient")
    editor.send(f"labels/{position}/", {"label-0": "My family", "short-0": "Family", "icon-0": "home"})
    editor.send(f"labels/{position}/", {"label-0": "Relatives"})
    editor.send("labels/", {"name": "Sharing"})
    researcher.post(f"{editor.address}first/2/")
    researcher.post(f"{data_set.get_absolute_url()}report/", {"sections": "time\nrecipient | data"})
    candidate = researcher.learned(data_set)
    for offer in (0, 1):
        researcher.publish(candidate, offer)
    domain = editor.domain
    assert len(domain.layouts) == 2
    assert_fully_annotated(domain)
    nearest = domain.ordered_factor.levels[0]
    assert (nearest.label, nearest.short, nearest.icon) == ("Relatives", "Family", "home")


def test_visitors_get_the_questions_and_the_map(researcher, data_set, editor):
    researcher.publish(researcher.learned(data_set))
    editor.annotate_fully()
    question = api("POST", f"domains/{editor.key}/interview", {"answers": []}).json()["question"]
    assert question["scenario"]["time"] == "day"
    assert len(question["steps"]) == len(NEAR_TO_FAR)
    assert "Only my family" in text(Visitor.of(editor.key).page("interview/"))
    assert "Media" in text(Visitor.choosing(editor.key, None).page("settings/"))


def test_sending_a_form_back_unchanged_changes_nothing(editor):
    editor.annotate_fully()
    before = editor.domain
    for page in set(PAGES) - {"everyday/"}:
        assert "Saved." in text(editor.send(page, {}))
    assert editor.domain == before


def test_reordering_changes_nobodys_settings(researcher, data_set, editor):
    researcher.publish(researcher.learned(data_set))
    editor.order(NEAR_TO_FAR)
    visitor = Visitor.choosing(editor.key, "relaxed")
    visitor.change("cell", levels={"recipient": ["doctor"], "data": ["voice"]}, choice="block")
    visitor.change("cell", levels={"recipient": ["doctor"], "data": ["photos"]}, choice="allow")
    visitor.change("never", levels={"recipient": ["advertiser"], "data": ["health"]}, on=True)
    before = [visitor.decision(scenario) for scenario in every(FACTORS)]
    assert visitor.settings()["revision"] >= 2
    assert set(before) == {"allow", "deny"}
    chance = random.Random(0)
    for factor in ("recipient", "data", "recipient"):
        levels = chance.sample(FACTORS[factor], len(FACTORS[factor]))
        editor.order(levels, factor)
        assert editor.domain.ordered_factor.keys == tuple(levels)
        assert [visitor.decision(scenario) for scenario in every(FACTORS)] == before


def test_a_published_model_reads_levels_by_key_in_any_order(researcher, data_set, editor):
    researcher.publish(researcher.learned(data_set, method="personal"))
    profile_set = StoredDomain.objects.get(key=editor.key).offered.profile_set
    scenarios = random.Random(0).sample(every(FACTORS), 10)
    said = [
        Said(scenario=each, decision="deny" if each["recipient"] == "advertiser" else "allow") for each in scenarios
    ]
    before = Interview(editor.domain, profile_set).guess(said)
    editor.order(FACTORS["recipient"][::-1])
    editor.order(FACTORS["data"][::-1], "data")
    editor.send("how-far/", {"factor": ""})
    assert editor.domain.factor("recipient").keys[0] == "family"
    assert before.allowed
    assert Interview(editor.domain, profile_set).guess(said) == before


def test_a_form_from_before_a_reordering_cannot_label_the_wrong_level(researcher, editor):
    page = f"labels/{editor.domain.position('recipient')}/"
    stale = editor.read_form(page)
    editor.order(NEAR_TO_FAR)
    assert "Nothing was saved" in text(researcher.post(editor.address + page, stale, follow=True))
    assert editor.domain.factor("recipient").level("family").label == "family"


def test_an_edit_never_overwrites_one_that_came_between(editor):
    stored = StoredDomain.objects.get(key=editor.key)
    editor.order(NEAR_TO_FAR)
    with pytest.raises(InputError, match="changed just now"):
        annotating.save_annotations(stored, stored.domain.with_changes(name="Late"))
    assert editor.domain.ordered_factor


def test_a_preview_shows_the_map_and_saves_nothing(editor):
    page = editor.lay_out("data", "time", [("data", "photos", "Media"), ("data", "voice", "Media")], preview="")
    assert [row.band.label for row in page.context["preview"].map.rows] == ["Media", "health", "location"]
    assert "Not saved yet" in text(page)
    assert editor.domain.map is None


def test_mistakes_are_named_in_the_researchers_words(editor):
    editor.send(f"labels/{editor.domain.position('recipient')}/", {"label-1": "My GP"})
    twice = {editor.name("step", "recipient", "doctor"): 1}
    assert "“My GP” and “family” are both step 1" in text(editor.order(NEAR_TO_FAR, **twice))
    assert "“Data” cannot be both" in text(editor.lay_out("data", "data"))
    assert "Tick the levels" in text(editor.send("everyday/", {}))

    editor.order(NEAR_TO_FAR)
    ends = [("recipient", "family", "Ends"), ("recipient", "advertiser", "Ends")]
    assert "“Ends” would skip “My GP”" in text(editor.lay_out("data", "recipient", ends))
    editor.lay_out("data", "recipient", [("recipient", "family", "Close"), ("recipient", "doctor", "Close")])
    assert "“Close” would skip “advertiser”" in text(editor.order(["family", "advertiser", "doctor"]))
    assert editor.domain.ordered_factor.keys == NEAR_TO_FAR


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        ("{data}?", "lacks {time}"),
        ("{data.noun} by {time}?", "lacks {data}"),
        ("{data} by {time} to {recipient}?", "Leave out {recipient}"),
        ("{data} by {time} in {place}?", "{place} is not a factor"),
        ("{data}[ by {time}?", "Each [ needs its ]"),
    ],
)
def test_a_question_that_could_not_be_used_is_refused(editor, question, problem):
    editor.order(NEAR_TO_FAR)
    assert problem in text(editor.send("question/", {"question": question}))
    assert editor.domain.question == ""


def test_a_question_that_a_new_order_spoils_is_pointed_out(editor):
    editor.annotate_fully()
    assert "Your wording of the question is not used" in text(editor.order(["day", "night"], "time"))


def test_a_combination_can_be_changed_and_removed(researcher, editor):
    for levels in (["voice"], ["photos"], ["photos"]):
        page = editor.send("everyday/", editor.tick(data=levels))
    voice, photos = (combination["id"] for combination in page.context["form"].combinations())
    editor.send(f"everyday/?change={photos}", editor.tick(time=["night"]))
    for _twice in range(2):
        researcher.post(f"{editor.address}everyday/", {"remove": voice})
    assert editor.domain.everyday == ({"data": ["photos"], "time": ["night"]},)


def test_a_combination_that_the_data_lacks_is_refused(researcher):
    rows = [row for row in planted_rows(30) if (row["data"], row["time"]) != ("voice", "night")]
    editor = Editor(researcher, researcher.data_set(rows))
    assert "No scenario in your data" in text(editor.send("everyday/", editor.tick(data=["voice"], time=["night"])))


def test_combinations_that_overlap_in_too_many_ways_are_refused():
    rules = [{f"f{position}": ["l0"] for position in range(first, first + 4)} for first in range(0, 24, 4)]
    domain = grid_domain([3] * 24, everyday=rules)
    (problem,) = EverydayForm(QueryDict("levels-0=0&levels-4=0"), domain).non_field_errors()
    assert "overlap in too many ways" in problem


def test_a_renamed_group_keeps_its_icon_and_the_map_can_be_dropped(researcher, editor):
    editor.annotate_fully()
    (icon_field,) = [name for name in editor.read_form("map/") if name.startswith("icon-")]
    editor.send("map/", {icon_field: "camera"})
    editor.lay_out("data", "recipient", [("data", "photos", "Recordings"), ("data", "voice", "Recordings")])
    assert [(band.label, band.icon) for band in editor.domain.map.rows.bands] == [("Recordings", "camera")]
    researcher.post(f"{editor.address}map/", {"automatic": ""})
    assert editor.domain.map is None


def test_the_most_levels_fit_every_form_and_can_be_grouped_into_columns(researcher):
    rows = []
    for number in range(2000):
        levels = {"app": f"app {number % 500:03}", "shop": f"shop {number % 499:03}"}
        rows.append({"participant": number % 20, **levels, "decision": "allow" if number % 3 else "deny"})
    editor = Editor(researcher, researcher.data_set(rows, factors=("app", "shop")))
    editor.send(f"labels/{editor.domain.position('app')}/?page=5", {"label-499": "The last"})
    assert editor.domain.factor("app").levels[499].label == "The last"
    assert "“Shop” would make 499 columns" in text(editor.lay_out("app", "shop"))
    position = editor.domain.position("shop")
    editor.lay_out("app", "shop", **{f"group-{position}-{number}": f"Part {number // 100}" for number in range(499)})
    assert len(editor.domain.map.columns.bands) == 5


def test_a_checklist_has_every_form_but_that_for_an_order(researcher):
    rows, _questionnaire = planted_checklist(people=12)
    editor = Editor(researcher, researcher.data_set(rows, factors=("group", "item")))
    assert researcher.get(f"{editor.address}how-far/").status_code == 404
    editor.send("sensitive/", editor.tick(item=["pulse"]))
    editor.send("everyday/", editor.tick(group=["phone"]))
    page = editor.lay_out("item", None, [("item", "height", "Size"), ("item", "weight", "Size")])
    rows = {row.band.label: row.cells[0].state for row in page.context["preview"].map.rows}
    assert (rows["Size"], rows["pulse"]) == ("allowed", "ask")
    assert {question.levels[0].key for question in page.context["preview"].questions} == {"phone"}


def test_a_new_file_with_the_same_factors_takes_it_all_over_unless_told_not_to(researcher, editor):
    editor.annotate_fully()
    again = researcher.data_set(planted_rows(12, seed=1))
    assert_fully_annotated(again.domain.domain)
    assert "were taken from “Survey”" in text(researcher.get(again.get_absolute_url()))
    assert not researcher.data_set(afresh="on").domain.domain.ordered_factor
    assert not researcher.data_set(factors=("recipient", "data")).domain.domain.ordered_factor
    assert not Researcher("lee").data_set().domain.domain.ordered_factor


def test_it_can_be_copied_from_a_file_or_from_ones_own_domain_but_not_from_anothers(researcher, editor):
    editor.annotate_fully()
    own = Editor(researcher, researcher.data_set(afresh="on"))
    own.send("copy/", {"source": editor.key})
    assert_fully_annotated(own.domain)

    lee = Researcher("lee")
    other = Editor(lee, lee.data_set())
    assert "Choose what to copy from" in text(other.send("copy/", {"source": editor.key}))
    assert lee.get(f"{editor.address}domain.yaml").status_code == 404
    file = SimpleUploadedFile("domain.yaml", researcher.get(f"{editor.address}domain.yaml").content)
    other.send("copy/", {"file": file})
    assert_fully_annotated(other.domain)


@pytest.mark.parametrize(
    ("content", "problem"),
    [(b"factors: [", "not valid YAML"), (HOUSEHOLD.model_dump_json(exclude_defaults=True).encode(), "has none of")],
)
def test_a_file_that_does_not_fit_is_refused(editor, content, problem):
    assert problem in text(editor.send("copy/", {"file": SimpleUploadedFile("domain.yaml", content)}))


def test_only_the_owner_edits_and_nobody_edits_a_built_in_domain(administrator, editor):
    for page in (*PAGES, "copy/"):
        assert administrator.post(editor.address + page).status_code == 404
        assert administrator.post(f"/lab/domains/household/{page}").status_code == 404


def test_a_built_in_studys_data_keeps_the_built_in_annotations_and_then_the_researchers(researcher):
    study = open_study(researcher, domain="household")
    for _person in range(12):
        Person(study).consent().finish()
    researcher.post(f"/studies/{study.key}/data-set/")
    data_set = DataSet.objects.get()
    researcher.publish(researcher.learned(data_set, method="one-rule"))
    editor = Editor(researcher, data_set)
    assert editor.domain.ordered_factor == HOUSEHOLD.ordered_factor
    assert editor.domain.factor("what").level("camera").sensitive
    assert editor.domain.everyday
    assert editor.domain.map == HOUSEHOLD.map

    editor.send("sensitive/", editor.tick(what=["tv"]))
    researcher.post(f"/studies/{study.key}/data-set/")
    assert DataSet.objects.first().domain.domain.factor("what").level("tv").sensitive
