"""No unpublished result outlives the answers that it was learned from."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from recommender.base.errors import InputError
from recommender.evaluation import assessment
from recommender.statistics import analysis as statistics
from surveys.models import Participation, Status, Version
from tests.samples import HOUSEHOLD, scenarios_of
from tests.webapp.migrating import migrate_again
from tests.webapp.people import api, text
from tests.webapp.reports.helpers import computed
from tests.webapp.studies.helpers import Person, open_study
from webapp.lab import datasets, learning_job, publishing
from webapp.lab.models import Candidate, CopiedContribution, DataSet, Job, Run
from webapp.preferences.models import PublishedSet, StoredPreferences
from webapp.reports.models import Report
from webapp.reports.tasks import analyse
from webapp.studies import data_deletion

pytestmark = pytest.mark.usefixtures("site")


@pytest.fixture
def study(researcher):
    study = open_study(researcher)
    for _ in range(12):
        Person(study).consent().finish()
    researcher.post(f"/studies/{study.key}/data-set/")
    return study


def withdraw(study, count):
    for person in study.participations.filter(status=Status.COMPLETE)[:count]:
        data_deletion.withdraw(person)


def expire(study):
    Participation.objects.update(consented=timezone.now() - timedelta(days=9999))
    Version.objects.update(warned=timezone.now() - timedelta(days=30))
    data_deletion.enforce_retention()


def report_addresses(study):
    return [f"/studies/{study.key}/report/", f"{DataSet.objects.get().get_absolute_url()}report/"]


def contribute(count):
    """Each visitor answers other scenarios. Returns their tokens."""
    scenarios = scenarios_of(HOUSEHOLD)
    tokens = []
    for number in range(count):
        answers = [{"scenario": scenario, "decision": "allow"} for scenario in scenarios[number::1500][:3]]
        begin = {"kind": "interview", "answers": answers, "contribute": True, "confirm": True}
        tokens.append(api("POST", "preferences", {"domain": "household", "begin": begin}).json()["owner_token"])
    return tokens


def has_first_visitor(data_set):
    rows = data_set.decisions.to_frame()[list(HOUSEHOLD.keys)].to_dict("records")
    return scenarios_of(HOUSEHOLD)[0] in rows


@pytest.mark.parametrize("leave", [lambda study: withdraw(study, 10), expire, data_deletion.delete_study])
def test_results_go_with_a_studys_answers(researcher, study, leave):
    candidate = researcher.learned(DataSet.objects.get(), method="tree")
    run = candidate.run.get_absolute_url()
    reports = report_addresses(study)
    for address in reports:
        assert "Allow rates" in text(computed(researcher, address))
    leave(study)
    assert researcher.publish(candidate).status_code == 404
    assert {researcher.get(run + name).status_code for name in ("", "results.csv", "frontier.svg")} == {404}
    for address in reports:
        assert "Allow rates" not in text(researcher.get(address)) + text(researcher.get(address, {"as": "file"}))
    assert not Candidate.objects.exists()
    assert not Report.objects.exclude(outcome="").exists()


def test_the_researcher_is_told_once_and_keeps_what_they_stated(researcher, study):
    researcher.learned(DataSet.objects.get(), method="tree")
    address = report_addresses(study)[0]
    computed(researcher, address, paths="trust: worry")
    withdraw(study, 2)
    assert "The runs of “Small” were deleted" in researcher.user.notices.get().text
    page = text(researcher.get(address))
    assert "The last report was deleted" in page
    assert "trust: worry" in page


def test_results_stay_when_someone_leaves_who_had_no_part_in_them(researcher, study):
    researcher.learned(DataSet.objects.get(), method="tree")
    for address in report_addresses(study):
        computed(researcher, address)
    Person(study).consent().finish()
    data_deletion.withdraw(study.participations.last())
    assert Candidate.objects.exists()
    assert Report.objects.exclude(outcome="").count() == 2


def test_a_published_set_stays_and_the_next_one_counts_those_who_are_left(researcher, study):
    for _ in range(2):
        researcher.publish(researcher.learned(DataSet.objects.get(), method="tree"))
        withdraw(study, 1)
    sets = [published.profile_set for published in PublishedSet.objects.filter(shipped=False)]
    assert [(profile_set.origin, profile_set.profiles[0].people) for profile_set in sets] == [
        ("Learned from 24 decisions of 12 people.", 12),
        ("Learned from 22 decisions of 11 people.", 11),
    ]


def test_a_withdrawal_while_publishing_stops_it(researcher, study):
    candidate = researcher.learned(DataSet.objects.get(), method="tree")
    offer = publishing.list_allowed_offers(researcher.user, candidate)[0]
    withdraw(study, 1)
    with pytest.raises(InputError, match="Nothing was published"):
        publishing.publish(researcher.user, candidate, offer, publishing.VisitorTexts({}, {}))


def test_publishing_from_a_page_that_was_open_during_a_withdrawal_says_why_not(researcher, study):
    address = researcher.learned(DataSet.objects.get(), method="tree").get_absolute_url()
    withdraw(study, 1)
    assert "Nothing was published" in text(researcher.post(address))


def withdrawing_after(function, study):
    def interrupted(*arguments):
        found = function(*arguments)
        withdraw(study, 1)
        return found

    return interrupted


def test_a_run_under_way_stores_nothing_and_its_page_moves_on(researcher, study, monkeypatch):
    address = researcher.start(DataSet.objects.get(), method="tree").url
    monkeypatch.setattr(assessment, "assess_all", withdrawing_after(assessment.assess_all, study))
    learning_job.perform_learning_job(Job.objects.get().pk)
    assert not Candidate.objects.exists()
    assert researcher.get(address, headers={"HX-Request": "true"})["HX-Redirect"] == "/lab/"


@pytest.mark.parametrize("which", [0, 1], ids=["study", "data set"])
def test_a_report_under_way_starts_again(researcher, study, monkeypatch, which):
    with monkeypatch.context() as patched:
        patched.setattr(statistics, "compute_findings", withdrawing_after(statistics.compute_findings, study))
        computed(researcher, report_addresses(study)[which])
    assert Report.objects.get().findings is None
    analyse(Report.objects.get().pk)
    assert sum(rate.decisions for rate in Report.objects.get().findings.effects.rates["f0"]) == 22


def test_someone_who_withdraws_while_a_data_set_is_made_is_not_in_it(researcher, study, monkeypatch):
    monkeypatch.setattr(datasets, datasets.build_unsaved.__name__, withdrawing_after(datasets.build_unsaved, study))
    researcher.post(f"/studies/{study.key}/data-set/")
    assert [data_set.participant_count for data_set in DataSet.objects.all()] == [11, 11]


def test_a_data_set_is_rewritten_before_the_transaction_begins(transactional_db, study, monkeypatch):
    in_a_transaction = []
    build_content_fields = datasets.build_content_fields

    def watched(data):
        in_a_transaction.append(connection.in_atomic_block)
        return build_content_fields(data)

    monkeypatch.setattr(datasets, "build_content_fields", watched)
    withdraw(study, 1)
    assert in_a_transaction == [False]


def expire_settings(token):
    first = StoredPreferences.objects.earliest("pk")
    StoredPreferences.objects.filter(pk=first.pk).update(last_used=timezone.localdate() - timedelta(days=400))
    StoredPreferences.erase_expired()


@pytest.mark.parametrize(
    "leave",
    [
        lambda token: api("DELETE", "preferences/me/contribution", token=token),
        lambda token: api("DELETE", "preferences/me", token=token),
        expire_settings,
    ],
    ids=["takes back", "deletes", "expires"],
)
def test_results_go_with_a_visitors_answers(administrator, leave):
    tokens = contribute(12)
    administrator.post("/lab/domains/household/answers/")
    data_set = DataSet.objects.get()
    administrator.learned(data_set, method="tree")
    computed(administrator, f"{data_set.get_absolute_url()}report/")
    assert has_first_visitor(data_set)
    leave(tokens[0])
    data_set = DataSet.objects.get()
    assert data_set.participant_count == 11
    assert CopiedContribution.objects.count() == 11
    assert not has_first_visitor(data_set)
    assert not Run.objects.exists()
    assert Report.objects.get().findings is None


def test_no_data_set_is_made_if_a_visitor_takes_their_answers_back_meanwhile(administrator, monkeypatch):
    tokens = contribute(10)
    build = datasets.build_unsaved

    def interrupted(*arguments):
        api("DELETE", "preferences/me/contribution", token=tokens[0])
        return build(*arguments)

    monkeypatch.setattr(datasets, build.__name__, interrupted)
    page = administrator.post("/lab/domains/household/answers/", follow=True)
    assert "A visitor took their answers back just now" in text(page)
    assert not DataSet.objects.exists()


def test_a_data_set_goes_when_all_its_visitors_expire_at_once(administrator):
    contribute(10)
    administrator.post("/lab/domains/household/answers/")
    StoredPreferences.objects.update(last_used=timezone.localdate() - timedelta(days=400))
    StoredPreferences.erase_expired()
    assert not DataSet.objects.exists()


def test_an_upgrade_links_visitors_to_the_copies_that_exist(transactional_db, administrator):
    tokens = contribute(11)
    administrator.post("/lab/domains/household/answers/")
    migrate_again("lab", "0001_initial")
    api("DELETE", "preferences/me/contribution", token=tokens[0])
    data_set = DataSet.objects.get()
    assert data_set.participant_count == 10
    assert not has_first_visitor(data_set)


@pytest.mark.parametrize(("has_run", "people"), [(True, "12"), (False, "at least 12")])
def test_an_upgrade_deletes_outdated_runs_and_corrects_their_claims(
    transactional_db, researcher, study, has_run, people
):
    researcher.publish(researcher.learned(DataSet.objects.get(), method="tree"))
    published = PublishedSet.objects.get(shipped=False)
    published.document = json.dumps(
        json.loads(published.document) | {"origin": "Learned from 4 decisions of 2 people."}
    )
    published.save()
    Run.objects.update(digest="of the people then")
    if not has_run:
        Run.objects.all().delete()
    current = researcher.learned(DataSet.objects.get(), method="tree")
    migrate_again("lab", "0001_initial")
    assert Candidate.objects.get() == current
    assert (
        PublishedSet.objects.get(shipped=False).profile_set.origin == f"Learned from the decisions of {people} people."
    )


@pytest.mark.parametrize("is_before_the_upgrade", [True, False])
def test_a_stored_report_goes_with_its_answers(transactional_db, researcher, study, is_before_the_upgrade):
    for address in report_addresses(study):
        computed(researcher, address)
    if is_before_the_upgrade:
        Participation.objects.filter(pk=study.participations.first().pk).update(
            status="withdrawn", ended=timezone.now()
        )
    migrate_again("reports", "0001_initial")
    if not is_before_the_upgrade:
        assert Report.objects.exclude(outcome="").count() == 2
        withdraw(study, 1)
    assert not Report.objects.exclude(outcome="").exists()
