"""Rate limits. They are counted in the database, so they hold across processes and while Redis is away."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from math import ceil

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from webapp.common.models import Allowance

# Four hexadecimal digits of a hash make 65,536 groups of addresses.
ADDRESS_GROUP_DIGITS = 4
# A home or a phone has a whole IPv6 network of this prefix length to choose addresses from.
IPV6_PREFIX_LENGTH = 64


class RateLimitExceeded(Exception):
    """A rate limit is used up for the next `seconds`. `RateLimitMiddleware` turns this into a 429."""

    def __init__(self, seconds: int) -> None:
        message = _("That was tried too often. Please try again in %(minutes)d min.")
        super().__init__(message % {"minutes": ceil(seconds / 60)})
        self.seconds = seconds


@dataclass(frozen=True)
class RateLimit:
    """A fixed-window rate limit: each client has `count` tries in each window of `minutes` on the clock."""

    name: str
    count: int
    minutes: int

    def spend(self, who: object) -> None:
        """Count one try by `who`, such as an account's id or a group of addresses. Raise if no try is left."""
        key, seconds_left = self._find_window(who)
        unused_allowance = Allowance(key=key, ends=timezone.now() + timedelta(seconds=seconds_left))
        # Each of the two statements is atomic, so requests that come at once need no lock.
        Allowance.objects.bulk_create([unused_allowance], ignore_conflicts=True)
        was_counted = Allowance.objects.filter(key=key, used__lt=self.count).update(used=F("used") + 1)
        if not was_counted:
            raise RateLimitExceeded(seconds_left)

    def refund(self, who: object) -> None:
        """Give back a try that turned out right. Spending first means that tries sent at once are all counted."""
        key, _seconds_left = self._find_window(who)
        Allowance.objects.filter(key=key, used__gt=0).update(used=F("used") - 1)

    def _find_window(self, who: object) -> tuple[str, int]:
        """Return the key of the row that counts `who` in the present window, and the seconds left in that window."""
        window_seconds = self.minutes * 60
        window_number, seconds_passed = divmod(int(timezone.now().timestamp()), window_seconds)
        key = salted_hmac(self.name, f"{window_number} {who!r}").hexdigest()
        return key, window_seconds - seconds_passed


# These count for a group of addresses, with room for a lecture hall behind one address.
CREATION_LIMIT = RateLimit("creation", count=600, minutes=10)
LINK_LIMIT = RateLimit("private link", count=600, minutes=10)
LOAD_LIMIT = RateLimit("file to load", count=600, minutes=10)
ARRIVAL_LIMIT = RateLimit("arrival", count=600, minutes=10)
HOME_CHANGE_LIMIT = RateLimit("change to a home", count=3000, minutes=10)  # Each change may set a worker learning.
# This counts for an account.
RUN_LIMIT = RateLimit("run", count=120, minutes=60)


def find_address_group(request: HttpRequest) -> str:
    """Return the group that the client's IP address falls into, so that no address can be told from what is stored."""
    try:
        address = ip_address(_read_client_address(request))
    except ValueError:
        return ""
    return salted_hmac("crowd", _describe_network(address)).hexdigest()[:ADDRESS_GROUP_DIGITS]


def _read_client_address(request: HttpRequest) -> str:
    if settings.BEHIND_PROXY:
        # The proxy writes the last entry. A client can forge those before it.
        last_forwarded = request.headers.get("X-Forwarded-For", "").split(",")[-1].strip()
        if last_forwarded:
            return last_forwarded
    return str(request.META.get("REMOTE_ADDR", ""))


def _describe_network(address: IPv4Address | IPv6Address) -> str:
    """Return one text for all the addresses that the same client could use."""
    if isinstance(address, IPv4Address):
        return str(ip_network(address))
    if address.ipv4_mapped:
        return str(address.ipv4_mapped)
    return str(ip_network((address, IPV6_PREFIX_LENGTH), strict=False))


def delete_ended_windows() -> None:
    """Delete the counts of windows that have ended."""
    Allowance.objects.filter(ends__lt=timezone.now()).delete()
