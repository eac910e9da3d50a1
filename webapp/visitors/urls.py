"""The addresses that cover all that a visitor has."""

from django.urls import path

from webapp.visitors.views import data_pages, link_pages, loading_page

app_name = "visitors"
urlpatterns = [
    path("p/<slug:token>/", link_pages.open_link, name="private-link"),
    # Homes once had links of their own, which people still hold.
    path("h/<slug:token>/", link_pages.open_link),
    path("me/", data_pages.show_data, name="data"),
    path("me/new-link/", link_pages.new_link, name="new-link"),
    path("d/<slug:key>/access/new-link/", link_pages.new_link, name="new-link"),
    path("me/forget/", link_pages.forget, name="forget"),
    path("me/export.json", data_pages.export, name="export"),
    path("me/load/", loading_page.load, name="load"),
    path("me/delete/", data_pages.delete, name="delete"),
]
