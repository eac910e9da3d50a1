"""The pages on which a visitor gets their first settings."""

from django.urls import path

from webapp.preferences.questionnaires.checklists import DirectQuestions, GroupPicks, IndirectQuestions
from webapp.preferences.questionnaires.interviews import FirstInterview, FurtherInterview
from webapp.preferences.views import choosing, questioning

domain_patterns = [
    path("", choosing.choose, name="choose"),
    path("start/", choosing.start, name="start"),
    path("interview/", questioning.ask, {"kind": FirstInterview}, name="interview"),
    path("ask-me-more/", questioning.ask, {"kind": FurtherInterview}, name="ask-more"),
    path("pick/", questioning.ask, {"kind": GroupPicks}, name="pick"),
    path("direct/", questioning.ask, {"kind": DirectQuestions}, name="direct"),
    path("indirect/", questioning.ask, {"kind": IndirectQuestions}, name="indirect"),
]
