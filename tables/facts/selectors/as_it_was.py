"""Who was at a table when its tablet reported a hand, whatever the floor has done since."""

from copy import copy

from django.db.models import Q, QuerySet

from rules_engine.errors import Refusal
from tables.models import EventTable, Fact, Hand, Move, Seat
from tables.seating.selectors import at_table
from tournaments.models import Action, LogEntry


def others_since(table: EventTable, fact: Fact, *actions: Action) -> QuerySet[LogEntry]:
    """What was done elsewhere after the fact was made, and so without its dealer's knowing."""
    own = Q(device=fact.device) if fact.device else Q(device="", staff=fact.staff_id)
    return LogEntry.objects.filter(event=table.event_id, action__in=actions, at__gt=fact.made_at, undone=False).exclude(
        own
    )


def seats(table: EventTable, fact: Fact, last: Hand | None, named: set[int]) -> list[Seat]:
    """Those whom the tablet showed or sold a seat to, and any other who played: in the `last` hand, or as `named`."""
    shown = dict(zip(fact.numbers("sitter"), fact.numbers("sits"), strict=False))
    here = at_table.seats(table)
    gone = shown.keys() - {seat.entry_id for seat in here}
    if not shown or not (gone or fact.is_late):
        return here
    stayed = _yet_to_leave(table, fact, {entry: shown[entry] for entry in gone})
    taken, played = {seat.number for seat in stayed}, last.entries.values() if last else ()
    sales = table.facts.filter(tablet=fact.tablet, kind=Fact.Kind.BUY_IN, status=Fact.Status.ENTERED)
    sold = {number for sale in sales for number in sale.numbers("seat")} if table.event.is_cash else set()

    def was_here(seat: Seat) -> bool:
        return not fact.is_late or seat.entry_id in shown or seat.entry_id in played or seat.number in named | sold

    return sorted([*stayed, *(s for s in here if s.number not in taken and was_here(s))], key=lambda seat: seat.number)


def _yet_to_leave(table: EventTable, fact: Fact, gone: dict[int, int]) -> list[Seat]:
    """`gone` has the seat that the tablet showed for each entry that no longer has one here."""
    if not gone:
        return []
    left = others_since(table, fact, Action.BUSTED, Action.CASHED_OUT).filter(entries__in=gone).first()
    if left:
        name = left.entries.filter(pk__in=gone).select_related("player")[0].name
        raise Refusal(f"{name} was in this hand, and has since been taken out of play. The floor can undo that.")
    moved = Move.objects.filter(entry__in=gone, from_table=table.number).values("entry")
    found = []
    for seat in Seat.objects.filter(entry__in=moved).select_related("entry__player", "table"):
        has_arrived = seat.is_present and seat.since < fact.made_at
        if not has_arrived and not table.event.is_cash:
            found.append(_as_if_still_at(seat, gone[seat.entry_id]))
    return found


def _as_if_still_at(seat: Seat, number: int) -> Seat:
    was = copy(seat)
    was.number, was.hand_id, was.needs_count, was.from_waitlist = number, None, False, False
    was.presence = Seat.Presence.AWAY if seat.presence == Seat.Presence.AWAY else Seat.Presence.PRESENT
    return was
