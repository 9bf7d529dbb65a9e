"""A bot dealer with bot players, and a bot floor. They keep nothing between steps, so any process can take the next."""

from collections.abc import Callable
from datetime import timedelta
from random import Random

from rules_engine.hands import bots, deck
from rules_engine.hands import hand as engine
from rules_engine.hands.actions import Show
from rules_engine.structure.blinds import Break
from tables.bagging.selectors import last_hands
from tables.bagging.services import bags, day_end
from tables.cage.services import purchases
from tables.core.services.act import act
from tables.dealer.services import seats_mode
from tables.floor.services import busts, ending, stacks
from tables.hands.selectors import hands
from tables.hands.services import modes, play, start
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import room, rounds
from tables.seating.services import suggestions, tables
from tables.simulation import cash_bots, untracked
from tables.simulation.untracked import UntrackedHand
from tournaments.core.change import Ask, EventChange
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.services import clock

# About thirty hands an hour at a full table, as live dealers manage.
DECISION = timedelta(seconds=5)
SHUFFLE = timedelta(seconds=35)
BUST = timedelta(seconds=15)
IDLE = timedelta(seconds=20)
UNTRACKED_HAND = timedelta(minutes=2)


def dealer_step(
    ask: Ask, table: EventTable, seed: object, tell: Callable[[UntrackedHand], None] = lambda hand: None
) -> timedelta:
    """Makes the table's next tap, if it has one to make. Returns how long that takes in a real room."""
    hand = hands.latest(table)
    if hand and hand.is_live:
        outcome = play.tap(ask, table, hand.pk, hand.version, lambda played: _play(played, hand, seed))
        return DECISION if outcome.ok else IDLE
    if hand and hand.seats.exists():
        act(ask, table.event_id, lambda change: busts.confirm(change, tables.numbered(change, table.number)))
        return BUST
    played: list[UntrackedHand] = []
    dealt = act(ask, table.event_id, lambda change: _deal(change, tables.in_play(change, table.number), seed, played))
    if dealt.ok and played:
        tell(played[-1])
        return UNTRACKED_HAND
    return SHUFFLE if dealt.ok else IDLE


def floor_step(change: EventChange) -> str:
    """Does whatever the floor is being asked to."""
    if (called := last_hands.call(change.event)) and "left" in called.data:  # the day has reached its percentage
        return _bag(change)
    if field.count_in_play(change.event) == 1 and not days.is_flight(change.event):
        return ending.finish(change)
    if change.event.time_up and not room.seats(change.event).exclude(hand=None).exists():
        return ending.finish_by_chips(change, dict(field.in_play(change.event).values_list("pk", "chips")))
    summary = field.summary(change.event)
    if 0 < summary.left <= summary.seats and not days.is_flight(change.event):
        return ending.award_seats(change)
    view = room.view(change.event, change.now)
    if (suggestion := view.suggestion()) and not suggestion.dismissed:
        return suggestions.carry_out(change, suggestion.plan)
    if isinstance(change.event.stage, Break):
        # Hand for hand the clock stands, so the break would never end.
        is_stuck = change.event.hand_for_hand and not rounds.has_begun(change.event)
        return clock.end_hand_for_hand(change) if is_stuck else ""
    return clock.next_hand_for_hand(change, 0) if rounds.due(view, summary) else ""


def _bag(change: EventChange) -> str:
    if room.seats(change.event).exclude(hand=None).exists():
        return ""
    bags.bag(change, dict(field.in_play(change.event).values_list("pk", "chips")))
    return day_end.end_day(change)


def _play(played: engine.Hand, hand: Hand, seed: object) -> play.Tap:
    cards = deck.deal(played.setup, Random(f"{seed} {hand.pk}"))
    if played.to_act is None:
        # In a demo, a visitor may have entered cards of their own.
        cleared = [Show(seat.number, ()) for seat in played.live if seat.cards]
        return play.Tap([*cleared, *cards.showdown(played)])
    rng = Random(f"{seed} {hand.pk} {hand.version}")
    return play.Tap([bots.choose(played, cards.holes[played.to_act], cards.board_so_far(played), rng)])


def _deal(change: EventChange, table: EventTable, seed: object, played: list[UntrackedHand]) -> str:
    if change.event.is_cash:
        return cash_bots.deal(change, table)
    if broke := table.seats.filter(hand=None, entry__chips=0).first():
        return busts.bust(change, table, {broke.entry_id: 1})  # left over from a visitor's taps
    is_untracked = untracked.is_on(change, table)
    if not (table.in_action_mode or is_untracked):
        modes.track(change, table, {})
    if uncounted := dict(table.seats.filter(needs_count=True).values_list("entry", "entry__chips")):
        stacks.count(change, table, uncounted)
    unseen = table.seats.filter(entry__receipt_seen=False).values_list("entry", flat=True)
    if change.event.wants_receipts and unseen:
        purchases.see_receipts(change, table, list(unseen))
    if table.seats.filter(presence=Seat.Presence.EXPECTED).exists():
        seats_mode.all_arrived(change, table)
    if not is_untracked:
        return start.deal(change, table, table.hand_number)
    if hand := untracked.next_hand(change, table, seed):
        played.append(hand)
    return ""
