"""Whose money an entry has been paid with."""

from dataclasses import dataclass

from rules_engine.rules.offers import Offer
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Payment


@dataclass(frozen=True)
class Paid:
    own: int  # what the player handed over, which is all that a refund gives them
    by_house: int
    is_guest: bool  # the entry is complimentary, whether or not the house funds it
    by_ticket: int


def of_entry(entry: Entry) -> Paid:
    """A list should prefetch `payments`."""
    rows = _standing(entry)
    by_house = [row.total for row in rows if row.complimentary]
    by_ticket = sum(row.total for row in rows if row.is_by_ticket)
    return Paid(entry.paid_in - entry.on_tab - sum(by_house) - by_ticket, sum(by_house), bool(by_house), by_ticket)


def is_on_tab(entry: Entry) -> bool:
    """Whether the entry's own price is."""
    return bool(entry.on_tab) and any(row.is_on_tab and row.kind in Payment.FOR_A_SEAT for row in _standing(entry))


def has_had_all(entry: Entry, kind: str, offer: Offer) -> bool:
    """Of its rebuys, or of its add-ons."""
    return offer.is_used_up(sum(row.kind == kind for row in _standing(entry)))


def _standing(entry: Entry) -> list[Payment]:
    rows = list(entry.payments.all())
    voided = {row.reverses_id for row in rows}
    return [row for row in rows if not row.reverses_id and row.pk not in voided]


def held_for(event: Event, player_id: int) -> Payment | None:
    """What was paid for an entry that the player cancelled, and has not been given back."""
    cancelled = (
        field.payments(event)
        .filter(entry__player=player_id, entry__status=Entry.Status.CANCELLED, entry__money_kept=False)
        .exclude(method=Payment.Method.TAB)
    )
    return cancelled.filter(kind__in=Payment.FOR_A_SEAT, reverses=None, reversal=None).order_by("number").first()
