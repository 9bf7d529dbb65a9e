"""A game's list. Joining it from a phone, and leaving it, are as for any event."""

from rules_engine.errors import Code, Refusal
from tables.desk.services import desk
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries
from tournaments.models import Entry, Player


def add(change: EventChange, player: Player, word: door.Word = door.NO_WORD) -> str:
    entry = entries.register(change, player)
    door.check(change, entry, word)
    if entry.status == Entry.Status.WAITING:
        return f"{entry.name} is number {field.place_in_line(entry)} on the list."
    return f"A seat is open for {entry.name}, who buys in at the table."


def remove(change: EventChange, entry: Entry, why: Entry.Why) -> str:
    if entry.in_play:
        raise Refusal(f"{entry.name} has a seat, and leaves by cashing out at the table.", code=Code.HAS_CHIPS)
    if entry.status in Entry.LIVE and why != Entry.Why.UNANSWERED:
        who = "You lose your" if why == Entry.Why.WITHDREW else f"{entry.name} loses their"
        change.double_check(f"{who} place on the list, and joining again means starting at the end.")
    desk.cancel(change, entry, why)
    return f"{entry.name} is off the list."
