"""A visitor's pages in one domain, under /d/KEY/."""

from django.urls import include, path

from webapp.preferences import urls_more, urls_settings, urls_starting, urls_waiting

app_name = "preferences"
domain_patterns = [
    *urls_starting.domain_patterns,
    *urls_settings.domain_patterns,
    *urls_waiting.domain_patterns,
    *urls_more.domain_patterns,
]
urlpatterns = [path("d/<slug:key>/", include(domain_patterns))]
