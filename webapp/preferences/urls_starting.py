"""Some of a visitor's pages."""

from django.urls import path

from webapp.preferences.views import checklist_pages, choosing, interviewing

domain_patterns = [
    path("", choosing.choose, name="choose"),
    path("start/", choosing.start, name="start"),
    path("interview/", interviewing.interview, name="interview"),
    path("pick/", checklist_pages.pick, name="pick"),
    path("direct/", checklist_pages.questions, {"way": "direct"}, name="direct"),
    path("indirect/", checklist_pages.questions, {"way": "indirect"}, name="indirect"),
]
