"""A venue's cash games, as the floor, the board and a phone show them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from django.db.models import Q

from tables.cash.selectors import cash_table
from tables.floor.selectors import timers
from tables.models import EventTable, FloorCall, Seat
from tables.seating.selectors import layout, room
from tournaments.entries.selectors import field
from tournaments.events.selectors.events import LINGERS, cash_games
from tournaments.models import Entry, Event, Player, Venue

SOON = timedelta(hours=8)  # a tournament that starts within this keeps its tables


@dataclass(frozen=True)
class Game:
    event: Event
    tables: list[int]
    playing: int
    called: list[Entry]
    waiting: list[Entry]

    @property
    def open_seats(self) -> int:
        """Those that nobody has been called to."""
        return max(0, self.event.capacity - self.playing - len(self.called))

    @property
    def buy_in(self) -> tuple[int, int]:
        return self.event.cash_rules.buy_in_range(self.event.stake)


def games(venue: Venue) -> list[Game]:
    return [
        Game(
            event,
            sorted(event.tables.filter(is_open=True).values_list("number", flat=True)),
            field.in_play(event).count(),
            list(field.unseated(event)),
            list(field.waitlist(event)),
        )
        for event in cash_games(venue)
    ]


def floor(venue: Venue, now: datetime) -> dict[str, Any]:
    calls = FloorCall.objects.filter(table__event__in=cash_games(venue), answered_at=None)
    rows = [(game, _maps(game.event), _due(game, now)) for game in games(venue)]
    return {
        "rows": rows,
        "calls": calls.select_related("table").order_by("at"),
        "overdue": [timer for game, _, _ in rows for timer in timers.due(timers.running(game.event, now), now)],
        "free_table": free_table(venue, now),
    }


def places(venue: Venue, player: Player, now: datetime) -> dict[str, Any]:
    """The player's latest entry in each game."""
    theirs = player.entries.filter(event__in=cash_games(venue)).select_related("event").order_by("pk")
    rows = []
    for entry in {entry.event_id: entry for entry in theirs}.values():
        row: dict[str, Any] = {"entry": entry, "game": entry.event}
        if entry.status == Entry.Status.WAITING:
            row["place"] = field.place_in_line(entry)
        elif entry.in_play:
            row["seat"] = room.seat_of(entry)
        elif entry.status == Entry.Status.ACTIVE:
            row["tables"] = sorted({spot.table for spot in cash_table.open_spots(entry.event)})
            row["due"] = next((one.due_at for one in timers.running(entry.event, now) if one.entry == entry), None)
        elif entry.registered_at < now - LINGERS:
            continue
        elif entry.status == Entry.Status.CASHED_OUT:
            paid = entry.payments.filter(kind="cash_out", reverses=None, reversal=None).last()
            row["cashed_out"] = -paid.cash if paid else 0
        rows.append(row)
    return {"player": player, "places": sorted(rows, key=lambda row: "tables" not in row)}


def free_table(venue: Venue, now: datetime) -> int:
    """The lowest number that is neither in use nor set aside for a tournament."""
    planned = Q(event__stake_high=None, event__starts_at__range=(now - SOON, now + SOON))
    loans = EventTable.objects.filter(planned | Q(is_open=True), table__venue=venue)
    taken = set(loans.exclude(event__status__in=Event.OVER).values_list("number", flat=True))
    return next(number for number in count(1) if number not in taken)


def _maps(event: Event) -> list[dict[str, Any]]:
    maps, everybody = [], list(room.seats(event))
    for table in event.tables.filter(is_open=True).order_by("number"):
        seats: list[Seat] = [seat for seat in everybody if seat.table_id == table.pk]
        words = cash_table.states(event, table, seats)[1]
        maps.append({"table": table, "taken": len(seats), "chairs": layout.chairs(table, seats), "states": words})
    return maps


def _due(game: Game, now: datetime) -> dict[int, datetime | None]:
    due = {timer.entry.pk: timer.due_at for timer in timers.running(game.event, now)}
    return {entry.pk: due.get(entry.pk) for entry in game.called}
