import io
import json
from datetime import timedelta

import openpyxl
import pyreadstat
import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from surveys import authoring
from surveys.exports.files import FILES
from surveys.models import Answer, Participation, Version
from tests.webapp.people import Researcher, api, sent_mail, text
from tests.webapp.studies.helpers import Person, exported, opened
from webapp.lab.models import DataSet
from webapp.studies.rehearsing import rehearse
from webapp.studies.rights import enforce_retention

pytestmark = pytest.mark.usefixtures("site")

FORMULA = "=SUM(1,2) é"


@pytest.fixture
def study(researcher):
    study = opened(researcher, panel={"preset": "connect", "complete": "DONE"})
    study.people = [Person(study, f"participantId=SECRET{number}").consent().finish(FORMULA) for number in range(3)]
    return study


def test_text_stays_text_in_every_format(researcher, study, tmp_path):
    assert exported(researcher, study)[0]["remark"] == f"'{FORMULA}"
    sheet = openpyxl.load_workbook(io.BytesIO(exported(researcher, study, "study.xlsx")))["participants"]
    assert [cell.data_type for cell in sheet[2] if cell.value == FORMULA] == ["s"]
    assert json.loads(exported(researcher, study, "study.json"))["participants"][0]["remark"] == FORMULA
    (tmp_path / "wide.sav").write_bytes(exported(researcher, study, "wide.sav"))
    frame, meta = pyreadstat.read_sav(tmp_path / "wide.sav", apply_value_formats=True)
    assert frame.loc[0, ["remark", "s1__decision", "s2__decision"]].tolist() == [FORMULA, "Allow", "Deny"]
    assert meta.column_names_to_labels["remark"] == "Any remark?"


def test_panel_ids_are_only_in_the_payment_file_and_exports_are_logged(researcher, study, tmp_path):
    assert [name for name in FILES if "SECRET" in str(exported(researcher, study, name))] == ["payments.csv"]
    assert study.log.filter(who="ada", what__startswith="Exported").count() == len(FILES)
    call_command("study", "export", study.key, "--out", tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(FILES) - {"payments.csv"}


def test_roles_hold_on_pages_and_in_the_api(researcher, study, settings, django_capture_on_commit_callbacks):
    settings.SENDS_MAIL = True
    viewer, home = Researcher("vi", email="vi@example.invalid"), f"/studies/{study.key}/"
    token = viewer.post("/accounts/me/", {"new-token": ""}, follow=True).context["token"]

    def download(name):
        return viewer.get(f"/api/v1/studies/{study.key}/exports/{name}", headers={"Authorization": f"Bearer {token}"})

    assert viewer.get(home).status_code == download("wide.csv").status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        researcher.post(f"{home}team/", {"name": "vi", "role": "viewer"})
    assert "ada invited you" in text(viewer.get("/studies/")) and sent_mail()[0].to == ["vi@example.invalid"]
    assert [one["key"] for one in api("GET", "studies", token=token).json()["studies"]] == [study.key]
    assert download("decisions.csv").getvalue().count(b"\n") == 7 and download("payments.csv").status_code == 403
    assert viewer.get(f"{home}progress/").status_code == 200
    for path in ("edit/", "state/", "team/", "delete/", "codes/", "data-set/", "replace/", "people/p1/"):
        assert viewer.post(home + path).status_code == 403
    viewer.post(f"/accounts/me/tokens/{viewer.user.tokens.get().pk}/revoke/")
    assert download("wide.csv").status_code == 401


def test_withdrawing_erases_answers_from_the_study_and_its_data_sets(researcher, study):
    researcher.post(f"/studies/{study.key}/data-set/")
    leaving, names = study.people[0], list(Participation.objects.values_list("name", flat=True))
    assert "Your answers are deleted" in leaving.send({}, f"{leaving.url}~withdraw/").text
    assert DataSet.objects.get().decisions.participants == sorted(names[1:])
    assert Answer.objects.count() == 6
    assert {name for name, value in exported(researcher, study)[0].items() if value} == {
        "participant",
        "version",
        "status",
        "usable",
    }
    assert exported(researcher, study, "payments.csv")[0]["finished"] == "yes"


def test_answers_are_erased_after_their_period_but_never_without_warning(researcher, study):
    researcher.post(f"/studies/{study.key}/data-set/")
    enforce_retention()
    assert not researcher.user.notices.exists()
    Participation.objects.update(consented=F("consented") - timedelta(days=731))
    enforce_retention()
    enforce_retention()
    assert "will be deleted" in researcher.user.notices.get().text and Answer.objects.count() == 9
    Version.objects.update(warned=timezone.now() - timedelta(days=3))
    enforce_retention()
    assert not (Participation.objects.exists() or Answer.objects.exists() or DataSet.objects.exists())


def test_the_fitness_study_becomes_a_checklist_with_a_questionnaire(researcher):
    study = opened(researcher, authoring.template("fitness"))
    list(rehearse(study, 4, 0))
    researcher.post(f"/studies/{study.key}/data-set/")
    data_set = DataSet.objects.get()
    assert (data_set.decision_count, data_set.domain.domain.checklist) == (4 * 49, True)
    assert "trust_1" in data_set.decisions.questionnaire and "attention_1" not in data_set.decisions.questionnaire


def test_the_interface_study_records_every_change_in_all_eight_conditions(researcher):
    study = opened(researcher, authoring.template("interface"))
    list(rehearse(study, 8, 0))
    people, changes = exported(researcher, study), exported(researcher, study, "changes.csv")
    assert len({(row["layout"], row["start"]) for row in people if row["status"] == "complete"}) == 8
    assert all(float(row["settings__seconds"]) >= 25 for row in people)
    assert {row["settings__profile"] for row in people if row["start"] == "default"} == {"no-sharing"}
    assert sum(int(row["settings__changes"]) for row in people) == len(changes) > 2
