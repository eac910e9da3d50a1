"""Tell whether a stored check was made from what a home is now."""

import json
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import get_language

from recommender.base.caching import cache_by_size
from webapp.common.tokens import hash_token
from webapp.homes.models import StoredHome
from webapp.preferences.models import StoredPreferences


class HomeHashes(NamedTuple):
    without_views: str  # Of all that decides which situations the home's automations can be in.
    views: str


@cache_by_size(megabytes=12)
def hash_home(document: str) -> HomeHashes:
    """Hash a stored home, apart from its dismissals, which are applied when a report is shown."""
    fields = json.loads(document)
    fields.pop("dismissed", None)
    views = fields.pop("views", None)
    return HomeHashes(without_views=_hash_values(fields), views=_hash_values(views))


def compute_situations_fingerprint(stored: StoredHome) -> str:
    """Hash what the situations are made from. A judgement leaves it as it is, so the next question needs no wait."""
    return _hash_values(hash_home(stored.document).without_views, get_language(), settings.VERSION)


def compute_report_fingerprint(stored: StoredHome, household: StoredPreferences | None) -> str:
    """Hash all that a report is made from."""
    household_texts = [household.pk, household.domain.definition, household.state] if household else []
    views = hash_home(stored.document).views
    return _hash_values(compute_situations_fingerprint(stored), views, stored.events, household_texts)


def _hash_values(*values: object) -> str:
    return hash_token(json.dumps(values))
