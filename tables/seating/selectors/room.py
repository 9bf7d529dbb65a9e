"""An event's tables as the engine sees them, and the suggestion that follows."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from rules_engine.room import balancing, merging, seating
from rules_engine.room.plans import Plan, PlanKind
from rules_engine.rules.sections.seating import Seating
from rules_engine.structure.blinds import Level
from tables.bagging.selectors import last_hands
from tables.models import Move, Seat
from tables.seating.selectors import loans, rounds
from tables.seating.selectors.loans import Loan
from tournaments.days.selectors import days
from tournaments.models import Action, Entry, Event, LogEntry, sql
from tournaments.tokens import fingerprint

NOTICE_MINUTES = 5  # how long a move or a call stays on the screens
NEW_SEATS = (Action.FINAL_TABLE, Action.MERGED, Action.TABLE_REDRAWN)  # and a new button, at one table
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
    loans: dict[int, Loan]  # by table number, in break order
    tables: dict[int, seating.Table]
    lent: set[int]  # numbers of tables that another event has open
    still_arriving: bool  # players draw seats as they pay, so it is too early to level the tables

    @property
    def room(self) -> balancing.Room:
        return balancing.Room(
            tables=tuple(table for table in self.tables.values() if table.players),
            spares=tuple(t for t in self.tables.values() if not t.players and t.number not in self.lent),
            keep_open=self.event.room.keep_open if self.event.entry_open else 1,
            most_players=self.event.room.most_players,
            redrawn_at=frozenset(self.event.room.redrawn_at),
        )

    @property
    def rules(self) -> Seating:
        rules = self.event.rulebook.seating
        return rules.in_a_flight() if days.is_flight(self.event) else rules

    def suggestion(self) -> Suggestion | None:
        """Hand for hand there is none until every table has finished, because a move would end the hand early."""
        if not self.event.has_seats or self.still_arriving or rounds.under_way(self) or last_hands.call(self.event):
            return None
        room, settings = self.room, self.event.room
        counts = [(table.number, len(table.players)) for table in room.tables]
        plan = balancing.plan(room, self.rules, Random(f"{settings.seed}{counts}"))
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
        known = (self.loans[number] for number in plan.tables if self.tables[number].button_known)
        trust = _trust(self.event)
        return min(filter(None, (_trusted_until(self.event, loan, trust) for loan in known)), default=None)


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
    found, trust = loans.of_event(event.pk), _trust(event)
    players, locked, dealers = sitting(event.pk)
    tables = {
        number: seating.Table(
            number,
            loan.size,
            players[loan.pk],
            loan.blocked,
            frozenset(locked[loan.pk]),
            loan.positions if players[loan.pk] else None,
            button_known=not players[loan.pk] or (until := _trusted_until(event, loan, trust)) is None or now < until,
            dealers=frozenset(dealers[loan.pk]),
            vacated=loan.vacated,
            overdue=_is_overdue(event, loan, now),
        )
        for number, loan in found.items()
    }
    arriving = event.rulebook.money.seat_on_payment and not event.is_running and now < event.starts_at
    return RoomView(event, found, tables, lent(event.venue_id, event.pk), arriving)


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
        entry__event=event_id,  # on a later day, the same seat is theirs by a new draw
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
    redraws = event.log.filter(action__in=NEW_SEATS, undone=False, data__table=table)
    return redraws.order_by("pk").last()


def final_table(event: Event) -> LogEntry | None:
    """When it was drawn, if it has been."""
    return event.log.filter(action=Action.FINAL_TABLE, undone=False).order_by("pk").last()


def level(event: Event) -> Level:
    return event.structure.level_from(event.announced_stage, event.rulebook.timing.past_last_level)


def _is_overdue(event: Event, loan: Loan, now: datetime) -> bool:
    at = loan.halted_at and merging.overdue_at(loan.halted_at, level(event).minutes, event.rulebook.seating)
    return at is not None and at <= now


def _trust(event: Event) -> timedelta:
    return timedelta(minutes=event.rulebook.seating.button_trusted_minutes)


def _trusted_until(event: Event, loan: Loan, trust: timedelta) -> datetime | None:
    """None when the button cannot have moved unseen."""
    if event.started_at is None or loan.button_at is None or loan.in_action_mode:
        return None
    until = max(loan.button_at, event.started_at) + trust
    return None if loan.halted and loan.halted_at and loan.halted_at < until else until
