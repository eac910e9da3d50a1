"""Find all that a visitor has: their settings in each domain, and their home."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from webapp.common.models import LinkEntry
from webapp.common.private_links import COOKIE_PREFIX, read_link_token, read_owner_tokens
from webapp.common.tokens import hash_token
from webapp.homes.access import HOME_COOKIE_KEY
from webapp.homes.models import StoredHome
from webapp.preferences.models import StoredPreferences


@dataclass(frozen=True)
class Possession:
    """A home, or the settings in one domain. Two are equal if they have the same row."""

    row: StoredPreferences | StoredHome

    @property
    def is_home(self) -> bool:
        return isinstance(self.row, StoredHome)

    @property
    def key(self) -> str:
        """The key of its `OwnerCookie`. A browser shows one possession for each key."""
        return HOME_COOKIE_KEY if isinstance(self.row, StoredHome) else self.row.domain.key

    @property
    def cookie_name(self) -> str:
        return COOKIE_PREFIX + self.key

    @property
    def name(self) -> str:
        return _("Home and automations") if isinstance(self.row, StoredHome) else self.row.domain.domain.name

    @property
    def icon(self) -> str:
        return "shield" if isinstance(self.row, StoredHome) else self.row.domain.domain.icon

    @property
    def url(self) -> str:
        return reverse("homes:report") if self.is_home else reverse("preferences:overview", args=[self.key])


def find_all(request: HttpRequest) -> list[Possession]:
    """Find what the account has claimed and what the browser reaches. Pages show the first of each key."""
    return _drop_repeats([*find_claimed(request), *find_in_browser(request)])


def find_claimed(request: HttpRequest) -> list[Possession]:
    if not request.user.is_authenticated:
        return []
    return _find(account=request.user)


def find_in_browser(request: HttpRequest) -> list[Possession]:
    """Find what the browser's cookies open, whoever is signed in."""
    hashes_by_key = {key: hash_token(token) for key, token in read_owner_tokens(request).items()}
    found = []
    for possession in _find(owner_hash__in=hashes_by_key.values()):
        # A token counts only in the cookie that it belongs in.
        if hashes_by_key.get(possession.key) == possession.row.owner_hash:
            found.append(possession)
    found += find_linked(hash_token(read_link_token(request)))
    return _drop_repeats(found)


def find_linked(link_hash: str) -> list[Possession]:
    """Find what a person's private link opens."""
    return _find(owner_hash__in=LinkEntry.select_owner_hashes(link_hash))


def find_by_own_token(token: str) -> Possession | None:
    found = _find(owner_hash=hash_token(token))
    return found[0] if found else None


def select_shown(possessions: Iterable[Possession]) -> dict[str, Possession]:
    """Return the first possession of each key, which is the one that pages show."""
    shown: dict[str, Possession] = {}
    for possession in possessions:
        shown.setdefault(possession.key, possession)
    return shown


def select_displaced(possessions: Iterable[Possession], others: list[Possession]) -> list[Possession]:
    """Return the possessions in whose place the others have a different one."""
    taken_keys = {other.key for other in others}
    return [possession for possession in possessions if possession.key in taken_keys and possession not in others]


def sort_for_pages(possessions: Iterable[Possession]) -> list[Possession]:
    """Put settings in the order in which they were made, and the home after them."""
    return sorted(possessions, key=lambda possession: (possession.is_home, possession.row.pk))


def _find(**lookups: object) -> list[Possession]:
    # The documents can be many megabytes, and most callers need only names.
    settings = StoredPreferences.select_kept().filter(**lookups).defer("state").order_by("pk")
    homes = StoredHome.select_kept().filter(**lookups).defer("document", "events").order_by("pk")
    return [Possession(row) for row in settings] + [Possession(row) for row in homes]


def _drop_repeats(possessions: list[Possession]) -> list[Possession]:
    return list(dict.fromkeys(possessions))
