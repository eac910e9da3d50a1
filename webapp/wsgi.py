"""For gunicorn, in production."""

import os

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application

from recommender.builtin.products import preload_catalogues
from recommender.evaluation.svg_conversion import convert_in_own_process

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
if not settings.BEHIND_PROXY:
    raise ImproperlyConfigured("Privet will not start. Set PRIVET_URL to its https address, or use `privet serve`.")
application = get_wsgi_application()
preload_catalogues()
convert_in_own_process()
