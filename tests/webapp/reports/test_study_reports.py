"""A study's report on its page, and from its export by the command and by R."""

import json
import sqlite3
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from lxml import html

from recommender import report
from surveys.definitions.studies import Definition
from surveys.exports.codebook import build_codebook
from surveys.exports.files import as_csv
from surveys.exports.tables import StudyExport
from tests.needs import ROOT
from tests.recommender.statistics.running_r import check_script_reproduces
from tests.samples import planted_rows
from tests.surveys.samples import RATING, block, flow_study
from tests.webapp.people import text
from tests.webapp.reports.helpers import computed
from tests.webapp.studies.exporting import make_data_set
from tests.webapp.studies.helpers import launch_changes, open_study
from webapp.reports.models import Report
from webapp.studies.rehearsal import rehearse

pytestmark = pytest.mark.usefixtures("site")

AGREEMENT = ["Disagree", "Undecided", "Agree"]
ABOUT_YOU = {
    "key": "you",
    "title": "You",
    "questions": [{"key": "wary", "kind": "single", "text": "Wary?", "options": AGREEMENT}],
}
FLOWS = flow_study(block(rows="principle"), ABOUT_YOU, conditions=[{"key": "sender"}], baseline={"principle": "none"})


def run_command(*arguments):
    output = StringIO()
    call_command("report", *arguments, stdout=output)
    return output.getvalue()


def write_export(study, folder):
    export = StudyExport(study)
    tables = {"decisions": export.decisions, "participants": export.participants, "codebook": build_codebook(export)}
    for name, table in tables.items():
        (folder / f"{name}.csv").write_bytes(b"".join(as_csv(table)))
    return folder / "decisions.csv"


def test_the_export_of_a_study_without_scenarios_gives_the_pages_scales(researcher, tmp_path):
    questions = [{"key": f"wary_{number}", "kind": "likert", "text": "Wary?", "points": 5} for number in (1, 2, 3)]
    questions[2]["reverse"] = True
    study = open_study(researcher, domain=None, pages=[ABOUT_YOU | {"questions": questions}])
    list(rehearse(study, 12, 0))
    (scale,) = report(write_export(study, tmp_path)).findings.questionnaire.scales
    assert scale.turned_on == {"wary_3": (1, 5)}
    assert [scale] == computed(researcher, f"/studies/{study.key}/report/").context["findings"].questionnaire.scales


def test_a_study_of_ratings_has_one_report_on_its_page_from_its_export_and_in_r(researcher, tmp_path):
    study = open_study(researcher, Definition.read(FLOWS))
    list(rehearse(study, 24, drop_out=0.1, effects={("principle", "asked"): 6}))
    address = f"/studies/{study.key}/report/"
    page = computed(researcher, address, covariates="wary\nposition")
    assert "Cumulative-logit (ordinal) mixed model" in text(page)
    assert "Time on each page" in text(page)

    decisions = write_export(study, tmp_path)
    printed = json.loads(run_command(decisions, "--covariates=wary,position", "--json"))
    findings = page.context["findings"].plain()
    assert printed["findings"]["effects"]["level_effects"] == findings["effects"]["level_effects"]
    assert printed["findings"]["page_times"] == findings["page_times"]
    assert printed["methods"] == page.context["findings"].methods
    assert printed["left_out"]["the participant is not usable"] > 0
    (planted,) = [effect for effect in printed["effects"] if effect["level"] == "asked"]
    assert planted["reference"] == "none"
    assert 1 < planted["low"] < 6 < planted["high"]
    check_script_reproduces(tmp_path, text(researcher.get(address, {"as": "mixed-model"})), printed["effects"])

    # A baseline that is a covariate does not explain itself.
    adjusted = report(decisions, covariates=["fine__baseline"])
    assert [effect["level"] for effect in adjusted.effects if effect["factor"] == "principle"] == ["paid"]

    # Without the other files, the export is recognised by its columns.
    with_codebook = report(decisions)
    (tmp_path / "codebook.csv").unlink()
    (tmp_path / "participants.csv").unlink()
    assert report(decisions).tests == pytest.approx(with_codebook.tests, rel=1e-2)


def test_versions_with_another_design_or_scale_are_left_out_by_the_page_the_command_and_r(researcher, tmp_path):
    turned = RATING | {"options": RATING["options"][::-1]}
    pages = [block(rows="principle", count=2)]
    study = open_study(researcher, Definition.read(flow_study(*pages, conditions=[{"key": "sender"}])))
    for people, changes in (
        (2, {"conditions": [], "pages": [pages[0] | {"questions": [turned]}]}),
        (3, {"pages": pages}),
        (14, {}),
    ):
        list(rehearse(study, people, 0, effects={("principle", "asked"): 6}))
        launch_changes(study, **changes)
        study.refresh_from_db()

    result = report(write_export(study, tmp_path))
    assert result.findings.effects.people == 14
    assert "other factors or conditions than the latest: 2" in str(result.summary()["notes"])
    assert "on another scale are left out: “fine”" in str(result.summary()["notes"])
    address = f"/studies/{study.key}/report/"
    assert (
        computed(researcher, address).context["findings"].effects.level_effects == result.findings.effects.level_effects
    )
    check_script_reproduces(tmp_path, text(researcher.get(address, {"as": "mixed-model"})), result.effects)


def test_a_model_that_cannot_be_is_refused_by_the_form(researcher):
    rows = [row | {"worry": number % 5} for number, row in enumerate(planted_rows(12))]
    address = f"{researcher.data_set(rows, ratings=['worry']).get_absolute_url()}report/"
    refusals = [
        ("outcome", "time", "not one of the available choices"),
        ("model", "linear", "A decision has a logistic model"),
        ("covariates", "age", "“age” is not a possible covariate"),
        ("references", "time: noon", "“noon” is not a level of “time”"),
        ("references", "hour: noon", "“hour” is not a term"),
    ]
    for field, value, message in refusals:
        assert message in researcher.post(address, {"compute": "", field: value}).context["form"].errors[field][0]
    assert not Report.objects.exists()
    assert "Linear mixed model" in text(computed(researcher, address, outcome="worry", model="linear"))


def test_any_two_factors_have_a_heat_map_and_the_tables_download(researcher):
    rows = planted_rows(12)
    address = f"{researcher.data_set(rows).get_absolute_url()}report/"
    computed(researcher, address)
    heat_map = researcher.get(address, {"down": "time", "across": "recipient"}).context["heat_map"]
    cell = [row["decision"] == "allow" for row in rows if (row["time"], row["recipient"]) == ("night", "doctor")]
    assert dict(heat_map.rows)["night"][heat_map.across_levels.index("doctor")] == round(sum(cell) / len(cell), 4)
    assert "takes two different factors" in text(researcher.get(address, {"down": "time", "across": "time"}))
    for kind, content in {"word": "<table", "latex": r"\toprule", "csv": "Term,Level", "data": "participant,"}.items():
        download = researcher.get(address, {"as": kind})
        assert "attachment" in download.headers["Content-Disposition"]
        assert content in text(download)


def test_the_rows_of_a_studys_data_set_are_logged_and_only_for_its_team(researcher):
    study = open_study(researcher)
    list(rehearse(study, 3, 0))
    data_set = make_data_set(study, researcher.user)
    address = f"{data_set.get_absolute_url()}report/"
    assert "Content-Disposition" in researcher.get(address, {"as": "data"}).headers
    assert study.log.filter(what__contains="report-data.csv").count() == 1
    study.members.all().delete()
    assert "Content-Disposition" not in researcher.get(address, {"as": "data"}).headers


def test_a_report_of_the_first_release_names_the_method_that_it_used(researcher):
    with closing(sqlite3.connect(f"file:{ROOT}/tests/stored/0.1.0/privet.sqlite3?immutable=1", uri=True)) as stored:
        request, outcome = stored.execute(
            "SELECT request, outcome FROM reports_report ORDER BY length(outcome) DESC"
        ).fetchone()
    data_set = researcher.data_set(planted_rows(12))
    data_set.reports.create(request=request, outcome=outcome, status="done")
    page = text(researcher.get(f"{data_set.get_absolute_url()}report/", {"as": "file"}))
    assert "share of deviance" in page
    assert "Two-way interactions" in page
    assert "do not allow for vignettes" in page
    assert "random intercept" not in page


def test_the_command_prints_tables_and_writes_a_file_that_stands_alone(planted_file, tmp_path):
    printed = run_command(planted_file, "--out", tmp_path / "report.html", "--heat-map=time,data")
    assert "Logistic mixed model of “decision”" in printed
    page = html.parse(tmp_path / "report.html")
    assert "Heat map: time by data" in page.getroot().text_content()
    assert not page.xpath("//script | //link | //*[@src] | //form")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--out=report.pdf", r"must end in \.html"),
        ("--reference=time", "needs a colon"),
        ("--heat-map=time,data", "Add --out"),
    ],
)
def test_the_command_names_a_mistake(planted_file, option, message):
    with pytest.raises(CommandError, match=message):
        run_command(planted_file, option)


def test_the_command_never_writes_over_what_it_reads(planted_file):
    with pytest.raises(CommandError, match="one of the files to read"):
        run_command(planted_file, "--out", planted_file)
