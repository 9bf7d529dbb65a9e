"""A ticket at the desk, in place of money."""

from rules_engine.errors import Code, Refusal
from tables.desk.services import desk
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries
from tournaments.models import Entry, Player
from tournaments.tickets.services import redeeming


def walk_in(change: EventChange, player: Player, number: int, word: door.Word = door.NO_WORD) -> str:
    """A first entry, or a re-entry. Somebody who has to wait, or whose money is carried over, keeps the ticket."""
    ticket = redeeming.locked(change, number)
    entry = desk.register_at_the_door(change, player, word)
    keeps = f"They keep {ticket.label.lower()}"
    if entry.status == Entry.Status.WAITING:
        entries.check_in(change, entry)
        return f"{entry.name} is number {field.place_in_line(entry)} on the waitlist. {keeps} until they have a place."
    if entry.paid:
        return f"{desk.admit(change, entry, paid=False)} {keeps}."
    return admit(change, entry, number)


def admit(change: EventChange, entry: Entry, number: int, word: door.Word = door.NO_WORD) -> str:
    """Takes the ticket, and then does whatever else is left to do for somebody at the door."""
    said = pay(change, entry, number)
    if entry.status != Entry.Status.ACTIVE or change.event.is_over:
        return said
    gets_a_seat = not entry.entered_at and (change.event.has_seats or change.event.rulebook.money.seat_on_payment)
    if gets_a_seat or not entry.checked_in_at or door.is_due(change, entry):
        return f"{desk.admit(change, entry, paid=False, word=word)} {said}"
    return said


def pay(change: EventChange, entry: Entry, number: int) -> str:
    if entry.status == Entry.Status.WAITING:
        raise Refusal(
            f"{entry.name} is on the waitlist, and keeps the ticket until they have a place.", code=Code.NOTHING_DUE
        )
    if entry.status == Entry.Status.ACTIVE and not entry.entered_at:
        door.require_still_welcome(change, entry)
    return f"{redeeming.redeem(change, entry, number).label} pays for {entry.name}'s entry. Take no money."
