import csv
import io

import pytest

from tests.samples import coin_flips, planted_rows
from tests.webapp.people import Researcher, Visitor, api, finished, text
from webapp.lab import comparisons
from webapp.lab.models import DataSet
from webapp.lab.views import data_set_pages
from webapp.preferences.models import PublishedSet

pytestmark = pytest.mark.usefixtures("site")


def test_on_coin_flips_the_page_says_so_and_the_published_figure_is_the_corrected_one(researcher):
    run = researcher.compared(researcher.data_set(coin_flips(200)))
    page = researcher.get(run.get_absolute_url())
    assert "No profiles were found that clearly beat one default" in text(page)
    assert "Attitude was left out" in text(page)
    assert 0.47 <= page.context["suggested"].scores.accuracy <= 0.53
    with_profiles = [row for row in page.context["entries"] if row.summary.profiles]
    luckiest = max(with_profiles, key=lambda row: row.summary.scores.accuracy)
    candidate = run.candidates.get(pk=luckiest.id)
    researcher.publish(candidate)
    published = PublishedSet.objects.last().profile_set.accuracy
    assert published == comparisons.find_accuracy_ceiling(candidate)
    assert published < luckiest.summary.published - 0.005

    rows = list(csv.DictReader(io.StringIO(text(researcher.get(f"{run.get_absolute_url()}results.csv")))))
    assert {(row["data_sha256"], row["seed"], row["version"]) for row in rows} == {
        (run.data_set.digest, "0", run.version)
    }
    assert len(rows) == len(run.recipes)
    for name in ("results.csv", "frontier.svg"):
        assert Researcher(name).get(run.get_absolute_url() + name).status_code == 404


def test_a_cancelled_comparison_keeps_what_was_finished(researcher):
    data_set = researcher.data_set(planted_rows(30))
    researcher.post(f"{data_set.get_absolute_url()}compare/", {"seed": 0})
    run = data_set.runs.get()
    run.jobs.exclude(parameters__0__method="tree").update(status="cancelled")
    assert "This shows the 3 of" in text(researcher.get(finished(run).get_absolute_url()))


def test_the_demo_is_marked_simulated_wherever_it_shows(researcher):
    assert "Simulated" in text(researcher.post("/lab/demo/", follow=True))
    candidate = researcher.learned(DataSet.objects.get())
    names = {profile.key: profile.key for profile in candidate.result.profiles}
    preview = researcher.post(candidate.get_absolute_url(), names | {"offer": 0, "preview": ""}, follow=True)
    assert "This is a preview" in text(preview)
    assert "Simulated" in text(preview)
    assert not candidate.run.data_set.domain.sets.exists()
    researcher.publish(candidate, **names)
    key = candidate.run.data_set.domain.key
    visitor = Visitor.choosing(key, "profile-1")
    assert all("Simulated" in text(visitor.page(path)) for path in ("", "interview/", "settings/"))
    assert api("GET", f"domains/{key}/profiles").json()["simulated"]
    assert visitor.settings()["simulated"]
    assert "(simulated data)" in text(researcher.get(f"{candidate.run.get_absolute_url()}frontier.svg"))


@pytest.mark.parametrize(("seconds", "said"), [(1, "5 seconds"), (43, "45 seconds"), (200, "3 min")])
def test_a_short_estimate_is_in_seconds_and_a_long_one_in_minutes(researcher, monkeypatch, seconds, said):
    monkeypatch.setattr(data_set_pages, "estimate_seconds", lambda jobs, workload, workers: seconds)
    page = researcher.get(researcher.data_set(planted_rows(12)).get_absolute_url())
    assert f"candidates, in about {said} with two workers." in text(page)
