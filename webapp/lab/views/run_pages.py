"""The pages of a run: its progress, and for a comparison its results, charts and CSV."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from recommender.evaluation import charts
from recommender.evaluation.result_tables import format_results_csv
from recommender.evaluation.selection import Comparison
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.responses import as_download, is_htmx, redirect_whole_page
from webapp.lab import comparisons, runs
from webapp.lab.comparisons import ComparisonRow
from webapp.lab.models import Run
from webapp.lab.views.candidates import build_profile_entries


@require_safe
@require_sign_in
def run(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Show a run's progress, which the page polls for, and its results once it has ended."""
    is_polling = is_htmx(request)
    if is_polling and not Run.objects.filter(pk=pk, data_set__owner=user).exists():
        # A withdrawal deleted it while it ran. The notice that says so is on the lab's home page.
        return redirect_whole_page(request, reverse("lab:home"))
    own_run = _get_own_run(user, pk)
    if is_polling and not own_run.is_active:
        return HttpResponseClientRefresh()

    context: dict[str, Any] = {"run": own_run, "data_set": own_run.data_set}
    candidate_ids = comparisons.list_candidate_ids(own_run)
    if own_run.is_active or not candidate_ids:
        return render(request, "lab/run.html", context | {"finished": len(candidate_ids)})
    if not own_run.is_comparison:
        return redirect("lab:candidate", candidate_ids[0])
    return render(request, "lab/comparison.html", context | _build_comparison_context(own_run, candidate_ids))


@require_POST
@require_sign_in
def cancel(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    own_run = _get_own_run(user, pk)
    runs.cancel(own_run)
    return redirect(own_run)


@require_safe
@require_sign_in
def chart(request: HttpRequest, user: User, pk: UUID, name: str) -> HttpResponse:
    own_run = _get_own_run(user, pk)
    if name not in charts.COMPARISON_CHARTS:
        raise Http404
    draw = charts.COMPARISON_CHARTS[name]
    svg = draw(_load_comparison(own_run), own_run.data_set.simulated)
    return HttpResponse(svg, content_type="image/svg+xml")


@require_safe
@require_sign_in
def results(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Download the table of candidates as CSV."""
    own_run = _get_own_run(user, pk)
    table = format_results_csv(_load_comparison(own_run), own_run.data_set.simulated, own_run.digest, own_run.version)
    return as_download(HttpResponse(table, content_type="text/csv"), "results.csv")


def _get_own_run(user: User, pk: UUID) -> Run:
    without_decisions = Run.objects.select_related("data_set").defer("data_set__content")
    return get_object_or_404(without_decisions, pk=pk, data_set__owner=user)


def _load_comparison(own_run: Run) -> Comparison:
    return comparisons.compare_candidates(comparisons.list_candidate_ids(own_run))


def _build_comparison_context(own_run: Run, candidate_ids: tuple[UUID, ...]) -> dict[str, Any]:
    comparison = comparisons.compare_candidates(candidate_ids)
    rows = comparisons.build_comparison_rows(own_run)
    best_rows = _find_best_of_each_method(rows)
    context: dict[str, Any] = {
        "comparison": comparison,
        "entries": rows,
        "leading": [row for row in rows if row.on_frontier or row.is_suggested or row in best_rows],
        "best": best_rows,
        "has_layouts": any(_has_other_layouts(row) for row in rows),
        "has_curves": any(row.summary.curves for row in rows),
        "has_in_use": any(row.summary.in_use for row in rows),
        "lacks_ratings": not any(recipe.definition.needs_ratings for recipe in own_run.recipes),
        "personal": None,
        "domain": own_run.data_set.domain.domain,
    }

    row_by_id = {row.id: row for row in rows}
    context["representatives"] = [row_by_id[candidate_ids[position]] for position in comparison.representatives]
    if comparison.better_personal is not None:
        context["personal"] = row_by_id[candidate_ids[comparison.better_personal]]
    if comparison.suggested is not None:
        suggested_id = candidate_ids[comparison.suggested]
        context["suggested"] = row_by_id[suggested_id]
        context["profiles"] = build_profile_entries(own_run.candidates.get(pk=suggested_id))
    return context


def _find_best_of_each_method(rows: list[ComparisonRow]) -> list[ComparisonRow]:
    """Return each method's most accurate row. The method whose worst row is the most accurate comes first."""
    best_by_method = {}
    for row in sorted(rows, key=lambda row: row.summary.scores.accuracy):
        best_by_method[row.summary.recipe.method] = row
    return list(reversed(best_by_method.values()))


def _has_other_layouts(row: ComparisonRow) -> bool:
    """Tell whether a candidate was also measured in a layout that may not express all of it."""
    return any(not fit.is_plain for fit in row.summary.fits)
