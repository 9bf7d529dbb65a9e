"""How figures read on every screen. Times are the venue's, wherever the reader is."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

import segno
from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from rules_engine.hands.cards import in_symbols
from rules_engine.rules.offers import Offer
from rules_engine.rules.setting import Section
from tournaments.core.durations import in_words
from tournaments.entries.selectors.field import Result
from tournaments.models import Venue
from tournaments.money.cents import to_cents

register = template.Library()


@register.filter
def commas(number: int) -> str:
    return f"{number:,}"


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}"


@register.filter
def times(number: int, factor: int) -> int:
    return number * factor


@register.filter
def price(offer: Offer, venue: Venue) -> str:
    return venue.money(sum(to_cents(part, venue.currency) for part in (offer.pool, offer.fee, offer.dealer_fee)))


@register.filter
def units(amount: Decimal, venue: Venue) -> str:
    return venue.money(to_cents(amount, venue.currency))


@register.filter
def money(cents: int, venue: Venue) -> str:
    return venue.money(cents)


@register.filter
def worth(chips: int, venue: Venue) -> str:
    return venue.worth(chips)


@register.filter
def percent(share: Decimal) -> str:
    return f"{share.normalize():f}%"


@register.filter
def duration(seconds: int) -> str:
    return in_words(seconds)


@register.filter
def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{suffix}"


@register.filter
def place(result: Result) -> str:
    return "=" * result.tied + ordinal(result.place)


@register.filter
def at(mapping: Mapping[Any, object], key: object) -> object:
    return mapping[key]


@register.filter
def cite(section: Section, name: str) -> str:
    return section.cite(name)


@register.filter
def in_order(numbers: Iterable[int]) -> list[int]:
    return sorted(numbers)


@register.filter
def card_face(card: str) -> str:
    return in_symbols([card])


@register.filter
def hour(moment: datetime, venue: Venue) -> str:
    return f"{moment.astimezone(venue.zone):%H:%M}"


@register.filter
def day(moment: datetime, venue: Venue) -> str:
    local = moment.astimezone(venue.zone)
    return f"{local:%a} {local.day} {local:%b %Y}"


@register.filter
def epoch(moment: datetime, minutes_later: int = 0) -> int:
    """Milliseconds, as a browser counts time."""
    return round((moment + timedelta(minutes=minutes_later)).timestamp() * 1000)


@register.simple_tag
def now_ms() -> int:
    return epoch(timezone.now())


@lru_cache(maxsize=8192)
def _path(route: str, *args: object) -> str:
    """A live screen has the same few dozen buttons at every render."""
    return escape(reverse(route, args=args))


@register.simple_tag
def tap(route: str, *args: object, **values: object) -> SafeString:
    """The attributes that make a button POST these values to a route."""
    query = "&amp;".join(
        f"{name}={one if isinstance(one, int) else quote_plus(str(one))}" for name, one in values.items()
    )
    return SafeString(f'type="button" data-tap="{_path(route, *args)}" data-values="{query}"')


@register.simple_tag
def hand_tap(table: Any, hand: Any, route: str = "enter", **values: object) -> SafeString:
    """A tap in a hand names the hand as it was shown."""
    return tap(route, table.pk, hand=hand.pk, seen=hand.version, **values)


@register.simple_tag
def sheet(route: str, *args: object) -> SafeString:
    """The attributes that make a button open a route in the page's dialog."""
    return SafeString(f'type="button" data-sheet="{_path(route, *args)}"')


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, route: str, *args: object, also: str = "") -> SafeString:
    """A link that is marked as current on its own page, and on the routes that `also` names."""
    current = context["request"].resolver_match.url_name in (route, *also.split())
    marked = SafeString(' aria-current="page"' if current else "")
    return format_html('<a href="{}"{}>{}</a>', reverse(route, args=args), marked, label)


@register.filter
def qr(address: str) -> SafeString:
    svg = segno.make(address, error="m").svg_inline(
        omitsize=True, border=2, light="#fff", svgclass="qr", title="QR code"
    )
    return SafeString(svg)


@register.filter
def as_json(value: object) -> str:
    """For an attribute, where the template escapes it like any other text."""
    return json.dumps(value, separators=(",", ":"))
