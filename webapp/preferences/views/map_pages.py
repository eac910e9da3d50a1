"""The map of a visitor's settings, a closer look at a part of it, and the choices for one cell."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from recommender.base.errors import InputError
from recommender.domain.domains import Rule
from recommender.preferences.maps.cell_sheets import build_cell_sheet
from recommender.preferences.maps.closer_looks import build_closer_look, list_dividing_factors
from recommender.preferences.maps.tables import Coverage, build_map
from recommender.preferences.standing_blocks import list_standing_blocks
from recommender.preferences.summaries import summarise
from webapp.preferences.access import with_preferences
from webapp.preferences.map_addresses import read_part
from webapp.preferences.models import StoredPreferences
from webapp.preferences.views.rendering import choose_back_url, render_settings_page


@require_safe
@with_preferences
def overview(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    domain = stored.domain.domain
    coverage = Coverage.of(stored.preferences)
    return render_settings_page(
        request,
        stored,
        "overview",
        summary=summarise(domain, coverage),
        map=build_map(domain, coverage),
        other_factors=list_dividing_factors(domain, {}),
        within={},
    )


@require_safe
@with_preferences
def closer_look(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Show the part of the map that the address names, divided by each other factor or by the one in `by`."""
    domain = stored.domain.domain
    within = _read_part_or_404(request, stored)
    factors = {factor.key: factor for factor in list_dividing_factors(domain, within)}
    only = factors.get(request.GET.get("by", ""))
    look = build_closer_look(domain, Coverage.of(stored.preferences), within, only)
    return render_settings_page(request, stored, "closer", look=look, within=within, only=only)


@require_safe
@with_preferences
def cell(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """Offer the choices for the cell that the address names. With scripts, they open over the map."""
    sheet = build_cell_sheet(stored.preferences, _read_part_or_404(request, stored))
    back_url = choose_back_url(request.GET.get("back", ""), stored)
    return render_settings_page(request, stored, "cell", sheet=sheet, back=back_url)


@require_safe
@with_preferences
def refusals(request: HttpRequest, stored: StoredPreferences) -> HttpResponse:
    """List each "never", block and exception that the person has set."""
    return render_settings_page(request, stored, "refusals", standing=list_standing_blocks(stored.preferences))


def _read_part_or_404(request: HttpRequest, stored: StoredPreferences) -> Rule:
    try:
        return read_part(stored.domain.domain, request.GET)
    except InputError:
        raise Http404 from None
