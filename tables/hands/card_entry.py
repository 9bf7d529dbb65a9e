"""What the card picker's form means in a hand, and what the dealer must be asked before it counts."""

from functools import reduce

from rules_engine.errors import Refusal
from rules_engine.hands import actions, playing_the_board
from rules_engine.hands.actions import Action
from rules_engine.hands.hand import Hand
from rules_engine.hands.play import act
from tables.hands import inputs
from tables.hands.selectors import hands
from tables.hands.services import play
from tables.models import EventTable
from tournaments.core.change import Outcome, Remedy


def tap(hand: Hand, sent: inputs.Entered) -> play.Tap:
    """A player about whom the form says nothing keeps their share."""
    entered, ruled = _ruled(hand, sent)
    return play.Tap([*entered, *ruled.actions], ruled.says, ruled.rule if ruled.says else "")


def question(table: EventTable, sent: inputs.Entered) -> Outcome | None:
    """Whether a player declared playing the board. It needs no lock, since the form names the hand's version."""
    if sent.do != "cards":
        return None
    try:
        hand = play.current(table, sent.hand, sent.seen)
        _, ruled = _ruled(hand.played(), sent)
    except Refusal:
        return None  # the tap says why or, if it is a retry, what came of the first try
    if ruled.to_ask is None or not hand.is_live:
        return None
    who = f"Seat {ruled.to_ask}, {hands.names(hand)[ruled.to_ask]}"
    return Outcome(False, f"{who}, is playing the board. Did they say so?", ruled.rule, remedy=Remedy.DECLARED)


def _ruled(hand: Hand, sent: inputs.Entered) -> tuple[list[Action], playing_the_board.Declarations]:
    entered = _entered(hand, sent)
    answers = map(bool, sent.declared())
    return entered, playing_the_board.rule_on(hand, reduce(act, entered, hand), answers)


def _entered(hand: Hand, sent: inputs.Entered) -> list[Action]:
    mucks = sent.muck()
    board = tuple(filter(None, sent.board))
    holes = {seat: tuple(filter(None, sent.cards.get(str(seat.number), ()))) for seat in hand.live}
    changed = {seat: cards for seat, cards in holes.items() if cards != seat.cards and seat.number not in mucks}
    # What is being replaced is cleared first, so that a card can go from one place to another.
    entered: list[Action] = [actions.Show(seat.number, ()) for seat in changed if seat.cards]
    entered += [actions.Board(board)] * (board != hand.board)
    entered += [actions.Show(seat.number, cards) for seat, cards in changed.items() if cards]
    entered += map(actions.Muck, mucks)
    if not entered:
        raise Refusal("No card has changed. Tap a place, and then its card.")
    return entered
