"""Some of a visitor's pages."""

from django.urls import path

from webapp.preferences.views import waiting_page

domain_patterns = [
    path("questions/", waiting_page.questions, name="waiting"),
    path("questions/answer/", waiting_page.answer, name="answer"),
    path("questions/dismiss/", waiting_page.dismiss, name="dismiss"),
    path("questions/asking/", waiting_page.set_asking, name="asking"),
]
