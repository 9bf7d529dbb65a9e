"""Whose money an entry has been paid with."""

from dataclasses import dataclass

from tournaments.models import Entry, Event, Payment


@dataclass(frozen=True)
class Paid:
    own: int  # the player's, which is all that a refund gives them
    by_house: int
    is_guest: bool  # the entry is complimentary, whether or not the house funds it


def of_entry(entry: Entry) -> Paid:
    """A list should prefetch `payments`."""
    rows = list(entry.payments.all())
    voided = {row.reverses_id for row in rows}
    standing = [row for row in rows if not row.reverses_id and row.pk not in voided]
    by_house = [row.total for row in standing if row.complimentary]
    return Paid(entry.paid_in - sum(by_house), sum(by_house), bool(by_house))


def held_for(event: Event, player_id: int) -> Payment | None:
    """What was paid for an entry that the player cancelled, and has not been given back."""
    cancelled = event.payments.filter(
        entry__player=player_id, entry__status=Entry.Status.CANCELLED, entry__money_kept=False
    )
    return cancelled.filter(kind__in=Payment.FOR_A_SEAT, reverses=None, reversal=None).order_by("number").first()
