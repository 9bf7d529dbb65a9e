"""How many connections this process can hold, and which of them give way when it is full.

A browser loads a page over six connections and keeps them open, so a room that arrives together asks for seven times
as many as it needs. Past its limit a process cannot open its own database, and on Windows its event loop ends.
"""

import logging
import selectors
import sys
import time
from contextlib import suppress
from typing import Protocol

WANTED_FILES = (65_536, 10_240, 4_096, 1_024)  # macOS refuses more than 10,240, whatever its hard limit says
OWN_FILES = 72  # each thread's database connection, static files as they are read, a backup and email
SELECT_SOCKETS, OWN_SOCKETS = 512, 12
KEPT_FOR_PAGES, KEPT_FOR_STAFF = 16, 8
MOST_KEPT_ALIVE = 200
OVERLAYS_SHARE = 4  # they have at most one place in so many
KEPT_FROM_OUTSIDERS = 32  # for the room's own pages and taps
MOST_STRANGERS_WAITING = 1_000  # which take some seconds to answer
LOOK_SECONDS = 0.02
logger = logging.getLogger(__name__)


def most_connections() -> int:
    """Raises this process's limit on open files as far as it may."""
    by_select = SELECT_SOCKETS - OWN_SOCKETS
    if sys.platform == "win32":
        return by_select
    import resource  # which Windows lacks

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (WANTED_FILES[0] if limit == resource.RLIM_INFINITY else limit for limit in (soft, hard))
    for wanted in (min(files, hard) for files in WANTED_FILES):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
                soft = wanted
    by_files = max(soft - OWN_FILES, 2 * KEPT_FOR_PAGES)
    uses_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return min(by_files, by_select) if uses_select else by_files


class PageConnection(Protocol):
    def give_way(self) -> None:
        """Closes, unless it is in use."""


class Overlay(Protocol):
    def give_way(self) -> None:
        """Closes."""


class Capacity:
    def __init__(self, connections: int) -> None:
        self.connections = connections
        self.most_screens = connections - KEPT_FOR_PAGES - KEPT_FOR_STAFF
        self.pages: set[PageConnection] = set()
        self.screens: set[object] = set()
        self.overlays: dict[Overlay, None] = {}  # oldest first
        self.leaving: set[Overlay] = set()
        self.outsiders: set[PageConnection] = set()  # the pages on which another program or site awaits an answer
        self.strangers: set[PageConnection] = set()  # those of them that have no token
        self._warned_at = -float("inf")

    @property
    def free(self) -> int:
        return self.for_pages - len(self.pages)

    @property
    def for_pages(self) -> int:
        return self.connections - len(self.screens) - len(self.overlays) - len(self.leaving)

    def keeps_alive(self, *, is_outside: bool) -> bool:
        """Whether a connection is kept for the next request. Outsiders stop at half, and leave the rest to the room."""
        return len(self.pages) * (2 if is_outside else 1) <= min(self.free, MOST_KEPT_ALIVE)

    def admits_screen(self, *, is_phone: bool) -> bool:
        """A few places past the ceiling are kept for the screens that run the room."""
        if len(self.screens) < self.most_screens + (0 if is_phone else KEPT_FOR_STAFF):
            return True
        if time.monotonic() - self._warned_at > 60:
            self._warned_at = time.monotonic()
            logger.warning("Turning screens away: this process can keep %s up to date", self.most_screens)
        return False

    def add_screen(self, screen: object) -> None:
        """Overlays only borrow their places. The newest gives its back, so a stream that is on the air goes last."""
        self.screens.add(screen)
        if self.overlays and len(self.screens) + len(self.overlays) > self.most_screens:
            overlay, _ = self.overlays.popitem()
            self.leaving.add(overlay)
            overlay.give_way()

    def remove_socket(self, socket: Overlay) -> None:
        self.screens.discard(socket)
        self.overlays.pop(socket, None)
        self.leaving.discard(socket)

    def admits_overlay(self) -> bool:
        return len(self.overlays) < min(self.most_screens // OVERLAYS_SHARE, self.most_screens - len(self.screens))

    def admits_outsider(self, page: PageConnection, *, has_token: bool) -> bool:
        """A request that waits for a thread cannot give way, so only so many may wait. Counts it, until `answered`."""
        spare = max(self.for_pages - KEPT_FROM_OUTSIDERS, self.for_pages // 2)
        if len(self.outsiders) >= spare:
            return False
        if not has_token:
            if len(self.strangers) >= min(spare * 3 // 4, MOST_STRANGERS_WAITING):
                return False
            self.strangers.add(page)
        self.outsiders.add(page)
        return True

    def answered(self, page: PageConnection) -> None:
        self.outsiders.discard(page)
        self.strangers.discard(page)
