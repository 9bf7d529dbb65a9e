"""A ticket follows its winner's payout slips: it stands for as long as they add up to a seat."""

from django.db.models import Max, Sum

from rules_engine.errors import Code, Refusal
from tournaments.core.change import EventChange, lock
from tournaments.models import Action, Entry, Organisation, Payout, Player, Satellite, Ticket
from tournaments.tickets.selectors import satellites, tickets


def after_slip(change: EventChange, slip: Payout, nominee: Player | None = None) -> str:
    """Gives the ticket, to the winner or to whomever they have named, or withdraws it."""
    if not slip.seat or (satellite := satellites.of_event(change.event)) is None:
        return ""
    entry = slip.entry
    value, ticket = _given_in_seats(entry), tickets.of_seat(entry)
    if ticket and value > 0:  # the seat's value has been changed
        Ticket.objects.filter(pk=ticket.pk).update(value=value)
        return ""
    if ticket:
        return _withdraw(change, ticket)
    if value <= 0:
        return ""
    if slip.reverses and (withdrawn := entry.tickets.order_by("number").last()):
        return _bring_back(change, withdrawn, value)
    holder = nominee or entry.player
    if holder.erased:
        raise Refusal("That player has been erased. The floor can name somebody else, or pay the seat's value.")
    require_no_other(change, satellite, holder)
    ticket = _issue(change, satellite, entry, holder, value)
    return f"{ticket.label} is {holder.name}'s, and enters {satellites.in_words(satellites.targets(satellite))}."


def for_seats_given(change: EventChange, satellite: Satellite) -> None:
    """For those that were handed over before the satellite had named an event."""
    for entry in change.event.entries.filter(payouts__seat__gt=0).distinct().order_by("pk"):
        if (value := _given_in_seats(entry)) > 0 and tickets.of_seat(entry) is None:
            _issue(change, satellite, entry, entry.player, value)


def require_no_other(change: EventChange, satellite: Satellite, player: Player) -> None:
    if held := tickets.already_held(satellite, player.pk):
        rule = change.event.rulebook.tickets.cite("second_ticket")
        change.forbid(f"{player.name} already has {held.label.lower()}.", rule)


def require_unused(ticket: Ticket) -> None:
    if use := tickets.use_of(ticket):
        entry = use.payment.entry
        raise Refusal(
            f"{ticket.label} has been used, for {entry.name}'s entry to {entry.event.name}.",
            "To get it back, cancel that entry or void its payment.",
            code=Code.BAD_TICKET,
        )


def _given_in_seats(entry: Entry) -> int:
    return int(entry.payouts.aggregate(cents=Sum("seat", default=0))["cents"])


def _issue(change: EventChange, satellite: Satellite, entry: Entry, holder: Player, value: int) -> Ticket:
    # Two satellites can be paying out at once, and their tickets share one run of numbers.
    organisation = lock(Organisation.objects.all(), change.venue.organisation_id)
    ticket = Ticket.objects.create(
        organisation=organisation,
        number=organisation.tickets.aggregate(last=Max("number", default=0))["last"] + 1,
        satellite=satellite,
        entry=entry,
        holder=holder,
        value=value,
        staff=change.ask.staff,
        at=change.now,
    )
    change.log(Action.TICKET_ISSUED, [entry], ticket=ticket.number, named=holder != entry.player, player=holder.pk)
    return ticket


def _withdraw(change: EventChange, ticket: Ticket) -> str:
    ticket = lock(Ticket.objects.all(), ticket.pk)
    require_unused(ticket)
    ticket.ended = Ticket.Ended.WITHDRAWN
    ticket.save(update_fields=["ended"])
    change.log(Action.TICKET_WITHDRAWN, [ticket.entry], ticket=ticket.number)
    return f"{ticket.label} is withdrawn."


def _bring_back(change: EventChange, ticket: Ticket, value: int) -> str:
    """The slip that took it back was a mistake, so the printed ticket is good again."""
    was_void = change.event.log.filter(action=Action.TICKET_VOIDED, data__ticket=ticket.number, undone=False).exists()
    ticket.ended, ticket.value = Ticket.Ended.VOID if was_void else Ticket.Ended.NOT, value
    ticket.save(update_fields=["ended", "value"])
    change.log(Action.TICKET_RESTORED, [ticket.entry], ticket=ticket.number)
    return ""
