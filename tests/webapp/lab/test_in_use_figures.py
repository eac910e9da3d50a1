"""Refusals allowed, and the trade that asking brings, on the pages and in the downloads."""

import csv
import io
import json

import pytest

from recommender.learners.recipes import Recipe
from tests.samples import planted_rows
from tests.webapp.lab.test_downloads import plotted, rounded
from tests.webapp.people import finished, text
from webapp.lab import runs
from webapp.templatetags.figures import percent

pytestmark = pytest.mark.usefixtures("site")

RECIPES = [
    Recipe(method="fit", profiles=3, starts=3),
    Recipe(method="agglomerative", starts=1),
    Recipe(method="one-rule"),
]


@pytest.fixture
def run(researcher):
    return finished(runs.start(researcher.data_set(planted_rows(60, noise=0.1)), [RECIPES]))


def read_results(researcher, run):
    rows = csv.DictReader(io.StringIO(text(researcher.get(f"{run.get_absolute_url()}results.csv"))))
    return {row["method"]: row for row in rows}


def test_the_pages_the_charts_and_the_table_have_the_same_figures(researcher, run):
    candidate = run.candidates.first()
    summary = candidate.result.summary
    rightly_denied, wrongly_allowed = summary.scores.confusion[0]
    refusals_allowed = wrongly_allowed / (rightly_denied + wrongly_allowed)
    usual = summary.in_use.usual
    for address in (run.get_absolute_url(), candidate.get_absolute_url()):
        page = text(researcher.get(address))
        assert f"<dt>Refusals allowed</dt> <dd>{percent(refusals_allowed, 1)}" in page
        assert f"<dt>Asks</dt> <dd>{percent(usual.asks, 1)}" in page
        assert f"<dt>Refusals allowed</dt> <dd>{percent(usual.refusals_allowed, 1)}" in page

    row = read_results(researcher, run)["fit"]
    assert float(row["refusals_allowed"]) == refusals_allowed
    assert float(row["in_use_right"]) == usual.right
    assert float(row["in_use_more_asks"]) == summary.in_use.trades["more"].asks

    trades = []
    for each in run.candidates.all()[:2]:  # The baseline is not plotted.
        # The default has a second, larger point.
        trades += [*each.result.summary.in_use.trades.values(), each.result.summary.in_use.usual]
    chart = researcher.get(f"{run.get_absolute_url()}asking-refusals.svg")
    assert plotted(chart, "Refusals allowed") == rounded(trade.refusals_allowed for trade in trades)
    assert plotted(chart, "asks about") == rounded(trade.asks for trade in trades)
    chart = researcher.get(f"{run.get_absolute_url()}asking-right.svg")
    assert plotted(chart, "does not ask") == rounded(trade.right for trade in trades if trade.right is not None)


def test_a_result_of_an_earlier_release_says_what_it_did_not_measure(researcher, run):
    for candidate in run.candidates.all():
        outcome = json.loads(candidate.outcome)
        del outcome["summary"]["in_use"]
        run.candidates.filter(pk=candidate.pk).update(
            outcome=json.dumps(outcome), summary=json.dumps(outcome["summary"])
        )
    for address in (run.get_absolute_url(), candidate.get_absolute_url()):
        page = text(researcher.get(address))
        assert "Not measured: this run was made by an earlier release" in page
        assert "Asks" not in page
        assert "<dt>Refusals allowed</dt>" in page  # That of the best guess follows from the stored counts.
    row = read_results(researcher, run)["fit"]
    assert list(row)[-1] == "version"
    assert "Not measured" in text(researcher.get(f"{run.get_absolute_url()}asking-refusals.svg"))
