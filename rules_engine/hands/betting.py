"""Folding, checking, calling and raising."""

from rules_engine.errors import Refusal
from rules_engine.games import Limit
from rules_engine.hands.actions import AllIn, Call, Check, Decision, Fold, Raise
from rules_engine.hands.hand import Hand, Move, Phase, Seat, State, Verb
from rules_engine.hands.options import Options, options_for
from rules_engine.hands.price import raised
from rules_engine.hands.streets import pass_turn


def decide(hand: Hand, decision: Decision) -> Hand:
    seat = seat_in_turn(hand, decision.seat)
    to = legal_total(hand, seat, decision)
    price, street = hand.price, hand.street
    if to is None:
        move = Move(street, seat.number, Verb.FOLD)
        seat = seat.but(out=State.FOLDED)
    else:
        paid = to - seat.bet
        all_in = paid == seat.stack
        if to > price.bet:
            verb = Verb.RAISE if price.bet else Verb.BET
            price = raised(hand, price, seat.number, to)
        else:
            verb = Verb.CALL if paid else Verb.CHECK
        move = Move(street, seat.number, verb, to, all_in)
        seat = seat.but(
            stack=seat.stack - paid,
            bet=to,
            staked=seat.staked + paid,
            acted_at=price.bet,
            tied=False,
            all_in_for=to if all_in else 0,
        )
    hand = hand.with_seat(seat, price=price, moves=(*hand.moves, move))
    hand = pass_turn(hand, hand.setup.position[seat.number] + 1)
    freed = move.verb in (Verb.BET, Verb.RAISE) and hand.rules.out_of_turn != "always"
    if freed and hand.rules.out_of_turn == "even_folds_unless_raised":
        return hand.but(held=())
    if hand.held and (hand.street is not street or freed):
        return hand.but(held=tuple(held for held in hand.held if isinstance(held, Fold)))
    return hand


def leave_in(hand: Hand, number: int, to: int) -> Hand:
    """Puts in chips that were put out before the turn, and are no more than a call."""
    seat = seat_with_a_say(hand, number)
    if not seat.bet < to <= min(hand.price.bet, seat.reach):
        raise hand.refusal(f"{hand.name(number)} cannot have {to:,} left in the pot", "out_of_turn")
    paid = to - seat.bet
    seat = seat.but(stack=seat.stack - paid, bet=to, staked=seat.staked + paid)
    return hand.with_seat(seat, moves=(*hand.moves, Move(hand.street, number, Verb.LEAVE, to)))


def seat_in_turn(hand: Hand, number: int) -> Seat:
    if number == hand.to_act:
        return hand.seat(number)
    seat_with_a_say(hand, number)
    raise hand.refusal(f"{hand.name(number)} is out of turn: {hand.name(hand.to_act or 0)} is to act", "in_turn")


def seat_with_a_say(hand: Hand, number: int) -> Seat:
    """A player who could still make a decision, now or later."""
    seat = hand.live_seat(number)
    if hand.phase is not Phase.BETTING:
        rule = "betting_over" if any(not other.stack for other in hand.live) else "in_turn"
        raise hand.refusal(f"{hand.name(number)} cannot act: the betting is over", rule)
    if not seat.stack:
        raise hand.refusal(f"{hand.name(number)} is already all-in", "table_stakes")
    return seat


def legal_total(hand: Hand, seat: Seat, decision: Decision) -> int | None:
    """The player's bet on this street after the decision, or None for a fold. Refuses whatever is not on offer."""
    if isinstance(decision, Fold):
        return None
    offer = options_for(hand, seat)
    match decision:
        case Check() if offer.to_call:
            message = f"{hand.name(seat.number)} cannot check: it is {offer.to_call:,} to call"
            raise hand.refusal(message, "check_or_call")
        case Call() if not offer.to_call:
            raise hand.refusal(f"{hand.name(seat.number)} has nothing to call, and may check", "check_or_call")
        case Check() | Call():
            return offer.call_to
        case AllIn() if offer.all_in_to is not None:
            return offer.all_in_to
        case Raise(to=to) if offer.min_to and offer.max_to and offer.min_to <= to <= offer.max_to:
            return to
    raise _bad_raise(hand, offer, decision.to if isinstance(decision, Raise) else seat.reach)


def nearest_legal(offer: Options, to: int) -> Decision:
    """What a player who is bound to raise to `to` has to do."""
    if offer.min_to is None or offer.max_to is None:
        return offer.check_or_call
    return Raise(offer.seat, min(max(to, offer.min_to), offer.max_to))


def rule_against(hand: Hand, offer: Options, to: int) -> str:
    """The name of the rule that an illegal bet or raise breaks."""
    if offer.barred_by:
        return offer.barred_by
    reach = hand.seat(offer.seat).reach
    if to > reach and offer.max_to == reach:
        return "table_stakes"
    if hand.setup.limit is Limit.FIXED_LIMIT or to > (offer.max_to or 0):
        return hand.setup.limit.value
    return "least_bet" if offer.opens else "raise_size_lasts"


def why_barred(offer: Options) -> str:
    return {
        "table_stakes": f"they have only {offer.call_to:,}",
        "nobody_to_raise": "nobody left could call a raise",
        "out_of_turn": "they acted out of turn",
        "raise_cap": "the betting is capped",
        "reopening": "the betting has not been re-opened",
    }[offer.barred_by or ""]


def _bad_raise(hand: Hand, offer: Options, to: int) -> Refusal:
    verb, noun = ("bet", "bet is") if offer.opens else ("raise to", "raise is to")
    if offer.barred_by:
        instead = f"call {offer.call_to:,} or fold" if offer.to_call else "check"
        reason = f"{why_barred(offer)}, so they may only {instead}"
    elif offer.min_to == offer.max_to:
        reason = f"the only {noun} {offer.min_to:,}"
    else:
        reason = f"the least {noun} {offer.min_to:,} and the most is {offer.max_to:,}"
    return hand.refusal(f"{hand.name(offer.seat)} cannot {verb} {to:,}: {reason}", rule_against(hand, offer, to))
