"""What the templates of maps need from the library."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from recommender.base.language import join_words
from recommender.domain.descriptions import uncapitalise
from recommender.domain.domains import Domain, Rule, Scenario, path_to_rule
from recommender.domain.map_axes import Band
from recommender.domain.regions import Region
from recommender.preferences.maps.closer_looks import build_single_row, list_dividing_factors
from recommender.preferences.maps.folding import FoldedRows, fold_rows
from recommender.preferences.maps.small_maps import shrink_maps
from recommender.preferences.maps.tables import USUAL_ROWS, Cell, CellState, Coverage, Map, MapRow, build_map
from recommender.preferences.preferences import Preferences
from webapp.preferences.map_addresses import build_cell_id, write_part
from webapp.preferences.store import PlannedChange
from webapp.templatetags.icons import icon

register = template.Library()
register.filter("cell_id", build_cell_id)
register.filter("as_rule", path_to_rule)

STATE_WORDS = {
    "allowed": gettext_lazy("Allowed"),
    "some": gettext_lazy("Some"),
    "ask": gettext_lazy("Ask me"),
    "blocked": gettext_lazy("Blocked"),
    "never": gettext_lazy("Never"),
    "empty": gettext_lazy("Does not apply"),
}
STATE_ICONS = {"allowed": "on", "blocked": "off", "never": "lock"}
# The others are plain from their icon, or from having none.
STATES_IN_WORDS = {"some", "ask", "never"}
# The states of the cells that a region reaches, in a map of that region alone.
REACHED_STATES = {"allowed", "some"}
# On a phone, a row's name fits beside few columns if it has at most so many characters, and each word too.
FEW_COLUMNS = 3
NAME_CHARACTERS = 28
WORD_CHARACTERS = 11
# Beside more columns, only this many fit.
SHORT_NAME_CHARACTERS = 8
# The longest word that fits above one of few columns, and of more.
HEAD_CHARACTERS = 8
NARROW_HEAD_CHARACTERS = 7
# Above more rows than this, the names of the columns stay in view while the page scrolls.
ROWS_ON_A_SCREEN = 6


class Comparison(NamedTuple):
    """Small maps of the settings before a change and after it."""

    before: Map
    after: Map
    changed_ids: set[str]  # The cells in which the change allows or blocks anything.


@register.filter
def state_word(state: CellState) -> str:
    return str(STATE_WORDS[state])


@register.simple_tag
def pictured_rows(settings_map: Map, whole: bool) -> FoldedRows:
    return FoldedRows(settings_map.rows, []) if whole else fold_rows(settings_map)


@register.filter
def table_class(settings_map: Map) -> str:
    """Return the CSS classes of a map, which tell a phone how to make room for long names and many rows."""
    column_count = len(settings_map.columns)
    classes = f"map columns-{column_count}"
    if column_count and not all(_fits_beside(row.band.label, column_count) for row in settings_map.rows):
        classes += " long-names"
    if column_count > 1 and not all(_fits_above(column.label, column_count) for column in settings_map.columns):
        classes += " long-heads"
    if column_count and len(settings_map.rows) > ROWS_ON_A_SCREEN:
        classes += " tall"
    return classes


@register.filter
def describe_columns(settings_map: Map) -> str:
    """Say what a map's columns are. Steps of "how far" need no introduction."""
    factor = settings_map.column_factor
    if factor is None or factor.ordered:
        return ""
    return _("Across the top: %(label)s") % {"label": uncapitalise(factor.label)}


def _fits_above(name: str, column_count: int) -> bool:
    room = HEAD_CHARACTERS if column_count <= FEW_COLUMNS else NARROW_HEAD_CHARACTERS
    return all(len(word) <= room for word in name.split())


def _fits_beside(name: str, column_count: int) -> bool:
    if column_count > FEW_COLUMNS:
        return len(name) <= SHORT_NAME_CHARACTERS
    return len(name) <= NAME_CHARACTERS and all(len(word) <= WORD_CHARACTERS for word in name.split())


@register.filter
def state_mark(state: CellState) -> str:
    """Render the inside of a cell."""
    return _render_mark(state, False, get_language())


@register.filter
def cell_mark(cell: Cell) -> str:
    """Render the inside of a cell, with a question mark in its corner if "Some" hides an "ask me"."""
    return _render_mark(cell.state, cell.partly_asks, get_language())


# A map can have thousands of cells, but only a few kinds. The language is an argument for the cache's key.
@lru_cache(maxsize=256)
def _render_mark(state: CellState, partly_asks: bool, language: str | None) -> str:
    word_class = "word" if state in STATES_IN_WORDS else "unseen"
    state_icon = icon(STATE_ICONS.get(state, ""))
    mark = format_html('{}<span class="{}">{}</span>', state_icon, word_class, STATE_WORDS[state])
    if not partly_asks:
        return mark
    corner = '{}<span class="partly-asks"><span class="unseen">, {}</span></span>'
    return format_html(corner, mark, _("and partly ask me"))


@register.filter
def in_quotes(names: list[str]) -> str:
    """Join names into a phrase such as: “Maker” and “Others”."""
    return join_words([_("“%(name)s”") % {"name": name} for name in names], _("and"))


# Maps that can be tapped


@register.simple_tag(takes_context=True)
def visible_rows(context: template.RequestContext, settings_map: Map) -> FoldedRows:
    """Fold a map, unless `all` in the address names the factor of its rows."""
    return pictured_rows(settings_map, whole=context.request.GET.get("all") == settings_map.row_factor.key)


@register.simple_tag
def linked_cells(domain: Domain, row: MapRow, sheet_at: str) -> str:
    """Render a row's cells as links to their choices. A template would take too long for thousands of them."""
    contents = []
    for cell in row.cells:
        if cell.state == "empty":
            contents.append(format_html('<span class="mark is-empty">{}</span>', cell_mark(cell)))
            continue
        name = f"{row.band.label}, {cell.column.label}" if cell.column else row.band.label
        address = sheet_at + write_part(domain, cell.levels)
        link = '<a id="{}" class="mark is-{}" href="{}" data-sheet><span class="unseen">{}:</span> {}</a>'
        contents.append(format_html(link, build_cell_id(cell.levels), cell.state, address, name, cell_mark(cell)))
    return format_html_join("", "<td>{}</td>", ([content] for content in contents))


@register.simple_tag
def single_row(preferences: Preferences, levels: Rule, label: object) -> Map:
    """Build a map of one row. A label that a template has translated is not a string yet."""
    return build_single_row(preferences.domain, Coverage.of(preferences), levels, str(label))


@register.simple_tag
def column_levels(settings_map: Map, column: Band) -> Rule:
    """Return what a tap on the head of a column changes."""
    if settings_map.column_factor is None:
        return settings_map.within
    return settings_map.within | {settings_map.column_factor.key: list(column.levels)}


@register.simple_tag
def rows_open(domain: Domain, settings_map: Map) -> bool:
    """Tell whether there is a closer look at a map's rows. The first few stand for all, since there can be hundreds."""
    return any(list_dividing_factors(domain, row.levels) for row in settings_map.rows[:USUAL_ROWS])


@register.filter
def is_covered(scenario: Scenario, domain: Domain) -> bool:
    return tuple(scenario.values()) in domain.existing


@register.filter
def part_query(levels: Rule, domain: Domain) -> str:
    return write_part(domain, levels)


@register.simple_tag(takes_context=True)
def sheet_address(context: template.RequestContext) -> str:
    """Return the start of the address of a cell's choices, which lead back here. `part_query` completes it."""
    path = reverse("preferences:cell", args=[context["domain"].key])
    query = urlencode({"back": context.request.get_full_path()})
    return f"{path}?{query}&"


# Maps that cannot be tapped


@register.simple_tag
def shrink_map(settings_map: Map) -> Map:
    return shrink_maps([settings_map])[0]


@register.filter
def describe_rows(settings_map: Map) -> str:
    """Say all that a map shows, for a screen reader."""
    word_by_state = {state: word.lower() for state, word in STATE_WORDS.items()}
    parts = []
    for row in settings_map.rows:
        parts.append(f"{row.band.label}:")
        for cell in row.cells:
            if cell.state == "empty":
                continue
            if cell.column:
                parts.append(cell.column.label)
            parts.append(f"{word_by_state[cell.state]}.")
    return " ".join(parts)


@register.simple_tag
def compare_maps(before: Preferences, plan: PlannedChange) -> Comparison:
    domain = before.domain
    coverages = [Coverage.of(before), Coverage.of(plan.after), Coverage(plan.effect.opened | plan.effect.closed)]
    map_before, map_after, changes = shrink_maps([build_map(domain, coverage) for coverage in coverages])
    changed_ids: set[str] = set()
    for row in changes.rows:
        changed_ids.update(build_cell_id(cell.levels) for cell in row.cells if cell.state in REACHED_STATES)
    return Comparison(map_before, map_after, changed_ids)


@register.simple_tag
def map_region(domain: Domain, region: Region) -> Map:
    """Map a region as if it alone were allowed, with only the rows that it reaches."""
    whole = build_map(domain, Coverage(allowed=region))
    return replace(whole, rows=[row for row in whole.rows if REACHED_STATES.intersection(row.states)])
