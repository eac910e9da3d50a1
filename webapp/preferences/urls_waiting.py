"""Some of a visitor's pages."""

from django.urls import path

from webapp.preferences.views import switch_pages

domain_patterns = [
    path("questions/", switch_pages.summary, name="waiting"),
]
