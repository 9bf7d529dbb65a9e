"""A table as it was when its tablet reported a hand, whatever the floor has done since."""

from collections import Counter
from copy import copy

from django.db.models import Q, QuerySet

from rules_engine.errors import Refusal
from rules_engine.room.button import Positions
from tables.models import EventTable, Fact, Hand, Move, Seat
from tables.seating.selectors import at_table, room
from tournaments.models import Action, LogEntry, Payment

NEW_BUTTON = (Action.BUTTON_SET, *room.NEW_SEATS)


def _own(fact: Fact) -> Q:
    return Q(device=fact.device) if fact.device else Q(device="", staff=fact.staff_id)


def others_since(table: EventTable, fact: Fact, *actions: Action) -> QuerySet[LogEntry]:
    """What was done elsewhere after the fact was made, and so without its dealer's knowing."""
    since = LogEntry.objects.filter(event=table.event_id, action__in=actions, at__gt=fact.made_at, undone=False)
    return since.exclude(_own(fact))


def own_bags(table: EventTable, fact: Fact) -> list[int]:
    """The number of the last bag that this tablet took for each player. Out of touch, it is not shown them."""
    taken = table.facts.filter(tablet=fact.tablet, kind=Fact.Kind.BAG, status=Fact.Status.ENTERED)
    ids = [done.get("log") for done in taken.values_list("done", flat=True)]
    logged = LogEntry.objects.filter(pk__in=ids, action=Action.BAGGED, undone=False).order_by("pk")
    return list({entry: number for one in logged for entry, number, _ in one.data["bags"]}.values())


def _shown(fact: Fact) -> dict[int, int]:
    """The seat of each entry, as the tablet had it."""
    return dict(zip(fact.numbers("sitter"), fact.numbers("sits"), strict=False))


def seats(table: EventTable, fact: Fact, last: Hand | None, named: set[int]) -> list[Seat]:
    """Those whom the tablet showed or sold a seat to, and any other who played: in the `last` hand, or as `named`."""
    shown, here = _shown(fact), at_table.seats(table)
    gone = shown.keys() - {seat.entry_id for seat in here}
    if not shown or not (gone or fact.is_late):
        return here
    known = [seat for seat in here if seat.entry_id in shown]
    if fact.is_late:
        known = [_as_if_still_at(seat, shown[seat.entry_id], table) for seat in known]
    known += _yet_to_leave(table, fact, {entry: shown[entry] for entry in gone})
    sales = LogEntry.objects.filter(_own(fact), event=table.event_id, action=Action.BOUGHT_IN)
    played = {*(last.entries.values() if last else ()), *sales.values_list("entries", flat=True)}
    others = [seat for seat in here if seat.entry_id not in shown and seat.number not in {one.number for one in known}]
    unseen = [seat for seat in others if not fact.is_late or seat.entry_id in played or seat.number in named]
    return sorted([*known, *unseen], key=lambda seat: seat.number)


def _yet_to_leave(table: EventTable, fact: Fact, gone: dict[int, int]) -> list[Seat]:
    """`gone` has the seat that the tablet showed for each entry that no longer has one here."""
    if not gone:
        return []
    left = others_since(table, fact, Action.BUSTED, Action.CASHED_OUT).filter(entries__in=gone).first()
    if left:
        name = left.entries.filter(pk__in=gone).select_related("player")[0].name
        raise Refusal(f"{name} was in this hand, and has since been taken out of play. The floor can undo that.")
    moved = Move.objects.filter(event=table.event_id, entry__in=gone, from_table=table.number).values("entry")
    found = []
    for seat in Seat.objects.filter(entry__in=moved).select_related("entry__player", "table"):
        has_arrived = seat.is_present and seat.since < fact.made_at
        if not has_arrived and not table.event.is_cash:
            found.append(_as_if_still_at(seat, gone[seat.entry_id], table))
    return found


def _as_if_still_at(seat: Seat, number: int, table: EventTable) -> Seat:
    if (seat.table_id, seat.number) == (table.pk, number):
        return seat
    was = copy(seat)
    was.number, was.hand_id, was.needs_count, was.from_waitlist = number, None, False, False
    was.presence = Seat.Presence.AWAY if seat.presence == Seat.Presence.AWAY else Seat.Presence.PRESENT
    return was


def chips_since(table: EventTable, fact: Fact, sitting: list[Seat]) -> Counter[int]:
    """By entry, what has been bought from the floor or won at another table since, and so was not at stake."""
    since: Counter[int] = Counter()
    if not fact.is_late:
        return since
    entries = [seat.entry_id for seat in sitting]
    sales = others_since(table, fact, Action.BOUGHT, Action.TOPPED_UP).filter(entries__in=entries)
    for payment in Payment.objects.filter(pk__in=[sale.data["payment"] for sale in sales]):
        since[payment.entry_id] += payment.chips
    moved_to = Move.objects.filter(event=table.event_id, entry__in=entries, from_table=table.number).values("to_table")
    elsewhere = Hand.objects.filter(table__event=table.event_id, table__number__in=moved_to).exclude(table=table)
    for hand in elsewhere.filter(ended_at__gt=fact.made_at):
        if result := hand.outcome:
            since.update({hand.entries[one.seat]: result.stacks[one.seat] - one.stack for one in hand.setup.players})
    return since


def has_lost_its_button(table: EventTable, fact: Fact) -> bool:
    """Whether the table's button is not the one that the fact went by."""
    if not table.is_open or not fact.is_late:
        return not table.is_open
    redraw, shown = room.last_redraw(table.event, table.number), fact.numbers("shown")
    is_redrawn = redraw is not None and bool(shown) and redraw.data["hand_number"] > shown[0]
    is_placed = others_since(table, fact, *NEW_BUTTON).filter(data__table=table.number).exists()
    return is_redrawn or is_placed


def positions(table: EventTable, fact: Fact) -> Positions | None:
    """As the tablet showed them, or as its own facts have left them since."""
    if len(shown := fact.numbers("shown")) < 5:
        return table.positions
    turn, button, small_blind, big_blind, dealt, *waiting = shown
    own = table.facts.filter(tablet=fact.tablet, status=Fact.Status.ENTERED, done__has_key="turn")
    if (last := own.order_by("entered_at", "pk").last()) and last.done["turn"] > turn:
        return last.done["to"] and Positions.from_json(last.done["to"])
    return Positions(button, small_blind, big_blind, frozenset(waiting), bool(dealt))
