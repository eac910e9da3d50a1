import gzip

import pytest
from lxml import html

from surveys import authoring
from tests.samples import as_csv, planted_rows
from tests.webapp.people import Researcher, Visitor, text
from tests.webapp.reports.helpers import computed
from tests.webapp.studies.helpers import open_study
from webapp.lab.models import Upload
from webapp.studies.rehearsal import rehearse

pytestmark = pytest.mark.usefixtures("site")


def test_what_identifies_people_is_never_stored(researcher):
    researcher.upload(
        as_csv([row | {"IPAddress": "192.0.2.9", "contact": "a@example.invalid"} for row in planted_rows()])
    )
    stored = gzip.decompress(Upload.objects.get().content).decode()
    assert "doctor" in stored
    assert "192.0" not in stored
    assert "example" not in stored


def test_the_file_is_self_contained_and_markup_stays_text(researcher):
    data_set = researcher.data_set(
        [row | {"data": row["data"].replace("voice", "<script>x</script>")} for row in planted_rows()]
    )
    address = f"{data_set.get_absolute_url()}report/"
    assert Researcher("other").get(address).status_code == 404
    computed(researcher, address)
    page = html.fromstring(researcher.get(address, {"as": "file"}).content)
    # The rates of three factors, a heat map and a forest plot.
    assert len(page.xpath("//svg")) == 5
    assert not page.xpath("//script | //link | //*[@src] | //form")


def test_profiles_can_be_published_in_the_researchers_layout(researcher):
    data_set = researcher.data_set()
    address = f"{data_set.get_absolute_url()}report/"
    assert "“colour” is not a factor" in text(researcher.post(address, {"sections": "colour"}))
    researcher.post(address, {"sections": "time\nrecipient | data"})
    data_set.refresh_from_db()
    researcher.publish(researcher.learned(data_set), offer=1, **{"profile-1": "Mine"})
    layers = Visitor.choosing(data_set.domain.key, "mine").page("details/").context["layers"]
    assert [layer.section.factors for layer in layers] == [("time",), ("recipient", "data")]


def test_a_study_without_decisions_gets_its_scales(researcher):
    study = open_study(researcher, authoring.read_template("interface"))
    list(rehearse(study, 12, 0))
    page = computed(researcher, f"/studies/{study.key}/report/", paths="trust: layout")
    assert len(page.context["findings"].questionnaire.scales) == 12
    assert "There is no factor analysis. That takes at least 108 people" in text(page)


def test_a_study_without_answers_says_so_and_computes_nothing(researcher):
    study = open_study(researcher)
    assert "nothing to report yet" in text(researcher.post(f"/studies/{study.key}/report/", {"compute": ""}))
    assert not study.reports.exists()
