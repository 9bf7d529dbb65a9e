"""Playing the board, in a house where a player who does not declare it gives up the pot."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from rules_engine.games import Game
from rules_engine.hands.actions import Kill, Muck
from rules_engine.hands.cards import Cards
from rules_engine.hands.dead_hands import may_muck
from rules_engine.hands.hand import Hand
from rules_engine.hands.play import act
from rules_engine.hands.ranking import best_high
from rules_engine.hands.showdown import showing_order
from rules_engine.hands.winnings import pot_results


@dataclass(frozen=True)
class Declarations:
    actions: tuple[Muck | Kill, ...]  # for those who did not declare
    says: str
    rule: str  # empty until somebody has been asked about, or is to be
    to_ask: int | None  # the next seat for which there is no answer


def rule_on(before: Hand, after: Hand, answers: Iterable[bool]) -> Declarations:
    """Rules on the cards that were entered between two states of a hand.

    `answers` say whether each player declared, in the order of showing. The last hand left in a pot wins it unshown,
    so that player is not asked about. Nor is one who was already winning with the board, and so was asked about then.
    """
    hand, settled, remaining = after, set(winning_with_the_board(before)), iter(answers)
    actions: list[Muck | Kill] = []
    says = []
    while (seat := next((one for one in winning_with_the_board(hand) if one not in settled), None)) is not None:
        if (has_declared := next(remaining, None)) is None:
            break
        settled.add(seat)
        if has_declared:
            says.append(f"{hand.name(seat)} declared playing the board.")
        else:
            actions.append(Muck(seat) if may_muck(hand) else Kill(seat))
            hand = act(hand, actions[-1])
            says.append(f"{hand.name(seat)} did not declare playing the board, and gives up the pot.")
    rule = hand.rules.cite("declare_playing_the_board") if says or seat is not None else ""
    return Declarations(tuple(actions), " ".join(says), rule, seat)


def winning_with_the_board(hand: Hand) -> list[int]:
    """The seats to which the cards give a share of a contested pot, but only if they declare."""
    if not hand.rules.declare_playing_the_board or hand.setup.game is not Game.HOLDEM:
        return []
    by_cards = {share.seat for result in pot_results(hand) for share in result.shares if share.hand_name}
    return [
        seat for seat in showing_order(hand) if seat in by_cards and _needs_all_five(hand.seat(seat).cards, hand.board)
    ]


def _needs_all_five(hole: Cards, board: Cards) -> bool:
    """A hole card that only equals one on the board can be played in its place."""
    with_a_hole_card = max(best_high(Game.HOLDEM, hole, four).strength for four in combinations(board, 4))
    return with_a_hole_card < best_high(Game.HOLDEM, hole, board).strength
