"""Finding a table's hands, and what still hangs on them."""

from collections.abc import Iterable

from django.db.models import QuerySet

from tables.models import EventTable, Hand, Seat
from tournaments.models import Action, Entry, LogEntry


def _latest(table_id: int) -> QuerySet[Hand]:
    return Hand.objects.filter(table=table_id).order_by("-number")[:1]


def latest(table: EventTable) -> Hand | None:
    if hand := _latest(table.pk).first():
        hand.table = table
    return hand


def _unconfirmed(table_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(hand__table=table_id, hand__status=Hand.Status.SETTLED)
    return seats.select_related("entry__player", "table", "hand").order_by("number")


def unconfirmed(table: EventTable) -> list[Seat]:
    """The seats of players whom the table's last hand left with no chips."""
    return list(_unconfirmed(table.pk))


def logged(hand: Hand, action: Action) -> QuerySet[LogEntry]:
    standing = LogEntry.objects.filter(event=hand.table.event_id, action=action, undone=False)
    return standing.filter(data__table=hand.table.number, data__hand=hand.number)


def confirmed_bust(hand: Hand) -> LogEntry | None:
    result = hand.outcome
    return logged(hand, Action.BUSTED).order_by("pk").last() if result and result.knockouts else None


def names(hand: Hand, loaded: Iterable[Seat] = ()) -> dict[int, str]:
    """By seat. The players of seats that are already `loaded` are not read again."""
    entries = {seat.entry_id: seat.entry for seat in loaded}
    if missing := set(hand.entries.values()) - entries.keys():
        entries |= Entry.objects.select_related("player").in_bulk(missing)
    return {seat: entries[entry].name for seat, entry in hand.entries.items()}
