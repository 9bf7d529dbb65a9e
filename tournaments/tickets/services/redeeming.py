"""Paying for an entry with a ticket, and giving the ticket back when the entry comes to nothing."""

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from rules_engine.errors import Code, Refusal
from tournaments.core.change import EventChange, locking
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry, Event, Payment, Redemption, Ticket, Venue
from tournaments.models.watched import Write
from tournaments.money.services import payments
from tournaments.tickets.selectors import satellites, tickets, unused
from tournaments.tickets.services.issuing import require_unused


def locked(change: EventChange, number: int) -> Ticket:
    """A ticket can be offered in two events at once, and each has locked only itself."""
    found = locking(Ticket.objects.filter(organisation=change.venue.organisation_id, number=number)).first()
    if found is None:
        raise Refusal(f"There is no ticket {number:04}.", code=Code.BAD_TICKET)
    return found


def require_usable(change: EventChange, ticket: Ticket, player_id: int) -> None:
    if ticket.ended:
        raise Refusal(f"{ticket.label} is {ticket.ended}.", code=Code.BAD_TICKET)
    require_unused(ticket)
    if ticket.holder_id != player_id:
        raise Refusal(
            f"{ticket.label} is {ticket.holder.name}'s.",
            "The floor can hand it over, under Tickets.",
            code=Code.BAD_TICKET,
        )
    if not satellites.entering(change.event).filter(pk=ticket.satellite_id).exists():
        raise Refusal(
            f"{ticket.label} enters only {satellites.in_words(satellites.targets(ticket.satellite))}.",
            code=Code.BAD_TICKET,
        )
    won_in = ticket.entry.event
    if won_in.venue.currency != change.venue.currency:
        raise Refusal(
            f"{ticket.label} is in {won_in.venue.currency}, and this event is in {change.venue.currency}.",
            code=Code.BAD_TICKET,
        )
    if not tickets.is_still_won(ticket.entry):
        change.forbid(
            f"{ticket.label} is on hold: as {won_in.name} stands, {ticket.entry.name} has not won a seat.",
            "A ticket is good while its satellite's result gives it.",
            code=Code.BAD_TICKET,
        )


def redeem(change: EventChange, entry: Entry, number: int) -> Ticket:
    """It pays the event's whole price, whatever that has become since the ticket was won."""
    ticket = locked(change, number)
    if change.ask.is_confined and not _concerns(change.venue, ticket):
        raise Refusal(f"{ticket.label} was not won here, and enters no event here.", code=Code.BAD_TICKET)
    require_usable(change, ticket, entry.player_id)
    payments.require_payable(change, entry)
    payment = _pay_with(change, entry, ticket)
    change.log(Action.PAID, [entry], cents=payment.total, payment=payment.pk, complimentary=False, ticket=number)
    return ticket


def _concerns(venue: Venue, ticket: Ticket) -> bool:
    return ticket.entry.event.venue == venue or ticket.satellite.enters.filter(venue=venue).exists()


def _pay_with(change: EventChange, entry: Entry, ticket: Ticket) -> Payment:
    payments.take_off_tab(change, entry)
    payment = payments.record_entry(change, entry, method=Payment.Method.TICKET)
    Redemption.objects.create(ticket=ticket, payment=payment)
    return payment


def give_back_unplayed(change: EventChange) -> None:
    """Where money would now be a refund that is due. Nothing has to be handed over, so it is done at once."""
    event = change.event
    is_off = event.status == Event.Status.CANCELLED
    if not (is_off or any(map(_may_free_a_ticket, change.unsettled()))):
        return
    standing = field.payments(event).filter(redemption__returned=False)
    if not is_off:
        standing = standing.filter(entry__status=Entry.Status.CANCELLED, entry__money_kept=False)
    automatic, labels = change.by_itself(), []
    for payment in standing.select_related("redemption__ticket", "entry").order_by("pk"):
        ticket = payment.redemption.ticket
        payments.reverse(automatic, payment.entry, payment, is_refund=True)
        automatic.log(Action.TICKET_RETURNED, [payment.entry], ticket=ticket.number)
        labels.append(ticket.label)
    if Action.EVENT_CANCELLED in change.logged and (owed := unused.owed_for(event).count()):
        said = f"{owed} ticket{pluralize(owed, ' is,s are')} still owed. The venue's Tickets page lists them."
    else:
        said = f"{get_text_list(labels, 'and')} can be used again." * bool(labels)
    change.rule = f"{change.rule} {said}".strip()


def _may_free_a_ticket(write: Write) -> bool:
    """Spares every other change the query."""
    if isinstance(row := write.row, Entry):
        return row.paid and (
            row.status == Entry.Status.CANCELLED if write.fields is None else "why_cancelled" in write.fields
        )
    return isinstance(row, Redemption) and write.is_new


def take_again(change: EventChange, entry: Entry, number: int) -> None:
    """When what gave a ticket back is undone. One that has gone elsewhere since leaves the entry unpaid."""
    if entry.paid or not change.event.price:
        return
    ticket, automatic = locked(change, number), change.by_itself()
    try:
        require_usable(automatic, ticket, entry.player_id)
    except Refusal as refusal:
        change.rule = f"{refusal.message} So {entry.name}'s entry here is unpaid."
    else:
        _pay_with(automatic, entry, ticket)
