"""The short-lived code that shows a phone to be in the room, and the key that lets a screen show it."""

from datetime import UTC, datetime

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.models import Event

CHANGES_EVERY = 120  # seconds
STILL_TAKEN = 3  # codes: the one on the screen and those just before it


def current(event: Event, now: datetime) -> str:
    return _code(event, int(now.timestamp()) // CHANGES_EVERY)


def lapses_at(now: datetime) -> datetime:
    """When the current code stops being taken. A screen that is out of touch hides it then."""
    return datetime.fromtimestamp((int(now.timestamp()) // CHANGES_EVERY + STILL_TAKEN) * CHANGES_EVERY, UTC)


def is_fresh(event: Event, typed: str, now: datetime) -> bool:
    latest, digits = int(now.timestamp()) // CHANGES_EVERY, "".join(typed.split())
    return any(constant_time_compare(digits, _code(event, latest - age)) for age in range(STILL_TAKEN))


def screen_key(event: Event) -> str:
    """The lobby's address is public, so the code shows only where the address has this too."""
    return _digest(event, "screen")[:32]


def is_screen_key(event: Event, key: str) -> bool:
    return constant_time_compare(key, screen_key(event))


def lobby_path(event: Event) -> str:
    key = f"?key={screen_key(event)}" if event.rulebook.entries.shows_code else ""
    return reverse("lobby", args=[event.code]) + key


def source(event: Event, address: str) -> str:
    """Stands for a network address within one event, so that the address itself is never stored."""
    return _digest(event, f"source {address}")[:16]


def _code(event: Event, period: int) -> str:
    return f"{int(_digest(event, str(period)), 16) % 10**6:06}"


def _digest(event: Event, purpose: str) -> str:
    return salted_hmac("floorcall.door", f"{event.code} {purpose}", algorithm="sha256").hexdigest()
