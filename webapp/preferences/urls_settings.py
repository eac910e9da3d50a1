"""Some of a visitor's pages."""

from django.urls import path

from webapp.preferences.views import changing, map_pages, search, switch_pages

domain_patterns = [
    path("settings/", map_pages.overview, name="overview"),
    path("map/", map_pages.closer_look, name="closer"),
    path("map/cell/", map_pages.cell, name="cell"),
    path("blocks/", map_pages.refusals, name="refusals"),
    path("details/", switch_pages.details, name="details"),
    path("settings/<slug:section_key>/", switch_pages.inner_layer, name="layer"),
    path("summary/", switch_pages.summary, name="summary"),
    path("change/", changing.change, name="change"),
    path("review/", changing.review, name="review"),
    path("keep/", changing.keep, name="keep"),
    path("history/", changing.history, name="history"),
    path("search/", search.search, name="search"),
    path("try/", search.try_scenario, name="try"),
]
