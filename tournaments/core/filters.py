"""How figures read on every screen. Times are the venue's, wherever the reader is."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import Protocol
from zoneinfo import ZoneInfo

import segno
from django.utils import timezone
from markupsafe import Markup

from rules_engine.hands.cards import in_symbols
from tournaments.core.durations import in_words


class Zoned(Protocol):
    """A venue, as its row or as a live screen's state."""

    @property
    def zone(self) -> ZoneInfo: ...


def commas(number: int) -> str:
    return f"{number:,}"


def signed(number: int) -> str:
    return f"{number:+,}"


def serial(number: int | None) -> str:
    """The number of a receipt or a slip."""
    return "" if number is None else f"{number:04d}"


def percent(share: Decimal) -> str:
    return f"{share.normalize():f}%"


def duration(seconds: int) -> str:
    return in_words(seconds)


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{suffix}"


def runs(rows: Iterable[object], attribute: str) -> list[tuple[object, list[object]]]:
    """Groups neighbours that share an attribute. Jinja's `groupby` would sort them first."""
    return [(shared, list(run)) for shared, run in groupby(rows, attrgetter(attribute))]


def card_face(card: str) -> str:
    return in_symbols([card])


def hour(moment: datetime, venue: Zoned) -> str:
    return f"{moment.astimezone(venue.zone):%H:%M}"


def day(moment: datetime, venue: Zoned, *, year: bool = True) -> str:
    local = moment.astimezone(venue.zone)
    return f"{local:%a} {local.day} {local:%b}" + (f" {local:%Y}" if year else "")


def epoch(moment: datetime, minutes_later: int = 0) -> int:
    """Milliseconds, as a browser counts time."""
    return round((moment + timedelta(minutes=minutes_later)).timestamp() * 1000)


def now_ms() -> int:
    return epoch(timezone.now())


def qr(address: str) -> Markup:
    svg = segno.make(address, error="m").svg_inline(
        omitsize=True, border=2, light="#fff", svgclass="qr", title="QR code"
    )
    return Markup(svg)


FILTERS = (commas, signed, serial, percent, duration, ordinal, runs, card_face, hour, day, epoch, qr)
GLOBALS = (now_ms,)
