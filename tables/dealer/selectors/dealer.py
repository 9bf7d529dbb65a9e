"""What a table's tablet shows."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet

from rules_engine.rules.penalties import dealers_offences
from tables.cash.selectors import cash_table
from tables.hands.selectors import action_mode, hands
from tables.history.selectors import log
from tables.models import EventTable, FloorCall, Seat, Table, Tablet
from tables.seating.selectors import layout, room, rounds
from tournaments.core.prepared import Prepared
from tournaments.entries.selectors import field
from tournaments.models import Action, ChipChange, LogEntry, Penalty

UNDO_MINUTES = 10  # after which a bust is the floor's to undo
NOTICE = timedelta(minutes=room.NOTICE_MINUTES)


@Prepared
def with_venue(loan_id: int) -> QuerySet[EventTable]:
    return EventTable.objects.select_related("table__venue").filter(pk=loan_id)


@Prepared
def physical(table_id: int) -> QuerySet[Table]:
    return Table.objects.select_related("venue").filter(pk=table_id)


@Prepared
def _last_loan(table_id: int) -> QuerySet[EventTable]:
    loans = EventTable.objects.filter(table=table_id).exclude(opened_at=None).select_related("event")
    return loans.order_by("-is_open", F("opened_at").desc(), "-pk")[:1]


@Prepared
def _last_tablet(table_id: int) -> QuerySet[Tablet]:
    return Tablet.objects.filter(table=table_id).select_related("dealer").order_by("-paired_at")[:1]


@Prepared
def _seats(loan_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=loan_id).select_related("entry__player").order_by("number")


@Prepared
def _serving(loan_id: int, now: datetime) -> QuerySet[Penalty]:
    return Penalty.objects.filter(Penalty.serving(now), entry__seat__table=loan_id)


@Prepared
def _open_call(loan_id: int) -> QuerySet[FloorCall]:
    return FloorCall.objects.filter(table=loan_id, answered_at=None).order_by("pk")[:1]


@Prepared
def _seats_and_hands(loan_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(table=loan_id).select_related("entry__player", "hand").order_by("number")


@Prepared
def _last_ruling(loan_id: int, since: datetime) -> QuerySet[FloorCall]:
    return FloorCall.objects.filter(table=loan_id, answered_at__gt=since).exclude(ruling="").order_by("-pk")[:1]


def last_loan(table: Table) -> EventTable | None:
    """The event that has the table or, so that its players can be sent on, the one that had it last."""
    if found := _last_loan.first(table.pk):
        found.table = table
    return found


def last_bust(table: EventTable, now: datetime) -> LogEntry | None:
    busts = log.newest_first(table.event).filter(action=Action.BUSTED, undone=False, data__table=table.number)
    busts = busts.exclude(data__why__in=[ChipChange.Why.PENALTY, ChipChange.Why.DISQUALIFIED], data__has_key="why")
    return busts.filter(at__gt=now - timedelta(minutes=UNDO_MINUTES)).first()


def bust_between_hands(table: EventTable, now: datetime) -> LogEntry | None:
    """In action mode: the last bust, if no tracked hand led to it and none has been dealt since."""
    bust = last_bust(table, now)
    if bust is None or "hand" in bust.data:
        return None
    dealt = table.event.log.filter(action=Action.NEXT_HAND, undone=False, data__table=table.number, pk__gt=bust.pk)
    return None if dealt.exists() else bust


def overview(table: Table, now: datetime) -> dict[str, Any]:
    tablet = _last_tablet.first(table.pk)
    seen: dict[str, Any] = {"physical": table, "tablet": tablet, "venue": table.venue}
    if (loan := last_loan(table)) is None:
        return seen
    event = loan.event
    event.venue = table.venue
    if event.is_cash:
        return seen | cash_table.overview(event, loan, now)
    hand = hands.latest(loan) if loan.in_action_mode or not loan.is_open else None
    if loan.is_open and hand and hand.is_live:
        # Every bet renders this, so it reads only what a hand shows.
        seats = _seats.all(loan.pk)
        for seat in seats:
            seat.table = loan
        seen |= {"event": event, "table": loan, "hand": hand} | _in_play(loan, seats, now)
        return seen | action_mode.live(loan, hand, seats)
    moves = [move for move in room.recent_moves(event, now) if loan.number in (move.from_table, move.to_table)]
    bust = (bust_between_hands if loan.is_open and loan.in_action_mode else last_bust)(loan, now)
    seen |= {
        "event": event,
        "table": loan,
        "leaving": [move for move in moves if move.from_table == loan.number != move.to_table],
        "last_bust": bust,
        "last_busted": bust and bust.entries.select_related("player"),
    }
    if not loan.is_open:
        seen["winner"] = field.entries(event).filter(place=1).first()
        return seen | action_mode.last_award(loan, hand, [])
    seats = _seats_and_hands.all(loan.pk)
    for seat in seats:
        seat.table = loan
    expected = {seat.entry_id: seat for seat in seats if seat.presence == Seat.Presence.EXPECTED}
    rules = event.rulebook
    seen |= _in_play(loan, seats, now) | {
        "chairs": layout.chairs(loan, seats),
        "coming": [move for move in moves if move.to_table == loan.number and move.entry_id in expected],
        "expected": len(expected),
        "claims": [seat for seat in seats if seat.entry.bust_claimed],
        "ruled": _last_ruling.first(loan.pk, now - NOTICE),
        "has_played": rounds.has_played(event, loan),
        "offences": dealers_offences(rules),
        "needs_stack": event.hand_for_hand and rules.placing.across_tables == "by_stack",
        "rules": rules,
        "unseen": [seat for seat in seats if event.wants_receipts and not seat.entry.receipt_seen],
        "on_sale": event.on_sale,
        "stack_rule": rules.placing.cite("same_hand_stack"),
        "final": moves and not seen["leaving"] and room.last_redraw(event, loan.number),
        "taken": {seat.number for seat in seats},
        "settled": [seat for seat in seats if not seat.hand_id],
    }
    return seen | action_mode.between_hands(event, loan, hand, seats) if loan.in_action_mode else seen


def _in_play(loan: EventTable, seats: list[Seat], now: datetime) -> dict[str, Any]:
    numbers = {seat.entry_id: seat.number for seat in seats}
    serving = [penalty for penalty in _serving.all(loan.pk, now) if penalty.entry_id in numbers]
    return {
        "seats": seats,
        "call": _open_call.first(loan.pk),
        "call_reasons": FloorCall.Reason.choices,
        "serving": {numbers[penalty.entry_id]: penalty for penalty in serving},
    }
