"""Correcting a tracked stack to what the dealer has counted."""

from dataclasses import replace

from rules_engine.errors import Refusal
from rules_engine.hands.actions import AllIn, Fold, Raise
from rules_engine.hands.betting import decide, leave_in, seat_in_turn
from rules_engine.hands.dead_hands import kill, muck
from rules_engine.hands.hand import Hand, Move, Phase, Verb
from rules_engine.hands.options import options_for
from rules_engine.hands.posting import start
from rules_engine.hands.pots import pots
from rules_engine.hands.results import has_best_hand
from rules_engine.hands.setup import MOST_CHIPS


def tracked_total(hand: Hand, number: int) -> int:
    """The figure that a count replaces."""
    seat = hand.seat(number)
    return seat.reach if seat.stack else seat.all_in_for


def count(hand: Hand, number: int, total: int) -> Hand:
    seat = hand.live_seat(number)
    if has_best_hand(hand):
        raise Refusal("The winner has been named. Undo that to count a stack")
    if not 1 <= total <= MOST_CHIPS:
        raise hand.refusal(f"A count must be from 1 to {MOST_CHIPS:,}", "table_stakes")
    change = total - tracked_total(hand, number)
    if seat.stack and seat.stack + change > 0:
        return hand.with_seat(seat.but(stack=seat.stack + change, difference=seat.difference + change))
    try:
        return _played_again(hand, number, change)
    except Refusal:
        message = (
            f"With {total:,} for {hand.name(number)}, the hand could not have gone as it was entered. "
            "Undo back to their last bet or call, and enter the count there"
        )
        raise hand.refusal(message, "table_stakes") from None


def all_in_counted(hand: Hand, number: int, total: int) -> Hand:
    seat_in_turn(hand, number)
    street = hand.street
    hand = count(hand, number, total)
    if hand.to_act != number or hand.street is not street:
        return hand  # the count was no more than they had already bet
    offer = options_for(hand, hand.seat(number))
    return decide(hand, offer.check_or_call if offer.barred_by == "nobody_to_raise" else AllIn(number))


def _played_again(hand: Hand, number: int, change: int) -> Hand:
    """The count moves chips that are already in the pot, so play the hand as if the stack had been known all along."""
    changes = {seat.number: change if seat.number == number else 0 for seat in hand.seats}
    players = [replace(p, stack=hand.seat(p.seat).starting_stack + changes[p.seat]) for p in hand.setup.players]
    again = start(replace(hand.setup, players=tuple(players)), hand.rules, hand.label)
    for move in hand.moves:
        again = _repeat(again, move, recounted=number)
    shown = any(seat.cards for seat in hand.seats)
    if len(hand.board) > again.board_due or (again.phase is Phase.BETTING and shown):
        raise Refusal("Cards are already out")
    same_street = again.street is hand.street
    seats = tuple(
        new.but(
            cards=old.cards,
            pledged=old.pledged,
            tied=old.tied and same_street,
            difference=old.difference + changes[old.number],
        )
        for old, new in zip(hand.seats, again.seats, strict=True)
    )
    same_pots = again.phase is hand.phase and [p.claimants for p in pots(again)] == [p.claimants for p in pots(hand)]
    still_bound = same_street and (again.price.bet == hand.price.bet or hand.rules.out_of_turn == "always")
    return again.but(
        setup=hand.setup,
        seats=seats,
        board=hand.board,
        held=tuple(held for held in hand.held if still_bound or isinstance(held, Fold)),
        named=hand.named if same_pots else (),
        dealt=hand.dealt,
        losses=hand.losses,
        winners=hand.winners,
        away=hand.away,
        actions=hand.actions,
    )


def _repeat(hand: Hand, move: Move, recounted: int) -> Hand:
    if move.street is not hand.street:
        raise Refusal("The street ended at a different point")
    if move.verb is Verb.KILL:
        return kill(hand, move.seat)
    if move.verb is Verb.MUCK:
        return muck(hand, move.seat)
    if move.verb is Verb.LEAVE:
        if move.seat == recounted and move.to >= hand.seat(move.seat).reach:
            raise Refusal("The chips left in would have been an all-in")
        return leave_in(hand, move.seat, move.to)
    if move.verb is Verb.FOLD:
        return decide(hand, Fold(move.seat))
    seat = seat_in_turn(hand, move.seat)
    offer = options_for(hand, seat)
    if move.verb in (Verb.CHECK, Verb.CALL) or offer.barred_by in ("table_stakes", "nobody_to_raise"):
        return decide(hand, offer.check_or_call)
    if move.seat == recounted and (move.all_in or move.to > seat.reach):
        # An all-in that turns out to be over the limit is a bet of the limit.
        return decide(hand, Raise(move.seat, offer.max_to or seat.reach))
    return decide(hand, Raise(move.seat, move.to))
