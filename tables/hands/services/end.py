"""The end of a hand: the chips change hands, and whoever was waiting to move is free to go."""

from collections.abc import Collection
from copy import copy

from rules_engine.hands import hand as engine
from rules_engine.hands.outcome import outcome
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import at_table
from tournaments.core.change import EventChange, lock
from tournaments.events.services import clock
from tournaments.models import Action, ChipChange, Entry, sql
from tournaments.models.watched import note

_ENTRIES = sql.Select(Entry, "entry.id IN ({})", "seat")
_SEATS = sql.Select(Seat, "entry_id IN ({})")


def settle_if_over(change: EventChange, hand: Hand, played: engine.Hand) -> None:
    if (result := outcome(played)) is None:
        return
    misdealt = played.phase is engine.Phase.MISDEAL
    hand.status, hand.outcome = Hand.Status.MISDEAL if misdealt else Hand.Status.SETTLED, result
    hand.ended_at, hand.hand_for_hand = change.now, clock.hand_for_hand_of(change)
    sql.save([hand], "taps", "version", "status", "outcome_data", "ended_at", "hand_for_hand")
    gains = {hand.entries[one.seat]: result.stacks[one.seat] - one.stack for one in played.setup.players}
    entries = _add_to_stacks(change, gains)
    if differences := [(hand.entries[seat], chips) for seat, chips in played.differences.items()]:
        counted = Entry.objects.filter(pk__in=dict(differences))
        change.log(Action.RECOUNTED, counted, table=hand.table.number, hand=hand.number, differences=differences)
    record_forfeits(change, hand, sign=-1)
    if not misdealt:
        # A tournament player with no chips stays in the hand until the dealer confirms the bust.
        done = [entry for entry in entries if entry.chips or change.event.is_cash]
        _release(change, hand, [entry.seat for entry in done if hasattr(entry, "seat")])


def record_forfeits(change: EventChange, hand: Hand, sign: int) -> None:
    """A forfeited pot goes to nobody, so it leaves the chips in play, or comes back to them."""
    for seat, chips in hand.outcome.forfeited.items() if hand.outcome else []:
        entry = change.entry(hand.entries[seat])
        ChipChange.objects.create(entry=entry, amount=sign * chips, why=ChipChange.Why.PENALTY, at=change.now)
        if sign < 0:
            change.log(Action.POT_FORFEITED, [entry], table=hand.table.number, hand=hand.number, chips=chips)


def set_stacks(change: EventChange, stacks: dict[int, int]) -> list[Entry]:
    entries = _ENTRIES.among(stacks)
    for entry in entries:
        entry.chips, entry.counted_at = stacks[entry.pk], change.now
    sql.save(entries, "chips", "counted_at")
    return entries


def _add_to_stacks(change: EventChange, gains: dict[int, int]) -> list[Entry]:
    """A hand that reached the server late can overlap with a moved player's first at their new table."""
    entries = _ENTRIES.among(gains)
    for entry in entries:
        entry.chips, entry.counted_at = entry.chips + gains[entry.pk], change.now
        if entry.chips < 0:
            ChipChange.objects.create(entry=entry, amount=-entry.chips, why=ChipChange.Why.CORRECTION, at=change.now)
            entry.chips = 0
    sql.save(entries, "chips", "counted_at")
    return entries


def release(change: EventChange, hand: Hand, entries: Collection[int]) -> None:
    """Takes these players out of the hand. A move that was waiting for it is announced now."""
    _release(change, hand, _SEATS.among(entries))


def _release(change: EventChange, hand: Hand, seats: list[Seat]) -> None:
    moves = at_table.waiting_moves([seat.entry_id for seat in seats])
    for move in moves:
        move.waiting, move.at = False, change.now
    sql.save(moves, "waiting", "at")
    _put_in_hand([seat for seat in seats if seat.hand_id == hand.pk], None)


def hold(hand: Hand) -> None:
    """Puts the players who were dealt in into the hand, but for any whom another table's hand holds."""
    seats = _SEATS.among(hand.entries.values())
    _put_in_hand([seat for seat in seats if seat.hand is None or seat.hand.table_id == hand.table_id], hand.pk)


def _put_in_hand(seats: list[Seat], hand_id: int | None) -> None:
    note([copy(seat) for seat in seats if seat.hand_id], ["hand"])  # as they were, for the table that they were at
    for seat in seats:
        seat.hand_id = hand_id
    sql.save(seats, "hand")


def drop(change: EventChange, table: EventTable) -> None:
    """Stops tracking the table's last hand. One that is live moves no chips."""
    last = table.hands.order_by("number").last()
    if last is None:
        return
    hand = lock(Hand.objects.all(), last.pk)
    if hand.is_live:
        hand.status, hand.ended_at = Hand.Status.DROPPED, change.now
    hand.final = True
    hand.save()
    hand.seats.exclude(table=table).filter(table__mode=EventTable.Mode.ACTION).update(needs_count=True)
    release(change, hand, list(hand.entries.values()))
