"""Tickets. Using one is a payment, and is logged as one."""

from tables.history.declaration import Declared, Facts, OnceOver, Undo, only_its_effects
from tournaments.core.change import EventChange
from tournaments.models import Action, CashedSeat, Entry, LogEntry
from tournaments.tickets.services import amending, redeeming


def _named(facts: Facts) -> str:
    return "The events that its tickets enter were set" if facts.data["events"] else "Its seats are no longer tickets"


def _issued(facts: Facts) -> str:
    whom = f"the player whom {facts.who} named" if facts.data["named"] else facts.who
    return f"Ticket {facts.data['ticket']:04} was given to {whom}"


def _take_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    redeeming.take_again(change, concerned[0], step.data["ticket"])


def _unvoid(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    amending.unvoid(change, step.data["ticket"])


def _uncash(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    CashedSeat.objects.filter(entry=concerned[0]).delete()


DECLARED = (
    Declared(Action.TICKETS_NAMED, _named),
    Declared(
        Action.TICKETS_GIVEN,
        "The tickets were given ({count})",
        Undo(only_its_effects, once_over=OnceOver.ALLOWED, by_desk=True),
    ),
    Declared(Action.TICKET_ISSUED, _issued, routine=True),
    Declared(Action.TICKET_WITHDRAWN, "Ticket {ticket:04}, which {who} won, was withdrawn"),
    Declared(Action.TICKET_RESTORED, "Ticket {ticket:04}, which {who} won, is no longer withdrawn"),
    Declared(
        Action.TICKET_VOIDED,
        "Ticket {ticket:04}, which {who} won, was voided",
        Undo(_unvoid, once_over=OnceOver.ALLOWED),
    ),
    Declared(Action.TICKET_HANDED_OVER, "Ticket {ticket:04}, which {who} won, was handed to somebody else"),
    Declared(
        Action.TICKET_RETURNED, "Ticket {ticket:04} went back to {who}", Undo(_take_again, offered=lambda step: False)
    ),
    Declared(
        Action.SEAT_CASHED,
        "{who} took the value of a seat, {money}",
        Undo(_uncash, once_over=OnceOver.ALLOWED, by_desk=True),
    ),
)
