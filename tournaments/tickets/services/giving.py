"""Handing over a satellite's seats in other ways than one by one: all at once, to somebody named, or as money."""

from django.template.defaultfilters import pluralize

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, CashedSeat, Entry, Player, Satellite, Ticket
from tournaments.money.selectors import winnings
from tournaments.money.services import payouts
from tournaments.results.selectors import finishers
from tournaments.tickets.selectors import satellites, seats, tickets


def give_all(change: EventChange, seen: int) -> str:
    plain = seats.plainly_due(_satellite(change), winnings.due(change.event))
    if len(plain) != seen or not plain:
        raise Refusal(f"{len(plain)} tickets can be given now, so nothing was recorded. Look again.")
    change.log(Action.TICKETS_GIVEN, count=len(plain))
    for due in plain:
        payouts.pay_out(change, due.result.entry, due.total)
    change.paper = ""  # there are many
    return f"{len(plain)} ticket{pluralize(len(plain), ' is,s are')} given."


def give_to_nominee(change: EventChange, entry: Entry, seen: int, nominee: Player) -> str:
    satellite, rules = _satellite(change), change.event.rulebook.tickets
    if tickets.of_seat(entry) or not any(
        due.result.entry == entry and due.seat > 0 for due in winnings.due(change.event)
    ):
        raise Refusal(f"No ticket is due to {entry.name}.")
    if nominee == entry.player:
        raise Refusal(f"Name somebody other than {entry.name}.")
    if not tickets.already_held(satellite, entry.player_id):
        change.forbid(f"The ticket is {entry.name}'s own, since they have no other.", rules.cite("ticket"))
    elif rules.second_ticket != "nominee":
        change.forbid(f"{entry.name} cannot name somebody else.", rules.cite("second_ticket"))
    return payouts.pay_out(change, entry, seen, nominee)


def pay_value(change: EventChange, entry: Entry, seen: int) -> str:
    """`seen` is the seat's value. A ticket that has been given for it is withdrawn."""
    satellite, result, ticket = _satellite(change), finishers.result_of(entry), tickets.of_seat(entry)
    if result is None or not result.seat or not tickets.is_still_won(entry):
        raise Refusal(f"{entry.name} has no seat to take the value of.")
    if result.seat != seen:
        raise Refusal(f"The seat is now worth {change.venue.money(result.seat)}, so nothing was recorded. Look again.")
    if ticket and ticket.ended == Ticket.Ended.VOID:
        raise Refusal(f"{ticket.label} is void.")
    if not seats.may_be_cashed(change.event, satellite, entry):
        rule = "second_ticket" if tickets.already_held(satellite, entry.player_id, besides=ticket) else "ticket"
        change.forbid(f"{entry.name}'s seat is not paid in money.", change.event.rulebook.tickets.cite(rule))
    if ticket and ticket.holder != entry.player:
        change.double_check(
            f"{ticket.holder.name} has {ticket.label.lower()}. Its value goes to {entry.name}, who won it."
        )
    CashedSeat.objects.create(entry=entry)
    change.log(Action.SEAT_CASHED, [entry], cents=result.seat)
    due = next(row for row in winnings.due(change.event) if row.result.entry == entry)
    if due.is_settled:
        return f"{change.venue.money(result.seat)} is counted for {entry.name} in settling up."
    return payouts.pay_out(change, entry, due.total)


def _satellite(change: EventChange) -> Satellite:
    if (satellite := satellites.of_event(change.event)) is None:
        raise Refusal("This event gives no tickets. Under Set-up, name the events that its seats are in.")
    return satellite
