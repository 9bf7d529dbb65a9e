"""A round of betting as the dealer sees it: it lasts until the next board cards are dealt."""

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Check, Fold
from rules_engine.hands.betting import decide
from rules_engine.hands.hand import Hand, Phase, Street, Verb
from rules_engine.hands.turns import catch_up


def street_on_the_table(hand: Hand) -> Street:
    """The call that closes a round moves `hand.street` on before any card is dealt."""
    acted = (move.street for move in reversed(hand.moves) if move.verb is not Verb.KILL)
    return max(hand.dealt, next(acted, Street.PREFLOP))


def awaits_cards(hand: Hand) -> bool:
    return hand.phase is Phase.BETTING and street_on_the_table(hand) < hand.street


def pass_over(hand: Hand) -> Hand:
    """The player to act folds, or checks if that is free."""
    seat = hand.seat(hand.to_act or 0)
    return catch_up(decide(hand, Fold(seat.number) if seat.bet < hand.price.bet else Check(seat.number)))


def close_round(hand: Hand) -> Hand:
    street = hand.street
    while hand.to_act is not None and hand.street is street:
        hand = pass_over(hand)
    return hand


def require_no_result(hand: Hand) -> None:
    if hand.losses or hand.winners:
        raise Refusal("This hand's result is being entered. Say who won, or undo back to the betting")


def next_street(hand: Hand) -> Hand:
    require_no_result(hand)
    if awaits_cards(hand):
        return hand.but(dealt=hand.street)
    shown, closed = street_on_the_table(hand), close_round(hand)
    if closed.phase is Phase.UNCONTESTED:
        message = f"Nobody has called {hand.name(closed.live[0].number)}. Say who called, or that all fold"
        raise hand.refusal(message, "in_turn")
    return closed.but(dealt=Street(min(shown + 1, Street.RIVER)))
