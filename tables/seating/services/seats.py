"""Putting entries into seats and taking them out: the draw, late entries and moves."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.room import breaking, plans, seating
from rules_engine.room.seating import Spot
from tables.history.phrases import listed
from tables.models import Move, Seat
from tables.seating.selectors import at_table, room
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.days.selectors import across, carried
from tournaments.days.services import across as other_days
from tournaments.entries.selectors import field
from tournaments.entries.selectors.door import stopped
from tournaments.entries.services import door, entries
from tournaments.models import Action, Entry, Event, sql

_SEATS = sql.Select(
    Seat, "seat.entry_id IN ({}) ORDER BY eventtable.number, seat.number", "table", "entry", "entry__player"
)
_SITTING = """
    SELECT loan.number, seat.number, seat.entry_id FROM tables_seat seat
    JOIN tables_eventtable loan ON loan.id = seat.table_id WHERE loan.id IN ({})
"""


def draw(
    change: EventChange, *, everyone: bool, typed: Mapping[int, Spot] | None = None, word: door.Word = door.NO_WORD
) -> str:
    """Seats `everyone` who holds a place, or those checked in. `typed` seats were drawn with real cards.

    The house's questions can wait until a player comes. Somebody who may be barred is left for the desk.
    """
    event, typed = change.event, typed or {}
    if event.status != Event.Status.SIGN_UP:
        raise Refusal(
            "This event is over." if event.is_over else "Seats have already been drawn.",
            code=Code.EVENT_OVER if event.is_over else Code.ALREADY_SO,
        )
    if carried.awaits_bags(event):
        raise Refusal(
            "This day starts from the bags of the day before, and has a draw of its own.", code=Code.AWAITS_BAGS
        )
    holders = {entry.pk: entry for entry in field.unseated(event).select_related(None)}
    if gone := typed.keys() - holders.keys():
        raise Refusal(f"{change.entry(min(gone)).name} no longer holds a place. Clear that seat and try again.")
    drawing = [
        pk for pk, entry in holders.items() if pk not in typed and (everyone or (entry.checked_in_at and not typed))
    ]
    doubted = {flag.entry.pk: flag.entry for flag in stopped(event, field.unseated(event), change.now)}
    _check_typed(change, [entry for pk, entry in doubted.items() if pk in typed], word)
    left_out = listed([doubted[pk].name for pk in drawing if pk in doubted])
    note = f" There is no seat for {left_out} until the desk has checked them." * bool(left_out)
    drawing = [pk for pk in drawing if pk not in doubted]
    other_days.require_may_go_on(change, [holders[pk] for pk in typed], to_a_seat=True)
    bars = across.bars(event, [holders[pk].player_id for pk in drawing])
    drawing = [pk for pk in drawing if holders[pk].player_id not in bars]
    note += _left_out(list(bars.values()))
    if len(drawing) + len(typed) < 2:
        raise Refusal(
            f"A draw needs two players who {'are registered' if everyone else 'are here'}.{note}",
            code=Code.TOO_FEW_PLAYERS,
        )
    view = room.view(event, change.now)
    free = view.room.spares
    used = {spot.table for spot in typed.values()}
    if used:
        # The cards chose the tables. More are opened only for those left to draw.
        chosen = [table for table in free if table.number in used]
        short = len(typed) + len(drawing) - sum(table.capacity for table in chosen)
        if drawing and short > 0:
            chosen += seating.tables_for(short, [table for table in free if table.number not in used])
    else:
        chosen = _enough_tables(view, len(drawing))
    filled = [replace(t, players={s.seat: pk for pk, s in typed.items() if s.table == t.number}) for t in chosen]
    spots = {**typed, **seating.draw(drawing, filled, change.rng)}
    seated = [holders[pk] for pk in spots]
    opened = len({spot.table for spot in spots.values()})
    event.status = Event.Status.DRAWN
    change.log(Action.DRAWN, seated, players=len(seated), tables=opened, by_cards=bool(typed))
    event.is_large_field = 0 < event.large_field < len(seated)
    entries.give_chips(change, seated)
    sit(change, [(entry, spots[entry.pk]) for entry in seated])
    return f"{len(seated):,} players are seated at {opened} table{'s' * (opened > 1)}.{note}"


def _left_out(bars: Sequence[across.Bar]) -> str:
    """Those whom another day of the tournament keeps from a seat."""
    if not bars:
        return ""
    more = " The floor's page lists the rest." * (len(bars) > 1)
    return f" {len(bars):,} {'was' if len(bars) == 1 else 'were'} left out. {bars[0].message}{more}"


def _check_typed(change: EventChange, doubted: Sequence[Entry], word: door.Word) -> None:
    """One answer cannot vouch for several people."""
    if len(doubted) > 1:
        names = listed([entry.name for entry in doubted])
        raise Refusal(f"The desk has to check {names} first. Clear their seats, and seat them after the draw.")
    for entry in doubted:
        door.check(change, entry, word)


def seat_late(change: EventChange, entry: Entry, spot: Spot | None = None, word: door.Word = door.NO_WORD) -> Spot:
    """Gives chips and a seat to an entry that holds a place: the seat named, or a drawn one."""
    if not change.event.has_seats:
        raise Refusal(
            "This event is over." if change.event.is_over else "Seats have not been drawn yet.",
            code=Code.EVENT_OVER if change.event.is_over else Code.NOT_DRAWN,
        )
    if entry.status == Entry.Status.WAITING:
        raise Refusal(f"{entry.name} is still on the waitlist.", change.event.rulebook.entries.cite("queue"))
    if entry.status != Entry.Status.ACTIVE or entry.entered_at:
        raise Refusal(
            f"{entry.name} {'already has a seat' if entry.in_play else 'has no live entry'}.",
            code=Code.ALREADY_SO if entry.in_play else Code.ENTRY_NOT_LIVE,
        )
    entries.require_in_time(change, entry)
    other_days.require_may_go_on(change, [entry], to_a_seat=True)
    door.check_at_seat(change, entry, word)
    spot = spot or drawn_spot(change)
    change.log(Action.SEATED, [entry], table=spot.table, seat=spot.seat)
    entries.give_chips(change, [entry])
    sit(change, [(entry, spot)])
    Seat.objects.filter(entry=entry).update(from_waitlist=entry.called_at is not None and change.event.is_running)
    return spot


def drawn_spot(change: EventChange) -> Spot:
    """An open seat at one of the shortest tables or, when all are full, a new seat or a spare table's."""
    view, event = room.view(change.event, change.now), change.event
    now = view.room
    playing = [table for table in now.tables if table.open_seats]
    if event.rulebook.money.seat_on_payment and not event.is_running:
        # The draw is over the tables that those registered will need, however few have come so far.
        wanted = max(event.room.keep_open, ceil(event.entries.filter(field.ACTIVE).count() / event.room.table_size))
        playing += now.spares[::-1][: max(0, wanted - len(now.tables))]
    if not playing and (full := breaking.stretches_for_one_more(now, view.rules)):
        row = tables.numbered(change, full.number)
        row.size += 1
        row.save(update_fields=["size"])
        return Spot(row.number, row.size)
    return seating.draw([0], playing or now.spares[-1:], change.rng)[0]


def sit(change: EventChange, placed: Sequence[tuple[Entry, Spot]]) -> None:
    event, seated = change.event, []
    for entry, spot in placed:
        seat = Seat(entry=entry, presence=Seat.Presence.PRESENT if entry.checked_in_at else Seat.Presence.EXPECTED)
        if event.wants_receipts and not entry.receipt_seen:
            seat.away_from = event.played_by(change.now)  # paying at the desk is not coming to the table
        seated.append((seat, spot))
    fill(change, seated)


def fill(change: EventChange, placed: Sequence[tuple[Seat, Spot]], *, as_it_was: bool = False) -> None:
    """The one place where seats are taken. It opens their tables, and refuses a seat that cannot be had."""
    spots = [spot for _, spot in placed]
    if twice := next((spot for spot, times in Counter(spots).items() if times > 1), None):
        raise Refusal(f"Two players cannot both have {twice}.")
    coming = {spot.table for spot in spots}
    found = {row.number: row for row in change.event.tables.filter(number__in=coming)}
    rows = {number: found.get(number) or tables.numbered(change, number) for number in sorted(coming)}
    tables.open_tables(change, rows.values(), as_it_was=as_it_was)
    sitting = sql.values_among(_SITTING, [row.pk for row in rows.values()])
    taken = {Spot(number, seat): entry for number, seat, entry in sitting}
    for seat, spot in placed:
        table = rows[spot.table]
        tables.require_seat(table, spot.seat)
        if spot.seat in table.blocked:
            raise Refusal(f"{str(spot).capitalize()} is blocked.", code=Code.SEAT_TAKEN)
        if spot in taken:
            raise Refusal(f"{change.entry(taken[spot]).name} has {spot}.", code=Code.SEAT_TAKEN)
        seat.needs_count = table.in_action_mode and (seat.needs_count or not seat.entry.chips) and not seat.hand_id
        if seat.away_from is None and seat.entry.checked_in_at is None:
            seat.away_from = change.event.played_by(change.now)
        seat.entry.last_table = spot.table
        seat.pk, seat.table, seat.number, seat.since = None, table, spot.seat, change.now
    sql.insert_all([seat for seat, _ in placed])
    sql.save([seat.entry for seat, _ in placed], "last_table")


def held(seat: Seat) -> dict[str, Any]:
    """What the log keeps of a cancelled entry's seat, for an undo to give back."""
    return {"spot": seat.spot, "locked": seat.locked, "chips": seat.entry.chips, "tracked": seat.is_tracked}


def vacate(change: EventChange, entry_ids: Collection[int]) -> dict[int, Seat]:
    """Frees these entries' seats, and returns them as they were."""
    freed = {seat.entry_id: seat for seat in _SEATS.among(entry_ids) if seat.table.event_id == change.event.pk}
    sql.delete(list(freed.values()))
    moves = at_table.waiting_moves(freed)
    for one in moves:
        one.waiting = False
    sql.save(moves, "waiting")
    return freed


def move(change: EventChange, moves: Sequence[plans.Move], *, as_it_was: bool = False) -> list[Entry]:
    freed = vacate(change, [one.entry for one in moves])
    for one in moves:
        seat = freed.get(one.entry)
        if seat is None or seat.spot != one.origin:
            raise Refusal(
                f"{change.entry(one.entry).name} is no longer at {one.origin}, so nobody was moved.", code=Code.STALE
            )
        seat.needs_count |= change.event.is_running and not seat.is_tracked and not seat.hand_id
        if seat.presence == Seat.Presence.PRESENT and one.target.table != one.origin.table:
            seat.presence = Seat.Presence.EXPECTED
    fill(change, [(freed[one.entry], one.target) for one in moves], as_it_was=as_it_was)
    Move.objects.bulk_create(
        Move(
            event=change.event,
            entry_id=one.entry,
            from_table=one.origin.table,
            from_seat=one.origin.seat,
            to_table=one.target.table,
            to_seat=one.target.seat,
            at=change.now,
            waiting=freed[one.entry].hand_id is not None,
        )
        for one in moves
        if one.origin != one.target
    )
    return [freed[one.entry].entry for one in moves]


def move_and_log(change: EventChange, action: Action, moves: Sequence[plans.Move], **data: Any) -> None:
    moved = move(change, moves)
    change.log(action, moved, moves=[[one.entry, one.origin, one.target] for one in moves], **data)


def move_together(change: EventChange, action: Action, moves: Sequence[plans.Move], **data: Any) -> None:
    """Everybody walks over at once, so the dealer need not greet each one."""
    here = list(room.seats(change.event).filter(presence=Seat.Presence.PRESENT).values_list("entry", flat=True))
    move_and_log(change, action, moves, **data)
    Seat.objects.filter(entry__in=here).update(presence=Seat.Presence.PRESENT)


def move_one(change: EventChange, entry: Entry, origin: Spot, target: Spot) -> str:
    entries.require_not_over(change)
    if origin == target:
        raise Refusal(f"{entry.name} already has {target}.", code=Code.ALREADY_SO)
    move_and_log(change, Action.MOVED, [plans.Move(entry.pk, origin, target)])
    return f"{entry.name} goes to {target}{when(entry.pk)}."


def when(entry_id: int) -> str:
    return " when the hand ends" * Seat.objects.filter(entry=entry_id).exclude(hand=None).exists()


def lock_seat(change: EventChange, entry: Entry, *, locked: bool) -> str:
    seat = room.seat_of(entry)
    if seat is None or not change.event.has_seats:
        raise Refusal(f"{entry.name} has no seat.")
    if seat.locked == locked:
        raise Refusal(f"{entry.name} is {'already' if locked else 'not'} locked to a seat.")
    seat.locked = locked
    seat.save()
    change.log(
        Action.SEAT_LOCKED if locked else Action.SEAT_UNLOCKED, [entry], table=seat.table.number, seat=seat.number
    )
    return f"{entry.name} {'will not' if locked else 'can'} be moved to balance tables."


def set_dealing(change: EventChange, entry: Entry, *, deals: bool) -> str:
    seat = room.seat_of(entry)
    if seat is None or not change.event.has_seats:
        raise Refusal(f"{entry.name} has no seat.")
    if seat.deals == deals:
        raise Refusal(f"{entry.name} is {'already' if deals else 'not'} a playing dealer.")
    seat.deals = deals
    seat.save()
    change.log(Action.PLAYING_DEALER, [entry], table=seat.table.number, verb="deals" if deals else "no longer deals")
    change.rule = change.event.rulebook.seating.cite("dealers_stay") if deals else ""
    return f"{entry.name} {'deals' if deals else 'no longer deals'} at table {seat.table.number}."


def _enough_tables(view: room.RoomView, players: int) -> list[seating.Table]:
    try:
        return seating.tables_for(players, view.room.spares, view.room.keep_open)
    except Refusal as refusal:
        if lent := sorted(view.lent & view.loans.keys()):
            listed = ", ".join(map(str, lent))
            raise Refusal(f"{refusal.message} Another event is using table {listed}.", code=refusal.code) from refusal
        raise
