"""Limits on how often a stranger can try something.

Each web process counts for itself, in memory, so a limit needs no query and holds while Redis is away. A try that
passes is then counted in Redis too, where there is one, with those of the other processes.
"""

import ipaddress
import logging
import math
import threading
import time
from collections import OrderedDict
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest

if TYPE_CHECKING:
    from tournaments.core.shared_count import SharedCount

MOST_KEYS = 20_000  # for each limit; the longest idle is forgotten first
logger = logging.getLogger(__name__)


class Limit:
    """A token bucket for each key: `burst` tries at once, and then one every `seconds`.

    A refused try costs nothing, so no wait is ever longer than `seconds`.
    """

    def __init__(self, what: str, *, burst: int, seconds: float) -> None:
        self.what, self.burst, self.seconds = what, burst, seconds
        self._full_at: OrderedDict[object, float] = OrderedDict()
        self._logged_at = -math.inf
        self._lock = threading.Lock()

    def take(self, key: object) -> int:
        """Counts a try and returns 0, or returns the seconds until one is allowed."""
        wait = self._take_here(key)
        if not wait and (shared := self._shared()) and (wait := shared.take(key)):
            self._give_back_here(key)
        if wait and time.monotonic() - self._logged_at > 60:
            self._logged_at = time.monotonic()
            logger.warning("Throttling %s", self.what)
        return wait

    def give_back(self, key: object) -> None:
        self._give_back_here(key)
        if shared := self._shared():
            shared.give_back(key)

    def clear(self) -> None:
        with self._lock:
            self._full_at.clear()

    def _shared(self) -> "SharedCount | None":
        if settings.EMBEDDED:
            return None
        from tournaments.core.shared_count import SharedCount  # not at the top: a laptop has no use for its libraries

        return SharedCount(self.what, self.burst, self.seconds)

    def _take_here(self, key: object) -> int:
        with self._lock:
            now = time.monotonic()
            owed = max(self._full_at.get(key, now) - now, 0)
            wait = max(owed - (self.burst - 1) * self.seconds, 0)
            self._full_at[key] = now + owed + (0 if wait else self.seconds)
            self._full_at.move_to_end(key)
            if len(self._full_at) > MOST_KEYS:
                self._full_at.popitem(last=False)
            return math.ceil(wait)

    def _give_back_here(self, key: object) -> None:
        with self._lock:
            if key in self._full_at:
                self._full_at[key] -= self.seconds


# A whole room may be behind one address, so the limits for an address are wide and those for a device narrow.
SIGN_IN_AS = Limit("wrong passwords for one name", burst=10, seconds=30)
SIGN_IN_FROM = Limit("wrong passwords from one address", burst=60, seconds=3)
CODES_FOR = Limit("wrong two-step codes for one account", burst=5, seconds=60)
RECOVERY_CODES_FOR = Limit("wrong recovery codes for one account", burst=10, seconds=30)
CODE_WARNINGS_TO = Limit("emails about wrong two-step codes", burst=1, seconds=6 * 60 * 60)
PROOFS_BY = Limit("wrong passwords on an account's own page", burst=5, seconds=60)
ACCOUNT_EMAILS_BY = Limit("addresses to confirm for one account", burst=5, seconds=600)
RESETS_FOR = Limit("password links for one account", burst=3, seconds=600)
RESETS_FROM = Limit("password links asked for from one address", burst=10, seconds=60)
PHONE = Limit("requests from one phone", burst=20, seconds=3)
PHONES_FROM = Limit("registration from one address", burst=1_500, seconds=0.5)
PAIRING_CODES_FROM = Limit("new pairing codes for one address", burst=400, seconds=2)
PAIRING_BY = Limit("wrong pairing codes", burst=10, seconds=10)
ALERTS = Limit("requests about alerts from one phone", burst=30, seconds=2)
ALERTS_FROM = Limit("requests about alerts from one address", burst=3_000, seconds=0.1)
TEST_ALERTS = Limit("test alerts for one phone", burst=3, seconds=20)
WEBHOOK_TRIES = Limit("webhook addresses and tests at one venue", burst=30, seconds=5)
REMINDER_LINK = Limit("tries with one link from a reminder", burst=10, seconds=10)
NAMES_AT = Limit("names looked up at one cash table", burst=100, seconds=5)
NAMES_FROM = Limit("names checked for a record from one address", burst=300, seconds=10)
EMAILS_BY = Limit("emails that one phone asks for", burst=5, seconds=120)
EMAILS_FROM = Limit("emails that one address asks for", burst=100, seconds=30)
EMAILS_TO = Limit("emails to one inbox", burst=3, seconds=10 * 60)
EMAILS_TO_IN_A_DAY = Limit("emails to one inbox in a day", burst=10, seconds=2 * 60 * 60)
SIGN_UP_EMAILS_TO = Limit("emails about sign-ups to one inbox", burst=20, seconds=30 * 60)
DOWNLOADS_BY = Limit("downloads of one player's data", burst=5, seconds=60)
ERASURE_REQUESTS_BY = Limit("one player's requests to be erased", burst=3, seconds=60 * 60)
API_TOKEN = Limit("requests with one API token", burst=1_200, seconds=0.1)
API_FROM = Limit("requests to the API from one address with no token", burst=3_000, seconds=0.02)
OVERLAYS_FROM = Limit("overlays' sockets opened from one address", burst=300, seconds=0.2)

Counted = tuple[Limit, object]


def take(*counted: Counted) -> int:
    """Counts a try against all of these limits or, if one refuses it, against none. Returns the wait."""
    for index, (limit, key) in enumerate(counted):
        if wait := limit.take(key):
            give_back(*counted[:index])
            return wait
    return 0


def give_back(*counted: Counted) -> None:
    """For a try that was right. It is counted beforehand, so that a thousand at once cannot all get in."""
    for limit, key in counted:
        limit.give_back(key)


def address(request: HttpRequest) -> str:
    """Each proxy appends the address that it saw to X-Forwarded-For. What comes before is the client's word."""
    hops = [*filter(None, request.headers.get("X-Forwarded-For", "").split(",")), request.META.get("REMOTE_ADDR", "")]
    try:
        ip = ipaddress.ip_address(hops[max(-1 - settings.PROXIES, -len(hops))].strip())
    except ValueError:
        return str(hops[-1])
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))  # one subscriber has a /64
    return str(ip)


def inbox(address: str) -> str:
    """Many services deliver ada+1@ and a.da@ to ada@."""
    name, _, domain = address.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
