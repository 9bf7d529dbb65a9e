"""The dealer's Undo: a tap, then the deal itself, then any bust, then the last hand's award."""

from rules_engine.errors import Refusal
from rules_engine.hands import rulings
from tables.cash.services import collection
from tables.dealer.selectors import dealer
from tables.dealer.services import seats_mode
from tables.hands.selectors import hands
from tables.hands.services import end, play
from tables.history.services import undo
from tables.mixed import services as mixed
from tables.models import EventTable, Hand, Seat
from tables.seating.services import tables
from tournaments.core.change import EventChange, lock
from tournaments.entries.services import entries
from tournaments.models import Action, ChipChange, Entry

_FLOOR_CORRECTS = "The floor can correct the stacks, with a reason."


def step_back(change: EventChange, table: EventTable, hand_id: int, seen: int) -> str:
    hand = play.locked(table, hand_id, seen)
    if hand != hands.latest(table):
        raise Refusal("Another hand has been dealt since. Look again.")
    if not hand.is_live and (loose := dealer.bust_between_hands(table, change.now)):
        return undo.undo(change, loose.pk)
    if hand.final:
        raise Refusal(f"Play has gone on since that hand, so it stands. {_FLOOR_CORRECTS}")
    if bust := hands.confirmed_bust(hand):
        return undo.undo(change, bust.pk)
    entries.require_not_over(change)
    if not hand.is_live:
        _reopen(change, table, hand)
    if not hand.taps:
        return _take_back_deal(change, table, hand, had_action=bool(hand.version))
    if hand.taps[-1].get("deals"):
        # A stray tap that began a hand must not make the last award final.
        return _take_back_deal(change, table, hand, had_action=hand.version > 1)
    _drop_last_tap(hand)
    end.settle_if_over(change, hand, hand.played())  # as it is when the tap was a forfeit of the pot
    return ""


def forfeit_pot(change: EventChange, table: EventTable, hand_id: int, seen: int, seat: int) -> str:
    """Takes back what the last hand gave one player, so that it goes to nobody."""
    hand = play.locked(table, hand_id, seen)
    if hand != hands.latest(table) or hand.final or hand.status != Hand.Status.SETTLED:
        raise Refusal("A pot can be forfeited only between its award and the next hand.")
    _reopen(change, table, hand)
    played, says = play.add(change, hand, lambda played: play.Tap.of(rulings.pot_forfeited(played, seat)))
    end.settle_if_over(change, hand, played)
    return says


def _drop_last_tap(hand: Hand) -> None:
    hand.taps.pop()
    hand.version += 1
    hand.save()


def _reopen(change: EventChange, table: EventTable, hand: Hand) -> None:
    result = hand.outcome
    assert result is not None
    seats = {seat.entry_id: seat for seat in Seat.objects.filter(entry__in=hand.entries.values())}
    for number, entry_id in hand.entries.items():
        seat = seats.get(entry_id)
        if (
            seat is None
            and (entry := change.entry(entry_id)).status == Entry.Status.BUSTED
            and not change.event.is_cash
        ):
            raise Refusal(f"{entry.name} has gone out since that hand. The floor can undo that first, in the log.")
        if (
            seat is None
            or seat.hand_id not in (None, hand.pk)
            or _has_moved_on(change, hand, seat, result.stacks[number])
        ):
            raise Refusal(f"{change.entry(entry_id).name}'s chips have moved on since that hand. {_FLOOR_CORRECTS}")
    tables.open_table(change, table, as_it_was=True)
    end.set_stacks(change, {hand.entries[player.seat]: player.stack for player in hand.setup.players})
    Seat.objects.filter(entry__in=seats).update(hand=hand)
    end.record_forfeits(change, hand, sign=1)
    hand.status, hand.ended_at, hand.outcome = Hand.Status.LIVE, None, None
    for action in (Action.RECOUNTED, Action.POT_FORFEITED):
        hands.logged(hand, action).update(undone=True)
    change.log(Action.AWARD_UNDONE, table=table.number, hand=hand.number)


def _has_moved_on(change: EventChange, hand: Hand, seat: Seat, left_with: int) -> bool:
    if change.event.is_cash:
        return seat.entry.chips != left_with or seat.table_id != hand.table_id
    if left_with == seat.entry.chips:
        return False
    # A count that showed somebody not to be out is taken back with the award, and a rebuy is not.
    counts = hands.logged(hand, Action.RECOUNTED).filter(entries=seat.entry_id)
    return bool(left_with) or not any([seat.entry_id, seat.entry.chips] in one.data["differences"] for one in counts)


def _take_back_deal(change: EventChange, table: EventTable, hand: Hand, *, had_action: bool) -> str:
    last = table.hands.filter(number=hand.number - 1).values_list("pk", flat=True).first()
    before = last and lock(Hand.objects.all(), last)
    if before and before.status == Hand.Status.MISDEAL and not hand.version:
        hand.seats.update(hand=before)
        hand.delete()
        _reopen(change, table, before)
        _drop_last_tap(before)
        return "The misdeal is taken back."
    end.release(change, hand, list(hand.entries.values()))
    if before and had_action:
        before.final = True
        before.save()
    # A final table drawn in mid-hand has a new button, which stands.
    if table.positions and table.positions.dealt:
        table.positions_data = hand.positions_before
    table.hand_number += 1
    table.save()
    dealt = change.event.log.filter(action=Action.NEXT_HAND, data__table=table.number, undone=False).latest("pk")
    if change.event.is_cash:
        collection.give_back(change, table, dealt)
    seats_mode.uncount_hand(dealt)
    mixed.take_back(table, dealt)
    hand.delete()
    forfeit = dealt.cause
    if forfeit and forfeit.data.get("why") == ChipChange.Why.FORFEIT and not forfeit.undone:
        return f"The deal is taken back. {undo.undo(change, forfeit.pk)}"
    return "The deal is taken back."
