"""An event's tables as the engine sees them, and the suggestion that follows."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from rules_engine.room import balancing, merging, seating
from rules_engine.room.plans import Plan, PlanKind
from rules_engine.structure.blinds import Level
from tables.models import EventTable, Move, Seat
from tables.seating.selectors import rounds
from tournaments.models import Action, Entry, Event, LogEntry, sql
from tournaments.tokens import fingerprint

NOTICE_MINUTES = 5  # how long a move or a call stays on the screens
_ROWS = sql.Select(EventTable, "event_id = %s ORDER BY break_order, id")
_TAKEN = """
    SELECT seat.table_id, seat.number, entry_id, locked, deals FROM tables_seat seat
    JOIN tables_eventtable loan ON loan.id = seat.table_id WHERE loan.event_id = %s
"""
_LENT = """
    SELECT loan.number FROM tables_eventtable loan JOIN tables_table physical ON physical.id = loan.table_id
    WHERE physical.venue_id = %s AND loan.is_open AND loan.event_id <> %s
"""


@dataclass(frozen=True)
class Suggestion:
    plan: Plan
    situation: str  # names the table counts: a dismissal lasts until they change
    dismissed: bool

    @property
    def key(self) -> str:
        return fingerprint(self.plan.kind, self.plan.moves)


@dataclass(frozen=True)
class RoomView:
    event: Event
    rows: dict[int, EventTable]  # by table number, in break order
    tables: dict[int, seating.Table]
    lent: set[int]  # numbers of tables that another event has open
    still_arriving: bool  # players draw seats as they pay, so it is too early to level the tables

    @property
    def room(self) -> balancing.Room:
        return balancing.Room(
            tables=tuple(table for table in self.tables.values() if table.players),
            spares=tuple(t for t in self.tables.values() if not t.players and t.number not in self.lent),
            keep_open=self.event.room.keep_open if self.event.entry_open else 1,
        )

    def suggestion(self) -> Suggestion | None:
        """Hand for hand there is none until every table has finished, because a move would end the hand early."""
        if not self.event.has_seats or self.still_arriving or rounds.under_way(self):
            return None
        room, settings = self.room, self.event.room
        counts = [(table.number, len(table.players)) for table in room.tables]
        plan = balancing.plan(room, self.event.rulebook.seating, Random(f"{settings.seed}{counts}"))
        if plan is None:
            return None
        situation = fingerprint(plan.kind, sorted(counts))
        return Suggestion(plan, situation, dismissed=situation == settings.dismissed)

    def open_spots(self) -> list[seating.Spot]:
        """Seats at tables in play, then at spare ones."""
        room = self.room
        tables = [*sorted(room.tables, key=lambda table: table.number), *reversed(room.spares)]
        return [seating.Spot(table.number, seat) for table in tables for seat in table.open_seats]

    def goes_stale_at(self, plan: Plan) -> datetime | None:
        """When the buttons that a balancing plan relies on can no longer be trusted."""
        if plan.kind is not PlanKind.BALANCE or plan.unsure:
            return None
        numbers = {spot.table for move in plan.moves for spot in (move.origin, move.target)}
        known = (self.rows[number] for number in numbers if self.tables[number].button_known)
        trust = _trust(self.event)
        return min(filter(None, (_trusted_until(self.event, row, trust) for row in known)), default=None)


class Sitting(NamedTuple):
    """Each is by the id of the event's table."""

    players: defaultdict[int, dict[int, int]]  # entries, by seat
    locked: defaultdict[int, set[int]]
    dealers: defaultdict[int, set[int]]


def sitting(event_id: int) -> Sitting:
    players, locked, dealers = found = Sitting(defaultdict(dict), defaultdict(set), defaultdict(set))
    for loan_id, number, entry_id, is_locked, deals in sql.values(_TAKEN, event_id):
        players[loan_id][number] = entry_id
        if is_locked:
            locked[loan_id].add(number)
        if deals:
            dealers[loan_id].add(number)
    return found


def lent(venue_id: int, event_id: int) -> set[int]:
    """The numbers of the tables that another event has open."""
    return {number for (number,) in sql.values(_LENT, venue_id, event_id)}


def view(event: Event, now: datetime) -> RoomView:
    rows = {row.number: row for row in _ROWS.all(event.pk)}
    for row in rows.values():
        row.event = event
    players, locked, dealers = sitting(event.pk)
    trust = _trust(event)
    tables = {
        row.number: seating.Table(
            row.number,
            row.size,
            players[row.pk],
            frozenset(row.blocked),
            frozenset(locked[row.pk]),
            row.positions if players[row.pk] else None,
            button_known=not players[row.pk] or (until := _trusted_until(event, row, trust)) is None or now < until,
            dealers=frozenset(dealers[row.pk]),
            vacated=tuple(row.vacated),
            overdue=_is_overdue(event, row, now),
        )
        for row in rows.values()
    }
    arriving = event.rulebook.money.seat_on_payment and not event.is_running and now < event.starts_at
    return RoomView(event, rows, tables, lent(event.venue_id, event.pk), arriving)


def seats(event: Event | int) -> QuerySet[Seat]:
    taken = Seat.objects.filter(table__event=event).select_related("table", "entry__player")
    return taken.order_by("table__number", "number")


def seats_where(condition: str) -> sql.Select[Seat]:
    """As `seats`, for a question that every change asks. It takes the event's id."""
    where = f"eventtable.event_id = %s AND {condition} ORDER BY eventtable.number, seat.number"
    return sql.Select(Seat, where, "table", "entry", "entry__player")


def seat_of(entry: Entry) -> Seat | None:
    return Seat.objects.select_related("table").filter(entry=entry.pk).first()


def _standing_moves(event_id: int, since: datetime) -> QuerySet[Move]:
    moves = Move.objects.filter(
        Q(at__gt=since) | Q(waiting=True),
        event=event_id,
        entry__seat__table__number=F("to_table"),
        entry__seat__number=F("to_seat"),
    )
    return moves.select_related("entry__player").order_by("pk")


def recent_moves(event: Event, now: datetime, at_table: int | None = None) -> list[Move]:
    """The last move of each player who has just moved and still has that seat, newest first."""
    latest = {move.entry_id: move for move in list(_standing_moves(event.pk, now - timedelta(minutes=NOTICE_MINUTES)))}
    moves = (move for move in latest.values() if at_table in (None, move.from_table, move.to_table))
    return sorted(moves, key=lambda move: (-move.at.timestamp(), move.from_table, move.from_seat))


def last_redraw(event: Event, table: int) -> LogEntry | None:
    redraws = event.log.filter(action__in=[Action.FINAL_TABLE, Action.MERGED], undone=False, data__table=table)
    return redraws.order_by("pk").last()


def final_table(event: Event) -> LogEntry | None:
    """When it was drawn, if it has been."""
    return event.log.filter(action=Action.FINAL_TABLE, undone=False).order_by("pk").last()


def level(event: Event) -> Level:
    return event.structure.level_from(event.announced_stage, event.rulebook.timing.past_last_level)


def _is_overdue(event: Event, row: EventTable, now: datetime) -> bool:
    at = row.halted_at and merging.overdue_at(row.halted_at, level(event).minutes, event.rulebook.seating)
    return at is not None and at <= now


def _trust(event: Event) -> timedelta:
    return timedelta(minutes=event.rulebook.seating.button_trusted_minutes)


def _trusted_until(event: Event, row: EventTable, trust: timedelta) -> datetime | None:
    """None when the button cannot have moved unseen."""
    if event.started_at is None or row.button_at is None or row.in_action_mode:
        return None
    until = max(row.button_at, event.started_at) + trust
    return None if row.halted and row.halted_at and row.halted_at < until else until
