"""A data set's page, from which runs are started, and what else can be done with a data set."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from recommender.evaluation.comparison_grid import plan_comparison_jobs
from recommender.evaluation.durations import estimate_seconds, measure_workload
from recommender.learners.methods import Workload
from recommender.learners.recipes import Recipe
from webapp.accounts.access import require_sign_in
from webapp.accounts.models import User
from webapp.common.responses import as_download
from webapp.lab import datasets, runs
from webapp.lab.forms.recipes import ComparisonForm, RunForm
from webapp.lab.models import DataSet

# The page's estimates of time say that they are for this many workers.
ASSUMED_WORKERS = 2
# A shorter estimate is given in seconds, to the nearest step.
MIN_SECONDS_FOR_MINUTES = 90
SECONDS_STEP = 5


@require_http_methods(["GET", "POST"])
@require_sign_in
def data_set_page(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Show the data set and its runs. A POST starts a run of one recipe."""
    data_set = get_object_or_404(user.data_sets, pk=pk)
    form = RunForm(request.POST or None, data_set)
    if not form.is_valid():
        return _render_data_set(request, data_set, form, ComparisonForm())
    only_job = [form.recipe]
    return redirect(runs.start(data_set, [only_job]))


@require_POST
@require_sign_in
def start_comparison(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    data_set = get_object_or_404(user.data_sets, pk=pk)
    form = ComparisonForm(request.POST)
    if not form.is_valid():
        return _render_data_set(request, data_set, RunForm(None, data_set), form)
    jobs = plan_comparison_jobs(data_set.decisions, full=form.cleaned_data["full"], seed=form.cleaned_data["seed"])
    return redirect(runs.start(data_set, jobs))


def _render_data_set(
    request: HttpRequest, data_set: DataSet, run_form: RunForm, comparison_form: ComparisonForm
) -> HttpResponse:
    usual_grid = plan_comparison_jobs(data_set.decisions, full=False)
    full_grid = plan_comparison_jobs(data_set.decisions, full=True)
    workload = measure_workload(data_set.decisions)
    context = {
        "data_set": data_set,
        "domain": data_set.domain.domain,
        "form": run_form,
        "comparing": comparison_form,
        "counts": [_count_recipes(usual_grid), _count_recipes(full_grid)],
        "durations": [_describe_duration(usual_grid, workload), _describe_duration(full_grid, workload)],
        "runs": data_set.runs.prefetch_related("jobs"),
    }
    return render(request, "lab/data_set.html", context)


def _count_recipes(jobs: Sequence[Sequence[Recipe]]) -> int:
    return sum(len(recipes) for recipes in jobs)


def _describe_duration(jobs: Sequence[Sequence[Recipe]], workload: Workload) -> str:
    seconds = estimate_seconds(jobs, workload, ASSUMED_WORKERS)
    if seconds >= MIN_SECONDS_FOR_MINUTES:
        return _("%(minutes)d min") % {"minutes": round(seconds / 60)}
    steps = max(round(seconds / SECONDS_STEP), 1)
    return _("%(seconds)d seconds") % {"seconds": steps * SECONDS_STEP}


@require_safe
@require_sign_in
def download_mapping(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Send the mapping that the data set's file was read with. One that came from no file has none."""
    from_files = user.data_sets.defer("content").exclude(mapping="")
    data_set = get_object_or_404(from_files, pk=pk)
    return as_download(HttpResponse(data_set.mapping, content_type="application/yaml"), "mapping.yaml")


@require_POST
@require_sign_in
def create_demo(request: HttpRequest, user: User) -> HttpResponse:
    return redirect(datasets.create_demo(user))


@require_http_methods(["GET", "POST"])
@require_sign_in
def confirm_deletion(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    """Ask whether to delete the data set. A POST deletes it."""
    data_set = get_object_or_404(user.data_sets.defer("content"), pk=pk)
    if request.method == "GET":
        return render(request, "lab/delete.html", {"data_set": data_set})
    datasets.delete(data_set)
    messages.info(request, _("The data set and its runs are deleted."))
    return redirect("lab:home")
