"""What the editor does for a researcher who has no YAML: adding by name, the preview, and errors in its own words."""

import json

import pytest
from lxml import html

from surveys import authoring
from surveys.models import Study
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, edit, open_study

pytestmark = pytest.mark.usefixtures("site")


def start(researcher, template):
    return researcher.post("/studies/", {"template": template}).url + "edit/"


def drafted():
    return authoring.read_drafted_definition(Study.objects.get())


def problem_on(reply):
    (caution,) = html.fromstring(reply.content.decode()).xpath("//*[@id='page']/p[@class='caution']")
    return " ".join(caution.text_content().split()).removeprefix("The draft cannot be launched yet. "), caution.xpath(
        ".//@href"
    )


def test_lines_become_parts_with_keys_of_their_words(researcher):
    editor = start(researcher, "blank")
    edit(researcher, f"{editor}domain/", **{"adding-factors": "Who gets it\nStatus"}, add="factors")
    edit(researcher, f"{editor}domain/factors/0/", **{"adding-levels": "The Ärztin\n\n24/7 care\närztin\nAll\n?"})
    edit(researcher, f"{editor}domain/factors/1/", **{"adding-levels": "Anything"})
    who, status = drafted().factors
    assert (who.key, status.key) == ("who_gets_it", "status2")
    assert who.keys == ("arztin", "level_24_7_care", "arztin2", "all2", "level")
    assert who.levels[0].label == "The Ärztin"


def test_a_problem_is_named_by_the_editors_titles_and_leads_to_its_form(researcher):
    editor = start(researcher, "flows")
    reply = edit(researcher, f"{editor}pages/4/questions/2/", keep_last="1")
    assert problem_on(reply) == (
        "About you › What is your gender?: "
        "“Options that stay at the end” does nothing, since the options are not shuffled.",
        [f"{editor}pages/4/questions/2/"],
    )
    reply = edit(researcher, f"{editor}domain/", **{"adding-factors": "Place"})
    assert problem_on(reply) == (
        "Factors and sentence › Place › Levels: Add at least one.",
        [f"{editor}domain/factors/4/"],
    )


def test_a_new_key_is_carried_into_all_that_names_the_old_one(researcher):
    editor = start(researcher, "flows")
    edit(researcher, f"{editor}pages/4/", text="You said {owns}.")
    for path, key in (
        ("domain/factors/0/", "device"),
        ("domain/factors/3/", "terms"),
        ("domain/factors/3/levels/0/", "bare"),
    ):
        edit(researcher, editor + path, key=key)
    edit(researcher, f"{editor}pages/3/questions/0/", key="has")
    definition = drafted()
    assert definition.between_keys == ("device", "attribute")
    assert (definition.baseline, definition.pages[1].only, definition.pages[2].rows) == (
        {"terms": "bare"},
        {"terms": ["bare"]},
        "terms",
    )
    assert (definition.pages[4].text, definition.pages[4].questions[0].when) == ("You said {has}.", {"has": ["Yes"]})


def test_labels_set_the_number_of_points(researcher):
    editor = start(researcher, "blank")
    edit(researcher, f"{editor}pages/0/", **{"adding-questions": "Is it good?"})
    edit(researcher, f"{editor}pages/0/questions/0/", options="No\nSo-so\nYes")
    assert drafted().pages[0].questions[0].points == 3


@pytest.mark.parametrize(
    ("template", "path", "typed", "shown"),
    [
        ("blank", "", {"consent": "**Sure?**"}, "<strong>Sure?</strong>"),
        ("blank", "phrases/", {"agree": "Einverstanden"}, "Einverstanden"),
        ("flows", "domain/factors/2/levels/5/", {"phrase": "a sheriff"}, "a sheriff</mark>"),
        ("flows", "pages/2/questions/0/", {"not_applicable": "Absurd"}, "asks “acceptability” in another way"),
        ("flows", "pages/4/", {"text": "You said {owns}."}, "You said Yes."),
        ("routines", "pages/1/vignettes/7/", {"text": "Toast"}, "<p>Toast</p>"),
        ("household", "wording/", {"allow": "Go ahead"}, "Go ahead"),
        ("fitness", "pages/0/", {"min_seconds": "-1"}, "Least seconds on the page: This must be greater"),
    ],
)
def test_the_preview_follows_the_typing_and_saves_nothing(researcher, template, path, typed, shown):
    editor = start(researcher, template)
    before = Study.objects.get().draft
    assert shown in text(edit(researcher, editor + path, previewing="1", **typed))
    assert Study.objects.get().draft == before


def test_a_mistake_further_on_does_not_hide_a_pages_preview(researcher):
    editor = start(researcher, "flows")
    edit(researcher, f"{editor}pages/4/", when="nothing: here")
    assert (
        "How acceptable is this in each case?"
        in html.fromstring(researcher.get(f"{editor}pages/1/").content.decode())
        .get_element_by_id("preview")
        .text_content()
    )


def test_typed_lines_survive_a_colleagues_save(researcher):
    editor = start(researcher, "blank")
    (form,) = html.fromstring(researcher.get(editor).content.decode()).xpath("//form[@class='editor']")
    edit(researcher, editor, title="Theirs")
    reply = researcher.post(editor, dict(form.form_values()) | {"adding-pages": "My page"})
    assert "My page</textarea>" in text(reply)
    assert len(json.loads(Study.objects.get().draft)["pages"]) == 1


def test_before_a_launch_the_overview_says_which_columns_change_their_meaning(researcher):
    study = open_study(researcher, authoring.read_template("flows"))
    home = f"/studies/{study.key}/"
    edit(researcher, f"{home}edit/pages/4/questions/1/", maximum="99")
    edit(researcher, f"{home}edit/pages/4/questions/2/", key="sex")
    edit(researcher, f"{home}edit/domain/factors/2/levels/0/", key="company")
    warnings = ["on offer for “age” differ", "the key “gender” any more", "“recipient” no longer has “maker”"]
    assert not any(warning in text(researcher.get(home)) for warning in warnings)
    Person(study).consent()
    assert all(warning in text(researcher.get(home)) for warning in warnings)
