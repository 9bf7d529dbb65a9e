"""Carrying out PHH actions one at a time.

Unlike the tablet, a hand history deals every card before the betting goes on, and may know cards that nobody shows.
"""

import re
from dataclasses import dataclass, field, replace

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Action, Board, Fold, Muck, Raise, Show
from rules_engine.hands.betting import seat_in_turn
from rules_engine.hands.cards import UNKNOWN, Cards, parse_cards
from rules_engine.hands.hand import Hand, Phase, State, Street
from rules_engine.hands.options import options_for
from rules_engine.hands.play import act
from rules_engine.hands.showdown import check_hole_count, check_one_deck
from rules_engine.rules.toml_text import quoted


@dataclass(frozen=True)
class Replay:
    hand: Hand
    holes: dict[int, Cards] = field(default_factory=dict)

    @property
    def all_dealt_in(self) -> bool:
        return len(self.holes) == len(self.hand.seats)

    @property
    def awaits_cards(self) -> bool:
        return not self.all_dealt_in or len(self.hand.board) < self.hand.board_due

    def after(self, action: Action) -> "Replay":
        return Replay(act(self.hand, action), self.holes)


def carry_out(replay: Replay, line: object) -> Replay:
    if not isinstance(line, str):
        raise Refusal("an action must be text")
    match line.partition("#")[0].split():
        case []:
            return replay
        case ["d", "dh", player, cards]:
            return _deal_hole(replay, _seat(replay, player), parse_cards(cards))
        case _ if not replay.all_dealt_in and _is_well_formed(line):
            raise Refusal("not every player has been dealt hole cards")
        case ["d", "db", cards]:
            return _deal_board(replay, parse_cards(cards))
        case [player, "f"]:
            return _fold(replay, _seat(replay, player))
        case [player, "cc"]:
            return _check_or_call(replay, _seat(replay, player))
        case [player, "cbr", amount]:
            return _raise(replay, _seat(replay, player), _total(amount))
        case [player, "sm"]:
            return _muck(replay, _seat(replay, player))
        case [player, "sm", cards]:
            return _show(replay, _seat(replay, player), cards)
    raise Refusal("this is not an action in Hold'em or Omaha")


def _is_well_formed(line: str) -> bool:
    return line.split()[1:2] in (["db"], ["f"], ["cc"], ["cbr"], ["sm"])


def _seat(replay: Replay, player: str) -> int:
    if not re.fullmatch(r"p[0-9]{1,4}", player):
        raise Refusal(f"{quoted(player)} is not a player")
    return replay.hand.seat(int(player[1:])).number


def _total(amount: str) -> int:
    if not (whole := re.fullmatch(r"([0-9]{1,18})(\.0*)?", amount)):
        raise Refusal(f"{quoted(amount)} is not a whole number of chips that anyone could have")
    return int(whole[1])


def _deal_hole(replay: Replay, seat: int, cards: Cards) -> Replay:
    if seat in replay.holes:
        raise Refusal(f"p{seat} has already been dealt in")
    check_hole_count(replay.hand, seat, cards)
    return _from_one_deck(replace(replay, holes={**replay.holes, seat: cards}))


def _deal_board(replay: Replay, cards: Cards) -> Replay:
    hand = replay.hand
    if len(hand.board) == hand.board_due:
        reason = "no more cards are due" if hand.to_act is None else f"p{hand.to_act} is to act"
        raise hand.refusal(f"the board cannot be dealt: {reason}", "board")
    street = next(street for street in Street if street.board_size > len(hand.board))
    due = street.board_size - len(hand.board)
    if len(cards) != due:
        size = "three cards" if due == 3 else "one card"
        raise hand.refusal(f"the {street.label.lower()} is {size}, not {len(cards)}", "board")
    return _from_one_deck(replay.after(Board(hand.board + cards)))


def _fold(replay: Replay, seat: int) -> Replay:
    # An export folds a dead hand in its turn, for readers that know of no other way out.
    if replay.hand.seat(seat).out is State.DEAD:
        return replay
    _check_cards_are_out(replay, seat)
    return replay.after(Fold(seat))


def _check_or_call(replay: Replay, seat: int) -> Replay:
    if _alone_with_chips(replay.hand, seat):
        return replay
    _check_cards_are_out(replay, seat)
    return replay.after(options_for(replay.hand, seat_in_turn(replay.hand, seat)).check_or_call)


def _raise(replay: Replay, seat: int, to: int) -> Replay:
    hand = replay.hand
    player = hand.seat(seat)
    affordable = hand.price.bet < to <= player.reach
    # A blind that already covers every all-in has an option in some rooms, though nobody could answer it.
    if affordable and _alone_with_chips(hand, seat) and player.acted_at is None and not hand.board:
        return replay
    _check_cards_are_out(replay, seat)
    offer = options_for(hand, seat_in_turn(hand, seat))
    return replay.after(offer.check_or_call if affordable and offer.barred_by == "nobody_to_raise" else Raise(seat, to))


def _muck(replay: Replay, seat: int) -> Replay:
    hand = replay.hand
    if hand.seat(seat).out is State.DEAD or [live.number for live in hand.live] == [seat]:
        return replay
    return replay.after(Muck(seat))


def _show(replay: Replay, seat: int, text: str) -> Replay:
    dealt = replay.holes[seat]
    shown = dealt if text == "-" else parse_cards(text)
    check_hole_count(replay.hand, seat, shown)
    check_one_deck(replay.hand, list(shown))
    known = [card for card in dict.fromkeys(dealt + shown) if card != UNKNOWN]
    if len(known) > len(dealt):
        raise replay.hand.refusal(f"p{seat} shows {text} but was dealt {''.join(dealt)}", "one_deck")
    cards = (*known, *[UNKNOWN] * (len(dealt) - len(known)))
    return _from_one_deck(Replay(act(replay.hand, Show(seat, cards)), {**replay.holes, seat: cards}))


def _alone_with_chips(hand: Hand, seat: int) -> bool:
    """Whether this is the player whose check may be written down although the betting is over."""
    ended_by_dead_hands = hand.phase is Phase.UNCONTESTED and any(other.out is State.DEAD for other in hand.seats)
    with_chips = [other.number for other in hand.live if other.stack]
    run_out = hand.phase is Phase.SHOWDOWN and (len(hand.live) > 1 or hand.street is not Street.RIVER)
    return (run_out or ended_by_dead_hands) and with_chips == [seat]


def _check_cards_are_out(replay: Replay, seat: int) -> None:
    hand = replay.hand
    if hand.phase is Phase.BETTING and replay.awaits_cards:
        raise hand.refusal(f"p{seat} cannot act before the {hand.street.label.lower()} is dealt", "board")


def _from_one_deck(replay: Replay) -> Replay:
    check_one_deck(replay.hand, [*replay.hand.board, *(card for hole in replay.holes.values() for card in hole)])
    return replay
