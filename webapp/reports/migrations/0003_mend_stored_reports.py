import json
from typing import Any

from django.db import migrations

EXPIRY = "Deleted the answers to version"
MEANS_REMOVED = (
    "Its means and their tests were removed, since they were computed without the true ends of its scale. "
    "Compute the report again."
)


def mend_reports(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("reports", "Report").objects.using(schema_editor.connection.alias)
    for report in reports.exclude(outcome=""):
        if has_lost_answers(report):
            report.status = "cancelled"
            report.outcome = ""
        else:
            report.outcome = without_wrong_means(report.outcome, doubtful_items(report))
            report.people = possible_people(report)
            report.version = "0.1.0"
        report.save()


def finished_before(report: Any, study: Any) -> Any:
    """Only the end of its last lease tells when a report was computed, and only these can have been in it."""
    people = study.participations.filter(mode="real", consented__lt=report.lease_ends)
    return people.filter(outcome__in=["complete", "unknown"])


def has_lost_answers(report: Any) -> bool:
    study = report.study or report.data_set.study
    if study is None:
        return False
    people = finished_before(report, study)
    if report.data_set:
        people = people.filter(consented__lt=report.data_set.created)
    has_withdrawal = people.filter(status="withdrawn", ended__gt=report.created).exists()
    return bool(has_withdrawal or study.log.filter(what__startswith=EXPIRY, made__gt=report.created).exists())


def possible_people(report: Any) -> list[str]:
    if report.study is None:
        return []
    return list(finished_before(report, report.study).filter(status="complete").values_list("name", flat=True))


def doubtful_items(report: Any) -> set[str]:
    """Name the study's reversed items, which its data sets did not know, and those whose scale was changed."""
    study = report.study or report.data_set.study
    doubtful = set()
    first_points: dict[str, int] = {}
    for version in study.versions.exclude(number=None) if study else ():
        for page in json.loads(version.document)["pages"]:
            for question in page["questions"]:
                points = first_points.setdefault(question["key"], question["points"])
                if question["reverse"] or question["points"] != points:
                    doubtful.add(question["key"])
    return doubtful


def without_wrong_means(outcome: str, doubtful: set[str]) -> str:
    """The scales' other figures come from covariances, which the wrong ends did not change."""
    findings = json.loads(outcome)
    questionnaire = findings["questionnaire"]
    wrong = [scale for scale in questionnaire["scales"] if scale["reversed"] or doubtful & set(scale["items"])]
    if not wrong:
        return outcome
    for scale in wrong:
        scale["note"] = f"{scale['note']} {MEANS_REMOVED}".strip()
    names = {scale["name"] for scale in wrong}
    for table in ("means", "conditions"):
        questionnaire[table] = [row for row in questionnaire[table] if row["terms"][0] not in names]
    return json.dumps(findings)


class Migration(migrations.Migration):
    dependencies = [("reports", "0002_people_and_version"), ("surveys", "0002_participation_outcome")]

    operations = [migrations.RunPython(mend_reports, migrations.RunPython.noop)]
