"""A payment follows a player who cancels and comes back, so that nobody is both owed and owing."""

from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, Payment
from tournaments.money.selectors import paid
from tournaments.results.services import prizes


def carry_over(change: EventChange, entry: Entry) -> Payment | None:
    """No money changes hands, so the payment keeps its number, and a printed receipt stays good."""
    if entry.paid or not change.event.price or (payment := paid.held_for(change.event, entry.player_id)) is None:
        return None
    cancelled = payment.entry
    cancelled.paid, cancelled.receipt, cancelled.paid_in = False, None, cancelled.paid_in - payment.total
    entry.paid, entry.receipt, entry.paid_in = True, payment.number, entry.paid_in + payment.total
    for one in (cancelled, entry):
        one.save(update_fields=["paid", "receipt", "paid_in"])
    payment.entry = entry
    payment.save(update_fields=["entry"])
    prizes.share_again(change)
    change.log(Action.PAYMENT_CARRIED, [entry], receipt=payment.number, payment=payment.pk)
    what = "complimentary entry" if payment.complimentary else change.venue.money(payment.total)
    change.rule = f"There is nothing to pay: the {what} on receipt {payment.number:04} counts for this entry."
    return payment
