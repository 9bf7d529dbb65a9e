"""Seats mode: what a dealer reports, or the floor for a table that has no tablet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.room import button
from tables.bagging.services import dealing
from tables.history.phrases import listed
from tables.mixed import services as mixed
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import at_table, room, rounds
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries
from tournaments.events.services import clock
from tournaments.models import Action, Entry, LogEntry, Penalty, sql


def occupied(table: EventTable) -> list[int]:
    return list(table.seats.values_list("number", flat=True))


def newcomers(table: EventTable) -> list[int]:
    return list(table.seats.filter(from_waitlist=True).values_list("number", flat=True))


def seat_at(change: EventChange, table: EventTable, entry_id: int) -> Seat:
    """A fact follows a player whom the floor has moved since it was made."""
    theirs = Seat.objects.select_related("entry__player").filter(entry=entry_id)
    seat = table.seats.select_related("entry__player").filter(entry=entry_id).first()
    if seat is None and change.ask.made_at and not change.event.is_cash:
        moved = change.event.moves.filter(from_table=table.number).values("entry")
        seat = theirs.filter(entry__event=table.event_id, entry__in=moved).first()
    if seat is None:
        entry = change.entry(entry_id)
        is_out = entry.status == Entry.Status.BUSTED
        raise Refusal(
            f"{entry.name} is {'already out' if is_out else 'no longer at this table'}.",
            code=Code.ALREADY_OUT if is_out else Code.STALE,
        )
    return seat


def seat_of(change: EventChange, entry_id: int) -> Seat:
    """For a request that names no table."""
    entries.require_not_over(change)
    entry = change.entry(entry_id)
    if entry.status == Entry.Status.BUSTED:
        raise Refusal(f"{entry.name} is already out.", code=Code.ALREADY_OUT)
    if (seat := room.seat_of(entry)) is None:
        raise Refusal(f"{entry.name} has no seat.", code=Code.NOT_SEATED)
    return seat


def table_of(change: EventChange, entry_id: int) -> int:
    """The number of the table that has the player's chips. A hand that left them none may be at their old one."""
    seat = seat_of(change, entry_id)
    return (seat.hand.table if seat.hand and not seat.hand.is_live else seat.table).number


def require_between_hands(seat: Seat) -> None:
    if seat.hand:
        raise Refusal(
            f"{seat.entry.name} is in a hand at table {seat.hand.table.number}. Wait until it is over"
            f"{'' if seat.hand.is_live else ' and the dealer has confirmed who is out'}.",
            code=Code.IN_A_HAND,
        )


def require_may_deal(change: EventChange, table: EventTable) -> None:
    event = change.event
    if not event.is_running:
        raise Refusal("The clock has not started.", code=Code.NOT_STARTED)
    if carried.awaits_start(event):
        _stop(change, table, f"The floor has not started day {event.day.label}.")
    if table.held:
        _stop(change, table, "The floor has halted this table.")
    if table.halted:
        _stop(change, table, "This table is halted until players are moved.", event.rulebook.seating.cite(table.halted))
    if event.time_up:
        _stop(change, table, "Time is up, so no new hand is dealt.", event.rulebook.placing.cite("chip_count"))
    if objection := dealing.objection(change, table):
        _stop(change, table, objection)
    if not change.ask.is_late and rounds.has_played(event, table):
        raise Refusal(
            "This table has had its hand. Wait for the others.",
            clock.hand_for_hand_rule(change),
            code=Code.HAND_FOR_HAND,
        )


def _stop(change: EventChange, table: EventTable, message: str, rule: str = "") -> None:
    """A hand that has been played has moved chips, so a fact about one gets through, and the log says so."""
    if change.ask.is_late:
        change.notes.append((Action.WARNED, {"what": f"{message} Table {table.number}'s tablet was out of touch."}))
    elif change.ask.made_at and table.in_action_mode:
        change.warn(f"{message} Only a hand that was already dealt can be entered.", rule)
    elif rule:
        change.forbid(message, rule, code=Code.TABLE_HALTED)
    else:
        raise Refusal(message, code=Code.TABLE_HALTED)


def begin_hand(
    change: EventChange, table: EventTable, seats: Iterable[Seat], positions: button.Positions, **data: Any
) -> set[int]:
    """Moves the button, and counts the hand for those who were waiting for it or sitting it out.

    Returns the entries that have to sit this one out.
    """
    table.positions, table.button_at, table.hand_number = positions, change.now, table.hand_number + 1
    sql.save([table], "positions_data", "button_at", "hand_number")
    dealt_in = [seat for seat in seats if seat.from_waitlist and seat.number not in positions.waiting]
    for seat in dealt_in:
        seat.from_waitlist = False
    sql.save(dealt_in, "from_waitlist")
    dealt_at = change.happened_at
    penalties = [
        penalty for penalty in at_table.penalties(table, dealt_at) if not change.ask.is_late or penalty.at <= dealt_at
    ]
    serving = [penalty for penalty in penalties if penalty.hands_left is not None]
    served = [(penalty.pk, penalty.hands_left) for penalty in serving]
    for penalty in serving:
        penalty.hands_left = penalty.hands_left - 1 if penalty.hands_left else None
        penalty.save()
    change.log(
        Action.NEXT_HAND, table=table.number, seat=positions.button, served=served, **dealing.counted(change), **data
    )
    return {penalty.entry_id for penalty in penalties if penalty.is_served_at(dealt_at)}


def uncount_hand(logged: LogEntry) -> None:
    """Takes back a logged move of the button, with the hand that it counted towards any penalty."""
    for penalty, hands_left in logged.data.get("served", ()):
        Penalty.objects.filter(pk=penalty).update(hands_left=hands_left)
    logged.undone = True
    logged.save()


def put_button_back(change: EventChange, table: EventTable, logged: LogEntry, before: dict[str, Any] | None) -> str:
    uncount_hand(logged)
    mixed.take_back(table, logged)
    table.positions_data, table.button_at, table.hand_number = before, change.now, table.hand_number + 1
    sql.save([table], "positions_data", "button_at", "hand_number")
    return "The button is back where it was."


def next_hand(change: EventChange, table: EventTable, seen_hand: int) -> str:
    if seen_hand != table.hand_number:
        raise Refusal("The button has already been moved.", code=Code.STALE)
    if table.in_action_mode:
        raise Refusal("This table is in action mode, so its tablet deals each hand.")
    require_may_deal(change, table)
    if table.positions is None:
        raise Refusal("A hand needs two players at the table.")
    last, rules = replace(table.positions, dealt=True), change.event.rulebook.seating
    seats = at_table.seats(table)
    taken, waiting = [seat.number for seat in seats], [seat.number for seat in seats if seat.from_waitlist]
    # Hand for hand, a move of the button that names no hand says that this one is finished.
    earlier = {"hand": None} if change.event.hand_for_hand != clock.hand_for_hand_of(change) else {}
    counted = mixed.next_hand(change, table, len(seats))
    if counted.follows_stud and counted.is_stud:
        positions = replace(last, waiting=frozenset())
    else:
        last = button.hand_before(last, taken) if counted.follows_stud else last
        positions = button.next_hand(last, taken, waiting, rules)
    begin_hand(change, table, seats, positions, **earlier, **(counted.logged or {}))
    return ""


def set_button(change: EventChange, table: EventTable, seat: int, seen_hand: int) -> str:
    tables.require_seat(table, seat)
    if seen_hand != table.hand_number:
        raise Refusal("The button has just been moved by somebody else. Look again.", code=Code.STALE)
    if not table.in_action_mode:
        positions = button.reported(
            table.positions,
            seat,
            occupied(table),
            dealt=change.event.is_running,
            from_waitlist=newcomers(table),
            rules=change.event.rulebook.seating,
        )
    elif table.hands.filter(status=Hand.Status.LIVE).exists():
        raise Refusal("A hand is being played. Undo back to its deal to move the button.")
    elif table.positions and button.next_hand(table.positions, occupied(table)).button == seat:
        return f"The next hand's button is already on seat {seat}."
    else:
        positions = button.from_button(seat, occupied(table), dealt=False)
    if positions != table.positions:
        table.positions, table.hand_number = positions, table.hand_number + 1
    table.button_at = change.now
    table.save()
    change.log(Action.BUTTON_SET, table=table.number, seat=positions.button)
    return f"The button at table {table.number} is on seat {positions.button}."


def set_presence(change: EventChange, table: EventTable, entry_id: int, *, here: bool) -> str:
    seat = seat_at(change, table, entry_id)
    is_here = seat.presence == Seat.Presence.PRESENT and seat.away_from is None
    if is_here if here else seat.presence == Seat.Presence.AWAY:
        raise Refusal(f"{seat.entry.name} is already marked as {'here' if here else 'away'}.")
    if here and door.is_stopped(change, seat.entry):
        raise Refusal(_send_to_desk([seat]))
    mark(change, [seat], here=here, at_table=True)
    return f"{seat.entry.name} is {'here' if here else 'away'}."


def all_arrived(change: EventChange, table: EventTable) -> str:
    expected = list(table.seats.select_related("entry__player").filter(presence=Seat.Presence.EXPECTED))
    if not expected:
        raise Refusal("Nobody is still expected at this table.")
    stopped = [seat for seat in expected if door.is_stopped(change, seat.entry)]
    if stopped == expected:
        raise Refusal(_send_to_desk(stopped))
    mark(change, [seat for seat in expected if seat not in stopped], here=True, at_table=True)
    return f"{_send_to_desk(stopped)} Everybody else is here." if stopped else "Everybody is here."


def _send_to_desk(seats: list[Seat]) -> str:
    return f"Send {listed([seat.entry.name for seat in seats])} to the desk before they play."


def require_possible_stack(change: EventChange, counted: int) -> None:
    """For the stack of one player, while others are still in."""
    if counted >= (in_play := field.summary(change.event).chips):
        raise Refusal(f"There are only {in_play:,} chips in play, so one player cannot have {counted:,}.")


def start_tracking(change: EventChange, seat: Seat) -> None:
    """An arrival's stack has become known without the dealer's count, which shows too that they are here."""
    if not seat.needs_count:
        return
    seat.needs_count = False
    seat.save()
    if seat.presence == Seat.Presence.EXPECTED:
        mark(change, [seat], here=True)


def mark(change: EventChange, seats: list[Seat], *, here: bool, at_table: bool = False) -> None:
    """`seats` are at one table. Somebody who owes the dealer a receipt is absent until they are seen `at_table`."""
    table = seats[0].table
    change.log(Action.ARRIVED if here else Action.AWAY, [seat.entry for seat in seats], table=table.number)
    for seat in seats:
        # Where nobody's receipt has been checked, an unseen one does not show that its player never came.
        has_just_left = seat.is_present and not here and not table.seats.filter(entry__receipt_seen=True).exists()
        seat.presence, seat.since = Seat.Presence.PRESENT if here else Seat.Presence.AWAY, change.now
        if here and (at_table or seat.entry.receipt_seen or not change.event.wants_receipts):
            seat.away_from = None
        elif seat.away_from is None or has_just_left:
            seat.away_from = change.event.played_by(change.now)
        seat.save()
        if here:
            entries.check_in(change, seat.entry)
