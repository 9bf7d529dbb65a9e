"""Turns what the dealer saw and heard into the action that binds. Pass a ruling's action to `act`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.errors import Refusal
from rules_engine.hands.actions import (
    Action,
    AllIn,
    Call,
    Check,
    Decision,
    Fold,
    Forfeit,
    Kill,
    Misdeal,
    OutOfTurn,
    Raise,
)
from rules_engine.hands.betting import nearest_legal, rule_against, seat_with_a_say, why_barred
from rules_engine.hands.dead_hands import has_substantial_action, kill
from rules_engine.hands.forfeits import forfeit
from rules_engine.hands.hand import Hand
from rules_engine.hands.history import decision_words
from rules_engine.hands.options import Options, options, options_for
from rules_engine.hands.outcome import outcome
from rules_engine.hands.turns import hold


@dataclass(frozen=True)
class Ruling:
    action: Action | None
    says: str
    rule: str


def said_raise(hand: Hand, amount: int | None = None, *, said_to: bool = False) -> Ruling:
    """The player to act said "raise" or "bet", with or without an amount. `said_to` is for "raise to"."""
    offer = _offer(hand)
    if amount is None:
        return _raise(hand, offer, offer.min_to or 0, "string_bet")
    _check_amounts([amount])
    on_top = hand.rules.spoken_amount == "increment" and not said_to
    return _raise(hand, offer, amount + (hand.price.bet if on_top else 0), "spoken_amount", bound_by="words_bind")


def raised_in_motions(hand: Hand, motions: Sequence[int]) -> Ruling:
    """The player said "raise" with no amount, and then put out these sums, one in each motion."""
    offer = _offer(hand)
    _check_amounts(motions)
    call_first = hand.rules.two_motions and len(motions) == 2 and motions[0] <= offer.to_call
    to = hand.seat(offer.seat).bet + sum(motions) if len(motions) == 1 or call_first else offer.min_to or 0
    return _raise(hand, offer, to, "two_motions", bound_by="words_bind")


def said_all_in(hand: Hand) -> Ruling:
    offer = _offer(hand)
    if offer.all_in_to is not None:
        return _binds(hand, AllIn(offer.seat), "words_bind")
    return _raise(hand, offer, hand.seat(offer.seat).reach, "words_bind")


def said_call_and_raise(hand: Hand) -> Ruling:
    return _binds(hand, _offer(hand).check_or_call, "call_and_raise")


def string_bet(hand: Hand, *, called_first: bool = False) -> Ruling:
    """Chips went in over several motions, with nothing said. `called_first` if the first was too little to raise."""
    offer = _offer(hand)
    if _must_announce(hand, offer):
        return _binds(hand, offer.check_or_call, "silent_chips")
    if called_first and not offer.opens:
        return _binds(hand, offer.check_or_call, "first_motion")
    return said_raise(hand)


def least_silent_raise(hand: Hand) -> int | None:
    """The fewest chips that the player to act can put out in silence and have raised. None if size decides nothing."""
    offer = options(hand)
    if offer is None or offer.opens or offer.min_to is None or _must_announce(hand, offer):
        return None
    return min(offer.min_to, hand.price.bet + (hand.price.step + 1) // 2) - hand.seat(offer.seat).bet


def silent_chips(hand: Hand, chips: Sequence[int]) -> Ruling:
    """The player put out these chips, given by denomination, on top of anything that they had already bet."""
    offer = _offer(hand)
    _check_amounts(chips)
    if _must_announce(hand, offer):
        return _binds(hand, offer.check_or_call, "silent_chips")
    if offer.to_call <= sum(chips) < offer.to_call + min(chips):
        return _binds(hand, offer.check_or_call, "one_chip" if len(chips) == 1 else "several_chips")
    if len(chips) == 1 and offer.opens:
        return _raise(hand, offer, chips[0], "one_chip")
    return silent_amount(hand, sum(chips))


def silent_amount(hand: Hand, amount: int) -> Ruling:
    """As `silent_chips`, when only the sum is known."""
    offer = _offer(hand)
    _check_amounts([amount])
    if _must_announce(hand, offer):
        return _binds(hand, offer.check_or_call, "silent_chips")
    total = hand.seat(offer.seat).bet + amount
    if offer.opens:
        return _raise(hand, offer, total, "least_bet")
    if offer.min_to is not None and total >= offer.min_to:
        return _raise(hand, offer, total, "raise_size_lasts")
    if 2 * (total - hand.price.bet) < hand.price.step:
        return _binds(hand, offer.check_or_call, "silent_chips")
    return _raise(hand, offer, offer.min_to or 0, "silent_chips")


def out_of_turn(hand: Hand, decision: Decision, *, dealer_caused: bool = False) -> Ruling:
    seat, name = seat_with_a_say(hand, decision.seat), hand.name(decision.seat)
    offer, rule = options_for(hand, seat), hand.rules.cite("out_of_turn")
    always = hand.rules.out_of_turn == "always"
    if always and dealer_caused:
        return Ruling(None, f"The dealer caused it, so {name} takes any chips back and acts in turn.", rule)
    match decision:
        case Check() if offer.to_call:
            return Ruling(None, f"{name} cannot check a bet, so nothing is held, and they act in turn.", rule)
        case Call():
            decision = offer.check_or_call
        case Raise():
            decision = nearest_legal(offer, decision.to)
        case AllIn() if offer.all_in_to is None:
            decision = nearest_legal(offer, seat.reach)
    hold(hand, decision)
    fold_stands = isinstance(decision, Fold) and hand.rules.out_of_turn != "even_folds_unless_raised"
    if fold_stands or (always and isinstance(decision, AllIn)):
        condition = ", whatever happens first"
    elif always:
        condition = ". If the bet has passed that by then, any chips stay in, and they may only call or fold"
    else:
        condition = ", unless somebody bets or raises first"
    says = f"When the turn comes, {name} {decision_words(hand, decision)}{condition}."
    return Ruling(OutOfTurn(decision), says, rule)


def clock_called(hand: Hand) -> Ruling:
    says = f"{hand.name(_offer(hand).seat)} has {hand.rules.clock_seconds} seconds to act."
    return Ruling(None, says, hand.rules.cite("clock_seconds"))


def clock_ran_out(hand: Hand) -> Ruling:
    offer = _offer(hand)
    if not offer.to_call:
        return _binds(hand, Check(offer.seat), "clock_seconds")
    return Ruling(Kill(offer.seat), f"{hand.name(offer.seat)} has a dead hand.", hand.rules.cite("clock_seconds"))


def hand_killed(hand: Hand, seat: int) -> Ruling:
    back = kill(hand, seat).seat(seat).stack - hand.seat(seat).stack
    says = f"{hand.name(seat)} has a dead hand, and takes {f'{back:,}' if back > 0 else 'nothing'} back."
    return Ruling(Kill(seat), says, hand.rules.cite("dead_hand_gets_back"))


def pot_forfeited(hand: Hand, seat: int) -> Ruling:
    result = outcome(forfeit(hand, seat))
    assert result is not None  # or the forfeit would have been refused
    says = f"{hand.name(seat)} forfeits {result.forfeited[seat]:,}. Take it out of play."
    return Ruling(Forfeit(seat), says, hand.rules.cite("pot_forfeit"))


def exposed_in_the_deal(
    hand: Hand, cards: int = 1, *, among_first_two: bool = False, first_round: bool = False
) -> Ruling:
    """The dealer exposed this many hole cards, perhaps one of the first two dealt, or some player's first."""
    if cards < 1:
        raise Refusal("Say how many cards were exposed")
    too_early = {
        "first_two_cards": among_first_two,
        "first_round": among_first_two or first_round,
        "two_exposed": False,
    }
    if cards > 1 or too_early[hand.rules.misdeal]:
        return misdealt(hand)
    if has_substantial_action(hand):
        return Ruling(None, "Play goes on with the cards as dealt.", hand.rules.cite("substantial_action"))
    says = "Finish the deal, replace the exposed card, and use it as the burn."
    return Ruling(None, says, hand.rules.cite("exposed_card"))


def misdealt(hand: Hand) -> Ruling:
    """Cards went to the wrong seats, or in the wrong number."""
    if has_substantial_action(hand):
        return Ruling(None, "It is too late for a misdeal, so play goes on.", hand.rules.cite("substantial_action"))
    says = "Misdeal. Give all chips back and deal again with the same button, blinds and level."
    return Ruling(Misdeal(), says, hand.rules.cite("misdeal"))


def early_board_card(hand: Hand) -> Ruling:
    says = "Finish the betting, shuffle what came early back into the deck, and deal again with no new burn."
    return Ruling(None, says, hand.rules.cite("early_board"))


def _offer(hand: Hand) -> Options:
    offer = options(hand)
    if offer is None:
        raise hand.refusal("Nobody is to act: the betting is over", "in_turn")
    return offer


def _must_announce(hand: Hand, offer: Options) -> bool:
    return hand.rules.silent_chips == "call" and not offer.opens


def _check_amounts(amounts: Sequence[int]) -> None:
    if min(amounts, default=0) < 1:
        raise Refusal("Enter an amount of at least one chip")


def _binds(hand: Hand, decision: Decision, *rules: str, because: str = "") -> Ruling:
    says = f"{hand.name(decision.seat)} {decision_words(hand, decision)}{because}."
    return Ruling(decision, says, " ".join(map(hand.rules.cite, rules)))


def _raise(hand: Hand, offer: Options, to: int, rule: str, bound_by: str = "") -> Ruling:
    """The raise if it is legal, and otherwise the nearest thing to it, with the rule that stood in the way."""
    decision = nearest_legal(offer, to)
    if not isinstance(decision, Raise):
        return _binds(hand, decision, rule_against(hand, offer, to), because=f": {why_barred(offer)}")
    if decision.to == to:
        return _binds(hand, decision, rule)
    because = f": {to:,} is too {'little' if to < decision.to else 'much'}"
    return _binds(hand, decision, *filter(None, [bound_by]), rule_against(hand, offer, to), because=because)
