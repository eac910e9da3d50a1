"""Where a home's uploads go, and how large they may be. The web server reads this before Django has started."""

UPLOAD_PATHS = ("/home/automations/", "/home/automations/history/")
MEGABYTE = 2**20
MAX_UPLOAD_BYTES = 22 * MEGABYTE
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + MEGABYTE  # With its form. docs/deploy/Caddyfile lets 25,000,000 through.
MAX_FILES_CHOSEN = 100  # Django's own limit. The browser's script packs more than that into a zip.
