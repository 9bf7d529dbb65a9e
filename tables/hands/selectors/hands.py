"""Finding a table's hands, and what still hangs on them."""

from collections.abc import Iterable

from django.db.models import QuerySet

from tables.models import EventTable, Hand, Seat
from tournaments.entries.selectors import field
from tournaments.models import Action, LogEntry, sql

_LATEST = sql.Select(Hand, "table_id = %s ORDER BY number DESC LIMIT 1")
_LATEST_LOCKED = sql.Select(Hand, "table_id = %s ORDER BY number DESC LIMIT 1", lock=True)
_SEATS = sql.Select(Seat, "seat.hand_id = %s ORDER BY seat.id", "entry", "entry__player")
_UNCONFIRMED = sql.Select(
    Seat,
    "hand.table_id = %s AND hand.status = 'settled' ORDER BY seat.number",
    "entry",
    "entry__player",
    "table",
    "hand",
)


def latest(table: EventTable, *, lock: bool = False) -> Hand | None:
    if hand := (_LATEST_LOCKED if lock else _LATEST).first(table.pk):
        hand.table = table
    return hand


def seats(hand: Hand) -> list[Seat]:
    """Those whose chips it holds, wherever they are."""
    return _SEATS.all(hand.pk)


def unconfirmed(table: EventTable) -> list[Seat]:
    """The seats of players whom the table's last hand left with no chips."""
    return _UNCONFIRMED.all(table.pk)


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
        entries |= {entry.pk: entry for entry in field.by_ids(missing)}
    return {seat: entries[entry].name for seat, entry in hand.entries.items()}
