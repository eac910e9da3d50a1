import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from surveys import authoring
from surveys.models import Study
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, edit, open_study

pytestmark = pytest.mark.usefixtures("site")


@pytest.mark.parametrize("key", authoring.TEMPLATES)
def test_a_downloaded_draft_uploads_as_the_same_study(researcher, key):
    address = researcher.post("/studies/", {"template": key}).url
    file = SimpleUploadedFile("study.yaml", researcher.get(f"{address}definition.yaml").content)
    researcher.post("/studies/", {"file": file})
    assert [authoring.read_drafted_definition(study) for study in Study.objects.all()] == [
        authoring.read_template(key)
    ] * 2


@pytest.mark.parametrize("key", authoring.TEMPLATES)
def test_saving_forms_untouched_changes_nothing(researcher, key):
    address = researcher.post("/studies/", {"template": key}).url + "edit/"
    template = authoring.read_template(key)
    pages = [f"pages/{position}/" for position in range(len(template.pages))]
    paths = ["", "domain/", "panel/", "wording/", "watch/", "phrases/", *pages]
    if template.domain:
        last_factor = f"domain/factors/{len(template.factors) - 1}/"
        paths += [last_factor, f"{last_factor}levels/0/", f"{pages[-1]}questions/0/"]
    if "vignette" in template.design_columns:
        paths.append("pages/1/vignettes/0/")
    for path in paths:
        assert "Saved in the draft" in text(edit(researcher, address + path)), path
    assert authoring.read_drafted_definition(Study.objects.get()) == authoring.read_template(key)


def test_a_study_is_edited_in_forms_and_people_see_it_only_once_launched(researcher):
    study = open_study(researcher)
    home = f"/studies/{study.key}/"
    assert "{f1} is missing" in text(edit(researcher, f"{home}edit/domain/", sentence="Think of {f0}."))
    researcher.post(f"{home}state/")
    edit(researcher, f"{home}edit/domain/", sentence="Think of {f0} <evil>and</evil> {f1}.")
    edit(researcher, f"{home}edit/", consent="Fresh terms", impossible="f0: l0; f1: l0 | l1", add="conditions")
    edit(researcher, f"{home}edit/conditions/0/", key="framing", levels="negative")
    assert "small letters" in text(edit(researcher, f"{home}edit/pages/1/questions/0/", key="Not a key"))
    edit(researcher, f"{home}edit/", remove="pages/1/")
    assert "Fresh terms" not in Person(study).text
    assert study.versions.count() == 1
    researcher.post(f"{home}state/")
    person = Person(study).consent()
    assert "Would you disable" in person.text
    assert "Page 1 of 2" in person.text
    assert not person.page.xpath("//evil")


def test_two_editors_do_not_overwrite_each_other_unawares(researcher):
    study = open_study(researcher)
    edit(researcher, f"/studies/{study.key}/edit/", title="First")
    page = edit(researcher, f"/studies/{study.key}/edit/", title="Second", revision=0)
    assert "changed in the meantime" in text(page)
    assert 'value="Second"' in text(page)
    assert str(Study.objects.get()) == "First"


def test_a_change_of_kind_asks_before_it_drops_options(researcher):
    study = open_study(researcher)
    question = "edit/pages/1/questions/0/"
    address = f"/studies/{study.key}/{question}"
    edit(researcher, address, kind="single")
    edit(researcher, address, options="red\nblue")
    asked = edit(researcher, address, kind="text")
    assert "no use for: Options" in text(asked)
    assert "blue" in Study.objects.get().draft
    researcher.post(address, dict(html.fromstring(asked.content).xpath("//form[@class='editor']")[0].form_values()))
    assert "blue" not in Study.objects.get().draft


def test_a_renamed_level_is_renamed_in_the_profiles_too(researcher):
    address = researcher.post("/studies/", {"template": "interface"}).url
    edit(researcher, f"{address}edit/domain/factors/0/levels/0/", key="at_home")
    study = Study.objects.get()
    assert authoring.read_drafted_definition(study).domain.factors[0].keys[0] == "at_home"
    assert '"local"]' not in study.draft
