"""Entering somebody for another system, which may not have them in front of it."""

from dataclasses import dataclass

from rules_engine.errors import Code, Refusal
from tables.cash.services import lists
from tables.desk.services import desk
from tables.tickets.services import desk as ticket_desk
from tournaments.core.change import EventChange
from tournaments.entries.services import door, entries
from tournaments.models import Entry, Player
from tournaments.money.services import payments


@dataclass(frozen=True)
class Tender:
    """What the player has handed over, if anything."""

    paid: bool = False
    ticket: int | None = None


def enter(change: EventChange, player: Player, word: door.Word, tender: Tender, *, check_in: bool | None) -> str:
    """Unless `check_in` says, it does what the desk does, but leaves to the desk a door check that nobody has made."""
    if change.event.is_cash and tender != Tender():
        raise Refusal(
            "Joining a cash game's list costs nothing. The player buys in at the table.", code=Code.NOTHING_DUE
        )
    if check_in is None:
        check_in = word.vouches or not door.has_questions_for(change, player)
    if not check_in:
        return _reserve(change, player, word, tender)
    if change.event.is_cash:
        return lists.add(change, player, word)
    if tender.ticket is not None:
        return ticket_desk.walk_in(change, player, tender.ticket, word)
    return desk.walk_in(change, player, paid=tender.paid, word=word)


def _reserve(change: EventChange, player: Player, word: door.Word, tender: Tender) -> str:
    """As a list that is imported does. Nothing is taken from somebody who has to wait, or whose money carries over."""
    desk.note_dealer(player, word)
    entry = entries.register(change, player)
    if word.vouches:
        door.check(change, entry, word)
    if tender.paid:
        payments.warn_of_paying_twice(change, entry)
    if entry.status == Entry.Status.ACTIVE and change.event.price and not entry.paid:
        if tender.ticket is not None:
            ticket_desk.pay(change, entry, tender.ticket)
        elif tender.paid:
            desk.take_payment(change, entry)
    return f"{entry.name} is registered."
