"""How amounts read, and an entry's money for the desk's buttons."""

from decimal import Decimal
from typing import Any, Protocol

from rules_engine.rules.offers import Offer
from tournaments.models import Entry, Event
from tournaments.money.cents import to_cents
from tournaments.money.methods import ways_in, ways_out
from tournaments.money.selectors import paid, tabs
from tournaments.tickets.selectors.satellites import gives_seats


class Prices(Protocol):
    """A venue, as its row or as a live screen's state."""

    @property
    def currency(self) -> Any: ...
    def money(self, cents: int) -> str: ...
    def worth(self, chips: int) -> str: ...


def money(cents: int, venue: Prices) -> str:
    return venue.money(cents)


def units(amount: Decimal, venue: Prices) -> str:
    return venue.money(to_cents(amount, venue.currency))


def price(offer: Offer, venue: Prices) -> str:
    return venue.money(sum(to_cents(part, venue.currency) for part in (offer.pool, offer.fee, offer.dealer_fee)))


def worth(chips: int, venue: Prices) -> str:
    return venue.worth(chips)


def refund_due(entry: Entry) -> int:
    is_off = entry.event.status == Event.Status.CANCELLED
    goes_back = is_off or (entry.status == Entry.Status.CANCELLED and not entry.money_kept)
    return paid.of_entry(entry).own if goes_back and entry.paid_in else 0


def has_credit(entry: Entry) -> bool:
    """Whether its payment would count for the player's next entry."""
    is_held = entry.paid and entry.status == Entry.Status.CANCELLED and not entry.money_kept
    return is_held and not paid.is_on_tab(entry)


def has_tabs(event: Event) -> bool:
    return tabs.are_in_use(event)


FILTERS = (money, worth)
GLOBALS = (has_tabs, gives_seats, ways_in, ways_out)
