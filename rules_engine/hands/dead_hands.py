"""Hands that leave without folding in turn: killed, mucked, or taken back in a misdeal."""

from rules_engine.errors import Refusal
from rules_engine.hands.betting import leave_in
from rules_engine.hands.hand import Hand, Move, Phase, Seat, State, Verb
from rules_engine.hands.price import raised
from rules_engine.hands.showdown import all_turned_up
from rules_engine.hands.streets import pass_turn

_CHIPS_IN = (Verb.CALL, Verb.BET, Verb.RAISE)


def kill(hand: Hand, number: int) -> Hand:
    seat = hand.live_seat(number)
    if hand.to_act is None:
        return _give_up(hand, seat, State.DEAD, Verb.KILL)
    turn, street = hand.setup.position[hand.to_act], hand.street
    if hand.price.bettor == number:
        hand = _withdraw_uncalled(hand, seat)
    elif hand.rules.out_of_turn == "always" and any(held.seat == number for held in hand.held):
        hand = _keep_pledged(hand, seat)
    moves = (*hand.moves, Move(street, number, Verb.KILL))
    hand = pass_turn(hand.with_seat(hand.seat(number).but(out=State.DEAD), moves=moves), turn)
    lapsed = hand.street is not street
    return hand.but(held=tuple(held for held in hand.held if held.kind == "fold" or not lapsed))


def muck(hand: Hand, number: int) -> Hand:
    seat = hand.live_seat(number)
    if hand.phase is Phase.BETTING:
        raise hand.refusal(f"{hand.name(number)} cannot muck before the betting is over", "in_turn")
    if not may_muck(hand):
        raise hand.refusal(f"{hand.name(number)} cannot muck: a player is all-in", "all_ins_must_show")
    return _give_up(hand, seat, State.MUCKED, Verb.MUCK)


def may_muck(hand: Hand) -> bool:
    return not (hand.rules.all_ins_must_show and all_turned_up(hand))


def has_substantial_action(hand: Hand) -> bool:
    verbs = [move.verb for move in hand.moves if move.verb not in (Verb.KILL, Verb.MUCK, Verb.LEAVE)]
    return len(verbs) >= 3 or (len(verbs) == 2 and any(verb in _CHIPS_IN for verb in verbs))


def misdeal(hand: Hand) -> Hand:
    if has_substantial_action(hand):
        raise hand.refusal("It is too late for a misdeal: there has been substantial action", "substantial_action")
    seats = tuple(
        Seat(seat.number, seat.starting_stack, out=State.DEAD, difference=seat.difference) for seat in hand.seats
    )
    return hand.but(
        seats=seats, phase=Phase.MISDEAL, to_act=None, board=(), held=(), gave_up=(), named=(), away=frozenset()
    )


def _give_up(hand: Hand, seat: Seat, state: State, verb: Verb) -> Hand:
    if len(hand.live) == 1:
        raise Refusal(f"{hand.name(seat.number)} has the last live hand, and has won", hand.rules.cite("mucked"))
    return hand.with_seat(
        seat.but(out=state),
        gave_up=(*hand.gave_up, seat.number),
        named=tuple(award for award in hand.named if seat.number not in award.high + award.low),
        moves=(*hand.moves, Move(hand.street, seat.number, verb)),
    )


def _keep_pledged(hand: Hand, seat: Seat) -> Hand:
    call = min(seat.pledged, hand.price.bet, seat.reach)
    return leave_in(hand, seat.number, call) if call > seat.bet else hand


def _withdraw_uncalled(hand: Hand, seat: Seat) -> Hand:
    """Nobody has to match a dead hand's bet. What nobody had called goes back, or stays as dead money."""
    price = hand.price.before or hand.price
    goes_back = {"bet_or_raise": True, "raise": price.bet > 0, "nothing": False}[hand.rules.dead_hand_gets_back]
    called = max(price.bet, *(other.bet for other in hand.seats if other is not seat))
    if called > price.bet:
        price = raised(hand, price, seat.number, called)
    uncalled = seat.bet - called
    seat = seat.but(stack=seat.stack + uncalled) if goes_back else seat.but(dead_money=seat.dead_money + uncalled)
    return hand.with_seat(seat.but(bet=called, staked=seat.staked - uncalled), price=price)
