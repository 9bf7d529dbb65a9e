"""Stacks outside a hand: a dealer's count, and the floor's correction."""

from collections.abc import Mapping

from django.db.models import F, Max

from rules_engine.errors import Code, Refusal
from tables.cage.selectors import chips
from tables.cash.services import counts
from tables.dealer.services import seats_mode
from tables.hands.selectors import hands
from tables.hands.services import end
from tables.models import EventTable, Seat
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.models import Action, ChipChange


def count(change: EventChange, table: EventTable, stacks: Mapping[int, int]) -> str:
    """In action mode only a stack that is unknown, or that looks like a bust, is the dealer's to count."""
    seats = _seats(change, table, stacks)
    least = max(room.level(change.event).big_blind, 1) if change.event.rulebook.betting.short_blind == "forfeit" else 1
    tracked = (seat for seat in seats if seat.is_tracked and seat.entry.chips >= least)
    floor_counts = change.event.is_cash and change.ask.is_floor
    if table.in_action_mode and not floor_counts and (known := next(tracked, None)):
        raise Refusal(
            f"{known.entry.name}'s stack is tracked. Between hands only the floor corrects it.", code=Code.STACK_TRACKED
        )
    if change.event.is_cash:
        counts.check(change, table, stacks)
    elif max(stacks.values()) > (in_play := field.summary(change.event).chips):
        raise Refusal(
            f"There are only {in_play:,} chips in play, so nobody can have {max(stacks.values()):,}.",
            code=Code.TOO_MANY_CHIPS,
        )
    counted = [seat.entry for seat in seats]
    if differences := [(seat.entry_id, stacks[seat.entry_id]) for seat in seats if seat.hand_id]:
        recounted = [seat.entry for seat in seats if seat.hand_id]
        change.log(
            Action.RECOUNTED,
            recounted,
            table=table.number,
            hand=next(seat.hand.number for seat in seats if seat.hand),
            differences=differences,
        )
    change.log(Action.COUNTED, counted, table=table.number, stacks=list(stacks.items()))
    if arriving := [s for s in seats if s.needs_count and s.table == table and s.presence == Seat.Presence.EXPECTED]:
        seats_mode.mark(change, arriving, here=True)
    _store(change, table, seats, stacks)
    return f"{counted[0].name} has {stacks[counted[0].pk]:,}." if len(counted) == 1 else "The stacks are saved."


def correct(change: EventChange, table: EventTable, stacks: Mapping[int, int], *, from_tray: bool) -> str:
    """With `from_tray`, the difference adds to or takes from the chips in play."""
    if not change.ask.reason:
        raise Refusal("Give a reason for correcting the stacks.", code=Code.NEEDS_REASON)
    seats = [seat for seat in _seats(change, table, stacks) if stacks[seat.entry_id] != seat.entry.chips]
    if not seats:
        raise Refusal("Those are the stacks that the players already have.", code=Code.ALREADY_SO)
    differences = [(seat.entry_id, stacks[seat.entry_id] - seat.entry.chips) for seat in seats]
    if change.event.rulebook.floor.wrong_award == "from_tray":
        _require_from_tray(change, table, differences)
        from_tray |= all(amount > 0 for _, amount in differences)
    entries = [seat.entry for seat in seats]
    change.log(Action.STACKS_CORRECTED, entries, table=table.number, differences=differences, from_tray=from_tray)
    if from_tray:
        ChipChange.objects.bulk_create(
            ChipChange(entry_id=entry, amount=amount, why=ChipChange.Why.CORRECTION, at=change.now)
            for entry, amount in differences
        )
    _store(change, table, seats, stacks)
    net = sum(amount for _, amount in differences)
    return "The stacks are corrected." + f" The table has {abs(net):,} {'more' if net > 0 else 'fewer'} chips." * bool(
        net
    )


def _require_from_tray(change: EventChange, table: EventTable, differences: list[tuple[int, int]]) -> None:
    rule, last = change.event.rulebook.floor.cite("wrong_award"), hands.latest(table)
    if any(amount < 0 for _, amount in differences):
        change.forbid("Nobody gives chips back.", rule)
    if table.in_action_mode and last and (result := last.outcome):
        owed = [(last.entries[seat], decided.pot.amount) for decided in result.pots for seat in decided.pot.claimants]
        for entry, amount in differences:
            if last.final or amount > sum(pot for claimant, pot in owed if claimant == entry):
                change.forbid(f"{change.entry(entry).name} could not have won that in the last hand.", rule)


def _seats(change: EventChange, table: EventTable, stacks: Mapping[int, int]) -> list[Seat]:
    if not stacks:
        raise Refusal("Enter at least one stack.")
    # Somebody who seemed to bust here may already have been given a seat elsewhere.
    leaving = {seat.entry_id: seat for seat in hands.unconfirmed(table)}
    seats = [leaving.get(entry_id) or seats_mode.seat_at(change, table, entry_id) for entry_id in stacks]
    for seat in seats:
        if seat.entry_id not in leaving:
            seats_mode.require_between_hands(seat)
        if not stacks[seat.entry_id] and not change.event.is_cash:
            raise Refusal(f"If {seat.entry.name} has no chips, record a bust instead.")
    return seats


def _store(change: EventChange, table: EventTable, seats: list[Seat], stacks: Mapping[int, int]) -> None:
    end.set_stacks(change, {seat.entry_id: stacks[seat.entry_id] for seat in seats})
    for seat in seats:
        if seat.hand:
            end.release(change, seat.hand, [seat.entry_id])
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(needs_count=False)


def reconcile(change: EventChange, counted: Mapping[int, int]) -> str:
    """Saves the floor's counts and compares the room with the ledger. If they agree, later checks start from here."""
    event = change.event
    if not event.has_seats:
        raise Refusal("No chips are in play.")
    for table in event.tables.filter(seats__entry__in=counted).distinct():
        count(change, table, {pk: counted[pk] for pk in table.seats.values_list("entry", flat=True) if pk in counted})
    groups = chips.groups(event)
    out = [group for group in groups if group.difference]
    in_hand_elsewhere = room.seats(event).exclude(hand=None).exclude(hand__table=F("table")).exists()
    change.log(
        Action.RECONCILED,
        agrees=not out and not in_hand_elsewhere,
        change=ChipChange.objects.filter(entry__event=event).aggregate(last=Max("pk"))["last"] or 0,
        move=event.moves.aggregate(last=Max("pk"))["last"] or 0,
        tables=list(chips.by_table(event).items()),
        counted=sum(group.counted for group in groups),
        in_play=field.summary(event).chips,
    )
    where = (f"{g.difference:+,} at table {' or '.join(map(str, g.tables))}" for g in out)
    return f"The stacks are out: {', '.join(where)}." if out else "The stacks agree with the chips in play."
