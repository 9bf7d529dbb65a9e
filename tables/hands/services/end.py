"""The end of a hand: the chips change hands, and whoever was waiting to move is free to go."""

from collections.abc import Collection

from django.db.models import Case, When

from rules_engine.hands import hand as engine
from rules_engine.hands.outcome import outcome
from tables.models import EventTable, Hand, Move, Seat
from tournaments.core.change import EventChange, lock
from tournaments.models import Action, ChipChange, Entry


def settle_if_over(change: EventChange, hand: Hand, played: engine.Hand) -> None:
    if (result := outcome(played)) is None:
        return
    misdealt = played.phase is engine.Phase.MISDEAL
    hand.status, hand.outcome = Hand.Status.MISDEAL if misdealt else Hand.Status.SETTLED, result
    hand.ended_at, hand.hand_for_hand = change.now, change.event.hand_for_hand
    hand.save()
    stacks = {hand.entries[seat]: chips for seat, chips in result.stacks.items()}
    set_stacks(change, stacks)
    if differences := [(hand.entries[seat], chips) for seat, chips in played.differences.items()]:
        counted = Entry.objects.filter(pk__in=dict(differences))
        change.log(Action.RECOUNTED, counted, table=hand.table.number, hand=hand.number, differences=differences)
    record_forfeits(change, hand, sign=-1)
    if not misdealt:
        # A tournament player with no chips stays in the hand until the dealer confirms the bust.
        release(change, hand, [entry for entry, chips in stacks.items() if chips or change.event.is_cash])


def record_forfeits(change: EventChange, hand: Hand, sign: int) -> None:
    """A forfeited pot goes to nobody, so it leaves the chips in play, or comes back to them."""
    for seat, chips in hand.outcome.forfeited.items() if hand.outcome else []:
        entry = change.entry(hand.entries[seat])
        ChipChange.objects.create(entry=entry, amount=sign * chips, why=ChipChange.Why.PENALTY, at=change.now)
        if sign < 0:
            change.log(Action.POT_FORFEITED, [entry], table=hand.table.number, hand=hand.number, chips=chips)


def set_stacks(change: EventChange, stacks: dict[int, int]) -> None:
    chips = Case(*(When(pk=entry, then=chips) for entry, chips in stacks.items()), default=0)
    Entry.objects.filter(pk__in=stacks).update(chips=chips, counted_at=change.now)


def release(change: EventChange, hand: Hand, entries: Collection[int]) -> None:
    """Takes these players out of the hand. A move that was waiting for it is announced now."""
    Move.objects.filter(entry__in=entries, waiting=True).update(waiting=False, at=change.now)
    Seat.objects.filter(hand=hand, entry__in=entries).update(hand=None)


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
