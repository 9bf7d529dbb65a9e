"""An entry's money, for the pages that list entries."""

from django import template

from tournaments.models import Entry, Event, Venue
from tournaments.money.cents import to_units
from tournaments.money.selectors import paid

register = template.Library()


@register.filter
def paid_with(entry: Entry) -> paid.Paid:
    return paid.of_entry(entry)


@register.filter
def refund_due(entry: Entry) -> int:
    is_off = entry.event.status == Event.Status.CANCELLED
    goes_back = is_off or (entry.status == Entry.Status.CANCELLED and not entry.money_kept)
    return paid.of_entry(entry).own if goes_back and entry.paid_in else 0


@register.filter
def has_credit(entry: Entry) -> bool:
    """Whether its payment would count for the player's next entry."""
    return entry.paid and entry.status == Entry.Status.CANCELLED and not entry.money_kept


@register.filter
def typed_amount(cents: int, venue: Venue) -> str:
    return f"{to_units(cents, venue.currency).normalize():f}"
