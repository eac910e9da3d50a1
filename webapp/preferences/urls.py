"""A visitor's pages: /d/KEY/ for a domain, and /p/TOKEN/ for a private link."""

from django.urls import include, path

from webapp.preferences import urls_more, urls_settings, urls_starting, urls_waiting

app_name = "preferences"
domain_patterns = [
    *urls_starting.domain_patterns,
    *urls_settings.domain_patterns,
    *urls_waiting.domain_patterns,
    *urls_more.domain_patterns,
]
urlpatterns = [path("d/<slug:key>/", include(domain_patterns)), *urls_more.urlpatterns]
