"""Checking in, and paying for an entry."""

from tables.history.blockers import for_its_players
from tables.history.declaration import Declared, Facts, OnceOver, Undo, only_its_effects
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry, LogEntry
from tournaments.money.methods import how
from tournaments.money.services import payments


def _paid(facts: Facts) -> str:
    if ticket := facts.data.get("ticket"):
        return f"{facts.who} used ticket {ticket:04}"
    return (
        f"{facts.who} had a complimentary entry" if facts.data["complimentary"] else f"{facts.who} paid {facts.money}"
    )


def _refunded(facts: Facts) -> str:
    if ticket := facts.data.get("ticket"):
        return f"Ticket {ticket:04} went back to {facts.who}" + f", with {facts.money}" * bool(facts.data["cents"])
    if facts.data.get("tab"):
        return f"{facts.who}'s entry was voided, and {facts.money} came off their tab"
    how = " was refunded" if facts.data["is_refund"] else "'s payment was voided:"
    to_house = facts.data.get("to_house")
    kept = f", of which {facts.venue.money(to_house)} went back to the house" if to_house else ""
    return f"{facts.who}{how} {facts.money}{kept}"


def _method_corrected(facts: Facts) -> str:
    data = facts.data
    return f"{facts.who}'s {data['what']} {data['number']:04} was paid {how(data['paid_by'])}, not {how(data['was'])}"


def _uncheck(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    Entry.objects.filter(pk=concerned[0].pk).update(checked_in_at=None)
    if seat := room.seat_of(concerned[0]):
        seat.presence, seat.away_from = Seat.Presence.EXPECTED, change.event.played_by(change.now)
        seat.save()


def _unpay(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    """The payment may have been carried over to a later entry, and a ticket may have gone back and paid again."""
    if ticket := step.data.get("ticket"):
        by_it = payments.standing(concerned[0]).filter(redemption__ticket__number=ticket)
        payments.reverse(change, concerned[0], by_it.first())
        return
    payment = field.payments(change.event).filter(pk=step.data["payment"], reversal=None).first()
    entry = change.entry(payment.entry_id) if payment else concerned[0]
    payments.reverse(change, entry, payment)


DECLARED = (
    Declared(Action.CHECKED_IN, "{who} checked in", Undo(_uncheck, by_desk=True), routine=True),
    Declared(Action.VETTED, "The desk checked that {who} is {what}", routine=True),
    Declared(
        Action.PAID,
        _paid,
        Undo(
            _unpay,
            blocked_by=(for_its_players(Action.REFUNDED, Action.TICKET_RETURNED),),
            once_over=OnceOver.CORRECTS,
            by_desk=True,
            on_a_later_day=True,
        ),
    ),
    Declared(
        Action.FIELD_PAID,
        "Everybody in play was marked as paid ({players})",
        Undo(only_its_effects, once_over=OnceOver.CORRECTS, by_desk=True),
    ),
    Declared(Action.PUT_ON_TAB, "{who}'s entry went on their tab: {money}", routine=True),
    Declared(Action.REFUNDED, _refunded),
    Declared(Action.PAYMENT_CARRIED, "Receipt {receipt:04} now counts for {who}'s new entry"),
    Declared(Action.METHOD_CORRECTED, _method_corrected),
    Declared(Action.RECEIPTS_SEEN, "Table {table} saw the receipt of {who}", routine=True),
    Declared(Action.RENAMED, "{who}'s name was corrected"),
    Declared(Action.PHONE_LINKED, "{who} was given a link for a new phone"),
    Declared(Action.PHONE_CONNECTED, "{who}'s new phone was connected", routine=True),
)
