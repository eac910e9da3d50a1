"""What the templates of maps need from the library."""

from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.preferences.map_folding import fold_rows, group_alike_rows
from recommender.preferences.maps import USUAL_ROWS, CellState, Map, MapRow

register = template.Library()
register.simple_tag(fold_rows, name="fold_rows")

STATE_WORDS = {
    "allowed": gettext_lazy("Allowed"),
    "some": gettext_lazy("Some"),
    "ask": gettext_lazy("Ask me"),
    "blocked": gettext_lazy("Blocked"),
    "never": gettext_lazy("Never"),
    "empty": gettext_lazy("Does not apply"),
}
MAX_ROWS_NAMED = 6


class RowGroup(NamedTuple):
    """Rows that have the same states."""

    label: str
    first: MapRow


@register.filter
def state_word(state: CellState) -> str:
    return str(STATE_WORDS[state])


@register.filter
def fits_a_strip(settings_map: Map) -> bool:
    """Tell whether a thumbnail can show each row by its icon alone."""
    return len(settings_map.rows) <= USUAL_ROWS and all(row.band.icon for row in settings_map.rows)


@register.simple_tag
def row_groups(settings_map: Map) -> list[RowGroup]:
    """Sum a map up in one line for each set of rows that are alike."""
    groups = []
    for rows in group_alike_rows(settings_map):
        label = ", ".join(row.band.label for row in rows[:MAX_ROWS_NAMED])
        if len(rows) == len(settings_map.rows) > 1:
            label = _("Everything")
        elif len(rows) > MAX_ROWS_NAMED:
            label = _("%(names)s and %(count)d more") % {"names": label, "count": len(rows) - MAX_ROWS_NAMED}
        groups.append(RowGroup(label, rows[0]))
    return groups
