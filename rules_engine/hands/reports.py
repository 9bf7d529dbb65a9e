"""What a dealer reports of the betting, as actions. A report needs no answer to the one before."""

from collections.abc import Collection
from typing import Literal

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Action, AllIn, Back, Count, FoldTo, Raise, Won
from rules_engine.hands.betting import seat_with_a_say
from rules_engine.hands.hand import Hand, Phase
from rules_engine.hands.options import Options, options_for
from rules_engine.hands.pots import uncalled
from rules_engine.hands.results import has_best_hand
from rules_engine.hands.rounds import awaits_cards, close_round, require_no_result, street_on_the_table
from rules_engine.hands.turns import come_back, fold_to
from rules_engine.hands.winnings import pot_results, undecided

Size = int | Literal["least", "most"]


def called(hand: Hand, seat: int) -> list[Action]:
    passed, offer = _reach(hand, seat)
    return [*passed, offer.check_or_call]


def made_it(hand: Hand, seat: int, size: Size) -> list[Action]:
    """A bet or a raise, to a total for the street. The amount of a call is a call."""
    passed, offer = _reach(hand, seat)
    if size == offer.call_to:
        return [*passed, offer.check_or_call]
    if not isinstance(size, int):
        size = (offer.min_to if size == "least" else offer.max_to) or hand.price.bet + hand.price.step
    return [*passed, Raise(seat, size)]


def all_in(hand: Hand, seat: int, counted: int | None = None) -> list[Action]:
    """An all-in is often counted only when it is called, so a second report of one is its count."""
    if counted is not None and not hand.live_seat(seat).stack:
        return [Count(seat, counted)]
    passed, offer = _reach(hand, seat)
    covers_the_rest = counted is None and offer.barred_by == "nobody_to_raise"
    return [*passed, offer.check_or_call if covers_the_rest else AllIn(seat, counted)]


def all_folded(hand: Hand) -> list[Action]:
    _require_betting(hand)
    closed = hand if awaits_cards(hand) else close_round(hand)
    if closed.phase is not Phase.UNCONTESTED:
        still_in = " and ".join(hand.name(number) for number in sorted(seat.number for seat in closed.live))
        raise hand.refusal(f"{still_in} have no bet to fold to. Say who won", "check_or_call")
    return [Won((closed.live[0].number,))]


def won(hand: Hand, high: tuple[int, ...], low: tuple[int, ...] = (), *, side: bool = False) -> list[Action]:
    """Once the best hand has been named, any further winners are a side pot's."""
    return [Won(high, low, side or has_best_hand(hand))]


def is_paid_unnamed(hand: Hand, seats: Collection[int]) -> bool:
    """Whether these players got a side pot or chips back, in a finished hand, with nobody having said so."""
    paid = {share.seat for result in pot_results(hand) for share in result.shares} | uncalled(hand).keys()
    named = {number for one in hand.winners for number in (*one.high, *one.low)}
    return not hand.skipped and hand.phase is Phase.SHOWDOWN and set(seats) <= paid - named


def require_pots_given(hand: Hand) -> None:
    """For whatever would begin the next hand."""
    if has_best_hand(hand) and (waiting := undecided(hand)):
        pot = waiting[0]
        between = " and ".join(map(hand.name, sorted(pot.claimants)))
        raise Refusal(f"{pot.name} has no winner yet. It is between {between}", hand.rules.cite("side_pots"))


def _require_betting(hand: Hand) -> None:
    require_pots_given(hand)
    require_no_result(hand)


def _reach(hand: Hand, number: int) -> tuple[list[Action], Options]:
    """Passes over everybody before this seat, who must all be in the same round."""
    _require_betting(hand)
    seat, name = seat_with_a_say(hand, number), hand.name(number)
    if awaits_cards(hand):
        message = f"The betting {street_on_the_table(hand).when} is over, and the {hand.street.label.lower()} comes"
        raise hand.refusal(f"{message} before {name} can act", "in_turn")
    if hand.to_act == number:
        return [], options_for(hand, seat)
    is_back = number in hand.away  # whoever acts is in their seat
    reached = fold_to(come_back(hand, number) if is_back else hand, number)
    if (reached.to_act, reached.street) != (number, hand.street):
        if any(held.seat == number for held in hand.held):
            raise hand.refusal(f"{name} has already acted out of turn, and that stands", "out_of_turn")
        why = "nobody has called or raised" if seat.acted_at is None else "nobody has bet or raised since they acted"
        raise hand.refusal(f"{name} has no turn {hand.street.when}: {why}", "in_turn")
    return [*[Back(number)] * is_back, FoldTo(number)], options_for(reached, reached.seat(number))
