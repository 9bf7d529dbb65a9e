"""Building a hand from its setup and its actions."""

from collections.abc import Iterable

from rules_engine.errors import Refusal
from rules_engine.hands.actions import (
    Action,
    AllIn,
    Award,
    Back,
    Board,
    Call,
    Check,
    Count,
    Fold,
    FoldTo,
    Forfeit,
    Kill,
    Lost,
    Misdeal,
    Muck,
    NextStreet,
    OutOfTurn,
    Raise,
    Show,
    Won,
)
from rules_engine.hands.betting import decide
from rules_engine.hands.counts import all_in_counted, count
from rules_engine.hands.dead_hands import kill, misdeal, muck
from rules_engine.hands.forfeits import forfeit
from rules_engine.hands.hand import Hand, Phase
from rules_engine.hands.posting import start
from rules_engine.hands.results import lose, win
from rules_engine.hands.rounds import next_street
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Setup
from rules_engine.hands.showdown import enter_board, name_winners, show
from rules_engine.hands.turns import catch_up, come_back, fold_to, hold


def play(setup: Setup, actions: Iterable[Action], rules: Betting, label: str = "Seat {}") -> Hand:
    hand = catch_up(start(setup, rules, label))
    for action in actions:
        hand = act(hand, action)
    return hand


def act(hand: Hand, action: Action) -> Hand:
    """The hand after the action, or a `Refusal`."""
    if hand.phase is Phase.MISDEAL:
        raise hand.refusal("This hand was a misdeal, and must be dealt again", "misdeal")
    if hand.forfeited and not isinstance(action, Forfeit):
        raise Refusal("A pot has been forfeited. Undo that before changing the hand")
    return catch_up(_carry_out(hand, action)).but(actions=(*hand.actions, action))


def undo(hand: Hand) -> Hand:
    if not hand.actions:
        raise Refusal("There is nothing to undo in this hand")
    return play(hand.setup, hand.actions[:-1], hand.rules, hand.label)


def _carry_out(hand: Hand, action: Action) -> Hand:
    match action:
        case AllIn(counted=int(counted)):
            return all_in_counted(hand, action.seat, counted)
        case Fold() | Check() | Call() | Raise() | AllIn():
            return decide(hand, action)
        case FoldTo():
            return fold_to(hand, action.seat)
        case OutOfTurn():
            return hold(hand, action.decision)
        case Kill():
            return kill(hand, action.seat)
        case Count():
            return count(hand, action.seat, action.total)
        case Board():
            return enter_board(hand, action.cards)
        case Show():
            return show(hand, action.seat, action.cards)
        case Muck():
            return muck(hand, action.seat)
        case Award():
            return name_winners(hand, action)
        case NextStreet():
            return next_street(hand)
        case Lost():
            return lose(hand, action)
        case Won():
            return win(hand, action)
        case Back():
            return come_back(hand, action.seat)
        case Forfeit():
            return forfeit(hand, action.seat)
        case Misdeal():
            return misdeal(hand)
