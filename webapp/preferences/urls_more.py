"""Some of a visitor's pages."""

from django.urls import path

from webapp.preferences.views import devices_and_link, your_data

domain_patterns = [
    path("import/", your_data.import_file, name="import"),
    path("more/", your_data.more, name="more"),
    # Exporting and deleting them
    path("data/", your_data.your_data, name="data"),
    path("data/export.json", your_data.export_json, name="export"),
    path("data/export.jsonld", your_data.export_linked_data, name="export-linked"),
    path("data/withdraw/", your_data.withdraw, name="withdraw"),
    path("data/delete/", your_data.delete, name="delete"),
    # Who can reach them
    path("access/", devices_and_link.access, name="access"),
    path("access/devices/<int:device>/revoke/", devices_and_link.revoke, name="revoke"),
]
