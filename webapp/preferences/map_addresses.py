"""Name a part of a map in an address, and read it back.

?is.what=camera&is.storage=remote    these levels of these factors
?band.what=voice                     the row or column that has this level, which can have hundreds more
"""

import hashlib
import json
from urllib.parse import urlencode

from django.http import QueryDict

from recommender.base.errors import InputError
from recommender.domain.domains import Domain, Rule
from recommender.preferences.maps.tables import choose_axes

LEVELS_PREFIX = "is."
BAND_PREFIX = "band."
# A row or column with more levels than this is named as a whole, which keeps the address short.
MAX_LISTED_LEVELS = 8
ID_DIGITS = 10


def write_part(domain: Domain, levels: Rule) -> str:
    """Return the query that names all that has these levels."""
    parameters = []
    for key, chosen in levels.items():
        if len(chosen) > MAX_LISTED_LEVELS and set(chosen) == set(_find_band_levels(domain, key, chosen[0])):
            parameters.append((BAND_PREFIX + key, chosen[0]))
        else:
            parameters += [(LEVELS_PREFIX + key, level) for level in chosen]
    return urlencode(parameters)


def read_part(domain: Domain, query: QueryDict) -> Rule:
    """Return the levels that a query names, or raise InputError unless something in the domain has them."""
    levels: Rule = {}
    for name, values in query.lists():
        if name.startswith(LEVELS_PREFIX):
            levels[name.removeprefix(LEVELS_PREFIX)] = list(dict.fromkeys(values))
        elif name.startswith(BAND_PREFIX):
            key = name.removeprefix(BAND_PREFIX)
            levels[key] = _find_band_levels(domain, key, values[-1])
    if not domain.existing.within(domain.box(levels)):
        raise InputError("Nothing has these levels.")
    return levels


def build_cell_id(levels: Rule) -> str:
    """Return a cell's HTML id. It is the same on every render, so that focus stays there when the page is swapped."""
    in_order = sorted((key, sorted(chosen)) for key, chosen in levels.items())
    digest = hashlib.sha256(json.dumps(in_order).encode()).hexdigest()
    return f"c{digest[:ID_DIGITS]}"


def _find_band_levels(domain: Domain, factor_key: str, level_key: str) -> list[str]:
    """Return the levels that share a row or column of the domain's map with this one."""
    axes = choose_axes(domain)
    for axis in (axes.rows, axes.columns):
        if axis is None or axis.factor != factor_key:
            continue
        for band in axis.bands:
            if level_key in band.levels:
                return list(band.levels)
    return [level_key]
