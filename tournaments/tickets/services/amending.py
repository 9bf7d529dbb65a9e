"""Voiding a ticket, and handing it to somebody else. Each is a change to the satellite, whose log keeps it."""

from copy import copy

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.models import Action, Player, Ticket, watched
from tournaments.tickets.services.issuing import require_no_other, require_unused
from tournaments.tickets.services.redeeming import locked


def void(change: EventChange, number: int) -> str:
    ticket = _owed(change, number)
    ticket.ended = Ticket.Ended.VOID
    ticket.save(update_fields=["ended"])
    change.log(Action.TICKET_VOIDED, [ticket.entry], ticket=number, cents=ticket.value)
    return f"{ticket.label} is void. The house keeps its {change.venue.money(ticket.value)}."


def unvoid(change: EventChange, number: int) -> None:
    ticket = locked(change, number)
    if ticket.ended != Ticket.Ended.VOID:
        raise Refusal(f"{ticket.label} has been withdrawn since.")
    ticket.ended = Ticket.Ended.NOT
    ticket.save(update_fields=["ended"])


def hand_over(change: EventChange, number: int, player: Player) -> str:
    ticket = _owed(change, number)
    if ticket.holder == player:
        raise Refusal(f"{ticket.label} is {player.name}'s already.")
    require_no_other(change, ticket.satellite, player)
    watched.note([copy(ticket)], ["holder"])  # for the phone that loses it
    ticket.holder = player
    ticket.save(update_fields=["holder"])
    change.log(Action.TICKET_HANDED_OVER, [ticket.entry], ticket=number, player=player.pk)
    return f"{ticket.label} is now {player.name}'s. Print it again for them."


def _owed(change: EventChange, number: int) -> Ticket:
    ticket = locked(change, number)
    if ticket.entry.event_id != change.event.pk:
        raise Refusal(f"{ticket.label} was not won in this event.")
    if ticket.ended:
        raise Refusal(f"{ticket.label} is {ticket.ended}.")
    require_unused(ticket)
    if not change.ask.reason:
        raise Refusal("Give a reason, for the log.")
    return ticket
