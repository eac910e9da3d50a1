"""Every address that Privet serves starts here."""

from django.urls import include, path

from webapp.authzen.views import MetadataView
from webapp.hosting import health
from webapp.preferences.views import home

handler500 = "webapp.common.error_pages.server_error"

# /api/v1/studies/ and /api/v1/home/ are routed with the pages of their apps, in studies/urls.py and live/urls.py.
api_patterns = [
    path("", include("webapp.preferences.api.urls")),
    path("", include("webapp.products.api.urls")),
    path("", include("webapp.api.urls")),
]
urlpatterns = [
    # First, since routes are tried in order and most requests are for decisions.
    path("api/v1/", include((api_patterns, "api"))),
    path("access/v1/", include("webapp.authzen.urls")),
    path(".well-known/authzen-configuration", MetadataView.as_view(), name="authzen-metadata"),
    path("", home.home, name="home"),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("", include("webapp.visitors.urls")),
    path("", include("webapp.preferences.urls")),
    path("", include("webapp.products.urls")),
    path("accounts/", include("webapp.accounts.urls")),
    path("", include("webapp.studies.urls")),
    path("", include("webapp.reports.urls")),
    path("", include("webapp.power.urls")),
    path("", include("webapp.homes.urls")),
    path("", include("webapp.live.urls")),
    path("lab/administration/products/", include("webapp.products.editing.urls")),
    path("lab/administration/", include("webapp.administration.urls")),
    path("lab/", include("webapp.lab.urls")),
]
